#include "fetch.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iostream>

#include "files.hpp"
#include "format/json.hpp"
#include "hub.hpp"
#include "labs/shared/published.hpp"
#include "library/catalogue.hpp"
#include "models/folder_host.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

std::string read_bytes(std::ifstream& in, std::size_t count) {
  std::string bytes(count, 0);
  if (!in.read(bytes.data(), std::ssize(bytes))) throw Refusal("model.safetensors", "model-cut");
  return bytes;
}

std::string halved(std::string_view floats) {
  std::string halves(floats.size() / 2, 0);
  for (std::size_t i = 0; i < floats.size() / 4; ++i) {
    const float number = read_number(&floats[4 * i], Precision::kF32);
    const auto half = static_cast<_Float16>(number);
    if (std::abs(number) > 65'504 && std::isfinite(number)) throw Refusal("model.safetensors", "half-range");
    std::memcpy(&halves[2 * i], &half, sizeof half);
  }
  return halves;
}

// F32 becomes F16, and any other type stays as it is.
void halve_weights(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  const std::size_t header_size = tensor_header_size(file, read_bytes(in, kTensorFileStart));
  const TensorHeader header = read_tensor_header(file, read_bytes(in, header_size));
  TensorHeader smaller = header;
  std::uint64_t end = 0;
  for (TensorEntry& entry : smaller.entries) {
    const std::uint64_t size = (entry.end - entry.begin) / (entry.type == "F32" ? 2 : 1);
    entry = {entry.name, entry.type == "F32" ? "F16" : entry.type, entry.shape, end, end + size};
    end += size;
  }
  const std::string draft = file.string() + ".half";
  std::ofstream out(draft, std::ios::binary);
  out << write_tensor_header(smaller);
  for (const TensorEntry& entry : header.entries) {
    constexpr std::uint64_t kPiece = 1U << 20U;
    in.seekg(static_cast<std::streamoff>(kTensorFileStart + header_size + entry.begin));
    for (std::uint64_t at = entry.begin; at < entry.end; at += kPiece) {
      const std::string piece = read_bytes(in, std::min(kPiece, entry.end - at));
      out << (entry.type == "F32" ? halved(piece) : piece);
    }
  }
  if (!out.flush()) throw Refusal(draft, "download-unwritten", {{"detail", std::strerror(errno)}});
  std::filesystem::rename(draft, file);
}

// A page checks its download against this.
void write_file_list(const std::string& model, const std::filesystem::path& folder) {
  Words names = model_files(Use::kEncoding);
  std::ranges::copy(pooling_files(model, Use::kEncoding), std::back_inserter(names));
  if (exists(folder / kShardIndex)) std::ranges::copy(weight_files(files_in(folder)), std::back_inserter(names));
  Json files;
  for (const std::string& file : names) {
    if (exists(folder / file)) files[file] = Json::array({file_size(folder / file), sha256_of(folder / file)});
  }
  save_file(folder / "dikkat.json", files.dump() + "\n");
}

}  // namespace

std::string fetch_model(const FetchOptions& fetch) {
  check_model_name("NAME", fetch.model);
  const ListedModel* listed = listed_model(fetch.model);
  const std::filesystem::path root = fetch.folder.empty() ? own_model_root() : std::filesystem::path(fetch.folder);
  const Messages text;
  Facts facts{{"model", model_label(fetch.model)},
              {"licence", listed != nullptr ? listed->licence : ""},
              {"source", hub_host()}};
  // On a terminal one line is rewritten. A log gets a line for each tenth.
  const bool terminal = isatty(STDERR_FILENO) == 1;
  double size = 0;
  int shown = -1;
  bool said_stalled = false;
  const DownloadProgress report = [&](double done, bool stalled) {
    if (!std::exchange(said_stalled, stalled) && stalled) std::cerr << text("model-store.stalled", facts) << '\n';
    if (size == 0) return true;
    const auto step = static_cast<int>(done / size * (terminal ? 200 : 10));
    if (step <= shown) return true;
    shown = step;
    Facts amounts = facts;
    amounts.insert(amounts.end(), {{"done", fixed_text(done / 1e6, 1)}, {"size", fixed_text(size / 1e6, 1)}});
    std::cerr << text("model-store.coming", amounts) << (terminal ? '\r' : '\n');
    return true;
  };
  const ModelVerdict verdict = inspect({{fetch.model}, fetch.tokenizer_only ? Use::kTokenizer : Use::kGeneration},
                                       !fetch.tokenizer_only, report);
  const ModelSet wanted{{fetch.model}, verdict.use};
  size = verdict.bytes;
  if (verdict.memory > 0) std::cerr << text("model-store.verdict", {{"memory", megabytes(verdict.memory)}}) << '\n';
  std::cerr << text(listed != nullptr ? "model-store.licence" : "model-store.unknown-licence", facts) << '\n';
  download(wanted, root, report);
  if (terminal) std::cerr << "\r\033[K";
  const std::filesystem::path folder = root / fetch.model;
  if (fetch.half && !fetch.tokenizer_only) {
    for (const std::string& file : weight_files(files_in(folder))) halve_weights(folder / file);
  }
  write_file_list(fetch.model, folder);
  return folder;
}

}  // namespace dikkat
