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

// What the browser or a course platform keeps of the open homework.
Json student_work(const Workspace& workspace) {
  Json list = Json::array();
  bool finished = true;
  for (const GuideStep& step : workspace.guide()) {
    finished = finished && (!step.is_exercise() || workspace.is_finished(step));
    const auto found = workspace.attempts().find(step.exercise);
    if (found == workspace.attempts().end()) continue;
    const auto& [answer, scene, reason, asked] = found->second;
    list.push_back(object({{"id", step.exercise},
                           {"answer", answer},
                           {"scene", scene},
                           {"reason", reason},
                           {"asked", asked},
                           {"solved", workspace.is_solved(step)}}));
  }
  Words held;
  for (const auto& [id, attempt] : workspace.attempts()) held.push_back(id);
  return object({{"homework", workspace.homework()->id},
                 {"student", workspace.student()},
                 {"formerNames", workspace.former_names()},
                 {"attempts", list},
                 {"held", held},
                 {"step", workspace.step_number()},
                 {"finished", finished},
                 {"kept", workspace.keeps_work()},
                 {"saved", workspace.is_saved()},
                 {"inCourse", workspace.in_course}});
}

// The name, and perhaps the JSON of the former names.
void take_stored_student(Workspace& workspace, const Words& stored) {
  workspace.restore_student(stored.at(0),
                            stored.size() > 1 ? Json::parse(stored[1]).get<FormerNames>() : FormerNames());
}

void take_stored_attempt(Workspace& workspace, const Json& stored) {
  const std::string id = stored.at("id");
  const bool solved = stored.value("solved", false);
  // Another tab's try does not replace the one that solved it here.
  if (!solved && workspace.solved().contains(id) && workspace.attempts().contains(id)) return;
  workspace.keep_attempt(id, {stored.at("answer"), stored.at("scene"), stored.at("reason"), stored.value("asked", "")});
  if (solved) workspace.mark_solved(id);
  if (!workspace.former_names().empty()) workspace.look_for_work();
}

void set_kept(App& app, bool kept) {
  // The student may be at any step, and has read that the work is kept.
  if (!kept) app.tell(Message{"homework.no-longer-kept"});
  app.workspace().set_keeps_work(kept);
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

Json mark_a_while(Marking& marking) {
  const bool done = marking.work(kHomeworkSlice);
  Json progress = object({{"done", done}, {"share", marking.progress()}});
  if (marking.only_slow_left()) progress["slowLeft"] = marking.slow_left();
  return progress;
}

// The commands that follow "marking", which begins one.
std::string run_marking(App& app, Marking& marking, std::string_view command, std::string_view argument) {
  const Messages text(app.language());
  if (command == "packs") return Json(marking.packs()).dump();
  if (command == "mark") return mark_a_while(marking).dump();
  if (command == "csv") return to_csv(marking.table(text), argument == ";");
  if (command == "marks") {
    return object({{"table", marking.table(text)},
                   {"problems", marking.problems(text)},
                   {"separator", uses_decimal_comma(app.language()) ? ";" : ","}})
        .dump();
  }
  // The file's name, a new line, and its text.
  if (const std::size_t end = argument.find('\n'); command == "add")
    marking.add(std::string(argument.substr(0, end)), argument.substr(end + 1));
  if (command == "resume") app.tell(marking.resume(app.workspace()));
  return "";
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
  if (command == "marking") shell.marking.emplace(scene_from_json(argument));
  if (command == "check") check_scene(scene_from_json(argument));
  if (command == "student") take_stored_student(workspace, Json::parse(argument));
  if (command == "attempt") take_stored_attempt(workspace, Json::parse(argument));
  if (command == "forget") workspace.forget_attempt(std::string(argument));
  if (command == "kept") set_kept(app, !argument.empty());
  if (command == "saved") workspace.note_saved();
  if (command == "in-course") workspace.in_course = true;
  if (command == "closable") workspace.may_close_homework = true;
  if (command == "unpin") app.unpin();
  return shell.marking ? run_marking(app, *shell.marking, command, argument) : "";
}

}  // namespace dikkat
