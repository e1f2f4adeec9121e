#include "browser_models.hpp"

#include <algorithm>

#include "files/safetensors.hpp"
#include "library/catalogue.hpp"

namespace dikkat {
namespace {

Refusal refusal_in(const Json& json) {
  Facts facts;
  for (const auto& [name, value] : json.at("facts").items()) facts.emplace_back(name, value.get<std::string>());
  return {json.at("facts").at("name"), json.at("reason"), std::move(facts)};
}

Json ordered_model(const std::string& model, Use use) {
  const ListedModel* listed = listed_model(model);
  Json json;
  json["name"] = model;
  json["use"] = use;
  json["revisions"] = revisions_of(model);
  const Words optional = pooling_files(model, use);
  Words names = model_files(use);
  // The weights come last, so a model that has them has all its files.
  names.insert(names.end() - 1, optional.begin(), optional.end());
  for (const std::string& name : names) {
    Json& file = json["files"].emplace_back();
    file["name"] = name;
    file["optional"] = std::ranges::count(optional, name) > 0;
    if (listed == nullptr || !listed->files.contains(name)) continue;
    file["bytes"] = listed->files.at(name).bytes;
    file["sha256"] = listed->files.at(name).sha256;
  }
  return json;
}

}  // namespace

Presence BrowserModels::presence(const std::string& model, Use use) {
  if (!std::exchange(woken_, true)) platform_.run_command("models", R"({"errand":"wake"})");
  if (!present_) return Presence::kUnknown;
  const bool has_tokenizer = use == Use::kDetecting || std::ranges::count(present_->first, model) > 0;
  const bool has_weights = use == Use::kTokens || std::ranges::count(present_->second, model) > 0;
  return has_tokenizer && has_weights ? Presence::kPresent : Presence::kAbsent;
}

Reply BrowserModels::poll(const Question& question) {
  if (std::exchange(asked_, question.key()) != question.key()) {
    reply_ = {.elsewhere = true};
    refusal_.reset();
    Json request;
    request["errand"] = "ask";
    request["key"] = asked_;
    request["model"] = question.model;
    request["use"] = question.needs();
    request["hasPicture"] = question.picture != nullptr;
    picture_ = question.picture;
    platform_.run_command("models", request.dump());
  }
  if (refusal_ || reply_.answer) asked_.clear();
  if (refusal_) throw Refusal(*refusal_);
  return reply_.answer ? std::exchange(reply_, {}) : reply_;
}

void BrowserModels::rest() {
  if (!std::exchange(asked_, "").empty()) platform_.run_command("models", R"({"errand":"rest"})");
}

Json BrowserModels::asked_picture(std::string_view key) const {
  const std::string_view pixels = key == asked_ && picture_ ? picture_->pixels : std::string_view();
  const auto start = reinterpret_cast<std::uintptr_t>(pixels.data());
  return Json::array({start, start + pixels.size()});
}

void BrowserModels::run(Errand errand, const Order& order) {
  static constexpr std::array kErrands{"look", "measure", "download", "cancel", "open", "delete"};
  if (errand != Errand::kDelete && errand != Errand::kCancel) shelf_.order = order;
  if (errand == Errand::kLook || errand == Errand::kMeasure) shelf_.stage = Shelf::kLooking;
  if (errand == Errand::kDownload) shelf_.stage = Shelf::kComing;
  ++shelf_.revision;
  Json request;
  request["errand"] = kErrands.at(static_cast<std::size_t>(errand));
  for (const std::string& model : order.models) request["models"].push_back(ordered_model(model, order.use));
  platform_.run_command("models", request.dump());
}

void BrowserModels::take_state(const Json& state) {
  present_.emplace(state.at("tokenizers").get<Words>(), state.at("whole").get<Words>());
  shelf_.kept.clear();
  for (const auto& [model, bytes] : state.at("kept").items()) shelf_.kept.push_back({model, bytes});
  shelf_.stage = static_cast<Shelf::Stage>(state.at("stage").get<int>());
  shelf_.source = state.at("source");
  shelf_.bytes = state.at("bytes");
  shelf_.had = state.value("had", 0.0);
  shelf_.done = state.at("done");
  shelf_.stalled = state.value("stalled", false);
  shelf_.site_closed = state.value("siteClosed", false);
  shelf_.loading = state.value("loading", "");
  shelf_.problem.reset();
  if (state.contains("failure")) {
    const Json& failure = state.at("failure");
    shelf_.problem = refusal_in(failure.at("problem")).message();
    shelf_.failed = {failure.at("models").get<Words>(), failure.at("use").get<Use>()};
  }
  if (std::exchange(shelf_.arrivals, state.at("arrivals").get<int>()) != state.at("arrivals").get<int>())
    asked_.clear();
  ++shelf_.revision;
}

void BrowserModels::take_reply(const Json& reply) {
  if (reply.at("key").get<std::string>() != asked_) return;
  reply_.progress = reply.value("progress", 1.0F);
  if (reply.contains("refusal")) refusal_ = refusal_in(reply.at("refusal"));
  if (!reply.contains("address")) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  reply_.answer = read_safetensors("answer", {reinterpret_cast<const char*>(reply.at("address").get<std::uintptr_t>()),
                                              reply.at("size").get<std::size_t>()});
}

std::string BrowserModels::place(App& app) {
  const Params& params = app.workspace().params();
  if (app.map() != nullptr) return "map";
  return params.lab().id + " " + (params.lab().uses_models ? params.text("model") : "");
}

void BrowserModels::tell_failure(App& app) const {
  if (!shelf_.problem) return;
  app.tell(Message{"shelf.failed",
                   {{"model", model_label(shelf_.failed.models.front())}},
                   std::make_shared<const Message>(*shelf_.problem)});
}

Json BrowserModels::own_model(const Json& sizes) const {
  std::map<std::string, double> by_name;
  for (const auto& [name, bytes] : sizes.items()) by_name[name] = bytes;
  return ordered_model(name_for_files(by_name), shelf_.order.use);
}

}  // namespace dikkat
