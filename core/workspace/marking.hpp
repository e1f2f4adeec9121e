// The file that a student hands in, and the marks that are worked out from many. docs/guides.md gives the format.
#pragma once

#include "workspace/workspace.hpp"

namespace dikkat {

// `saved` is the time, as ISO 8601 in UTC.
std::string hand_in(const Workspace& workspace, const std::string& saved);

class Marking {
 public:
  // Throws a Refusal unless the scene's guide is a homework.
  explicit Marking(Scene homework);

  // A file that is damaged, of another homework, or older than another of the same student is named among the problems.
  void add(const std::string& file, std::string_view text);
  void refuse(const std::string& file, const Message& why);
  // The labs whose recordings it may need.
  Words packs() const;
  // Computes for about `budget`, once every file has been added. True when all is marked.
  bool work(Milliseconds budget);
  float progress() const { return share(next_, std::max(1, count_of(papers_) * count_of(exercises_))); }

  // A header, and a row for each student. A mark is 1 or 0, empty if it was not tried, and ? if it cannot be computed.
  std::vector<Words> table(const Messages& text) const;
  const std::vector<Message>& problems() const { return problems_; }

 private:
  struct Paper {
    std::string file;
    std::string student;
    std::string saved;
    std::map<std::string, Attempt> work;  // by the step's id
    std::vector<GuideStep> exercises;     // with this student's numbers
    Words marks;
  };

  std::vector<GuideStep> exercises_for(const std::string& student) const;
  // Nothing while its scene is still being computed.
  std::optional<bool> is_right(const GuideStep& step, const Attempt& attempt, Milliseconds budget);

  Scene homework_;
  std::vector<GuideStep> exercises_;
  std::map<std::string, Paper> papers_;  // by student_key
  std::vector<Message> problems_;
  std::map<Words, bool> verdicts_;  // so that a class's equal answers are computed once
  Scheduler scheduler_;
  int next_ = 0;  // counted through all papers, one exercise after another
};

// Works on `scene` for about `budget`, and returns its trace once that is whole. Throws a Refusal if it cannot be had.
const Trace* trace_when_ready(Scheduler& scheduler, const Params& scene, Milliseconds budget);

}  // namespace dikkat
