// The file that a student hands in. docs/guides.md gives the format.
#pragma once

#include "workspace/workspace.hpp"

namespace dikkat {

// An exercise as a student was shown it, without its answer key.
struct AskedQuestion {
  std::string kind;  // "check", "choice" or "number"
  std::string title;
  std::string text;
  std::string scene;  // the one that it starts from, as a link
  bool personal = false;
  Words choices;
  Words checks;
  std::optional<Words> free;  // what may be changed to meet the checks, if not everything
};

AskedQuestion question_of(const GuideStep& step);
std::string question_to_json(const AskedQuestion& question);

struct HandIn {
  struct Entry {
    std::string step;
    std::optional<Attempt> attempt;      // nothing if it was not tried
    std::optional<AskedQuestion> asked;  // release 1.1 did not record it
  };

  std::string homework;
  std::string title;
  std::string student;
  std::string began_as;  // the name that the student's numbers were made from
  std::string saved;
  std::vector<Entry> entries;
  bool lists_untried = false;
};

// `saved` is the time, as ISO 8601 in UTC.
std::string hand_in(const Workspace& workspace, const std::string& saved);

// By a file's first bytes.
bool is_hand_in(std::string_view start);
// Throws a Refusal that names what is wrong with it.
HandIn read_hand_in(std::string_view text, const std::string& file);

}  // namespace dikkat
