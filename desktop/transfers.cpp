#include "transfers.hpp"

#include <filesystem>

#include "exports/exports.hpp"
#include "labs/registry.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// GLFW has no file dialog, so the desktop's own is asked for. Nothing if it has none; empty if it was cancelled.
// `suggestion` is one of our own names, and safe in a command; without one, a file is chosen to open.
std::optional<std::string> choose_file(const std::string& suggestion) {
  if (!ask_program("command -v zenity").empty()) {
    return ask_program("zenity --file-selection" +
                       (suggestion.empty() ? "" : " --save --confirm-overwrite --filename=" + suggestion));
  }
  if (ask_program("command -v kdialog").empty()) return std::nullopt;
  return ask_program(suggestion.empty() ? "kdialog --getopenfilename" : "kdialog --getsavefilename " + suggestion);
}

std::string unused_path(const std::string& stem, const std::string& extension) {
  std::string name = stem + extension;
  for (int copy = 2; std::filesystem::exists(name); ++copy) name = stem + "-" + std::to_string(copy) + extension;
  return std::filesystem::absolute(name);
}

}  // namespace

bool Transfers::work() {
  if (!platform_.asked && dropped_.empty() && readings_.empty()) return false;
  try {
    if (const auto asked = std::exchange(platform_.asked, std::nullopt)) run(asked->first, asked->second);
    if (!dropped_.empty()) open(std::exchange(dropped_, {}));
    if (!readings_.empty()) read_piece();
  } catch (const Refusal& refusal) {
    readings_.clear();
    app_.tell(refusal.message());
  }
  return true;
}

void Transfers::run(const std::string& command, const std::string& argument) {
  const std::string format = command.substr(command.find('-') + 1);
  if (command.starts_with("save-")) {
    save(format);
  } else if (command.starts_with("copy-")) {
    ImGui::SetClipboardText(
        (format == "link" ? scene_to_link(app_.workspace().scene()) : export_as(app_, platform_, format, "")).c_str());
    app_.tell(Message{"share.copied"});
  } else if (const char* pasted = command == "paste" ? ImGui::GetClipboardText() : nullptr) {
    Import import(app_.workspace().lab(), app_.table_target(), "", 0);
    import.feed(pasted);
    import.apply(app_.workspace());
  } else if (command == "import") {
    const std::optional<std::string> path = choose_file("");
    if (!path) app_.tell(Message{"import.drop"});
    if (!path || path->empty()) return;
    argument.empty() ? open({*path}) : start_reading(*path, app_.workspace().lab(), argument);
  }
}

void Transfers::save(const std::string& format) {
  const std::string content =
      format == "scene" ? scene_to_json(app_.workspace().scene()) : export_as(app_, platform_, format, "");
  const std::string stem = "dikkat-" + app_.workspace().lab().id;
  const std::string kind = format == "scene" ? "json" : format;
  const std::string extension = format == "pytorch" ? ".py" : "." + kind;
  const std::string path = choose_file(stem + extension).value_or(unused_path(stem, extension));
  if (path.empty()) return;
  save_file(path, content);
  app_.tell(Message{"export.saved", {{"path", path}}});
}

void Transfers::start_reading(const std::string& path, const Lab& lab, const std::string& target) {
  FileReader file(path);
  Import import(lab, target, file.name(), file.size());
  readings_.push_back({std::move(file), std::move(import)});
}

void Transfers::open(const Words& paths) {
  std::vector<DroppedFile> files;
  for (const std::string& path : paths) {
    const FileReader file(path);
    files.push_back({file.name(), file.size()});
  }
  for (const Destination& found : destinations_of(files, FileReader(paths.front()).next().substr(0, 4096))) {
    const std::string& path = paths[found.file];
    if (found.is_scene) {
      app_.load(scene_from_json(read_scene_text(path)));
    } else if (found.lab != nullptr) {
      start_reading(path, *found.lab, found.parameter);
    } else {
      start_reading(path, app_.workspace().lab(), app_.table_target());
    }
  }
}

void Transfers::read_piece() {
  Reading& reading = readings_.front();
  const std::string_view piece = reading.file.next();
  reading.bytes_read += piece.size();
  if (!piece.empty() && reading.import.feed(piece)) {
    const double percent = 100.0 * static_cast<double>(reading.bytes_read) / static_cast<double>(reading.file.size());
    app_.tell(Message{"app.computing", {{"percent", fixed_text(percent, 0)}}});
    return;
  }
  app_.tell(std::nullopt);
  reading.import.apply(app_.workspace());
  readings_.pop_front();
}

}  // namespace dikkat
