// Reads model.safetensors as it arrives, and puts each number straight into its place.
#pragma once

#include <map>

#include "files/tensor_header.hpp"
#include "models/stored_matrix.hpp"
#include "nn/weights.hpp"

namespace dikkat {

// A tensor that an architecture needs from the file.
struct WeightSource {
  enum Layout { kVector, kInputsByOutputs, kOutputsByInputs };

  std::string tensor;
  Words names;  // ours. Several share its outputs equally, as GPT-2's q, k and v do
  Layout layout = kVector;
  int inputs = 1;
  int outputs = 0;  // of each name
};

struct ModelWeights {
  std::map<std::string, StoredMatrix> matrices;  // inputs × outputs
  std::map<std::string, Matrix> vectors;         // 1 × outputs
  double count = 0;

  // A name is sought after `prefix` first. These weights must outlive the result.
  Weights under(const std::string& prefix) const;
};

class WeightStream {
 public:
  // A tensor's name in the file may have `prefix` in front. Tensors that are not listed are skipped.
  WeightStream(std::vector<WeightSource> sources, std::string prefix);

  // Both throw a Refusal for a file that is damaged, cut short or made for another config.
  void feed(std::string_view bytes);
  ModelWeights finish();

 private:
  struct Part {
    TensorEntry entry;
    const WeightSource* source = nullptr;
    Precision precision = Precision::kF32;
  };

  // The next `size` bytes, once they have all come.
  std::optional<std::string_view> take(std::string_view& bytes, std::size_t size);
  void plan(const std::vector<TensorEntry>& entries);
  void put_line(const Part& part, std::string_view line);

  std::vector<WeightSource> sources_;
  std::string prefix_;
  std::optional<std::size_t> header_size_;
  std::optional<std::vector<Part>> parts_;  // in the file's order
  std::size_t part_ = 0;
  int line_ = 0;
  std::uint64_t position_ = 0;  // after the header
  std::uint64_t end_ = 0;
  std::string gathered_;
  bool gathered_whole_ = false;
  ModelWeights weights_;
};

}  // namespace dikkat
