#include "kept_files.hpp"

#include "files/stored_file.hpp"
#include "labs/registry.hpp"
#include "ui/outline/outline.hpp"

namespace dikkat {
namespace {

// Another number whenever the parameter holds another file.
int version_of(const std::string& place, const SharedFile& file) {
  static std::map<std::string, std::pair<std::weak_ptr<const DataFile>, int>> known;
  auto& [last, version] = known[place];
  if (std::exchange(last, file).lock() != file) ++version;
  return version;
}

Json list_files(const Workspace& workspace) {
  Json list = Json::array();
  for (const Lab& lab : labs()) {
    for (const Parameter& parameter : lab.parameters) {
      const SharedFile file = parameter.kind == Kind::kFile ? workspace.params_of(lab).file(parameter.name) : nullptr;
      if (!file) continue;
      list.push_back(object({{"lab", lab.id},
                             {"parameter", parameter.name},
                             {"name", file->name},
                             {"cut", file->cut},
                             {"version", version_of(lab.id + " " + parameter.name, file)}}));
    }
  }
  return list;
}

}  // namespace

std::string run_kept_files(Shell& shell, std::string_view command, const Json& request, std::string_view bytes) {
  static std::string written;  // until the page has copied it
  Workspace& workspace = shell.app.workspace();
  if (command == "list") return list_files(workspace).dump();
  if (command == "bytes") {
    const Params& params = workspace.params_of(find_lab(request.at("lab").get<std::string>()));
    written = stored_bytes(*params.file(request.at("parameter").get<std::string>()));
    return Json::array({reinterpret_cast<std::uintptr_t>(written.data()), written.size()}).dump();
  }
  if (command == "release") {
    std::string().swap(written);
  } else if (command == "restore") {
    workspace.restore_file(find_lab(request.at("lab").get<std::string>()), request.at("parameter"),
                           read_stored(request.at("name"), request.at("cut"), bytes));
  } else {
    shell.app.tell(Message{"import.not-kept", {{"file", excerpt(request.at("name").get<std::string>())}}});
  }
  return "";
}

}  // namespace dikkat
