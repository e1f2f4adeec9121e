// The lesson's card, for the HTML view.
#include "ui/outline/outline.hpp"
#include "workspace/guide/glossary.hpp"
#include "workspace/session/card.hpp"

namespace dikkat {
namespace {

Json formula_to_json(const Formula& formula) {
  Json parts = Json::array();
  for (const Formula& part : formula.parts) parts.push_back(formula_to_json(part));
  return object({{"kind", formula.kind}, {"text", formula.text}, {"bold", formula.bold}, {"parts", parts}});
}

}  // namespace

Json spans_to_json(const RichText& text, const std::string& language) {
  Json list = Json::array();
  for (const Span& span : text) {
    list.push_back(object({{"text", span.text},
                           {"strong", span.strong},
                           {"maths", span.maths},
                           {"level", span.level},
                           {"link", span.link}}));
    if (span.formula)
      list.back().update(object({{"formula", formula_to_json(*span.formula)}, {"display", span.display}}));
    if (const Term* term = find_term(language, span.term))
      list.back()["means"] = spans_to_json(term->definition(), language);
  }
  return list;
}

Json guide_outline(const Outliner& out) {
  const LearnerSession& session = out.session;
  const std::string& language = out.language;
  const Messages& text = out.text;
  const Card card = card_of(session, text);
  Json json = object(
      {{"step", session.lesson.step_number()},
       {"steps", session.lesson.guide().size()},
       {"title", card.title},
       {"onward", text(session.lesson.step_number() == count_of(session.lesson.guide()) ? "action.finish"
                                                                                        : next_button_label(session))},
       {"standing", card.status},
       {"canHandIn", card.can_hand_in},
       {"notice", card.notice},
       {"actions", card.actions},
       {"door", card.door},
       {"wayBack", card.way_back},
       {"takesNumber", card.takes_number},
       {"takesText", card.takes_text},
       {"answer", card.answer},
       {"mayAnswer", session.exercises.may_answer()}});
  for (const auto& [name, part] : {std::pair("text", &card.text),
                                   {"hint", &card.hint},
                                   {"why", &card.why},
                                   {"then", &card.then},
                                   {"feedback", &card.feedback}}) {
    if (!part->empty()) json[name] = spans_to_json(*part, language);
  }
  for (const RichText& choice : card.choices) json["choices"].push_back(spans_to_json(choice, language));
  if (card.asks_name) json["student"] = session.student.name();
  const GuideStep* step = session.lesson.step();
  if (step == nullptr) return json;
  if (const std::optional<Message> remark = session.lesson.step_remark()) json["remark"] = text(*remark);
  if (offers_step_link(session)) json["address"] = link_to(*step);
  json["strayed"] = !session.lesson.step_fits();
  json["point"] = join(step->point, ".");
  json["position"] = text("lesson.position", {{"step", json["step"].dump()}, {"steps", json["steps"].dump()}});
  if (!card.badge.empty()) json["badge"] = card.badge;
  json["markedLater"] = step->is_marked_later();
  if (card.picture != nullptr)
    json["picture"] = object({{"data", *card.picture->address}, {"description", card.picture->description}});
  for (const Listing& listing : code_of(*step, text))
    json["code"].push_back(object({{"title", listing.title}, {"code", listing.code}}));
  for (const Term& term : step->rich ? glossary(language) : std::vector<Term>())
    json["glossary"].push_back(spans_to_json(term.definition(), language));
  return json;
}

}  // namespace dikkat
