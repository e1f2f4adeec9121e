#include "labs/words/tfidf.hpp"

#include <cmath>

namespace dikkat {

TfIdf::TfIdf(const Corpus& corpus, bool sklearn)
    : sklearn_(sklearn),
      df_(1, corpus.vocabulary.size()),
      idf_(1, corpus.vocabulary.size()),
      holders_(corpus.vocabulary.size()) {
  const int n = count_of(corpus.documents);
  for (int document = 0; document < n; ++document) {
    for (const int word : corpus.documents[document]) {
      if (holders_[word].empty() || holders_[word].back() != document) holders_[word].push_back(document);
    }
  }
  for (int word = 0; word < df_.columns(); ++word) {
    const double df = count_of(holders_[word]);
    df_(0, word) = static_cast<float>(df);
    idf_(0, word) = static_cast<float>(sklearn ? std::log((1 + n) / (1 + df)) + 1 : std::log(n / df));
  }
}

Weighted TfIdf::weigh(const std::vector<std::vector<int>>& documents) const {
  const int n = count_of(documents);
  const int words = idf_.columns();
  Weighted result{
      .counts = Matrix(n, words), .tfidf = Matrix(n, words), .lengths = Matrix(1, n), .end_lengths = Matrix(1, n)};
  result.tf = sklearn_ ? result.counts : Matrix(n, words);
  for (int row = 0; row < n; ++row) {
    std::vector<int> held;
    for (const int word : documents[row]) {
      if (++result.counts(row, word) == 1) held.push_back(word);
    }
    double squares = 0;
    for (const int word : held) {
      if (!sklearn_) result.tf(row, word) = result.counts(row, word) / static_cast<float>(documents[row].size());
      const float weight = result.tfidf(row, word) = result.tf(row, word) * idf_(0, word);
      squares += double{weight} * weight;
    }
    const float length = result.lengths(0, row) = static_cast<float>(std::sqrt(squares));
    result.end_lengths(0, row) = sklearn_ && length > 0 ? 1 : length;
    for (const int word : held) result.tfidf(row, word) /= sklearn_ ? length : 1;
  }
  return result;
}

void TfIdf::cosines(const Matrix& out, const Weighted& query, int row, const Weighted& documents) const {
  const std::span<const float> weights = query.tfidf.row(row);
  const float* weight = weights.data();
  for (int word = 0, words = count_of(weights); word < words; ++word) {
    if (weight[word] == 0) continue;
    for (const int document : holders_[word]) out(0, document) += weight[word] * documents.tfidf(document, word);
  }
  for (int document = 0; document < out.columns(); ++document) {
    if (out(0, document) != 0) out(0, document) /= query.end_lengths(0, row) * documents.end_lengths(0, document);
  }
}

}  // namespace dikkat
