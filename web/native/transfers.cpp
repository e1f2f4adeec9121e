#include "transfers.hpp"

#include "exports/exports.hpp"
#include "labs/registry.hpp"
#include "ui/outline/outline.hpp"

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
  app.workspace().finish();
  Json json =
      object({{"subject", app.subject()}, {"pytorch", has_pytorch(app.workspace().lab())}, {"figures", Json::array()}});
  for (const Exportable& entry : exportables(app.workspace(), app.messages())) {
    json["figures"].push_back(object(
        {{"value", entry.name}, {"label", entry.label + " (" + entry.name + ")"}, {"numbers", !entry.tensor.empty()}}));
  }
  return json;
}

Json what_comes_in(App& app) {
  const Messages text = app.messages();
  const Trace* trace = app.workspace().trace();
  Json json = object({{"chosen", app.table_target()}, {"targets", Json::array()}});
  for (const Parameter& parameter : app.workspace().lab().parameters) {
    if (!parameter.is_table() && parameter.kind != Kind::kFile && parameter.kind != Kind::kLines) continue;
    const Tensor* tensor = trace != nullptr ? trace->find(parameter.name) : nullptr;
    if (parameter.is_table() && tensor == nullptr) continue;
    const std::string label = tensor != nullptr ? text("value." + tensor->topic + ".title", tensor->facts)
                                                : text("param." + parameter.name + ".label");
    json["targets"].push_back(object({{"value", parameter.name}, {"label", label + " (" + parameter.name + ")"}}));
  }
  return json;
}

Json where_files_go(const Json& request) {
  std::vector<DroppedFile> files;
  for (const Json& file : request.at("files")) files.push_back({file.at("file"), file_size_of(file)});
  Json list = Json::array();
  for (const Destination& found : destinations_of(files, bytes_of(request))) {
    list.push_back(object({{"file", found.file},
                           {"scene", found.is_scene},
                           {"lab", found.lab != nullptr ? found.lab->id : ""},
                           {"target", found.parameter}}));
  }
  return list;
}

}  // namespace

std::string run_transfer(Shell& shell, std::string_view command, std::string_view argument) {
  Workspace& workspace = shell.app.workspace();
  const Json request = Json::parse(argument);
  if (command == "exports") return what_goes_out(shell.app).dump();
  if (command == "export")
    return export_as(shell.app, shell, request.at("format").get<std::string>(), request.value("name", ""));
  if (command == "imports") return what_comes_in(shell.app).dump();
  if (command == "destinations") return where_files_go(request).dump();
  if (command == "import-feed") return shell.import.value().feed(bytes_of(request)) ? "more" : "";
  if (command == "open-scene") {
    shell.app.load(scene_from_json(bytes_of(request)));
  } else if (command == "import-begin") {
    const Lab& lab =
        request.value("lab", "").empty() ? workspace.lab() : find_lab(request.at("lab").get<std::string>());
    shell.import.emplace(lab, request.at("target").get<std::string>(), request.at("file"), file_size_of(request));
  } else if (command == "import-end") {
    std::optional<Import> import = std::exchange(shell.import, std::nullopt);
    if (request.at("keep")) import.value().apply(workspace);
  } else {
    throw std::logic_error("no such command");
  }
  return "";
}

}  // namespace dikkat
