// Answers the questions about one loaded decoder, and keeps its readings between them.
#pragma once

#include "models/reading.hpp"

namespace dikkat {

class DecoderSession final : public Session {
 public:
  DecoderSession(LoadedDecoder model, Tokenizer tokenizer);

  Task answer(Question question, DataFile& answer) override;

 private:
  // The prompt and what has been written after it, for as long as only more or fewer tokens are asked for.
  struct Writing {
    std::string key;
    std::vector<int> ids;
    int prompt_length = 0;
    Random random{0};
  };

  Reading& reading_for(const Question& question);
  // Whether the last of these is an end token that the model has written.
  bool has_ended(const std::vector<int>& ids) const;
  Task write(const Question& question, Reading& reading);
  Words bytes_of(std::span<const int> ids) const { return tokens_of(tokenizer_, ids); }
  void describe_text(const Reading& reading, const std::vector<int>& ids, DataFile& answer) const;
  void describe_next(Reading& reading, int target, DataFile& answer) const;
  void describe_intact(DataFile& answer);
  void open_layer(const Reading& reading, const std::vector<int>& ids, int layer, DataFile& answer) const;

  LoadedDecoder model_;
  Tokenizer tokenizer_;
  Reading intact_;
  std::optional<Reading> altered_;  // with heads switched off
  Writing writing_;
};

}  // namespace dikkat
