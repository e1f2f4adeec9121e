#include "text/bpe.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <queue>
#include <unordered_map>
#include <utility>

#include "math/statistics.hpp"

namespace dikkat {
namespace {

// No token spans two of these: a run of letters and digits, or one other character, each with the space before it.
Words words_for_merging(std::string_view text) {
  Words words;
  bool in_word = false;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const bool letter = is_letter_or_digit(character) || extends_letter(character);
    const bool after_space = !words.empty() && words.back() == " " && character != ' ';
    if (!after_space && !(letter && in_word)) words.emplace_back();
    append_character(words.back(), character);
    in_word = letter;
  }
  return words;
}

std::uint64_t key_of(unsigned left, unsigned right) { return (std::uint64_t{left} << 32U) | right; }

void merge_pair(Bpe::Ids& ids, const Bpe::Pair& pair, int id) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const bool merged = i + 1 < ids.size() && ids[i] == pair.left && ids[i + 1] == pair.right;
    ids[kept++] = merged ? id : ids[i];
    i += merged ? 1 : 0;
  }
  ids.resize(kept);
}

}  // namespace

Bpe::Bpe(const Words& lines) {
  for (int byte = 0; byte < kBytes; ++byte) pieces_.emplace_back(1, static_cast<char>(byte));
  std::map<std::string, int> places;
  for (const std::string& line : lines) {
    for (const std::string& word : words_for_merging(line)) {
      const auto [place, is_new] = places.try_emplace(word, count_of(words_));
      if (is_new) words_.push_back({word, 0, encode_word(word, 0)});
      ++words_[place->second].count;
    }
  }
}

std::vector<Bpe::Pair> Bpe::count_pairs(const std::vector<Word>& words) {
  std::vector<Pair> pairs;
  std::unordered_map<std::uint64_t, int> places;
  for (const Word& word : words) {
    for (std::size_t i = 1; i < word.ids.size(); ++i) {
      const auto [place, is_new] = places.try_emplace(key_of(word.ids[i - 1], word.ids[i]), count_of(pairs));
      if (is_new) pairs.push_back({word.ids[i - 1], word.ids[i]});
      pairs[place->second].count += word.count;
    }
  }
  return pairs;
}

bool Bpe::learn() {
  const std::vector<Pair> counted = count_pairs(words_);
  const auto best = std::ranges::max_element(counted, {}, &Pair::count);
  if (best == counted.end() || best->count < 2) return false;
  for (Word& word : words_) merge_pair(word.ids, *best, count_of(pieces_));
  pieces_.push_back(pieces_[best->left] + pieces_[best->right]);
  ranks_[{best->left, best->right}] = count_of(merges_);
  merges_.push_back(*best);
  return true;
}

// The earliest merge goes first, from left to right. Unspaced Chinese is one long word, so the pairs wait in a queue
// and are not sought again after each merge.
Bpe::Ids Bpe::encode_word(std::string_view word, int merges) const {
  constexpr int kGone = -1;
  Ids ids;
  for (const unsigned char byte : word) ids.push_back(byte);
  const int end = count_of(ids);
  std::vector<int> previous(end);
  std::vector<int> next(end);
  std::iota(previous.begin(), previous.end(), -1);
  std::iota(next.begin(), next.end(), 1);
  using Waiting = std::pair<int, int>;  // the merge, and the place of its left token
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
  const auto look = [&](int at) {
    const auto rank = at >= 0 && next[at] < end ? ranks_.find({ids[at], ids[next[at]]}) : ranks_.end();
    if (rank != ranks_.end() && rank->second < merges) queue.emplace(rank->second, at);
  };
  for (int at = 0; at < end; ++at) look(at);
  while (!queue.empty()) {
    const auto [rank, at] = queue.top();
    queue.pop();
    if (ids[at] != merges_[rank].left || next[at] == end || ids[next[at]] != merges_[rank].right) continue;
    ids[at] = kBytes + rank;
    ids[next[at]] = kGone;
    next[at] = next[next[at]];
    if (next[at] < end) previous[next[at]] = at;
    look(previous[at]);
    look(at);
  }
  std::erase(ids, kGone);
  return ids;
}

Bpe::Ids Bpe::encode(std::string_view text, int merges) const {
  Ids ids;
  for (const std::string& word : words_for_merging(text)) {
    for (const int id : encode_word(word, merges)) ids.push_back(id);
  }
  return ids;
}

std::vector<Bpe::Pair> Bpe::pairs(int merges) const {
  std::vector<Word> words = words_;
  for (Word& word : words) word.ids = encode_word(word.bytes, merges);
  const std::vector<Pair> counted = count_pairs(words);
  std::vector<float> counts;
  for (const Pair& pair : counted) counts.push_back(static_cast<float>(pair.count));
  std::vector<Pair> sorted;
  for (const int place : largest(counts, count_of(counts))) sorted.push_back(counted[place]);
  return sorted;
}

}  // namespace dikkat
