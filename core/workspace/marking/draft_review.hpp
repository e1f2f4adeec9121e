// What a teacher should know of a step before students get it.
#pragma once

#include "workspace/guide/guide.hpp"
#include "workspace/scheduler.hpp"

namespace dikkat {

struct Review {
  std::vector<Message> cautions;
  std::vector<Message> notes;  // they call for no change
};

// Here `guide` is the JSON of a homework with that one step.

// Nothing while its scene is still being computed.
std::optional<Review> review_draft(std::string_view guide, Scheduler& scheduler, Milliseconds budget);

// The JSON of the step's `solution`. Throws a Refusal that says why this scene is none.
std::string solution_in(std::string_view guide, const Trace& trace, const Params& scene);

// Tries a condition on many students' seeds: whether it is met from the start, and whether its solution meets it.
class SeedTrial {
 public:
  static constexpr int kStudents = 50;

  explicit SeedTrial(std::string guide, ModelLibrary* models = nullptr)
      : guide_(std::move(guide)), scheduler_(models) {}

  const std::string& guide() const { return guide_; }
  // Computes for about `budget`. True when it has ended.
  bool work(Milliseconds budget);
  Review review() const;

  // It ends early, after a whole student, once it has computed for this long.
  Milliseconds time_limit = Milliseconds::max();
  int tried = 0;
  int already_met = 0;
  int solved = 0;

 private:
  // False while a scene is still being computed.
  bool try_student(Milliseconds budget);

  std::string guide_;
  Scheduler scheduler_;
  std::optional<bool> met_at_start_;  // of the student who is being tried
  bool has_solution_ = false;
  bool has_seeds_ = false;
  std::optional<Message> failure_;
  Milliseconds spent_{};
};

}  // namespace dikkat
