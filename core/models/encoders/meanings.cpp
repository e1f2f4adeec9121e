#include "models/encoders/meanings.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "math/shapes.hpp"
#include "math/similarity.hpp"
#include "math/statistics.hpp"
#include "text/language.hpp"
#include "text/limits.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

constexpr int kNearestTokens = 10;

Matrix mean_of_rows(const Matrix& m) { return mean_of_planes(m.clone(), m.rows()); }

// The first run of pieces that spells the word and is no part of a longer one: where it starts, and how many they are.
std::optional<std::pair<int, int>> find_word_in(const Words& pieces, std::string_view word) {
  for (int first = 0; first < count_of(pieces); ++first) {
    if (trimmed(pieces[first]).empty() || continues_word(pieces, first)) continue;
    std::string run;
    for (int last = first; last < count_of(pieces) && trimmed(run).size() < word.size(); ++last) {
      run += pieces[last];
      if (trimmed(run) == word && !continues_word(pieces, last + 1)) return std::pair(first, last + 1 - first);
    }
  }
  return std::nullopt;
}

Words spelled(const Tokenizer& tokenizer, const std::vector<int>& ids) {
  Words pieces;
  for (const int id : ids) pieces.push_back(tokenizer.bytes_of(id));
  return pieces;
}

// tokens × width  ->  1 × width
Matrix pooled(const Matrix& tokens, const std::string& mode) {
  if (mode == "mean") return mean_of_rows(tokens);
  const Matrix vector = tokens.slice_rows(0, 1).clone();
  for (int row = 1; row < tokens.rows() && mode == "max"; ++row)
    std::ranges::transform(vector.flat(), tokens.row(row), vector.data(), std::ranges::max);
  return vector;
}

}  // namespace

std::vector<int> Meanings::pieces_of(std::string_view word) const {
  std::vector<int> ids = model_.ids_of(word);
  for (const int marker : model_.ids_of("")) std::erase(ids, marker);
  // SentencePiece puts a space before a text. Chinese has none between its words, so their tokens are without it.
  const int unspaced = HanRuns(word).count > 0 ? model_.tokenizer.id_of(std::string(word)) : -1;
  if (ids.size() > 1 && unspaced >= 0 && unspaced < model_.network.shape.vocabulary) return {unspaced};
  return ids;
}

std::vector<int> Meanings::nearest_tokens(const Matrix& vector) {
  const StoredMatrix& table = model_.weights.matrices.at("tokens");
  if (lengths_.empty()) {
    const Matrix lengths(1, table.columns());
    for (int id = 0; id < table.columns(); ++id) {
      // Markers such as [SEP] and [unused7] are no words. With a length of 0 they come last.
      const std::string token = model_.tokenizer.bytes_of(id);
      const bool marker = token.empty() || (token.size() > 2 && (token[0] == '[' || token[0] == '<'));
      if (!marker) lengths(0, id) = row_lengths(table.gather_columns({&id, 1}))(0, 0);
    }
    lengths_ = lengths;
  }
  const Matrix scores = table.multiply(vector);
  std::ranges::transform(scores.flat(), lengths_.flat(), scores.data(),
                         [](float dot, float length) { return length > 0 ? dot / length : -kInfinity; });
  return largest(scores.flat(), std::min(kNearestTokens, table.columns()));
}

void Meanings::look_up(const Question& question, DataFile& answer) {
  std::vector<int> ids;
  const auto keep = [&](int id, const std::string& label) {
    if (std::ranges::count(ids, id) > 0) return;
    ids.push_back(id);
    answer.words["words"].push_back(label);
  };
  const auto keep_nearest = [&](const Matrix& vector) {
    for (const int id : nearest_tokens(vector)) keep(id, word_label(model_.tokenizer.bytes_of(id)));
  };
  std::vector<Matrix> found;
  for (const std::string& word : question.texts) {
    const std::vector<int> pieces = pieces_of(word);
    const bool whole = pieces.size() == 1 && pieces[0] != model_.tokenizer.unknown();
    found.push_back(whole ? model_.weights.look_up("tokens", pieces) : Matrix());
    if (whole) keep(pieces[0], word);
    if (!whole && !word.empty()) answer.words["not_whole"].push_back(word);
  }
  if (!found.at(0).empty() && !found.at(1).empty() && !found.at(2).empty()) {
    const auto term = [&](int i) { return question.target == 1 ? unit_rows(found[i]) : found[i]; };
    keep_nearest(sum(difference(term(0), term(1)), term(2)));
  }
  if (ids.empty()) return;
  keep_nearest(found.at(3).empty() ? model_.weights.look_up("tokens", ids.front(), 1) : found[3]);
  put(answer, "vectors", model_.weights.look_up("tokens", ids));
  put_ids(answer, "ids", ids);
  put_ids(answer, "vocabulary", {model_.network.shape.vocabulary});
}

Task Meanings::follow_word(Question question, DataFile& answer) const {
  const std::string word(trimmed(join(spelled(model_.tokenizer, pieces_of(question.text)), "")));
  std::vector<std::vector<Matrix>> by_layer(model_.network.shape.layers + 1);
  for (int i = 0; i < count_of(question.texts); ++i) {
    const std::vector<int> ids = model_.ids_of(question.texts[i]);
    model_.check_length("sentences", count_of(ids), kMostSourceTokens);
    const auto place = find_word_in(spelled(model_.tokenizer, ids), word);
    if (!place) continue;
    Journal journal(model_.weights, {});
    std::vector<Matrix> streams;
    for (Task task = model_.encode(journal, ids, streams); task.resume();) co_yield share(i, count_of(question.texts));
    for (int layer = 0; layer < count_of(streams); ++layer)
      by_layer[layer].push_back(mean_of_rows(streams[layer].slice_rows(place->first, place->second)));
    answer.words["sentences"].push_back(question.texts[i]);
  }
  if (by_layer.front().empty()) co_return;
  std::vector<Matrix> planes(by_layer.size());
  std::ranges::transform(by_layer, planes.begin(), stack_of);
  put(answer, "contexts", stack_of(planes));
}

Task Meanings::sum_up(Question question, DataFile& answer) {
  if (count_of(summed_) > 2 * limit::kDocuments) summed_.clear();
  const Pooling& pooling = question.pooling;
  // The setting changes nothing for a tokenizer that puts everything in lower case itself.
  if (pooling.lower_case && model_.ids_of("The") != model_.ids_of("the"))
    throw Refusal("sentence_bert_config.json", "model-unsupported", {{"what", "do_lower_case"}});
  const int most = std::min(pooling.most_tokens, model_.network.shape.positions);
  std::vector<Matrix> rows;
  int cut = 0;
  for (const std::string& text : question.texts) {
    std::vector<int> ids = model_.ids_of(text);
    if (count_of(ids) > most) {
      ids.erase(ids.begin() + most - 1, ids.end() - 1);
      ++cut;
    }
    model_.check_length("documents", count_of(ids), most);
    if (!summed_.contains(text)) {
      Journal journal(model_.weights, {});
      std::vector<Matrix> streams;
      for (Task task = model_.encode(journal, ids, streams); task.resume();)
        co_yield share(count_of(rows), count_of(question.texts));
      summed_[text] = pooled(streams.back(), pooling.mode);
    }
    rows.push_back(summed_.at(text));
  }
  put(answer, "vectors", stack_of(rows));
  put_ids(answer, "cut", {cut, most});
  if (pooling.from_files) answer.words["pooling"] = {pooling.mode};
}

}  // namespace dikkat
