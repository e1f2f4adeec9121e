#include "workspace/guide/lesson_copy.hpp"

#include "labs/registry.hpp"
#include "text/numbers.hpp"
#include "workspace/guide/examples.hpp"

namespace dikkat {
namespace {

// A teacher's step has no names for indices, so each reference gets the numbers.
std::string copy_of_text(const GuideStep& step, const std::string& part, const std::string& language) {
  Words pieces = split(step.source(part, language), '{');
  for (int i = 1; i < count_of(pieces); ++i) {
    const std::size_t end = std::min(pieces[i].find_first_of("?}"), pieces[i].size());
    pieces[i].replace(0, end, step.with_indices(pieces[i].substr(0, end)));
  }
  return join(pieces, "{");
}

void copy_question(Json& json, const GuideStep& step, const Quiz& question, const std::string& language) {
  const auto copy_list = [&](const std::string& name, int count) {
    for (int i = 0; i < count; ++i) json[name].push_back(copy_of_text(step, name + "." + std::to_string(i), language));
  };
  copy_list("choices", question.choices);
  copy_list("because", question.choices + count_of(question.mistakes));
  if (question.choices > 0) {
    json["right"] = question.right;
    return;
  }
  json["answer"] = step.with_indices(question.answer);
  // A hand-out without answers covers the cell that its step points at.
  if (!parse_number(question.answer)) json["point"] = split(step.with_indices(question.answer), '.');
  json["within"] = question.within;
  for (const std::string& mistake : question.mistakes) json["mistakes"].push_back(step.with_indices(mistake));
}

Json copy_of_step(const GuideStep& step, const Params& scene, const std::string& language) {
  Json json{{"id", step.id}, {"lab", step.lab->id}, {"params", changes_between(Params(*step.lab), scene)}};
  for (const char* part : {"title", "text", "hint", "why", "then"}) {
    if (const std::string text = copy_of_text(step, part, language); !text.empty()) json[part] = text;
  }
  if (!step.papers.empty()) json["text"] = json.value("text", "") + "\n" + join(step.papers, "\n");
  for (const auto& [name, path] : {std::pair("point", &step.point),
                                   {"cause", &step.cause},
                                   {"effect", &step.effect},
                                   {"beside", &step.beside},
                                   {"without", &step.without}}) {
    if (!path->empty()) json[name] = *path;
  }
  if (step.free) json["free"] = *step.free;
  for (const Check& check : step.checks)
    json["check"].push_back(join({check.left, check.comparison, check.right}, " "));
  if (step.solution) json["solution"] = changes_between(scene, *step.solution);
  if (step.question) copy_question(json, step, *step.question, language);
  return json;
}

}  // namespace

const Guide& lesson_for_reader(const std::string& lesson, const std::string& language) {
  if (lesson == kFirstHour) return first_hour_guide(language_info(language).examples);
  const Lab& lab = find_lab(lesson);
  return built_in_guide(lab, example_language(example_for(lab, language)));
}

Json copy_of_lesson(const std::string& lesson, const std::string& language) {
  Json steps = Json::array();
  std::optional<Params> scene;
  for (const GuideStep& step : lesson_for_reader(lesson, language)) {
    if (step.params) scene = step.params;
    steps.push_back(copy_of_step(step, scene.value_or(example_for(*step.lab, language)), language));
  }
  return steps;
}

Json changes_between(const Params& from, const Params& to) {
  Json changes = Json::object();
  for (const Parameter& parameter : to.lab().parameters) {
    const std::string& name = parameter.name;
    if (parameter.kind == Kind::kFile ||
        (from.given(name) == to.given(name) && (!to.given(name) || to.same(from, name))))
      continue;
    changes[name] = to.given(name) ? value_to_json(parameter, to.value(name)) : Json();
  }
  return changes;
}

}  // namespace dikkat
