#include "scene/params.hpp"

#include <algorithm>

#include "scene/edits.hpp"
#include "scene/lab.hpp"
#include "scene/memo.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// The old row that a row of the resized matrix takes its numbers from, or −1.
int source_row(const Parameter& parameter, const Params& before, const Params& after, int row) {
  if (!parameter.per_word) return row < before.matrix(parameter.name).rows() ? row : -1;
  const Words& old_words = before.words(parameter.rows);
  const std::string& word = after.words(parameter.rows)[row];
  if (row < count_of(old_words) && old_words[row] == word) return row;
  const auto found = std::ranges::find(old_words, word);
  return found == old_words.end() ? -1 : static_cast<int>(found - old_words.begin());
}

Matrix resized(const Parameter& parameter, const Params& before, const Params& after) {
  const Matrix& old = before.matrix(parameter.name);
  Matrix fresh =
      parameter.fill ? parameter.fill(after) : Matrix(after.size(parameter.rows), after.size(parameter.columns), kGap);
  const int kept = std::min(old.columns(), fresh.columns());
  for (int row = 0; row < fresh.rows(); ++row) {
    const int source = source_row(parameter, before, after, row);
    if (source >= 0) std::copy_n(old.row(source).begin(), kept, fresh.row(row).begin());
  }
  return fresh;
}

void check_shape(const Params& params, const Parameter& parameter) {
  const Matrix& matrix = params.matrix(parameter.name);
  const auto expect = [&](const std::string& reason, const std::string& size, int got) {
    if (size.empty() || got == params.size(size)) return;
    throw Refusal(parameter.name, reason,
                  {{"size", size}, {"want", std::to_string(params.size(size))}, {"got", std::to_string(got)}});
  };
  if (!parameter.any_rows) expect("rows", parameter.rows, matrix.rows());
  expect("columns", parameter.columns, matrix.columns());
}

void check_indices(const Params& params, Parameter parameter) {
  parameter.high = params.size(parameter.columns) - 1;
  check_value(parameter, params.value(parameter.name));
}

}  // namespace

Params::Params(const Lab& lab) : lab_(&lab), given_(lab.parameters.size()) {}

std::size_t Params::index(std::string_view name) const {
  const auto& table = lab_->parameters;
  const auto found = std::ranges::find(table, name, &Parameter::name);
  if (found != table.end()) return found - table.begin();
  Words names;
  for (const Parameter& parameter : table) names.push_back(parameter.name);
  throw Refusal(excerpt(name), "unknown-parameter", {{"lab", lab_->id}, {"choices", join(names, ", ")}});
}

bool Params::has(std::string_view name) const {
  return std::ranges::count(lab_->parameters, name, &Parameter::name) > 0;
}

const Parameter& Params::parameter(std::string_view name) const { return lab_->parameters[index(name)]; }

const Value& Params::value(std::string_view name) const {
  const std::size_t at = index(name);
  if (reads_) reads_->values[at] = true;
  return given_[at] ? *given_[at] : default_of(lab_->parameters[at]);
}

bool Params::given(std::string_view name) const {
  const std::size_t at = index(name);
  if (reads_) reads_->givenness[at] = true;
  return given_[at] != nullptr;
}

Params Params::watched() const {
  Params copy = *this;
  copy.reads_ = std::make_shared<Reads>(Reads{std::vector<bool>(given_.size()), std::vector<bool>(given_.size())});
  return copy;
}

bool Params::catch_up_with(const Params& latest) {
  for (std::size_t at = 0; at < given_.size(); ++at) {
    if (reads_->givenness[at] && (given_[at] == nullptr) != (latest.given_[at] == nullptr)) return false;
    if (reads_->values[at] && !same(latest, lab_->parameters[at].name)) return false;
  }
  given_ = latest.given_;
  return true;
}

void Params::count_reads_of(const Params& other) const {
  for (std::size_t at = 0; reads_ && at < given_.size(); ++at) {
    if (other.reads_->values[at]) reads_->values[at] = true;
    if (other.reads_->givenness[at]) reads_->givenness[at] = true;
  }
}

const Value& Params::default_of(const Parameter& parameter) const {
  if (!parameter.default_from.empty()) return value(parameter.default_from);
  return parameter.defaults.empty() ? parameter.fallback : parameter.defaults[choice_index(parameter.default_chooser)];
}

int Params::choice_index(std::string_view name) const {
  const Words& choices = parameter(name).choices;
  return static_cast<int>(std::ranges::find(choices, text(name)) - choices.begin());
}

int Params::size(std::string_view name) const {
  const auto* list = std::get_if<Words>(&value(name));
  return list != nullptr ? count_of(*list) : integer(name);
}

bool Params::gives_nothing() const { return std::ranges::count(given_, nullptr) == count_of(given_); }

void Params::set(std::string_view name, Value value) {
  check_value(parameter(name), value);
  if (auto* list = std::get_if<Words>(&value)) {
    for (std::string& word : *list) word = composed(word);
  } else if (auto* line = std::get_if<std::string>(&value); line != nullptr && !parameter(name).verbatim) {
    *line = composed(*line);
  }
  const auto* table = std::get_if<Matrix>(&value);
  const bool untouched = table != nullptr && parameter(name).is_drawn() && count_gaps(*table) == table->size();
  given_[index(name)] = untouched ? nullptr : std::make_shared<const Value>(std::move(value));
}

void Params::set_implied() {
  for (const Parameter& parameter : lab_->parameters) {
    if (parameter.implied == nullptr || given(parameter.name)) continue;
    if (std::optional<Value> implied = parameter.implied(*this)) set(parameter.name, std::move(*implied));
  }
}

void Params::adopt_shapes() {
  set_implied();
  Words adopted;
  for (const Parameter& table : lab_->parameters) {
    if (!table.sets_shape || !given(table.name)) continue;
    const Matrix& numbers = matrix(table.name);
    const auto check_count = [&](const std::string& what, int count, double most) {
      if (count > most) throw Refusal(table.name, what, {{"got", std::to_string(count)}, {"most", exact_text(most)}});
    };
    // Where two matrices share a size, the first sets it and the second must agree.
    if (std::ranges::count(adopted, table.columns) == 0) {
      check_count("too-many-columns", numbers.columns(), parameter(table.columns).high);
      // A size that follows another goes on doing so while the two agree.
      if (size(table.columns) != numbers.columns() || parameter(table.columns).default_from.empty())
        set(table.columns, static_cast<double>(numbers.columns()));
      adopted.push_back(table.columns);
    }
    check_count("too-many-rows", numbers.rows(), parameter(table.rows).high);
    if (table.per_word && !given(table.rows) && size(table.rows) != numbers.rows())
      set(table.rows, numbered(numbers.rows()));
  }
}

void Params::follow_shapes(const Params& before) {
  set_implied();
  if (lab_->follow != nullptr) lab_->follow(*this, before);
  for (const Parameter& table : lab_->parameters) {
    if (table.columns.empty() || !given(table.name) || !same(before, table.name)) continue;
    const auto changed = [&](const std::string& name) {
      return !name.empty() && (table.per_word ? !same(before, name) : size(name) != before.size(name));
    };
    const bool own_rows = table.any_rows && !table.sets_shape;
    if ((own_rows || !changed(table.rows)) && !changed(table.columns)) continue;
    if (table.kind == Kind::kIndices) {
      std::vector<float> kept;
      std::ranges::copy_if(matrix(table.name).flat(), std::back_inserter(kept),
                           [&](float position) { return static_cast<int>(position) < size(table.columns); });
      set(table.name, Matrix::row_vector(kept));
    } else if (table.fill || count_gaps(matrix(table.name)) > 0) {
      set(table.name, resized(table, before, *this));
    } else {
      reset(table.name);
    }
  }
  // A choice of something that is gone, such as the fourth of two heads, goes too.
  for (const Parameter& choice : lab_->parameters) {
    if (!choice.ceiling || !given(choice.name) || !same(before, choice.name)) continue;
    const double top = choice.ceiling(*this);
    if (top < choice.ceiling(before) && number(choice.name) > top) reset(choice.name);
  }
}

void Params::check() const {
  for (const Parameter& table : lab_->parameters) {
    if (!given(table.name)) continue;
    if (table.is_table()) check_shape(*this, table);
    if (table.kind == Kind::kIndices) check_indices(*this, table);
  }
  if (lab_->check == nullptr) return;
  // Reading a corpus can take longer than a frame, so a check that has passed stands until what it read changes.
  static Memo passed;
  passed.keep(lab_->id, *this, [](const Params& params) {
    params.lab().check(params);
    return true;
  });
}

bool Params::same(const Params& other, std::string_view name) const {
  return &value(name) == &other.value(name) || value(name) == other.value(name);
}

bool Params::computes_same_as(const Params& other) const {
  return lab_ == other.lab_ && std::ranges::all_of(lab_->parameters, [&](const Parameter& parameter) {
           return parameter.display_only || same(other, parameter.name);
         });
}

bool Params::operator==(const Params& other) const {
  return lab_ == other.lab_ &&
         std::ranges::all_of(lab_->parameters, [&](const Parameter& parameter) { return same(other, parameter.name); });
}

void check_joint_limit(const std::string& name, const std::string& formula, double amount, double most) {
  if (amount <= most) return;
  throw Refusal(name, "joint-limit", {{"formula", formula}, {"got", exact_text(amount)}, {"most", exact_text(most)}});
}

Words numbered(int count, int first) {
  Words labels;
  for (int i = 0; i < count; ++i) labels.push_back(std::to_string(first + i));
  return labels;
}

}  // namespace dikkat
