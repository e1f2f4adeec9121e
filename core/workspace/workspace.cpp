#include "workspace/workspace.hpp"

#include <algorithm>
#include <cmath>

#include "format/value_text.hpp"
#include "labs/registry.hpp"
#include "library/model_library.hpp"
#include "scene/edits.hpp"
#include "text/tokens.hpp"
#include "workspace/examples.hpp"

namespace dikkat {

void check_scene(const Scene& scene) {
  scene.params.check();
  scene.view.check();
  if (const std::string& own = scene.view.text("guide"); !own.empty() || is_at_step(scene.view))
    position_in(read_guide(scene.params.lab(), own), scene.view.value("step"));
}

Workspace::Workspace() : current_(lab_index(find_lab(kDefaultLab))) {
  for (const Lab& lab : labs())
    desks_.push_back({History(Params(lab)), Params(view_settings()), default_scene(lab.id)});
}

const Params& Workspace::params_of(const Lab& of) const { return desks_[lab_index(of)].history.current(); }

int Workspace::revision() const { return revision_ + scheduler_.revision() + model_library().revision(); }

bool Workspace::has_wishes() const { return lab().uses_models && model_library().has_wishes(); }

void Workspace::changed() {
  ++revision_;
  scheduler_.pause(false);
}

void Workspace::commit(Params params, unsigned gesture) {
  if (params == this->params()) return;
  if (history().record(std::move(params), gesture)) before_edit_ = scheduler_.trace();
  changed();
}

void Workspace::load(const Scene& scene) {
  check_scene(scene);
  const Params params = with_step_params(scene, work_name(scene)).params;
  open(params.lab());
  ++replacements_;
  desk().view = scene.view;
  spread_preferences(scene.view);
  desk().start = {&params.lab() == &scene.params.lab() ? scene.params : Params(params.lab()), scene.view};
  desk().set_aside.reset();
  desk().left.clear();
  desk().lesson_example.reset();
  desk().guides.clear();
  // Work that is done under no name could not be handed in.
  if (homework() != nullptr && student_.empty()) desk().view.reset("step");
  // The scene that the page opens on is where its history starts.
  if (!under_way_) history() = History(params);
  commit(params, 0);
  before_edit_ = nullptr;
  changed();
}

void Workspace::replace(Params params) {
  params.check();
  ++replacements_;
  commit(std::move(params), gesture_);
}

void Workspace::set(const std::string& name, const Value& value) {
  // Half-typed text passes through other shapes. Starting each keystroke from where the typing began keeps their edits.
  const Params& base = std::holds_alternative<Words>(value) ? history().base_for(gesture_) : params();
  Params next = base;
  next.set(name, value);
  next.follow_shapes(base);
  next.check();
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
  const Tensor& tensor = (*trace())[corner.tensor];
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
  const Parameter& table = params().parameter((*trace())[cell.tensor].parameter);
  const Parameter entry = param::real(table.name, 0, table.low, table.high);
  const Value typed = value_from_typed_text(entry, text);
  check_value(entry, typed);
  set_cell(cell, static_cast<float>(std::get<double>(typed)));
}

void Workspace::revert(const std::string& name) {
  Params next = params();
  next.reset(name);
  next.follow_shapes(params());
  next.check();
  commit(std::move(next), gesture_);
}

// These belong to the learner; the other view settings belong to a lab.
void Workspace::spread_preferences(const Params& view) {
  for (Desk& one : desks_) {
    for (const char* name : {"lang", "theme", "interface", "present"}) one.view.set(name, view.value(name));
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
  before_edit_ = nullptr;
  scheduler_.drop_trace();
  ++replacements_;
  changed();
}

void Workspace::enter(const Lab& lab, std::string_view language) {
  open(lab);
  const bool is_a_teachers =
      !view().text("guide").empty() || !view().words("show").empty() || !is_an_example(start().params);
  if (is_a_teachers || step_number() > 0 || !is_an_example(params())) return;
  const Params example = example_for(lab, language);
  if (example == params()) return;
  desk().start = {example, Params(view_settings())};
  // Undo would otherwise lead to words that the learner has never seen.
  can_undo() || can_redo() ? replace(example) : history().amend(example);
  scheduler_.drop_trace();
  changed();
}

void Workspace::undo() {
  ++replacements_;
  history().undo();
  before_edit_ = nullptr;
  changed();
}

void Workspace::redo() {
  ++replacements_;
  history().redo();
  before_edit_ = nullptr;
  changed();
}

void Workspace::amend(const std::string& name, const Value& value) {
  Params next = params();
  next.set(name, value);
  next.check();
  history().amend(std::move(next));
  changed();
}

const Trace& Workspace::finish() {
  if (!Scheduler::can_start(params())) throw Refusal(lab().id, "not-arrived");
  if (scheduler_.paused()) scheduler_.pause(false);
  while (!up_to_date() && !scheduler_.failure()) {
    if (!work(Milliseconds::max()) && scheduler_.is_waiting()) throw Refusal(lab().id, "still-computing");
  }
  scheduler_.throw_failure();
  return *trace();
}

bool Workspace::work(Milliseconds budget) {
  under_way_ = true;
  const bool arrived = scheduler_.work(params(), budget, gesture_ != 0);
  review_exercise();
  return arrived;
}

}  // namespace dikkat
