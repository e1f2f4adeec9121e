#include "desktop_models.hpp"

#include "file_dialog.hpp"
#include "labs/shared/published.hpp"
#include "library/catalogue.hpp"

namespace dikkat {
namespace {

// The one folder that a model has inside its own.
constexpr const char* kPoolingFolder = "1_Pooling";

}  // namespace

DesktopModels::DesktopModels() : FolderHost(model_roots()) { list_kept(); }

DesktopModels::~DesktopModels() { cancelled_ = true; }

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
  store_.kept.clear();
  for (const auto& [model, bytes] : sizes) {
    if (model != ".") store_.kept.push_back({model, bytes});
  }
}

void DesktopModels::start(StoreState::Stage stage, std::function<ModelVerdict(const DownloadProgress&)> job) {
  store_.stage = stage;
  store_.problem.reset();
  done_ = store_.done = store_.resumable;
  stalled_ = store_.stalled = false;
  cancelled_ = false;
  const DownloadProgress progress = [this, resumable = store_.resumable](double done, bool stalled) {
    done_ = std::max(done, resumable);
    stalled_ = stalled;
    return !cancelled_;
  };
  job_ = std::async(std::launch::async, std::move(job), progress);
}

void DesktopModels::offer(const ModelSet& wanted) {
  store_.wanted = wanted;
  store_.stage = StoreState::kOffered;
  store_.source = hub_host();
  store_.bytes = store_.memory = 0;
  for (const std::string& model : wanted.models) store_.bytes += listed_size(model, wanted.use);
  store_.resumable = size_already_in(own_model_root(), wanted);
  store_.quick = {store_.source, listed_size(kQuickModel, Use::kGeneration)};
}

// Other folders inside the model's own are other models: "gpt2" may stand beside "gpt2/large".
void DesktopModels::remove(const std::string& model) {
  std::error_code ignored;
  std::filesystem::remove_all(own_model_root() / model / kPoolingFolder, ignored);
  for (const auto& entry : std::filesystem::directory_iterator(own_model_root() / model, ignored))
    std::filesystem::remove(entry, ignored);
  place(model, {});
  store_.problem.reset();
  refresh_inventory();
}

void DesktopModels::refresh_inventory() {
  list_kept();
  store_.resumable = size_already_in(own_model_root(), store_.wanted);
  ++store_.arrivals;
}

void DesktopModels::run(StoreCommand command, const ModelSet& wanted) {
  ++store_.revision;
  if (command == StoreCommand::kCancel) {
    cancelled_ = true;
    if (store_.stage != StoreState::kDownloading) cancel_loading();
  }
  if (is_busy()) return;
  if (command == StoreCommand::kLocate || command == StoreCommand::kOpen) {
    offer(wanted);
    asked_to_open_ = command == StoreCommand::kOpen;
  } else if (command == StoreCommand::kMeasure) {
    asked_to_inspect_ = true;
  } else if (command == StoreCommand::kDownload) {
    if (wanted != store_.wanted) offer(wanted);
    awaits_tokenizer_ = !has_wanted_tokenizer();
    start(StoreState::kDownloading,
          [wanted, known = ModelVerdict{wanted.use, store_.bytes, store_.memory}](const DownloadProgress& progress) {
            download(wanted, own_model_root(), progress);
            return known;
          });
  } else if (command == StoreCommand::kDelete) {
    remove(wanted.models.front());
  }
}

void DesktopModels::start_inspection(bool takes_any_use) {
  start(StoreState::kLocating, [wanted = store_.wanted, takes_any_use](const DownloadProgress& progress) {
    return inspect(wanted, takes_any_use, progress);
  });
}

void DesktopModels::open_by_name(std::string_view name_or_address) {
  const std::string name = model_named_by(name_or_address);
  check_model_name("model", name);
  if (is_busy()) throw Refusal(name, "model-busy");
  offer({{name}, Use::kGeneration});
  asked_by_name_ = true;
  start_inspection(true);
}

void DesktopModels::open_folder(App& app, const std::filesystem::path& folder) {
  const OwnFolder own = inspect_folder(folder);
  place(own.model.name, own.path);
  ++store_.arrivals;
  app.open_model(own.model);
  app.tell(Message{"model-store.verdict", {{"memory", megabytes(own.memory)}}});
}

bool DesktopModels::has_wanted_tokenizer() const {
  return !folder_of(store_.wanted.models.front(), Use::kTokenizer).empty();
}

void DesktopModels::finish_job(App& app) {
  awaits_tokenizer_ = false;
  const bool was_download = std::exchange(store_.stage, StoreState::kOffered) == StoreState::kDownloading;
  const bool by_name = std::exchange(asked_by_name_, false);
  store_.problem = refusal_from([&] {
    const ModelVerdict verdict = job_.get();
    store_.bytes = verdict.bytes;
    store_.memory = verdict.memory;
    if (std::exchange(store_.wanted.use, verdict.use) != verdict.use || by_name)
      app.open_model({store_.wanted.models.front(), verdict.use, verdict.text});
  });
  store_.failed = store_.wanted;
  if (by_name && store_.problem) app.tell(store_.problem);
  if (!was_download) return;
  for (const std::string& model : store_.wanted.models) place(model, {});
  refresh_inventory();
}

// Any file of the folder will do. They may be those of a listed model, which the lab on screen then takes as that.
void DesktopModels::open_files(App& app) {
  const std::optional<std::string> chosen = choose_file("");
  if (!chosen) throw Refusal("DIKKAT_MODELS", "no-model-dialog");
  if (chosen->empty()) return;
  const std::filesystem::path folder = std::filesystem::path(*chosen).parent_path();
  const ModelFolder files = files_in(folder);
  const Use use = store_.wanted.use;
  if (use == Use::kTokenizer) read_tokenizer(files);
  if (use != Use::kTokenizer && judge_model(files).use != use) return open_folder(app, folder);
  std::map<std::string, double> sizes;
  for (const std::string& file : model_files(use)) sizes[file] = files.size_of(file).value_or(0);
  const std::string name = name_for_files(folder.filename().string(), sizes);
  for (const std::string& file : model_files(use)) {
    const ListedModel* listed = listed_model(name);
    if (listed != nullptr && sha256_of(folder / file) != listed->files.at(file).sha256)
      throw Refusal(file, "model-damaged");
  }
  place(name, folder);
  ++store_.arrivals;
  app.shown_workspace().set("model", name);
}

bool DesktopModels::work(App& app) {
  if (std::exchange(asked_to_open_, false)) {
    store_.problem = refusal_from([&] { open_files(app); });
    store_.failed = store_.wanted;
  } else if (std::exchange(asked_to_inspect_, false) && !is_busy()) {
    // A lab that shows a whole model hands one of another kind to the lab that is for it.
    start_inspection(&app.shown_workspace().lab() == &lab_for(store_.wanted.use));
  } else if (is_busy() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    finish_job(app);
  } else if (awaits_tokenizer_ && has_wanted_tokenizer()) {
    // A lab can show its tokens while the weights are still coming.
    awaits_tokenizer_ = false;
    ++store_.arrivals;
  } else if (store_.done == done_ && store_.stalled == stalled_) {
    return false;
  }
  store_.done = done_;
  store_.stalled = stalled_;
  ++store_.revision;
  return true;
}

}  // namespace dikkat
