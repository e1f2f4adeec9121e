#include "models/tokenizers/bare_vocabulary.hpp"

#include "models/config.hpp"
#include "models/file_checks.hpp"
#include "models/tokenizers/components.hpp"

namespace dikkat {
namespace {

using tokenizers::Spec;

constexpr const char* kSettingsFile = "tokenizer_config.json";

// A token's id is the number of its line.
Spec numbered_lines(std::string_view text) {
  check_file_start("vocab.txt", text);
  if (text.size() > kLargestTokenizer || !is_utf8(text)) throw Refusal("vocab.txt", "model-damaged");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Spec ids = Spec::object();
  for (int id = 0; !text.empty(); ++id) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    ids[std::string(line)] = id;
  }
  return ids;
}

// It is written as a string, or as an object that holds one.
std::string special_token(const Config& settings, const char* name, const char* fallback) {
  const std::string text = settings.text(name);
  if (text.empty()) return fallback;
  return text.starts_with("{\"") ? settings.section(name).text("content") : text;
}

Spec tokens_added_by(const Config& settings, std::string_view added) try {
  Spec tokens = Spec::array();
  const Spec listed = Spec::parse(settings.section("added_tokens_decoder").whole());
  for (const auto& [id, token] : listed.items()) tokens.emplace_back(token)["id"] = Spec::parse(id);
  const Spec older = Spec::parse(listed.empty() && !added.empty() ? added : "{}");
  for (const auto& [content, id] : older.items())
    tokens.push_back({{"content", content}, {"id", id}, {"normalized", true}});
  return tokens;
} catch (const Spec::exception&) {
  throw Refusal(added.empty() ? kSettingsFile : "added_tokens.json", "model-damaged");
}

}  // namespace

std::string tokenizer_from_vocabulary(std::string_view vocabulary, std::string_view settings_text,
                                      std::string_view added) {
  const Config settings(settings_text.empty() ? "{}" : settings_text, kSettingsFile);
  const Words classes{"", "BertTokenizer", "DistilBertTokenizer", "ElectraTokenizer"};
  if (std::ranges::count(classes, replaced(settings.text("tokenizer_class"), "Fast", "")) == 0)
    settings.require("tokenizer_class", "BertTokenizer");
  settings.require("do_basic_tokenize", "true");
  settings.require("never_split", "[]");

  const Spec ids = numbered_lines(vocabulary);
  Spec file{{"added_tokens", tokens_added_by(settings, added)},
            {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
            {"post_processor", {{"type", "BertProcessing"}}}};
  for (const auto& [role, usual] : {std::pair<std::string, const char*>("unk", "[UNK]"),
                                    {"cls", "[CLS]"},
                                    {"sep", "[SEP]"},
                                    {"pad", "[PAD]"},
                                    {"mask", "[MASK]"}}) {
    const std::string token = special_token(settings, (role + "_token").c_str(), usual);
    if (!ids.contains(token) && (role == "pad" || role == "mask")) continue;
    if (!ids.contains(token)) throw Refusal("vocab.txt", "model-file", {{"detail", excerpt(token) + " ∉ vocab"}});
    file["added_tokens"].push_back({{"content", token}, {"id", ids.at(token)}});
    if (role == "unk") file["model"]["unk_token"] = token;
    if (role == "cls" || role == "sep") file["post_processor"][role] = Spec::array({token, ids.at(token)});
  }
  const bool lower = settings.flag("do_lower_case", true);
  file["normalizer"] = {{"type", "BertNormalizer"},
                        {"clean_text", true},
                        {"lowercase", lower},
                        {"strip_accents", settings.flag("strip_accents", lower)},
                        {"handle_chinese_chars", settings.flag("tokenize_chinese_chars", true)}};
  file["model"].update(
      {{"type", "WordPiece"}, {"vocab", ids}, {"continuing_subword_prefix", "##"}, {"max_input_chars_per_word", 100}});
  return file.dump();
}

}  // namespace dikkat
