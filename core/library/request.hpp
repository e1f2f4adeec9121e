// What a lab asks of a published model: a run, and the tensors to fetch from it. Both are plain data, so that they can
// be sent to a Worker, and can be the key of a cache or a recording. docs/models.md lists the tensors' names.
#pragma once

#include <variant>

#include "library/catalogue.hpp"
#include "library/tuning.hpp"
#include "math/picture.hpp"
#include "math/sampling.hpp"
#include "nn/change.hpp"

namespace dikkat {

// How a decoder-only model goes on from its prompt.
struct Generation {
  int tokens = 0;  // the most to write; it stops early after its end token
  SamplingOptions sampling{.temperature = 0, .keep_ties = true};
  std::uint64_t seed = 0;
};

struct TextInput {
  std::string text;
  std::vector<int> continuation;  // ids that a decoder-only model reads after the text's own
  Generation generation;
  // A change without values takes them from the same cells of a decoder-only model's unchanged run on this text.
  std::string other_text;
};

struct PictureInput {
  std::string name;  // stands for the pixels in a key, so two pictures of one size need different names
  SharedPicture picture;
};

// An encoder makes one vector of each text.
struct DocumentsInput {
  Words texts;
};

// An encoder reads each sentence, and gives the word's vector after each layer.
struct WordInContextInput {
  std::string word;
  Words sentences;
};

// Words to look up in an encoder's table of tokens. No layer is run.
struct TableInput {
  Words analogy;             // a, b and c. The tokens nearest to a − b + c are looked up too
  bool unit_length = false;  // a, b and c are first scaled to length 1
  std::string neighbours_of;
  Words others;
};

struct Run {
  std::string model;
  Use use = Use::kGeneration;
  std::variant<TextInput, PictureInput, DocumentsInput, WordInContextInput, TableInput> input;
  Changes changes;
  std::optional<Tuning> tuning;

  // JSON. It leaves out whatever cannot matter to the results, such as the seed of greedy writing.
  std::string key() const;
};

// A tensor of a run, or a slice of it. A `*` in place of the layer's number stacks those of every layer.
struct Fetch {
  std::string name;
  Slice slice;
  bool optional = false;  // the lab can do without it, so a recording need not have it

  // The name, and then any slice as JSON.
  std::string key() const;
};

// What crosses to the engine. No two of its fetches have the same name.
struct Request {
  Run run;
  std::vector<Fetch> fetches;

  // JSON, from which `from_key` makes the request again, given the pixels of its picture.
  std::string key() const;
  static Request from_key(std::string_view key, std::string pixels = {});
};

// A model runs in stages, and a tensor's name starts with that of its stage: "decoder.10." in "decoder.10.q".
// `part` is encoder, decoder or cross, and layers count from 1.
inline std::string layer_prefix(const std::string& part, int layer) { return part + "." + std::to_string(layer) + "."; }
// A model that reads a text has a stage before its first layer, and T5 has another before its decoder's. A decoder-only
// model also has one after its last.
inline constexpr const char* kInputPrefix = "input.";
inline constexpr const char* kTargetPrefix = "target.";
inline constexpr const char* kOutputPrefix = "output.";

// A name, taken apart. That of a whole run's result, such as "logits", has only `last`.
struct TensorName {
  explicit TensorName(const std::string& name);

  std::string prefix;  // "decoder.10."
  std::string part;    // "decoder"
  int layer = 0;       // 10; 0 if the name has no such number
  std::string last;    // "q"
};

// The key of the run, without the parts of it that this tensor cannot depend on. Runs that differ only after the
// tensor's layer therefore share it, in the cache and in recordings.
std::string run_key_for(Run run, const Fetch& fetch);

}  // namespace dikkat
