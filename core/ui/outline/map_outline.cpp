#include "ui/outline/map_outline.hpp"

#include "labs/registry.hpp"
#include "workspace/course.hpp"

namespace dikkat {
namespace {

Json chapters_outline(const Outliner& course) {
  Json all;
  for (const Chapter& chapter : chapters()) {
    Json stops;
    for (const Lab* lab : chapter.labs) {
      const Messages about(course.language, lab->id);
      const Progress progress = progress_in(course.workspace, *lab);
      const Facts counts{{"solved", std::to_string(progress.solved)}, {"count", std::to_string(progress.exercises)}};
      stops.push_back(object({{"value", lab->id},
                              {"label", about("name")},
                              {"summary", about("summary")},
                              {"progress", progress.solved > 0 ? about("map.solved", counts) : ""}}));
    }
    all.push_back(object({{"title", course.text("chapter." + chapter.id + ".title")}, {"labs", std::move(stops)}}));
  }
  return all;
}

Json way_in(const Outliner& out, const std::string& part, const Lab& lab) {
  return object({{"name", "map." + part},
                 {"opens", lab.id},
                 {"label", out.text("map.open", {{"lab", Messages(out.language, lab.id)("name")}})}});
}

// A table for each head, and a button into the part's lab.
Json part_outline(const Outliner& out, const FlowFigure::Part& part, const std::string& title, int rows) {
  Panel panel{out.workspace.trace()};
  for (int plane = 0; plane < (*panel.trace)[part.block.picture].planes; ++plane)
    panel.add({.tensor = part.block.picture, .plane = plane, .visible_rows = rows});
  Json figures;
  for (const Figure& figure : panel.figures)
    figures.push_back(out.figure(figure, part.id + std::to_string(figures.size())));
  figures.push_back(way_in(out, part.id, *lab_of_part(part.id)));
  return object({{"name", part.id}, {"title", title}, {"controls", Json::array()}, {"figures", std::move(figures)}});
}

// A panel with these figures of the lab, and a button into it.
void add_lab_figures(Json& json, const Outliner& out, const Words& names) {
  Json figures = Json::array();
  if (const Trace* trace = out.workspace.trace(); trace != nullptr && !trace->lacking) {
    const Layout layout = whole_layout(*trace, out.workspace.params());
    for (const Panel& panel : layout.panels) {
      for (Figure figure : panel.figures) {
        if (auto* table = std::get_if<TableFigure>(&figure.body)) table->sets = nullptr;
        if (std::ranges::count(names, figure.name) > 0) figures.push_back(out.figure(figure, figure.name));
      }
    }
  }
  const Lab& lab = out.workspace.lab();
  figures.push_back(way_in(out, "output", lab));
  json["panels"].push_back(object(
      {{"name", lab.id}, {"title", out.text("title")}, {"controls", Json::array()}, {"figures", std::move(figures)}}));
}

void add_gpt(Json& json, const Outliner& out, const MapGpt& gpt) {
  json["map"]["written"] = gpt.written();
  json["controls"].push_back(out.control(gpt.workspace().params().parameter("prompt")));
  if (const std::optional<Message> why = gpt.obstacle()) json["notices"].push_back(out.text(*why));
  add_lab_figures(json, out, {"stream", "next"});
}

Json drawings_outline(const std::string& language) {
  Json all;
  for (const char* lab : MapModel::kDrawings)
    all.push_back(object({{"value", lab}, {"label", Messages(language, lab)("name")}}));
  return all;
}

}  // namespace

Json map_outline(const Outliner& course, const MapModel& model, const Json& selected) {
  Json json = course.page(std::nullopt);
  for (const char* of_a_lab : {"guide", "examples"}) json.erase(of_a_lab);
  for (const char* list : {"controls", "panels", "notices"}) json[list] = Json::array();
  json["name"] = course.text("map.name");
  json["busy"] = model.busy();
  json["undo"] = json["redo"] = false;
  const Words written = model.written();
  const int step = std::min(model.figure().step, count_of(written));
  json["map"] = object({{"status", model.status(course.text)},
                        {"start", object({{"value", lab_to_go_on_with(course.workspace).id},
                                          {"label", start_label(course.workspace, course.language)}})},
                        {"written", join({written.begin(), written.begin() + step}, " ")},
                        {"drawing", model.workspace().lab().id},
                        {"drawings", drawings_outline(course.language)},
                        {"chapters", chapters_outline(course)}});
  const Trace* trace = model.workspace().trace();
  if (trace == nullptr) return json;

  const Outliner out{model.workspace(), course.language, Messages(course.language, model.workspace().lab().id),
                     course.corners};
  if (const std::optional<Cell> cell = cell_from_json(selected, trace)) json["explanation"] = out.explanation(*cell);
  if (model.gpt() != nullptr) add_gpt(json, out, *model.gpt());
  if (model.shows_detr()) add_lab_figures(json, out, {"credit", "gaze", "ranking"});
  if (model.gpt() != nullptr || model.shows_detr()) return json;
  json["controls"].push_back(out.control(model.workspace().params().parameter("source")));
  for (const Notice& notice : trace->notices())
    json["notices"].push_back(out.text("notice." + notice.code, notice.facts));
  if (written.empty()) return json;
  const FlowFigure& flow = model.figure();
  for (const FlowFigure::Lane& lane : flow.lanes) {
    for (const FlowFigure::Part& part : lane.parts) {
      const std::string title = out.text(lane.title) + ": " + out.text(part.title);
      json["panels"].push_back(part_outline(out, part, title, &lane == &flow.lanes.back() ? step : 0));
    }
  }
  json["panels"].push_back(part_outline(out, flow.output, out.text(flow.output.title), step));
  return json;
}

}  // namespace dikkat
