// The commands that read files into parameters, and that keep such files through a reload.
#include "files/pictures.hpp"
#include "files/stored_file.hpp"
#include "labs/registry.hpp"
#include "shell.hpp"
#include "text/numbers.hpp"
#include "workspace/imports/routes.hpp"

namespace dikkat {
namespace {

// A file may be larger than the module's 32-bit sizes.
std::size_t file_size_of(double bytes) { return static_cast<std::size_t>(std::min(bytes, 4e9)); }

ReadOptions read_options(const std::map<std::string, std::string>& chosen) {
  ReadOptions options;
  for (const auto& [name, choice] : chosen) {
    if (choice.empty()) continue;
    if (name == "encoding") options.encoding = choice;
    if (name == "header") options.header = choice == "yes";
    if (name == "total") options.total = choice == "yes";
    if (name == "decimal") options.decimal = choice == "point" ? '.' : ',';
    if (name == "words") options.words_column = parse_indices(Words{choice}).front();
  }
  return options;
}

int version_of(const std::string& place, const SharedFile& file) {
  static std::map<std::string, std::pair<std::weak_ptr<const DataFile>, int>> known;
  auto& [last, version] = known[place];
  if (std::exchange(last, file).lock() != file) ++version;
  return version;
}

}  // namespace

js::ImportOffer commands::import_offer() {
  const Messages text = app().messages();
  const Trace* shown = workspace().trace();
  js::ImportOffer offer{.start_size = static_cast<int>(kFileStart)};
  for (const Parameter& parameter : workspace().lab().parameters) {
    if (!parameter.is_table() && parameter.kind != Kind::kFile && parameter.kind != Kind::kLines) continue;
    const Tensor* tensor = shown != nullptr ? shown->find(parameter.name) : nullptr;
    if (parameter.is_table() && tensor == nullptr) continue;
    const std::string label = parameter.is_table() ? text("value." + tensor->topic + ".title", tensor->facts)
                                                   : text("param." + parameter.name + ".label");
    offer.targets.push_back({parameter.name, label + " (" + parameter.name + ")"});
    if (parameter.file_format == FileFormat::kPicture) offer.takes_picture = true;
  }
  return offer;
}

std::vector<js::ImportRoute> commands::import_routes(const std::vector<js::FileSummary>& files, std::string_view starts,
                                                     bool pasted) {
  std::vector<DroppedFile> dropped;
  for (const js::FileSummary& file : files) {
    dropped.push_back({file.name, file_size_of(file.size), std::string(starts.substr(0, file.start_size))});
    starts.remove_prefix(dropped.back().start.size());
  }
  std::vector<js::ImportRoute> routes;
  for (const Route& route : pasted
                                ? routes_of_paste(dropped.at(0), workspace(), app().table_target(), app().pinned_cell())
                                : routes_of(dropped, workspace(), app().table_target())) {
    routes.push_back({.label = route_label(route, app().language())});
    for (const auto& [file, lab, parameter] : route)
      routes.back().steps.push_back({file, lab != nullptr ? lab->id : "", parameter});
  }
  return routes;
}

void commands::open_scene_file(std::string_view bytes) {
  load(CharsetDecoder("scene", bytes, "utf-8").decode(bytes, true));
}

void commands::check_picture(std::string_view name, int width, int height) {
  check_picture_size(std::string(name), width, height);
}

bool commands::begin_import(const js::ImportRequest& request) {
  const std::optional<Shell::ImportEdit> last = std::exchange(shell().last_import, std::nullopt);
  if (request.replaces_last && last && last->after == workspace().params() && last->before != last->after)
    workspace().undo();
  const Lab& lab = request.step.lab.empty() ? workspace().lab() : find_lab(request.step.lab);
  return shell()
      .import
      .emplace(lab, request.step.parameter, request.name, file_size_of(request.size), read_options(request.options))
      .wants_picture();
}

bool commands::feed_import(std::string_view piece) { return shell().import.value().feed(piece); }

std::string commands::finish_import(bool at_selection) {
  Import import = std::exchange(shell().import, std::nullopt).value();
  const Params before = workspace().params_of(import.lab());
  import.apply(workspace(), at_selection ? app().pinned_cell() : std::nullopt);
  shell().last_import = {before, workspace().params()};
  return import.report().text(app().messages());
}

void commands::cancel_import() { shell().import.reset(); }

std::vector<js::ImportedFile> commands::imported_files() {
  std::vector<js::ImportedFile> files;
  for (const Lab& lab : labs()) {
    for (const Parameter& parameter : lab.parameters) {
      if (parameter.kind != Kind::kFile) continue;
      if (const SharedFile& file = workspace().params_of(lab).file(parameter.name))
        files.push_back(
            {lab.id, parameter.name, file->name, file->cut, version_of(lab.id + " " + parameter.name, file)});
    }
  }
  return files;
}

std::string commands::imported_bytes(const js::ImportedFile& file) {
  return stored_bytes(*workspace().params_of(find_lab(file.lab)).file(file.parameter));
}

void commands::restore_imported_file(const js::ImportedFile& file, std::string_view bytes) {
  workspace().amend(find_lab(file.lab), file.parameter, read_stored(file.name, file.cut, bytes));
}

void commands::report_file_not_kept(std::string_view name) {
  app().tell(Message{"import.not-kept", {{"file", excerpt(name)}}});
}

}  // namespace dikkat
