#include "ui/interaction/editor.hpp"

#include <algorithm>

namespace dikkat {

void Editor::open(const std::string& key) {
  if (is_open(key)) return;
  close();
  open_ = key;
  ++serial_;
  shown_ = changed_ = true;
}

void Editor::close() {
  const std::optional<Typing> left = std::exchange(typing_, std::nullopt);
  if (left && left->field.waits() && left->text != left->field.text) submit(left->field, left->text);
  changed_ = changed_ || is_open();
  open_.clear();
}

void Editor::end_pass() {
  if (!std::exchange(shown_, false)) close();
}

void Editor::visit(const Lab& lab) {
  typing_.reset();
  open_.clear();
  std::erase_if(problems_, [](const auto& entry) { return !entry.second.typed; });
  of_other_labs_[lab_].swap(problems_);
  lab_ = &lab;
  problems_ = std::exchange(of_other_labs_[lab_], {});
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

void Editor::submit(const Field& field, const std::string& text, bool entered) {
  if (attempt(field.key, [&] { (entered && field.on_enter ? field.on_enter : field.apply)(text); })) return;
  problems_[field.key].typed = text;
  problems_[field.key].accepted_text = field.text;
}

// Going back is a step of its own, so that Undo returns to what was typed.
void Editor::cancel(const Field& field, Workspace& workspace) {
  if (field.waits()) {
    problems_.erase(field.key);
    return;
  }
  undoably(workspace, [&] {
    workspace.set_gesture(0);
    if (field.text != typing_->field.text) workspace.replace(typing_->params_before);
    problems_.erase(field.key);
  });
}

std::string Editor::show(const Field& field, Workspace& workspace, Platform& platform, const Theme& theme) {
  std::string shown = field.text;
  if (const auto found = problems_.find(field.key); found != problems_.end() && found->second.typed) {
    if (found->second.accepted_text == field.text) {
      shown = found->second.typed.value_or("");
    } else {
      problems_.erase(found);
    }
  }
  if (!is_open(field.key)) return shown;

  shown_ = true;
  if (!typing_) typing_ = Typing{field, workspace.params(), shown};
  const TextReply reply = platform.edit_text({serial_, field.rect, typing_->text, field.label, field.multiline,
                                              field.numeric, problem(field.key) != nullptr, &theme});
  const bool typed = std::exchange(typing_->text, reply.text) != reply.text;
  if (reply.state == TextReply::State::kCancelled) {
    cancel(field, workspace);
  } else if (field.waits() && reply.state != TextReply::State::kTyping) {
    // The press that leaves the field may begin a drag, which is another undo step.
    workspace.outside_gesture([&] { submit(field, reply.text, reply.state == TextReply::State::kEntered); });
  } else if (!field.waits() && typed) {
    submit(field, reply.text, reply.state == TextReply::State::kEntered);
  }
  // Enter on a refused value keeps the editor open, to be corrected.
  const bool refused = reply.state == TextReply::State::kEntered && problem(field.key) != nullptr;
  if (reply.state != TextReply::State::kTyping && !refused) {
    typing_.reset();
    close();
  }
  return "";
}

void Editor::undoably(Workspace& workspace, const std::function<void()>& change) {
  const auto count_typed = [](const Problems& problems) {
    return std::ranges::count_if(problems, [](const auto& entry) { return entry.second.typed.has_value(); });
  };
  Problems problems = problems_;
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `change` replaces what it would refer to
  const Params before = workspace.params();
  change();
  if (count_typed(problems) > count_typed(problems_))
    cleared_ = Cleared{std::move(problems), workspace.params(), !(before == workspace.params())};
}

void Editor::replace_scene(Workspace& workspace, const std::function<void()>& change) {
  undoably(workspace, [&] {
    change();
    forget_all();
  });
}

bool Editor::can_bring_back(const Workspace& workspace) const {
  return cleared_ && &cleared_->params_after.lab() == &workspace.lab() && cleared_->params_after == workspace.params();
}

void Editor::undo(Workspace& workspace) {
  std::optional<Cleared> back = can_bring_back(workspace) ? std::exchange(cleared_, std::nullopt) : std::nullopt;
  if (!back || back->made_step) workspace.undo();
  problems_ = back ? std::move(back->problems) : Problems();
  changed_ = true;
}

}  // namespace dikkat
