// The window's models: those in folders, and downloads on a thread of their own.
#pragma once

#include <atomic>
#include <future>

#include "hub.hpp"
#include "models/folder_host.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

class DesktopModels : public FolderHost {
 public:
  explicit DesktopModels(Workspace& workspace);
  DesktopModels(const DesktopModels&) = delete;
  DesktopModels& operator=(const DesktopModels&) = delete;
  ~DesktopModels() override;

  void run(Errand errand, const Order& order) override;
  // Between frames. True if the shelf has changed.
  bool work();
  bool is_busy() const { return job_.valid(); }

 private:
  void start(Shelf::Stage stage, std::function<double(const DownloadProgress&)> job);
  void offer(const Order& order);
  void remove(const std::string& model);
  void finish_job();
  void open_files();
  void list_kept();
  void take_stock();

  Workspace& workspace_;
  bool asked_to_open_ = false;
  std::atomic<double> done_ = 0;
  std::atomic<bool> stalled_ = false;
  std::atomic<bool> cancelled_ = false;
  std::future<double> job_;  // gives the order's size
};

}  // namespace dikkat
