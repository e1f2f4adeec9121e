// The marks that are worked out from the files that students hand in.
#pragma once

#include <deque>

#include "workspace/marking/matching.hpp"

namespace dikkat {

class Marking {
 public:
  // The student, the total and what it is out of.
  static constexpr int kColumnsBeforeMarks = 3;

  // Throws a Refusal unless the scene's guide is a homework.
  explicit Marking(Scene homework, ModelLibrary* models = nullptr);

  // Every file gets a row of the table. The row of one that is no hand-in of this homework has a note and no marks.
  void add(const std::string& file, std::string_view text);
  void refuse(const std::string& file, const Message& why);
  // The labs whose recordings the files need.
  Words packs() const;

  // Computes for about `budget`, once every file has been added. True when all is marked.
  bool work(Milliseconds budget);
  // Whether all is marked but the scenes that take long, which are left until last.
  bool only_slow_left() const { return untried_.empty(); }
  int slow_left() const { return count_of(slow_); }
  float progress() const;
  // A scene that trains for far more steps than its exercise expects is given up after this time, with a note.
  Milliseconds time_limit = Milliseconds::max();

  // Throws a Refusal if the homework is a hand-out without its answers, from which work can only be resumed.
  void require_answers() const;

  // A header, and a row for each file, in an order that does not depend on how they were added. A mark is the step's
  // points or 0, empty if it was not tried, and ? if the teacher must judge it. The last column says why.
  std::vector<Words> table(const Messages& text) const;
  // The same for a CSV, with each answer in a column before the last.
  std::vector<Words> spreadsheet(const Messages& text, bool decimal_comma) const;
  // Each note of that column once, with the files that have it.
  Words problems(const Messages& text) const;
  // For each exercise, the wrong answer that most students gave, and how many. Empty where none was given.
  Words commonest_mistakes(const Messages& text) const;

  // An answer that only the teacher can score: a written one, or one whose mark cannot be told.
  struct AnswerToScore {
    std::string key;  // the same for this answer of this student, whichever files are marked
    int row = 0;      // counted from the one under the header
    int exercise = 0;
    std::string question;
    std::string rubric;
    std::string answer;
    std::string scene;  // as a link; empty if it cannot be read
    double points = 0;
  };
  std::vector<AnswerToScore> answers_to_score(const Messages& text) const;
  // The teacher's, by AnswerToScore::key.
  std::map<std::string, double> scores;

  // Puts the work of the first file back into a session that has this homework open, and says what came of it.
  // Throws a Refusal if that file is no hand-in of the homework.
  Message resume(LearnerSession& session) const;

 private:
  struct Mark {
    Match match;
    std::optional<bool> right;
    std::optional<Message> note;  // why `right` is not known, or is not what the student was told
  };

  struct Submission {
    std::string file;
    std::optional<Message> unmarked;  // why it has no marks
    bool is_answer_key = false;
    std::string student;
    std::string key;  // the student_key
    std::string began_as;
    std::string saved;
    std::uint32_t checksum = 0;
    std::vector<GuideStep> exercises;  // with this student's numbers
    std::vector<Mark> marks;
    Words unmatched;
  };

  // One scene of one exercise. A class's equal scenes are computed once.
  struct Job {
    int exercise = 0;
    Params scene;
    std::vector<Submission*> submissions;
  };

  struct Row {
    const Submission* submission = nullptr;
    Words marks;
    double total = 0;
    std::vector<int> to_score;  // exercises
    bool counts = true;         // false if it is not marked, or a later file continues it
    std::vector<Message> notes;
  };

  void read_scene(Submission& submission, std::string_view text);
  void read_submission(Submission& submission, std::string_view text);
  void plan(Submission& submission, int exercise);
  bool has_others_numbers(const Submission& submission, int exercise, const Params& scene) const;
  // False while its scene is still being computed.
  bool run(const Job& job, Milliseconds budget);
  void note_all(const Job& job, const Message& note) const;

  std::string score_key(const Submission& submission, int exercise) const;
  std::string answer_text(const Submission& submission, int exercise, const Messages& text) const;
  Row row_of(const Submission& submission) const;
  std::vector<Row> rows() const;
  void note_duplicates(std::span<Row> rows) const;
  bool continues(const Submission& later, const Submission& earlier) const;

  Scene homework_;
  std::vector<GuideStep> exercises_;
  std::deque<Submission> submissions_;
  std::set<int> changed_;                               // the exercises that the teacher has edited, as some file shows
  std::map<std::pair<int, std::string>, Job> untried_;  // by exercise and link
  std::deque<Job> slow_;
  int jobs_done_ = 0;
  std::optional<std::chrono::steady_clock::time_point> job_begun_;
  Scheduler scheduler_;
};

// Works on `scene` for about `budget`, and returns its trace once that is whole. Throws a Refusal if it cannot be had.
const Trace* trace_when_ready(Scheduler& scheduler, const Params& scene, Milliseconds budget);

}  // namespace dikkat
