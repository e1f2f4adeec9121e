#include "workspace/map_gpt.hpp"

#include "labs/registry.hpp"

namespace dikkat {
namespace {

// As in tools/recordings.json.
constexpr const char* kRecordedPrompt = "The cat sat on the";
constexpr int kRecordedTokens = 8;

}  // namespace

MapGpt::MapGpt() { start_over(); }

void MapGpt::start_over() {
  Params params(find_lab("gpt"));
  params.set("prompt", std::string(kRecordedPrompt));
  workspace_.load({params, Params(view_settings())});
}

const Trace* MapGpt::trace() const {
  const Trace* trace = workspace_.trace();
  return trace != nullptr && !trace->lacking ? trace : nullptr;
}

std::optional<Message> MapGpt::obstacle() const {
  const Trace* trace = workspace_.trace();
  if (trace == nullptr || !trace->lacking) return workspace_.scheduler().failure();
  const Message& why = trace->lacking->message();
  return why.key.ends_with("-absent") ? Message{"map.needs-model"} : why;
}

std::string MapGpt::written() const {
  return trace() == nullptr ? "" : trace()->params().text("prompt") + trace()->find_words("generated")->front();
}

bool MapGpt::at_end() const { return workspace_.params().integer("generate") >= kRecordedTokens; }

void MapGpt::next_word() { workspace_.set("generate", at_end() ? 0.0 : workspace_.params().number("generate") + 1); }

std::optional<std::string> MapGpt::own_prompt() const {
  const std::string& prompt = workspace_.params().text("prompt");
  return prompt == kRecordedPrompt ? std::nullopt : std::optional(prompt);
}

}  // namespace dikkat
