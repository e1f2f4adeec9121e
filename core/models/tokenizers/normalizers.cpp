// Normalizers rewrite a text before it is split.
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "models/tokenizers/pattern.hpp"

namespace dikkat::tokenizers {
namespace {

std::string normal_form(std::string_view text, unsigned options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));  // NOLINT(*EnumCastOutOfRange)
  if (size < 0) throw std::runtime_error(utf8proc_errmsg(size));
  const std::unique_ptr<void, decltype(&std::free)> owner(result, std::free);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

// Each character is lowered alone, as in Hugging Face's library, so a final Σ becomes σ and not ς.
std::string lowered(std::string_view text) {
  std::string result;
  for (const char32_t character : characters_of(text)) {
    append_character(result, utf8proc_tolower(static_cast<int>(character)));
    if (character == U'İ') append_character(result, 0x307);
  }
  return result;
}

std::string without_accents(std::string_view text) {
  std::u32string characters = characters_of(normal_form(text, UTF8PROC_DECOMPOSE));
  std::erase_if(characters,
                [](char32_t one) { return utf8proc_category(static_cast<int>(one)) == UTF8PROC_CATEGORY_MN; });
  return text_of(characters);
}

// BERT's own list of CJK blocks, which leaves out some newer ones.
bool is_chinese_character(char32_t character) {
  constexpr std::array<std::pair<char32_t, char32_t>, 7> kBlocks{{{0x4E00, 0x9FFF},
                                                                  {0x3400, 0x4DBF},
                                                                  {0x20000, 0x2A6DF},
                                                                  {0x2A700, 0x2B81F},
                                                                  {0x2B920, 0x2CEAF},
                                                                  {0xF900, 0xFAFF},
                                                                  {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(kBlocks,
                             [&](auto block) { return character >= block.first && character <= block.second; });
}

bool is_control(char32_t character) {
  const bool unassigned = utf8proc_category(static_cast<int>(character)) == UTF8PROC_CATEGORY_CN;
  const bool spacing = character == '\t' || character == '\n' || character == '\r';
  return character == 0xFFFD || (category_of(character) == 'C' && !unassigned && !spacing);
}

Normalizer bert_normalizer(const Spec& component) {
  const bool lower = flag(component, "lowercase", true);
  return [lower, clean = flag(component, "clean_text", true), chinese = flag(component, "handle_chinese_chars", true),
          strip = flag(component, "strip_accents", lower)](std::string_view text) {
    std::string result;
    for (const char32_t character : characters_of(text)) {
      if (clean && is_control(character)) continue;
      const char* margin = chinese && is_chinese_character(character) ? " " : "";
      result += margin;
      append_character(result, clean && is_whitespace(character) ? ' ' : character);
      result += margin;
    }
    if (strip) result = without_accents(result);
    return lower ? lowered(result) : result;
  };
}

Normalizer replacing(const Pattern& pattern, const std::string& content) {
  return [=](std::string_view text) {
    std::string result;
    for (const Pattern::Span& span : pattern.spans(text)) result += span.is_match ? content : span.text;
    return result;
  };
}

}  // namespace

Normalizer normalizer_from(const Spec& component) {
  const std::string type = component.at("type");
  const std::map<std::string, unsigned> forms{{"NFC", UTF8PROC_COMPOSE},
                                              {"NFD", UTF8PROC_DECOMPOSE},
                                              {"NFKC", UTF8PROC_COMPOSE | UTF8PROC_COMPAT},
                                              {"NFKD", UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT}};
  if (forms.contains(type)) return [form = forms.at(type)](std::string_view text) { return normal_form(text, form); };
  if (type == "BertNormalizer") return bert_normalizer(component);
  if (type == "Lowercase") return lowered;
  if (type == "Precompiled")
    return precompiled_normalizer(component.at("precompiled_charsmap").get_ref<const std::string&>());
  if (type == "Prepend") {
    return [start = component.at("prepend").get<std::string>()](std::string_view text) {
      return text.empty() ? "" : start + std::string(text);
    };
  }
  if (type == "Replace") return replacing(Pattern::from(component.at("pattern")), component.at("content"));
  if (type == "StripAccents") return replacing(Pattern(R"(\p{M})"), "");
  if (type == "Strip") {
    return [front = flag(component, "strip_left", true), back = flag(component, "strip_right", true)](
               std::string_view text) { return std::string(stripped(text, front, back)); };
  }
  throw unsupported("normalizer: " + type);
}

}  // namespace dikkat::tokenizers
