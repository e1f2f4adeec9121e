// SentencePiece's normaliser: the size of a trie in bytes, the trie as a double array, and then the replacements,
// each ended by a zero.
#include <utf8proc.h>

#include <cstring>
#include <optional>

#include "models/tokenizers/components.hpp"
#include "text/base64.hpp"

namespace dikkat::tokenizers {
namespace {

class Precompiled {
 public:
  explicit Precompiled(const std::string& bytes) {
    std::uint32_t size = 0;
    if (bytes.size() >= 4) std::memcpy(&size, bytes.data(), 4);
    if (size < 4 || size > bytes.size() - 4) throw unsupported("precompiled_charsmap");
    units_.resize(size / 4);
    std::memcpy(units_.data(), bytes.data() + 4, units_.size() * 4);
    replacements_ = bytes.substr(4 + size);
  }

  // As in the tokenizers library: a short grapheme is replaced whole if it can be, and any other by its characters.
  std::string operator()(std::string_view text) const {
    const std::u32string characters = characters_of(text);
    std::string result;
    utf8proc_int32_t state = 0;
    for (std::size_t start = 0, end = 1; start < characters.size(); ++end) {
      if (end < characters.size() && !utf8proc_grapheme_break_stateful(static_cast<int>(characters[end - 1]),
                                                                       static_cast<int>(characters[end]), &state))
        continue;
      result += replace_grapheme(std::u32string_view(characters).substr(start, end - start));
      start = end;
    }
    return result;
  }

 private:
  std::string replace_grapheme(std::u32string_view grapheme) const {
    const std::string whole = text_of(grapheme);
    if (std::optional<std::string> found = whole.size() < 6 ? look_up(whole) : std::nullopt) return *found;
    std::string result;
    for (const char32_t character : grapheme) {
      const std::string one = text_of({&character, 1});
      result += look_up(one).value_or(one);
    }
    return result;
  }

  // The replacement for the shortest prefix of `key` that is in the trie.
  std::optional<std::string> look_up(std::string_view key) const {
    const auto unit = [&](std::uint32_t at) { return at < units_.size() ? units_[at] : 0; };
    const auto offset = [&](std::uint32_t at) { return (unit(at) >> 10U) << ((unit(at) & 0x200U) >> 6U); };
    std::uint32_t at = offset(0);
    for (const unsigned char byte : key) {
      at ^= byte;
      if (byte == 0 || (unit(at) & 0x800000FFU) != byte) break;
      const bool has_leaf = (unit(at) & 0x100U) != 0;
      at ^= offset(at);
      if (!has_leaf) continue;
      const std::size_t start = std::min<std::size_t>(unit(at) & 0x7FFFFFFFU, replacements_.size());
      return replacements_.substr(start, replacements_.find('\0', start) - start);
    }
    return std::nullopt;
  }

  std::vector<std::uint32_t> units_;
  std::string replacements_;
};

}  // namespace

Normalizer precompiled_normalizer(std::string_view base64) { return Precompiled(from_base64(base64)); }

}  // namespace dikkat::tokenizers
