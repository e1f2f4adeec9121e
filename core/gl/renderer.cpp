#include "gl/renderer.hpp"

#include <imgui_impl_opengl3.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

#include <algorithm>
#include <array>
#include <cstring>

#include "resources.hpp"

namespace dikkat {
namespace {

#ifdef __EMSCRIPTEN__
constexpr const char* kVersion = "#version 300 es";
#else
constexpr const char* kVersion = "#version 330 core";
#endif

// ImGui copies this into the draw list.
struct HeatmapDraw {
  GLuint program = 0;
  GLuint texture = 0;
  Rect rect;
  Rect window;
  float limit = 1;
  std::array<ImVec4, 4> colors;  // negative, neutral, positive, hatch
};

void attach_shader(GLuint program, GLenum kind, std::string_view name) {
  const std::string source = kVersion + ("\n" + std::string(resource(name)));
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint upload(const Matrix& samples) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, samples.columns(), samples.rows(), 0, GL_RED, GL_FLOAT, samples.data());
  return texture;
}

void draw_heatmap(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  HeatmapDraw draw;
  std::memcpy(static_cast<void*>(&draw), command->UserCallbackData, sizeof draw);  // the copy may not be aligned
  const ImDrawData& frame = *ImGui::GetDrawData();
  const Point size = frame.DisplaySize;
  const Rect clip(command->ClipRect);
  const auto device = [&](float length, int axis) { return static_cast<GLint>(std::round(length * frame.FramebufferScale[axis])); };
  glScissor(device(clip.Min.x, 0), device(size.y - clip.Max.y, 1), device(clip.GetWidth(), 0), device(clip.GetHeight(), 1));

  const auto uniform = [&](const char* name) { return glGetUniformLocation(draw.program, name); };
  const auto set_rect = [&](const char* name, const Rect& rect) { glUniform4f(uniform(name), rect.Min.x, rect.Min.y, rect.Max.x, rect.Max.y); };
  glUseProgram(draw.program);
  glBindTexture(GL_TEXTURE_2D, draw.texture);
  set_rect("rect", draw.rect);
  set_rect("window", draw.window);
  glUniform2f(uniform("viewport"), size.x, size.y);
  glUniform1f(uniform("limit"), draw.limit);
  glUniform4fv(uniform("colors"), count_of(draw.colors), &draw.colors[0].x);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace

Renderer::Renderer() {
  ImGui_ImplOpenGL3_Init(kVersion);
  ImGui_ImplOpenGL3_NewFrame();
}

Renderer::~Renderer() {
  for (const auto& [key, texture] : textures_) glDeleteTextures(1, &texture.id);
  if (program_ != 0) glDeleteProgram(program_);
  ImGui_ImplOpenGL3_Shutdown();
}

void Renderer::add_heatmap(ImDrawList& list, const Heatmap& heatmap) {
  if (program_ == 0) {
    program_ = glCreateProgram();
    attach_shader(program_, GL_VERTEX_SHADER, "shaders/heatmap.vert");
    attach_shader(program_, GL_FRAGMENT_SHADER, "shaders/heatmap.frag");
    glLinkProgram(program_);
  }
  Texture& texture = textures_[heatmap.key];
  if (texture.id == 0) texture.id = upload(heatmap.samples());
  texture.used = true;

  const Theme& theme = *heatmap.theme;
  HeatmapDraw draw{program_, texture.id, heatmap.rect, heatmap.window, heatmap.limit};
  const std::array colors{theme.negative, theme.neutral, theme.fill(heatmap.scale, 1), theme.hatch};
  std::ranges::transform(colors, draw.colors.begin(), ImGui::ColorConvertU32ToFloat4);
  list.AddCallback(draw_heatmap, &draw, sizeof draw);
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr): ImGui's own marker
}

void Renderer::render() {
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  for (auto entry = textures_.begin(); entry != textures_.end();) {
    if (std::exchange(entry->second.used, false)) {
      ++entry;
    } else {
      glDeleteTextures(1, &entry->second.id);
      entry = textures_.erase(entry);
    }
  }
}

}  // namespace dikkat
