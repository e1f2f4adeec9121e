#include "window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include "desktop_models.hpp"
#include "desktop_platform.hpp"
#include "files.hpp"
#include "library/model_library.hpp"
#include "transfers.hpp"

namespace dikkat {
namespace {

[[noreturn]] void fail_to_open() {
  const char* detail = nullptr;
  glfwGetError(&detail);
  throw std::runtime_error(Messages()("cli.no-window", {{"detail", detail != nullptr ? detail : ""}}));
}

GLFWwindow* create_window() {
  if (glfwInit() == GLFW_FALSE) fail_to_open();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "dikkat");
  GLFWwindow* window = glfwCreateWindow(1366, 800, Messages()("app.name").c_str(), nullptr, nullptr);
  if (window == nullptr) fail_to_open();
  glfwSetWindowSizeLimits(window, 360, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

// GLFW does not report the system's theme; GNOME and the desktops that follow it keep the choice here.
bool desktop_is_dark() {
  return ask_program("gsettings get org.gnome.desktop.interface color-scheme").line == "'prefer-dark'";
}

// X11 measures windows and the pointer in device pixels, and the canvas works in CSS pixels.
void use_css_pixels(GLFWwindow* window) {
  ImGuiIO& io = ImGui::GetIO();
  float density = 1;
  glfwGetWindowContentScale(window, &density, nullptr);
  const float shrink = density / io.DisplayFramebufferScale.x;
  io.DisplaySize /= shrink;
  io.DisplayFramebufferScale = {density, density};
  imgui::shrink_queued_pointer(shrink);
}

// A teacher has dragged the window to the projector.
GLFWmonitor* monitor_at(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    Offset corner;
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (x >= corner.x && x < corner.x + mode->width && y >= corner.y && y < corner.y + mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

// Present takes the whole screen, and gives the window its size back after.
void follow_presenting(GLFWwindow* window, bool presenting, std::array<int, 4>& windowed) {
  if (presenting == (glfwGetWindowMonitor(window) != nullptr)) return;
  auto& [x, y, width, height] = windowed;
  if (!presenting) return glfwSetWindowMonitor(window, nullptr, x, y, width, height, GLFW_DONT_CARE);
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  GLFWmonitor* monitor = monitor_at(x + width / 2, y + height / 2);
  const GLFWvidmode* mode = glfwGetVideoMode(monitor);
  glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
}

bool any_key_down() {
  for (int key = ImGuiKey_Tab; key <= ImGuiKey_Z; ++key) {
    if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
  }
  return false;
}

void run_frames(GLFWwindow* window, const Scene& scene, const ReadOptions& options, bool on_map,
                const std::optional<OwnFolder>& own) {
  DesktopModels models;
  if (own) models.place(own->model.name, own->path);
  ModelLibrary library(&models);
  DesktopPlatform platform(library);
  platform.dark = desktop_is_dark();
  platform.renderer.emplace();
  App app(platform);
  Transfers transfers(app, platform, models, options);
  glfwSetWindowUserPointer(window, &transfers);
  glfwSetDropCallback(window, [](GLFWwindow* target, int count, const char** paths) {
    static_cast<Transfers*>(glfwGetWindowUserPointer(target))->drop({paths, paths + count});
  });
  app.load(scene);
  if (on_map) app.open_map();
  std::array<int, 4> windowed{};
  double last_time = glfwGetTime();
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    ImGui_ImplGlfw_NewFrame();
    use_css_pixels(window);
    const double now = glfwGetTime();
    app.frame(now - std::exchange(last_time, now));
    platform.renderer->render(app.theme().page);
    glfwSwapBuffers(window);
    follow_presenting(window, app.workspace().view().flag("present"), windowed);
    if (transfers.work() || models.work(app) || app.busy()) {
      glfwPollEvents();
    } else if (app.is_typing() || any_key_down() || models.is_busy()) {
      glfwWaitEventsTimeout(0.04);  // for the caret, key repeat and downloads
    } else {
      glfwWaitEvents();
    }
  }
}

}  // namespace

void open_window(const Scene& scene, const ReadOptions& options, bool on_map, const std::optional<OwnFolder>& own) {
  GLFWwindow* window = create_window();
  start_imgui();
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  run_frames(window, scene, options, on_map, own);
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

}  // namespace dikkat
