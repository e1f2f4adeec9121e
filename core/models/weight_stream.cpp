#include "models/weight_stream.hpp"

#include <algorithm>

#include "base/refusal.hpp"

namespace dikkat {
namespace {

const char* const kWeightFile = "model.safetensors";

std::vector<double> shape_of(const WeightSource& source) {
  const double inputs = source.inputs;
  const double outputs = 1.0 * source.outputs * count_of(source.names);
  if (source.layout == WeightSource::kVector) return {outputs};
  return source.layout == WeightSource::kInputsByOutputs ? std::vector{inputs, outputs} : std::vector{outputs, inputs};
}

std::string shape_text(const std::vector<double>& shape) {
  Words sides;
  for (const double side : shape) sides.push_back(std::to_string(static_cast<std::uint64_t>(side)));
  return excerpt(join(sides, " × "));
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

WeightStream::WeightStream(std::vector<WeightSource> sources, std::string prefix)
    : sources_(std::move(sources)), prefix_(std::move(prefix)) {}

std::optional<std::string_view> WeightStream::take(std::string_view& bytes, std::size_t size) {
  if (std::exchange(gathered_whole_, false)) gathered_.clear();
  const std::string_view more = bytes.substr(0, size - gathered_.size());
  bytes.remove_prefix(more.size());
  if (more.size() == size) return more;
  gathered_ += more;
  gathered_whole_ = gathered_.size() == size;
  return gathered_whole_ ? std::optional<std::string_view>(gathered_) : std::nullopt;
}

// Everything is checked, and then all the memory is taken, before the first number comes.
void WeightStream::plan(const std::vector<TensorEntry>& entries) {
  std::map<std::string, const TensorEntry*> unused;
  for (const TensorEntry& entry : entries) {
    unused[entry.name.starts_with(prefix_) ? entry.name.substr(prefix_.size()) : entry.name] = &entry;
    end_ = std::max(end_, entry.end);
  }
  std::vector<Part> parts;
  for (const WeightSource& source : sources_) {
    const auto found = unused.extract(source.tensor);
    if (!found || found.mapped()->shape != shape_of(source)) {
      throw Refusal(kWeightFile, found ? "model-shape" : "model-tensor",
                    {{"tensor", source.tensor},
                     {"want", shape_text(shape_of(source))},
                     {"got", found ? shape_text(found.mapped()->shape) : ""}});
    }
    parts.push_back({*found.mapped(), &source, precision_of(*found.mapped())});
  }
  // A config with too few layers would otherwise run, and be wrong. Old files also hold masks, and a tied head.
  for (const auto& [name, entry] : unused) {
    if (name.ends_with(".weight") && name != "lm_head.weight")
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
  if (source.layout == WeightSource::kOutputsByInputs)
    return weights_.matrices.at(source.names[line_ / source.outputs]).put_column(line_ % source.outputs, next);
  const int bytes = bytes_each(part.precision);
  for (const std::string& name : source.names) {
    if (source.layout == WeightSource::kInputsByOutputs) {
      weights_.matrices.at(name).put_row(line_, std::exchange(next, next + source.outputs * bytes));
    } else {
      for (float& number : weights_.vectors.at(name).flat())
        number = read_number(std::exchange(next, next + bytes), part.precision);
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
      const auto line = take(bytes, static_cast<std::size_t>(part.entry.shape.back()) * bytes_each(part.precision));
      if (!line) return;
      put_line(part, *line);
      position_ += line->size();
      const bool last = position_ == part.entry.end;
      line_ = last ? 0 : line_ + 1;
      part_ += last ? 1 : 0;
    }
  }
}

ModelWeights WeightStream::finish() {
  if (!parts_ || position_ < end_) throw Refusal(kWeightFile, "model-cut");
  return std::move(weights_);
}

}  // namespace dikkat
