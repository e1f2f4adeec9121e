// Typing into fields, and the refusals that stand beside them.
#pragma once

#include <map>
#include <optional>

#include "ui/platform.hpp"

namespace dikkat {

struct Field {
  std::string key;
  Rect rect;
  std::string text;  // the value in force
  std::string label;
  bool multiline = false;
  bool numeric = false;                           // a number is applied when it is entered, and text as it is typed
  std::function<void(const std::string&)> apply;  // throws a Refusal
};

class Editor {
 public:
  void open(const std::string& key);
  bool is_open(const std::string& key) const { return open_ == key; }
  bool is_open() const { return !open_.empty(); }
  int serial() const { return serial_; }

  // Runs the platform's editor if this field is the open one. Returns what the field shows: after a refusal, that is
  // the text as typed.
  std::string show(const Field& field, Platform& platform, const Theme& theme);
  // Closes the editor if its field is no longer on the page.
  void end_pass();

  // Runs an edit, and keeps its refusal under `key`. True if it took effect.
  bool attempt(const std::string& key, const std::function<void()>& edit);
  const Message* problem(const std::string& key) const;
  void forget(const std::string& key) { problems_.erase(key); }
  void forget_all() { problems_.clear(); }

  // Whether anything changed since this was last asked.
  bool take_changed() { return std::exchange(changed_, false); }

 private:
  struct Problem {
    Message message;
    std::optional<std::string> typed;
    std::string in_force;  // once the value moves on from this, the typed text is stale
  };

  void submit(const Field& field, const std::string& text);

  std::map<std::string, Problem> problems_;
  std::string open_;
  std::optional<std::string> opened_on_;
  std::string last_typed_;
  int serial_ = 0;
  bool shown_ = false;
  bool changed_ = false;
};

}  // namespace dikkat
