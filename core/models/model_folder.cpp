#include "models/model_folder.hpp"

#include <algorithm>

#include "models/file_checks.hpp"
#include "models/plan.hpp"
#include "models/tokenizers/bare_vocabulary.hpp"

namespace dikkat {
namespace {

constexpr std::size_t kMostShards = 1000;

Refusal missing_file(const std::string& file) { return {file, "model-files"}; }

std::string spelled_out(const Tokenizer& tokenizer, const std::vector<int>& ids) {
  std::string text;
  for (const int id : ids) text += tokenizer.bytes_of(id);
  return text;
}

// Whether the model takes the text, with no character dropped or unknown.
bool reads_whole(const Tokenizer& tokenizer, const ModelShape& shape, const std::string& text) try {
  const std::vector<int> ids = tokenizer.encode(text);
  const auto letters = [](const std::string& all) {
    return replaced(replaced(lower_case(all, false), " ", ""), "##", "");
  };
  const auto is_known = [&](int id) { return id != tokenizer.unknown() && id < shape.vocabulary; };
  return is_utf8(text) && !ids.empty() && count_of(ids) <= shape.positions && std::ranges::all_of(ids, is_known) &&
         letters(spelled_out(tokenizer, ids)).find(letters(text)) != std::string::npos;
} catch (const Refusal&) {
  return false;
}

// A model that a student has trained may know neither these words nor all of their letters. It gets tokens of its own.
std::string opening_text_for(const Tokenizer& tokenizer, const ModelShape& shape) {
  Words texts{"The cat sat on the", "the cat sat on the", "the cat"};
  if (shape.decoder_layers == 0)
    texts.insert(texts.begin(),
                 "The cat sat on the " + (tokenizer.mask() < 0 ? "mat" : tokenizer.bytes_of(tokenizer.mask())) + ".");
  if (shape.architecture == "t5") texts.insert(texts.begin(), "translate English to German: The cat sleeps.");
  for (int count = 6; count > 0; --count) {
    std::vector<int> ids;
    for (int id = tokenizer.size() / 2; id < tokenizer.size() && count_of(ids) < count; ++id) ids.push_back(id);
    texts.emplace_back(trimmed(spelled_out(tokenizer, ids)));
  }
  const auto found =
      std::ranges::find_if(texts, [&](const std::string& text) { return reads_whole(tokenizer, shape, text); });
  return found == texts.end() ? texts.front() : *found;
}

}  // namespace

std::string read_tokenizer(const ModelFolder& folder) {
  if (folder.size_of("tokenizer.json")) return folder.read("tokenizer.json");
  if (!folder.size_of("vocab.txt")) throw Refusal("tokenizer.json", "model-no-tokenizer");
  const auto if_there = [&](const char* file) { return folder.size_of(file) ? folder.read(file) : ""; };
  return tokenizer_from_vocabulary(folder.read("vocab.txt"), if_there("tokenizer_config.json"),
                                   if_there("added_tokens.json"));
}

Words shards_in(std::string_view index) {
  const Json json = parse_model_json(index, kShardIndex);
  Words shards;
  for (const Json& file : json.is_object() ? json.value("weight_map", Json()) : Json()) {
    const std::string name = file.is_string() ? file.get<std::string>() : "";
    // A name must not lead out of the model's folder.
    const bool is_plain = name.find_first_of("/\\?#%") == std::string::npos && is_weights_file(name);
    if (!is_plain || shards.size() > kMostShards) throw Refusal(kShardIndex, "model-damaged");
    if (std::ranges::count(shards, name) == 0) shards.push_back(name);
  }
  if (shards.empty()) throw Refusal(kShardIndex, "model-damaged");
  std::ranges::sort(shards);
  return shards;
}

Words weight_files(const ModelFolder& folder) {
  if (folder.size_of("model.safetensors")) return {"model.safetensors"};
  if (folder.size_of(kShardIndex)) return shards_in(folder.read(kShardIndex));
  for (const char* pickle : {"pytorch_model.bin", "pytorch_model.bin.index.json"}) {
    if (folder.size_of(pickle)) throw Refusal("pytorch_model.bin", "model-pickle");
  }
  throw missing_file("model.safetensors");
}

ModelVerdict judge_model(std::string_view config_text, std::string_view tokenizer, double weight_bytes) {
  const Config config(config_text);
  const ModelPlan plan = plan_from(config);
  ModelVerdict verdict{use_of(config.architecture()), weight_bytes + static_cast<double>(tokenizer.size())};
  double weights = 0;
  for (const WeightSource& source : plan.weights.sources)
    weights += 1.0 * source.inputs * source.outputs * count_of(source.names);
  // Weights keep their precision, and a file may hold tensors that are not loaded. docs/measurements.md has the rest.
  const double loaded = std::min(weight_bytes, 4 * weights);
  verdict.memory = 1.15 * loaded + 8.0 * static_cast<double>(tokenizer.size()) + 20e6;
  if (verdict.use == Use::kDetection) return verdict;
  check_tokenizer_text(tokenizer);
  verdict.text = opening_text_for(Tokenizer(tokenizer), plan.shape);
  return verdict;
}

ModelVerdict judge_model(const ModelFolder& folder) {
  if (!folder.size_of("config.json"))
    throw folder.size_of("adapter_config.json") ? Refusal("adapter_config.json", "model-adapter")
                                                : missing_file("config.json");
  const std::string config = folder.read("config.json");
  const bool reads_text = use_of(plan_from(Config(config)).shape.architecture) != Use::kDetection;
  double weight_bytes = 0;
  for (const std::string& file : weight_files(folder)) {
    const std::optional<double> size = folder.size_of(file);
    if (!size) throw missing_file(file);
    weight_bytes += *size;
  }
  return judge_model(config, reads_text ? read_tokenizer(folder) : "", weight_bytes);
}

}  // namespace dikkat
