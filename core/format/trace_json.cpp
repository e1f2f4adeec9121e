#include "format/trace_json.hpp"

#include "format/json.hpp"
#include "scene/lab.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// Tensors are written straight into the text: as JSON nodes, one at the limits would take hundreds of megabytes.
std::string json_number(float value) {
  if (std::isfinite(value)) return exact_text(value);
  if (std::isnan(value)) return "\"nan\"";
  return value > 0 ? "\"inf\"" : "\"-inf\"";
}

struct ListWriter {
  const float* next;
  std::string out;

  void write(std::span<const int> shape) {
    out += shape.empty() ? json_number(*next++) : "[";
    for (int i = 0; !shape.empty() && i < shape.front(); ++i) {
      if (i > 0) out += ',';
      write(shape.subspan(1));
    }
    if (!shape.empty()) out += ']';
  }
};

// [[1,2],[3,4]], in the published shape.
std::string nested_lists(const Tensor& tensor) {
  const Matrix values = tensor.values.contiguous() ? tensor.values : tensor.values.clone();
  ListWriter writer{values.data()};
  writer.write(tensor.shape());
  return std::move(writer.out);
}

}  // namespace

std::string trace_to_json(const Trace& trace, std::string_view language, bool outdated) {
  const std::string& lab = trace.params().lab().id;
  std::string out = R"({"lab":")" + lab + R"(","values":{)";
  const auto begin_value = [&](const std::string& name) { out += (out.back() == '{' ? "\"" : ",\"") + name + "\":"; };
  for (const TextValue& text : trace.texts()) {
    if (!text.published) continue;
    begin_value(text.name);
    out += (text.single ? Json(text.words.front()) : Json(text.words)).dump();
  }
  for (const Tensor& tensor : trace.listing()) {
    if (!tensor.published) continue;
    begin_value(tensor.name);
    out += nested_lists(trace[tensor.name]);
  }

  const Messages messages(language, lab);
  Json notices = Json::array();
  const auto add = [&](const std::string& code, const std::string& message) {
    Json& entry = notices.emplace_back();
    entry["code"] = code;
    entry["message"] = message;
  };
  for (const Notice& notice : trace.notices()) add(notice.code, messages("notice." + notice.code, notice.facts));
  if (trace.lacking) add("no-result", messages(trace.lacking->message()));
  if (outdated) add("still-computing", messages("notice.still-computing"));
  return out + R"(},"notices":)" + notices.dump() + "}";
}

}  // namespace dikkat
