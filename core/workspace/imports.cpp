#include "workspace/imports.hpp"

#include <algorithm>

#include "files/safetensors.hpp"
#include "files/table.hpp"
#include "format/value_text.hpp"
#include "labs/registry.hpp"

namespace dikkat {
namespace {

void set_table(Params& params, const Parameter& parameter, Table table) {
  const Matrix& numbers = table.numbers;
  if (parameter.kind == Kind::kVector && numbers.rows() > 1 && numbers.columns() > 1) {
    throw wrong_value(parameter, std::to_string(numbers.rows()) + " × " + std::to_string(numbers.columns()));
  }
  params.set(parameter.name, parameter.kind == Kind::kVector ? numbers.reshaped(1, numbers.size()) : numbers);
  const bool rows_are_words = !parameter.rows.empty() && params.parameter(parameter.rows).kind == Kind::kWords;
  if (rows_are_words && !table.labels.empty()) params.set(parameter.rows, std::move(table.labels));
}

// The first lab that reads this format.
Destination taking(FileFormat format, int file) {
  for (const Lab& lab : labs()) {
    const auto found = std::ranges::find(lab.parameters, format, &Parameter::file_format);
    if (found != lab.parameters.end()) return {.file = file, .lab = &lab, .parameter = found->name};
  }
  return {};
}

}  // namespace

Import::Import(const Lab& lab, std::string_view parameter, std::string file_name, std::size_t bytes)
    : lab_(&lab),
      parameter_(parameter.empty() ? throw Refusal(lab.id, "no-table") : Params(lab).parameter(parameter)),
      file_name_(std::move(file_name)) {
  if (parameter_.file_format == FileFormat::kWordVectors) vectors_.emplace(file_name_, bytes);
  if (!vectors_ && bytes != std::string::npos) check_size(bytes);
}

void Import::check_size(std::size_t bytes) const {
  const std::size_t most = parameter_.file_format == FileFormat::kSafetensors ? kLargestTensorFile : limit::kSceneBytes;
  if (bytes > most) throw Refusal(file_name_, "file-too-large", {{"most", std::to_string(most >> 20U)}});
}

std::string Import::with_plain_line_ends(std::string_view piece) {
  std::string text;
  for (const char c : piece) {
    const bool ends_pair = std::exchange(after_return_, c == '\r') && c == '\n';
    if (!ends_pair) text += c == '\r' ? '\n' : c;
  }
  return text;
}

bool Import::feed(std::string_view piece) {
  std::string plain;
  const bool has_returns = after_return_ || piece.find('\r') != std::string_view::npos;
  if (has_returns && parameter_.file_format != FileFormat::kSafetensors) piece = plain = with_plain_line_ends(piece);
  if (vectors_) return vectors_->feed(piece);
  check_size(content_.size() + piece.size());
  content_ += piece;
  return true;
}

void Import::finish(Params& params) {
  const std::string& name = parameter_.name;
  if (vectors_) {
    params.set(name, vectors_->finish());
  } else if (parameter_.kind == Kind::kFile) {
    params.set(name, parameter_.file_format == FileFormat::kSafetensors ? read_safetensors(file_name_, content_)
                                                                        : read_word_labels(file_name_, content_));
  } else if (parameter_.is_table()) {
    set_table(params, parameter_, read_table(content_, name));
  } else {
    params.set(name, value_from_text(parameter_, trimmed(content_).size() < content_.size() && is_utf8(content_)
                                                     ? trimmed(content_)
                                                     : content_));
  }
}

void Import::apply(Workspace& workspace) {
  const Params params = workspace.params_of(*lab_);
  Params next = params;
  finish(next);
  if (parameter_.sets_shape) {
    const Matrix& numbers = next.matrix(parameter_.name);
    next.set(parameter_.columns, static_cast<double>(numbers.columns()));
    const bool counted = next.parameter(parameter_.rows).kind == Kind::kInteger;
    if (counted) next.set(parameter_.rows, static_cast<double>(numbers.rows()));
    if (parameter_.per_word && next.size(parameter_.rows) != numbers.rows())
      next.set(parameter_.rows, numbered(numbers.rows()));
  }
  // A new file brings its own language and labels.
  for (const Parameter& other : next.lab().parameters) {
    const bool stale = other.implied != nullptr || other.file_format == FileFormat::kWordLabels;
    if (parameter_.file_format == FileFormat::kWordVectors && stale) next.reset(other.name);
  }
  next.follow_shapes(params);
  next.check();
  workspace.open(*lab_);
  workspace.replace(std::move(next));
}

std::vector<Destination> destinations_of(const std::vector<DroppedFile>& files, std::string_view start) {
  const auto is = [&](int file, std::string_view extension) {
    return lower_case(files[file].name, false).ends_with(extension);
  };
  // The Embedding Projector's pair: the smaller file holds the words.
  if (files.size() == 2 && is(0, ".tsv") && is(1, ".tsv")) {
    const int larger = files[0].bytes < files[1].bytes ? 1 : 0;
    return {taking(FileFormat::kWordVectors, larger), taking(FileFormat::kWordLabels, 1 - larger)};
  }
  if (is(0, ".safetensors")) return {taking(FileFormat::kSafetensors, 0)};
  if (trimmed(start).starts_with('{')) return {{.is_scene = true}};
  // No matrix of a scene is saved as so long a text file.
  const bool of_words =
      files[0].bytes > 2'000'000 || lower_case(files[0].name, false).find("glove") != std::string::npos;
  if (is(0, ".vec") || (of_words && (is(0, ".txt") || is(0, ".tsv")))) return {taking(FileFormat::kWordVectors, 0)};
  return {Destination()};
}

}  // namespace dikkat
