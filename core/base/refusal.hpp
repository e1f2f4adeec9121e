#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "base/message.hpp"

namespace dikkat {

// Bad input. `subject` names the parameter or field at fault, and is the message's {name}.
class Refusal : public std::exception {
 public:
  Refusal(std::string subject, const std::string& reason, Facts facts = {});
  // Only the message's key.
  const char* what() const noexcept override { return message_.key.c_str(); }
  // The same refusal, with another as its {detail}.
  Refusal because(const Refusal& cause) &&;
  const std::string& subject() const { return subject_; }
  const Message& message() const { return message_; }

 private:
  std::string subject_;
  Message message_;
};

// Runs `attempt`, and returns the message of the Refusal that it throws, if any.
std::optional<Message> refusal_from(const std::function<void()>& attempt);

}  // namespace dikkat
