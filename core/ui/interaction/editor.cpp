#include "ui/interaction/editor.hpp"

namespace dikkat {

void Editor::open(const std::string& key) {
  if (is_open(key)) return;
  open_ = key;
  opened_on_.reset();
  ++serial_;
  shown_ = changed_ = true;
}

void Editor::end_pass() {
  if (!std::exchange(shown_, false)) open_.clear();
}

bool Editor::attempt(const std::string& key, const std::function<void()>& edit) {
  changed_ = true;
  const std::optional<Message> refusal = refusal_from(edit);
  problems_.erase(key);
  if (refusal) problems_[key] = {*refusal};
  return !refusal;
}

const Message* Editor::problem(const std::string& key) const {
  const auto found = problems_.find(key);
  return found == problems_.end() ? nullptr : &found->second.message;
}

void Editor::submit(const Field& field, const std::string& text) {
  if (attempt(field.key, [&] { field.apply(text); })) return;
  problems_[field.key].typed = text;
  problems_[field.key].in_force = field.text;
}

std::string Editor::show(const Field& field, Platform& platform, const Theme& theme) {
  std::string shown = field.text;
  if (const auto found = problems_.find(field.key); found != problems_.end() && found->second.typed) {
    if (found->second.in_force == field.text) {
      shown = found->second.typed.value_or("");
    } else {
      problems_.erase(found);
    }
  }
  if (!is_open(field.key)) return shown;

  shown_ = true;
  if (!opened_on_) {
    opened_on_ = field.text;
    last_typed_ = shown;
  }
  const TextReply reply = platform.edit_text({serial_, field.rect, last_typed_, field.label, field.multiline,
                                              field.numeric, problem(field.key) != nullptr, &theme});
  const bool typed = std::exchange(last_typed_, reply.text) != reply.text;
  if (reply.state == TextReply::State::kCancelled) {
    if (field.text != *opened_on_) submit(field, *opened_on_);
    forget(field.key);
  } else if (field.numeric ? reply.state != TextReply::State::kTyping : typed) {
    submit(field, reply.text);
  }
  // Enter on a refused value keeps the editor open, to be corrected.
  const bool refused = reply.state == TextReply::State::kEntered && problem(field.key) != nullptr;
  if (reply.state != TextReply::State::kTyping && !refused) {
    open_.clear();
    changed_ = true;
  }
  return "";
}

}  // namespace dikkat
