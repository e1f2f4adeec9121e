#include "labs/translator/own_pairs.hpp"

#include <algorithm>

#include "labs/translator/dataset.hpp"
#include "text/language.hpp"

namespace dikkat {
namespace {

// Further columns, such as a corpus's attributions, are not part of the pair.
Words sides_of(std::string_view line) {
  line = trimmed(line);
  // A phone's keyboard has no tab.
  for (const std::string_view separator : {"\t", "→", "->", "=", "－＞", "＝"}) {
    const std::size_t at = line.find(separator);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = trimmed(line.substr(at + separator.size()));
    return {std::string(trimmed(line.substr(0, at))), std::string(rest.substr(0, rest.find('\t')))};
  }
  return Words(2);
}

bool is_sentence_number(std::string_view field) {
  field = trimmed(field);
  return !field.empty() && field.find_first_not_of("0123456789") == std::string_view::npos;
}

// The sentences of "number, source, target", of Tatoeba's "number, source, number, target", or of two numbers first.
std::optional<Words> numbered_sides(std::string_view line) {
  const Words fields = split(trimmed(line), '\t');
  if (fields.size() < 3 || !is_sentence_number(fields[0])) return std::nullopt;
  if (fields.size() > 3 && is_sentence_number(fields[2])) return Words{fields[1], fields[3]};
  if (fields.size() > 3 && is_sentence_number(fields[1])) return Words{fields[2], fields[3]};
  return Words{fields[1], fields[2]};
}

}  // namespace

PairTexts split_pairs(const Words& lines) {
  PairTexts texts;
  std::size_t with_numbers = 0;
  for (int line = 0; line < count_of(lines); ++line) {
    if (!trimmed(lines[line]).empty()) texts.lines.push_back(line);
    with_numbers += numbered_sides(lines[line]) ? 1 : 0;
  }
  // Decided for the whole text, where one source may well be a number.
  texts.numbered = 2 * with_numbers > texts.lines.size();
  for (const int line : texts.lines) {
    const Words sides =
        texts.numbered ? numbered_sides(lines[line]).value_or(sides_of(lines[line])) : sides_of(lines[line]);
    texts.sources.emplace_back(trimmed(sides[0]));
    texts.targets.push_back(sides[1]);
  }
  return texts;
}

std::string language_of_targets(const Params& params, const Words& targets) {
  if (params.text("target_language") != "auto") return params.text("target_language");
  // "zh" splits Chinese, and leaves other scripts as English would.
  return language_of(targets) == "tr" ? "tr" : "zh";
}

std::vector<WordPair> pair_words(const Params& params, const PairTexts& texts) {
  const WordRules of_sources(texts.sources, params.text("language"));
  const WordRules of_targets(texts.targets, language_of_targets(params, texts.targets));
  std::vector<WordPair> pairs;
  for (int i = 0; i < count_of(texts.lines); ++i) {
    const WordPair& pair =
        pairs.emplace_back(WordPair{of_sources.words(texts.sources[i]), of_targets.words(texts.targets[i])});
    const bool half = pair.source.empty() || pair.target.empty();
    if (!half && std::max(pair.source.size(), pair.target.size()) <= kLongestSentence) continue;
    throw Refusal("pairs", half ? "pair" : "long-pair",
                  {{"line", std::to_string(texts.lines[i] + 1)},
                   {"got", excerpt(params.words("pairs")[texts.lines[i]])},
                   {"most", std::to_string(kLongestSentence)}});
  }
  return pairs;
}

}  // namespace dikkat
