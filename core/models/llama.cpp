// Llama: positions turn the queries and keys, RMSNorm, a gated MLP, and heads that share keys and values.
#include "base/refusal.hpp"
#include "models/architecture.hpp"

namespace dikkat {
namespace {

Named llama_layer(Pass& pass, const Named& x, const Rotation& rotation, int heads, float epsilon) {
  const Named read = pass.rms_norm("attention", x, epsilon);
  const Named q = pass.rotate("q_turned", pass.linear("q", read), rotation);
  const Named k = pass.rotate("k_turned", pass.linear("k", read), rotation);
  const KeysAndValues memory = pass.extend({k, pass.linear("v", read)}, 1);
  const Named context = pass.attention("", q, memory, heads, {{memory.k.value.rows()}, true, rotation.first});
  const Named attended = pass.add("attended", x, pass.linear("attention_out", context));

  const Named reread = pass.rms_norm("mlp", attended, epsilon);
  const Named opening = pass.activate("opening", pass.linear("gate", reread), Activation::kSilu);
  const Named neurons = pass.multiply("neurons", opening, pass.linear("hidden", reread));
  return pass.add("stream_out", attended, pass.linear("mlp_out", neurons));
}

std::vector<WeightSource> llama_sources(const DecoderShape& shape, const Config& config) {
  constexpr auto kLayout = WeightSource::kOutputsByInputs;
  const int width = shape.width;
  std::vector<WeightSource> all{{"embed_tokens.weight", {"tokens"}, kLayout, width, shape.vocabulary},
                                {.tensor = "norm.weight", .names = {"final_gamma"}, .outputs = width}};
  if (!config.flag("tie_word_embeddings", false))
    all.push_back({"lm_head.weight", {"unembedding"}, kLayout, width, shape.vocabulary});
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string theirs = "layers." + std::to_string(layer) + ".";
    const std::string ours = layer_prefix(layer);
    const auto linear = [&](const std::string& tensor, const std::string& name, int inputs, int outputs) {
      all.push_back({theirs + tensor + ".weight", {ours + name + "_w"}, kLayout, inputs, outputs});
      if (config.flag(tensor.starts_with("mlp") ? "mlp_bias" : "attention_bias", false))
        all.push_back({.tensor = theirs + tensor + ".bias", .names = {ours + name + "_b"}, .outputs = outputs});
    };
    all.push_back({.tensor = theirs + "input_layernorm.weight", .names = {ours + "attention_gamma"}, .outputs = width});
    linear("self_attn.q_proj", "q", width, shape.heads * shape.head_width);
    linear("self_attn.k_proj", "k", width, shape.key_heads * shape.head_width);
    linear("self_attn.v_proj", "v", width, shape.key_heads * shape.head_width);
    linear("self_attn.o_proj", "attention_out", shape.heads * shape.head_width, width);
    all.push_back(
        {.tensor = theirs + "post_attention_layernorm.weight", .names = {ours + "mlp_gamma"}, .outputs = width});
    linear("mlp.gate_proj", "gate", width, shape.hidden);
    linear("mlp.up_proj", "hidden", width, shape.hidden);
    linear("mlp.down_proj", "mlp_out", shape.hidden, width);
  }
  return all;
}

}  // namespace

Architecture llama(const Config& config) {
  config.require("hidden_act", "silu");
  config.require("rope_scaling", "");
  const Config rope = config.section("rope_parameters");
  rope.require("rope_type", "default");
  DecoderShape shape{.layers = config.size("num_hidden_layers", kMostDecoderLayers),
                     .heads = config.size("num_attention_heads", kMostDecoderHeads),
                     .width = config.size("hidden_size", kMostModelWidth),
                     .hidden = config.size("intermediate_size", kMostModelHidden),
                     .vocabulary = config.size("vocab_size", kMostModelVocabulary),
                     .positions = config.size("max_position_embeddings", kMostModelPositions, 2048)};
  shape.key_heads = config.size("num_key_value_heads", kMostDecoderHeads, shape.heads);
  shape.head_width = config.size("head_dim", 256, shape.width / shape.heads);
  if (shape.heads % shape.key_heads != 0 || shape.head_width % 2 != 0 || shape.head_width == 0)
    throw Refusal("config.json", "model-file", {{"detail", "num_attention_heads, num_key_value_heads, head_dim"}});
  const float epsilon = config.positive("rms_norm_eps", 1e-6F);
  const float base = rope.positive("rope_theta", config.positive("rope_theta", 10'000));
  return {shape, "model.", llama_sources(shape, config),
          [=](Pass& pass, const Named& x, int first) {
            return llama_layer(pass, x, {shape.head_width, base, first}, shape.heads, epsilon);
          },
          [=](Pass& pass, const Named& x) { return pass.rms_norm("final", x, epsilon); }};
}

}  // namespace dikkat
