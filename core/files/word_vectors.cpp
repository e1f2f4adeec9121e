#include "files/word_vectors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lessons/refusal.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

constexpr std::size_t kLongestLine = 1U << 18U;

// A file has millions of numbers like -0.12345, which are read here directly; strtod is many times slower.
std::optional<double> read_field(std::string_view field) {
  static constexpr std::array kTens{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
  const char* const end = field.data() + field.size();
  const bool negative = field.starts_with('-');
  const char* point = nullptr;
  std::uint64_t digits = 0;
  bool plain = field.size() < kTens.size() && end[-1] >= '0' && end[-1] <= '9';
  for (const char* c = field.data() + (negative ? 1 : 0); plain && c != end; ++c) {
    if (*c == '.' && point == nullptr) {
      point = c;
    } else {
      plain = *c >= '0' && *c <= '9';
      digits = digits * 10 + static_cast<std::uint64_t>(*c - '0');
    }
  }
  if (!plain) return parse_number(field);
  return (negative ? -1 : 1) * static_cast<double>(digits) / kTens[point != nullptr ? end - point - 1 : 0];
}

}  // namespace

void WordVectorReader::refuse(const std::string& reason, const std::string& got) const {
  throw Refusal(name_, reason,
                {{"line", std::to_string(line_number_)},
                 {"got", excerpt(got)},
                 {"want", std::to_string(vectors_.columns())},
                 {"most", std::to_string(kWidestFileVector)}});
}

void WordVectorReader::start(int width) {
  if (width < 1 || width > kWidestFileVector) refuse("vectors-width");
  const std::size_t fitting = bytes_ / (2 * static_cast<std::size_t>(width)) + 1;
  vectors_ = Matrix::uninitialized(
      static_cast<int>(std::min<std::size_t>(std::min(kMostFileWords, kMostFileNumbers / width), fitting)), width);
}

void WordVectorReader::read_line(std::string_view line) {
  if (++line_number_ == 1 && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  fields_.clear();
  // Only ASCII spaces separate: some vocabularies have words that are other kinds of space.
  const char* begin = line.data();
  for (const char *c = begin, *end = c + line.size();; ++c) {
    if (c != end && static_cast<unsigned char>(*c) > ' ') continue;
    if (c != end && *c == '\0') refuse("line-encoding");
    if (c != begin) fields_.emplace_back(begin, c);
    if (c == end) break;
    begin = c + 1;
  }
  if (fields_.empty()) return;
  const int count = count_of(fields_);

  if (vectors_.empty()) {
    const auto whole = [](std::string_view field) {
      return field.size() < 10 && field.find_first_not_of("0123456789") == std::string_view::npos;
    };
    // word2vec and fastText start with the number of words and their width.
    if (declared_width_ == 0 && count == 2 && whole(fields_[0]) && whole(fields_[1]) &&
        line.find('\t') == std::string_view::npos) {
      declared_width_ = std::max(1, std::stoi(std::string(fields_[1])));
      return;
    }
    has_words_ = declared_width_ > 0 || line.find('\t') == std::string_view::npos || !read_field(fields_[0]);
    start(declared_width_ > 0 ? declared_width_ : count - (has_words_ ? 1 : 0));
  }
  cut_ = rows_ == vectors_.rows();
  if (cut_) return;

  // A few of GloVe's words hold spaces themselves, so the numbers are counted from the end.
  const int first = count - vectors_.columns();
  const bool fits = has_words_ ? first == 1 || (first > 1 && !read_field(fields_[first - 1])) : first == 0;
  const std::string_view word = first > 0 ? std::string_view(fields_[0].begin(), fields_[first - 1].end()) : "";
  if (!is_utf8(fits ? word : line)) refuse("line-encoding");
  if (!fits) refuse("vectors-ragged", std::to_string(count - (has_words_ ? 1 : 0)));
  float* row = &vectors_(rows_++, 0);
  for (const std::string_view field : std::span(fields_).subspan(first)) {
    const std::optional<double> number = read_field(field);
    if (!number || std::abs(*number) > 1e6) refuse("table-cell", std::string(field));
    *row++ = static_cast<float>(*number);
  }
  if (has_words_) words_.push_back(composed(word));
}

bool WordVectorReader::feed(std::string_view piece) {
  while (!piece.empty() && !cut_) {
    const std::size_t end = piece.find('\n');
    if (unfinished_.size() + std::min(end, piece.size()) > kLongestLine) {
      ++line_number_;
      refuse("vectors-width");
    }
    unfinished_ += piece.substr(0, end);
    if (end == std::string_view::npos) break;
    read_line(unfinished_);
    unfinished_.clear();
    piece.remove_prefix(end + 1);
  }
  return !cut_;
}

SharedFile WordVectorReader::finish() {
  feed("\n");
  if (rows_ == 0) refuse("table-empty");
  DataFile file{.name = name_, .cut = cut_};
  file.arrays["vectors"] = {{rows_, vectors_.columns()}, vectors_.slice_rows(0, rows_)};
  if (has_words_) file.words["words"] = std::move(words_);
  return std::make_shared<const DataFile>(std::move(file));
}

SharedFile read_word_labels(std::string name, std::string_view text) {
  const bool has_header = text.substr(0, text.find('\n')).find('\t') != std::string_view::npos;
  Words words;
  for (int number = 1; !text.empty() && count_of(words) < kMostFileWords; ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos)
      throw Refusal(name, "line-encoding", {{"line", std::to_string(number)}});
    const bool trailing_blank = trimmed(line).empty() && text.find_first_not_of("\r\n") == std::string_view::npos;
    if ((number > 1 || !has_header) && !trailing_blank)
      words.push_back(composed(trimmed(line.substr(0, line.find('\t')))));
  }
  DataFile file{.name = std::move(name)};
  file.words["words"] = std::move(words);
  return std::make_shared<const DataFile>(std::move(file));
}

}  // namespace dikkat
