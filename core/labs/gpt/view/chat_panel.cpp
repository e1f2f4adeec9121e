#include "labs/gpt/view/chat_panel.hpp"

#include "labs/gpt/results.hpp"
#include "labs/shared/chat.hpp"
#include "labs/shared/published.hpp"

namespace dikkat {
namespace {

// The usual prompt is no question, so it gives way to the chat that is recorded.
ButtonSpec chat_opener(const Params& params) {
  ButtonSpec opener{.name = "begin-chat",
                    .label = {"action.begin-chat"},
                    .sets = {{"model", std::string(kChatModel)}, {"chat", true}},
                    .shows_stage = true};
  if (params.is_default("prompt") && params.is_default("system"))
    opener.sets.insert(
        opener.sets.end(),
        {{"system", std::string("Be brief.")}, {"prompt", std::string("Who wrote Hamlet?")}, {"layer", 7.0}});
  return opener;
}

}  // namespace

std::vector<ButtonSpec> chat_actions(const Trace& trace) {
  const Params& params = trace.params();
  if (!is_chat(trace)) return {chat_opener(params)};
  if (trace.lacking || trimmed(params.text("prompt")).empty()) return {};
  std::vector<ButtonSpec> actions;
  if (trace.find_words("ended") == nullptr && params.integer("generate") < kMostGeneratedTokens)
    actions.push_back({.name = "whole-answer",
                       .label = {"action.whole-answer"},
                       .sets = {{"generate", double{kMostGeneratedTokens}}}});
  const std::string answer = as_turn(word_in(trace, "generated"));
  if (answer.empty()) return actions;
  Words turns = params.words("turns");
  turns.insert(turns.end(), {as_turn(params.text("prompt")), answer});
  actions.push_back({.name = "next-turn",
                     .label = {"action.next-turn"},
                     .sets = {{"turns", turns}, {"prompt", std::string()}},
                     .shows_stage = true});
  return actions;
}

void add_chat_panel(Layout& layout) {
  const Trace& trace = layout.trace;
  Panel& panel = layout.panel("chat", {"chat", "system", "turns"});
  panel.note(is_chat(trace) ? "chat" : "no-chat");
  if (const std::string answer = is_chat(trace) && !trace.lacking ? as_turn(word_in(trace, "generated")) : "";
      !answer.empty())
    panel.add("answer", NoteSpec{{"note.as-written", {{"text", answer}}}, true}, source_facts(trace)).new_row();
  bool is_first = true;
  for (const ButtonSpec& action : chat_actions(trace))
    panel.add_button(action).starts_row = std::exchange(is_first, false);
}

}  // namespace dikkat
