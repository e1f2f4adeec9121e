#include "base/refusal.hpp"

namespace dikkat {

Refusal::Refusal(std::string subject, const std::string& reason, Facts facts)
    : subject_(std::move(subject)), message_{"refusal." + reason, std::move(facts)} {
  message_.facts.emplace_back("name", subject_);
}

Refusal Refusal::because(const Refusal& cause) && {
  message_.cause = std::make_shared<const Message>(cause.message());
  return std::move(*this);
}

std::optional<Message> refusal_from(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const Refusal& refusal) {
    return refusal.message();
  }
  return std::nullopt;
}

}  // namespace dikkat
