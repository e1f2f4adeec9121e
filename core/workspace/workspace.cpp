#include "workspace/workspace.hpp"

#include <algorithm>
#include <cmath>

#include "format/value_text.hpp"
#include "labs/registry.hpp"
#include "scene/edits.hpp"
#include "text/tokens.hpp"

namespace dikkat {

void check_scene(const Scene& scene) {
  scene.params.check();
  scene.view.check();
  if (const std::string& guide = scene.view.text("guide"); !guide.empty()) read_guide(scene.params.lab(), guide);
}

Workspace::Workspace() : current_(lab_index(find_lab(kDefaultLab))) {
  for (const Lab& lab : labs())
    desks_.push_back({History(Params(lab)), Params(view_settings()), default_scene(lab.id)});
}

const Params& Workspace::params_of(const Lab& of) const { return desks_[lab_index(of)].history.current(); }

void Workspace::changed() { pause_work(false); }

void Workspace::pause_work(bool paused) {
  ++revision_;
  work_paused_ = paused;
  if (!paused) failure_.reset();
}

void Workspace::commit(Params params, unsigned gesture) {
  if (params == this->params()) return;
  if (history().record(std::move(params), gesture)) before_edit_ = trace_;
  changed();
}

void Workspace::load(const Scene& scene) {
  check_scene(scene);
  open(scene.params.lab());
  pause();
  desk().view = scene.view;
  spread_preferences(scene.view);
  desk().start = scene;
  desk().set_aside.reset();
  desk().guide.clear();
  const Params params = with_step_params(scene).params;
  // The scene that the page opens on is where its history starts.
  if (!under_way_) history() = History(params);
  commit(params, 0);
  before_edit_ = nullptr;
  changed();
}

void Workspace::replace(Params params) {
  params.check();
  pause();
  commit(std::move(params), gesture_);
}

void Workspace::set(const std::string& name, const Value& value) {
  // Half-typed text passes through other shapes. Starting each keystroke from where the typing began keeps their edits.
  const Params& base = std::holds_alternative<Words>(value) ? history().base_for(gesture_) : params();
  Params next = base;
  next.set(name, value);
  next.follow_shapes(base);
  next.check(&params());
  if (name == playing_) pause();
  commit(std::move(next), gesture_);
}

void Workspace::type(const std::string& name, const std::string& text) {
  const Parameter& parameter = params().parameter(name);
  const Value value = value_from_typed_text(parameter, text);
  set(name, parameter.kind == Kind::kWords ? Value(with_clauses_split(std::get<Words>(value))) : value);
}

void Workspace::set_all(const std::vector<std::pair<std::string, Value>>& values) {
  Params next = params();
  for (const auto& [name, value] : values) next.set(name, value);
  next.follow_shapes(params());
  replace(std::move(next));
}

void Workspace::set_block(const Cell& corner, const Matrix& block) {
  const Tensor& tensor = (*trace_)[corner.tensor];
  const Parameter& parameter = params().parameter(tensor.parameter);
  // The scene may be ahead of the trace while a slow run is under way.
  const Matrix& latest = params().matrix(parameter.name);
  const bool covers = latest.rows() >= tensor.rows() && latest.columns() == tensor.columns();
  const int rows = parameter.any_rows ? std::max(tensor.rows(), params().size(parameter.rows)) : tensor.rows();
  const Matrix untouched = parameter.is_drawn() ? Matrix(rows, tensor.columns(), kGap) : tensor.values;
  const Matrix edited = (covers ? latest : untouched).clone();
  for (int i = 0; i < block.rows(); ++i) {
    const int meant = corner.at.row + i;
    for (int row = 0; row < edited.rows(); ++row) {
      const bool same_word = parameter.per_word && tensor.row_axis.label(row) == tensor.row_axis.label(meant);
      if (row == meant || same_word) std::ranges::copy(block.row(i), edited.row(row).begin() + corner.at.column);
    }
  }
  // A cell that is put back follows the seed again.
  const auto [plane, row, column] = corner.at;
  const bool put_back =
      block.size() == 1 && tensor.original.same_shape(tensor.values) && tensor.original(row, column) == block(0, 0);
  if (parameter.is_drawn() && put_back) edited(row, column) = kGap;
  if (edited == tensor.original) {
    revert(parameter.name);
  } else {
    set(parameter.name, edited);
  }
}

void Workspace::type_cell(const Cell& cell, const std::string& text) {
  const Parameter& table = params().parameter((*trace_)[cell.tensor].parameter);
  const Parameter entry = param::real(table.name, 0, table.low, table.high);
  const Value typed = value_from_typed_text(entry, text);
  check_value(entry, typed);
  set_cell(cell, static_cast<float>(std::get<double>(typed)));
}

void Workspace::revert(const std::string& name) {
  Params next = params();
  next.reset(name);
  next.follow_shapes(params());
  next.check(&params());
  commit(std::move(next), gesture_);
}

// These belong to the learner; the other view settings belong to a lab.
void Workspace::spread_preferences(const Params& view) {
  for (Desk& one : desks_) {
    for (const char* name : {"lang", "theme", "interface"}) one.view.set(name, view.value(name));
  }
}

void Workspace::set_view(const std::string& name, Value value) {
  desk().view.set(name, std::move(value));
  spread_preferences(view());
  ++revision_;
}

void Workspace::open(const Lab& lab) {
  if (&lab == &this->lab()) return;
  current_ = lab_index(lab);
  trace_ = before_edit_ = nullptr;
  ++trace_revision_;
  pause();
  changed();
}

void Workspace::undo() {
  pause();
  history().undo();
  before_edit_ = nullptr;
  changed();
}

void Workspace::redo() {
  pause();
  history().redo();
  before_edit_ = nullptr;
  changed();
}

double Workspace::top_of(const Parameter& parameter) const {
  if (parameter.ceiling) return parameter.ceiling(params());
  if (parameter.has_ceiling()) {
    const Tensor* tensor = trace_ ? trace_->find(parameter.ceiling_rows) : nullptr;
    return tensor != nullptr ? tensor->rows() : parameter.low;
  }
  if (parameter.slider.high == 0) return parameter.high;
  if (parameter.play_rate == 0) return parameter.slider.high;
  // A timeline grows by its own length whenever the learner goes past its end.
  const double lengths = std::max(1.0, std::ceil(params().number(parameter.name) / parameter.slider.high));
  return std::min(parameter.high, lengths * parameter.slider.high);
}

void Workspace::play(const std::string& name) {
  const Parameter& parameter = params().parameter(name);
  const double now = params().number(name);
  const double end = parameter.has_ceiling() ? top_of(parameter) : parameter.high;
  set(name, now >= end ? parameter.low + 1 : now + 1);
  if (reduced_motion) {
    Params next = params();
    next.set(name, std::max(top_of(parameter), params().number(name)));
    history().amend(std::move(next));
    return;
  }
  playing_ = name;
  steps_owed_ = 0;
}

void Workspace::tick(double seconds) {
  if (playing_.empty()) return;
  const Parameter& parameter = params().parameter(playing_);
  const double now = params().number(playing_);
  if (now >= top_of(parameter)) {
    pause();
    return;
  }
  // A slow machine plays slower instead of falling ever further behind.
  steps_owed_ = std::min(steps_owed_ + seconds * parameter.play_rate, 1 + parameter.play_rate / 20);
  if (steps_owed_ < 1 || !up_to_date()) return;
  const double steps = std::floor(steps_owed_);
  steps_owed_ -= steps;
  Params next = params();
  next.set(playing_, std::min(now + steps, top_of(parameter)));
  try {
    next.check(&params());
    history().amend(std::move(next));
    changed();
  } catch (const Refusal&) {
    pause();  // a joint limit ends the timeline early
  }
}

// Stale work that is nearly done is finished first, or a steady drag in a large scene would never show a result.
bool Workspace::should_restart() const {
  const Params* running = runner_.working_on();
  if (running == nullptr || &running->lab() != &lab()) return true;
  if (running->computes_same_as(params())) return false;
  const double done = runner_.progress();
  return gesture_ == 0 || runner_.time_spent() * (1 - done) > Milliseconds(300) * std::max(done, 0.1);
}

std::shared_ptr<const Trace> Workspace::advance(Milliseconds budget) {
  try {
    if (should_restart()) runner_.start(params());
    return runner_.advance(budget);
  } catch (const std::bad_alloc&) {
    runner_.clear();
    failure_.emplace(lab().id, "memory");
  } catch (const std::exception& error) {
    runner_.clear();
    failure_.emplace(lab().id, "failed", Facts{{"detail", error.what()}});
  }
  pause();
  pause_work(true);
  return nullptr;
}

const Trace& Workspace::finish() {
  if (work_paused_) pause_work(false);
  while (!up_to_date() && !failure_) work(Milliseconds::max());
  if (failure_) throw Refusal(*failure_);
  return *trace_;
}

bool Workspace::work(Milliseconds budget) {
  under_way_ = true;
  review_exercise();
  if (up_to_date() || work_paused_) return false;
  std::shared_ptr<const Trace> finished = advance(budget);
  if (!finished) return false;
  trace_ = std::move(finished);
  ++trace_revision_;
  ++revision_;
  review_exercise();
  return true;
}

}  // namespace dikkat
