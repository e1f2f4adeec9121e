// What a reader is told, and what it says of its own choices.
#pragma once

#include <optional>

#include "messages/messages.hpp"

namespace dikkat {

// Each overrules what a reader would decide from the file.
struct ReadOptions {
  std::string encoding = "utf-8";   // of a text without a byte order mark
  std::optional<bool> header;       // whether the first row names the columns
  std::optional<int> words_column;  // counting from 1; 0 for none
  std::optional<bool> total;        // whether the last row is a total, to be left out
  std::optional<char> decimal;      // '.' or ','; the other then separates thousands
};

// What was taken, then everything that was left out or could be read another way. Messages: taken.<key>.
class Report {
 public:
  void say(const std::string& key, Facts facts = {}) { parts_.push_back({"taken." + key, std::move(facts)}); }
  void say_first(const std::string& key, Facts facts) {
    parts_.insert(parts_.begin(), {"taken." + key, std::move(facts)});
  }
  // "3 words × 4 numbers; line 1 was a header"
  std::string text(const Messages& messages) const;

 private:
  std::vector<Message> parts_;
};

}  // namespace dikkat
