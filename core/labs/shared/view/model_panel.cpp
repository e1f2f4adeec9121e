#include "labs/shared/view/model_panel.hpp"

#include <algorithm>
#include <chrono>

#include "library/catalogue.hpp"
#include "library/own_recording.hpp"

namespace dikkat {
namespace {

void say(Panel& panel, const std::string& name, NoteSpec note) {
  panel.add_untitled(std::move(note)).new_row().name = name;
}

Figure& add_store_button(Panel& panel, ModelLibrary& models, const std::string& name, Message label,
                         StoreCommand command, const ModelSet& wanted, bool primary = false) {
  return panel.add_button({.name = name,
                           .label = std::move(label),
                           .run = [=, &models] { models.run(command, wanted); },
                           .primary = primary});
}

std::pair<std::string, std::string> source_fact(const std::string& source) {
  if (source.empty()) return {"@source", "model-store.this-site"};
  return {"source", source};
}

void add_verdict(Panel& panel, const StoreState& store) {
  if (store.memory == 0) return;
  say(panel, "verdict", {{"model-store.verdict", {{"memory", megabytes(store.memory)}}}});
}

void add_download(Panel& panel, ModelLibrary& models) {
  const StoreState& store = models.store();
  Facts facts = facts_about(store.wanted);
  facts.insert(facts.end(),
               {{"done", megabytes(store.done)}, {"size", megabytes(store.bytes)}, source_fact(store.source)});
  const bool copies = !store.wanted.models.empty() && is_local_model(store.wanted.models.front());
  add_verdict(panel, store);
  say(panel, "downloading",
      {.text = {copies ? "model-store.copying" : "model-store.coming", facts},
       .progress = static_cast<float>(store.done / std::max(store.bytes, 1.0))});
  add_store_button(panel, models, "cancel-download", {"model-store.cancel"}, StoreCommand::kCancel, store.wanted)
      .new_row();
  if (store.stalled) say(panel, "stalled", {.text = {"model-store.stalled", facts}, .warning = true});
}

// One press chooses the smallest model, and downloads it unless it is here.
void add_quick_offer(Panel& panel, ModelLibrary& models) {
  Facts facts = facts_about(quick_model());
  say(panel, "quick-model", {{"model-store.quick", facts}});
  ButtonSpec button{.name = "download-quick",
                    .label = {"model-store.switch-quick", facts},
                    .sets = {{"model", std::string(kQuickModel)}},
                    .primary = true};
  if (const auto& offer = models.store().quick; offer && !models.is_present(kQuickModel, Use::kGeneration)) {
    facts.insert(facts.end(), {{"size", megabytes(offer->bytes)}, source_fact(offer->source)});
    button.label = {"model-store.download-quick", facts};
    button.run = [&models] { models.run(StoreCommand::kDownload, quick_model()); };
  }
  panel.add_button(button).new_row();
}

// With `again`, the model is here but damaged.
void add_offer(Panel& panel, ModelLibrary& models, const ModelSet& wanted, bool again) {
  // The quick model has no template.
  const bool chats = panel.trace->params().has("chat") && panel.trace->params().flag("chat");
  const StoreState& store = models.store();
  const StoreState::Stage stage = store.wanted == wanted ? store.stage : StoreState::kIdle;
  const bool with_quick =
      !again && !chats && store.memory == 0 && has_quick_alternative(wanted) &&
      ((stage == StoreState::kOffered && store.quick) || models.is_present(kQuickModel, wanted.use));
  const bool resumes = !again && store.resumable > 0;
  const Facts facts{
      {"size", megabytes(store.bytes)}, {"rest", megabytes(store.bytes - store.resumable)}, source_fact(store.source)};
  if (stage == StoreState::kLocating) return say(panel, "looking", {{"model-store.looking"}});
  if (is_local_model(wanted.models.front())) {
    say(panel, "local-model", {{"model-store.local", facts_about(wanted)}});
  } else if (stage == StoreState::kIdle) {
    const char* first = wanted.use == Use::kTokenizer ? "model-store.find-tokenizer" : "model-store.find-model";
    add_store_button(panel, models, "find-model", {again ? "model-store.find-again" : first}, StoreCommand::kLocate,
                     wanted)
        .new_row();
  } else if (store.bytes == 0) {
    add_store_button(panel, models, "measure", {"model-store.measure", facts}, StoreCommand::kMeasure, wanted)
        .new_row();
  } else {
    add_verdict(panel, store);
    add_store_button(panel, models, "download", {resumes ? "model-store.resume" : "model-store.download", facts},
                     StoreCommand::kDownload, wanted, !with_quick)
        .new_row();
  }
  if (wanted.models.size() == 1)
    add_store_button(panel, models, "open-model", {"model-store.open"}, StoreCommand::kOpen, wanted);
  if (with_quick) add_quick_offer(panel, models);
  if (stage == StoreState::kOffered && store.site_closed) say(panel, "site-closed", {{"model-store.site-closed"}});
}

// The panel moves as its question appears, so the second half of a double click may land on the answer.
void add_kept(Panel& panel, ModelLibrary& models) {
  const StoreState& store = models.store();
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kDoubleClick(500);
  static Clock::time_point asked_at;
  const auto facts_of = [](const StoreState::Kept& kept) {
    return Facts{{"model", model_label(kept.model)}, {"size", megabytes(kept.bytes)}};
  };
  for (const StoreState::Kept& kept : store.kept) {
    panel
        .add_button({.name = "delete-" + kept.model,
                     .label = {"model-store.delete", facts_of(kept)},
                     .run =
                         [&models, model = kept.model] {
                           asked_at = Clock::now();
                           models.ask_before_deleting(model);
                         }})
        .starts_row = &kept == store.kept.data();
  }
  const auto asked = std::ranges::find(store.kept, models.to_delete(), &StoreState::Kept::model);
  if (asked == store.kept.end()) return;
  say(panel, "really-delete", {.text = {"model-store.really-delete", facts_of(*asked)}, .warning = true});
  panel
      .add_button(
          {.name = "keep-model", .label = {"model-store.keep"}, .run = [&models] { models.ask_before_deleting(""); }})
      .new_row();
  panel.add_button(
      {.name = "confirm-delete", .label = {"model-store.confirm-delete"}, .run = [&models, model = asked->model] {
         if (Clock::now() - asked_at > kDoubleClick) models.run(StoreCommand::kDelete, {{model}});
       }});
}

bool has_reason(const Refusal& why, std::initializer_list<const char*> reasons) {
  return std::ranges::any_of(reasons,
                             [&](const char* reason) { return why.message().key == std::string("refusal.") + reason; });
}

bool may_pass(const Refusal& why) { return has_reason(why, {"model-memory", "model-engine", "model-cancelled"}); }

bool is_damage(const Refusal& why) {
  return has_reason(why,
                    {"model-damaged", "model-web-page", "model-pointer", "model-file", "model-shape", "model-tensor",
                     "model-extra", "model-cut", "model-overflow", "model-vocabulary", "model-unreadable"});
}

// A parameter is called by its control's label, and a model by its own.
Message in_words(const Refusal& why, const Params& params) {
  Message message = why.message();
  const bool labelled = params.has(why.subject()) && !params.parameter(why.subject()).is_table();
  std::erase_if(message.facts, [](const auto& fact) { return fact.first == "name"; });
  if (labelled) {
    message.facts.emplace_back("@name", "param." + why.subject() + ".label");
  } else {
    message.facts.emplace_back("name", model_label(why.subject()));
  }
  return message;
}

bool is_about(const ModelSet& failed, const ModelSet& wanted) {
  return failed.use == wanted.use && std::ranges::find_first_of(failed.models, wanted.models) != failed.models.end();
}

}  // namespace

Panel& add_model_panel(Layout& layout, const ModelSet& wanted) {
  ModelLibrary& models = models_of(layout.trace);
  const StoreState& store = models.store();
  const std::optional<Refusal>& lacking = layout.trace.lacking;
  const Facts facts = facts_about(wanted);
  const bool present = std::ranges::all_of(
      wanted.models, [&](const std::string& model) { return models.is_present(model, wanted.use); });
  Panel& panel = layout.panel("model");
  // The trace on screen is the last whole one, so while a model loads it may still tell of what went before.
  const bool loading = !store.loading.empty() && store.loading == layout.shown.text("model");
  const bool refused = lacking && !is_absence(*lacking) && !loading;
  if (own_recording() != nullptr && !refused) {
    say(panel, "own-recording", {{lacking ? "model-store.needed" : "model-store.recorded", facts}});
    return panel;
  }
  const bool is_local = std::ranges::any_of(wanted.models, is_local_model);
  if (refused) {
    say(panel, "model-state", {.text = in_words(*lacking, layout.shown), .warning = true});
  } else if (present || !is_local) {
    const std::string state =
        present ? "model-store.present" : (lacking ? "model-store.needed" : "model-store.recorded");
    say(panel, "model-state", {.text = {state, facts}, .prominent = lacking.has_value()});
  }
  if (!is_local)
    say(panel, "licence",
        {{facts.back().second.empty() ? "model-store.unknown-licence" : "model-store.licence", facts}});
  if (store.problem && is_about(store.failed, wanted))
    say(panel, "model-problem", {.text = *store.problem, .warning = true});
  if (store.stage == StoreState::kDownloading) {
    add_download(panel, models);
  } else if (loading) {
    say(panel, "loading", {{"model-store.loading", {{"model", model_label(store.loading)}}}});
    add_store_button(panel, models, "cancel-loading", {"model-store.cancel"}, StoreCommand::kCancel, wanted).new_row();
  } else if (!present || !lacking || refused) {
    if (!present || (refused && is_damage(*lacking))) add_offer(panel, models, wanted, present);
    if (present && refused && may_pass(*lacking)) {
      panel.add_button({.name = "retry-model", .label = {"action.retry"}, .run = [&models] { models.try_again(); }})
          .new_row();
    }
    if (present && refused && has_reason(*lacking, {"model-architecture", "model-unsupported", "model-memory"}))
      add_store_button(panel, models, "open-model", {"model-store.open"}, StoreCommand::kOpen, wanted).new_row();
    add_kept(panel, models);
  }
  return panel;
}

void add_recorded_example_button(Panel& panel, const Params& params, const Words& names,
                                 const std::vector<std::pair<std::string, Value>>& more) {
  ButtonSpec back{.name = "recorded-example", .label = {"action.recorded-example"}, .returns_to_step = true};
  for (const std::string& name : names) back.sets.emplace_back(name, params.parameter(name).fallback);
  back.sets.insert(back.sets.end(), more.begin(), more.end());
  panel.add_button(back).new_row();
}

void add_head_switches(const Layout& layout, Panel& panel, const HeadName& head) {
  const Words& off = layout.shown.words("ablate");
  const Words flipped = with_head_flipped(off, head);
  const Facts facts{{"head", HeadName{head.layer, head.head}.text()}};
  panel
      .add_button({.name = "switch-head",
                   .label = {flipped.size() > off.size() ? "action.switch-off" : "action.switch-on", facts},
                   .sets = {{"ablate", flipped}}})
      .new_row();
  if (!off.empty()) panel.add_button({.name = "all-on", .label = {"action.all-on"}, .sets = {{"ablate", Words()}}});
}

}  // namespace dikkat
