// What a tokenizer looks for in a text: a regular expression, or a plain string.
#pragma once

#include <memory>

#include "models/tokenizers/components.hpp"

struct re_pattern_buffer;

namespace dikkat::tokenizers {

class Pattern {
 public:
  struct Span {
    std::string_view text;
    bool is_match = false;
  };

  // Both throw a Refusal for a pattern that cannot be read.
  explicit Pattern(const std::string& source, bool is_plain = false);
  // {"Regex": …} or {"String": …}
  static Pattern from(const Spec& spec);

  // The whole text, cut into the matches and what lies between them. Only a match may be empty.
  std::vector<Span> spans(std::string_view text) const;

 private:
  std::string source_;
  std::shared_ptr<re_pattern_buffer> compiled_;
};

}  // namespace dikkat::tokenizers
