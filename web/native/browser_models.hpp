// The page's models. They are kept and run by a Worker, to which web/models/client.js speaks.
#pragma once

#include "base/refusal.hpp"
#include "format/json.hpp"
#include "library/model_host.hpp"
#include "ui/app.hpp"

namespace dikkat {

class BrowserModels : public ModelHost {
 public:
  explicit BrowserModels(Platform& platform) : platform_(platform) {}

  Presence presence(const std::string& model, Use use) override;
  void rest() override;
  Reply poll(const Question& question) override;
  void run(Errand errand, const Order& order) override;

  // What the client says: ModelState and ModelReply in web/models/types.d.ts.
  void take_state(const Json& state);
  void take_reply(const Json& reply);
  // For the sizes of the learner's own files, by their names: the model that they are, as an order has it.
  Json own_model(const Json& sizes) const;
  // Where the pixels of this question's picture start and end in memory. Both are 0 if it is no longer the one asked.
  Json asked_picture(std::string_view key) const;
  // The lab that is on screen, and its model.
  static std::string place(App& app);
  // Says on any page why the download has failed.
  void tell_failure(App& app) const;

 private:
  Platform& platform_;
  bool woken_ = false;
  std::optional<std::pair<Words, Words>> present_;  // tokenizers, and whole models
  SharedPicture picture_;
  std::string asked_;
  Reply reply_;
  std::optional<Refusal> refusal_;
};

}  // namespace dikkat
