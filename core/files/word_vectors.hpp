// GloVe, word2vec and fastText text files, and the Embedding Projector's vectors, read a piece at a time.
#pragma once

#include "text/data_file.hpp"

namespace dikkat {

inline constexpr int kMostFileWords = 50'000;
inline constexpr int kMostFileNumbers = 15'000'000;
inline constexpr int kWidestFileVector = 4096;

class WordVectorReader {
 public:
  // `bytes` is the file's size, which bounds the room set aside.
  WordVectorReader(std::string name, std::size_t bytes) : name_(std::move(name)), bytes_(bytes) {}

  // False once it has all that it will keep. Throws a Refusal that names the line.
  bool feed(std::string_view piece);
  // Has the array "vectors" and, unless the file has only numbers, the list "words".
  SharedFile finish();

 private:
  void read_line(std::string_view line);
  void start(int width);
  [[noreturn]] void refuse(const std::string& reason, const std::string& got = {}) const;

  std::string name_;
  std::size_t bytes_;
  std::string unfinished_;
  int line_number_ = 0;
  int declared_width_ = 0;
  bool has_words_ = true;
  bool cut_ = false;
  int rows_ = 0;
  Matrix vectors_;
  Words words_;
  std::vector<std::string_view> fields_;
};

// The Projector's metadata: a word to a line, or columns under a header with the word first. Has the list "words".
SharedFile read_word_labels(std::string name, std::string_view text);

}  // namespace dikkat
