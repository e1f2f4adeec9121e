#include "labs/translator/dataset.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>

#include "labs/translator/own_pairs.hpp"
#include "math/loss.hpp"
#include "text/language.hpp"
#include "text/tokens.hpp"

namespace dikkat {
namespace {

constexpr int kMostHeldOut = 200;
constexpr int kSpecialWords = 2;

// A tenth of the distinct sources, chosen by their hashes, so that the seed does not change which.
std::set<std::string_view> held_out_sources(const Words& sources, bool with_first) {
  std::set<std::pair<std::uint32_t, std::string_view>> by_hash;
  for (const std::string& text : sources)
    by_hash.emplace(with_first && &text == sources.data() ? 0 : crc32(text), text);
  std::set<std::string_view> held;
  const int count = std::min(count_of(by_hash) / 10, kMostHeldOut);
  for (auto entry = by_hash.begin(); count_of(held) < count; ++entry) held.insert(entry->second);
  return held;
}

Vocabulary words_of(const std::vector<WordPair>& pairs, Words WordPair::* side) {
  std::unordered_set<std::string_view> distinct;
  for (const WordPair& pair : pairs) distinct.insert((pair.*side).begin(), (pair.*side).end());
  return Vocabulary(Words(distinct.begin(), distinct.end()));
}

Words words_at(const Words& words, const Sentence& sentence) {
  Words text;
  for (const int word : sentence) text.push_back(words[word]);
  return text;
}

}  // namespace

Words Dataset::source_text(const Sentence& sentence) const { return words_at(source_words.words(), sentence); }
Words Dataset::target_text(const Sentence& sentence) const { return words_at(target_words, sentence); }

Dataset read_dataset(const Params& params) {
  const PairTexts texts = split_pairs(params.words("pairs"));
  std::vector<WordPair> pairs = pair_words(params, texts);
  const bool built_in = pairs.empty();
  if (built_in) pairs = task_pairs(params.text("task"));
  Words sources;
  for (const WordPair& pair : pairs) sources.push_back(join(pair.source, " "));
  const Vocabulary target_words = words_of(pairs, &WordPair::target);
  const bool turkish_task = params.text("task") == "turkish";
  Dataset data{.source_rules = built_in ? WordRules(sources, turkish_task ? "tr" : "zh")
                                        : WordRules(texts.sources, params.text("language")),
               .source_words = words_of(pairs, &WordPair::source),
               .target_words = {"<bos>", "<eos>"},
               .numbered = texts.numbered,
               .misread_source = find_misreading(texts.sources, params.text("language"))};
  data.target_words.insert(data.target_words.end(), target_words.words().begin(), target_words.words().end());

  std::set<std::string_view> held;
  if (built_in || params.flag("hold_out")) held = held_out_sources(sources, built_in);
  for (WordPair& words : pairs) {
    Pair pair{data.source_words.numbers(words.source), target_words.numbers(words.target), std::move(words.alignment)};
    for (int& word : pair.target) word += kSpecialWords;
    data.longest_target = std::max(data.longest_target, count_of(pair.target));
    data.longest_sentence = std::max({data.longest_sentence, data.longest_target, count_of(pair.source)});
    (held.contains(sources[&words - pairs.data()]) ? data.held_out : data.training).push_back(std::move(pair));
  }
  return data;
}

Words Dataset::words_of_source(std::string_view text) const {
  Words words = source_rules.query_words(text, source_words);
  if (text.find('I') == std::string_view::npos || language_of({std::string(text)}) != "en") return words;
  // A word that the pairs do not have is in no language of theirs, and an English I is no Turkish ı.
  const Words dotted = source_rules.query_words(replaced(text, "I", "i"), source_words);
  for (std::size_t i = 0; i < words.size() && dotted.size() == words.size(); ++i) {
    if (!source_words.find(words[i])) words[i] = dotted[i];
  }
  return words;
}

Batch::Batch(const std::vector<const Pair*>& pairs) : size(count_of(pairs)) {
  for (const Pair* pair : pairs) {
    source_length = std::max(source_length, source_lengths.emplace_back(count_of(pair->source)));
    target_length = std::max(target_length, input_lengths.emplace_back(count_of(pair->target) + 1));
  }
  // Padding is masked, so any word will do for it.
  for (const Pair* pair : pairs) {
    const int words = count_of(pair->target);
    for (int i = 0; i < source_length; ++i) source.push_back(i < count_of(pair->source) ? pair->source[i] : 0);
    for (int i = 0; i < target_length; ++i) {
      inputs.push_back(i >= 1 && i <= words ? pair->target[i - 1] : kBegin);
      const int after_words = i == words ? kEnd : kIgnored;
      targets.push_back(i < words ? pair->target[i] : after_words);
    }
  }
}

Batch Batch::part(int first, int count) const {
  const auto cut = [&](const std::vector<int>& all, int each) {
    return std::vector(all.begin() + first * each, all.begin() + (first + count) * each);
  };
  Batch result = *this;
  result.size = count;
  result.source = cut(source, source_length);
  result.source_lengths = cut(source_lengths, 1);
  result.inputs = cut(inputs, target_length);
  result.input_lengths = cut(input_lengths, 1);
  result.targets = cut(targets, target_length);
  return result;
}

int Batch::words_to_predict() const { return std::accumulate(input_lengths.begin(), input_lengths.end(), 0); }

}  // namespace dikkat
