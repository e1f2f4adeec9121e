// The window's models: those in folders, and downloads on a thread of their own.
#pragma once

#include <atomic>
#include <future>

#include "hub.hpp"
#include "models/folder_host.hpp"
#include "own_folder.hpp"
#include "ui/app/app.hpp"

namespace dikkat {

class DesktopModels : public FolderHost {
 public:
  DesktopModels();
  DesktopModels(const DesktopModels&) = delete;
  DesktopModels& operator=(const DesktopModels&) = delete;
  ~DesktopModels() override;

  void run(StoreCommand command, const ModelSet& wanted) override;
  // Between frames. True if the store's state has changed. A model that the learner brings is opened in `app`.
  bool work(App& app);
  // Both throw a Refusal. The second asks the hub, and opens the model once that has answered.
  void open_folder(App& app, const std::filesystem::path& folder);
  void open_by_name(std::string_view name_or_address);
  bool is_busy() const { return job_.valid(); }

 private:
  void start(StoreState::Stage stage, std::function<ModelVerdict(const DownloadProgress&)> job);
  void offer(const ModelSet& wanted);
  void start_inspection(bool takes_any_use);
  void remove(const std::string& model);
  bool has_wanted_tokenizer() const;
  void finish_job(App& app);
  void open_files(App& app);
  void list_kept();
  void refresh_inventory();

  bool asked_to_open_ = false;
  bool asked_by_name_ = false;
  bool asked_to_inspect_ = false;
  bool awaits_tokenizer_ = false;  // of the download that is under way
  std::atomic<double> done_ = 0;
  std::atomic<bool> stalled_ = false;
  std::atomic<bool> cancelled_ = false;
  std::future<ModelVerdict> job_;
};

}  // namespace dikkat
