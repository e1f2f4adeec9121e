// GPT-NeoX, which Pythia is: only a part of each head is rotated, and the MLP may work beside attention, not after it.
#include "base/refusal.hpp"
#include "models/architecture.hpp"
#include "models/rope_scaling.hpp"

namespace dikkat {
namespace {

struct NeoxLayer {
  int heads = 0;
  Rotation rotation;
  float epsilon = 0;
  Activation activation = Activation::kExactGelu;
  bool parallel = true;

  Named operator()(Pass& pass, const Named& x, int first) const {
    Rotation here = rotation;
    here.first = first;
    const Named normed = pass.layer_norm("attention", x, epsilon);
    const Named q = pass.rotate("q_turned", pass.linear("q", normed), here);
    const Named k = pass.rotate("k_turned", pass.linear("k", normed), here);
    const KeysAndValues memory = pass.extend({k, pass.linear("v", normed)}, 1);
    const Named context = pass.attention("", q, memory, heads, {{memory.k.value.rows()}, true, first});
    const Named attended = pass.add("attended", x, pass.linear("attention_out", context));

    const Named hidden = pass.linear("hidden", pass.layer_norm("mlp", parallel ? x : attended, epsilon));
    const Named neurons = pass.activate("neurons", hidden, activation);
    return pass.add("stream_out", attended, pass.linear("mlp_out", neurons));
  }
};

WeightList neox_weights(const ModelShape& shape, const Config& config) {
  const int width = shape.width;
  const bool biased = config.flag("attention_bias", true);
  WeightList list{.renamings = {{"gpt_neox.", ""}, {"lm_head.", "embed_out."}}};
  list.add_table("embed_in", "tokens", width, shape.vocabulary);
  list.add_norm("final_layer_norm", "final", width);
  list.add_table("embed_out", "unembedding", width, shape.vocabulary);
  if (config.flag("tie_word_embeddings", false)) list.sources.back().tied_to = "embed_in.weight";
  for (int layer = 0; layer < shape.decoder_layers; ++layer) {
    list.file_prefix = "layers." + std::to_string(layer) + ".";
    list.own_prefix = layer_prefix("decoder", layer + 1);
    list.add_norm("input_layernorm", "attention", width);
    list.add_linear("attention.query_key_value", "q", width, width, biased);
    for (WeightSource& source : std::span(list.sources).last(biased ? 2 : 1)) {
      const char* suffix = source.layout == WeightSource::kVector ? "_b" : "_w";
      for (const char* name : {"k", "v"}) source.names.push_back(list.own_prefix + name + suffix);
      source.interleaved = shape.head_width;
    }
    list.add_linear("attention.dense", "attention_out", width, width, biased);
    list.add_norm("post_attention_layernorm", "mlp", width);
    list.add_linear("mlp.dense_h_to_4h", "hidden", width, shape.hidden);
    list.add_linear("mlp.dense_4h_to_h", "mlp_out", shape.hidden, width);
  }
  return list;
}

Rotation neox_rotation(const Config& config, const ModelShape& shape) {
  const Config rope = rope_settings(config);
  const int head_width = shape.head_width;
  const float part = rope.positive("partial_rotary_factor", config.positive("rotary_pct", 0.25F));
  const int turned = part <= 1 ? static_cast<int>(static_cast<float>(head_width) * part) : 0;
  if (turned == 0 || turned % 2 != 0) throw Refusal("config.json", "model-file", {{"detail", "rotary_pct"}});
  const float base = rope.positive("rope_theta", config.positive("rotary_emb_base", 10'000));
  return with_scaling({.head_width = head_width, .base = base, .partial = turned}, config, shape.positions);
}

}  // namespace

ModelPlan gpt_neox(const Config& config) {
  ModelShape shape{.architecture = "gpt_neox",
                   .decoder_layers = config.size("num_hidden_layers", kMostModelLayers),
                   .heads = config.size("num_attention_heads", kMostModelHeads),
                   .width = config.size("hidden_size", kMostModelWidth),
                   .hidden = config.size("intermediate_size", kMostModelHidden),
                   .vocabulary = config.size("vocab_size", kMostModelVocabulary),
                   .positions = config.size("max_position_embeddings", kMostModelPositions, 2048),
                   .rotary = true};
  if (shape.width % shape.heads != 0)
    throw Refusal("config.json", "model-file", {{"detail", "hidden_size / num_attention_heads"}});
  shape.key_heads = shape.heads;
  shape.head_width = shape.width / shape.heads;
  const float epsilon = config.positive("layer_norm_eps", 1e-5F);
  const NeoxLayer layer{shape.heads, neox_rotation(config, shape), epsilon,
                        config.activation("hidden_act", Activation::kExactGelu),
                        config.flag("use_parallel_residual", true)};
  return decoder_plan({shape, layer, [=](Pass& pass, const Named& x) { return pass.layer_norm("final", x, epsilon); },
                       config.ids("eos_token_id", 2)},
                      neox_weights(shape, config));
}

}  // namespace dikkat
