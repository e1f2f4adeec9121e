#include "models/tokenizers/tokenizer.hpp"

#include <algorithm>

#include "models/tokenizers/components.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace tokenizers {
namespace {

constexpr int kMostTokens = 1'000'000;

// A token such as <|endoftext|>, which is matched in the text whole and never split.
struct AddedToken {
  std::string text;
  int id = 0;
  bool lstrip = false;  // it absorbs the white space before it
  bool rstrip = false;  // and after it
};

// An added token, or the text between two.
struct Segment {
  std::string text;
  int id = -1;  // −1 unless it is an added token
};

// Takes the leftmost match, and of those the longest. `added` must be sorted longest first.
std::vector<Segment> split_at_added_tokens(std::string_view text, const std::vector<AddedToken>& added) {
  std::vector<Segment> segments;
  for (std::size_t at = 0; at < text.size();) {
    const auto found =
        std::ranges::find_if(added, [&](const AddedToken& one) { return text.substr(at).starts_with(one.text); });
    if (found == added.end()) {
      ++at;
      continue;
    }
    segments.push_back({std::string(stripped(text.substr(0, at), false, found->lstrip))});
    segments.push_back({found->text, found->id});
    text.remove_prefix(at + found->text.size());
    if (found->rstrip) text = stripped(text, true, false);
    at = 0;
  }
  segments.push_back({std::string(text)});
  std::erase_if(segments, [](const Segment& segment) { return segment.text.empty(); });
  return segments;
}

}  // namespace
}  // namespace tokenizers

using namespace tokenizers;

struct Tokenizer::Pipeline {
  explicit Pipeline(const Spec& file) : model(subword_model_from(file.at("model"))) {
    for (const Spec* component : components_of(field(file, "normalizer"), "normalizers"))
      normalizers.push_back(normalizer_from(*component));
    for (const Spec* component : components_of(field(file, "pre_tokenizer"), "pretokenizers")) {
      pre_tokenizers.push_back(pre_tokenizer_from(*component));
      byte_level = byte_level || component->at("type") == "ByteLevel";
    }
    // Whole words, none of which has a space of its own, are read with one between them.
    const auto has_space = [&](const auto& entry) { return bytes_in(entry.first).find(' ') != std::string::npos; };
    const char* gap = model.kind == "WordLevel" && std::ranges::none_of(model.ids, has_space) ? " " : "";
    for (const auto& [token, id] : model.ids) set_bytes(id, gap + bytes_in(token));
    for (const Spec& token : field(file, "added_tokens")) add_token(token);
    for (std::vector<AddedToken>* list : {&raw_added, &normalized_added})
      std::ranges::stable_sort(*list, std::greater(), [](const AddedToken& one) { return one.text.size(); });
    for (const Spec* component : components_of(field(file, "post_processor"), "processors"))
      read_post_processor(*component);
  }

  std::string bytes_in(const std::string& token) const {
    if (!model.word_end.empty() && token.ends_with(model.word_end))
      return bytes_in(token.substr(0, token.size() - model.word_end.size())) + " ";
    if (byte_level) return from_byte_characters(token);
    const bool one_byte = token.size() == 6 && token.starts_with("<0x") && token.ends_with('>');
    return one_byte ? bytes_of_hex(token.substr(3, 2)) : replaced(token, "▁", " ");
  }

  void set_bytes(int id, std::string text) {
    if (id < 0 || id >= kMostTokens) throw unsupported("id: " + std::to_string(id));
    if (id >= std::ssize(bytes)) bytes.resize(id + 1);
    bytes[id] = std::move(text);
  }

  void add_token(const Spec& token) {
    if (flag(token, "single_word", false)) throw unsupported("added_tokens: single_word");
    const std::string content = token.at("content");
    const bool normal = flag(token, "normalized", false);
    AddedToken added{normal ? normalized(content) : content, token.at("id"), flag(token, "lstrip", false),
                     flag(token, "rstrip", false)};
    set_bytes(added.id, content);
    if (!added.text.empty()) (normal ? normalized_added : raw_added).push_back(std::move(added));
  }

  void read_post_processor(const Spec& component) {
    const std::string type = component.at("type");
    if (type == "BertProcessing" || type == "RobertaProcessing") {
      before = {component.at("cls").at(1).get<int>()};
      after = {component.at("sep").at(1).get<int>()};
    } else if (type == "TemplateProcessing") {
      std::vector<int>* side = &before;
      for (const Spec& part : component.at("single")) {
        if (part.contains("Sequence")) {
          side = &after;
          continue;
        }
        const std::string token = part.at("SpecialToken").at("id");
        for (const Spec& id : component.at("special_tokens").at(token).at("ids")) side->push_back(id);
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
    // A hostile file could double the text with each normalizer.
    const std::size_t most = 64 * text.size() + 1024;
    for (const Normalizer& normalizer : normalizers) {
      text = normalizer(text);
      if (text.size() > most) throw unsupported("normalizer");
    }
    return text;
  }

  void encode_segment(const std::string& text, bool is_first, std::vector<int>& ids) const {
    Words words{text};
    for (const PreTokenizer& pre_tokenizer : pre_tokenizers) {
      Words finer;
      for (const std::string& word : words)
        std::ranges::move(pre_tokenizer(word, is_first && finer.empty()), std::back_inserter(finer));
      words = std::move(finer);
    }
    for (const std::string& word : words) model.encode(model, word, ids);
  }

  SubwordModel model;
  std::vector<Normalizer> normalizers;
  std::vector<PreTokenizer> pre_tokenizers;
  std::vector<AddedToken> raw_added;
  std::vector<AddedToken> normalized_added;  // matched in the normalized text
  std::vector<int> before;                   // the special tokens that the post-processor puts before a text
  std::vector<int> after;
  Words bytes;  // by id
  bool byte_level = false;
};

Tokenizer::Tokenizer(std::string_view json) {
  try {
    pipeline_ = std::make_shared<const Pipeline>(Spec::parse(json));
  } catch (const Spec::exception&) {
    throw Refusal("tokenizer.json", "model-damaged");
  }
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  std::vector<int> ids = pipeline_->before;
  bool is_first = true;
  for (const Segment& raw : split_at_added_tokens(text, pipeline_->raw_added)) {
    for (const Segment& segment :
         raw.id >= 0 ? std::vector{raw}
                     : split_at_added_tokens(pipeline_->normalized(raw.text), pipeline_->normalized_added)) {
      segment.id >= 0 ? ids.push_back(segment.id) : pipeline_->encode_segment(segment.text, is_first, ids);
      is_first = false;
    }
  }
  ids.insert(ids.end(), pipeline_->after.begin(), pipeline_->after.end());
  return ids;
}

std::string Tokenizer::bytes_of(int id) const { return id < size() ? pipeline_->bytes[id] : ""; }
int Tokenizer::id_of(const std::string& token) const { return pipeline_->model.find(token); }
int Tokenizer::mask() const {
  const auto found = std::ranges::find_if(
      pipeline_->bytes, [](const std::string& token) { return token == "[MASK]" || token == "<mask>"; });
  return found == pipeline_->bytes.end() ? -1 : static_cast<int>(found - pipeline_->bytes.begin());
}
int Tokenizer::size() const { return static_cast<int>(pipeline_->bytes.size()); }
int Tokenizer::unknown() const { return pipeline_->model.unknown; }

}  // namespace dikkat
