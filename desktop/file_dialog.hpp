// GLFW has no dialogs, so the desktop's own are asked for: zenity's, or else kdialog's.
// Each function gives nothing if there is neither, and throws a Refusal if the dialog fails.
#pragma once

#include <optional>

#include "text/unicode.hpp"

namespace dikkat {

// A file to save as, or without a `suggestion`, one to open. Empty if the dialog was cancelled.
std::optional<std::string> choose_file(const std::string& suggestion);
// A line of text. Empty if the dialog was cancelled.
std::optional<std::string> ask_text(const std::string& question);
// A position in `choices`, or −1 if the dialog was cancelled.
std::optional<int> choose_one(const std::string& question, const Words& choices);

}  // namespace dikkat
