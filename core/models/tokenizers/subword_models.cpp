// BPE, Unigram, WordPiece and WordLevel: the algorithms that split one word into tokens.
#include <algorithm>
#include <limits>

#include "models/tokenizers/components.hpp"
#include "text/pieces.hpp"

namespace dikkat::tokenizers {
namespace {

// The byte offset of each character, followed by the word's length.
std::vector<std::size_t> boundaries_of(std::string_view word) {
  std::vector<std::size_t> boundaries{0};
  for (std::string_view rest = word; !rest.empty(); boundaries.push_back(word.size() - rest.size()))
    take_character(rest);
  return boundaries;
}

struct Merge {
  int rank = std::numeric_limits<int>::max();
  int id = -1;  // none if negative
};

// Starts from single characters, and keeps joining the pair that was learned earliest.
struct Bpe {
  std::unordered_map<std::uint64_t, Merge> merges;
  bool byte_fallback = false;
  bool fuse_unknown = false;
  bool ignore_merges = false;
  std::string continuing_prefix;

  static std::uint64_t key(unsigned left, unsigned right) { return (std::uint64_t{left} << 32U) | right; }

  std::vector<int> characters(const SubwordModel& vocabulary, const std::string& word) const {
    std::vector<int> ids;
    const std::vector<std::size_t> at = boundaries_of(word);
    for (std::size_t i = 0; i + 1 < at.size(); ++i) {
      const std::string character = (i > 0 ? continuing_prefix : "") + word.substr(at[i], at[i + 1] - at[i]) +
                                    (i + 2 == at.size() ? vocabulary.word_end : "");
      std::vector<int> own{vocabulary.find(character)};
      if (own[0] < 0 && byte_fallback) {
        own.clear();
        for (const char byte : character) own.push_back(vocabulary.find("<0x" + hex_of({&byte, 1}) + ">"));
      }
      if (std::ranges::min(own) >= 0) {
        ids.insert(ids.end(), own.begin(), own.end());
      } else if (vocabulary.unknown >= 0 && (!fuse_unknown || ids.empty() || ids.back() != vocabulary.unknown)) {
        ids.push_back(vocabulary.unknown);
      }
    }
    return ids;
  }

  void operator()(const SubwordModel& vocabulary, const std::string& word, std::vector<int>& out) const {
    if (ignore_merges && vocabulary.find(word) >= 0) return out.push_back(vocabulary.find(word));
    std::vector<int> ids = characters(vocabulary, word);
    std::vector<Merge> merge_with_next(ids.size());
    const auto find_merge = [&](std::size_t i) {
      const auto found = i + 1 < ids.size() ? merges.find(key(ids[i], ids[i + 1])) : merges.end();
      merge_with_next[i] = found == merges.end() ? Merge() : found->second;
    };
    for (std::size_t i = 0; i < ids.size(); ++i) find_merge(i);
    while (!ids.empty()) {
      const auto i = std::ranges::min_element(merge_with_next, {}, &Merge::rank) - merge_with_next.begin();
      if (merge_with_next[i].id < 0) break;
      ids[i] = merge_with_next[i].id;
      ids.erase(ids.begin() + i + 1);
      merge_with_next.erase(merge_with_next.begin() + i + 1);
      find_merge(i);
      if (i > 0) find_merge(i - 1);
    }
    out.insert(out.end(), ids.begin(), ids.end());
  }
};

// Each token has a log probability. Viterbi finds the segmentation with the highest sum.
struct Unigram {
  std::vector<double> scores;
  std::size_t longest = 0;  // in bytes
  double unknown_score = 0;

  void operator()(const SubwordModel& vocabulary, const std::string& word, std::vector<int>& out) const {
    struct Best {
      double total = -std::numeric_limits<double>::infinity();
      std::size_t from = 0;
      int id = 0;
    };
    const std::vector<std::size_t> at = boundaries_of(word);
    std::vector<Best> best_up_to(at.size());
    best_up_to[0].total = 0;
    for (std::size_t from = 0; from + 1 < at.size(); ++from) {
      for (std::size_t to = from + 1; to < at.size() && (to == from + 1 || at[to] - at[from] <= longest); ++to) {
        const int id = vocabulary.find(word.substr(at[from], at[to] - at[from]));
        if (id < 0 && to > from + 1) continue;
        const double total = best_up_to[from].total + (id < 0 ? unknown_score : scores[id]);
        if (total > best_up_to[to].total) best_up_to[to] = {total, from, id < 0 ? vocabulary.unknown : id};
      }
    }
    std::vector<int> backwards;
    for (std::size_t to = at.size() - 1; to > 0; to = best_up_to[to].from) {
      const int id = best_up_to[to].id;
      if (id != vocabulary.unknown || backwards.empty() || backwards.back() != id) backwards.push_back(id);
    }
    out.insert(out.end(), backwards.rbegin(), backwards.rend());
  }
};

// Greedy longest match, from the left. If no token matches at some point, the whole word is unknown.
struct WordPiece {
  std::string continuing_prefix;
  std::size_t most_characters = 0;

  void operator()(const SubwordModel& vocabulary, const std::string& word, std::vector<int>& out) const {
    const std::vector<std::size_t> at = boundaries_of(word);
    if (at.size() - 1 > most_characters) return out.push_back(vocabulary.unknown);
    std::vector<int> ids;
    for (std::size_t from = 0; from + 1 < at.size();) {
      int id = -1;
      std::size_t to = at.size();
      while (id < 0 && --to > from)
        id = vocabulary.find((from > 0 ? continuing_prefix : "") + word.substr(at[from], at[to] - at[from]));
      if (id < 0) return out.push_back(vocabulary.unknown);
      ids.push_back(id);
      from = to;
    }
    out.insert(out.end(), ids.begin(), ids.end());
  }
};

// A word is one token, or is unknown.
void look_up_word(const SubwordModel& vocabulary, const std::string& word, std::vector<int>& out) {
  const int id = vocabulary.find(word);
  if (id < 0 && vocabulary.unknown < 0) throw Refusal("tokenizer.json", "no-token", {{"got", excerpt(word)}});
  out.push_back(id < 0 ? vocabulary.unknown : id);
}

std::string text_in(const Spec& model, const char* name) {
  return field(model, name).is_null() ? "" : model.at(name).get<std::string>();
}

Bpe bpe_from(const Spec& model, const SubwordModel& vocabulary) {
  if (field(model, "dropout").is_number() && model.at("dropout") > 0) throw unsupported("dropout");
  Bpe pairs{{},
            flag(model, "byte_fallback", false),
            flag(model, "fuse_unk", false),
            flag(model, "ignore_merges", false),
            text_in(model, "continuing_subword_prefix")};
  int rank = 0;
  for (const Spec& merge : model.at("merges")) {
    const Words sides = merge.is_string() ? split(merge.get_ref<const std::string&>(), ' ') : merge.get<Words>();
    if (sides.size() != 2) throw unsupported("merges: " + join(sides, " "));
    pairs.merges[Bpe::key(vocabulary.require(sides[0]), vocabulary.require(sides[1]))] = {
        rank++,
        vocabulary.require(sides[0] + sides[1].substr(std::min(pairs.continuing_prefix.size(), sides[1].size())))};
  }
  return pairs;
}

SubwordModel unigram_model(const Spec& model) {
  if (flag(model, "byte_fallback", false)) throw unsupported("Unigram: byte_fallback");
  SubwordModel vocabulary{"Unigram", {}, model.at("unk_id")};
  Unigram unigram;
  for (const Spec& entry : model.at("vocab")) {
    const std::string token = entry.at(0);
    vocabulary.ids[token] = static_cast<int>(unigram.scores.size());
    unigram.scores.push_back(entry.at(1));
    unigram.longest = std::max(unigram.longest, token.size());
  }
  if (vocabulary.unknown < 0 || vocabulary.unknown >= std::ssize(unigram.scores)) throw unsupported("unk_id");
  unigram.unknown_score = std::ranges::min(unigram.scores) - 10;
  vocabulary.encode = std::move(unigram);
  return vocabulary;
}

}  // namespace

int SubwordModel::find(const std::string& token) const {
  const auto found = ids.find(token);
  return found == ids.end() ? -1 : found->second;
}

int SubwordModel::require(const std::string& token) const {
  if (find(token) < 0) throw Refusal("tokenizer.json", "model-file", {{"detail", excerpt(token) + " ∉ vocab"}});
  return find(token);
}

// Older files have no "type", so the algorithm is recognised by its fields.
SubwordModel subword_model_from(const Spec& model) {
  if (model.at("vocab").is_array()) return unigram_model(model);
  SubwordModel vocabulary;
  for (const auto& [token, id] : model.at("vocab").items()) vocabulary.ids[token] = id;
  if (model.contains("merges")) {
    vocabulary.kind = "BPE";
    if (!field(model, "unk_token").is_null()) vocabulary.unknown = vocabulary.require(model.at("unk_token"));
    vocabulary.word_end = text_in(model, "end_of_word_suffix");
    vocabulary.encode = bpe_from(model, vocabulary);
  } else if (model.contains("max_input_chars_per_word")) {
    vocabulary.kind = "WordPiece";
    vocabulary.unknown = vocabulary.require(model.at("unk_token"));
    vocabulary.encode = WordPiece{model.at("continuing_subword_prefix"), model.at("max_input_chars_per_word")};
  } else {
    vocabulary.kind = "WordLevel";
    vocabulary.unknown = vocabulary.find(text_in(model, "unk_token"));
    vocabulary.encode = look_up_word;
  }
  return vocabulary;
}

}  // namespace dikkat::tokenizers
