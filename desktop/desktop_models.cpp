#include "desktop_models.hpp"

#include "file_dialog.hpp"
#include "hub.hpp"
#include "library/catalogue.hpp"
#include "library/model_library.hpp"

namespace dikkat {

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
    if (entry.is_regular_file())
      sizes[entry.path().parent_path().lexically_relative(own_model_root())] += static_cast<double>(entry.file_size());
  }
  shelf_.kept.clear();
  for (const auto& [model, bytes] : sizes) {
    if (model != ".") shelf_.kept.push_back({model, bytes});
  }
}

void DesktopModels::start(Shelf::Stage stage, std::function<double()> job) {
  shelf_.stage = stage;
  shelf_.problem.reset();
  done_ = shelf_.done = 0;
  cancelled_ = false;
  job_ = std::async(std::launch::async, std::move(job));
}

void DesktopModels::run(Errand errand, const Order& order) {
  ++shelf_.revision;
  if (errand == Errand::kCancel) cancelled_ = true;
  if (is_busy()) return;
  if (errand == Errand::kLook || errand == Errand::kOpen) {
    shelf_.order = order;
    shelf_.stage = Shelf::kOffered;
    shelf_.source = hub_host();
    shelf_.bytes = size_of(order, false);
    shelf_.problem.reset();
    asked_to_open_ = errand == Errand::kOpen;
  } else if (errand == Errand::kMeasure) {
    start(Shelf::kLooking, [order] { return size_of(order, true); });
  } else if (errand == Errand::kDownload) {
    start(Shelf::kComing, [this, order, bytes = shelf_.bytes] {
      download(order, own_model_root(), [this](double done) {
        done_ = done;
        return !cancelled_;
      });
      return bytes;
    });
  } else if (errand == Errand::kDelete) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(own_model_root() / order.models.front(), ignored))
      std::filesystem::remove(entry, ignored);
    place(order.models.front(), {});
    list_kept();
    ++shelf_.arrivals;
  }
}

void DesktopModels::finish_job() {
  shelf_.problem = refusal_from([this] { shelf_.bytes = job_.get(); });
  if (std::exchange(shelf_.stage, Shelf::kOffered) != Shelf::kComing) return;
  for (const std::string& model : shelf_.order.models) place(model, {});
  list_kept();
  ++shelf_.arrivals;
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
      throw Refusal(file, "model-file", {{"detail", "SHA-256"}});
  }
  place(name, folder);
  ++shelf_.arrivals;
  workspace_.set("model", name);
}

bool DesktopModels::work() {
  if (std::exchange(asked_to_open_, false)) {
    shelf_.problem = refusal_from([this] { open_files(); });
  } else if (is_busy() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    finish_job();
  } else if (shelf_.done == done_) {
    return false;
  }
  shelf_.done = done_;
  ++shelf_.revision;
  return true;
}

}  // namespace dikkat
