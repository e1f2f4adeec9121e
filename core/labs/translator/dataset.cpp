#include "labs/translator/dataset.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "labs/translator/tasks.hpp"
#include "math/loss.hpp"
#include "text/tokens.hpp"

namespace dikkat {
namespace {

constexpr int kMostHeldOut = 200;
constexpr int kSpecialWords = 2;

std::vector<WordPair> own_pairs(const Params& params) {
  std::vector<WordPair> pairs;
  int number = 0;
  for (const std::string& line : params.words("pairs")) {
    const Facts facts{
        {"line", std::to_string(++number)}, {"got", excerpt(line)}, {"most", std::to_string(kLongestSentence)}};
    if (trimmed(line).empty()) continue;
    const auto sides = split_pair(line);
    if (!sides) throw Refusal("pairs", "pair", facts);
    // "zh" splits Chinese into characters, and leaves other scripts as English would.
    const WordPair& pair = pairs.emplace_back(
        WordPair{document_tokens(sides->first, params.text("language")), document_tokens(sides->second, "zh")});
    if (pair.source.empty() || pair.target.empty()) throw Refusal("pairs", "pair", facts);
    if (std::max(pair.source.size(), pair.target.size()) > kLongestSentence) throw Refusal("pairs", "long-pair", facts);
  }
  return pairs;
}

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

std::optional<std::pair<std::string, std::string>> split_pair(std::string_view line) {
  line = trimmed(line);
  // A phone's keyboard has no tab.
  for (const std::string_view separator : {"\t", "→", "->", "="}) {
    const std::size_t at = line.find(separator);
    if (at == std::string_view::npos) continue;
    // Further columns, such as a corpus's attributions, are not part of the pair.
    const std::string_view rest = trimmed(line.substr(at + separator.size()));
    return std::pair(std::string(trimmed(line.substr(0, at))), std::string(rest.substr(0, rest.find('\t'))));
  }
  return std::nullopt;
}

Dataset read_dataset(const Params& params) {
  std::vector<WordPair> pairs = own_pairs(params);
  const bool built_in = pairs.empty();
  if (built_in) pairs = task_pairs(params.text("task"));
  Words sources;
  for (const WordPair& pair : pairs) sources.push_back(join(pair.source, " "));
  const Vocabulary target_words = words_of(pairs, &WordPair::target);
  Dataset data{words_of(pairs, &WordPair::source), {"<bos>", "<eos>"}};
  data.target_words.insert(data.target_words.end(), target_words.words().begin(), target_words.words().end());

  const std::set<std::string_view> held = held_out_sources(sources, built_in);
  for (WordPair& words : pairs) {
    Pair pair{data.source_words.numbers(words.source), target_words.numbers(words.target), std::move(words.alignment)};
    for (int& word : pair.target) word += kSpecialWords;
    data.longest_target = std::max(data.longest_target, count_of(pair.target));
    data.longest_sentence = std::max({data.longest_sentence, data.longest_target, count_of(pair.source)});
    (held.contains(sources[&words - pairs.data()]) ? data.held_out : data.training).push_back(std::move(pair));
  }
  return data;
}

Words source_tokens(const Params& params, const Vocabulary& known) {
  const std::string& task = params.text("task");
  const std::string task_language = task == "turkish" ? "tr" : "zh";
  Words tokens =
      document_tokens(params.text("source"), params.words("pairs").empty() ? task_language : params.text("language"));
  const auto starts_han = [](std::string_view word) { return is_han(take_character(word)); };
  Words joined;
  for (std::size_t first = 0; first < tokens.size();) {
    std::size_t taken = 1;
    std::string run = tokens[first];
    joined.push_back(run);
    for (std::size_t next = first + 1; next < std::min(tokens.size(), first + 4) && starts_han(tokens[next]); ++next) {
      run += tokens[next];
      if (!known.find(run)) continue;
      joined.back() = run;
      taken = next + 1 - first;
    }
    first += taken;
  }
  return joined;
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

}  // namespace dikkat
