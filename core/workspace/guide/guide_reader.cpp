// Reads a guide's JSON, built-in or a teacher's.
#include <algorithm>
#include <set>

#include "format/json.hpp"
#include "labs/registry.hpp"
#include "resources.hpp"
#include "text/tokens.hpp"
#include "workspace/guide/examples.hpp"
#include "workspace/guide/guide.hpp"

namespace dikkat {
namespace {

constexpr int kMostChoices = 8;
constexpr int kMostPoints = 1000;
constexpr std::uint32_t kPersonalSeeds = 1'000'000;

void require(bool holds, const std::string& field, const std::string& want) {
  if (!holds) throw Refusal(excerpt(field), "guide-field", {{"want", want}});
}

std::string as_text(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

Words read_list(const std::string& field, const Json& value, const std::string& want = R"(["…", …])") {
  require(value.is_array(), field, want);
  Words list;
  for (const Json& part : value) list.push_back(as_text(part));
  return list;
}

Check read_check(const Json& json) {
  require(json.is_string(), "check", R"(["loss < 0.1", …])");
  const Words parts = split_at_spaces(json.get<std::string>());
  const Words comparisons{"<", "<=", "==", "!=", ">=", ">", "~"};
  if (parts.size() < 3 || std::ranges::count(comparisons, parts[1]) == 0)
    throw Refusal(excerpt(json.get<std::string>()), "guide-check");
  return {parts[0], parts[1], join({parts.begin() + 2, parts.end()}, " ")};
}

Params read_params(Params base, const Json& json) {
  apply_json(base, json.dump());
  base.check();
  return base;
}

// A built-in step, with the changes that it lists under "in" for this language's example.
Json in_language(Json step, std::string_view language) {
  const Json changes = step.value("in", Json::object()).value(std::string(language), Json::object());
  step.erase("in");
  step.merge_patch(changes);
  return step;
}

// A hand-out without answers has to say what it asks for. Elsewhere the answer's own field shows that.
Asks read_asks(const Json& json, const Homework* homework) {
  const bool is_withheld = homework != nullptr && homework->withheld;
  const std::size_t kinds = json.value("check", Json()).empty() ? 0 : 1;
  require(kinds + json.count("choices") + json.count("answer") + json.count("asks") <= 1, "answer",
          "check | choices | answer | asks");
  if (!json.contains("asks"))
    return kinds > 0 ? Asks::kScene
                     : (json.contains("choices") ? Asks::kChoice
                                                 : (json.contains("answer") ? Asks::kNumber : Asks::kNothing));
  if (homework == nullptr) throw Refusal("asks", "needs-homework");
  const Json& asks = json["asks"];
  require(asks == "text" || (is_withheld && (asks == "scene" || asks == "number")), "asks", "\"text\"");
  return asks == "text" ? Asks::kText : (asks == "scene" ? Asks::kScene : Asks::kNumber);
}

// A built-in step gives only the number of its choices. Their texts are in the lesson's language files.
std::optional<Quiz> read_question(const Json& json, const GuideStep& step) {
  if (step.asks == Asks::kNothing || step.asks == Asks::kScene) return std::nullopt;
  Quiz question;
  if (step.asks == Asks::kChoice) {
    question.choices = json["choices"].is_number_unsigned() ? json["choices"].get<int>() : count_of(json["choices"]);
    require(question.choices >= 2 && question.choices <= kMostChoices, "choices", R"(["…", "…"], 2–8)");
  }
  if (step.is_marked_later()) {
    // The lab then prints the cell that the step points at as "?".
    if (json.value("covered", Json()) == true) question.answer = join(step.point, ".");
  } else if (step.asks == Asks::kChoice) {
    const Json right = json.value("right", Json());
    require(right.is_number_integer() && right >= 1 && right <= question.choices, "right",
            "1–" + std::to_string(question.choices));
    question.right = right;
  } else {
    question.answer = trimmed(as_text(json["answer"]));
    question.mistakes = read_list("mistakes", json.value("mistakes", Json::array()));
    const Json within = json.value("within", Json(question.within));
    require(within.is_number() && within >= 0, "within", "≥ 0");
    question.within = within;
  }
  return question;
}

// It is in the file itself, so that showing it asks nothing of any server.
StepPicture read_step_picture(const Json& json) {
  const auto field = [&](const char* name) { return json.is_object() ? json.value(name, Json("")) : Json(); };
  require(field("data").is_string() && field("description").is_string(), "picture",
          R"({"data": "…", "description": "…"})");
  auto address = std::make_shared<const std::string>(field("data").get<std::string>());
  const auto is_of = [&](const char* type) {
    return address->starts_with("data:image/" + std::string(type) + ";base64,");
  };
  require(is_of("png") || is_of("jpeg") || is_of("webp"), "picture.data",
          "\"data:image/png;base64,…\" (png, jpeg, webp)");
  if (address->size() > limit::kStepPicture)
    throw Refusal("picture", "large-step-picture", {{"most", std::to_string(limit::kStepPicture * 3 / 4000)}});
  return {std::to_string(crc32(*address)), field("description"), std::move(address)};
}

MessageTable read_words(const Json& json) {
  MessageTable words;
  for (const std::string part : {"id", "title", "text", "hint", "then", "why", "rubric"}) {
    require(json.value(part, Json("")).is_string(), part, "\"…\"");
    words[part] = json.value(part, "");
  }
  for (const std::string part : {"choices", "because"}) {
    const Words list = read_list(part, json.value(part, Json::array()));
    for (int i = 0; i < count_of(list); ++i) words[part + "." + std::to_string(i)] = list[i];
  }
  return words;
}

GuideStep read_step(const Params& base, const Json& json, bool own, std::shared_ptr<const Homework> homework = {}) {
  GuideStep step{.lab = &base.lab(), .homework = std::move(homework)};
  if (own) step.words = read_words(json);
  std::map<std::string, Words*> lists{{"point", &step.point},
                                      {"cause", &step.cause},
                                      {"effect", &step.effect},
                                      {"beside", &step.beside},
                                      {"without", &step.without}};
  if (!own)
    lists.insert({{"plain", &step.plain}, {"torch", &step.torch}, {"papers", &step.papers}, {"door", &step.door}});
  const std::string fields =
      "id, lab, title, text, picture, params, point, cause, effect, beside, without, free, check, solution, choices, "
      "right, answer, within, mistakes, because, asks, covered, rubric, points, hint, then, why";
  for (const auto& [field, value] : json.items()) {
    if (const auto list = lists.find(field); list != lists.end()) {
      *list->second = read_list(field, value, R"(["weights", 0, 2, 1])");
    } else if (field == "free") {
      step.free.emplace();
      for (const std::string& name : read_list(field, value, R"(["seed", …])"))
        step.free->push_back(base.parameter(name).name);
    } else if (field == "places" && !own) {
      for (const auto& [name, index] : value.items()) step.index_names.emplace_back(name, index.dump());
    } else if (field == "check") {
      for (const Json& check : value) step.checks.push_back(read_check(check));
    } else {
      require((" " + fields + ",").find(" " + field + ",") != std::string::npos, field, fields);
    }
  }
  if (json.contains("params") || json.contains("lab"))
    step.params = read_params(base, json.value("params", Json::object()));
  if (json.contains("solution")) step.solution = read_params(step.params.value_or(base), json["solution"]);
  if (json.contains("picture")) step.picture = read_step_picture(json["picture"]);
  const Json points = json.value("points", Json(1));
  require(points.is_number() && points > 0 && points <= kMostPoints, "points", "> 0, ≤ " + std::to_string(kMostPoints));
  step.points = points;
  step.asks = read_asks(json, step.homework.get());
  step.question = read_question(json, step);
  return step;
}

std::shared_ptr<const Homework> read_homework(const Json& guide, std::string_view student) {
  if (!guide.value("homework", Json()).is_object()) return nullptr;
  const auto field = [&](const std::string& name, const Json& fallback) {
    Json value = guide["homework"].value(name, fallback);
    require(value.type() == fallback.type(), "homework." + name, fallback.is_string() ? "\"…\"" : "true | false");
    return value;
  };
  RichText text = parse_rich_text(field("text", "").get<std::string>(), true);
  // The introduction has no scene to take values from, so braces in it stay as they are.
  for (Span& span : text) span.text = span.is_reference ? "{" + span.text + "}" : span.text;
  return std::make_shared<const Homework>(Homework{field("id", field("title", "")), field("title", ""), std::move(text),
                                                   field("personal", false), field("once", false),
                                                   field("withheld", false), std::string(student)});
}

void personalise(GuideStep& step, const Json& json, const std::string& student) {
  // The id depends on what the step asks and not on its texts, so correcting a text keeps the students' work.
  std::string task = step.homework->id + "/" + student;
  for (const char* field : {"params", "free", "check", "right", "answer", "within"})
    task += json.value(field, Json()).dump();
  task += json.value("asks", "");
  step.exercise += "@" + std::to_string(crc32(task));
  // With no student, as in the editor, the scene is the teacher's own.
  if (!step.homework->personal || !step.params || student.empty()) return;
  for (const Parameter& parameter : step.lab->parameters) {
    if (parameter.kind != Kind::kSeed) continue;
    const auto seed = static_cast<double>(crc32(parameter.name + "/" + student) % kPersonalSeeds);
    step.params->set(parameter.name, seed);
    if (step.solution) step.solution->set(parameter.name, seed);
  }
}

const Guide& built_in_lesson(std::string_view lesson, std::string_view example) {
  static std::map<std::string, Guide> guides;
  Guide& steps = guides[std::string(lesson) + "/" + std::string(example)];
  if (!steps.empty()) return steps;
  const Json guide = Json::parse(resource(guide_path(lesson)));
  for (const Json& json : guide.at("steps")) {
    const Lab& lab = find_lab(json.value("lab", std::string(lesson)));
    GuideStep& step = steps.emplace_back(read_step(example_for(lab, example), in_language(json, example), false));
    step.id = json.at("id");
    step.lesson = lesson;
    step.example = example;
    step.exercise = step.lesson + "/" + step.id;
    step.number = count_of(steps);
  }
  return steps;
}

}  // namespace

std::string guide_path(std::string_view lesson) {
  return lesson == kFirstHour ? "core/workspace/guide/first-hour.json"
                              : "core/labs/" + std::string(lesson) + "/guide.json";
}

const Guide& built_in_guide(const Lab& lab, std::string_view example) { return built_in_lesson(lab.id, example); }

const Guide& first_hour_guide(std::string_view example) { return built_in_lesson(kFirstHour, example); }

Guide guide_in(const Scene& scene, std::string_view student) {
  return is_first_hour(scene.view) ? first_hour_guide(scene.view.text("first_hour"))
                                   : read_guide(scene.params.lab(), scene.view.text("guide"), {}, student);
}

const GuideStep& step_at(const std::string& way_back) {
  const Words parts = split(way_back, '/');
  const Words examples{"en", "tr", "zh", ""};
  // The first hour has no example without a language.
  if (parts.size() != 3 ||
      std::count(examples.begin(), examples.end() - (parts[0] == kFirstHour ? 1 : 0), parts[1]) == 0)
    throw Refusal("way_back", "way-back", {{"got", excerpt(way_back)}});
  const Guide& guide =
      parts[0] == kFirstHour ? first_hour_guide(parts[1]) : built_in_guide(find_lab(parts[0]), parts[1]);
  return guide[position_in(guide, parts[2]) - 1];
}

Guide read_guide(const Lab& lab, std::string_view own_json, std::string_view example, std::string_view student) {
  if (own_json.empty()) return built_in_guide(lab, example);
  const Json guide = parse_json(own_json, "guide");
  const Json steps = guide.is_object() ? guide.value("steps", Json()) : Json();
  if (!steps.is_array() || steps.empty() || count_of(steps) > limit::kGuideSteps)
    throw Refusal("guide", "guide-steps", {{"most", std::to_string(limit::kGuideSteps)}});
  const std::shared_ptr<const Homework> homework = read_homework(guide, student);
  const bool names_labs = homework || std::ranges::any_of(steps, [](const Json& step) { return step.contains("lab"); });
  const std::string mark = "@" + std::to_string(crc32(own_json));
  std::vector<GuideStep> result;
  std::set<std::string> ids;
  for (const Json& json : steps) {
    const std::string number = std::to_string(result.size() + 1);
    try {
      require(json.is_object(), "steps", "[{…}, …]");
      require(!names_labs || json.contains("lab"), "lab", "\"" + lab.id + "\", …");
      GuideStep& step = result.emplace_back(
          read_step(Params(names_labs ? find_lab(as_text(json["lab"])) : lab), json, true, homework));
      step.id = "own-" + json.value("id", number);
      step.number = count_of(result);
      step.exercise = step.lab->id + "/" + step.id + (homework ? "" : mark);
      step.rich = homework || guide.value("rich", Json()) == true;
      if (homework && !ids.insert(step.id).second)
        throw Refusal("id", "repeated-word", {{"word", json.value("id", number)}});
      if (homework) personalise(step, json, student_key(student));
    } catch (const Refusal& refusal) {
      throw Refusal("guide", "guide", {{"step", number}}).because(refusal);
    }
  }
  return result;
}

}  // namespace dikkat
