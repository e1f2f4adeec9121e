#pragma once

#include "base/message.hpp"

namespace dikkat {

// A refusal's own words name no flag or command, since a page shows them too. This adds the message
// cli.advice.<reason> to each refusal in `message` that has one.
Message with_advice(Message message);

}  // namespace dikkat
