#include "workspace/marking.hpp"

#include "scene/lab.hpp"
#include "text/json_reader.hpp"

namespace dikkat {
namespace {

constexpr int kHandInFormat = 1;

std::string field_of(const Json& object, const std::string& name) {
  if (!object.is_object() || !object.value(name, Json()).is_string()) throw Refusal(name, "hand-in-field");
  return object[name];
}

}  // namespace

std::string hand_in(const Workspace& workspace, const std::string& saved) {
  const Homework* homework = workspace.homework();
  if (homework == nullptr) throw Refusal("guide", "no-homework");
  Json file;
  file["dikkat-hand-in"] = kHandInFormat;
  file["homework"] = homework->id;
  file["title"] = homework->title;
  file["student"] = workspace.student();
  file["saved"] = saved;
  file["work"] = Json::array();
  for (const GuideStep& step : workspace.guide()) {
    const auto attempt = workspace.attempts().find(step.exercise);
    if (attempt == workspace.attempts().end()) continue;
    Json& entry = file["work"].emplace_back();
    entry["step"] = step.id;
    entry["answer"] = attempt->second.answer;
    entry["scene"] = attempt->second.scene;
  }
  return file.dump(1) + "\n";
}

const Trace* trace_when_ready(Scheduler& scheduler, const Params& scene, Milliseconds budget) {
  if (scheduler.paused()) scheduler.pause(false);
  if (!scheduler.has_trace_of(scene)) scheduler.work(scene, budget, false);
  scheduler.throw_failure();
  if (!scheduler.has_trace_of(scene)) return nullptr;
  scheduler.trace()->throw_if_lacking();
  return scheduler.trace().get();
}

Marking::Marking(Scene homework) : homework_(std::move(homework)), exercises_(exercises_for("")) {
  if (exercises_.empty() || !exercises_.front().homework) throw Refusal("guide", "no-homework");
}

std::vector<GuideStep> Marking::exercises_for(const std::string& student) const {
  std::vector<GuideStep> steps = read_guide(homework_.params.lab(), homework_.view.text("guide"), {}, student);
  std::erase_if(steps, [](const GuideStep& step) { return !step.is_exercise(); });
  return steps;
}

void Marking::refuse(const std::string& file, const Message& why) {
  problems_.push_back({"marks.damaged", {{"file", file}}, std::make_shared<const Message>(why)});
}

void Marking::add(const std::string& file, std::string_view text) {
  Paper paper{file};
  try {
    const Json json = parse_json(text, file);
    if (!json.is_object() || !json.contains("dikkat-hand-in")) throw Refusal(file, "no-hand-in");
    if (json["dikkat-hand-in"] != kHandInFormat)
      throw Refusal("format", "format", {{"got", excerpt(json["dikkat-hand-in"].dump())}});
    if (field_of(json, "homework") != exercises_.front().homework->id)
      return problems_.push_back({"marks.foreign", {{"file", file}, {"title", excerpt(field_of(json, "title"))}}});
    paper.student = field_of(json, "student");
    paper.saved = field_of(json, "saved");
    if (student_key(paper.student).empty()) throw Refusal("student", "hand-in-field");
    if (!json.value("work", Json()).is_array()) throw Refusal("work", "hand-in-field");
    for (const Json& entry : json["work"])
      paper.work[field_of(entry, "step")] = {field_of(entry, "answer"), field_of(entry, "scene")};
  } catch (const Refusal& refusal) {
    return refuse(file, refusal.message());
  }
  paper.exercises = exercises_for(paper.student);
  const auto [kept, is_first] = papers_.emplace(student_key(paper.student), paper);
  if (is_first) return;
  if (paper.saved > kept->second.saved) std::swap(paper, kept->second);
  problems_.push_back(
      {"marks.repeated", {{"file", paper.file}, {"student", paper.student}, {"kept", kept->second.file}}});
}

Words Marking::packs() const {
  Words names;
  for (const GuideStep& step : exercises_) {
    if (step.lab->needs_recordings(step.params.value_or(Params(*step.lab)))) names.push_back(step.lab->id);
  }
  return names;
}

std::optional<bool> Marking::is_right(const GuideStep& step, const Attempt& attempt, Milliseconds budget) {
  const Params scene = scene_from_link(attempt.scene).params;
  if (step.question && step.question->choices > 0) return step.judge(attempt.answer, nullptr, scene).right;
  if (!step.fits(scene)) return false;
  scene.check();
  const Words key{step.id, attempt.answer, attempt.scene};
  if (const auto known = verdicts_.find(key); known != verdicts_.end()) return known->second;
  const Trace* trace = trace_when_ready(scheduler_, scene, budget);
  if (trace == nullptr) return std::nullopt;
  return verdicts_[key] =
             step.question ? step.judge(attempt.answer, trace, scene).right : step.is_solved_by(*trace, scene);
}

bool Marking::work(Milliseconds budget) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  for (; next_ < count_of(papers_) * count_of(exercises_); ++next_) {
    const Milliseconds left = deadline - std::chrono::steady_clock::now();
    if (left <= Milliseconds()) return false;
    Paper& paper = std::next(papers_.begin(), next_ % count_of(papers_))->second;
    const GuideStep& step = paper.exercises[next_ / count_of(papers_)];
    std::string mark;
    try {
      if (const auto attempt = paper.work.find(step.id); attempt != paper.work.end()) {
        const std::optional<bool> right = is_right(step, attempt->second, left);
        if (!right) return false;
        mark = *right ? "1" : "0";
      }
    } catch (const Refusal& refusal) {
      mark = "?";
      problems_.push_back({"marks.not-computed",
                           {{"file", paper.file}, {"step", std::to_string(step.number)}},
                           std::make_shared<const Message>(refusal.message())});
    }
    paper.marks.push_back(std::move(mark));
  }
  return true;
}

std::vector<Words> Marking::table(const Messages& text) const {
  std::vector<Words> rows{{text("marks.student"), text("marks.total"), text("marks.out-of")}};
  for (const GuideStep& step : exercises_)
    rows[0].emplace_back(
        trimmed(std::to_string(step.number) + ". " + step.say("title", text, nullptr, homework_.params)));
  rows[0].insert(rows[0].end(), {text("marks.saved"), text("marks.file")});
  for (const auto& [key, paper] : papers_) {
    Words& row = rows.emplace_back(
        Words{paper.student, std::to_string(std::ranges::count(paper.marks, "1")), std::to_string(exercises_.size())});
    row.insert(row.end(), paper.marks.begin(), paper.marks.end());
    // To the minute, as a spreadsheet reads a time.
    const std::string saved = join(split(paper.saved.substr(0, paper.saved.rfind(':')), 'T'), " ");
    row.insert(row.end(), {saved, paper.file});
  }
  return rows;
}

}  // namespace dikkat
