#include "models/tokenizers/pattern.hpp"

// Otherwise it defines the common name UChar.
#define ONIG_ESCAPE_UCHAR_COLLISION
#include <oniguruma.h>

namespace dikkat::tokenizers {
namespace {

// A pattern that backtracks more than this in one search is refused, and does not hang the engine.
constexpr unsigned long kMostRetries = 10'000'000;
constexpr unsigned kDeepestNesting = 100;

const OnigUChar* start_of(std::string_view text) { return reinterpret_cast<const OnigUChar*>(text.data()); }

void start_oniguruma() {
  [[maybe_unused]] static const int started = [] {
    OnigEncoding encoding = ONIG_ENCODING_UTF8;
    onig_set_retry_limit_in_search(kMostRetries);
    onig_set_parse_depth_limit(kDeepestNesting);
    return onig_initialize(&encoding, 1);
  }();
}

}  // namespace

Pattern::Pattern(const std::string& source, bool is_plain) : source_(source) {
  start_oniguruma();
  OnigRegex compiled = nullptr;
  if (onig_new(&compiled, start_of(source), start_of(source) + source.size(), ONIG_OPTION_NONE, ONIG_ENCODING_UTF8,
               is_plain ? ONIG_SYNTAX_ASIS : ONIG_SYNTAX_DEFAULT, nullptr) != ONIG_NORMAL)
    throw unsupported("Regex: " + source);
  compiled_.reset(compiled, onig_free);
}

Pattern Pattern::from(const Spec& spec) {
  const bool is_plain = spec.contains("String");
  return Pattern(spec.at(is_plain ? "String" : "Regex"), is_plain);
}

std::vector<Pattern::Span> Pattern::spans(std::string_view text) const {
  const std::shared_ptr<OnigRegion> found(onig_region_new(), [](OnigRegion* region) { onig_region_free(region, 1); });
  const OnigUChar* begin = start_of(text);
  const OnigUChar* end = begin + text.size();
  std::vector<Span> all;
  std::size_t done = 0;
  for (std::size_t from = 0; !text.empty() && from <= text.size();) {
    const int first = onig_search(compiled_.get(), begin, end, begin + from, end, found.get(), ONIG_OPTION_NONE);
    if (first == ONIG_MISMATCH) break;
    if (first < 0) throw unsupported("Regex: " + source_);
    const auto last = static_cast<std::size_t>(found->end[0]);
    // An empty match does not count where the last match ended, and the search goes on from the next character.
    if (last == done && !all.empty()) {
      std::string_view rest = text.substr(from);
      if (rest.empty()) break;
      take_character(rest);
      from = text.size() - rest.size();
      continue;
    }
    if (std::cmp_greater(first, done)) all.push_back({text.substr(done, first - done)});
    all.push_back({text.substr(first, last - first), true});
    from = done = last;
  }
  if (done < text.size()) all.push_back({text.substr(done)});
  return all;
}

}  // namespace dikkat::tokenizers
