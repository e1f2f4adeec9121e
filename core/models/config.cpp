#include "models/config.hpp"

#include <map>

#include "models/file_checks.hpp"
#include "text/unicode.hpp"

namespace dikkat {

struct Config::Fields {
  Json json;
  std::string file;

  Json at(const char* name) const { return json.value(name, Json()); }
  Refusal wrong(const char* name) const {
    return {file, "model-file", {{"detail", std::string(name) + ": " + excerpt(at(name).dump())}}};
  }
};

Config::Config(std::string_view json, const std::string& file)
    : fields_(std::make_shared<Fields>(Fields{parse_model_json(json, file), file})) {
  if (!fields_->json.is_object()) throw Refusal(file, "model-damaged");
}

int Config::size(const char* name, int most, std::optional<int> fallback) const {
  const Json value = fields_->at(name);
  if (value.is_null() && fallback) return *fallback;
  if (!value.is_number_integer() || value < 1) throw fields_->wrong(name);
  if (value > most) {
    throw Refusal(fields_->file, "model-unsupported",
                  {{"what", std::string(name) + ": " + value.dump() + " > " + std::to_string(most)}});
  }
  return value;
}

int Config::id(const char* name, int vocabulary, int fallback) const {
  const Json value = fields_->at(name).is_null() ? Json(fallback) : fields_->at(name);
  if (!value.is_number_integer() || value < 0 || value >= vocabulary) throw fields_->wrong(name);
  return value;
}

std::vector<int> Config::ids(const char* name, int fallback) const {
  const Json value = fields_->json.value(name, Json(fallback));
  std::vector<int> all;
  // Iterating over null gives nothing, and over a number gives that number.
  for (const Json& id : value) {
    if (!id.is_number_integer()) throw fields_->wrong(name);
    all.push_back(id);
  }
  return all;
}

float Config::positive(const char* name, float fallback) const {
  const Json value = fields_->at(name);
  if (value.is_null()) return fallback;
  if (!value.is_number() || value <= 0 || value > 1e30) throw fields_->wrong(name);
  return value;
}

bool Config::flag(const char* name, bool fallback) const {
  const Json value = fields_->at(name);
  if (!value.is_null() && !value.is_boolean()) throw fields_->wrong(name);
  return value.is_null() ? fallback : value.get<bool>();
}

std::string Config::text(const char* name) const {
  const Json value = fields_->at(name);
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string Config::whole() const { return fields_->json.dump(); }

Activation Config::activation(const char* name, Activation fallback) const {
  const std::map<std::string, Activation> known{{"", fallback},
                                                {"gelu", Activation::kExactGelu},
                                                {"gelu_new", Activation::kGelu},
                                                {"gelu_fast", Activation::kGelu},
                                                {"gelu_pytorch_tanh", Activation::kGelu},
                                                {"relu", Activation::kRelu},
                                                {"silu", Activation::kSilu},
                                                {"swish", Activation::kSilu}};
  if (!known.contains(text(name))) throw unsupported(name);
  return known.at(text(name));
}

Refusal Config::unsupported(const char* name) const {
  return {fields_->file, "model-unsupported", {{"what", std::string(name) + ": " + excerpt(text(name))}}};
}

void Config::require(const char* name, const std::string& only) const {
  if (!text(name).empty() && text(name) != only) throw unsupported(name);
}

Config Config::section(const char* name) const { return Config(text(name).empty() ? "{}" : text(name), fields_->file); }

}  // namespace dikkat
