#include "transfers.hpp"

#include "exports/exports.hpp"
#include "exports/spreadsheet.hpp"
#include "files/pictures.hpp"
#include "kept_files.hpp"
#include "labs/registry.hpp"
#include "text/numbers.hpp"
#include "ui/outline/outline.hpp"
#include "workspace/routes.hpp"

namespace dikkat {
namespace {

// {address, size}: bytes that the page has copied into the module's memory.
std::string_view bytes_of(const Json& request) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return {reinterpret_cast<const char*>(request.at("address").get<std::uintptr_t>()),
          request.at("size").get<std::size_t>()};
}

std::size_t file_size_of(const Json& request) {
  return static_cast<std::size_t>(std::min(request.at("bytes").get<double>(), 4e9));
}

Json what_goes_out(App& app) {
  const Workspace& workspace = app.workspace();
  Json json = object({{"pytorch", has_pytorch(workspace.lab())},
                      {"decimalComma", uses_decimal_comma(app.language())},
                      {"figures", Json::array()},
                      {"behind", !workspace.up_to_date()},
                      {"revision", workspace.trace_revision()}});
  if (workspace.trace() == nullptr) return json;
  json["subject"] = app.subject();
  for (const Exportable& entry : exportables(app.workspace(), app.messages())) {
    json["figures"].push_back(object(
        {{"value", entry.name}, {"label", entry.label + " (" + entry.name + ")"}, {"numbers", !entry.tensor.empty()}}));
  }
  return json;
}

Json what_comes_in(App& app) {
  const Messages text = app.messages();
  const Trace* trace = app.workspace().trace();
  Json json = object({{"start", kFileStart}, {"targets", Json::array()}});
  for (const Parameter& parameter : app.workspace().lab().parameters) {
    if (!parameter.is_table() && parameter.kind != Kind::kFile && parameter.kind != Kind::kLines) continue;
    const Tensor* tensor = trace != nullptr ? trace->find(parameter.name) : nullptr;
    if (parameter.is_table() && tensor == nullptr) continue;
    const std::string label = parameter.is_table() ? text("value." + tensor->topic + ".title", tensor->facts)
                                                   : text("param." + parameter.name + ".label");
    json["targets"].push_back(object({{"value", parameter.name}, {"label", label + " (" + parameter.name + ")"}}));
    if (parameter.file_format == FileFormat::kPicture) json["pictures"] = true;
  }
  return json;
}

// The bytes are the files' starts, one after another.
Json where_files_go(App& app, const Json& request) {
  std::vector<DroppedFile> files;
  std::string_view starts = bytes_of(request);
  for (const Json& file : request.at("files")) {
    const std::size_t length = file.at("start");
    files.push_back({file.at("file"), file_size_of(file), std::string(starts.substr(0, length))});
    starts.remove_prefix(files.back().start.size());
  }
  const std::vector<Route> routes =
      request.value("pasted", false)
          ? routes_of_paste(files.at(0), app.workspace(), app.table_target(), app.pinned_cell())
          : routes_of(files, app.workspace(), app.table_target());
  Json list = Json::array();
  for (const Route& route : routes) {
    Json steps = Json::array();
    for (const Destination& found : route) {
      steps.push_back(object(
          {{"file", found.file}, {"lab", found.lab != nullptr ? found.lab->id : ""}, {"target", found.parameter}}));
    }
    list.push_back(object({{"label", route_label(route, app.language())}, {"steps", std::move(steps)}}));
  }
  return list;
}

// Each is a text, and an empty one leaves the choice to the reader.
ReadOptions read_options(const Json& json) {
  const auto given = [&](const char* name) { return json.value(name, ""); };
  ReadOptions options;
  if (!given("encoding").empty()) options.encoding = given("encoding");
  if (!given("header").empty()) options.header = given("header") == "yes";
  if (!given("total").empty()) options.total = given("total") == "yes";
  if (!given("decimal").empty()) options.decimal = given("decimal") == "point" ? '.' : ',';
  if (!given("words").empty()) options.words_column = parse_indices(Words{given("words")}).front();
  return options;
}

// With `again`, it takes the place of the last import, if nothing has been edited since.
void begin_import(Shell& shell, const Json& request) {
  Workspace& workspace = shell.app.workspace();
  const auto last = std::exchange(shell.last_import, std::nullopt);
  if (request.value("again", false) && last && last->second == workspace.params() && last->first != last->second)
    workspace.undo();
  const std::string lab = request.value("lab", "");
  shell.import.emplace(lab.empty() ? workspace.lab() : find_lab(lab), request.at("target").get<std::string>(),
                       request.at("file"), file_size_of(request), read_options(request.at("options")));
}

// Answers with what was taken.
std::string end_import(Shell& shell, const Json& request) {
  std::optional<Import> import = std::exchange(shell.import, std::nullopt);
  if (!request.at("keep")) return "";
  Workspace& workspace = shell.app.workspace();
  const Params before = workspace.params_of(import.value().lab());
  import->apply(workspace, request.value("atSelection", false) ? shell.app.pinned_cell() : std::nullopt);
  shell.last_import = {before, workspace.params()};
  return import->report().text(shell.app.messages());
}

}  // namespace

std::string run_transfer(Shell& shell, std::string_view command, std::string_view argument) {
  constexpr int kNumbersAtOnce = 20'000;
  App& app = shell.app;
  const Json request = Json::parse(argument);
  const std::string format = request.value("format", "");
  const std::string name = request.value("name", "");
  if (command.starts_with("files-"))
    return run_kept_files(shell, command.substr(command.find('-') + 1), request,
                          request.contains("address") ? bytes_of(request) : "");
  if (command == "exports") return what_goes_out(app).dump();
  if (command == "export") return export_as(app, shell, format, name);
  if (command == "export-preview") {
    const Preview preview = preview_of(app, shell, format, name);
    return object({{"content", preview.content}, {"shortened", preview.shortened}}).dump();
  }
  if (command == "export-next") return shell.numbers.value().next(kNumbersAtOnce);
  if (command == "export-progress") return exact_text(shell.numbers.value().progress());
  if (command == "imports") return what_comes_in(app).dump();
  if (command == "routes") return where_files_go(app, request).dump();
  if (command == "import-feed") return shell.import.value().feed(bytes_of(request)) ? "more" : "";
  if (command == "import-end") return end_import(shell, request);
  if (command == "open-scene") {
    app.load(scene_from_json(Decoder("scene", bytes_of(request), "utf-8").decode(bytes_of(request), true)));
  } else if (command == "import-begin") {
    begin_import(shell, request);
    return shell.import.value().wants_picture() ? "picture" : "";
  } else if (command == "check-picture") {
    check_picture_size(name, request.at("width"), request.at("height"));
  } else if (command == "export-begin") {
    shell.numbers.emplace(numbers_named(app, name), format, app.messages());
  } else if (command == "export-end") {
    shell.numbers.reset();
  } else {
    throw std::logic_error("no such command");
  }
  return "";
}

}  // namespace dikkat
