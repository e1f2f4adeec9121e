#include "scene_source.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "format/value_text.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {
namespace {

// Stops just past the limit, so that an endless input is refused like a large one.
std::string read_text(const std::string& path) {
  const auto unreadable = [&] { return Refusal(path, "file", {{"detail", std::strerror(errno)}}); };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) throw unreadable();
  std::string text(limit::kSceneBytes + 1, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (std::ferror(file.get()) != 0) throw unreadable();
  if (text.size() > limit::kSceneBytes) throw Refusal(path, "too-large");
  return text;
}

bool is_link(const std::string& source) {
  std::error_code ignored;
  const bool looks_like_one = source.empty() || source.find('#') != std::string::npos || source.starts_with("lab=") ||
                              source.find("://") != std::string::npos;
  return looks_like_one && !std::filesystem::exists(source, ignored);
}

}  // namespace

Scene read_scene(const std::string& source, const Words& settings) {
  const bool bare_address = source.find("://") != std::string::npos && source.find('#') == std::string::npos;
  Scene scene = is_link(source) ? scene_from_link(bare_address ? "" : source) : scene_from_json(read_text(source));
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw Refusal(excerpt(setting), "setting");
    const std::string name = setting.substr(0, equals);
    const std::string value = setting.substr(equals + 1);
    const Parameter& parameter = scene.params.parameter(name);
    scene.params.set(name, value_from_text(parameter, value.starts_with('@') ? read_text(value.substr(1)) : value));
  }
  scene.params.adopt_shapes();
  check_scene(scene);
  return scene;
}

}  // namespace dikkat
