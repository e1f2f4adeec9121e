#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>

#include "scene/parameter.hpp"

namespace dikkat {

struct Lab;

// The parameter values of one lab. Values are immutable and shared, so a copy is cheap.
class Params {
 public:
  explicit Params(const Lab& lab);

  const Lab& lab() const { return *lab_; }
  bool has(std::string_view name) const;
  // Throws a Refusal that lists the lab's parameters if there is none of this name.
  const Parameter& parameter(std::string_view name) const;

  const Value& value(std::string_view name) const;
  bool flag(std::string_view name) const { return std::get<bool>(value(name)); }
  double number(std::string_view name) const { return std::get<double>(value(name)); }
  float real(std::string_view name) const { return static_cast<float>(number(name)); }
  int integer(std::string_view name) const { return static_cast<int>(number(name)); }
  std::uint64_t seed(std::string_view name) const { return static_cast<std::uint64_t>(number(name)); }
  const std::string& text(std::string_view name) const { return std::get<std::string>(value(name)); }
  int choice_index(std::string_view name) const;
  const Words& words(std::string_view name) const { return std::get<Words>(value(name)); }
  // As the scene gives it: empty for a matrix that is drawn or filled.
  const Matrix& matrix(std::string_view name) const { return std::get<Matrix>(value(name)); }
  const SharedFile& file(std::string_view name) const { return std::get<SharedFile>(value(name)); }
  // A whole number, or the length of a list.
  int size(std::string_view name) const;

  bool given(std::string_view name) const;
  bool is_default(std::string_view name) const { return !given(name) || value(name) == default_of(parameter(name)); }

  bool gives_nothing() const;

  // Checks the value alone; `check` then tests the parameters against each other.
  void set(std::string_view name, Value value);
  void reset(std::string_view name) { given_[index(name)] = nullptr; }

  // Lets given matrices set the sizes that they imply. For parameters that arrive together, as in a scene.
  void adopt_shapes();
  // Brings along whatever was made for something that differs from `before`: matrices, positions and choices.
  // For a single edit.
  void follow_shapes(const Params& before);
  void check() const;

  bool same(const Params& other, std::string_view name) const;
  bool computes_same_as(const Params& other) const;
  bool operator==(const Params& other) const;

  // A copy that records which parameters are read from it, and from its own copies.
  Params watched() const;
  // For a watched copy: takes the values of `latest`, unless one that was read differs.
  bool catch_up_with(const Params& latest);
  // If these are watched, they count as having had read all that `other` has.
  void count_reads_of(const Params& other) const;

 private:
  struct Reads {
    std::vector<bool> values;     // by the lab's table
    std::vector<bool> givenness;  // whether the scene gives it
  };

  std::size_t index(std::string_view name) const;
  void set_implied();
  const Value& default_of(const Parameter& parameter) const;

  const Lab* lab_;
  std::vector<std::shared_ptr<const Value>> given_;  // in the order of the lab's table; null for a default
  std::shared_ptr<Reads> reads_;
};

// Throws a Refusal for `name` if `amount`, which `formula` describes, is past a joint limit.
void check_joint_limit(const std::string& name, const std::string& formula, double amount, double most);

// "1", "2", ...
Words numbered(int count, int first = 1);

}  // namespace dikkat
