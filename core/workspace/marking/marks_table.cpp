// The part of Marking that writes the table and its notes.
#include <algorithm>

#include "text/numbers.hpp"
#include "text/tokens.hpp"
#include "workspace/marking/marking.hpp"

namespace dikkat {
namespace {

constexpr int kFilesNamed = 3;

// "Sıla" and "Sila" share their seeds, but are not one name. "SILA" may be either.
bool same_spelling(const std::string& a, const std::string& b) {
  const auto lowered = [](const std::string& name, bool turkish) {
    return lower_case(composed(join(split_at_spaces(name), " ")), turkish);
  };
  return a == b || lowered(a, false) == lowered(b, false) || lowered(a, true) == lowered(b, true);
}

// So that 0.1 + 0.2 is written as 0.3.
std::string points_text(double points) { return exact_text(std::round(points * 1e6) / 1e6); }

}  // namespace

std::string Marking::score_key(const Submission& submission, int exercise) const {
  const GuideStep& step = exercises_[exercise];
  const Attempt attempt = submission.marks[exercise].match.attempt.value_or(Attempt());
  const std::string answer = attempt.answer + (step.asks == Asks::kText ? "" : attempt.scene);
  return join({step.homework->id, submission.key, step.id, std::to_string(crc32(answer))}, "/");
}

// A choice is given in its words, and a scene as its link.
std::string Marking::answer_text(const Submission& submission, int exercise, const Messages& text) const {
  const GuideStep& step = exercises_[exercise];
  const std::optional<Attempt> attempt = submission.unmarked ? std::nullopt : submission.marks[exercise].match.attempt;
  if (!attempt) return "";
  const int chosen = parse_indices(Words{attempt->answer}).front();
  if (step.asks == Asks::kChoice && chosen >= 1 && chosen <= step.question.value_or(Quiz()).choices)
    return static_cast<char>('A' + chosen - 1) +
           (". " + step.say("choices." + std::to_string(chosen - 1), text, nullptr, homework_.params));
  return step.asks == Asks::kScene ? attempt->scene : attempt->answer;
}

Marking::Row Marking::row_of(const Submission& submission) const {
  if (submission.unmarked) return {&submission, Words(exercises_.size()), 0, {}, false, {*submission.unmarked}};
  Row row{&submission};
  if (student_key(submission.began_as) != submission.key)
    row.notes.push_back({"marks.began-as", {{"student", excerpt(submission.began_as)}}});
  for (int i = 0; i < count_of(exercises_); ++i) {
    const auto& [match, right, note] = submission.marks[i];
    const Facts step{{"step", std::to_string(exercises_[i].number)}};
    const Change change = match.change == Change::kUnknown && changed_.contains(i) ? Change::kLikely : match.change;
    const bool in_doubt = change > Change::kUnknown;
    if (change == Change::kAdded) row.notes.push_back({"marks.added", step});
    if (change == Change::kCertain) row.notes.push_back({"marks.changed", step});
    if (change == Change::kLikely) row.notes.push_back({"marks.likely-changed", step});
    if (note && !(in_doubt && right.has_value())) row.notes.push_back(*note);
    const double points = exercises_[i].points;
    std::optional<double> earned = right == true ? std::optional(points) : std::nullopt;
    if (right == false && !in_doubt) earned = 0;
    const bool is_to_score = !earned && (match.tried || in_doubt);
    if (is_to_score) {
      row.to_score.push_back(i);
      if (const auto score = scores.find(score_key(submission, i)); score != scores.end())
        earned = std::clamp(score->second, 0.0, points);
      if (!earned && match.attempt && exercises_[i].asks == Asks::kText) row.notes.push_back({"marks.unscored", step});
    }
    row.marks.push_back(earned ? points_text(*earned) : (is_to_score ? "?" : ""));
    row.total += earned.value_or(0);
  }
  for (const std::string& step : submission.unmatched)
    row.notes.push_back({"marks.left-over", {{"step", excerpt(step)}}});
  return row;
}

// Whether `later` can be a later save of the same work. It cannot if it lacks an attempt, or changes one that was
// final.
bool Marking::continues(const Submission& later, const Submission& earlier) const {
  for (int i = 0; i < count_of(exercises_); ++i) {
    const std::optional<Attempt>& before = earlier.marks[i].match.attempt;
    const std::optional<Attempt>& after = later.marks[i].match.attempt;
    if (!before) continue;
    const bool is_final =
        !earlier.marks[i].match.withheld && (earlier.marks[i].right == true || exercises_[i].has_one_try());
    // A student may delete a written answer.
    if (!after && exercises_[i].asks == Asks::kText) continue;
    if (!after || (is_final && (after->answer != before->answer || after->scene != before->scene))) return false;
  }
  return same_spelling(later.student, earlier.student);
}

// The rows are of one student_key, the latest first.
void Marking::note_duplicates(std::span<Row> rows) const {
  std::vector<Row*> counted;
  for (Row& row : rows) {
    const auto later =
        std::ranges::find_if(counted, [&](const Row* one) { return continues(*one->submission, *row.submission); });
    row.counts = later == counted.end();
    if (!row.counts)
      row.notes.push_back({"marks.repeated", {{"kept", (*later)->submission->file}, {"mark", points_text(row.total)}}});
    if (row.counts) counted.push_back(&row);
  }
  if (counted.size() < 2) return;
  const Submission& latest = *counted.front()->submission;
  for (Row* row : counted)
    row->notes.push_back({"marks.namesake", {{"student", excerpt(latest.student)}, {"latest", latest.file}}});
}

std::vector<Marking::Row> Marking::rows() const {
  std::vector<Row> rows;
  for (const Submission& submission : submissions_) rows.push_back(row_of(submission));
  // By name, and of one name the latest first. Files that are not marked come last.
  std::ranges::sort(rows, [](const Row& first, const Row& second) {
    const Submission& a = *first.submission;
    const Submission& b = *second.submission;
    if (first.counts != second.counts) return first.counts;
    return std::tie(a.key, b.saved, a.file, a.checksum) < std::tie(b.key, a.saved, b.file, b.checksum);
  });
  for (auto from = rows.begin(); from != rows.end() && !from->submission->unmarked;) {
    const auto to =
        std::find_if(from, rows.end(), [&](const Row& row) { return row.submission->key != from->submission->key; });
    note_duplicates({from, to});
    from = to;
  }
  return rows;
}

std::vector<Words> Marking::table(const Messages& text) const {
  std::vector<Words> lines{{text("marks.student"), text("marks.total"), text("marks.out-of")}};
  double out_of = 0;
  for (const GuideStep& step : exercises_) {
    lines[0].emplace_back(
        trimmed(std::to_string(step.number) + ". " + step.say("title", text, nullptr, homework_.params)));
    out_of += step.points;
  }
  lines[0].insert(lines[0].end(), {text("marks.saved"), text("marks.file"), text("marks.note")});
  for (const Row& row : rows()) {
    const Submission& submission = *row.submission;
    Words& line =
        lines.emplace_back(Words{submission.unmarked ? "" : submission.student,
                                 row.counts ? points_text(row.total) : "", row.counts ? points_text(out_of) : ""});
    line.insert(line.end(), row.marks.begin(), row.marks.end());
    // To the minute, as a spreadsheet reads a time.
    const std::string saved = join(split(submission.saved.substr(0, submission.saved.rfind(':')), 'T'), " ");
    Words notes;
    for (const Message& note : row.notes) notes.push_back(text(note));
    line.insert(line.end(), {saved, submission.file, join(notes, " ")});
  }
  return lines;
}

std::vector<Words> Marking::spreadsheet(const Messages& text, bool decimal_comma) const {
  std::vector<Words> lines = table(text);
  for (const GuideStep& step : exercises_)
    lines[0].insert(lines[0].end() - 1, text("marks.answer", {{"step", std::to_string(step.number)}}));
  auto line = lines.begin();
  for (const Row& row : rows()) {
    Words& cells = *++line;
    for (int i = 1; decimal_comma && i < kColumnsBeforeMarks + count_of(exercises_); ++i)
      std::ranges::replace(cells[i], '.', ',');
    for (int i = 0; i < count_of(exercises_); ++i) {
      std::string answer = answer_text(*row.submission, i, text);
      // With the other decimal mark, a spreadsheet would read 1.5 as a date or 1,500 as fifteen hundred.
      if (exercises_[i].asks == Asks::kNumber)
        std::ranges::replace(answer, decimal_comma ? '.' : ',', decimal_comma ? ',' : '.');
      cells.insert(cells.end() - 1, answer);
    }
  }
  return lines;
}

Words Marking::commonest_mistakes(const Messages& text) const {
  constexpr int kTiesNamed = 3;
  const std::vector<Row> all = rows();
  Words found;
  for (int i = 0; i < count_of(exercises_); ++i) {
    std::map<std::string, int> counts;
    int most = 0;
    for (const Row& row : all) {
      if (!row.counts || row.marks[i] != "0" || row.submission->marks[i].right != false || !exercises_[i].question)
        continue;
      std::string answer = answer_text(*row.submission, i, text);
      // 0.5, 1/2 and 50% are one answer.
      if (exercises_[i].asks == Asks::kNumber) refusal_from([&] { answer = points_text(typed_number(answer)); });
      most = std::max(most, ++counts[excerpt(answer)]);
    }
    Words answers;
    for (const auto& [answer, count] : counts) {
      if (count == most) answers.push_back(answer);
    }
    const Facts facts{{"answers", join(answers, " / ")}, {"count", std::to_string(most)}};
    const char* key = count_of(answers) > kTiesNamed ? "marks.no-commonest"
                                                     : (answers.size() > 1 ? "marks.commonest-tie" : "marks.commonest");
    found.push_back(answers.empty() ? "" : text(key, facts));
  }
  return found;
}

std::vector<Marking::AnswerToScore> Marking::answers_to_score(const Messages& text) const {
  const std::vector<Row> all = rows();
  std::vector<AnswerToScore> answers;
  for (int row = 0; row < count_of(all); ++row) {
    const Submission& submission = *all[row].submission;
    for (const int i : all[row].to_score) {
      const GuideStep& step = exercises_[i];
      AnswerToScore& answer = answers.emplace_back(
          AnswerToScore{score_key(submission, i), row, i, step.say("text", text, nullptr, homework_.params),
                        std::string(step.source("rubric", "")),
                        step.asks == Asks::kScene ? "" : answer_text(submission, i, text), "", step.points});
      // Only its parameters are kept, so a student's file cannot bring a guide or a view of its own.
      if (const std::optional<Attempt>& attempt = submission.marks[i].match.attempt)
        refusal_from([&] { answer.scene = link_to(scene_from_link(attempt->scene).params); });
    }
  }
  return answers;
}

Words Marking::problems(const Messages& text) const {
  Words notes;
  std::map<std::string, Words> files;  // by note
  for (const Row& row : rows()) {
    if (row.submission->is_answer_key) continue;
    Words said;
    for (const Message& note : row.notes) said.push_back(text(note));
    for (int i = 0; i < count_of(row.submission->marks); ++i) {
      if (row.marks[i] != "0" || row.submission->marks[i].match.change != Change::kUnknown) continue;
      said.push_back(text("marks.unrecorded"));
      break;
    }
    for (const std::string& note : said) {
      if (!files.contains(note)) notes.push_back(note);
      files[note].push_back(row.submission->file);
    }
  }
  for (std::string& note : notes) {
    Words named = files[note];
    const int more = count_of(named) - kFilesNamed;
    if (more > 0) named.resize(kFilesNamed);
    note = text(more > 0 ? "marks.problem-of-many" : "marks.problem",
                {{"files", join(named, ", ")}, {"more", std::to_string(more)}, {"note", note}});
  }
  return notes;
}

}  // namespace dikkat
