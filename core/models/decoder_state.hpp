// One run of a decoder-only model: its KV cache, and the few other activations that are kept of each token.
//
// No token sees a later one, and no layer a later one. So what a layer has made of a token stays true when the text
// after it differs, or a change is made at a later token or in a later layer. Runs that differ only so share it.
#pragma once

#include "models/architecture.hpp"
#include "models/lens.hpp"
#include "models/output_layer.hpp"

namespace dikkat {

struct Decoder {
  Architecture architecture;
  const ModelWeights& weights;

  const ModelShape& shape() const { return architecture.shape; }
  OutputLayer output() const { return {architecture.final_norm}; }
  const StoredMatrix& attention_out(int layer) const {
    return weights.matrices.at(layer_prefix("decoder", layer) + "attention_out_w");
  }
  // The residual stream before the first layer, for the tokens from position `first` on.
  Named embed(Pass& pass, std::span<const int> ids, int first) const;
};

// Layers count from 1, and layer 0 is the stage before the first. Heads and positions count from 0.
class DecoderState {
 public:
  explicit DecoderState(const Decoder& model);

  // Computes what neither this state nor one of `others` has. It may be abandoned at any pause.
  Task<> run(std::vector<int> ids, Changes changes, std::vector<const DecoderState*> others);
  // Whether it has been run to the end on a text that starts with these tokens.
  bool covers(const std::vector<int>& ids) const;

  const std::vector<int>& ids() const { return ids_; }
  int length() const { return count_of(ids_); }

  // The state must outlive it, and not be run meanwhile.
  StoredStage stage(int layer) const;
  // n × width: the residual stream after this layer.
  Matrix stream(int layer) const { return rows_of(layer, &Token::stream, 0, length()); }
  // (heads × the tokens from `first` on) × n
  Matrix attention(int layer, int first = 0) const;
  float attention(int layer, int head, int query, int key) const { return token(layer, query).attention(head, key); }
  // 1 × width, and 1 × (heads × head width): the stream and the heads' joined outputs at the last token.
  Matrix last_stream(int layer) const { return token(layer, length() - 1).stream; }
  Matrix last_context(int layer) const { return token(layer, length() - 1).context; }
  // n × n, and 1 × n
  Matrix moved(int layer);
  Matrix mlp_share(int layer) const;

  // Of the next token, each 1 × vocabulary.
  Matrix logits() { return answer_from(model_.shape().decoder_layers).logits; }
  Matrix probabilities() { return answer_from(model_.shape().decoder_layers).row.probabilities; }
  // The last token's.
  std::vector<LensRow> lens();

 private:
  // What one layer has made of one token.
  struct Token {
    Matrix stream;
    Matrix context;
    Matrix values;     // as the heads took them, with any changes
    Matrix attention;  // heads × (its position + 1)
    float attended_length = 0;
    float mlp_share = 0;
    std::map<std::string, Matrix> products;  // of each `linear`, if the text is short
    // These two are empty until `moved` is asked for.
    Matrix head_products;
    Matrix moved;
    // Its rows are slices of the results of the tokens that were computed with it, up to this position. 0 for copies.
    int batch_end = 0;
  };

  // What the output layer has made of a token's stream.
  struct Answer {
    std::weak_ptr<Token> of;
    LensRow row;
    Matrix logits;  // only after the last layer
  };

  struct Layer {
    std::vector<std::shared_ptr<Token>> tokens;  // never more than the layer before has
    KvCache cache;
    Answer answer;
  };

  const Token& token(int layer, int position) const { return *layers_[layer].tokens[position]; }
  Matrix rows_of(int layer, Matrix Token::* part, int first, int count) const;
  Named run_stage(Pass& pass, int layer, int first, int count) const;
  // For each layer, how many of its tokens another run would compute just as they are.
  std::vector<int> tokens_shared_with(const std::vector<int>& ids, const Changes& changes) const;
  void adopt(const DecoderState& other);
  // A token that has outlived the end of its batch copies its rows, so that it does not keep all the others in memory.
  void release_cut_batches();
  void add_tokens(int layer, int count);
  // Makes sure of the answers of this layer and the later ones, and returns the last.
  const Answer& answer_from(int first_layer);

  const Decoder& model_;
  std::vector<int> ids_;
  Changes changes_;
  std::vector<Layer> layers_;
};

}  // namespace dikkat
