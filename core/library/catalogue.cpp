#include "library/catalogue.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "resources.hpp"
#include "text/json_reader.hpp"

namespace dikkat {
namespace {

constexpr std::size_t kLongestName = 96;

bool may_be_in_name(unsigned char c) { return (c < 0x80 && std::isalnum(c) != 0) || c == '-' || c == '_' || c == '.'; }

const std::vector<ListedModel>& listed_models() {
  static const std::vector<ListedModel> all = [] {
    std::vector<ListedModel> models;
    const Json catalogue = parse_json(resource("core/library/catalogue.json"), "catalogue");
    for (const auto& [its_name, entry] : catalogue.items()) {
      models.push_back({its_name, entry.at("label"), entry.at("licence"), entry.at("revision")});
      for (const auto& [file, facts] : entry.at("files").items())
        models.back().files[file] = {facts.at(0), facts.at(1)};
      if (const Json chat = entry.value("chat", Json()); chat.is_object())
        models.back().chat = {chat.at("message"), chat.at("reply"), chat.at("system")};
    }
    return models;
  }();
  return all;
}

}  // namespace

const ListedModel* listed_model(std::string_view name) {
  const auto found = std::ranges::find(listed_models(), name, &ListedModel::name);
  return found == listed_models().end() ? nullptr : &*found;
}

std::string name_for_files(std::string_view folder, const std::map<std::string, double>& sizes) {
  const auto found = std::ranges::find_if(listed_models(), [&](const ListedModel& model) {
    return std::ranges::all_of(sizes, [&](const auto& size) {
      return model.files.contains(size.first) && model.files.at(size.first).bytes == size.second;
    });
  });
  if (!sizes.empty() && found != listed_models().end()) return found->name;
  std::string name;
  for (const char byte : folder.substr(0, kLongestName)) {
    if (may_be_in_name(byte) && (byte != '.' || !name.empty())) name += byte;
    if (byte == ' ') name += '-';
  }
  return "local/" + (name.empty() ? "files" : name);
}

std::string model_named_by(std::string_view text) {
  text = trimmed(text);
  Words parts = split(text.substr(0, text.find_first_of("?#")), '/');
  const auto hub = std::ranges::find_if(parts, [](const std::string& part) {
    return part == "huggingface.co" || part == "www.huggingface.co" || part == "hf.co";
  });
  if (hub == parts.end()) return std::string(text);
  parts.erase(parts.begin(), hub + 1);
  // An old name has no owner, and what follows a name is a page of that model.
  const bool has_owner = parts.size() > 1 && !parts[1].empty() && parts[1] != "tree" && parts[1] != "blob";
  parts.resize(has_owner ? 2 : 1);
  return join(parts, "/");
}

std::string model_label(const std::string& name) {
  return listed_model(name) != nullptr ? listed_model(name)->label : name;
}

Words model_files(Use use) {
  if (use == Use::kTokenizer) return {"tokenizer.json"};
  if (use == Use::kDetection) return {"config.json", "model.safetensors"};
  return {"config.json", "tokenizer.json", "model.safetensors"};
}

Words pooling_files(const std::string& model, Use use) {
  if (use != Use::kEncoding) return {};
  Words files{"modules.json", "1_Pooling/config.json", "sentence_bert_config.json", "tokenizer_config.json"};
  if (const ListedModel* listed = listed_model(model))
    std::erase_if(files, [&](const std::string& file) { return !listed->files.contains(file); });
  return files;
}

Words revisions_of(const std::string& model) {
  const ListedModel* listed = listed_model(model);
  return listed != nullptr ? Words{listed->revision, "main"} : Words{"main"};
}

double listed_size(const std::string& model, Use use) {
  const ListedModel* listed = listed_model(model);
  double bytes = 0;
  for (const std::string& file : model_files(use)) {
    if (listed == nullptr || !listed->files.contains(file)) return 0;
    bytes += listed->files.at(file).bytes;
  }
  return bytes;
}

void check_model_name(const std::string& parameter, const std::string& name) {
  const auto is_plain = [](const std::string& part) {
    return !part.empty() && part.size() <= kLongestName && part.front() != '.' &&
           std::ranges::all_of(part, may_be_in_name);
  };
  const Words parts = split(name, '/');
  if (name.empty() || parts.size() > 2 || join(parts, "/") != name || !std::ranges::all_of(parts, is_plain))
    throw Refusal(parameter, "model-name", {{"got", excerpt(name, 60)}});
}

}  // namespace dikkat
