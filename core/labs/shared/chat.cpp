#include "labs/shared/chat.hpp"

#include "messages/messages.hpp"

namespace dikkat {

const ChatTemplate* chat_template_of(const std::string& model) {
  const ListedModel* listed = listed_model(model);
  return listed != nullptr && listed->chat ? &*listed->chat : nullptr;
}

std::string chat_text(const ChatTemplate& form, const std::string& system, const Words& turns,
                      const std::string& message) {
  std::string text;
  const auto add = [&](const char* role, const std::string& content) {
    text += fill_placeholders(form.message, {{"role", role}, {"content", content}});
  };
  add("system", system.empty() ? form.system : replaced(system, "↵", "\n"));
  for (int i = 0; i < count_of(turns); ++i) add(i % 2 == 0 ? "user" : "assistant", replaced(turns[i], "↵", "\n"));
  add("user", message);
  return text + form.reply;
}

}  // namespace dikkat
