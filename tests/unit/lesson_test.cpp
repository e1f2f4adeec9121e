// The lessons' words: their marks, their terms and their code, in each language.
#include "support.hpp"
#include "workspace/guide/glossary.hpp"
#include "workspace/session/card.hpp"

using namespace dikkat;

namespace {

// Each span as its text between signs for its style.
std::string styles_of(std::string_view source) {
  Words spans;
  for (const Span& span : parse_rich_text(source, true)) {
    spans.push_back(std::string(span.strong ? "*" : "") + (span.maths ? "$" : "") + (span.is_reference ? "=" : "") +
                    std::array{"_", "", "^"}[span.level + 1] + span.text + (span.link.empty() ? "" : "→" + span.link));
  }
  return join(spans, "|");
}

Words parts_of(const GuideStep& step) {
  Words parts{"title", "text", "hint", "then", "why"};
  const Quiz quiz = step.question.value_or(Quiz());
  for (int i = 0; i < quiz.choices; ++i) parts.push_back("choices." + std::to_string(i));
  for (int i = 0; i < quiz.choices + count_of(quiz.mistakes); ++i) parts.push_back("because." + std::to_string(i));
  return parts;
}

std::set<std::string> references_in(std::string_view source) {
  std::set<std::string> names;
  for (const Span& span : parse_rich_text(source, true)) {
    if (span.is_reference) names.insert(span.text.substr(0, span.text.find('?')));
  }
  return names;
}

}  // namespace

TEST_CASE("marks become styles, and anything else stays as it was typed") {
  CHECK(styles_of("a **b {c_d}** $x^2 + y_(i+1)$") == "a |*b |*=c_d| |$x|$^2|$ + y|$_i+1");
  CHECK(styles_of("[it](https://example.org/a_(b)).") == "it→https://example.org/a_(b)|.");
  for (const std::string plain : {"$5 or $6", "2 ** 3 ** 4", "**open", "snake_case^2", "[MASK] (x)", "<b>a</b>", "{",
                                  "[a](javascript:alert(1))", "[a](https://a b)"})
    CHECK(styles_of(plain) == plain);
  CHECK(parse_rich_text("**a** $b$", false).size() == 1);
}

TEST_CASE("a count of one takes the singular, in a message and in a step") {
  const Messages english("en");
  CHECK(english("lesson.progress", {{"solved", "0"}, {"total", "1"}}) == "0 of 1 exercise solved");
  CHECK(english("lesson.progress", {{"solved", "1"}, {"total", "11"}}) == "1 of 11 exercises solved");
  LearnerSession session;
  for (const auto& [merges, start] : {std::pair("1", "After 1 merge, "), {"2", "After 2 merges, "}}) {
    session.lesson.load(scene_from_link(std::string("#lab=tokens&step=size&merges=") + merges));
    CHECK(
        session.lesson.step()->say("text", english, &session.finish(), session.workspace.params()).starts_with(start));
  }
}

TEST_CASE("a step says that a number has overflowed, and never prints NaN") {
  LearnerSession session;
  session.lesson.load(scene_from_link("#lab=signal&step=explode"));
  session.workspace.set("layers", 60.0);
  const std::string said =
      session.lesson.step()->say("text", Messages("en"), &session.finish(), session.workspace.params());
  CHECK(contains(said, "up to (too large to hold)"));
}

TEST_CASE("every step has the same parts in each language, naming the same numbers") {
  for (const Lab& lab : labs()) {
    for (const GuideStep& step : read_guide(lab)) {
      for (const std::string& part : parts_of(step)) {
        INFO(lab.id, " ", step.id, " ", part);
        const std::string_view english = step.source(part, "en");
        if (part != "then" && part != "why") CHECK(english.empty() == (part == "hint" && !step.is_exercise()));
        for (const std::string& language : languages()) {
          INFO(language);
          CHECK(step.source(part, language).empty() == english.empty());
          CHECK(references_in(step.source(part, language)) == references_in(english));
          CHECK(step.say(part, Messages(language), nullptr, Params(lab)).find_first_of("*$") == std::string::npos);
        }
      }
    }
  }
}

TEST_CASE("along the path, each term is defined in strong type before it is used" * doctest::test_suite("sweeps")) {
  // This cannot hold for a language that is partly translated.
  for (const std::string language : {"en", "tr", "zh"}) {
    std::set<std::string> defined;
    for (const Lab& lab : labs()) {
      for (const GuideStep& step : read_guide(lab)) {
        for (const Span& span : step.rich_text("text", Messages(language), nullptr, Params(lab))) {
          if (span.strong) defined.insert(span.term);
        }
        for (const std::string& part : parts_of(step)) {
          for (const Span& span : with_terms(parse_rich_text(step.source(part, language), true), language)) {
            CHECK_MESSAGE((span.term.empty() || defined.contains(span.term)),
                          (language + " " + lab.id + " " + step.id + " " + part + " uses " + span.text));
          }
        }
      }
    }
    CHECK(glossary(language).size() == glossary("en").size());
    for (const Term& term : glossary(language))
      CHECK_MESSAGE(defined.contains(term.id), (language + " never defines " + term.id));
  }
}

TEST_CASE("each lesson ends in a recap with papers, and all the code that it names is found") {
  for (const Lab& lab : labs()) {
    const std::vector<GuideStep> guide = read_guide(lab);
    CHECK((guide.back().id == "recap" && !guide.back().papers.empty()));
    for (const GuideStep& step : guide) {
      for (const std::string& name : step.plain)
        CHECK_MESSAGE(contains(code_of({.lab = &lab, .plain = {name}}, Messages()).at(0).code, name + "("), name);
      for (const std::string& start : step.torch)
        CHECK_MESSAGE(code_of({.lab = &lab, .torch = {start}}, Messages()).size() == 1, (lab.id + ": " + start));
    }
  }
}

TEST_CASE("a new step is addressed by its id, and a released one still by its number") {
  LearnerSession session;
  session.lesson.load(scene_from_link("#lab=self-attention&step=2"));
  CHECK(session.lesson.step()->id == "scores");
  session.lesson.go_to_step(session.lesson.step_number() + 1);
  CHECK(scene_to_link(session.lesson.scene()).ends_with("&step=scale"));
  CHECK(scene_from_json(scene_to_json(session.lesson.scene())).view == session.workspace.view());
  session.lesson.load(scene_from_link("#lab=self-attention&step=99"));
  CHECK(session.lesson.step()->id == "empty");
  session.lesson.load(scene_from_link("#lab=self-attention&step=mask"));
  CHECK(session.workspace.params().integer("reveal") == 1);
  CHECK(contains(refusal_of([&] { session.lesson.load(scene_from_link("#lab=self-attention&step=maks")); }), "scores"));
}

TEST_CASE("a wrong answer is told why, and a number is read as people type it") {
  LearnerSession session;
  session.lesson.load(scene_from_link("#lab=attention&step=by-hand"));
  session.finish();
  const auto told = [&](const std::string& answer) {
    session.exercises.answer(answer);
    return without_styles(card_of(session, Messages("en", "attention")).feedback);
  };
  CHECK(contains(told("3.3"), "minus sign"));
  CHECK(contains(told("-4"), "too small"));
  CHECK(contains(refusal_of([&] { told("one"); }), "one"));
  CHECK(session.progress.solved().empty());
  for (const std::string answer : {"1.1", " 1,1 ", "１．１", "11/10", "110%"}) CHECK(told(answer).starts_with("Right"));
  CHECK(session.progress.solved() == std::set<std::string>{"attention/by-hand"});
}
