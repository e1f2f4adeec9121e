#include "workspace/guide.hpp"

#include "format/json.hpp"
#include "format/scene.hpp"
#include "resources.hpp"
#include "scene/lab.hpp"
#include "text/numbers.hpp"
#include "workspace/examples.hpp"
#include "workspace/reference.hpp"

namespace dikkat {
namespace {

void require(bool holds, const std::string& field, const std::string& want) {
  if (!holds) throw Refusal(excerpt(field), "guide-field", {{"want", want}});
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

// One of our own steps, as it is for the example of one language.
Json in_language(Json step, std::string_view language) {
  const Json changes = step.value("in", Json::object()).value(std::string(language), Json::object());
  step.erase("in");
  step.merge_patch(changes);
  return step;
}

// "idf.rare" -> "idf.6"
std::string with_places(const std::string& reference, const Facts& places) {
  Words parts = split(reference, '.');
  for (const auto& [name, index] : places) std::ranges::replace(parts, name, index);
  return join(parts, ".");
}

GuideStep read_step(const Params& base, const Json& json, bool own, int number) {
  require(json.is_object(), "steps", "[{…}, …]");
  GuideStep step{.id = "own-" + std::to_string(number)};
  if (own) step.words.emplace();
  const std::map<std::string, Words*> lists{
      {"point", &step.point}, {"cause", &step.cause}, {"effect", &step.effect}, {"beside", &step.beside}};
  for (const auto& [field, value] : json.items()) {
    if (field == "id" || field == "title" || field == "text" || field == "hint") {
      require(value.is_string(), field, "\"…\"");
      if (field == "id") step.id = (own ? "own-" : "") + value.get<std::string>();
      if (step.words) step.words->emplace_back(field, value.get<std::string>());
    } else if (const auto list = lists.find(field); list != lists.end()) {
      require(value.is_array(), field, R"(["weights", 0, 2, 1])");
      for (const Json& part : value) list->second->push_back(part.is_string() ? part.get<std::string>() : part.dump());
    } else if (field == "free") {
      require(value.is_array() && std::ranges::all_of(value, &Json::is_string), field, R"(["seed", …])");
      step.free.emplace();
      for (const Json& name : value) step.free->push_back(base.parameter(name.get<std::string>()).name);
    } else if (field == "places" && !own) {
      for (const auto& [name, index] : value.items()) step.places.emplace_back(name, index.dump());
    } else if (field == "check") {
      for (const Json& check : value) step.checks.push_back(read_check(check));
    } else {
      require(field == "params" || field == "solution", field,
              "id, title, text, params, point, cause, effect, beside, free, check, hint, solution");
    }
  }
  if (json.contains("params")) step.params = read_params(base, json["params"]);
  if (json.contains("solution")) step.solution = read_params(step.params.value_or(base), json["solution"]);
  return step;
}

Found read_side(const std::string& side, const Trace& trace, const Params& shown) {
  if (const std::optional<double> number = parse_number(side)) return *number;
  if (side.size() > 1 && side.starts_with('"') && side.ends_with('"')) return side.substr(1, side.size() - 2);
  return look_up_reference(side, trace, shown);
}

bool holds(const Check& check, const Trace& trace, const Params& shown) {
  const Found left = read_side(check.left, trace, shown);
  const Found right = read_side(check.right, trace, shown);
  const std::string& sign = check.comparison;
  if (left.index() != right.index() || std::holds_alternative<std::monostate>(left)) return false;
  if (std::holds_alternative<std::string>(left)) return sign == "!=" ? left != right : sign == "==" && left == right;
  // As float32, so that 0.1 in a check is the 0.1 of a trace.
  const auto a = static_cast<float>(std::get<double>(left));
  const auto b = static_cast<float>(std::get<double>(right));
  if (sign == "~") return std::abs(a - b) <= 0.1F + 0.05F * std::abs(b);
  if (sign == "!=") return a < b || a > b;
  return (sign.starts_with('<') && a < b) || (sign.starts_with('>') && a > b) || (sign.ends_with('=') && a == b);
}

}  // namespace

bool GuideStep::frees(const Parameter& parameter) const {
  // What is only shown matters if the step sets it.
  return !free || !params || std::ranges::count(*free, parameter.name) > 0 ||
         (parameter.display_only && !params->given(parameter.name));
}

bool GuideStep::fits(const Params& scene) const {
  if (!params) return true;
  return std::ranges::all_of(scene.lab().parameters, [&](const Parameter& parameter) {
    // A default that follows a free choice is free too.
    const bool follows = !params->given(parameter.name) && scene.is_default(parameter.name);
    return frees(parameter) || follows || scene.same(*params, parameter.name);
  });
}

bool GuideStep::is_solved_by(const Trace& trace, const Params& shown) const {
  return is_exercise() && fits(shown) &&
         std::ranges::all_of(checks, [&](const Check& check) { return holds(check, trace, shown); });
}

std::string GuideStep::unknown_name(const Trace& trace, const Params& shown) const {
  for (const Check& check : checks) {
    for (const std::string& side : {check.left, check.right}) {
      // The length of nothing is 0, so it is the value itself that is looked for.
      const std::string name = side.ends_with('#') ? side.substr(0, side.size() - 1) : side;
      if (side.ends_with('#') && trace.find(name) != nullptr) continue;
      if (std::holds_alternative<std::monostate>(read_side(name, trace, shown))) return side;
    }
  }
  return "";
}

std::string GuideStep::say(const std::string& part, const Messages& text, const Trace* trace,
                           const Params& shown) const {
  const std::string source =
      words ? fill_placeholders("{" + part + "}", *words) : text.optional("guide." + id + "." + part);
  if (source == "{" + part + "}") return "";
  Facts facts;
  for (const std::string& piece : split(source, '{')) {
    const std::size_t close = piece.find('}');
    if (close == std::string::npos) continue;
    const std::string reference = piece.substr(0, close);
    facts.emplace_back(reference,
                       trace != nullptr ? reference_text(with_places(reference, places), *trace, shown, text) : "…");
  }
  return fill_placeholders(source, facts);
}

Scene with_step_params(Scene scene) {
  if (scene.view.integer("step") == 0 || !scene.params.gives_nothing()) return scene;
  const std::vector<GuideStep> guide = read_guide(scene.params.lab(), scene.view.text("guide"));
  scene.params = guide[std::min(scene.view.integer("step"), count_of(guide)) - 1].params.value_or(scene.params);
  return scene;
}

std::vector<GuideStep> read_guide(const Lab& lab, std::string_view own_json, std::string_view example) {
  const bool own = !own_json.empty();
  const Json guide = parse_json(own ? own_json : resource("core/labs/" + lab.id + "/guide.json"), "guide");
  const Json steps = guide.is_object() ? guide.value("steps", Json()) : Json();
  if (!steps.is_array() || steps.empty() || count_of(steps) > limit::kGuideSteps) {
    throw Refusal("guide", "guide-steps", {{"most", std::to_string(limit::kGuideSteps)}});
  }
  std::vector<GuideStep> result;
  for (const Json& step : steps) {
    const int number = count_of(result) + 1;
    try {
      result.push_back(own ? read_step(Params(lab), step, true, number)
                           : read_step(example_for(lab, example), in_language(step, example), false, number));
    } catch (const Refusal& refusal) {
      throw Refusal("guide", "guide", {{"step", std::to_string(number)}}).because(refusal);
    }
  }
  return result;
}

}  // namespace dikkat
