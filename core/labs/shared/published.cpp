#include "labs/shared/published.hpp"

#include <algorithm>

#include "library/catalogue.hpp"
#include "resources.hpp"
#include "scene/runner.hpp"
#include "text/numbers.hpp"
#include "text/pieces.hpp"

namespace dikkat {

bool is_absence(const Refusal& why) { return why.message().key.ends_with("-absent"); }

std::string megabytes(double bytes) { return fixed_text(bytes / 1e6, bytes < 1e7 ? 1 : 0); }

Facts facts_about(const ModelSet& wanted) {
  Words labels;
  Words licences;
  for (const std::string& model : wanted.models) {
    labels.push_back(model_label(model));
    const ListedModel* listed = listed_model(model);
    if (listed != nullptr && std::ranges::count(licences, listed->licence) == 0) licences.push_back(listed->licence);
  }
  return {{"model", join(labels, ", ")}, {"licence", join(licences, ", ")}};
}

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
  trace.add(name, Matrix(1, 1, static_cast<float>(count))).as_number().counting().why_no_rule = "inspector.counted";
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
  Matrix row(1, count_of(ids));
  std::ranges::transform(ids, row.data(), [](int id) { return static_cast<float>(id); });
  return trace.add(std::move(name), row).as_list(labelled_axis("token", std::move(labels))).about("ids").counting();
}

void mark_unavailable(Trace& trace, const Refusal& why, const ModelSet& wanted) {
  trace.lacking = why;
  if (is_absence(why)) models_of(trace).offer(wanted);
}

std::optional<Message> download_caution(const Params& params) {
  if (!params.lab().uses_models || !params.lab().needs_recordings(params) || !has_pack(params.lab().id))
    return std::nullopt;
  ModelLibrary without_models;
  run(params, &without_models);
  const std::optional<ModelSet>& wanted = without_models.offered();
  if (!wanted) return std::nullopt;
  double bytes = 0;
  for (const std::string& model : wanted->models) bytes += listed_size(model, wanted->use);
  Facts facts = facts_about(*wanted);
  facts.emplace_back("size", megabytes(bytes));
  if (is_local_model(wanted->models.front())) return Message{"model-store.share-local", facts};
  return Message{bytes > 0 ? "model-store.share-needs" : "model-store.share-needs-unlisted", facts};
}

}  // namespace dikkat
