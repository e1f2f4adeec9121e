#include "workspace/map_model.hpp"

#include <algorithm>

#include "labs/detr/detr.hpp"
#include "labs/registry.hpp"
#include "labs/translator/picture.hpp"
#include "workspace/examples.hpp"

namespace dikkat {

void MapModel::work(Milliseconds budget, const std::string& language, bool at_once) {
  constexpr int kStepsBetweenPictures = 25;
  if (shown_ != kDrawings.front()) {
    workspace().work(budget);
    return;
  }
  if (language != language_) {
    const bool first_frame = std::exchange(language_, language).empty();
    const Params example = example_for(find_lab("translator"), language);
    if (first_frame || !example.same(workspace_.params(), "task")) workspace_.load({example, Params(view_settings())});
    if (first_frame) return;
  }
  const int steps = workspace_.params().integer("steps");
  if (workspace_.up_to_date() && steps < kSteps)
    workspace_.amend("steps", static_cast<double>(at_once ? kSteps : steps + kStepsBetweenPictures));
  if (!workspace_.work(budget) || workspace_.trace()->blocks().empty()) return;
  const int step = figure_.step;
  figure_ = translator_flow(*workspace_.trace(), "", 0);
  figure_.step = step;
}

void MapModel::show(std::string_view drawing) {
  if (std::ranges::count(kDrawings, drawing) > 0) shown_ = drawing;
  if (shown_ == "gpt" && !gpt_) gpt_ = std::make_unique<MapGpt>();
  if (shows_detr() && !detr_) {
    detr_ = std::make_unique<Workspace>();
    detr_->open(find_lab("detr"));
  }
  ++own_changes_;
}

const Workspace& MapModel::workspace() const {
  if (shows_detr()) return *detr_;
  return gpt() != nullptr ? gpt_->workspace() : workspace_;
}

int MapModel::revision() const {
  return workspace_.revision() + own_changes_ + (gpt_ ? gpt_->workspace().revision() : 0) +
         (detr_ ? detr_->revision() : 0);
}

std::optional<FlowFigure> MapModel::detr_figure() const {
  if (!shows_detr() || detr_->trace() == nullptr || detr_->trace()->lacking) return std::nullopt;
  FlowFigure figure = detr_flow(*detr_->trace());
  figure.lab = "detr";
  figure.parameter.clear();
  return figure;
}

bool MapModel::busy() const {
  if (shown_ != kDrawings.front())
    return !workspace().up_to_date() && !workspace().scheduler().paused() && Scheduler::can_start(workspace().params());
  if (workspace_.scheduler().failure()) return false;
  return language_.empty() || !workspace_.up_to_date() || workspace_.params().integer("steps") < kSteps;
}

std::string MapModel::status(const Messages& text) const {
  if (shows_detr() && detr_->trace() != nullptr && detr_->trace()->lacking)
    return text(detr_->trace()->lacking->message());
  if (shown_ != kDrawings.front()) return text("map." + shown_);
  if (const std::optional<Message> failure = workspace_.scheduler().failure()) return text(*failure);
  const Trace* trace = workspace_.trace();
  const int steps = trace != nullptr ? trace->params().integer("steps") : 0;
  if (steps < kSteps) return text("map.learning", {{"step", std::to_string(steps)}, {"steps", std::to_string(kSteps)}});
  return text("map.learned", {{"language", text("map.language." + workspace_.params().text("task"))}});
}

Words MapModel::written() const {
  const Tensor* chances = workspace_.trace() != nullptr ? workspace_.trace()->find("probabilities") : nullptr;
  return chances != nullptr ? *chances->row_axis.labels : Words();
}

void MapModel::next_word() {
  if (gpt() != nullptr) return gpt_->next_word();
  figure_.step = figure_.step < count_of(written()) ? figure_.step + 1 : 1;
  ++own_changes_;
}

void MapModel::another_sentence() {
  if (gpt() != nullptr) return gpt_->start_over();
  if (shows_detr()) {
    const Words& samples = detr_->params().parameter("sample").choices;
    // The last is the learner's own.
    return detr_->set("sample", samples[(detr_->params().choice_index("sample") + 1) % (samples.size() - 1)]);
  }
  if (workspace_.trace() == nullptr) return;
  const Words& sentences = *workspace_.trace()->find_words("example_sources");
  // They are listed in the grammar's order, so a stride gives more variety than the next one would.
  workspace_.set("source", sentences[++sentences_offered_ * 7 % count_of(sentences)]);
}

}  // namespace dikkat
