// Runs models that lie in folders, in this process.
#pragma once

#include <filesystem>

#include "library/model_host.hpp"
#include "models/engine.hpp"
#include "models/model_folder.hpp"

namespace dikkat {

ModelFolder files_in(const std::filesystem::path& folder);

// $DIKKAT_MODELS, Hugging Face's cache, and last Dikkat's own.
std::vector<std::filesystem::path> model_roots();
std::filesystem::path own_model_root();

class FolderHost : public ModelHost {
 public:
  explicit FolderHost(std::vector<std::filesystem::path> roots) : roots_(std::move(roots)) {}

  Presence presence(const std::string& model, Use use) override;
  Reply poll(const Request& request) override;
  // Takes the model from this folder from now on. With an empty path, it is looked for in the roots again.
  void place(const std::string& model, const std::filesystem::path& folder);

 protected:
  // The first folder that has all the files for this use. Empty if there is none.
  std::filesystem::path folder_of(const std::string& model, Use use) const;
  // The request that waits for the model is refused.
  void cancel_loading();

 private:
  Task<> load(std::string model, Use use);
  Reply continue_loading(const std::string& model, Use use);
  void set_loading(const std::string& model);

  std::vector<std::filesystem::path> roots_;
  std::map<std::string, std::filesystem::path> placed_;
  Engine engine_;
  // Loading outlives the request that began it, so that typing does not start it again.
  std::string loading_for_;
  std::optional<Task<>> loading_;
  std::string cancelled_model_;  // the model whose loading was cancelled, until a request has been told so
  std::string request_key_;
  std::optional<Task<Tensors>> fetching_;
};

}  // namespace dikkat
