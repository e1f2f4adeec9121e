#include "workspace/guide/plans.hpp"

#include "resources.hpp"
#include "workspace/guide/lesson_copy.hpp"

namespace dikkat {
namespace {

// Estimates, which no class has yet timed.
constexpr int kMinutesForStep = 2;
constexpr int kMinutesForQuestion = 5;

Json plans_in(const std::string& language) {
  Json plans = Json::parse(resource("core/workspace/guide/plans.json"));
  plans.merge_patch(Json::parse(resource("languages/" + language + "/teachers.json")));
  return plans;
}

// `name` is a lesson, or "lesson first last" for those of its steps.
Json part_to_present(const std::string& name, const std::string& language) {
  const Words words = split_at_spaces(name);
  const Guide& guide = lesson_for_reader(words[0], language);
  const int first = words.size() > 1 ? position_in(guide, words[1]) : 1;
  const int last = words.size() > 2 ? position_in(guide, words[2]) : count_of(guide);
  return {
      {"name", words[0] == kFirstHour ? Messages(language)("map.first-hour") : Messages(language, words[0])("name")},
      {"first", first},
      {"last", last},
      {"minutes", (last - first + 1) * kMinutesForStep},
      {"link", link_to(guide[first - 1]) + "&present=true&lang=" + language}};
}

}  // namespace

Json teaching_plans(const std::string& language) {
  Json all = plans_in(language);
  for (Json& plan : all["plans"]) {
    for (Json& meeting : plan["meetings"]) {
      for (Json& part : meeting["parts"]) part = part_to_present(part, language);
      const int questions = count_of(all["homework"][meeting["homework"].get<std::string>()]["questions"]);
      meeting["questions"] = questions;
      meeting["homeworkMinutes"] = questions * kMinutesForQuestion;
    }
  }
  return {{"page", all["page"]}, {"plans", all["plans"]}};
}

Json ready_homework(const std::string& id, const std::string& language) {
  const Json all = plans_in(language);
  const Json& listed = all.at("homework").at(id);
  Json guide{{"homework",
              {{"id", id + "-" + language},
               {"title", listed.at("title")},
               {"text", all["page"]["introduction"]},
               {"personal", true},
               {"once", true}}}};
  for (const Json& name : listed.at("questions")) {
    Json step{{"id", name}};
    step.update(all.at("questions").at(name.get<std::string>()));
    // The tests check by this that the right choice is true of the scene.
    step.erase("holds");
    guide["steps"].push_back(std::move(step));
  }
  return guide;
}

}  // namespace dikkat
