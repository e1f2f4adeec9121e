// T5: an encoder and a decoder, with RMSNorm before each half of a layer. No position is added to a token. Instead each
// head adds a learned number to a score, by how far apart the two tokens are.
#include <algorithm>
#include <cmath>

#include "base/refusal.hpp"
#include "models/encoders/text_network.hpp"

namespace dikkat {
namespace {

struct T5 {
  int heads = 0;
  float epsilon = 0;
  bool gated = false;  // as Flan-T5 is
  int buckets = 0;
  int furthest = 0;
  Activation activation = Activation::kRelu;

  // Each small distance has a bucket of its own, and large ones share buckets. A decoder has none for later tokens.
  int bucket(int distance, bool both_ways) const {
    const int count = both_ways ? buckets / 2 : buckets;
    const int start = both_ways && distance > 0 ? count : 0;
    const int apart = both_ways ? std::abs(distance) : std::max(-distance, 0);
    const int exact = count / 2;
    if (apart < exact) return start + apart;
    const float along = std::log(share(apart, exact)) / static_cast<float>(std::log(1.0 * furthest / exact));
    return start + std::min(exact + static_cast<int>(along * static_cast<float>(count - exact)), count - 1);
  }

  Matrix distance_bias(const ModelWeights& weights, const std::string& part, int reach) const {
    const Matrix table = weights.look_up(part + "_distances", 0, buckets);
    Matrix bias(heads, 2 * reach + 1);
    for (int column = 0; column < bias.columns(); ++column) {
      const int row = bucket(column - reach, part == "encoder");
      for (int head = 0; head < heads; ++head) bias(head, column) = table(row, head);
    }
    return bias;
  }

  // (heads × queries) × (first + queries)
  Matrix position_bias(const ModelWeights& weights, const std::string& part, int first, int queries) const {
    const int keys = first + queries;
    const Matrix by_distance = distance_bias(weights, part, keys);
    Matrix bias(heads * queries, keys);
    for (int row = 0; row < bias.rows(); ++row)
      std::copy_n(&by_distance(row / queries, queries - row % queries), keys, &bias(row, 0));
    return bias;
  }

  Named self_attention(Pass& pass, const Matrix& stream, const Matrix& bias, bool causal) const {
    const Named x = pass.constant("stream_in", stream);
    const Named normed = pass.rms_norm("attention", x, epsilon);
    const Named q = pass.linear("q", normed);
    const Named k = pass.linear("k", normed);
    const KeysAndValues own = pass.extend({k, pass.linear("v", normed)}, 1);
    const Visibility seen{{bias.columns()}, causal, bias.columns() - stream.rows()};
    return pass.add("attended", x,
                    pass.linear("attention_out", pass.attention("", q, own, heads, seen, {false, bias})));
  }

  Named cross_attention(Pass& pass, const Matrix& stream, const Matrix& memory) const {
    const Named x = pass.constant("stream_in", stream);
    const Named q = pass.linear("q", pass.rms_norm("attention", x, epsilon));
    const KeysAndValues source = pass.once("memory", [&]() -> KeysAndValues {
      const Named encoded = pass.constant("memory", memory);
      return {pass.linear("k", encoded), pass.linear("v", encoded)};
    });
    const Named context = pass.attention("", q, source, heads, {{memory.rows()}}, {false});
    return pass.add("attended", x, pass.linear("attention_out", context));
  }

  Named feed_forward(Pass& pass, const Named& x) const {
    const Named normed = pass.rms_norm("mlp", x, epsilon);
    const Named hidden = pass.linear("hidden", normed);
    const Named neurons =
        gated ? pass.multiply("neurons", pass.activate("opening", pass.linear("gate", normed), activation), hidden)
              : pass.activate("neurons", hidden, activation);
    return pass.add("stream_out", x, pass.linear("mlp_out", neurons));
  }

  StreamFunction final_norm(const char* part) const {
    return [part, *this](Pass& pass, const Named& x) { return pass.rms_norm(part, x, epsilon); };
  }
};

void add_t5_stage(WeightList& list, const ModelShape& shape, const T5& model, const std::string& part, int layer) {
  const int inner = shape.heads * shape.head_width;
  const std::string block = (part == "encoder" ? part : "decoder") + ".block." + std::to_string(layer) + ".layer.";
  const std::string attention = part == "cross" ? "EncDecAttention." : "SelfAttention.";
  list.own_prefix = layer_prefix(part, layer + 1);
  list.file_prefix = block + (part == "cross" ? "1." : "0.");
  list.add_norm("layer_norm", "attention", shape.width, false);
  for (const char* name : {"q", "k", "v"}) list.add_linear(attention + name, name, shape.width, inner, false);
  list.add_linear(attention + "o", "attention_out", inner, shape.width, false);
  if (part == "decoder") return;
  list.file_prefix = block + (part == "cross" ? "2." : "1.");
  list.add_norm("layer_norm", "mlp", shape.width, false);
  list.file_prefix += "DenseReluDense.";
  if (model.gated) list.add_linear("wi_0", "gate", shape.width, shape.hidden, false);
  list.add_linear(model.gated ? "wi_1" : "wi", "hidden", shape.width, shape.hidden, false);
  list.add_linear("wo", "mlp_out", shape.hidden, shape.width, false);
}

WeightList t5_weights(const ModelShape& shape, const T5& model) {
  WeightList list{.ignored = {"encoder.embed_tokens.", "decoder.embed_tokens.",
                              "decoder.block.0.layer.1.EncDecAttention.relative"}};
  list.add_table("shared", "tokens", shape.width, shape.vocabulary);
  // In T5's config, tie_word_embeddings says only whether the decoder's output is scaled.
  list.add_table("lm_head", "unembedding", shape.width, shape.vocabulary);
  list.sources.back().tied_to = "shared.weight";
  for (const std::string part : {"encoder", "decoder"}) {
    list.add_norm(part + ".final_layer_norm", part, shape.width, false);
    list.add_table(part + ".block.0.layer.0.SelfAttention.relative_attention_bias", part + "_distances", shape.heads,
                   model.buckets);
  }
  for (int layer = 0; layer < shape.encoder_layers; ++layer) add_t5_stage(list, shape, model, "encoder", layer);
  for (int layer = 0; layer < shape.decoder_layers; ++layer) {
    for (const char* part : {"decoder", "cross"}) add_t5_stage(list, shape, model, part, layer);
  }
  return list;
}

}  // namespace

ModelPlan t5(const Config& config) {
  ModelShape shape{.architecture = "t5",
                   .encoder_layers = config.size("num_layers", kMostModelLayers, 6),
                   .heads = config.size("num_heads", kMostModelHeads, 8),
                   .width = config.size("d_model", kMostModelWidth, 512),
                   .head_width = config.size("d_kv", 256, 64),
                   .hidden = config.size("d_ff", kMostModelHidden, 2048),
                   .vocabulary = config.size("vocab_size", kMostModelVocabulary, 32'128),
                   .positions = kMostModelPositions};
  shape.decoder_layers = config.size("num_decoder_layers", kMostModelLayers, shape.encoder_layers);
  const bool gated = config.text("feed_forward_proj") == "gated-gelu";
  const T5 model{shape.heads,
                 config.positive("layer_norm_epsilon", 1e-6F),
                 gated,
                 config.size("relative_attention_num_buckets", 1024, 32),
                 config.size("relative_attention_max_distance", kMostModelPositions, 128),
                 config.activation("dense_act_fn", gated ? Activation::kGelu : Activation::kRelu)};
  if (!model.gated) config.require("feed_forward_proj", "relu");
  config.require("is_gated_act", model.gated ? "true" : "false");
  if (model.buckets < 4 || model.furthest <= model.buckets / 2)
    throw Refusal("config.json", "model-file", {{"detail", "relative_attention_num_buckets"}});
  const bool tied = config.flag("tie_word_embeddings", true);
  const float shrink = config.flag("scale_decoder_outputs", tied) ? 1 / std::sqrt(static_cast<float>(shape.width)) : 1;

  TextNetwork network{.shape = shape,
                      .start_id = config.id("decoder_start_token_id", shape.vocabulary, 0),
                      .end_id = config.id("eos_token_id", shape.vocabulary, 1)};
  network.embed = [](Pass& pass, const ModelWeights& weights, std::span<const int> ids) {
    return pass.constant("token_vectors", weights.look_up("tokens", ids));
  };
  network.encode = [model](ActivationCache& activations, int layer, const Matrix& x) {
    const Matrix bias = model.position_bias(activations.weights(), "encoder", 0, x.rows());
    return activations.run("encoder", layer, [=](Pass& pass) {
      return model.feed_forward(pass, model.self_attention(pass, x, bias, false));
    });
  };
  network.finish_encoding = model.final_norm("encoder");
  network.decode = [model](ActivationCache& activations, int layer, const Matrix& x, int first, const Matrix& memory) {
    const Matrix bias = model.position_bias(activations.weights(), "decoder", first, x.rows());
    const Matrix y =
        activations.run("decoder", layer, [=](Pass& pass) { return model.self_attention(pass, x, bias, true); }, first);
    return activations.run(
        "cross", layer, [=](Pass& pass) { return model.feed_forward(pass, model.cross_attention(pass, y, memory)); },
        first);
  };
  network.output = {model.final_norm("decoder"), shrink};
  network.distance_bias = [model](const auto& weights, const auto& part, int reach) {
    return model.distance_bias(weights, part, reach);
  };
  return text_plan(network, t5_weights(shape, model));
}

}  // namespace dikkat
