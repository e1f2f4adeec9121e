// What the lesson's card holds. The canvas and the HTML view both draw it from this.
#pragma once

#include "workspace/guide/step_code.hpp"
#include "workspace/session/session.hpp"

namespace dikkat {

struct Card {
  std::string title;
  RichText text;
  RichText hint;
  RichText why;
  // Explains what the learner should have seen. An exercise shows it once solved, and another step on request.
  RichText then;
  std::vector<RichText> choices;
  bool takes_number = false;
  bool takes_text = false;
  const StepPicture* picture = nullptr;
  // An exercise's state is "unsolved", "solved" or "answered", and its badge says so.
  std::string state;
  std::string badge;
  std::string answer;  // the latest that was given
  bool is_right = false;
  RichText feedback;
  // The labels of the step's door, and of the way back through the last one. Empty where there is none.
  std::string door;
  std::string way_back;
  // For a homework's first card, which comes before its steps.
  bool asks_name = false;
  bool can_hand_in = false;
  std::string status;  // how much is solved, and where the work is stored
  std::string notice;
  Words actions;  // each is labelled by the message homework.<action>
};

Card card_of(const LearnerSession& session, const Messages& text);

// The lab that follows the lesson's last step. Null where the page is of this lab alone, or of a homework.
const Lab* next_lab(const LearnerSession& session);
// Whether the card offers its step's link. A teacher's steps need none, since their numbers are those on the card.
bool offers_step_link(const LearnerSession& session);
// The message key of the card's main button.
const char* next_button_label(const LearnerSession& session);

}  // namespace dikkat
