#pragma once

#include "workspace/guide/guide.hpp"

namespace dikkat {

// An exercise as a student was shown it, without its answer key.
struct AskedQuestion {
  std::string kind;  // "check", "choice", "number" or "text"
  std::string title;
  std::string text;
  std::string scene;  // the one that it starts from, as a link
  bool personal = false;
  Words choices;
  Words checks;
  std::optional<Words> free;  // what may be changed to meet the checks, if not everything
  std::string picture;        // StepPicture::id
  bool withheld = false;      // the hand-out had no answers, and so no checks
};

AskedQuestion question_of(const GuideStep& step);
std::string question_to_json(const AskedQuestion& question);

}  // namespace dikkat
