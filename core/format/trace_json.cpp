#include "format/trace_json.hpp"

#include "format/json.hpp"
#include "scene/lab.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// Tensors are written straight into the text: as JSON nodes, one at the limits would take hundreds of megabytes.
void append_number(std::string& out, float value) {
  if (std::isfinite(value)) {
    out += exact_text(value);
  } else if (std::isnan(value)) {
    out += "\"nan\"";
  } else {
    out += value > 0 ? "\"inf\"" : "\"-inf\"";
  }
}

void append_nested(std::string& out, std::span<const int> shape, const float*& next) {
  if (shape.empty()) {
    append_number(out, *next++);
    return;
  }
  out += '[';
  for (int i = 0; i < shape.front(); ++i) {
    if (i > 0) out += ',';
    append_nested(out, shape.subspan(1), next);
  }
  out += ']';
}

void append_tensor(std::string& out, const Tensor& tensor) {
  const Matrix values = tensor.values.contiguous() ? tensor.values : tensor.values.clone();
  const float* next = values.data();
  append_nested(out, tensor.shape(), next);
}

}  // namespace

std::string trace_to_json(const Trace& trace, std::string_view language) {
  const std::string& lab = trace.params().lab().id;
  std::string out = R"({"lab":")" + lab + R"(","values":{)";
  const auto begin_value = [&](const std::string& name) { out += (out.back() == '{' ? "\"" : ",\"") + name + "\":"; };
  for (const TextValue& text : trace.texts()) {
    begin_value(text.name);
    out += (text.single ? Json(text.words.front()) : Json(text.words)).dump();
  }
  for (const Tensor& tensor : trace.tensors()) {
    if (!tensor.published) continue;
    begin_value(tensor.name);
    append_tensor(out, tensor);
  }

  const Messages messages(language, lab);
  Json notices = Json::array();
  for (const Notice& notice : trace.notices()) {
    Json& entry = notices.emplace_back();
    entry["code"] = notice.code;
    entry["message"] = messages("notice." + notice.code, notice.facts);
  }
  return out + R"(},"notices":)" + notices.dump() + "}";
}

}  // namespace dikkat
