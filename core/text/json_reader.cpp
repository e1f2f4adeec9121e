#include "text/json_reader.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "text/limits.hpp"
#include "text/unicode.hpp"

namespace dikkat {
namespace {

// An object is searched key by key, so a huge one would take quadratic time to read.
constexpr int kMostKeys = 10'000;

// Reads the text once without building anything, to refuse what is too deep or too wide.
class LimitCheck : public Json::json_sax_t {
 public:
  LimitCheck(std::string_view text, std::string subject) : text_(text), subject_(std::move(subject)) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return descend(); }
  bool start_array(std::size_t /*size*/) override { return descend(); }
  bool end_object() override { return depth_-- > 0; }
  bool end_array() override { return depth_-- > 0; }
  bool key(string_t& /*name*/) override {
    if (++keys_ > kMostKeys) throw Refusal(subject_, "too-many-keys", {{"most", std::to_string(kMostKeys)}});
    return true;
  }
  // `position` counts the bytes that were read, with the one at fault.
  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& /*error*/) override {
    if (position > text_.size()) throw Refusal(subject_, "json-cut");
    const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    throw Refusal(subject_, "json",
                  {{"line", std::to_string(std::ranges::count(before, '\n') + 1)},
                   {"column", std::to_string(characters_of(line).size() + 1)}});
  }

 private:
  bool descend() {
    if (++depth_ > limit::kSceneDepth) {
      throw Refusal(subject_, "too-deep", {{"most", std::to_string(limit::kSceneDepth)}});
    }
    return true;
  }

  std::string_view text_;
  std::string subject_;
  int depth_ = 0;
  int keys_ = 0;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& subject) {
  if (text.size() > limit::kSceneBytes) throw Refusal(subject, "too-large");
  if (!is_utf8(text)) throw Refusal(subject, "encoding");
  LimitCheck limits(text, subject);
  Json::sax_parse(text, &limits);
  return Json::parse(text);
}

}  // namespace dikkat
