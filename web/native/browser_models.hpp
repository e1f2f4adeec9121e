// The page's models. They are kept and run by a Worker, to which web/models/client.js speaks.
#pragma once

#include "base/refusal.hpp"
#include "commands.hpp"
#include "library/model_host.hpp"
#include "ui/app/app.hpp"

namespace dikkat {

Refusal refusal_in(const js::Problem& problem);
// As a WantedModel.
Json wanted_model(const std::string& model, Use use);

class BrowserModels : public ModelHost {
 public:
  Presence presence(const std::string& model, Use use) override;
  void pause() override;
  Reply poll(const Request& request) override;
  void run(StoreCommand command, const ModelSet& wanted) override;

  // Messages from the client.
  void take_state(const js::ModelStoreState& state);
  void take_reply(const js::ModelResult& reply, std::string_view tensors);
  // The download that the client's next state describes.
  void set_wanted(ModelSet wanted) { store_.wanted = std::move(wanted); }
  // The pixels of this request's picture. Empty if another request has replaced it.
  std::string_view asked_picture(std::string_view key) const;
  // The lab that is on screen, and its model.
  static std::string place(App& app);
  // Says on any page why the download has failed.
  void tell_failure(App& app) const;

 private:
  bool status_requested_ = false;
  std::optional<std::pair<Words, Words>> present_;  // tokenizers, and whole models
  SharedPicture picture_;
  std::string request_key_;
  Reply reply_;
  std::optional<Refusal> refusal_;
};

}  // namespace dikkat
