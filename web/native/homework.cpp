#include "homework.hpp"

#include "labs/registry.hpp"
#include "ui/outline/outline.hpp"
#include "workspace/draft_review.hpp"
#include "workspace/reference.hpp"

namespace dikkat {
namespace {

constexpr Milliseconds kHomeworkSlice(25);

Words worded(const std::vector<Message>& messages, const Messages& text) {
  Words list;
  for (const Message& message : messages) list.push_back(text(message));
  return list;
}

// What the browser keeps of the open homework.
Json student_work(const Workspace& workspace) {
  Json list = Json::array();
  for (const GuideStep& step : workspace.guide()) {
    const auto found = workspace.attempts().find(step.exercise);
    if (found == workspace.attempts().end()) continue;
    const auto& [answer, scene, reason] = found->second;
    list.push_back(object({{"id", step.exercise}, {"answer", answer}, {"scene", scene}, {"reason", reason}}));
  }
  return object({{"student", workspace.student()}, {"attempts", list}});
}

// The cell of the HTML view, or else the canvas's.
Json picked_number(const App& app, const Workspace& workspace, const Json& selected) {
  const std::optional<Cell> cell =
      selected.is_array() ? cell_from_json(selected, workspace.trace()) : app.pinned_cell();
  const Tensor* tensor = cell && workspace.up_to_date() ? workspace.trace()->find(cell->tensor) : nullptr;
  if (tensor == nullptr || !cell) return {};
  return object({{"lab", workspace.lab().id},
                 {"reference", reference_to(*tensor, cell->at)},
                 {"value", tensor->at(cell->at)},
                 {"label", question_about(*cell, *workspace.trace(), app.messages())}});
}

Json lab_outline(const Lab& lab, const std::string& language) {
  const Messages text(language, lab.id);
  Json parameters = Json::array();
  for (const Parameter& parameter : lab.parameters) {
    const std::string label = text.optional(parameter.is_table() ? "value." + parameter.name + ".title"
                                                                 : "param." + parameter.name + ".label");
    if (parameter.kind != Kind::kFile)
      parameters.push_back(object({{"value", parameter.name}, {"label", label.empty() ? parameter.name : label}}));
  }
  return object({{"name", text("name")}, {"parameters", parameters}});
}

Json marks(Marking& marking, const Messages& text) {
  if (!marking.work(kHomeworkSlice)) return object({{"progress", marking.progress()}});
  const std::vector<Words> table = marking.table(text);
  return object({{"table", table}, {"csv", to_csv(table)}, {"problems", worded(marking.problems(), text)}});
}

}  // namespace

std::string run_homework(Shell& shell, std::string_view command, std::string_view argument) {
  App& app = shell.app;
  Workspace& workspace = app.workspace();
  const Messages text(app.language());
  if (command == "work") return workspace.homework() != nullptr ? student_work(workspace).dump() : "";
  if (command == "hand-in") return hand_in(workspace, std::string(argument));
  if (command == "picked") return picked_number(app, workspace, Json::parse(argument)).dump();
  if (command == "lab") return lab_outline(find_lab(argument), app.language()).dump();
  if (command == "review") {
    const auto found = review_draft(argument, shell.reviewer, kHomeworkSlice);
    return found ? Json(worded(*found, text)).dump() : "";
  }
  if (command == "pack") {
    const Params params = scene_from_json(argument).params;
    return params.lab().needs_recordings(params) ? params.lab().id : "";
  }
  if (command == "marking") return Json(shell.marking.emplace(scene_from_json(argument)).packs()).dump();
  if (command == "marks" && shell.marking) return marks(*shell.marking, text).dump();
  // The file's name, a new line, and its text.
  if (const std::size_t end = argument.find('\n'); command == "add" && shell.marking)
    shell.marking->add(std::string(argument.substr(0, end)), argument.substr(end + 1));
  if (command == "check") check_scene(scene_from_json(argument));
  if (command == "student") workspace.set_student(std::string(argument));
  if (command == "in-course") workspace.in_course = true;
  if (command == "unpin") app.unpin();
  if (command == "attempt") {
    const Json attempt = Json::parse(argument);
    workspace.keep_attempt(attempt.at("id"), {attempt.at("answer"), attempt.at("scene"), attempt.at("reason")});
  }
  return "";
}

}  // namespace dikkat
