// Older BERT models have a vocab.txt in place of a tokenizer.json.
#pragma once

#include <string>

namespace dikkat {

// The tokenizer.json that transformers would make. `settings` is tokenizer_config.json and `added` is
// added_tokens.json; each is empty if the model lacks it. Throws a Refusal that names the file at fault.
std::string tokenizer_from_vocabulary(std::string_view vocabulary, std::string_view settings, std::string_view added);

}  // namespace dikkat
