// The command line. docs/scenes.md describes it.
#include <CLI/CLI.hpp>
#include <iostream>

#include "desktop_platform.hpp"
#include "exports/exports.hpp"
#include "files.hpp"
#include "format/trace_json.hpp"
#include "parameter_manual.hpp"
#include "scene/runner.hpp"
#include "scene_source.hpp"
#include "window.hpp"

namespace {

constexpr int kRefused = 2;

std::string exported(dikkat::Scene scene, const std::string& format, const std::string& value) {
  using namespace dikkat;
  if (format == "scene") return scene_to_json(scene) + "\n";
  // What is printed does not depend on the system's language.
  if (scene.view.text("lang") == "auto") scene.view.set("lang", std::string("en"));
  start_imgui();
  DesktopPlatform platform;
  App app(platform);
  app.load(scene);
  return export_as(app, platform, format, value);
}

int run_program(int argc, char** argv) {
  using namespace dikkat;
  const Messages text;
  CLI::App program(text("cli.about"), "dikkat");
  program.set_version_flag("--version", "dikkat " DIKKAT_VERSION);
  std::string source;
  Words settings;
  const auto take_scene = [&](CLI::App& command) {
    command.add_option("--set", settings, text("cli.set"))->type_name("NAME=VALUE")->allow_extra_args(false);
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
      ->check(CLI::IsMember({"pytorch", "svg", "csv", "tsv", "numpy", "latex", "scene"}));
  export_command->add_option("--value", value, text("cli.value"))->type_name("NAME");
  export_command->add_option("-o,--output", output, text("cli.output"))->type_name("FILE");
  const CLI::App* manual_command = program.add_subcommand("parameters", text("cli.parameters"));

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : kRefused;
  }
  if (manual_command->parsed()) {
    std::cout << parameter_manual();
    return 0;
  }
  const Scene scene = read_scene(source, settings);
  if (program.get_subcommands().empty()) {
    open_window(scene);
    return 0;
  }
  const std::string& language = scene.view.text("lang");
  const std::string result = run_command->parsed()
                                 ? trace_to_json(*run(scene.params), language == "auto" ? "en" : language) + "\n"
                                 : exported(scene, format, value);
  if (!output.empty()) save_file(output, result);
  if (output.empty()) std::cout << result << std::flush;
  if (!std::cout) throw std::runtime_error(text("cli.not-written"));
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run_program(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "dikkat: " << error.what() << '\n';
    return dynamic_cast<const dikkat::Refusal*>(&error) != nullptr ? kRefused : 1;
  }
}
