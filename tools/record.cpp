// Makes each lab's answers.safetensors with the engine, or with --check compares it with what the engine gives now.
// It records the lab's examples, steps and solutions, and the scenes of tools/recordings.json. An entry there has
// `params`, values to try for `each` of some, and the bulky results to `keep`. Run it in the checkout.
#include <fstream>
#include <iostream>

#include "files/safetensors.hpp"
#include "format/json.hpp"
#include "labs/registry.hpp"
#include "library/model_library.hpp"
#include "library/recordings.hpp"
#include "models/folder_host.hpp"
#include "scene/runner.hpp"
#include "workspace/examples.hpp"
#include "workspace/guide.hpp"
#include "workspace/presets.hpp"

namespace dikkat {
namespace {

// Whole maps of attention, pictures and word vectors are kept in 16 bits, which halves the page's download.
bool is_coarse(const Question& question, const std::string& name) {
  const Words coarse{"encoder", "decoder", "cross", "rows", "means", "vectors", "contexts"};
  if (question.kind == Question::kLayer) return question.use == Use::kDetecting;
  return question.use != Use::kWriting && (std::ranges::count(coarse, name) > 0 || name.starts_with("features_") ||
                                           name.ends_with("_picture") || name.ends_with("_neurons"));
}

class Recorder : public FolderHost {
 public:
  Recorder() : FolderHost(model_roots()) {}

  Presence presence(const std::string& model, Use use) override {
    if (FolderHost::presence(model, use) == Presence::kAbsent)
      throw Refusal(model, use == Use::kTokens ? "tokenizer-absent" : "model-absent");
    return Presence::kPresent;
  }

  Reply poll(const Question& question) override {
    const Reply reply = FolderHost::poll(question);
    if (!reply.answer || (question.kind == Question::kLayer && keep_.empty())) return reply;
    DataFile& answer = answers[recording_key(question)];
    answer.words = reply.answer->words;
    for (const auto& [name, array] : reply.answer->arrays) {
      const bool bulky = question.kind == Question::kLayer || name == "logits";
      if (!bulky || std::ranges::count(keep_, name) > 0)
        answer.arrays[name] = {array.shape, array.values, is_coarse(question, name)};
    }
    return reply;
  }

  void record(const Params& params, Words keep = {}) {
    if (!params.lab().needs_recordings(params)) return;
    keep_ = std::move(keep);
    model_library().set_host(this);
    dikkat::run(params)->throw_if_lacking();
  }

  std::map<std::string, DataFile> answers;

 private:
  Words keep_;
};

std::vector<Params> scenes_of(const Lab& lab, const Json& entry) {
  std::vector<Params> scenes{Params(lab)};
  apply_json(scenes.front(), entry.value("params", Json::object()).dump());
  const Json each = entry.value("each", Json::object());
  for (const auto& [name, values] : each.items()) {
    for (Params scene : std::exchange(scenes, {})) {
      for (const Json& value : values) {
        apply_json(scene, Json{{name, value}}.dump());
        scenes.push_back(scene);
      }
    }
  }
  return scenes;
}

void record_lab(Recorder& recorder, const Lab& lab, const Json& entries) {
  for (const Json& entry : entries) {
    for (const Params& scene : scenes_of(lab, entry)) recorder.record(scene, entry.value("keep", Words()));
  }
  for (const std::string& language : languages()) {
    recorder.record(example_for(lab, language));
    for (const Preset& preset : presets(lab, language)) recorder.record(preset.params);
    for (const GuideStep& step : read_guide(lab, {}, language)) {
      if (step.params) recorder.record(*step.params);
      if (step.solution) recorder.record(*step.solution);
    }
  }
}

// Processors round differently.
bool agrees(const DataFile& live, const DataFile& recorded) {
  return live.words == recorded.words && std::ranges::all_of(live.arrays, [&](const auto& entry) {
           const float relative = entry.second.half ? 5e-4F : 1e-5F;
           const auto is_close = [&](float a, float b) { return std::abs(a - b) <= 5e-4F + relative * std::abs(a); };
           const auto other = recorded.arrays.find(entry.first);
           return other != recorded.arrays.end() &&
                  std::ranges::equal(entry.second.values.clone().flat(), other->second.values.flat(), is_close);
         });
}

int count_stale(const std::map<std::string, DataFile>& answers) {
  int stale = 0;
  for (const auto& [key, live] : answers) {
    const SharedFile recorded = recorded_answer(Question::from_key(key));
    if (recorded && agrees(live, *recorded)) continue;
    std::cerr << "differs: " << key << '\n';
    ++stale;
  }
  return stale;
}

int record_all(bool check) {
  std::string text;
  std::getline(std::ifstream("tools/recordings.json"), text, '\0');
  const Json plan = parse_json(text, "tools/recordings.json");
  int faults = 0;
  for (const auto& [id, entries] : plan.items()) {
    Recorder recorder;
    record_lab(recorder, find_lab(id), entries);
    model_library().set_host(nullptr);
    std::cout << id << ": " << recorder.answers.size() << " answers\n";
    if (check) {
      faults += count_stale(recorder.answers);
    } else if (!(std::ofstream("core/labs/" + id + "/answers.safetensors", std::ios::binary)
                 << write_safetensors(gather_answers(recorder.answers)))) {
      ++faults;
    }
  }
  return faults > 0 ? 1 : 0;
}

}  // namespace
}  // namespace dikkat

int main(int argc, char** argv) {
  try {
    return dikkat::record_all(argc > 1 && argv[1] == std::string_view("--check"));
  } catch (const dikkat::Refusal& refusal) {
    std::cerr << dikkat::Messages()(refusal.message()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
