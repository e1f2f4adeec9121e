// The models that Dikkat offers, from catalogue.json. Any other of a supported architecture loads by its name.
#pragma once

#include <map>
#include <optional>

#include "text/unicode.hpp"

namespace dikkat {

// What a lab needs a model for. It decides which files are downloaded, and which architectures are accepted.
enum class Use {
  kTokenizer,   // its tokenizer alone
  kGeneration,  // GPT-2, GPT-NeoX, Llama and Qwen
  kEncoding,    // BERT, its kin, and T5
  kDetection,   // DETR, which has no tokenizer
};

// The smallest listed model that writes. It is offered beside any other that would have to be downloaded.
inline constexpr const char* kQuickModel = "EleutherAI/pythia-14m";
inline constexpr const char* kChatModel = "HuggingFaceTB/SmolLM2-135M-Instruct";

// How a model was taught to read a conversation.
struct ChatTemplate {
  std::string message;  // with {role} and {content}
  std::string reply;    // what comes before the model's answer
  std::string system;   // the first message, unless another is given
};

struct ListedModel {
  struct File {
    double bytes = 0;
    std::string sha256;
  };
  std::string name;  // on the hub
  std::string label;
  std::string licence;
  std::string revision;  // the commit on the hub that has these files
  std::map<std::string, File> files;
  std::optional<ChatTemplate> chat;
};

// Null for one that is not listed.
const ListedModel* listed_model(std::string_view name);
// "GPT-2", or the name of one that is not listed.
std::string model_label(const std::string& name);

inline constexpr const char* kMultilingualModel = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

// The name for a learner's own files: that of the listed model whose files have these sizes, if any sizes are given,
// or else "local/" and what a name can hold of the folder's.
std::string name_for_files(std::string_view folder, const std::map<std::string, double>& sizes = {});
inline bool is_local_model(std::string_view name) { return name.starts_with("local/"); }
// The model that an address on the hub is about, such as https://huggingface.co/OWNER/NAME/tree/main. Any other text
// is only trimmed.
std::string model_named_by(std::string_view text);

// The files that this use needs, in the order in which they are loaded.
Words model_files(Use use);
// The files that say how an encoder makes the vector of a whole text. A model may lack any of them. The catalogue lists
// them only for a model whose files do more than repeat the defaults of `Pooling`.
Words pooling_files(const std::string& model, Use use);
// The revisions to ask a hub for, in turn. A mirror may have only main.
Words revisions_of(const std::string& model);
// In bytes; 0 for a model that is not listed.
double listed_size(const std::string& model, Use use);

// Throws a Refusal for `parameter` unless the name is OWNER/NAME or NAME, so that it cannot stand for a URL or another
// folder.
void check_model_name(const std::string& parameter, const std::string& name);

}  // namespace dikkat
