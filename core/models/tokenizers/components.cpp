#include "models/tokenizers/components.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <ranges>

namespace dikkat::tokenizers {

const Spec& field(const Spec& spec, const char* name) {
  static const Spec nothing;
  const auto found = spec.find(name);
  return found == spec.end() ? nothing : *found;
}

std::vector<const Spec*> components_of(const Spec& spec, const char* list) {
  constexpr std::size_t kMostComponents = 32;
  std::vector<const Spec*> components;
  for (std::vector<const Spec*> left{&spec}; !left.empty();) {
    const Spec& next = *left.back();
    left.pop_back();
    if (field(next, "type") == "Sequence") {
      for (const Spec& member : next.at(list).get_ref<const Spec::array_t&>() | std::views::reverse)
        left.push_back(&member);
    } else if (!next.is_null()) {
      components.push_back(&next);
    }
  }
  if (components.size() > kMostComponents) throw unsupported(std::to_string(components.size()) + " × " + list);
  return components;
}

Refusal unsupported(const std::string& what) {
  return {"tokenizer.json", "model-unsupported", {{"what", excerpt(what)}}};
}

bool is_whitespace(char32_t character) {
  return (character >= '\t' && character <= '\r') || character == 0x85 || category_of(character) == 'Z';
}

std::string_view stripped(std::string_view text, bool front, bool back) {
  const std::u32string characters = characters_of(text);
  std::u32string_view kept = characters;
  while (front && !kept.empty() && is_whitespace(kept.front())) kept.remove_prefix(1);
  text.remove_prefix(text.size() - std::min(text.size(), text_of(kept).size()));
  while (back && !kept.empty() && is_whitespace(kept.back())) kept.remove_suffix(1);
  return text.substr(0, text_of(kept).size());
}

char category_of(char32_t character) { return *utf8proc_category_string(static_cast<int>(character)); }

}  // namespace dikkat::tokenizers
