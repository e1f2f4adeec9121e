#include "format/scene.hpp"

#include "format/json.hpp"
#include "format/upgrade.hpp"
#include "labs/registry.hpp"

namespace dikkat {
namespace {

void apply_object(Params& params, const Json& object, const std::string& subject) {
  if (!object.is_object()) throw Refusal(subject, "object", {{"got", excerpt(object.dump())}});
  for (const auto& [name, value] : object.items()) {
    const Parameter& parameter = params.parameter(name);
    if (value.is_null()) {
      params.reset(name);
    } else {
      params.set(name, value_from_json(parameter, value));
    }
  }
  params.adopt_shapes();
}

Json changes(const Params& params, const std::vector<const Parameter*>& written) {
  Json object = Json::object();
  for (const Parameter* parameter : written)
    object[parameter->name] = value_to_json(*parameter, params.value(parameter->name));
  return object;
}

bool is_implied_otherwise(const Params& params, const Parameter& parameter) {
  const std::optional<Value> implied = parameter.implied != nullptr ? parameter.implied(params) : std::nullopt;
  return implied && *implied != params.value(parameter.name);
}

std::vector<const Parameter*> given_parameters(const Params& params) {
  std::vector<const Parameter*> given;
  for (const Parameter& parameter : params.lab().parameters) {
    if (params.given(parameter.name) && parameter.kind != Kind::kFile) given.push_back(&parameter);
  }
  return given;
}

void check_shown_parts(const Params& view) {
  for (const std::string& part : view.words("show")) {
    const std::string kind = part.substr(0, part.find('.'));
    const Words kinds =
        kind == part ? Words{"header", "guide", "examples", "inspector"} : Words{"panel", "figure", "control"};
    if (std::ranges::count(kinds, kind) == 0) throw Refusal("show", "show", {{"got", excerpt(part)}});
  }
}

}  // namespace

bool shows_part(const Params& view, std::string_view part) {
  if (view.flag("alone") && (part == "header" || part == "guide")) return false;
  return view.words("show").empty() || std::ranges::count(view.words("show"), part) > 0;
}

const Lab& view_settings() {
  static const Lab settings = [] {
    Words language_choices = languages();
    language_choices.insert(language_choices.begin(), "auto");
    Parameter guide = param::text("guide", "");
    guide.structured = true;
    Parameter step = param::integer("step", 0, 0, limit::kGuideSteps);
    step.or_name = true;
    return Lab{.id = "view",
               .parameters =
                   {
                       param::choice("lang", language_choices),
                       param::choice("theme", {"auto", "light", "dark"}),
                       param::choice("interface", {"canvas", "text"}),
                       step,
                       param::words("show", {}, 0),
                       guide,
                       param::flag("present", false),
                       param::text("presented", ""),
                       param::choice("first_hour", {"off", "en", "tr", "zh"}),
                       param::text("way_back", ""),
                       param::flag("alone", false),
                   },
               .check = check_shown_parts};
  }();
  return settings;
}

Scene default_scene(std::string_view lab) { return {Params(find_lab(lab)), Params(view_settings())}; }

Scene scene_from_json(std::string_view json) {
  const Json root = parse_json(json, "scene");
  if (!root.is_object()) throw Refusal("scene", "object", {{"got", excerpt(root.dump())}});
  if (root.contains("format") && root["format"] != kSceneFormat) {
    throw Refusal("format", "format", {{"got", excerpt(root["format"].dump())}});
  }
  for (const auto& [name, value] : root.items()) {
    if (name != "format" && name != "lab" && name != "params" && name != "view") {
      throw Refusal(excerpt(name), "unknown-field");
    }
  }
  const Json lab = root.value("lab", Json());
  Scene scene = default_scene(lab.is_string() ? lab.get<std::string>() : lab.dump());
  if (root.contains("params")) apply_object(scene.params, root["params"], "params");
  if (root.contains("view")) apply_object(scene.view, root["view"], "view");
  return upgraded(std::move(scene));
}

std::vector<const Parameter*> written_parameters(const Params& params) {
  std::vector<const Parameter*> written = given_parameters(params);
  std::erase_if(written, [&](const Parameter* parameter) {
    return params.is_default(parameter->name) && !is_implied_otherwise(params, *parameter);
  });
  return written;
}

std::vector<const Parameter*> written_parameters(const Scene& scene) {
  std::vector<const Parameter*> written = written_parameters(scene.params);
  return written.empty() && is_at_step(scene.view) ? given_parameters(scene.params) : written;
}

std::string scene_to_json(const Scene& scene) {
  Json root;
  root["format"] = kSceneFormat;
  root["lab"] = scene.params.lab().id;
  root["params"] = changes(scene.params, written_parameters(scene));
  if (Json view = changes(scene.view, written_parameters(scene.view)); !view.empty()) root["view"] = std::move(view);
  return root.dump();
}

void apply_json(Params& params, std::string_view object) {
  apply_object(params, parse_json(object, "params"), "params");
}

}  // namespace dikkat
