#include "workspace/marking/hand_in.hpp"

#include <algorithm>

#include "scene/lab.hpp"
#include "text/json_reader.hpp"

namespace dikkat {
namespace {

constexpr int kHandInFormat = 1;

std::string field_of(const Json& object, const std::string& name) {
  if (!object.is_object() || !object.value(name, Json()).is_string()) throw Refusal(name, "hand-in-field");
  return object[name];
}

// Empty if the field is left out.
Words list_in(const Json& object, const std::string& name) {
  const Json list = object.value(name, Json::array());
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string)) throw Refusal(name, "hand-in-field");
  return list.get<Words>();
}

AskedQuestion read_asked(const Json& json) {
  return {field_of(json, "kind"),
          field_of(json, "title"),
          field_of(json, "text"),
          field_of(json, "scene"),
          json.value("personal", Json()) == true,
          list_in(json, "choices"),
          list_in(json, "check"),
          json.contains("free") ? std::optional(list_in(json, "free")) : std::nullopt,
          json.contains("picture") ? field_of(json, "picture") : "",
          json.value("withheld", Json()) == true};
}

void read_entries(const Json& file, const std::string& name, std::vector<HandIn::Entry>& entries) {
  const Json list = file.value(name, Json());
  if (!list.is_array() || count_of(list) > limit::kGuideSteps) throw Refusal(name, "hand-in-field");
  for (const Json& json : list) {
    HandIn::Entry entry{field_of(json, "step")};
    if (name == "work") entry.attempt = Attempt{field_of(json, "answer"), field_of(json, "scene")};
    if (name != "work" || json.contains("asked")) entry.asked = read_asked(json.value("asked", Json()));
    entries.push_back(std::move(entry));
  }
}

}  // namespace

std::string hand_in(const LearnerSession& session, const std::string& saved) {
  const Homework* homework = session.lesson.homework();
  if (homework == nullptr) throw Refusal("guide", "no-homework");
  Json file;
  file["dikkat-hand-in"] = kHandInFormat;
  file["homework"] = homework->id;
  file["title"] = homework->title;
  file["student"] = session.student.name();
  if (homework->student != session.student.name()) file["began-as"] = homework->student;
  file["saved"] = saved;
  file["work"] = Json::array();
  file["untried"] = Json::array();
  for (const GuideStep& step : session.lesson.guide()) {
    if (!step.is_exercise()) continue;
    const auto found = session.progress.attempts().find(step.exercise);
    const bool tried = found != session.progress.attempts().end();
    Json& entry = file[tried ? "work" : "untried"].emplace_back();
    entry["step"] = step.id;
    if (tried) {
      entry["answer"] = found->second.answer;
      entry["scene"] = found->second.scene;
    }
    const std::string asked = tried ? found->second.asked : question_to_json(question_of(step));
    if (!asked.empty()) entry["asked"] = parse_json(asked, "asked");
  }
  return file.dump(1) + "\n";
}

bool is_hand_in(std::string_view start) { return start.substr(0, 200).find("\"dikkat-hand-in\"") != std::string::npos; }

HandIn read_hand_in(std::string_view text, const std::string& file) {
  Json json;
  if (refusal_from([&] { json = parse_json(text, file); }) && is_hand_in(text)) throw Refusal(file, "broken-hand-in");
  if (!json.is_object() || !json.contains("dikkat-hand-in")) throw Refusal(file, "no-hand-in");
  if (json["dikkat-hand-in"] != kHandInFormat)
    throw Refusal("format", "format", {{"got", excerpt(json["dikkat-hand-in"].dump())}});
  HandIn read{.homework = field_of(json, "homework"),
              .title = field_of(json, "title"),
              .student = field_of(json, "student"),
              .began_as = field_of(json, json.contains("began-as") ? "began-as" : "student"),
              .saved = field_of(json, "saved"),
              .lists_untried = json.contains("untried")};
  if (student_key(read.student).empty() || student_key(read.began_as).empty())
    throw Refusal("student", "hand-in-field");
  read_entries(json, "work", read.entries);
  if (read.lists_untried) read_entries(json, "untried", read.entries);
  return read;
}

}  // namespace dikkat
