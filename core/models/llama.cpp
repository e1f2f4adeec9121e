// Llama: rotary position embeddings, RMSNorm, a gated MLP, and heads that share keys and values.
// Qwen2 adds a bias to its queries, keys and values. Qwen3 norms each head's query and key.
#include "base/refusal.hpp"
#include "models/architecture.hpp"
#include "models/rope_scaling.hpp"

namespace dikkat {
namespace {

// The names of the results are also those of their figures, which users and lessons refer to.
Named llama_layer(Pass& pass, const Named& x, const Rotation& rotation, int heads, float epsilon, bool norms_heads) {
  const Named normed = pass.rms_norm("attention", x, epsilon);
  const auto projected = [&](const std::string& name) {
    const Named product = pass.linear(name, normed);
    return norms_heads ? pass.rms_norm(name, product, epsilon, rotation.head_width) : product;
  };
  const Named q = pass.rotate("q_turned", projected("q"), rotation);
  const Named k = pass.rotate("k_turned", projected("k"), rotation);
  const KeysAndValues memory = pass.extend({k, pass.linear("v", normed)}, 1);
  const Named context = pass.attention("", q, memory, heads, {{memory.k.value.rows()}, true, rotation.first});
  const Named attended = pass.add("attended", x, pass.linear("attention_out", context));

  const Named mlp_in = pass.rms_norm("mlp", attended, epsilon);
  const Named gate = pass.activate("opening", pass.linear("gate", mlp_in), Activation::kSilu);
  const Named neurons = pass.multiply("neurons", gate, pass.linear("hidden", mlp_in));
  return pass.add("stream_out", attended, pass.linear("mlp_out", neurons));
}

WeightList llama_weights(const ModelShape& shape, const Config& config) {
  const int width = shape.width;
  const bool out_biased = shape.architecture != "qwen2" && config.flag("attention_bias", false);
  const bool biased = shape.architecture == "qwen2" || out_biased;
  const bool mlp_biased = shape.architecture == "llama" && config.flag("mlp_bias", false);
  WeightList list{.renamings = {{"model.", ""}}};
  list.add_table("embed_tokens", "tokens", width, shape.vocabulary);
  list.add_norm("norm", "final", width, false);
  list.add_table("lm_head", "unembedding", width, shape.vocabulary);
  if (config.flag("tie_word_embeddings", false)) list.sources.back().tied_to = "embed_tokens.weight";
  for (int layer = 0; layer < shape.decoder_layers; ++layer) {
    list.file_prefix = "layers." + std::to_string(layer) + ".";
    list.own_prefix = layer_prefix("decoder", layer + 1);
    list.add_norm("input_layernorm", "attention", width, false);
    list.add_linear("self_attn.q_proj", "q", width, shape.heads * shape.head_width, biased);
    list.add_linear("self_attn.k_proj", "k", width, shape.key_heads * shape.head_width, biased);
    list.add_linear("self_attn.v_proj", "v", width, shape.key_heads * shape.head_width, biased);
    list.add_linear("self_attn.o_proj", "attention_out", shape.heads * shape.head_width, width, out_biased);
    if (shape.architecture == "qwen3") {
      list.add_norm("self_attn.q_norm", "q", shape.head_width, false);
      list.add_norm("self_attn.k_norm", "k", shape.head_width, false);
    }
    list.add_norm("post_attention_layernorm", "mlp", width, false);
    list.add_linear("mlp.gate_proj", "gate", width, shape.hidden, mlp_biased);
    list.add_linear("mlp.up_proj", "hidden", width, shape.hidden, mlp_biased);
    list.add_linear("mlp.down_proj", "mlp_out", shape.hidden, width, mlp_biased);
  }
  return list;
}

}  // namespace

ModelPlan llama(const Config& config) {
  config.require("hidden_act", "silu");
  config.require("use_sliding_window", "false");
  if (config.text("layer_types").find("sliding") != std::string::npos) throw config.unsupported("layer_types");
  const Config rope = rope_settings(config);
  for (const Config* settings : {&config, &rope}) {
    if (settings->positive("partial_rotary_factor", 1) != 1) throw settings->unsupported("partial_rotary_factor");
  }
  const bool is_qwen3 = config.architecture() == "qwen3";
  ModelShape shape{.architecture = config.architecture(),
                   .decoder_layers = config.size("num_hidden_layers", kMostModelLayers),
                   .heads = config.size("num_attention_heads", kMostModelHeads),
                   .width = config.size("hidden_size", kMostModelWidth),
                   .hidden = config.size("intermediate_size", kMostModelHidden),
                   .vocabulary = config.size("vocab_size", kMostModelVocabulary),
                   .positions = config.size("max_position_embeddings", kMostModelPositions, 2048),
                   .rotary = true};
  shape.key_heads = config.size("num_key_value_heads", kMostModelHeads, shape.heads);
  shape.head_width = config.size("head_dim", 256, is_qwen3 ? 128 : shape.width / shape.heads);
  if (shape.heads % shape.key_heads != 0 || shape.head_width % 2 != 0 || shape.head_width == 0)
    throw Refusal("config.json", "model-file", {{"detail", "num_attention_heads, num_key_value_heads, head_dim"}});
  const float epsilon = config.positive("rms_norm_eps", 1e-6F);
  const float base = rope.positive("rope_theta", config.positive("rope_theta", 10'000));
  const Rotation rotation = with_scaling({shape.head_width, base}, config, shape.positions);
  return decoder_plan({shape,
                       [=](Pass& pass, const Named& x, int first) {
                         Rotation from_first = rotation;
                         from_first.first = first;
                         return llama_layer(pass, x, from_first, shape.heads, epsilon, is_qwen3);
                       },
                       [=](Pass& pass, const Named& x) { return pass.rms_norm("final", x, epsilon); },
                       config.ids("eos_token_id", shape.architecture == "llama" ? 2 : -1)},
                      llama_weights(shape, config));
}

}  // namespace dikkat
