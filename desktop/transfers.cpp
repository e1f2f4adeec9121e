#include "transfers.hpp"

#include <filesystem>
#include <iomanip>
#include <sstream>

#include "advice.hpp"
#include "exports/adapter_files.hpp"
#include "exports/exports.hpp"
#include "exports/spreadsheet.hpp"
#include "file_dialog.hpp"
#include "labs/registry.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

std::string unused_path(const std::string& stem, const std::string& extension) {
  std::string name = stem + extension;
  for (int copy = 2; std::filesystem::exists(name); ++copy) name = stem + "-" + std::to_string(copy) + extension;
  return std::filesystem::absolute(name);
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::ostringstream text;
  text << std::put_time(std::gmtime(&now), "%FT%T.000Z");
  return text.str();
}

}  // namespace

bool Transfers::work() {
  if (!platform_.asked && dropped_.empty() && imports_.empty() && !saved_work_) return false;
  try {
    if (const auto asked = std::exchange(platform_.asked, std::nullopt)) run(asked->first, asked->second);
    if (!dropped_.empty()) open(std::exchange(dropped_, {}));
    if (!imports_.empty()) read_piece();
    if (saved_work_) resume_work();
  } catch (const Refusal& refusal) {
    saved_work_.reset();
    imports_.clear();
    app_.tell(with_advice(refusal.message()));
  }
  return true;
}

void Transfers::run(const std::string& command, const std::string& argument) {
  const std::string format = command.substr(command.find('-') + 1);
  if (command == "follow") {
    ImGui::SetClipboardText(argument.c_str());
    app_.tell(Message{"lesson.link-copied", {{"address", excerpt(argument, 120)}}});
  } else if (command == "save-adapter") {
    const std::string folder = unused_path("dikkat-adapter", "");
    save_folder(folder, adapter_files(*app_.workspace().trace()));
    app_.tell(Message{"export.saved", {{"path", folder}}});
  } else if (command.starts_with("save-")) {
    save(format);
  } else if (command.starts_with("copy-")) {
    ImGui::SetClipboardText(
        (format == "link" ? scene_to_link(app_.session().lesson.scene()) : exported(format)).c_str());
    app_.tell(Message{"share.copied"});
  } else if (const char* pasted = command == "paste" ? ImGui::GetClipboardText() : nullptr) {
    paste(pasted);
  } else if (command == "own-model") {
    const std::optional<std::string> name = ask_text(app_.messages()("own-model.ask"));
    if (!name) app_.tell(Message{"own-model.paste"});
    if (name && !name->empty()) models_.open_by_name(*name);
  } else if (command == "import" || command == "open-work") {
    const std::optional<std::string> path = choose_file("");
    if (!path) app_.tell(Message{"import.drop"});
    if (!path || path->empty()) return;
    argument.empty() ? open({*path}) : start_import(*path, app_.workspace().lab(), argument);
  }
}

// Of the figure that was last looked at.
std::string Transfers::exported(const std::string& format) {
  if (format == "scene") return scene_to_json(app_.session().lesson.scene());
  if (format == "work") return hand_in(app_.session(), time_now());
  const bool decimal_comma = (format == "csv" || format == "tsv") && language_info(app_.language()).decimal_comma;
  return export_as(app_, platform_, decimal_comma ? format + "-decimal-comma" : format,
                   app_.workspace().trace() != nullptr ? "figure." + app_.subject() : "");
}

void Transfers::save(const std::string& format) {
  const bool is_json = format == "scene" || format == "work";
  const std::string content = exported(format);
  const std::string stem = "dikkat-" + (format == "work" ? "hand-in" : app_.workspace().lab().id);
  const std::string kind = is_json ? "json" : format;
  const std::string extension = format == "pytorch" ? ".py" : "." + kind;
  // Where the dialog fails, the file is saved as it is without one.
  std::optional<std::string> chosen;
  const std::optional<Message> failure = refusal_from([&] { chosen = choose_file(stem + extension); });
  const std::string path = chosen.value_or(unused_path(stem, extension));
  if (path.empty()) return;
  save_file(path, format == "csv" ? csv_file(content) : content);
  if (format == "work") app_.session().assignment.note_saved();
  const char* saved = is_json || app_.workspace().up_to_date() ? "export.saved" : "export.saved-behind";
  app_.tell(failure ? Message{"export.saved-instead", {{"path", path}}, std::make_shared<const Message>(*failure)}
                    : Message{saved, {{"path", path}}});
}

void Transfers::start_import(const std::string& path, const Lab& lab, const std::string& target) {
  FileReader file(path);
  Import import(lab, target, file.name(), file.size(), options_);
  imports_.push_back({std::move(file), std::move(import)});
}

Route Transfers::choose_route(const std::vector<Route>& routes, const std::string& file) {
  if (routes.size() == 1) return routes.front();
  Words labels;
  for (const Route& route : routes) labels.push_back(route_label(route, app_.language()));
  const std::optional<int> chosen = choose_one(app_.messages()("import.which"), labels);
  if (!chosen) throw Refusal(file, "two-routes", {{"choices", join(labels, app_.messages()("taken.separator"))}});
  return *chosen < 0 ? Route() : routes[*chosen];
}

void Transfers::tell_taken(const std::string& file, const Import& import) {
  app_.tell(Message{"import.report", {{"file", file}, {"taken", import.report().text(app_.messages())}}});
}

void Transfers::paste(const std::string& text) {
  if (text.find('\n') >= trimmed(text).size() && model_named_by(text) != trimmed(text))
    return models_.open_by_name(text);
  const std::string name = app_.messages()("import.pasted");
  const std::vector<Route> routes = routes_of_paste({name, text.size(), text.substr(0, kFileStart)}, app_.workspace(),
                                                    app_.table_target(), app_.pinned_cell());
  for (const Destination& found : choose_route(routes, name)) {
    if (found.lab == nullptr) return app_.load(scene_from_json(text));
    ReadOptions options = options_;
    options.encoding = ReadOptions().encoding;
    Import import(*found.lab, found.parameter, name, text.size(), options);
    import.feed(text);
    import.apply(app_.workspace(), app_.pinned_cell());
    tell_taken(name, import);
  }
}

void Transfers::open(const Words& paths) {
  if (const auto folder = model_folder_among(paths)) return models_.open_folder(app_, *folder);
  std::vector<DroppedFile> files;
  for (const std::string& path : paths) {
    FileReader file(path);
    files.push_back({file.name(), file.size(), std::string(file.next().substr(0, kFileStart))});
  }
  if (files.size() == 1 && is_hand_in(files[0].start))
    return saved_work_.emplace(app_.session().lesson.scene(), platform_.models())
        .add(files[0].name, read_scene_text(paths[0]));
  for (const Destination& found :
       choose_route(routes_of(files, app_.workspace(), app_.table_target()), files[0].name)) {
    if (found.lab == nullptr) return app_.load(scene_from_json(read_scene_text(paths[found.file])));
    start_import(paths[found.file], *found.lab, found.parameter);
  }
}

void Transfers::resume_work() {
  if (!saved_work_->work(Milliseconds(25)))
    return app_.tell(Message{"app.computing", {{"percent", fixed_text(100 * saved_work_->progress(), 0)}}});
  app_.tell(saved_work_->resume(app_.session()));
  saved_work_.reset();
}

void Transfers::read_piece() {
  OpenImport& current = imports_.front();
  const std::string_view piece = current.file.next();
  current.bytes_read += piece.size();
  if (!piece.empty() && current.import.feed(piece)) {
    const double percent = 100.0 * static_cast<double>(current.bytes_read) / static_cast<double>(current.file.size());
    app_.tell(Message{"app.computing", {{"percent", fixed_text(percent, 0)}}});
    return;
  }
  current.import.apply(app_.workspace());
  tell_taken(current.file.name(), current.import);
  imports_.pop_front();
}

}  // namespace dikkat
