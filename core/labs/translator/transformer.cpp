#include "labs/translator/transformer.hpp"

namespace dikkat {

Transformer::Transformer(const TransformerShape& shape) : shape_(shape) {
  constexpr int kPositions = kLongestSentence + 3;
  positions_ = shape.positions ? sinusoidal_positions(kPositions, shape.width) : Matrix(kPositions, shape.width);
  add_slot("source_embedding", shape.source_words, shape.width, 1);
  add_slot("target_embedding", shape.target_words, shape.width, 1);
  for (int block = 0; block < shape.depth; ++block) {
    add_attention(block_name("encoder", block) + "_self");
    add_feed_forward(block_name("encoder", block) + "_ff");
    add_attention(block_name("decoder", block) + "_self");
    add_attention(block_name("decoder", block) + "_cross");
    add_feed_forward(block_name("decoder", block) + "_ff");
  }
  add_linear("logits", shape.width, shape.target_words);
}

void Transformer::add_norm(const std::string& name) {
  add_slot(name + "_gamma", 1, shape_.width, 0, 1);
  add_slot(name + "_beta", 1, shape_.width, 0);
}

void Transformer::add_attention(const std::string& name) {
  // A bias on the keys would shift a whole row of scores, which softmax ignores.
  for (const std::string part : {"_q", "_k", "_v", "_out"})
    add_linear(name + part, shape_.width, shape_.width, part != "_k");
  add_norm(name);
}

void Transformer::add_feed_forward(const std::string& name) {
  add_linear(name + "_hidden", shape_.width, 2 * shape_.width);
  add_linear(name + "_out", 2 * shape_.width, shape_.width);
  add_norm(name);
}

Transformer::KeysAndValues Transformer::keys_and_values(Pass& pass, const std::string& name, const Named& x) {
  return {pass.linear(name + "_k", x, "k", Role::kKey), pass.linear(name + "_v", x, "v", Role::kValue)};
}

Named Transformer::attend_to(Pass& pass, const std::string& name, const Named& x, const KeysAndValues& memory,
                             const SentenceBatch& batch) const {
  const Named q = pass.linear(name + "_q", x, "q", Role::kQuery);
  // A row has read one word and looks at the source for the next, so it is labelled with both.
  if (name.ends_with("_cross")) pass.relabel(q, "step");
  const Named context = pass.attention(name, q, memory.k, memory.v, shape_.heads, batch);
  return pass.add_and_norm(name, x, pass.linear(name + "_out", context, "change"));
}

Named Transformer::feed_forward(Pass& pass, const std::string& name, const Named& x) {
  const Named hidden = pass.relu(name + "_relu", pass.linear(name + "_hidden", x, "hidden"));
  return pass.add_and_norm(name, x, pass.linear(name + "_out", hidden, "change"));
}

Named Transformer::encode(Pass& pass, const Batch& batch) const {
  const int n = batch.source_length;
  Named x = pass.embed("source", batch.source, positions_, 0, n);
  for (int block = 0; block < shape_.depth; ++block) {
    const std::string name = block_name("encoder", block);
    x = attend_to(pass, name + "_self", x, keys_and_values(pass, name + "_self", x), {n, n, n, batch.source_lengths});
    x = feed_forward(pass, name + "_ff", x);
  }
  return x;
}

Named Transformer::forward(Pass& pass, const Batch& batch, bool causal) const {
  const Named memory = encode(pass, batch);
  const int n = batch.source_length;
  const int m = batch.target_length;
  Named y = pass.embed("target", batch.inputs, positions_, 0, m);
  for (int block = 0; block < shape_.depth; ++block) {
    const std::string name = block_name("decoder", block);
    y = attend_to(pass, name + "_self", y, keys_and_values(pass, name + "_self", y),
                  {m, m, m, batch.input_lengths, causal});
    y = attend_to(pass, name + "_cross", y, keys_and_values(pass, name + "_cross", memory),
                  {m, n, n, batch.source_lengths});
    y = feed_forward(pass, name + "_ff", y);
  }
  Named logits = pass.linear("logits", y, "logits");
  pass.relabel(logits, "step");
  return logits;
}

Variable Transformer::logits(Tape& tape, const Variable& weights, const Batch& batch) const {
  Pass pass(*this, tape, weights);
  return forward(pass, batch, shape_.causal);
}

// Each result has a value and a gradient. A block pair's three attentions also keep scores, masked scores and weights.
int Transformer::numbers_per_word(int length) const {
  return 2 * shape_.target_words + shape_.depth * (80 * shape_.width + 9 * shape_.heads * length);
}

std::vector<Sentence> Transformer::translate(const Matrix& weights, const Batch& batch, int longest) const {
  Tape tape(false);
  Pass pass(*this, tape, {weights});
  const Named memory = encode(pass, batch);
  const int n = batch.source_length;
  const int width = shape_.width;
  std::vector<KeysAndValues> of_source;
  std::vector<KeysAndValues> so_far(shape_.depth);
  for (int block = 0; block < shape_.depth; ++block) {
    of_source.push_back(keys_and_values(pass, block_name("decoder", block) + "_cross", memory));
    for (Named* kept : {&so_far[block].k, &so_far[block].v}) kept->value = Matrix(batch.size * longest, width);
  }

  return decode_greedily(batch.size, longest, [&](const std::vector<int>& last, int position) {
    const auto keep = [&](const Named& kept, const Named& fresh) {
      kept.value.reshaped(batch.size, longest * width).slice_columns(position * width, width).copy_from(fresh.value);
    };
    Named y = pass.embed("target", last, positions_, position, 1);
    for (int block = 0; block < shape_.depth; ++block) {
      const std::string name = block_name("decoder", block);
      const KeysAndValues fresh = keys_and_values(pass, name + "_self", y);
      keep(so_far[block].k, fresh.k);
      keep(so_far[block].v, fresh.v);
      y = attend_to(pass, name + "_self", y, so_far[block],
                    {1, longest, position + 1, std::vector(batch.size, longest)});
      y = attend_to(pass, name + "_cross", y, of_source[block], {1, n, n, batch.source_lengths});
      y = feed_forward(pass, name + "_ff", y);
    }
    return pass.linear("logits", y, "logits").value;
  });
}

}  // namespace dikkat
