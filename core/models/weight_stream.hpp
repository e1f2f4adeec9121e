// Reads model.safetensors as it arrives, or the files that it is split into, and puts each number straight into its
// place.
#pragma once

#include <map>
#include <optional>

#include "files/tensor_header.hpp"
#include "models/stored_matrix.hpp"
#include "nn/weights.hpp"

namespace dikkat {

// A tensor that an architecture needs from the file.
struct WeightSource {
  enum Layout { kVector, kInputsByOutputs, kOutputsByInputs };

  std::string tensor;
  Words names;  // our names for it. With several, its outputs are split equally, as into GPT-2's q, k and v
  Layout layout = kVector;
  int inputs = 1;
  int outputs = 0;  // of each name
  // For a convolution, the side of its square filters. Their inputs are stored place by place, with a place's channels
  // side by side.
  int side = 0;
  // The tensor that the config ties this one to. As in transformers, a file may have either or both, and where both
  // differ each keeps its own numbers. Otherwise only that other one is loaded.
  std::string tied_to;
  // If it is not 0, the names take turns, each with so many outputs. GPT-NeoX has q, k and v head by head.
  int interleaved = 0;
};

// All that an architecture needs from the file.
struct WeightList {
  std::vector<WeightSource> sources;
  // Files differ in how they name tensors. Where a name contains the first text of a pair, the second replaces it.
  std::vector<std::pair<std::string, std::string>> renamings;
  // Prefixes of the names of weights that a file may have, but that are not needed.
  Words ignored;

  // The functions below put these before the name in the file, and before our name.
  std::string file_prefix;
  std::string own_prefix;
  void add_table(const std::string& tensor, const std::string& name, int width, int rows);
  void add_vector(const std::string& tensor, const std::string& name, int size);
  // <name>_w and <name>_b
  void add_linear(const std::string& tensor, const std::string& name, int inputs, int outputs, bool biased = true);
  // <name>_gamma and <name>_beta
  void add_norm(const std::string& tensor, const std::string& name, int width, bool shifted = true);
};

struct ModelWeights {
  std::map<std::string, StoredMatrix> matrices;  // inputs × outputs
  std::map<std::string, Matrix> vectors;         // 1 × outputs
  double count = 0;

  // The rows of a table: ids.size() × width.
  Matrix look_up(const std::string& table, std::span<const int> ids) const {
    return matrices.at(table).gather_columns(ids);
  }
  // Rows [first, first + rows) of it.
  Matrix look_up(const std::string& table, int first, int rows) const;
  // The table that turns a vector into logits: the model's own if it has one, and else that of its tokens.
  const StoredMatrix& unembedding() const {
    return matrices.at(matrices.contains("unembedding") ? "unembedding" : "tokens");
  }
  // The weights for a pass, which looks for a name with `prefix` first and then without. They must outlive the result.
  Weights under(const std::string& prefix) const;
};

class WeightStream {
 public:
  // Tensors that are not listed are skipped.
  explicit WeightStream(WeightList list) : list_(std::move(list)) {}

  // Each throws a Refusal for a file that is damaged, cut short or made for another config.
  void feed(std::string_view bytes);
  // Between two files, which may come in any order.
  void end_file();
  ModelWeights finish();

 private:
  struct Part {
    TensorEntry entry;
    const WeightSource* source = nullptr;
    Precision precision = Precision::kF32;
  };

  // Takes the next `size` bytes. If `bytes` ends first, it keeps what there is for the next call, and returns nothing.
  std::optional<std::string_view> take(std::string_view& bytes, std::size_t size);
  void plan(const std::vector<TensorEntry>& entries);
  bool is_loaded(const WeightSource& source) const;
  // Of two tied tensors, one that stands alone serves as both, and one that repeats the other is dropped.
  void join_tied_tensors();
  void put_line(const Part& part, std::string_view line);

  WeightList list_;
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
