// A conversation as the one text that a model reads.
#pragma once

#include "library/catalogue.hpp"
#include "scene/params.hpp"

namespace dikkat {

// Null if the model's is not known.
const ChatTemplate* chat_template_of(const std::string& model);

// `turns` are the earlier messages, the user's first. In those and in `system`, ↵ stands for a new line. An empty
// `system` is the template's own.
std::string chat_text(const ChatTemplate& form, const std::string& system, const Words& turns,
                      const std::string& message);

// A message as one of `turns`.
inline std::string as_turn(std::string_view message) { return replaced(trimmed(message), "\n", "↵"); }

}  // namespace dikkat
