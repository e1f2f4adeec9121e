// The part of Workspace that knows who is doing a homework.
#include "scene/lab.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {
namespace {

constexpr int kLongestName = 100;
constexpr int kShortestCorrected = 4;

// Whether one letter was added, dropped, changed, or swapped with the next. Two student numbers, or two short names,
// that differ as little are as likely to be two students'.
bool is_correction(const std::string& before, const std::string& after) {
  const std::u32string old_name = characters_of(student_key(before));
  const std::u32string new_name = characters_of(student_key(after));
  std::u32string_view a = old_name;
  std::u32string_view b = new_name;
  if (std::max(a.size(), b.size()) < kShortestCorrected) return false;
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  const auto is_digit = [](char32_t character) { return character >= '0' && character <= '9'; };
  if (std::ranges::any_of(a, is_digit) || std::ranges::any_of(b, is_digit)) return false;
  return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

std::string checked_name(const std::string& name) {
  if (characters_of(name).size() > kLongestName)
    throw Refusal("student", "long-name", {{"most", std::to_string(kLongestName)}});
  return std::string(trimmed(name));
}

}  // namespace

int Workspace::attempts_under(const std::string& name, const Scene& scene) const {
  const std::vector<GuideStep> steps = read_guide(scene.params.lab(), scene.view.text("guide"), {}, name);
  return static_cast<int>(std::ranges::count_if(
      steps, [&](const GuideStep& step) { return step.homework && attempts_.contains(step.exercise); }));
}

std::string Workspace::work_name(const Scene& scene) const {
  const auto former = former_names_.find(student_key(student_));
  if (former == former_names_.end() || scene.view.text("guide").empty()) return student_;
  Words names{student_};
  names.insert(names.end(), former->second.begin(), former->second.end());
  return *std::ranges::max_element(names, {}, [&](const std::string& name) { return attempts_under(name, scene); });
}

bool Workspace::has_work() const {
  return homework() != nullptr &&
         std::ranges::any_of(guide(), [&](const GuideStep& step) { return attempts_.contains(step.exercise); });
}

void Workspace::look_for_work() {
  for (Desk& one : desks_) {
    const std::string& own = one.view.text("guide");
    if (own.empty() || !guide_of(one).front().homework) continue;
    const std::string before = guide_of(one).front().homework->student;
    one.guides.clear();
    if (student_key(before) == student_key(guide_of(one).front().homework->student)) continue;
    // The step's numbers, and what is on the stage and behind Undo, were another student's.
    one.view.reset("step");
    if (attempts_under(before, one.start) > 0) clear_desk(one);
  }
  ++revision_;
}

void Workspace::clear_desk(Desk& desk) {
  Params view = desk.view;
  view.reset("step");
  const Params blank(desk.start.params.lab());
  desk = {History(blank), view, {blank, view}};
  reviewed_.reset();
  before_edit_ = nullptr;
  ++replacements_;
  changed();
}

void Workspace::restore_student(const std::string& student, FormerNames former) {
  const std::string name = checked_name(student);
  // Each guide must first be read for the student who is leaving.
  for (const Desk& one : desks_) {
    if (!one.view.text("guide").empty()) guide_of(one);
  }
  student_ = name;
  former_names_ = std::move(former);
  is_saved_ = false;
  look_for_work();
}

void Workspace::take_student(const std::string& student, const std::string& began_as) {
  FormerNames former = former_names_;
  if (student_key(began_as) != student_key(student)) {
    Words names{began_as};
    for (const std::string& name : {student, began_as}) {
      if (const auto found = former.find(student_key(name)); found != former.end())
        names.insert(names.end(), found->second.begin(), found->second.end());
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    former[student_key(student)] = names;
  }
  restore_student(student, std::move(former));
}

void Workspace::set_student(const std::string& student) {
  const std::string name = checked_name(student);
  if (name == student_) return;
  if (has_work()) previous_ = {student_, homework()->id};
  if (!student_.empty() && !previous_.homework) previous_.name = student_;
  const bool corrects = is_correction(previous_.name, name) && attempts_under(name, scene()) == 0;
  take_student(name, corrects ? previous_.name : name);
}

std::string Workspace::unclaimed_name() const {
  const bool left_work = homework() != nullptr && previous_.homework == homework()->id;
  return left_work && !student_.empty() && !has_work() ? previous_.name : "";
}

void Workspace::claim_work() {
  if (const std::string name = unclaimed_name(); !name.empty()) take_student(student_, name);
}

void Workspace::disown_work() {
  FormerNames former = former_names_;
  former.erase(student_key(student_));
  restore_student(student_, std::move(former));
}

void Workspace::clear_student() {
  if (homework() == nullptr) return;
  for (const GuideStep& step : guide()) forget_attempt(step.exercise);
  const std::string cleared = view().text("guide");
  for (Desk& one : desks_) {
    if (one.view.text("guide") == cleared) clear_desk(one);
  }
  disown_work();
  restore_student("", former_names_);
  previous_ = {};
}

void Workspace::run_homework_action(const std::string& action) {
  if (action == "mine") claim_work();
  if (action == "not-mine") disown_work();
  if (action == "clear") clear_student();
  if (action == "close") close_homework();
}

}  // namespace dikkat
