#include "hub.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "base/refusal.hpp"
#include "files.hpp"
#include "models/file_checks.hpp"
#include "models/plan.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

namespace fs = std::filesystem;

Refusal unwritten(const fs::path& file, const std::string& detail) {
  return {file.string(), "download-unwritten", {{"detail", detail}}};
}

double size_on_disk(const fs::path& file) {
  std::error_code absent;
  const std::uintmax_t size = fs::file_size(file, absent);
  return absent ? 0 : static_cast<double>(size);
}

fs::path part_of(const fs::path& file) { return file.string() + ".part"; }

const ListedModel::File* listed_file(const std::string& model, const std::string& file) {
  const ListedModel* listed = listed_model(model);
  return listed != nullptr && listed->files.contains(file) ? &listed->files.at(file) : nullptr;
}

bool is_intact(const fs::path& file, const ListedModel::File& wanted) {
  return size_on_disk(file) == wanted.bytes && sha256_of(file) == wanted.sha256;
}

// `stored` is where the model's file `file` lies.
void check_stored(const std::string& file, const fs::path& stored, Use use) {
  const double size = size_on_disk(stored);
  const std::size_t most = is_weights_file(file) ? std::size_t{4} << 20U : kLargestTokenizer + 1;
  std::string bytes(std::min(static_cast<std::size_t>(size), most), 0);
  std::ifstream(stored, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  check_model_file(file, bytes, size, use);
}

// Adds what is missing to `part`, which is not made unless something comes.
bool continue_file(const std::string& model, const std::string& file, const fs::path& part,
                   const DownloadProgress& progress) {
  const ListedModel::File* wanted = listed_file(model, file);
  double size = size_on_disk(part);
  std::ofstream out;
  const auto append = [&](std::string_view bytes) {
    size += static_cast<double>(bytes.size());
    if (wanted != nullptr && size > wanted->bytes) {
      std::error_code ignored;
      fs::remove(part, ignored);
      throw Refusal(model + "/" + file, "download-corrupt");
    }
    if (!out.is_open()) {
      std::error_code seen_on_writing;
      fs::create_directories(part.parent_path(), seen_on_writing);
      out.open(part, std::ios::binary | std::ios::app);
    }
    if (!(out << bytes << std::flush)) throw unwritten(part, std::strerror(errno));
  };
  return read_from_hub(model, file, size, wanted != nullptr ? wanted->bytes : 1, append, progress).has_value();
}

bool download_file(const std::string& model, const std::string& file, Use use, const fs::path& target,
                   const DownloadProgress& progress) {
  const ListedModel::File* wanted = listed_file(model, file);
  if (wanted != nullptr && is_intact(target, *wanted)) {
    check_stored(file, target, use);
    return true;
  }
  const fs::path part = part_of(target);
  // Without a checksum, nothing would show that an old part belongs to another version.
  if (wanted == nullptr || size_on_disk(part) >= wanted->bytes) fs::remove(part);
  if (!continue_file(model, file, part, progress)) return false;
  try {
    if (wanted != nullptr && !is_intact(part, *wanted)) throw Refusal(model + "/" + file, "download-corrupt");
    check_stored(file, part, use);
  } catch (const Refusal&) {
    fs::remove(part);
    throw;
  }
  fs::rename(part, target);
  return true;
}

// Some mirrors answer the address of a file that they lack with a page, or with 403.
bool says_absent(const Refusal& refusal) {
  const auto& [key, facts, cause] = refusal.message();
  return key == "refusal.download-missing" || key == "refusal.model-web-page" ||
         std::ranges::count(facts, Facts::value_type("status", "403")) > 0;
}

ModelFolder on_hub(const std::string& model, const DownloadProgress& progress) {
  const auto size_of = [=](const std::string& file) -> std::optional<double> {
    try {
      if (const std::optional<double> size = size_on_hub(model, file, progress)) return size;
    } catch (const Refusal& refusal) {
      // Without a config it is the model that is missing, and the hub's answer says more.
      if (file != "config.json" && says_absent(refusal)) return std::nullopt;
      throw;
    }
    throw Refusal(model, "model-cancelled");
  };
  const auto read = [=](const std::string& file) {
    std::string bytes;
    const auto append = [&](std::string_view more) {
      bytes += more;
      if (bytes.size() > kLargestTokenizer)
        throw Refusal(file, "file-too-large", {{"most", std::to_string(kLargestTokenizer >> 20U)}});
    };
    const DownloadProgress only_stalls = [&](double /*done*/, bool stalled) { return progress(0, stalled); };
    if (!read_from_hub(model, file, 0, 1, append, only_stalls)) throw Refusal(model, "model-cancelled");
    return bytes;
  };
  return {size_of, read};
}

// The weights come last, after all that could show that the model cannot be run. The index of weights in several files
// comes after those, so a folder that has it is whole.
Words files_to_download(const std::string& model, Use use, const ModelFolder& hub) {
  Words files = model_files(use);
  if (use == Use::kTokenizer) return files;
  files.pop_back();
  std::ranges::copy(pooling_files(model, use), std::back_inserter(files));
  const Words weights = listed_model(model) != nullptr ? Words{"model.safetensors"} : weight_files(hub);
  std::ranges::copy(weights, std::back_inserter(files));
  if (weights.front() != "model.safetensors") files.emplace_back(kShardIndex);
  return files;
}

bool download_model(const std::string& model, Use use, const fs::path& folder, const DownloadProgress& progress,
                    double& before) {
  const DownloadProgress in_all = [&](double done, bool stalled) { return progress(before + done, stalled); };
  const ModelFolder hub = on_hub(model, in_all);
  const Words files = files_to_download(model, use, hub);
  // Files of an earlier version must not pass for a whole model meanwhile.
  if (files.back() == kShardIndex) {
    for (const char* old : {"model.safetensors", kShardIndex}) fs::remove(folder / old);
  }
  for (const std::string& file : files) {
    try {
      if (!download_file(model, file, use, folder / file, in_all)) return false;
    } catch (const Refusal& refusal) {
      const bool may_be_made = file == "tokenizer.json" && listed_model(model) == nullptr;
      const bool is_optional = std::ranges::count(pooling_files(model, use), file) > 0;
      if (!says_absent(refusal) || !(is_optional || (may_be_made && hub.size_of("vocab.txt")))) throw;
      is_optional ? static_cast<void>(fs::remove(folder / file)) : save_file(folder / file, read_tokenizer(hub));
    }
    before += size_on_disk(folder / file);
  }
  return true;
}

}  // namespace

ModelVerdict inspect(const ModelSet& wanted, bool takes_any_use, const DownloadProgress& progress) {
  ModelVerdict verdict{wanted.use};
  for (const std::string& model : wanted.models) {
    const ModelFolder hub = on_hub(model, progress);
    if (listed_model(model) != nullptr) {
      if (takes_any_use) verdict.use = use_of(Config(hub.read("config.json")).architecture());
      verdict.bytes += listed_size(model, verdict.use);
    } else if (wanted.use == Use::kTokenizer) {
      std::optional<double> size = hub.size_of("tokenizer.json");
      if (!size) size = hub.size_of("vocab.txt");
      // With neither, the hub's own answer is the refusal.
      verdict.bytes += size ? *size : size_on_hub(model, "tokenizer.json", progress).value_or(0);
    } else {
      if (!takes_any_use) check_use(Config(hub.read("config.json")).architecture(), wanted.use);
      verdict = judge_model(hub);
    }
  }
  return verdict;
}

double size_already_in(const fs::path& root, const ModelSet& wanted) {
  double total = 0;
  for (const std::string& model : wanted.models) {
    for (const std::string& file : model_files(wanted.use)) {
      const ListedModel::File* listed = listed_file(model, file);
      const fs::path target = root / model / file;
      if (listed != nullptr)
        total += size_on_disk(target) == listed->bytes ? listed->bytes : size_on_disk(part_of(target));
    }
  }
  return total;
}

bool download(const ModelSet& wanted, const fs::path& root, const DownloadProgress& progress) try {
  double before = 0;
  for (const std::string& model : wanted.models) {
    fs::create_directories(root / model);
    if (!download_model(model, wanted.use, root / model, progress, before)) return false;
  }
  return true;
} catch (const fs::filesystem_error& error) {
  throw unwritten(error.path1(), error.code().message());
}

std::string sha256_of(const fs::path& file) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), EVP_sha256());
  FileReader reader(file);
  for (std::string_view piece = reader.next(); !piece.empty(); piece = reader.next())
    EVP_DigestUpdate(context.get(), piece.data(), piece.size());
  std::string digest(32, 0);
  EVP_DigestFinal(context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return lower_case(hex_of(digest), false);
}

}  // namespace dikkat
