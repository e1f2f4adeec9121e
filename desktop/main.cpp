// The command line. docs/command-line.md describes it.
#include <CLI/CLI.hpp>
#include <iostream>

#include "format/trace_json.hpp"
#include "scene/runner.hpp"
#include "scene_source.hpp"
#include "window.hpp"

namespace {

constexpr int kRefused = 2;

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

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : kRefused;
  }
  const Scene scene = read_scene(source, settings);
  if (!run_command->parsed()) {
    open_window(scene);
    return 0;
  }
  const std::string& language = scene.view.text("lang");
  std::cout << trace_to_json(*run(scene.params), language == "auto" ? "en" : language) << '\n' << std::flush;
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
