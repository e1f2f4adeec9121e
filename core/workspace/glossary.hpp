// The course's terms: core/messages/glossary.<language>.json.
#pragma once

#include "text/rich_text.hpp"
#include "text/unicode.hpp"

namespace dikkat {

struct Term {
  std::string id;
  std::string name;
  std::string meaning;
  std::vector<std::u32string> forms;  // in lower case; one that ends in * may have any ending

  // With its name first.
  RichText definition() const;
};

// In the order in which the course meets them. Empty until the lessons' pack has come.
const std::vector<Term>& glossary(const std::string& language);
const Term* find_term(const std::string& language, std::string_view id);
// Gives the first use of each term a span of its own, and so each one in strong type.
RichText with_terms(const RichText& text, const std::string& language);

}  // namespace dikkat
