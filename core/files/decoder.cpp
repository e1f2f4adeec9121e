#include "files/decoder.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/refusal.hpp"
#include "files/charsets.hpp"
#include "text/unicode.hpp"

namespace dikkat {

CharsetDecoder::CharsetDecoder(std::string file, std::string_view start, std::string encoding)
    : file_(std::move(file)), encoding_(std::move(encoding)), charset_(nullptr, charset_close) {
  using Mark = std::pair<std::string_view, const char*>;
  for (const auto& [mark, name] : {Mark("\xEF\xBB\xBF", "utf-8"), {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}}) {
    if (!start.starts_with(mark)) continue;
    encoding_ = name;
    mark_left_ = mark.size();
  }
  if (const std::string name = lower_case(encoding_, false); name == "utf-8" || name == "utf8") return;
  charset_.reset(charset_open(encoding_.c_str()));
  if (!charset_) throw Refusal(excerpt(encoding_), "unknown-encoding");
}

std::string CharsetDecoder::decode(std::string_view piece, bool last) {
  const std::size_t mark = std::min(mark_left_, piece.size());
  mark_left_ -= mark;
  piece.remove_prefix(mark);
  std::string text(piece);
  if (charset_) {
    const std::unique_ptr<char, decltype(&std::free)> decoded(
        charset_decode(charset_.get(), text.data(), text.size(), last), std::free);
    if (!decoded) throw Refusal(file_, "not-in-encoding", {{"encoding", excerpt(encoding_)}});
    text = decoded.get();
  }
  if (!after_return_ && text.find('\r') == std::string::npos) return text;
  std::size_t kept = 0;
  for (const char c : text) {
    const bool ends_pair = std::exchange(after_return_, c == '\r') && c == '\n';
    if (!ends_pair) text[kept++] = c == '\r' ? '\n' : c;
  }
  text.resize(kept);
  return text;
}

}  // namespace dikkat
