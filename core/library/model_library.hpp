// Where labs ask about published models. An answer comes from the model if it is present, and else from a recording.
#pragma once

#include <deque>

#include "base/refusal.hpp"
#include "library/model_host.hpp"
#include "scene/task.hpp"

namespace dikkat {

struct Answer {
  SharedFile data;  // null if there is a refusal instead
  bool recorded = false;
  std::optional<Refusal> refusal;
};

class ModelLibrary {
 public:
  // Without a host there are only recordings. It must outlive its use here.
  void set_host(ModelHost* host);

  Task ask(Question question, Answer& answer);
  // For what can wait: the answer if it is at hand. With `wanted`, a missing one is then worked out between other
  // questions, and counts as an arrival.
  SharedFile peek(const Question& question, bool wanted);
  // Waits for the answer while the learner is looking closely, and else peeks for it.
  Task ask_for_detail(Question question, SharedFile& data);
  bool looking_closely = true;
  // One step of that work. False if another step now would be no use.
  bool work_on_wishes();
  bool has_wishes() const { return !wishes_.empty(); }
  bool is_present(const std::string& model, Use use) const;
  // The learner has paused, so nothing should be computed elsewhere either.
  void rest();

  void run(Errand errand, const Order& order);
  // Finds out where the models would come from, unless that is known or something else is on its way.
  void offer(const Order& order);
  const Shelf& shelf() const;
  // A model is deleted only once the learner has been asked. An empty name withdraws the question.
  void ask_before_deleting(std::string model);
  const std::string& to_delete() const { return to_delete_; }
  // Runs `compute` as on a device that has no model, and returns the download that it would be offered there.
  std::optional<Order> download_needed_by(const std::function<void()>& compute);
  // After a refusal that may pass, such as a lack of memory.
  void try_again() { ++arrivals_; }

  // Counts what should make a lab compute again.
  int arrivals() const { return arrivals_ + shelf().arrivals; }
  int revision() const { return arrivals_ + changes_ + shelf().revision; }

 private:
  Reply poll(const Question& question);
  const SharedFile* kept(const Question& question);
  void keep(const Question& question, SharedFile answer);

  ModelHost* host_ = nullptr;
  std::deque<std::pair<std::string, SharedFile>> kept_;  // the latest first; null for a wish that was refused
  int kept_at_ = 0;                                      // the shelf's count of arrivals
  std::deque<Question> wishes_;
  std::string to_delete_;
  std::optional<Order> offered_;
  int arrivals_ = 0;
  int changes_ = 0;  // those that need no new trace
};

ModelLibrary& model_library();

}  // namespace dikkat
