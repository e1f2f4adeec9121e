// The message table. Every string that a person reads is a key into core/lessons/<language>/*.json.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace dikkat {

// What fills a message's {placeholders}. A value is inserted as it is, and never searched for placeholders itself.
// A fact named "@x" fills {x} with the message that its value names.
using Facts = std::vector<std::pair<std::string, std::string>>;

// A text that is not yet in any language.
struct Message {
  std::string key;
  Facts facts;
  std::shared_ptr<const Message> cause;  // fills {detail}
};

using MessageTable = std::map<std::string, std::string, std::less<>>;

const std::vector<std::string>& languages();
// In that language.
std::string language_name(std::string_view language);
// Nested objects become dotted keys. Those of <lab>.json start with the lab's name, those under common/ with nothing.
const MessageTable& message_table(std::string_view language);

// The table of one language, as one lab sees it: the lab's own entry wins over the common one.
class Messages {
 public:
  explicit Messages(std::string_view language = "en", std::string_view lab = {});

  const std::string* find(std::string_view key) const;
  // A key without an entry reads as itself, and is remembered in `missing`.
  std::string operator()(std::string_view key, const Facts& facts = {}) const;
  std::string operator()(const Message& message) const;
  std::string optional(std::string_view key, const Facts& facts = {}) const;

  static std::set<std::string>& missing();

 private:
  using View = std::unordered_map<std::string_view, const std::string*>;
  const View* view_;
};

std::string fill_placeholders(std::string_view text, const Facts& facts);

}  // namespace dikkat
