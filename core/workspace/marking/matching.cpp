#include "workspace/marking/matching.hpp"

#include <algorithm>

#include "scene/lab.hpp"

namespace dikkat {
namespace {

using HandInEntry = HandIn::Entry;

std::optional<Params> params_in_link(const std::string& link) {
  std::optional<Params> params;
  refusal_from([&] { params = scene_from_link(link).params; });
  return params;
}

bool same_start(const AskedQuestion& a, const AskedQuestion& b) {
  if (a.scene == b.scene) return true;
  const std::optional<Params> first = params_in_link(a.scene);
  const std::optional<Params> second = params_in_link(b.scene);
  if (!first || !second || &first->lab() != &second->lab()) return false;
  return (a.personal && b.personal ? with_seeds_of(*first, *second) : *first) == *second;
}

// Counted from 1. 0 if the answer is no choice's number.
int chosen_number(const std::string& answer) {
  return answer.size() == 1 && answer[0] >= '1' && answer[0] <= '9' ? answer[0] - '0' : 0;
}

// The number that a choice has now, or 0 if it is gone.
int renumbered(int chosen, Words before, const Words& now) {
  if (chosen < 1 || chosen > count_of(before)) return 0;
  if (chosen <= count_of(now) && now[chosen - 1] == before[chosen - 1]) return chosen;
  const auto found = std::ranges::find(now, before[chosen - 1]);
  if (found != now.end()) return static_cast<int>(found - now.begin()) + 1;
  if (before.size() != now.size()) return 0;
  // It was reworded in its place, if all the others are as they were.
  before[chosen - 1] = now[chosen - 1];
  return before == now ? chosen : 0;
}

// For a hand-in that does not record its questions: whether the answer has the step's kind and lab. A scene that
// cannot be read passes here, and gets a note when it is marked.
bool has_form_of(const Attempt& attempt, const GuideStep& step) {
  if (attempt.answer.empty() == step.question.has_value() || step.asks == Asks::kText) return false;
  if (step.question && step.question->choices > 0 && chosen_number(attempt.answer) == 0) return false;
  const std::optional<Params> scene = params_in_link(attempt.scene);
  return !scene || &scene->lab() == step.lab;
}

class Matcher {
 public:
  Matcher(const HandIn& file, const std::vector<GuideStep>& exercises)
      : file_(file), exercises_(exercises), paired_(exercises.size()) {
    for (const GuideStep& step : exercises) questions_.push_back(question_of(step));
    for (const HandInEntry& entry : file.entries) unpaired_.push_back(&entry);
  }

  Matching match() {
    const auto same_id = [&](const HandInEntry& entry, int i) { return entry.step == exercises_[i].id; };
    const auto unchanged = [&](const HandInEntry& entry, int i) {
      return entry.asked && same_question(*entry.asked, questions_[i]);
    };
    pair_up([&](const HandInEntry& entry, int i) { return same_id(entry, i) && unchanged(entry, i); });
    pair_up(unchanged);
    pair_up([&](const HandInEntry& entry, int i) { return same_id(entry, i) && has_words_of(entry, i); });
    pair_up([&](const HandInEntry& entry, int i) { return has_words_of(entry, i); });
    // A step without an id of its own has its position as its id, which cannot be trusted once steps have moved.
    moved_ = std::ranges::any_of(unpaired_, [&](const HandInEntry* entry) { return is_out_of_place(*entry); });
    pair_up([&](const HandInEntry& entry, int i) { return same_id(entry, i) && (entry.asked || trusts_id(i)); });
    pair_up([&](const HandInEntry& entry, int i) { return is_only_fit(entry, i); });

    Matching result;
    for (const HandInEntry* entry : unpaired_) {
      if (!entry->attempt) continue;
      const bool has_title = entry->asked && !entry->asked->title.empty();
      result.unmatched.push_back(has_title ? entry->asked->title
                                           : entry->step.substr(entry->step.starts_with("own-") ? 4 : 0));
    }
    for (int i = 0; i < count_of(exercises_); ++i) result.matches.push_back(match_of(i));
    return result;
  }

 private:
  void pair_up(const std::function<bool(const HandInEntry&, int)>& belongs) {
    for (int i = 0; i < count_of(exercises_); ++i) {
      if (paired_[i] != nullptr) continue;
      const auto found = std::ranges::find_if(unpaired_, [&](const HandInEntry* entry) { return belongs(*entry, i); });
      if (found == unpaired_.end()) continue;
      paired_[i] = *found;
      unpaired_.erase(found);
    }
  }

  bool has_words_of(const HandInEntry& entry, int i) const {
    const AskedQuestion& now = questions_[i];
    return entry.asked && entry.asked->kind == now.kind && entry.asked->title == now.title &&
           entry.asked->text == now.text && !(now.title + now.text).empty();
  }

  bool is_out_of_place(const HandInEntry& entry) const {
    const auto step = std::ranges::find(exercises_, entry.step, &GuideStep::id);
    return !entry.asked && (step == exercises_.end() || !has_form_of(*entry.attempt, *step));
  }

  bool trusts_id(int i) const { return !moved_ || !exercises_[i].source("id", "").empty(); }

  // Whether the answer could belong to no other free exercise, and the exercise to no other free answer.
  bool is_only_fit(const HandInEntry& entry, int i) const {
    const auto fits = [&](const HandInEntry& one, int exercise) {
      return !one.asked && paired_[exercise] == nullptr && has_form_of(*one.attempt, exercises_[exercise]);
    };
    if (!fits(entry, i)) return false;
    for (int other = 0; other < count_of(exercises_); ++other) {
      if (other != i && fits(entry, other)) return false;
    }
    return std::ranges::count_if(unpaired_, [&](const HandInEntry* one) { return fits(*one, i); }) == 1;
  }

  Match match_of(int i) const {
    const HandInEntry* entry = paired_[i];
    if (entry == nullptr) {
      const auto may_belong = [&](const HandInEntry* one) {
        return !one->asked && has_form_of(*one->attempt, exercises_[i]);
      };
      if (std::ranges::any_of(unpaired_, may_belong)) return {.tried = true, .change = Change::kLikely};
      return {.change = file_.lists_untried ? Change::kAdded : Change::kNone};
    }
    if (!entry->attempt) return {};
    return entry->asked ? recorded_match(*entry, questions_[i]) : unrecorded_match(*entry, i);
  }

  static Match recorded_match(const HandInEntry& entry, const AskedQuestion& now) {
    Match match{entry.attempt, true, same_question(*entry.asked, now) ? Change::kNone : Change::kCertain,
                entry.asked->withheld};
    if (entry.asked->kind != now.kind) {
      match.attempt.reset();
    } else if (now.kind == "choice" && entry.asked->choices != now.choices) {
      const int number = renumbered(chosen_number(entry.attempt->answer), entry.asked->choices, now.choices);
      match.attempt->answer = std::to_string(number);
      if (number == 0) match = {.tried = true, .change = Change::kCertain};
    }
    return match;
  }

  Match unrecorded_match(const HandInEntry& entry, int i) const {
    const GuideStep& step = exercises_[i];
    const int choices = count_of(questions_[i].choices);
    if (!has_form_of(*entry.attempt, step) || (choices > 0 && chosen_number(entry.attempt->answer) > choices))
      return {.tried = true, .change = Change::kCertain};
    return {entry.attempt, true, entry.step == step.id && trusts_id(i) ? Change::kUnknown : Change::kLikely};
  }

  const HandIn& file_;
  const std::vector<GuideStep>& exercises_;
  std::vector<AskedQuestion> questions_;
  std::vector<const HandInEntry*> paired_;  // by exercise
  std::vector<const HandInEntry*> unpaired_;
  bool moved_ = false;
};

}  // namespace

Matching match_answers(const HandIn& file, const std::vector<GuideStep>& exercises) {
  return Matcher(file, exercises).match();
}

bool same_question(const AskedQuestion& a, const AskedQuestion& b) {
  return a.kind == b.kind && a.title == b.title && a.text == b.text && a.picture == b.picture &&
         (a.checks == b.checks || a.withheld || b.withheld) && a.free == b.free &&
         std::ranges::is_permutation(a.choices, b.choices) && same_start(a, b);
}

Params with_seeds_of(Params scene, const Params& other) {
  for (const Parameter& parameter : scene.lab().parameters) {
    if (parameter.kind == Kind::kSeed) scene.set(parameter.name, other.value(parameter.name));
  }
  return scene;
}

}  // namespace dikkat
