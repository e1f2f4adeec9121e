#include "labs/translator/rnn.hpp"

namespace dikkat {
namespace {

// The word at `position` of each of the padded sentences.
std::vector<int> words_in_column(const std::vector<int>& sentences, int length, int position) {
  std::vector<int> words;
  for (int i = position; i < count_of(sentences); i += length) words.push_back(sentences[i]);
  return words;
}

}  // namespace

Rnn::Rnn(int source_words, int target_words, int width) : width_(width) {
  for (const std::string side : {"source", "target"}) {
    add_slot(side + "_embedding", side == "source" ? source_words : target_words, width, 1);
    for (const char* gate : {"_reset", "_keep", "_new"}) {
      add_linear(side + gate + "_x", width, width);
      add_linear(side + gate + "_h", width, width);
    }
  }
  add_linear("logits", width, target_words);
}

Variable Rnn::linear(Tape& tape, const Variable& weights, const std::string& name, const Variable& x) const {
  return tape.linear(x, weight(weights, name + "_w"), weight(weights, name + "_b"));
}

Variable Rnn::read_word(Tape& tape, const Variable& weights, const std::string& side, const std::vector<int>& words,
                        const Variable& state) const {
  const Variable x = tape.embed(weight(weights, side + "_embedding"), words);
  const auto from_word = [&](const char* gate) { return linear(tape, weights, side + gate + "_x", x); };
  const auto from_state = [&](const char* gate) { return linear(tape, weights, side + gate + "_h", state); };
  const Variable reset = tape.activate(tape.add(from_word("_reset"), from_state("_reset")), Activation::kSigmoid);
  const Variable keep = tape.activate(tape.add(from_word("_keep"), from_state("_keep")), Activation::kSigmoid);
  const Variable fresh =
      tape.activate(tape.add(from_word("_new"), tape.multiply(reset, from_state("_new"))), Activation::kTanh);
  return tape.blend(fresh, state, keep);
}

Variable Rnn::encode(Tape& tape, const Variable& weights, const Batch& batch) const {
  Variable state = tape.leaf(Matrix(batch.size, width_));
  for (int position = 0; position < batch.source_length; ++position) {
    // A sentence that has ended keeps its state.
    const Variable reading = tape.leaf(Matrix(batch.size, width_));
    for (int i = 0; i < batch.size; ++i)
      reading.value.slice_rows(i, 1).fill(position < batch.source_lengths[i] ? 1 : 0);
    state = tape.blend(
        state, read_word(tape, weights, "source", words_in_column(batch.source, batch.source_length, position), state),
        reading);
  }
  return state;
}

Variable Rnn::logits(Tape& tape, const Variable& weights, const Batch& batch) const {
  Variable state = encode(tape, weights, batch);
  std::vector<Variable> states;
  for (int position = 0; position < batch.target_length; ++position) {
    state = read_word(tape, weights, "target", words_in_column(batch.inputs, batch.target_length, position), state);
    states.push_back(state);
  }
  return linear(tape, weights, "logits", tape.interleave(states));
}

int Rnn::numbers_per_word(int /*length*/) const { return 2 * slots().back().columns + 70 * width_; }

std::vector<Sentence> Rnn::translate(const Matrix& weights, const Batch& batch, int longest) const {
  Tape tape(false);
  Variable state = encode(tape, {weights}, batch);
  return decode_greedily(batch.size, longest, [&](const std::vector<int>& last, int /*position*/) {
    state = read_word(tape, {weights}, "target", last, state);
    return linear(tape, {weights}, "logits", state).value;
  });
}

}  // namespace dikkat
