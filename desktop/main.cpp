// The command line. docs/scenes.md describes it.
#include <CLI/CLI.hpp>
#include <iostream>

#include "advice.hpp"
#include "desktop_platform.hpp"
#include "exports/adapter_files.hpp"
#include "exports/exports.hpp"
#include "exports/spreadsheet.hpp"
#include "fetch.hpp"
#include "files.hpp"
#include "format/trace_json.hpp"
#include "grade.hpp"
#include "library/model_library.hpp"
#include "models/folder_host.hpp"
#include "parameter_manual.hpp"
#include "progress.hpp"
#include "scene_source.hpp"
#include "window.hpp"

namespace {

constexpr int kRefused = 2;

std::string exported(dikkat::Scene scene, const std::string& format, const std::string& value,
                     dikkat::ModelLibrary& models) {
  using namespace dikkat;
  if (format == "scene") return scene_to_json(scene) + "\n";
  scene.view.set("lang", printed_language(scene));
  start_imgui();
  DesktopPlatform platform(models);
  App app(platform);
  app.load(scene);
  compute_with_progress(app.workspace(), app.messages());
  app.workspace().trace()->throw_if_lacking();
  return export_as(app, platform, format, value);
}

std::shared_ptr<const dikkat::Trace> whole_trace(const dikkat::Scene& scene, dikkat::ModelLibrary& models) {
  using namespace dikkat;
  std::shared_ptr<const Trace> trace =
      run_with_progress(with_step_params(scene).params, models, Messages(printed_language(scene)));
  trace->throw_if_lacking();
  return trace;
}

std::string traced(const dikkat::Scene& scene, dikkat::ModelLibrary& models) {
  return trace_to_json(*whole_trace(scene, models), dikkat::printed_language(scene)) + "\n";
}

std::string link_to(const dikkat::OwnModel& model) {
  using namespace dikkat;
  Scene scene{Params(lab_for(model.use)), Params(view_settings())};
  for (const auto& [name, value] : settings_for(model, scene.params)) scene.params.set(name, value);
  return scene_to_link(scene);
}

void take_read_options(CLI::App& command, dikkat::ReadOptions& options) {
  const dikkat::Messages text;
  const auto choose = [&](const std::string& name, const dikkat::Words& choices, auto set) {
    command.add_option_function<std::string>("--" + name, set, text("cli." + name))->check(CLI::IsMember(choices));
  };
  choose("header", {"yes", "no"}, [&options](const std::string& choice) { options.header = choice == "yes"; });
  choose("total", {"yes", "no"}, [&options](const std::string& choice) { options.total = choice == "yes"; });
  choose("decimal", {"point", "comma"},
         [&options](const std::string& choice) { options.decimal = choice == "point" ? '.' : ','; });
  command.add_option("--words-column", options.words_column, text("cli.words-column"))->type_name("N");
  command.add_option("--encoding", options.encoding, text("cli.encoding"))->type_name("NAME");
}

const CLI::App* add_fetch_command(CLI::App& program, dikkat::FetchOptions& fetch) {
  const dikkat::Messages text;
  CLI::App* command = program.add_subcommand("fetch", text("cli.fetch"));
  command->add_option("model", fetch.model, text("cli.model"))->type_name("NAME")->required();
  command->add_option("--to", fetch.folder, text("cli.to"))->type_name("DIR");
  command->add_flag("--half", fetch.half, text("cli.half"));
  command->add_flag("--tokenizer", fetch.tokenizer_only, text("cli.tokenizer"));
  return command;
}

int run_program(int argc, char** argv) {
  using namespace dikkat;
  const Messages text;
  CLI::App program(text("cli.about"), "dikkat");
  program.set_version_flag("--version", "dikkat " DIKKAT_VERSION);
  std::string source;
  Words settings;
  ReadOptions options;
  const auto take_scene = [&](CLI::App& command) {
    command.add_option("--set", settings, text("cli.set"))->type_name("NAME=VALUE")->allow_extra_args(false);
    take_read_options(command, options);
    return command.add_option("scene", source, text("cli.scene"))->type_name("SCENE");
  };
  take_scene(program);
  CLI::App* run_command = program.add_subcommand("run", text("cli.run"));
  take_scene(*run_command)->required();
  CLI::App* export_command = program.add_subcommand("export", text("cli.export"));
  take_scene(*export_command)->required();
  std::string format;
  std::string value;
  std::string output;
  export_command->add_option("--as", format)
      ->required()
      ->check(CLI::IsMember({"pytorch", "svg", "csv", "csv-decimal-comma", "tsv", "tsv-decimal-comma", "numpy", "latex",
                             "scene", "adapter"}));
  export_command->add_option("--value", value, text("cli.value"))->type_name("NAME");
  export_command->add_option("-o,--output", output, text("cli.output"))->type_name("FILE");
  CLI::App* grade_command = program.add_subcommand("grade", text("cli.grade"));
  GradeOptions grading;
  grade_command->add_option("homework", source, text("cli.homework"))->type_name("HOMEWORK")->required();
  grade_command->add_option("files", grading.files, text("cli.handed-in"))->type_name("FILE")->required();
  grade_command->add_option("-o,--output", grading.csv_path, text("cli.marks"))->type_name("FILE");
  grade_command->add_flag("--decimal-comma", grading.decimal_comma, text("cli.marks-decimal-comma"));
  grade_command->add_flag("--wait", grading.waits, text("cli.wait"));
  CLI::App* manual_command = program.add_subcommand("parameters", text("cli.parameters"));
  const CLI::Option* as_json = manual_command->add_flag("--json");
  FetchOptions fetch;
  const CLI::App* fetch_command = add_fetch_command(program, fetch);

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : kRefused;
  }
  if (manual_command->parsed()) {
    std::cout << (as_json->count() > 0 ? parameter_tables() : parameter_manual());
    return 0;
  }
  if (fetch_command->parsed()) {
    std::cout << fetch_model(fetch) << '\n';
    return 0;
  }
  std::optional<OwnFolder> own;
  if (const auto folder = model_folder_among({source})) own = inspect_folder(*folder);
  const Scene scene = read_scene(own ? link_to(own->model) : source, settings, options);
  if (program.get_subcommands().empty()) {
    open_window(scene, options, source.empty() && settings.empty(), own);
    return 0;
  }
  FolderHost host(model_roots());
  if (own) host.place(own->model.name, own->path);
  ModelLibrary models(&host);
  if (grade_command->parsed()) {
    grade(scene, models, grading);
    return std::cout ? 0 : 1;
  }
  if (format == "adapter") {
    save_folder(output.empty() ? "dikkat-adapter" : output, adapter_files(*whole_trace(scene, models)));
    return 0;
  }
  const std::string result = run_command->parsed() ? traced(scene, models) : exported(scene, format, value, models);
  if (!output.empty()) save_file(output, format.starts_with("csv") ? csv_file(result) : result);
  if (output.empty()) std::cout << result << std::flush;
  if (!std::cout) throw std::runtime_error(text("cli.not-written"));
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run_program(argc, argv);
  } catch (const dikkat::Refusal& refusal) {
    std::cerr << "dikkat: " << dikkat::Messages()(dikkat::with_advice(refusal.message())) << '\n';
    return kRefused;
  } catch (const std::exception& error) {
    std::cerr << "dikkat: " << error.what() << '\n';
    return 1;
  }
}
