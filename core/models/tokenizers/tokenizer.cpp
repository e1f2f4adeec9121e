#include "models/tokenizers/tokenizer.hpp"

#include <algorithm>

#include "models/tokenizers/parts.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace tokenizers {
namespace {

constexpr int kMostTokens = 1'000'000;

// A token that is found in the text before anything else is done, as <|endoftext|> is.
struct Added {
  std::string text;
  int id = 0;
  bool takes_space_before = false;
  bool takes_space_after = false;
};

struct Stretch {
  std::string text;
  int id = -1;  // if it is an added token
};

std::string_view without_white(std::string_view text, bool front, bool back) {
  const std::u32string characters = characters_of(text);
  std::u32string_view kept = characters;
  while (front && !kept.empty() && is_white(kept.front())) kept.remove_prefix(1);
  text.remove_prefix(text.size() - std::min(text.size(), text_of(kept).size()));
  while (back && !kept.empty() && is_white(kept.back())) kept.remove_suffix(1);
  return text.substr(0, text_of(kept).size());
}

// The leftmost token wins, and then the longest, which `added` has first.
std::vector<Stretch> round_added(std::string_view text, const std::vector<Added>& added) {
  std::vector<Stretch> stretches;
  for (std::size_t at = 0; at < text.size();) {
    const auto found =
        std::ranges::find_if(added, [&](const Added& one) { return text.substr(at).starts_with(one.text); });
    if (found == added.end()) {
      ++at;
      continue;
    }
    stretches.push_back({std::string(without_white(text.substr(0, at), false, found->takes_space_before))});
    stretches.push_back({found->text, found->id});
    text.remove_prefix(at + found->text.size());
    if (found->takes_space_after) text = without_white(text, true, false);
    at = 0;
  }
  stretches.push_back({std::string(text)});
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.text.empty(); });
  return stretches;
}

}  // namespace
}  // namespace tokenizers

using namespace tokenizers;

struct Tokenizer::Stages {
  explicit Stages(const Spec& file) : vocabulary(vocabulary_from(file.at("model"))) {
    for (const Spec* stage : stages_of(field(file, "normalizer"), "normalizers"))
      normalizers.push_back(normalizer_from(*stage));
    for (const Spec* stage : stages_of(field(file, "pre_tokenizer"), "pretokenizers")) {
      splitters.push_back(splitter_from(*stage));
      byte_level = byte_level || stage->at("type") == "ByteLevel";
    }
    for (const auto& [token, id] : vocabulary.ids) name(id, bytes_in(token));
    for (const Spec& token : field(file, "added_tokens")) add(token);
    for (std::vector<Added>* list : {&raw_added, &normal_added})
      std::ranges::stable_sort(*list, std::greater(), [](const Added& one) { return one.text.size(); });
    for (const Spec* stage : stages_of(field(file, "post_processor"), "processors")) read_frame(*stage);
  }

  std::string bytes_in(const std::string& token) const {
    if (byte_level) return from_byte_characters(token);
    const bool one_byte = token.size() == 6 && token.starts_with("<0x") && token.ends_with('>');
    return one_byte ? bytes_of_hex(token.substr(3, 2)) : replaced(token, "▁", " ");
  }

  void name(int id, std::string text) {
    if (id < 0 || id >= kMostTokens) throw unsupported("id: " + std::to_string(id));
    if (id >= std::ssize(bytes)) bytes.resize(id + 1);
    bytes[id] = std::move(text);
  }

  void add(const Spec& token) {
    if (flag(token, "single_word", false)) throw unsupported("added_tokens: single_word");
    const std::string content = token.at("content");
    const bool normal = flag(token, "normalized", false);
    Added added{normal ? normalized(content) : content, token.at("id"), flag(token, "lstrip", false),
                flag(token, "rstrip", false)};
    name(added.id, content);
    if (!added.text.empty()) (normal ? normal_added : raw_added).push_back(std::move(added));
  }

  void read_frame(const Spec& stage) {
    const std::string type = stage.at("type");
    if (type == "BertProcessing" || type == "RobertaProcessing") {
      before = {stage.at("cls").at(1).get<int>()};
      after = {stage.at("sep").at(1).get<int>()};
    } else if (type == "TemplateProcessing") {
      std::vector<int>* side = &before;
      for (const Spec& part : stage.at("single")) {
        if (part.contains("Sequence")) {
          side = &after;
          continue;
        }
        const std::string token = part.at("SpecialToken").at("id");
        for (const Spec& id : stage.at("special_tokens").at(token).at("ids")) side->push_back(id);
      }
    } else if (type != "ByteLevel") {
      throw unsupported("post_processor: " + type);
    }
    for (const std::vector<int>* side : {&before, &after}) {
      if (std::ranges::any_of(*side, [&](int id) { return id < 0 || id >= std::ssize(bytes); }))
        throw unsupported("post_processor: ids");
    }
  }

  std::string normalized(std::string text) const {
    // A made-up file could double the text at every stage.
    const std::size_t most = 64 * text.size() + 1024;
    for (const Normalizer& normalizer : normalizers) {
      text = normalizer(text);
      if (text.size() > most) throw unsupported("normalizer");
    }
    return text;
  }

  void encode_plain(const std::string& text, bool opens, std::vector<int>& ids) const {
    Words words{text};
    for (const Splitter& splitter : splitters) {
      Words finer;
      for (const std::string& word : words)
        std::ranges::move(splitter(word, opens && finer.empty()), std::back_inserter(finer));
      words = std::move(finer);
    }
    for (const std::string& word : words) vocabulary.encode(vocabulary, word, ids);
  }

  Vocabulary vocabulary;
  std::vector<Normalizer> normalizers;
  std::vector<Splitter> splitters;
  std::vector<Added> raw_added;
  std::vector<Added> normal_added;  // sought after normalising
  std::vector<int> before;
  std::vector<int> after;
  Words bytes;  // by id
  bool byte_level = false;
};

Tokenizer::Tokenizer(std::string_view json) {
  try {
    stages_ = std::make_shared<const Stages>(Spec::parse(json));
  } catch (const Spec::exception&) {
    throw Refusal("tokenizer.json", "model-damaged");
  }
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  std::vector<int> ids = stages_->before;
  bool opens = true;
  for (const Stretch& raw : round_added(text, stages_->raw_added)) {
    for (const Stretch& stretch :
         raw.id >= 0 ? std::vector{raw} : round_added(stages_->normalized(raw.text), stages_->normal_added)) {
      stretch.id >= 0 ? ids.push_back(stretch.id) : stages_->encode_plain(stretch.text, opens, ids);
      opens = false;
    }
  }
  ids.insert(ids.end(), stages_->after.begin(), stages_->after.end());
  return ids;
}

std::string Tokenizer::bytes_of(int id) const { return id < size() ? stages_->bytes[id] : ""; }
int Tokenizer::id_of(const std::string& token) const { return stages_->vocabulary.find(token); }
const std::string& Tokenizer::kind() const { return stages_->vocabulary.kind; }
int Tokenizer::size() const { return static_cast<int>(stages_->bytes.size()); }
int Tokenizer::unknown() const { return stages_->vocabulary.unknown; }

}  // namespace dikkat
