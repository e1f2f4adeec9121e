#include "text/pieces.hpp"

#include <algorithm>
#include <utility>

namespace dikkat {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEF";

std::string readable_bytes(std::string_view bytes, bool shows_spaces) {
  std::string text;
  bool in_bytes = false;
  while (!bytes.empty()) {
    const std::string_view before = bytes;
    const char32_t character = take_character(bytes);
    const std::string_view own = before.substr(0, before.size() - bytes.size());
    const bool plain_space = character == ' ' || character == '\n';
    const bool unseen = character < ' ' || (character >= 0x7F && character < 0xA0) || is_space(character) ||
                        is_invisible(character) || (text.empty() && extends_letter(character));
    const bool as_bytes = !is_utf8(own) || (shows_spaces && unseen && !plain_space);
    if (in_bytes && !as_bytes) text += "›";
    if (as_bytes) {
      for (const char byte : own) text += (std::exchange(in_bytes, true) ? " " : "‹") + hex_of({&byte, 1});
    } else {
      text += shows_spaces && plain_space ? (character == ' ' ? "␣" : "↵") : own;
      in_bytes = false;
    }
  }
  return in_bytes ? text + "›" : text;
}

}  // namespace

std::string hex_of(std::string_view bytes) {
  std::string hex;
  for (const unsigned char byte : bytes) hex += {kHexDigits[byte / 16], kHexDigits[byte % 16]};
  return hex;
}

std::string bytes_of_hex(std::string_view hex) {
  std::string bytes;
  for (; hex.size() >= 2; hex.remove_prefix(2))
    bytes += static_cast<char>(kHexDigits.find(hex[0]) * 16 + kHexDigits.find(hex[1]));
  return bytes;
}

std::string piece_label(std::string_view bytes) { return readable_bytes(bytes, true); }

std::string word_label(std::string_view bytes) {
  const bool spaced = bytes.size() > 1 && bytes[0] == ' ' && bytes[1] != ' ';
  return piece_label(bytes.substr(spaced ? 1 : 0));
}

std::string joined_pieces(const Words& pieces) { return readable_bytes(join(pieces, ""), false); }

bool continues_word(const Words& pieces, int at) {
  if (at <= 0 || at >= std::ssize(pieces) || pieces[at].empty() || pieces[at - 1].empty()) return false;
  if (std::ranges::none_of(pieces, [](const std::string& piece) { return piece.starts_with(' '); }))
    return pieces[at].size() > 2 && pieces[at].starts_with("##");
  const auto is_spelled = [](char32_t one) { return (is_letter_or_digit(one) || extends_letter(one)) && !is_han(one); };
  return is_spelled(characters_of(pieces[at - 1]).back()) && is_spelled(characters_of(pieces[at]).front());
}

std::string word_around(const Words& pieces, int at) {
  while (continues_word(pieces, at)) --at;
  std::string word = pieces[at];
  while (continues_word(pieces, ++at)) word += pieces[at].substr(pieces[at].starts_with("##") ? 2 : 0);
  return word_label(word);
}

}  // namespace dikkat
