#include "labs/shared/published.hpp"

#include <algorithm>
#include <chrono>

#include "library/catalogue.hpp"
#include "resources.hpp"
#include "scene/runner.hpp"
#include "text/numbers.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

bool is_absence(const Refusal& why) { return why.message().key.ends_with("-absent"); }

std::string megabytes(double bytes) { return fixed_text(bytes / 1e6, bytes < 1e7 ? 1 : 0); }

Facts facts_about(const Order& order) {
  Words labels;
  Words licences;
  for (const std::string& model : order.models) {
    labels.push_back(model_label(model));
    const ListedModel* listed = listed_model(model);
    if (listed != nullptr && std::ranges::count(licences, listed->licence) == 0) licences.push_back(listed->licence);
  }
  return {{"model", join(labels, ", ")}, {"licence", join(licences, ", ")}};
}

void say(Panel& panel, const std::string& name, NoteFigure note) {
  panel.add_untitled(std::move(note)).new_row().name = name;
}

Figure& add_errand(Panel& panel, const std::string& name, Message label, Errand errand, const Order& order) {
  return panel.add_button({.name = name,
                           .label = std::move(label),
                           .run = [=] { model_library().run(errand, order); },
                           .primary = errand == Errand::kDownload});
}

std::pair<std::string, std::string> source_fact(const Shelf& shelf) {
  if (shelf.source.empty()) return {"@source", "shelf.this-site"};
  return {"source", shelf.source};
}

void add_download(Panel& panel, const Shelf& shelf) {
  Facts facts = facts_about(shelf.order);
  facts.insert(facts.end(), {{"done", megabytes(shelf.done)}, {"size", megabytes(shelf.bytes)}, source_fact(shelf)});
  say(panel, "downloading",
      {.text = {"shelf.coming", facts}, .progress = static_cast<float>(shelf.done / std::max(shelf.bytes, 1.0))});
  add_errand(panel, "cancel-download", {"shelf.cancel"}, Errand::kCancel, shelf.order).new_row();
  if (shelf.stalled) say(panel, "stalled", {.text = {"shelf.stalled", facts}, .warning = true});
}

// With `again`, the model is here but damaged.
void add_offer(Panel& panel, const Shelf& shelf, const Order& order, bool again) {
  const Shelf::Stage stage = shelf.order == order ? shelf.stage : Shelf::kIdle;
  const bool resumes = !again && shelf.had > 0;
  const Facts facts{{"size", megabytes(shelf.bytes)}, {"rest", megabytes(shelf.bytes - shelf.had)}, source_fact(shelf)};
  if (stage == Shelf::kLooking) return say(panel, "looking", {{"shelf.looking"}});
  if (stage == Shelf::kIdle) {
    const char* first = order.use == Use::kTokens ? "shelf.find-tokenizer" : "shelf.find-model";
    add_errand(panel, "find-model", {again ? "shelf.find-again" : first}, Errand::kLook, order).new_row();
  } else if (shelf.bytes == 0) {
    add_errand(panel, "measure", {"shelf.measure", facts}, Errand::kMeasure, order).new_row();
  } else {
    add_errand(panel, "download", {resumes ? "shelf.resume" : "shelf.download", facts}, Errand::kDownload, order)
        .new_row();
  }
  if (order.models.size() == 1) add_errand(panel, "open-model", {"shelf.open"}, Errand::kOpen, order);
  if (stage == Shelf::kOffered && shelf.site_closed) say(panel, "site-closed", {{"shelf.site-closed"}});
}

// The panel moves as its question appears, so the second half of a double click may land on the answer.
void add_kept(Panel& panel, const Shelf& shelf) {
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kDoubleClick(500);
  static Clock::time_point asked_at;
  const auto facts_of = [](const Shelf::Kept& kept) {
    return Facts{{"model", model_label(kept.model)}, {"size", megabytes(kept.bytes)}};
  };
  for (const Shelf::Kept& kept : shelf.kept) {
    panel
        .add_button({.name = "delete-" + kept.model,
                     .label = {"shelf.delete", facts_of(kept)},
                     .run =
                         [model = kept.model] {
                           asked_at = Clock::now();
                           model_library().ask_before_deleting(model);
                         }})
        .starts_row = &kept == shelf.kept.data();
  }
  const auto asked = std::ranges::find(shelf.kept, model_library().to_delete(), &Shelf::Kept::model);
  if (asked == shelf.kept.end()) return;
  say(panel, "really-delete", {.text = {"shelf.really-delete", facts_of(*asked)}, .warning = true});
  panel
      .add_button(
          {.name = "keep-model", .label = {"shelf.keep"}, .run = [] { model_library().ask_before_deleting(""); }})
      .new_row();
  panel.add_button({.name = "confirm-delete", .label = {"shelf.confirm-delete"}, .run = [model = asked->model] {
                      if (Clock::now() - asked_at > kDoubleClick) model_library().run(Errand::kDelete, {{model}});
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

bool is_about(const Order& failed, const Order& order) {
  return failed.use == order.use && std::ranges::find_first_of(failed.models, order.models) != failed.models.end();
}

}  // namespace

Parameter model_parameter(Words offered) {
  Parameter model = param::text("model", offered.front());
  model.choices = std::move(offered);
  return model;
}

Parameter verbatim_text(std::string name, std::string fallback) {
  Parameter text = param::text(std::move(name), std::move(fallback));
  text.verbatim = true;
  return text;
}

void check_length(const Params& params, const std::string& name, int most) {
  const Value& value = params.value(name);
  const auto* lines = std::get_if<Words>(&value);
  const int length = count_of(characters_of(lines != nullptr ? join(*lines, "") : std::get<std::string>(value)));
  if (length > most)
    throw Refusal(name, "too-many-characters", {{"got", std::to_string(length)}, {"most", std::to_string(most)}});
}

Parameter counted_by(Parameter parameter, std::string rows) {
  parameter.ceiling_rows = std::move(rows);
  return parameter;
}

void reset_unedited(Params& next, const Params& before, const Words& names) {
  for (const std::string& name : names) {
    if (next.same(before, name)) next.reset(name);
  }
}

Words word_labels(Words pieces) {
  for (std::string& piece : pieces) piece = word_label(piece);
  return pieces;
}

void add_count(Trace& trace, const char* name, double count) {
  trace.add(name, Matrix(1, 1, static_cast<float>(count))).as_number().counting().excuse = "inspector.counted";
}

void add_source(Trace& trace, const std::string& model, bool recorded) {
  trace.add_word("source", recorded ? "recorded" : "live");
  trace.add_word("model_name", model_label(model));
}

Facts source_facts(const Trace& trace) {
  Facts facts{{"model", word_in(trace, "model_name")}, {"@source", "source." + word_in(trace, "source")}};
  if (trace.has("vocabulary")) facts.emplace_back("vocabulary", std::to_string(count_in(trace, "vocabulary")));
  return facts;
}

Tensor& add_ids(Trace& trace, std::string name, const std::vector<int>& ids, Words labels) {
  const Matrix row(1, count_of(ids));
  std::ranges::transform(ids, row.data(), [](int id) { return static_cast<float>(id); });
  return trace.add(std::move(name), row).as_list(labelled_axis("token", std::move(labels))).about("ids").counting();
}

void go_without(Trace& trace, const Refusal& why, const Order& order) {
  trace.lacking = why;
  if (is_absence(why)) model_library().offer(order);
}

Panel& add_shelf(Layout& layout, const Order& order) {
  const Shelf& shelf = model_library().shelf();
  const std::optional<Refusal>& lacking = layout.trace.lacking;
  const Facts facts = facts_about(order);
  const bool present = std::ranges::all_of(
      order.models, [&](const std::string& model) { return model_library().is_present(model, order.use); });
  Panel& panel = layout.panel("model");
  // The trace on screen is the last whole one, so while a model loads it may still tell of what went before.
  const bool loading = !shelf.loading.empty() && shelf.loading == layout.shown.text("model");
  const bool refused = lacking && !is_absence(*lacking) && !loading;
  if (refused) {
    say(panel, "model-state", {.text = in_words(*lacking, layout.shown), .warning = true});
  } else {
    const std::string state = present ? "shelf.present" : (lacking ? "shelf.needed" : "shelf.recorded");
    say(panel, "model-state", {.text = {state, facts}, .prominent = lacking.has_value()});
  }
  say(panel, "licence", {{facts.back().second.empty() ? "shelf.unknown-licence" : "shelf.licence", facts}});
  if (shelf.problem && is_about(shelf.failed, order))
    say(panel, "model-problem", {.text = *shelf.problem, .warning = true});
  if (shelf.stage == Shelf::kComing) {
    add_download(panel, shelf);
  } else if (loading) {
    say(panel, "loading", {{"shelf.loading", {{"model", model_label(shelf.loading)}}}});
    add_errand(panel, "cancel-loading", {"shelf.cancel"}, Errand::kCancel, order).new_row();
  } else if (!present || !lacking || refused) {
    if (!present || (refused && is_damage(*lacking))) add_offer(panel, shelf, order, present);
    if (present && refused && may_pass(*lacking)) {
      panel.add_button({.name = "retry-model", .label = {"action.retry"}, .run = [] { model_library().try_again(); }})
          .new_row();
    }
    if (present && refused && has_reason(*lacking, {"model-architecture", "model-unsupported", "model-memory"}))
      add_errand(panel, "open-model", {"shelf.open"}, Errand::kOpen, order).new_row();
    add_kept(panel, shelf);
  }
  return panel;
}

std::optional<Message> download_caution(const Params& params) {
  if (!params.lab().uses_models || !params.lab().needs_recordings(params) || !has_pack(params.lab().id))
    return std::nullopt;
  const std::optional<Order> order = model_library().download_needed_by([&] { run(params); });
  if (!order) return std::nullopt;
  const double bytes = listed_size(order->models.front(), order->use);
  Facts facts = facts_about(*order);
  facts.emplace_back("size", megabytes(bytes));
  return Message{bytes > 0 ? "shelf.share-needs" : "shelf.share-needs-unlisted", facts};
}

Figure& add_way_back(Panel& panel, const Params& params, const Words& names) {
  ButtonFigure back{.name = "recorded-example", .label = {"action.recorded-example"}, .returns_to_step = true};
  for (const std::string& name : names) back.sets.emplace_back(name, params.parameter(name).fallback);
  return panel.add_button(back).new_row();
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
