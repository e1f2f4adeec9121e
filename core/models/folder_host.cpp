#include "models/folder_host.hpp"

#include <algorithm>
#include <fstream>

#include "base/refusal.hpp"
#include "library/catalogue.hpp"

namespace dikkat {
namespace {

using std::filesystem::path;

path from_environment(const char* name, const path& fallback = {}) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any
  return value != nullptr && *value != 0 ? path(value) : fallback;
}

path user_cache() { return from_environment("XDG_CACHE_HOME", from_environment("HOME") / ".cache"); }

// It reads one byte more than the limit at most, which is enough for a larger file to be refused.
std::string small_file(const path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::error_code error;
  std::string bytes(std::min<std::uintmax_t>(std::filesystem::file_size(file, error), kLargestTokenizer + 1), 0);
  if (error || !stream.read(bytes.data(), std::ssize(bytes))) throw Refusal(file.string(), "model-unreadable");
  return bytes;
}

// Where Hugging Face's own tools put a commit, or the commit that a branch names.
path snapshot_in(const path& root, const std::string& model, std::string revision) {
  const path repository = root / ("models--" + join(split(model, '/'), "--"));
  std::ifstream(repository / "refs" / revision) >> revision;
  return repository / "snapshots" / revision;
}

// Runs the task to its next pause, and returns whether it has ended. A task that throws is dropped.
template <class Result>
bool step_ends(std::optional<Task<Result>>& task) {
  try {
    return !task->resume();
  } catch (...) {
    task.reset();
    throw;
  }
}

}  // namespace

ModelFolder files_in(const path& folder) {
  const auto size_of = [folder](const std::string& file) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(folder / file, absent);
    return absent ? std::nullopt : std::optional(static_cast<double>(size));
  };
  return {size_of, [folder](const std::string& file) { return small_file(folder / file); }};
}

path own_model_root() { return user_cache() / "dikkat/models"; }

std::vector<path> model_roots() {
  const path hub = from_environment("HF_HUB_CACHE", from_environment("HF_HOME", user_cache() / "huggingface") / "hub");
  std::vector<path> roots{from_environment("DIKKAT_MODELS"), hub, own_model_root()};
  std::erase(roots, path());
  return roots;
}

path FolderHost::folder_of(const std::string& model, Use use) const {
  std::vector<path> folders;
  if (placed_.contains(model)) folders.push_back(placed_.at(model));
  for (const path& root : roots_) {
    folders.push_back(root / model);
    for (const std::string& revision : revisions_of(model)) folders.push_back(snapshot_in(root, model, revision));
  }
  const auto whole = std::ranges::find_if(folders, [&](const path& folder) {
    std::error_code absent;
    const auto has = [&](const char* file) { return is_regular_file(folder / file, absent); };
    const bool has_weights = has("config.json") && (has("model.safetensors") || has(kShardIndex));
    return (use == Use::kDetection || has("tokenizer.json") || has("vocab.txt")) &&
           (use == Use::kTokenizer || has_weights);
  });
  return whole == folders.end() ? path() : *whole;
}

void FolderHost::place(const std::string& model, const path& folder) {
  loading_.reset();
  set_loading("");
  fetching_.reset();
  engine_.forget(model);
  placed_.erase(model);
  if (!folder.empty()) placed_[model] = folder;
}

Presence FolderHost::presence(const std::string& model, Use use) {
  return folder_of(model, use).empty() ? Presence::kAbsent : Presence::kPresent;
}

Task<> FolderHost::load(std::string model, Use use) {
  const path folder = folder_of(model, use);
  if (folder.empty()) throw Refusal(model, "model-gone");
  if (use != Use::kTokenizer) engine_.begin_weights(model, small_file(folder / "config.json"), use);
  if (use != Use::kDetection) engine_.add_tokenizer(model, read_tokenizer(files_in(folder)));
  if (use == Use::kTokenizer) co_return;
  for (const std::string& name : pooling_files(model, use)) {
    std::error_code absent;
    if (is_regular_file(folder / name, absent)) engine_.add_pooling_file(name, small_file(folder / name));
  }
  const Words files = weight_files(files_in(folder));
  std::string chunk(1U << 20U, 0);
  for (int index = 0; index < count_of(files); ++index) {
    const path file = folder / files[index];
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw Refusal(file.string(), "model-unreadable");
    if (index > 0) engine_.end_weights_file();
    const auto size = static_cast<float>(std::filesystem::file_size(file));
    for (float done = 0; stream;) {
      stream.read(chunk.data(), std::ssize(chunk));
      engine_.feed_weights(std::string_view(chunk).substr(0, stream.gcount()));
      done += static_cast<float>(stream.gcount());
      co_yield (static_cast<float>(index) + done / std::max(size, 1.0F)) / static_cast<float>(files.size());
    }
  }
  engine_.finish_weights();
}

void FolderHost::set_loading(const std::string& model) {
  if (std::exchange(store_.loading, model) != model) ++store_.revision;
}

void FolderHost::cancel_loading() {
  loading_.reset();
  engine_.abandon_weights();
  cancelled_model_ = store_.loading;
  set_loading("");
}

Reply FolderHost::continue_loading(const std::string& model, Use use) {
  fetching_.reset();
  const bool weights = use != Use::kTokenizer;
  if (std::exchange(cancelled_model_, "") == model && weights) throw Refusal(model, "model-cancelled");
  const std::string wanted = model + (weights ? " whole" : "");
  if (std::exchange(loading_for_, wanted) != wanted || !loading_) loading_.emplace(load(model, use));
  try {
    if (step_ends(loading_)) loading_.reset();
    set_loading(loading_ ? model : "");
    return {.pause = {loading_ ? loading_->progress() : 1}};
  } catch (...) {
    set_loading("");
    throw;
  }
}

Reply FolderHost::poll(const Request& request) {
  const Run& run = request.run;
  if (run.use != Use::kTokenizer ? !engine_.has_weights(run.model) : !engine_.has_tokenizer(run.model))
    return continue_loading(run.model, run.use);
  if (std::string key = request.key(); key != request_key_ || !fetching_) {
    fetching_.reset();
    request_key_ = std::move(key);
    fetching_.emplace(engine_.fetch(request));
  }
  if (!step_ends(fetching_)) return {.pause = fetching_->pause()};
  Reply reply{fetching_->finish()};
  fetching_.reset();
  return reply;
}

}  // namespace dikkat
