// BERT: an encoder with learned positions, and perhaps a head that guesses a hidden token. DistilBERT has no segments.
// RoBERTa and XLM-RoBERTa count their positions from after the padding token's id.
#include <algorithm>

#include "base/refusal.hpp"
#include "models/encoders/text_network.hpp"
#include "models/post_norm_layer.hpp"

namespace dikkat {
namespace {

// What a family calls its tensors.
struct BertNames {
  const char* body;
  const char* layers;
  std::array<const char*, 4> attention;  // q, k, v and the output
  const char* attention_norm;
  std::array<const char*, 2> mlp;
  const char* mlp_norm;
  // The head that guesses.
  const char* guess;
  const char* guess_norm;
  const char* token_bias;
  std::string output;
};

BertNames bert_names(const std::string& architecture) {
  if (architecture == "distilbert") {
    return {"distilbert.",
            "transformer.layer.",
            {"attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin"},
            "sa_layer_norm",
            {"ffn.lin1", "ffn.lin2"},
            "output_layer_norm",
            "vocab_transform",
            "vocab_layer_norm",
            "vocab_projector.bias",
            "vocab_projector"};
  }
  const bool is_bert = architecture == "bert";
  return {is_bert ? "bert." : "roberta.",
          "encoder.layer.",
          {"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"},
          "attention.output.LayerNorm",
          {"intermediate.dense", "output.dense"},
          "output.LayerNorm",
          is_bert ? "cls.predictions.transform.dense" : "lm_head.dense",
          is_bert ? "cls.predictions.transform.LayerNorm" : "lm_head.layer_norm",
          is_bert ? "cls.predictions.bias" : "lm_head.bias",
          is_bert ? "cls.predictions.decoder" : "lm_head.decoder"};
}

struct BertEmbeddings {
  float epsilon = 0;
  int segments = 0;
  int padding = -1;    // RoBERTa's padding token, which has its own id as its position, and is not counted
  int separator = -1;  // what follows the first of these is the second segment, in a model that has two

  Named operator()(Pass& pass, const ModelWeights& weights, std::span<const int> ids) const {
    std::vector<int> positions;
    std::vector<int> segment_of;
    int position = padding;
    int segment = 0;
    for (const int id : ids) {
      positions.push_back(id == padding ? padding : ++position);
      segment_of.push_back(segment);
      if (id == separator && segments > 1) segment = 1;
    }
    const Named tokens = pass.constant("token_vectors", weights.look_up("tokens", ids));
    Named x = pass.add("placed", tokens, pass.constant("position_vectors", weights.look_up("positions", positions)));
    if (segments > 0)
      x = pass.add("embedded", x, pass.constant("segment_vectors", weights.look_up("segments", segment_of)));
    return pass.layer_norm("embedding", x, epsilon);
  }
};

OutputLayer bert_output(Activation activation, float epsilon) {
  return {[=](Pass& pass, const Named& x) {
    return pass.layer_norm("guess", pass.activate("active", pass.linear("guess", x), activation), epsilon);
  }};
}

WeightList bert_weights(const ModelShape& shape, const BertEmbeddings& embeddings, bool guesses, bool tied) {
  const int width = shape.width;
  const BertNames names = bert_names(shape.architecture);
  // The heads of other tasks come after all that is shown.
  WeightList list{
      .renamings = {{names.body, ""}, {"Norm.gamma", "Norm.weight"}, {"Norm.beta", "Norm.bias"}},
      .ignored = {"pooler.", "cls.", "lm_head.", "vocab_", "pre_classifier.", "classifier.", "qa_outputs."}};
  list.file_prefix = "embeddings.";
  list.add_table("word_embeddings", "tokens", width, shape.vocabulary);
  list.add_table("position_embeddings", "positions", width, shape.positions + embeddings.padding + 1);
  if (embeddings.segments > 0) list.add_table("token_type_embeddings", "segments", width, embeddings.segments);
  list.add_norm("LayerNorm", "embedding", width);
  if (guesses) {
    list.file_prefix = "";
    list.add_linear(names.guess, "guess", width, width);
    list.add_norm(names.guess_norm, "guess", width);
    list.add_vector(names.token_bias, "token_bias", shape.vocabulary);
    if (names.output + ".bias" != names.token_bias) {
      list.add_vector(names.output + ".bias", "logit_bias", shape.vocabulary);
      list.sources.back().tied_to = names.token_bias;
    }
    list.add_table(names.output, "unembedding", width, shape.vocabulary);
    if (tied) list.sources.back().tied_to = "embeddings.word_embeddings.weight";
  }
  for (int layer = 0; layer < shape.encoder_layers; ++layer) {
    list.file_prefix = names.layers + std::to_string(layer) + ".";
    list.own_prefix = layer_prefix("encoder", layer + 1);
    for (int i = 0; const char* name : {"q", "k", "v", "attention_out"})
      list.add_linear(names.attention.at(i++), name, width, width);
    list.add_norm(names.attention_norm, "attention", width);
    list.add_linear(names.mlp[0], "hidden", width, shape.hidden);
    list.add_linear(names.mlp[1], "mlp_out", shape.hidden, width);
    list.add_norm(names.mlp_norm, "mlp", width);
  }
  return list;
}

}  // namespace

ModelPlan bert(const Config& config) {
  config.require("position_embedding_type", "absolute");
  config.require("is_decoder", "false");
  config.require("add_cross_attention", "false");
  const bool distilled = config.architecture() == "distilbert";
  const bool is_roberta = config.architecture().ends_with("roberta");
  ModelShape shape{
      .architecture = config.architecture(),
      .encoder_layers = config.size(distilled ? "n_layers" : "num_hidden_layers", kMostModelLayers, distilled ? 6 : 12),
      .heads = config.size(distilled ? "n_heads" : "num_attention_heads", kMostModelHeads, 12),
      .width = config.size(distilled ? "dim" : "hidden_size", kMostModelWidth, 768),
      .hidden = config.size(distilled ? "hidden_dim" : "intermediate_size", kMostModelHidden, 3072),
      .vocabulary = config.size("vocab_size", kMostModelVocabulary, 30'522),
      .positions = config.size("max_position_embeddings", kMostModelVocabulary, 512)};
  if (shape.width % shape.heads != 0)
    throw Refusal("config.json", "model-file", {{"detail", "hidden_size / num_attention_heads"}});
  const PostNormLayer layer{shape.heads, distilled ? 1e-12F : config.positive("layer_norm_eps", 1e-12F),
                            config.activation(distilled ? "activation" : "hidden_act", Activation::kExactGelu)};
  const BertEmbeddings embeddings{layer.epsilon, distilled ? 0 : config.size("type_vocab_size", 64, 2),
                                  is_roberta ? config.id("pad_token_id", shape.positions - 1, 1) : -1};
  shape.positions -= embeddings.padding + 1;
  const std::string classes = config.text("architectures");
  const bool guesses = classes.find("MaskedLM") != std::string::npos || classes.find("PreTrain") != std::string::npos;

  TextNetwork network{shape};
  network.encode = [layer](ActivationCache& activations, int index, const Matrix& stream) {
    return activations.run("encoder", index, [=](Pass& pass) {
      const Named x = pass.constant("stream_in", stream);
      return layer.feed_forward(pass, layer.attend(pass, x, x, x, x));
    });
  };
  if (guesses) network.output = bert_output(is_roberta ? Activation::kExactGelu : layer.activation, layer.epsilon);
  ModelPlan plan =
      text_plan(network, bert_weights(shape, embeddings, guesses, config.flag("tie_word_embeddings", true)));
  plan.open = [network, embeddings](LoadedFiles files) {
    BertEmbeddings own = embeddings;
    own.separator = files.tokenizer->id_of("[SEP]");
    TextNetwork whole = network;
    whole.embed = own;
    return text_plan(std::move(whole), {}).open(std::move(files));
  };
  return plan;
}

}  // namespace dikkat
