#include "advice.hpp"

#include "messages/messages.hpp"

namespace dikkat {

Message with_advice(Message message) {
  constexpr std::string_view kRefusal = "refusal.";
  if (message.cause) message.cause = std::make_shared<const Message>(with_advice(*message.cause));
  if (!message.key.starts_with(kRefusal)) return message;
  const std::string advice = "cli.advice." + message.key.substr(kRefusal.size());
  if (Messages().find(advice) == nullptr) return message;
  return {advice, message.facts, std::make_shared<const Message>(message)};
}

}  // namespace dikkat
