// GPT-2: learned positions, LayerNorm before each half of a layer, and an MLP with GELU.
#include "base/refusal.hpp"
#include "models/architecture.hpp"

namespace dikkat {
namespace {

Named gpt2_layer(Pass& pass, const Named& x, int first, int heads, float epsilon, Activation activation) {
  const Named normed = pass.layer_norm("attention", x, epsilon);
  const Named q = pass.linear("q", normed);
  const Named k = pass.linear("k", normed);
  const KeysAndValues memory = pass.extend({k, pass.linear("v", normed)}, 1);
  const Named context = pass.attention("", q, memory, heads, {{memory.k.value.rows()}, true, first});
  const Named attended = pass.add("attended", x, pass.linear("attention_out", context));

  const Named hidden = pass.linear("hidden", pass.layer_norm("mlp", attended, epsilon));
  const Named neurons = pass.activate("neurons", hidden, activation);
  return pass.add("stream_out", attended, pass.linear("mlp_out", neurons));
}

std::vector<WeightSource> gpt2_sources(const ModelShape& shape, bool tied) {
  const int width = shape.width;
  std::vector<WeightSource> all{{"wte.weight", {"tokens"}, WeightSource::kOutputsByInputs, width, shape.vocabulary},
                                {"wpe.weight", {"positions"}, WeightSource::kOutputsByInputs, width, shape.positions}};
  all.push_back({"lm_head.weight", {"unembedding"}, WeightSource::kOutputsByInputs, width, shape.vocabulary});
  if (tied) all.back().tied_to = "wte.weight";
  const auto norm = [&](const std::string& tensor, const std::string& name) {
    all.push_back({.tensor = tensor + ".weight", .names = {name + "_gamma"}, .outputs = width});
    all.push_back({.tensor = tensor + ".bias", .names = {name + "_beta"}, .outputs = width});
  };
  norm("ln_f", "final");
  for (int layer = 0; layer < shape.decoder_layers; ++layer) {
    const std::string file_prefix = "h." + std::to_string(layer) + ".";
    const std::string own_prefix = layer_prefix("decoder", layer + 1);
    const auto linear = [&](const std::string& tensor, const Words& names, int inputs, int outputs) {
      WeightSource matrix{file_prefix + tensor + ".weight", {}, WeightSource::kInputsByOutputs, inputs, outputs};
      WeightSource bias{.tensor = file_prefix + tensor + ".bias", .outputs = outputs};
      for (const std::string& name : names) {
        matrix.names.push_back(own_prefix + name + "_w");
        bias.names.push_back(own_prefix + name + "_b");
      }
      all.insert(all.end(), {matrix, bias});
    };
    norm(file_prefix + "ln_1", own_prefix + "attention");
    linear("attn.c_attn", {"q", "k", "v"}, width, width);
    linear("attn.c_proj", {"attention_out"}, width, width);
    norm(file_prefix + "ln_2", own_prefix + "mlp");
    linear("mlp.c_fc", {"hidden"}, width, shape.hidden);
    linear("mlp.c_proj", {"mlp_out"}, shape.hidden, width);
  }
  return all;
}

}  // namespace

ModelPlan gpt2(const Config& config) {
  const Activation activation = config.activation("activation_function", Activation::kGelu);
  config.require("add_cross_attention", "false");
  config.require("scale_attn_weights", "true");
  config.require("scale_attn_by_inverse_layer_idx", "false");
  ModelShape shape{.architecture = "gpt2",
                   .decoder_layers = config.size("n_layer", kMostModelLayers, 12),
                   .heads = config.size("n_head", kMostModelHeads, 12),
                   .width = config.size("n_embd", kMostModelWidth, 768),
                   .vocabulary = config.size("vocab_size", kMostModelVocabulary, 50'257),
                   .positions = config.size("n_positions", kMostModelVocabulary, 1024)};
  if (shape.width % shape.heads != 0) throw Refusal("config.json", "model-file", {{"detail", "n_embd / n_head"}});
  shape.key_heads = shape.heads;
  shape.head_width = shape.width / shape.heads;
  shape.hidden = config.size("n_inner", kMostModelHidden, 4 * shape.width);
  const float epsilon = config.positive("layer_norm_epsilon", 1e-5F);
  return decoder_plan({shape,
                       [=](Pass& pass, const Named& x, int first) {
                         return gpt2_layer(pass, x, first, shape.heads, epsilon, activation);
                       },
                       [=](Pass& pass, const Named& x) { return pass.layer_norm("final", x, epsilon); },
                       config.ids("eos_token_id", 50'256)},
                      {gpt2_sources(shape, config.flag("tie_word_embeddings", true)), {{"transformer.", ""}}});
}

}  // namespace dikkat
