#include "models/pooling_files.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "models/file_checks.hpp"
#include "text/unicode.hpp"

namespace dikkat {
namespace {

// Attention over more than this would take too much of a page's memory.
constexpr double kMostPooledTokens = 2048;

Refusal cannot_pool(const std::string& file, const std::string& what) {
  return {file, "model-unsupported", {{"what", excerpt(what)}}};
}

// Normalize changes no cosine. Any other module, such as Dense, has weights of its own.
void check_modules(const Json& modules) {
  for (const Json& module : modules) {
    const Json type = module.is_object() ? module.value("type", Json()) : Json();
    if (!type.is_string()) throw Refusal("modules.json", "model-damaged");
    const std::string path = type;
    const std::string kind = path.substr(path.rfind('.') + 1);
    if (kind != "Transformer" && kind != "Pooling" && kind != "Normalize") throw cannot_pool("modules.json", kind);
  }
}

// Newer files name the mode, and older ones have a flag for each. Several modes stand for their vectors side by side.
std::string pooling_mode(const Json& config) {
  constexpr std::string_view kFlag = "pooling_mode_";
  Words modes;
  for (const auto& [name, value] : config.items()) {
    if (name.starts_with(kFlag) && value == true) modes.push_back(name.substr(kFlag.size()));
  }
  if (config.contains("pooling_mode")) {
    modes.clear();
    for (const Json& mode : config.at("pooling_mode"))
      modes.push_back(mode.is_string() ? mode.get<std::string>() : mode.dump());
  }
  const std::string mode = modes.empty() ? "mean" : join(modes, ", ");
  for (const std::string known : {"mean", "cls", "max"}) {
    if (mode == known || mode == known + "_token" || mode == known + "_tokens") return known;
  }
  throw cannot_pool("1_Pooling/config.json", "pooling_mode: " + mode);
}

}  // namespace

Pooling read_pooling(const std::map<std::string, std::string>& files) {
  const auto object_in = [&](const std::string& file) {
    const Json json = files.contains(file) ? parse_model_json(files.at(file), file) : Json::object();
    if (!json.is_object()) throw Refusal(file, "model-damaged");
    return json;
  };
  if (files.contains("modules.json")) check_modules(parse_model_json(files.at("modules.json"), "modules.json"));
  const Json reader = object_in("sentence_bert_config.json");
  Pooling pooling{.mode = pooling_mode(object_in("1_Pooling/config.json")),
                  .lower_case = reader.value("do_lower_case", Json()) == true,
                  .from_files = files.contains("1_Pooling/config.json")};
  Json most = reader.value("max_seq_length", Json());
  // Newer versions keep the length with the tokenizer. With neither, the model's positions set it.
  if (most.is_null() && pooling.from_files)
    most = object_in("tokenizer_config.json").value("model_max_length", Json(kMostPooledTokens));
  if (most.is_null()) return pooling;
  if (!most.is_number() || most < 2) throw cannot_pool("sentence_bert_config.json", "max_seq_length: " + most.dump());
  pooling.most_tokens = static_cast<int>(std::min(most.get<double>(), kMostPooledTokens));
  return pooling;
}

}  // namespace dikkat
