// A text that is not yet in any language. core/messages puts it into one.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace dikkat {

// What fills a message's {placeholders}. A value is inserted as it is, and never searched for placeholders itself.
// A fact named "@x" fills {x} with the message that its value names.
using Facts = std::vector<std::pair<std::string, std::string>>;

struct Message {
  std::string key;
  Facts facts;
  std::shared_ptr<const Message> cause;  // fills {detail}
};

}  // namespace dikkat
