#include "labs/shared/published.hpp"

#include <algorithm>

#include "library/catalogue.hpp"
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

void add_download(Panel& panel, const Shelf& shelf) {
  Facts facts = facts_about(shelf.order);
  facts.insert(facts.end(), {{"done", megabytes(shelf.done)}, {"size", megabytes(shelf.bytes)}});
  say(panel, "downloading",
      {.text = {"shelf.coming", facts}, .progress = static_cast<float>(shelf.done / std::max(shelf.bytes, 1.0))});
  add_errand(panel, "cancel-download", {"shelf.cancel"}, Errand::kCancel, shelf.order).new_row();
}

void add_offer(Panel& panel, const Shelf& shelf, const Order& order) {
  const Shelf::Stage stage = shelf.order == order ? shelf.stage : Shelf::kIdle;
  const Facts facts{{"size", megabytes(shelf.bytes)},
                    shelf.source.empty() ? std::pair<std::string, std::string>("@source", "shelf.this-site")
                                         : std::pair<std::string, std::string>("source", shelf.source)};
  if (stage == Shelf::kLooking) return say(panel, "looking", {{"shelf.looking"}});
  if (stage == Shelf::kIdle) {
    add_errand(panel, "find-model", {order.use == Use::kTokens ? "shelf.find-tokenizer" : "shelf.find-model"},
               Errand::kLook, order)
        .new_row();
  } else if (shelf.bytes == 0) {
    add_errand(panel, "measure", {"shelf.measure", facts}, Errand::kMeasure, order).new_row();
  } else {
    add_errand(panel, "download", {"shelf.download", facts}, Errand::kDownload, order).new_row();
  }
  if (order.models.size() == 1) add_errand(panel, "open-model", {"shelf.open"}, Errand::kOpen, order);
}

void add_kept(Panel& panel, const Shelf& shelf) {
  for (const auto& [model, bytes] : shelf.kept) {
    const Message label{"shelf.delete", {{"model", model_label(model)}, {"size", megabytes(bytes)}}};
    add_errand(panel, "delete-" + model, label, Errand::kDelete, {{model}}).starts_row =
        model == shelf.kept.front().model;
  }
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
  const std::string state = present ? "shelf.present" : (lacking ? "shelf.needed" : "shelf.recorded");
  if (lacking && !is_absence(*lacking)) {
    say(panel, "model-state", {.text = lacking->message(), .warning = true});
  } else {
    say(panel, "model-state", {.text = {state, facts}, .prominent = lacking.has_value()});
  }
  say(panel, "licence", {{facts.back().second.empty() ? "shelf.unknown-licence" : "shelf.licence", facts}});
  if (shelf.problem && shelf.order == order) say(panel, "model-problem", {.text = *shelf.problem, .warning = true});
  if (shelf.stage == Shelf::kComing) {
    add_download(panel, shelf);
    return panel;
  }
  if (!present) add_offer(panel, shelf, order);
  if (present && lacking && lacking->message().key.starts_with("refusal.model-")) {
    panel.add_button({.name = "retry-model", .label = {"action.retry"}, .run = [] { model_library().try_again(); }})
        .new_row();
    add_errand(panel, "open-model", {"shelf.open"}, Errand::kOpen, order);
  }
  add_kept(panel, shelf);
  return panel;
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
