// Which exercise each answer of a hand-in belongs to, in a homework that may have been edited since.
#pragma once

#include "workspace/marking/hand_in.hpp"

namespace dikkat {

// Whether an exercise was edited after the student answered it.
enum class Change {
  kNone,
  kUnknown,  // the file does not record its question, and shows no sign of a change
  kLikely,   // it does not record it, and does not fit the exercise
  kCertain,
  kAdded,  // the student's homework did not have the exercise
};

struct Match {
  // A choice is renumbered to its position in today's list. Nothing if it was not tried, or cannot be an answer to this
  // exercise.
  std::optional<Attempt> attempt;
  bool tried = false;
  Change change = Change::kNone;
  bool withheld = false;  // the student was not told whether it was right, and could go on changing it
};

struct Matching {
  std::vector<Match> matches;  // one for each exercise
  Words unmatched;             // the titles or ids of answered steps that belong to none
};

// `exercises` have the student's own numbers.
Matching match_answers(const HandIn& file, const std::vector<GuideStep>& exercises);

// The order of the choices does not count, nor do seeds that were made from a name, or checks that were withheld.
bool same_question(const AskedQuestion& a, const AskedQuestion& b);

// `scene` with the seeds of `other`, which is of the same lab.
Params with_seeds_of(Params scene, const Params& other);

}  // namespace dikkat
