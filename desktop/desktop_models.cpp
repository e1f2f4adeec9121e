#include "desktop_models.hpp"

#include "file_dialog.hpp"
#include "library/catalogue.hpp"
#include "library/model_library.hpp"

namespace dikkat {
namespace {

// The one folder that a model has inside its own.
constexpr const char* kPoolingFolder = "1_Pooling";

}  // namespace

DesktopModels::DesktopModels(Workspace& workspace) : FolderHost(model_roots()), workspace_(workspace) {
  list_kept();
  model_library().set_host(this);
}

DesktopModels::~DesktopModels() {
  cancelled_ = true;
  model_library().set_host(nullptr);
}

// Only what Dikkat downloaded itself is its to delete.
void DesktopModels::list_kept() {
  std::map<std::string, double> sizes;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(own_model_root(), absent)) {
    if (!entry.is_regular_file()) continue;
    std::filesystem::path folder = entry.path().parent_path();
    if (folder.filename() == kPoolingFolder) folder = folder.parent_path();
    sizes[folder.lexically_relative(own_model_root())] += static_cast<double>(entry.file_size());
  }
  shelf_.kept.clear();
  for (const auto& [model, bytes] : sizes) {
    if (model != ".") shelf_.kept.push_back({model, bytes});
  }
}

void DesktopModels::start(Shelf::Stage stage, std::function<double(const DownloadProgress&)> job) {
  shelf_.stage = stage;
  shelf_.problem.reset();
  done_ = shelf_.done = shelf_.had;
  stalled_ = shelf_.stalled = false;
  cancelled_ = false;
  const DownloadProgress progress = [this, had = shelf_.had](double done, bool stalled) {
    done_ = std::max(done, had);
    stalled_ = stalled;
    return !cancelled_;
  };
  job_ = std::async(std::launch::async, std::move(job), progress);
}

void DesktopModels::offer(const Order& order) {
  shelf_.order = order;
  shelf_.stage = Shelf::kOffered;
  shelf_.source = hub_host();
  shelf_.bytes = 0;
  for (const std::string& model : order.models) shelf_.bytes += listed_size(model, order.use);
  shelf_.had = size_already_in(own_model_root(), order);
}

// Other folders inside the model's own are other models: "gpt2" may stand beside "gpt2/large".
void DesktopModels::remove(const std::string& model) {
  std::error_code ignored;
  std::filesystem::remove_all(own_model_root() / model / kPoolingFolder, ignored);
  for (const auto& entry : std::filesystem::directory_iterator(own_model_root() / model, ignored))
    std::filesystem::remove(entry, ignored);
  place(model, {});
  shelf_.problem.reset();
  take_stock();
}

void DesktopModels::take_stock() {
  list_kept();
  shelf_.had = size_already_in(own_model_root(), shelf_.order);
  ++shelf_.arrivals;
}

void DesktopModels::run(Errand errand, const Order& order) {
  ++shelf_.revision;
  if (errand == Errand::kCancel) {
    cancelled_ = true;
    if (shelf_.stage != Shelf::kComing) cancel_loading();
  }
  if (is_busy()) return;
  if (errand == Errand::kLook || errand == Errand::kOpen) {
    offer(order);
    asked_to_open_ = errand == Errand::kOpen;
  } else if (errand == Errand::kMeasure) {
    start(Shelf::kLooking, [order](const DownloadProgress& progress) { return measure(order, progress); });
  } else if (errand == Errand::kDownload) {
    start(Shelf::kComing, [order, bytes = shelf_.bytes](const DownloadProgress& progress) {
      download(order, own_model_root(), progress);
      return bytes;
    });
  } else if (errand == Errand::kDelete) {
    remove(order.models.front());
  }
}

void DesktopModels::finish_job() {
  shelf_.problem = refusal_from([this] { shelf_.bytes = job_.get(); });
  shelf_.failed = shelf_.order;
  if (std::exchange(shelf_.stage, Shelf::kOffered) != Shelf::kComing) return;
  for (const std::string& model : shelf_.order.models) place(model, {});
  take_stock();
}

// Any file of the folder will do.
void DesktopModels::open_files() {
  const std::optional<std::string> chosen = choose_file("");
  if (!chosen) throw Refusal("DIKKAT_MODELS", "no-model-dialog");
  if (chosen->empty()) return;
  const std::filesystem::path folder = std::filesystem::path(*chosen).parent_path();
  const Words files = model_files(shelf_.order.use);
  std::map<std::string, double> sizes;
  for (const std::string& file : files) {
    if (!is_regular_file(folder / file)) throw Refusal(file, "model-files", {{"files", join(files, ", ")}});
    sizes[file] = static_cast<double>(file_size(folder / file));
  }
  const std::string name = name_for_files(sizes);
  for (const std::string& file : files) {
    const ListedModel* listed = listed_model(name);
    if (listed != nullptr && sha256_of(folder / file) != listed->files.at(file).sha256)
      throw Refusal(file, "model-damaged");
  }
  place(name, folder);
  ++shelf_.arrivals;
  workspace_.set("model", name);
}

bool DesktopModels::work() {
  if (std::exchange(asked_to_open_, false)) {
    shelf_.problem = refusal_from([this] { open_files(); });
    shelf_.failed = shelf_.order;
  } else if (is_busy() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    finish_job();
  } else if (shelf_.done == done_ && shelf_.stalled == stalled_) {
    return false;
  }
  shelf_.done = done_;
  shelf_.stalled = stalled_;
  ++shelf_.revision;
  return true;
}

}  // namespace dikkat
