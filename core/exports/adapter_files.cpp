#include "exports/adapter_files.hpp"

#include <set>

#include "files/safetensors.hpp"
#include "text/json_reader.hpp"
#include "text/numbers.hpp"

namespace dikkat {

Facts adapter_files(const Trace& trace) {
  const Words* parts = trace.find_words("adapter_parts");
  if (parts == nullptr) throw Refusal("adapter", "no-adapter");
  DataFile tensors;
  std::set<std::string> modules;
  int first = 0;
  // Each part is "base_model.model.MODULE.lora_A.weight ROWS COLUMNS".
  for (const std::string& part : *parts) {
    const Words words = split_at_spaces(part);
    const std::vector<int> shape = parse_indices(std::span(words).subspan(1));
    const int size = shape[0] * shape[1];
    tensors.arrays[words[0]] = {shape, trace["adapter"].values.slice_columns(first, size).reshaped(shape[0], shape[1])};
    first += size;
    const Words path = split(words[0], '.');
    modules.insert(path[path.size() - 3]);
  }
  const int rank = trace.params().integer("rank");
  const Json config{{"peft_type", "LORA"},
                    {"task_type", "CAUSAL_LM"},
                    {"base_model_name_or_path", trace.params().text("model")},
                    {"r", rank},
                    {"lora_alpha", rank},
                    {"target_modules", Words(modules.begin(), modules.end())},
                    {"fan_in_fan_out", trace.find_words("adapted")->front() == "gpt2"}};
  return {{"adapter_config.json", config.dump(2) + "\n"}, {"adapter_model.safetensors", write_safetensors(tensors)}};
}

}  // namespace dikkat
