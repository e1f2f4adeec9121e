// What a step says, and what it makes of a scene or an answer.
#include "workspace/guide/guide.hpp"

#include <algorithm>
#include <cmath>

#include "format/value_text.hpp"
#include "scene/lab.hpp"
#include "text/numbers.hpp"
#include "workspace/guide/glossary.hpp"
#include "workspace/guide/reference.hpp"

namespace dikkat {
namespace {

ReferenceValue read_side(const std::string& side, const Trace& trace, const Params& shown) {
  if (const std::optional<double> number = parse_number(side)) return *number;
  if (side.size() > 1 && side.starts_with('"') && side.ends_with('"')) return side.substr(1, side.size() - 2);
  const std::optional<double> percent =
      side.ends_with('%') ? parse_number(side.substr(0, side.size() - 1)) : std::nullopt;
  return percent ? *percent / 100 : look_up_reference(side, trace, shown);
}

bool holds(const Check& check, const Trace& trace, const Params& shown) {
  const ReferenceValue left = read_side(check.left, trace, shown);
  const ReferenceValue right = read_side(check.right, trace, shown);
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

// The screen rounds a value to the digits that fit. Any such rounding counts, down to two significant digits.
bool is_rounding_of(double typed, double value) {
  const double leading_digit = std::pow(10, std::floor(std::log10(std::abs(value))));
  // Numbers under 100,000 are printed with all their whole digits.
  const double coarsest = std::abs(value) < 1e5 ? std::min(leading_digit / 10, 1.0) : leading_digit / 10;
  return std::ranges::any_of(std::array{coarsest, coarsest / 10, coarsest / 100}, [&](double unit) {
    return std::abs(typed - std::nearbyint(value / unit) * unit) < unit / 1000;
  });
}

Verdict judge_number(const GuideStep& step, const Quiz& asked, double typed, const Trace& trace, const Params& shown) {
  const auto gap_to = [&](const std::string& side) {
    const ReferenceValue found = read_side(step.with_indices(side), trace, shown);
    if (!std::holds_alternative<double>(found)) throw Refusal(excerpt(side), "no-answer");
    return typed - std::get<double>(found);
  };
  // The small extra allows for the rounding of the trace's float32.
  const auto is_near = [&](double gap) { return std::abs(gap) <= asked.within + 1e-6 * std::abs(typed); };
  const double gap = gap_to(asked.answer);
  const bool is_on_screen = !parse_number(asked.answer);
  if (is_near(gap) || (is_on_screen && is_rounding_of(typed, typed - gap))) return {true, "right"};
  for (int i = 0; i < count_of(asked.mistakes); ++i) {
    if (is_near(gap_to(asked.mistakes[i]))) return {false, "because." + std::to_string(i)};
  }
  return {false, gap > 0 ? "high" : "low"};
}

// In LaTeX, braces also group. So only those that name something in the scene are filled in.
void fill_formula(Span& span, const Trace& trace, const Params& shown, const Messages& text) {
  span.formula = std::make_shared<const Formula>(with_values(*span.formula, [&](const std::string& reference) {
    const bool is_known =
        !std::holds_alternative<std::monostate>(look_up_reference(replaced(reference, "%", ""), trace, shown));
    return is_known ? std::optional(reference_text(reference, trace, shown, text)) : std::nullopt;
  }));
  span.text = trimmed(plain_text(*span.formula));
}

// Cached, because a drag asks for the same few texts in every frame.
RichText cached_with_terms(std::string_view source, const std::string& language) {
  constexpr std::size_t kMostKept = 64;
  static std::map<std::string, RichText> kept;
  if (glossary(language).empty()) return parse_rich_text(source, true);
  if (kept.size() > kMostKept) kept.clear();
  RichText& text = kept[language + std::string(source)];
  if (text.empty()) text = with_terms(parse_rich_text(source, true), language);
  return text;
}

}  // namespace

double typed_number(std::string typed) {
  const auto number = [](const std::string& part) {
    if (std::ranges::any_of(trimmed(part),
                            [](char c) { return std::string_view("=*()^").find(c) != std::string::npos; }))
      throw Refusal("answer", "sum-as-answer");
    return std::get<double>(value_from_typed_text(param::real("answer", 0, -limit::kNumber), part));
  };
  for (const std::string_view sign : {"%", "％"}) {
    if (const std::size_t place = typed.find(sign); place != std::string::npos)
      return number(typed.erase(place, sign.size())) / 100;
  }
  const Words sides = split(typed, '/');
  return sides.size() == 2 && number(sides[1]) != 0 ? number(sides[0]) / number(sides[1]) : number(typed);
}

std::string GuideStep::with_indices(const std::string& reference) const {
  Words parts = split(reference, '.');
  for (const auto& [name, index] : index_names) std::ranges::replace(parts, name, index);
  return join(parts, ".");
}

bool GuideStep::frees(const Parameter& parameter) const {
  // A hand-in cannot hold a file, and changing a personal seed would give another student's numbers.
  if (homework && (parameter.kind == Kind::kFile || (homework->personal && parameter.kind == Kind::kSeed)))
    return false;
  // A parameter that only affects the display may change, unless the step sets it.
  return !free || !params || std::ranges::count(*free, parameter.name) > 0 ||
         (parameter.display_only && !params->given(parameter.name));
}

bool GuideStep::fits(const Params& scene) const {
  if (!params) return true;
  return &scene.lab() == lab && std::ranges::all_of(lab->parameters, [&](const Parameter& parameter) {
    // A parameter that neither side sets may still differ, if its default depends on one that may be changed.
    const bool follows = !params->given(parameter.name) && scene.is_default(parameter.name);
    return frees(parameter) || follows || scene.same(*params, parameter.name);
  });
}

bool GuideStep::checks_hold(const Trace& trace, const Params& shown) const {
  return !checks.empty() && std::ranges::all_of(checks, [&](const Check& check) { return holds(check, trace, shown); });
}

// A student's personal numbers may meet the checks by luck, so a homework's unchanged scene earns no mark.
bool GuideStep::is_solved_by(const Trace& trace, const Params& shown) const {
  return fits(shown) && checks_hold(trace, shown) && !(homework && shown == params);
}

Verdict GuideStep::judge(const std::string& answer, const Trace* trace, const Params& shown) const {
  const Quiz asked = question.value_or(Quiz());
  if (asks == Asks::kText && count_of(characters_of(answer)) > limit::kWrittenAnswer)
    throw Refusal("answer", "long-answer", {{"most", std::to_string(limit::kWrittenAnswer)}});
  const double number = asks == Asks::kNumber ? typed_number(answer) : 0;
  const int chosen = asks == Asks::kChoice ? parse_indices(Words{answer}).front() : 0;
  if (asks == Asks::kChoice && (chosen < 1 || chosen > asked.choices))
    throw wrong_value(param::integer("answer", 1, 1, asked.choices), answer);
  if (is_marked_later()) return {false, "saved"};
  if (asks == Asks::kNumber) return judge_number(*this, asked, number, *trace, shown);
  return {chosen == asked.right, "because." + std::to_string(chosen - 1)};
}

std::string GuideStep::unknown_name(const Trace& trace, const Params& shown) const {
  Words sides;
  for (const Check& check : checks) sides.insert(sides.end(), {check.left, check.right});
  if (question && asks == Asks::kNumber && !is_marked_later()) {
    sides = question->mistakes;
    sides.push_back(question->answer);
  }
  for (const std::string& side : sides) {
    // The length of an unknown value reads as 0, so look for the value itself.
    const std::string name = side.ends_with('#') ? side.substr(0, side.size() - 1) : side;
    if (side.ends_with('#') && trace.find(name) != nullptr) continue;
    if (std::holds_alternative<std::monostate>(read_side(with_indices(name), trace, shown))) return side;
  }
  return "";
}

std::string_view GuideStep::source(const std::string& part, const std::string& language) const {
  const MessageTable& table = words ? *words : lesson_table(language);
  const auto found = table.find(words ? part : lesson + "." + id + "." + part);
  return found == table.end() ? std::string_view() : found->second;
}

RichText GuideStep::rich_text(const std::string& part, const Messages& text, const Trace* trace,
                              const Params& shown) const {
  const std::string_view written = source(part, text.language());
  // A title or a choice is one button, so it cannot hold the glossary's links.
  const bool has_terms = rich && part != "title" && !part.starts_with("choices");
  RichText spans = has_terms ? cached_with_terms(written, text.language()) : parse_rich_text(written, rich);
  for (Span& span : spans) {
    if (span.formula && trace != nullptr) fill_formula(span, *trace, shown, text);
    if (!span.is_reference) continue;
    // {ids#?token|tokens} gives the word that goes with the value, as in a message.
    const std::size_t forms = span.text.find('?');
    const std::string name = with_indices(span.text.substr(0, forms));
    const std::string value = trace != nullptr ? reference_text(name, *trace, shown, text) : "…";
    span.text =
        forms == std::string::npos ? value : fill_placeholders("{n" + span.text.substr(forms) + "}", {{"n", value}});
  }
  return spans;
}

void check_scene(const Scene& scene) {
  scene.params.check();
  scene.view.check();
  if (!scene.view.text("guide").empty() || is_at_step(scene.view))
    position_in(guide_in(scene), scene.view.value("step"));
  if (!scene.view.is_default("way_back")) step_at(scene.view.text("way_back"));
}

Words exercises_in(const Guide& guide) {
  Words ids;
  for (const GuideStep& step : guide) {
    if (step.is_exercise()) ids.push_back(step.exercise);
  }
  return ids;
}

Words exercises_of(const Scene& scene, std::string_view student) {
  if (!shows_part(scene.view, "guide")) return {};
  return exercises_in(guide_in(scene, student));
}

int position_in(const Guide& guide, const Value& step) {
  // A number past the end means the last.
  if (const auto* number = std::get_if<double>(&step)) return std::min(static_cast<int>(*number), count_of(guide));
  const auto& id = std::get<std::string>(step);
  const auto found =
      std::ranges::find_if(guide, [&](const GuideStep& one) { return one.id == (one.words ? "own-" : "") + id; });
  if (found != guide.end()) return static_cast<int>(found - guide.begin()) + 1;
  Words ids;
  for (const GuideStep& one : guide) ids.push_back(one.id.substr(one.words ? 4 : 0));
  throw Refusal("step", "unknown-step", {{"got", excerpt(id)}, {"choices", join(ids, ", ")}});
}

Value address_in(const Guide& guide, int position) {
  if (position == 0) return 0.0;
  const GuideStep& step = guide[position - 1];
  return step.words ? Value(static_cast<double>(position)) : Value(step.id);
}

std::string link_to(const GuideStep& step) {
  Scene scene = default_scene(step.lab->id);
  scene.view.set("step", step.id);
  if (step.lesson == kFirstHour) {
    scene.view.set("first_hour", step.example);
    return scene_to_link(scene);
  }
  // A link without parameters opens the step on the lab's default example.
  const Guide& original = built_in_guide(*step.lab);
  const std::optional<Params>& opened = original[position_in(original, step.id) - 1].params;
  if (step.params && opened.value_or(scene.params) != *step.params) scene.params = *step.params;
  return scene_to_link(scene);
}

Scene with_step_params(Scene scene, std::string_view student) {
  const bool in_first_hour = is_first_hour(scene.view);
  const bool stays_in_lab = scene.view.text("guide").empty() && !in_first_hour;
  if ((!is_at_step(scene.view) && !in_first_hour) || (stays_in_lab && !scene.params.gives_nothing())) return scene;
  const Guide guide = guide_in(scene, student);
  // The first hour has no card before its first step.
  const GuideStep& step = guide[std::max(position_in(guide, scene.view.value("step")), 1) - 1];
  if (in_first_hour) scene.view.set("step", step.id);
  if (scene.params.gives_nothing() || step.lab != &scene.params.lab())
    scene.params = step.params.value_or(scene.params);
  return scene;
}

std::string student_key(std::string_view student) {
  // A capital I may be either Turkish letter.
  return replaced(lower_case(composed(join(split_at_spaces(student), " ")), false), "ı", "i");
}

}  // namespace dikkat
