#include "workspace/guide/asked_question.hpp"

#include <algorithm>

#include "scene/lab.hpp"
#include "text/json_reader.hpp"

namespace dikkat {

AskedQuestion question_of(const GuideStep& step) {
  const auto written = [&](const std::string& part) { return join(split_at_spaces(step.source(part, "")), " "); };
  const int choices = step.question ? step.question->choices : 0;
  AskedQuestion asked{.kind = std::array{"", "check", "choice", "number", "text"}[static_cast<int>(step.asks)],
                      .title = written("title"),
                      .text = written("text"),
                      .scene = link_to(step.params.value_or(Params(*step.lab))),
                      .personal = step.homework && step.homework->personal,
                      .picture = step.picture ? step.picture->id : "",
                      .withheld = step.homework && step.homework->withheld};
  for (int i = 0; i < choices; ++i) asked.choices.push_back(written("choices." + std::to_string(i)));
  for (const Check& check : step.checks) asked.checks.push_back(join({check.left, check.comparison, check.right}, " "));
  if (step.asks == Asks::kScene) asked.free = step.free;
  if (asked.free) std::ranges::sort(*asked.free);
  return asked;
}

std::string question_to_json(const AskedQuestion& question) {
  Json json{{"kind", question.kind}, {"title", question.title}, {"text", question.text}, {"scene", question.scene}};
  if (question.personal) json["personal"] = true;
  if (!question.choices.empty()) json["choices"] = question.choices;
  if (!question.checks.empty()) json["check"] = question.checks;
  if (question.free) json["free"] = *question.free;
  if (!question.picture.empty()) json["picture"] = question.picture;
  if (question.withheld) json["withheld"] = true;
  return json.dump();
}

}  // namespace dikkat
