// A model's config.json, or another file of settings. Each reader throws a Refusal that names its field.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/refusal.hpp"
#include "math/elementwise.hpp"

namespace dikkat {

class Config {
 public:
  explicit Config(std::string_view json, const std::string& file = "config.json");

  std::string architecture() const { return text("model_type"); }
  // A token's id: a whole number from 0, below `vocabulary`.
  int id(const char* name, int vocabulary, int fallback) const;
  // One id, or a list of them.
  std::vector<int> ids(const char* name, int fallback) const;
  // A whole number from 1 to `most`.
  int size(const char* name, int most, std::optional<int> fallback = std::nullopt) const;
  float positive(const char* name, float fallback) const;
  bool flag(const char* name, bool fallback) const;
  // As JSON, with a string's quotes left off. Empty if it is absent or null.
  std::string text(const char* name) const;
  std::string whole() const;
  // By its name in transformers.
  Activation activation(const char* name, Activation fallback) const;
  Refusal unsupported(const char* name) const;
  // The setting must be absent or `only`, since any other would change the arithmetic.
  void require(const char* name, const std::string& only) const;
  // The object under this name, or an empty one.
  Config section(const char* name) const;

 private:
  struct Fields;
  std::shared_ptr<const Fields> fields_;
};

}  // namespace dikkat
