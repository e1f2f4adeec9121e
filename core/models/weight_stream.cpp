#include "models/weight_stream.hpp"

#include <algorithm>
#include <numeric>

#include "base/refusal.hpp"

namespace dikkat {
namespace {

const char* const kWeightFile = "model.safetensors";

std::vector<double> shape_of(const WeightSource& source) {
  const double inputs = source.inputs;
  const double outputs = 1.0 * source.outputs * count_of(source.names);
  if (source.layout == WeightSource::kVector) return {outputs};
  if (const double side = source.side; side > 0) return {outputs, inputs / side / side, side, side};
  return source.layout == WeightSource::kInputsByOutputs ? std::vector{inputs, outputs} : std::vector{outputs, inputs};
}

std::string shape_text(const std::vector<double>& shape) {
  Words sides;
  for (const double side : shape) sides.push_back(std::to_string(static_cast<std::uint64_t>(side)));
  return excerpt(join(sides, " × "));
}

// Which of the source's names an output of the file belongs to, and which of that name's outputs it is.
std::pair<const std::string&, int> owner_of(const WeightSource& source, int output) {
  const int run = source.interleaved > 0 ? source.interleaved : source.outputs;
  const int names = count_of(source.names);
  return {source.names[output / run % names], output / (run * names) * run + output % run};
}

Precision precision_of(const TensorEntry& entry) {
  if (entry.type == "F32") return Precision::kF32;
  if (entry.type == "BF16") return Precision::kBf16;
  if (entry.type == "F16") return Precision::kF16;
  throw Refusal(kWeightFile, "model-unsupported", {{"what", "dtype: " + excerpt(entry.type)}});
}

}  // namespace

Weights ModelWeights::under(const std::string& prefix) const {
  return [this, prefix](const std::string& name) -> Variable {
    for (const std::string& key : {prefix + name, name}) {
      if (const auto matrix = matrices.find(key); matrix != matrices.end()) return {.frozen = &matrix->second};
      if (const auto vector = vectors.find(key); vector != vectors.end()) return {vector->second};
    }
    return {};
  };
}

Matrix ModelWeights::look_up(const std::string& table, int first, int rows) const {
  std::vector<int> ids(rows);
  std::iota(ids.begin(), ids.end(), first);
  return look_up(table, ids);
}

void WeightList::add_table(const std::string& tensor, const std::string& name, int width, int rows) {
  sources.push_back(
      {file_prefix + tensor + ".weight", {own_prefix + name}, WeightSource::kOutputsByInputs, width, rows});
}

void WeightList::add_vector(const std::string& tensor, const std::string& name, int size) {
  sources.push_back({.tensor = file_prefix + tensor, .names = {own_prefix + name}, .outputs = size});
}

void WeightList::add_linear(const std::string& tensor, const std::string& name, int inputs, int outputs, bool biased) {
  add_table(tensor, name + "_w", inputs, outputs);
  if (biased) add_vector(tensor + ".bias", name + "_b", outputs);
}

void WeightList::add_norm(const std::string& tensor, const std::string& name, int width, bool shifted) {
  add_vector(tensor + ".weight", name + "_gamma", width);
  if (shifted) add_vector(tensor + ".bias", name + "_beta", width);
}

std::optional<std::string_view> WeightStream::take(std::string_view& bytes, std::size_t size) {
  if (std::exchange(gathered_whole_, false)) gathered_.clear();
  const std::string_view more = bytes.substr(0, size - gathered_.size());
  bytes.remove_prefix(more.size());
  if (more.size() == size) return more;
  gathered_ += more;
  gathered_whole_ = gathered_.size() == size;
  return gathered_whole_ ? std::optional<std::string_view>(gathered_) : std::nullopt;
}

// Checks the whole header, and then allocates all the memory, before the first number arrives.
void WeightStream::plan(const std::vector<TensorEntry>& entries) {
  std::map<std::string, const TensorEntry*> unused;
  for (const TensorEntry& entry : entries) {
    std::string name = entry.name;
    for (const auto& [from, to] : list_.renamings) {
      if (const std::size_t at = name.find(from); at != std::string::npos) name.replace(at, from.size(), to);
    }
    unused[name] = &entry;
    end_ = std::max(end_, entry.end);
  }
  std::vector<Part> parts;
  for (const WeightSource& source : list_.sources) {
    const auto found = unused.extract(source.tensor);
    if (!found) continue;
    if (is_loaded(source)) throw Refusal(kWeightFile, "tensor-entry", {{"tensor", source.tensor}});
    if (found.mapped()->shape != shape_of(source)) {
      throw Refusal(kWeightFile, "model-shape",
                    {{"tensor", source.tensor},
                     {"want", shape_text(shape_of(source))},
                     {"got", shape_text(found.mapped()->shape)}});
    }
    parts.push_back({*found.mapped(), &source, precision_of(*found.mapped())});
  }
  // A config with too few layers would otherwise run, and be wrong.
  for (const auto& [name, entry] : unused) {
    const auto begins_it = [&name](const std::string& start) { return name.starts_with(start); };
    if ((name.ends_with(".weight") || name.ends_with("_proj.bias")) && std::ranges::none_of(list_.ignored, begins_it))
      throw Refusal(kWeightFile, "model-extra", {{"tensor", excerpt(name)}});
  }
  std::ranges::sort(parts, {}, [](const Part& part) { return part.entry.begin; });
  std::uint64_t free_from = 0;
  for (const Part& part : parts) {
    const double size = part.entry.count() * bytes_each(part.precision);
    if (part.entry.begin < std::exchange(free_from, part.entry.end) ||
        static_cast<double>(part.entry.end - part.entry.begin) != size)
      throw Refusal(kWeightFile, "tensor-entry", {{"tensor", excerpt(part.entry.name)}});
    weights_.count += part.entry.count();
  }
  for (const auto& [entry, source, precision] : parts) {
    for (const std::string& name : source->names) {
      if (source->layout == WeightSource::kVector) weights_.vectors.try_emplace(name, 1, source->outputs);
      if (source->layout != WeightSource::kVector)
        weights_.matrices.try_emplace(name, source->inputs, source->outputs, precision);
    }
  }
  parts_ = std::move(parts);
}

// A line is a row of the tensor as the file has it.
void WeightStream::put_line(const Part& part, std::string_view line) {
  const WeightSource& source = *part.source;
  const char* next = line.data();
  const int bytes = bytes_each(part.precision);
  if (source.layout == WeightSource::kOutputsByInputs) {
    const auto [name, column] = owner_of(source, line_);
    weights_.matrices.at(name).put_column(column, next, std::max(source.side * source.side, 1));
  } else if (source.layout == WeightSource::kInputsByOutputs) {
    for (const std::string& name : source.names)
      weights_.matrices.at(name).put_row(line_, std::exchange(next, next + source.outputs * bytes));
  } else {
    for (int output = 0; output < source.outputs * count_of(source.names); ++output, next += bytes) {
      const auto [name, column] = owner_of(source, output);
      weights_.vectors.at(name)(0, column) = read_number(next, part.precision);
    }
  }
}

void WeightStream::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!header_size_) {
      if (const auto start = take(bytes, kTensorFileStart)) header_size_ = tensor_header_size(kWeightFile, *start);
    } else if (!parts_) {
      if (const auto header = take(bytes, *header_size_)) plan(read_tensor_header(kWeightFile, *header).entries);
    } else if (part_ == parts_->size() || position_ < (*parts_)[part_].entry.begin) {
      const std::uint64_t gap = part_ == parts_->size() ? bytes.size() : (*parts_)[part_].entry.begin - position_;
      const auto skipped = static_cast<std::size_t>(std::min<std::uint64_t>(gap, bytes.size()));
      bytes.remove_prefix(skipped);
      position_ += skipped;
    } else {
      const Part& part = (*parts_)[part_];
      const double numbers = part.source->side > 0 ? part.source->inputs : part.entry.shape.back();
      const auto line = take(bytes, static_cast<std::size_t>(numbers) * bytes_each(part.precision));
      if (!line) return;
      put_line(part, *line);
      position_ += line->size();
      const bool last = position_ == part.entry.end;
      line_ = last ? 0 : line_ + 1;
      part_ += last ? 1 : 0;
    }
  }
}

bool WeightStream::is_loaded(const WeightSource& source) const {
  return weights_.matrices.contains(source.names.front()) || weights_.vectors.contains(source.names.front());
}

void WeightStream::join_tied_tensors() {
  for (const WeightSource& source : list_.sources) {
    if (source.tied_to.empty()) continue;
    const std::string& name = source.names.front();
    const WeightSource& other = *std::ranges::find(list_.sources, source.tied_to, &WeightSource::tensor);
    const std::string& twin = other.names.front();
    if (!is_loaded(other)) {
      if (auto only = weights_.matrices.extract(name)) weights_.matrices.emplace(twin, std::move(only.mapped()));
      if (auto only = weights_.vectors.extract(name)) weights_.vectors.emplace(twin, std::move(only.mapped()));
    }
    bool same = weights_.matrices.contains(name);
    for (int row = 0; same && row < source.outputs; ++row)
      same = weights_.look_up(name, row, 1) == weights_.look_up(twin, row, 1);
    if (weights_.vectors.contains(name)) same = weights_.vectors.at(name) == weights_.vectors.at(twin);
    if (!same) continue;
    weights_.matrices.erase(name);
    weights_.vectors.erase(name);
    weights_.count -= 1.0 * source.inputs * source.outputs;
  }
}

void WeightStream::end_file() {
  if (!parts_ || position_ < end_) throw Refusal(kWeightFile, "model-cut");
  header_size_.reset();
  parts_.reset();
  part_ = position_ = end_ = 0;
}

ModelWeights WeightStream::finish() {
  end_file();
  join_tied_tensors();
  for (const WeightSource& source : list_.sources) {
    if (source.tied_to.empty() && !is_loaded(source))
      throw Refusal(kWeightFile, "model-tensor", {{"tensor", source.tensor}});
  }
  return std::move(weights_);
}

}  // namespace dikkat
