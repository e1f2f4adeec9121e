// What the canvas needs from the browser or the desktop.
#pragma once

#include "ui/draw/surface.hpp"

namespace dikkat {

class ModelLibrary;

struct TextRequest {
  int serial = 0;  // changes whenever another edit begins
  Rect rect;
  std::string text;  // to start from
  std::string label;
  bool multiline = false;
  bool numeric = false;
  bool invalid = false;
  const Theme* theme = nullptr;
};

struct TextReply {
  enum class State { kTyping, kEntered, kLeft, kCancelled };
  std::string text;
  State state = State::kTyping;
};

class Platform : public Shaders {
 public:
  // The published models that labs can run. Without any, they have only their recordings.
  virtual ModelLibrary* models() { return nullptr; }

  virtual bool prefers_dark() const = 0;
  // Language tags, best first: "de-DE,tr".
  virtual std::string preferred_language() const = 0;
  // Whether the platform scrolls the page. If not, the canvas takes the wheel and draws a scroll bar.
  virtual bool scrolls_page() const = 0;

  // Whether the page is inside another, which may size it to its content.
  virtual bool is_framed() const { return false; }
  // What the platform adds to the header's menu. Each is labelled by the message action.<command>.
  virtual Words commands() const { return {}; }
  // Called during a pass, so the work itself should wait until the frame is over.
  virtual void run_command(const std::string& /*command*/, const std::string& /*argument*/) {}

  // The pixels of a data: address, which `id` stands for. Null until they are there, and if they cannot be had.
  virtual SharedPicture decoded_picture(const std::string& /*id*/, const std::string& /*address*/) { return nullptr; }

  // Called on every pass while a field is being typed in; the platform lays its own editor over the field.
  virtual TextReply edit_text(const TextRequest& request) = 0;
};

}  // namespace dikkat
