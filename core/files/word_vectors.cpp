#include "files/word_vectors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/refusal.hpp"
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

std::optional<VectorCounts> declared_counts(std::string_view line) {
  if (line.size() > 40 || line.find_first_not_of("0123456789 \r") != std::string_view::npos) return std::nullopt;
  const Words fields = split_at_spaces(line);
  if (fields.size() != 2 || fields[0].size() > 9 || fields[1].size() > 9) return std::nullopt;
  return VectorCounts{std::stoi(fields[0]), std::stoi(fields[1])};
}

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

void WordVectorReader::note(Oddity& oddity, std::string_view word) const {
  if (oddity.count++ == 0) oddity = {1, line_number_, excerpt(word, 24)};
}

float* WordVectorReader::row_for(std::string_view word) {
  const bool broken = !is_utf8(word) || word.find('\0') != std::string_view::npos;
  if (has_words_ && (broken || word.empty())) {
    note(broken ? broken_ : empty_, "");
    // Without an end to these, an endless input would never be refused.
    if (broken_.count + empty_.count > kMostFileWords) refuse("line-encoding");
    return nullptr;
  }
  cut_ = rows_ == vectors_.rows();
  if (cut_) return nullptr;
  if (has_words_) words_.push_back(composed(word));
  return &vectors_(rows_++, 0);
}

void WordVectorReader::read_line(std::string_view line) {
  ++line_number_;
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
    declared_ = declared_counts(line);
    has_words_ = line.find('\t') == std::string_view::npos || !read_field(fields_[0]);
    start(declared_ ? declared_->width : count - (has_words_ ? 1 : 0));
    if (declared_) return;
  }

  // A word may hold spaces itself, so the numbers are counted from the end. "route 66" could also be a word with a
  // number too many, unless the first line has said how many there are.
  const int first = count - vectors_.columns();
  const bool wordless = first == 0 && fields_[0].data() != line.data();
  const bool spaced = first > 1 && (declared_ || !read_field(fields_[first - 1]));
  if (has_words_ ? first != 1 && !wordless && !spaced : first != 0) {
    if (!is_utf8(line)) refuse("line-encoding");
    refuse("vectors-ragged", std::to_string(count - (has_words_ ? 1 : 0)));
  }
  const std::string_view word = first > 0 ? std::string_view(fields_[0].begin(), fields_[first - 1].end()) : "";
  float* row = row_for(word);
  if (row == nullptr) return;
  if (spaced) note(spaced_, word);
  for (const std::string_view field : std::span(fields_).subspan(first)) {
    const std::optional<double> number = read_field(field);
    if (!number || std::abs(*number) > 1e6) refuse("table-cell", std::string(field));
    *row++ = static_cast<float>(*number);
  }
}

// Each is a word, a space and the floats. Some writers add a line break. A record counts as a line.
void WordVectorReader::read_records() {
  const std::size_t size = sizeof(float) * vectors_.columns();
  std::string_view rest = unfinished_;
  for (std::size_t space = rest.find(' '); !cut_ && space < rest.size() && rest.size() - space > size;
       space = rest.find(' ')) {
    ++line_number_;
    const std::size_t start = rest.find_first_not_of('\n');
    if (float* row = row_for(rest.substr(start, space - start))) {
      std::memcpy(row, rest.data() + space + 1, size);
      for (const float number : vectors_.row(rows_ - 1)) {
        if (!(std::abs(number) <= 1e6F)) refuse("table-cell", exact_text(number));
      }
    }
    rest.remove_prefix(space + 1 + size);
  }
  unfinished_.erase(0, unfinished_.size() - rest.size());
  if (!cut_ && unfinished_.size() > kLongestLine) refuse("vectors-width");
}

bool WordVectorReader::feed(std::string_view piece) {
  while (!piece.empty() && !cut_) {
    if (binary_ && declared_) {
      unfinished_ += piece;
      read_records();
      break;
    }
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

SharedFile WordVectorReader::finish(Report& report) {
  if (!binary_) feed("\n");
  if (rows_ == 0 && broken_.count > 0) {
    line_number_ = broken_.first_line;
    refuse("line-encoding");
  }
  if (rows_ == 0) refuse("table-empty");

  report.say_first(has_words_ ? "words" : "rows",
                   {{"rows", std::to_string(rows_)}, {"columns", std::to_string(vectors_.columns())}});
  for (const auto& [key, oddity] :
       {std::pair("broken-words", &broken_), {"empty-words", &empty_}, {"spaced-words", &spaced_}}) {
    if (oddity->count == 0) continue;
    report.say(key, {{"count", std::to_string(oddity->count)},
                     {"line", std::to_string(oddity->first_line)},
                     {"got", oddity->first_word}});
  }
  if (cut_) {
    report.say("cut");
  } else if (declared_ && declared_->words > rows_ + broken_.count + empty_.count) {
    report.say("fewer-words", {{"want", std::to_string(declared_->words)}});
  }
  DataFile file{.name = name_, .cut = cut_};
  file.arrays["vectors"] = {{rows_, vectors_.columns()}, vectors_.slice_rows(0, rows_)};
  if (has_words_) file.words["words"] = std::move(words_);
  return std::make_shared<const DataFile>(std::move(file));
}

}  // namespace dikkat
