// What the lesson's card holds. The canvas and the HTML view both draw it from this.
#pragma once

#include "workspace/workspace.hpp"

namespace dikkat {

struct Card {
  std::string title;
  RichText text;
  RichText hint;
  RichText why;
  // What was to be seen. An exercise has it once solved; another step keeps it until the learner asks.
  RichText then;
  std::vector<RichText> choices;
  bool takes_number = false;
  std::string answer;  // the latest
  bool is_right = false;
  RichText feedback;
  // For the front of a homework.
  bool asks_name = false;
  bool can_hand_in = false;
  std::string standing;
  std::string notice;
  Words actions;  // each is labelled by the message homework.<action>
};

Card card_of(const Workspace& workspace, const Messages& text);

// The lab that follows the lesson's last step. Null where the page is of this lab alone, or of a homework.
const Lab* lab_after(const Workspace& workspace);
// The key of what the main button says.
const char* onward_label(const Workspace& workspace);

struct Listing {
  std::string title;
  std::string code;
};

// "As code": the step's plain functions, and its lines of PyTorch. The first need the pack "plain".
std::vector<Listing> code_of(const GuideStep& step, const Messages& text);

}  // namespace dikkat
