#include "gl/renderer.hpp"

#include <algorithm>
#include <cstring>

#include "gl/opengl.hpp"

namespace dikkat {
namespace {

// ImGui copies this into the draw list.
struct HeatmapDraw {
  GLuint program = 0;
  GLuint texture = 0;
  Rect rect;
  Rect window;
  float limit = 1;
  float exponent = 1;
  std::array<ImVec4, 4> colors;  // negative, neutral, positive, hatch
};

void use_program(GLuint program, GLint viewport_uniform) {
  const ImDrawData& frame = *ImGui::GetDrawData();
  glUseProgram(program);
  glUniform4f(viewport_uniform, frame.DisplayPos.x, frame.DisplayPos.y, frame.DisplaySize.x, frame.DisplaySize.y);
}

void draw_heatmap(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  HeatmapDraw draw;
  std::memcpy(static_cast<void*>(&draw), command->UserCallbackData, sizeof draw);  // the copy may not be aligned
  const auto uniform = [&](const char* name) { return glGetUniformLocation(draw.program, name); };
  const auto set_rect = [&](const char* name, const Rect& rect) {
    glUniform4f(uniform(name), rect.min.x, rect.min.y, rect.max.x, rect.max.y);
  };
  use_program(draw.program, uniform("viewport"));
  glBindTexture(GL_TEXTURE_2D, draw.texture);
  set_rect("rect", draw.rect);
  set_rect("window", draw.window);
  glUniform1f(uniform("limit"), draw.limit);
  glUniform1f(uniform("exponent"), draw.exponent);
  glUniform4fv(uniform("colors"), count_of(draw.colors), &draw.colors[0].x);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// OpenGL takes an offset into the bound buffer as a pointer.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
const void* offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

void destroy(ImTextureData& atlas) {
  const auto id = static_cast<GLuint>(atlas.TexID);
  glDeleteTextures(1, &id);
  atlas.SetTexID(ImTextureID_Invalid);
  atlas.SetStatus(ImTextureStatus_Destroyed);
}

// ImGui grows its glyph atlas as new characters appear, and says here what it needs done.
void update(ImTextureData& atlas) {
  if (atlas.Status == ImTextureStatus_WantDestroy && atlas.UnusedFrames > 0) destroy(atlas);
  if (atlas.Status != ImTextureStatus_WantCreate && atlas.Status != ImTextureStatus_WantUpdates) return;
  if (atlas.Status == ImTextureStatus_WantCreate) {
    atlas.SetTexID(create_texture(atlas.Width, atlas.Height, GL_UNSIGNED_BYTE, atlas.GetPixels()));
  } else {
    const ImTextureRect& changed = atlas.UpdateRect;
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(atlas.TexID));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, changed.y, atlas.Width, changed.h, GL_RED, GL_UNSIGNED_BYTE,
                    atlas.GetPixelsAt(0, changed.y));
  }
  atlas.SetStatus(ImTextureStatus_OK);
}

GLint device_pixels(const ImDrawData& frame, float length) {
  return static_cast<GLint>(length * frame.FramebufferScale.x + 0.01F);
}

}  // namespace

Renderer::Renderer()
    : canvas_program_(link_program("canvas", "canvas")),
      viewport_uniform_(glGetUniformLocation(canvas_program_, "viewport")) {
  glGenVertexArrays(1, &vertex_array_);
  glBindVertexArray(vertex_array_);
  glGenBuffers(count_of(buffers_), buffers_.data());
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, pos)));
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, col)));
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

// ImGui keeps the atlas's pixels, and offers them again to the next renderer.
Renderer::~Renderer() {
  for (ImTextureData* atlas : ImGui::GetIO().Fonts->TexList) {
    if (atlas->TexID != ImTextureID_Invalid) destroy(*atlas);
  }
  for (const auto& [key, texture] : heatmaps_) glDeleteTextures(1, &texture.id);
  for (const GLuint program : {canvas_program_, heatmap_program_, picture_program_}) glDeleteProgram(program);
  glDeleteBuffers(count_of(buffers_), buffers_.data());
  glDeleteVertexArrays(1, &vertex_array_);
}

void Renderer::add_picture(ImDrawList& list, const Heatmap& heatmap) {
  if (picture_program_ == 0) picture_program_ = link_program("heatmap", "picture");
  Texture& texture = heatmaps_[std::to_string(reinterpret_cast<std::uintptr_t>(heatmap.picture.get()))];
  texture = {texture.id != 0 ? texture.id : create_texture(*heatmap.picture), true, heatmap.picture};
  HeatmapDraw draw{picture_program_, texture.id, heatmap.rect, heatmap.window};
  list.AddCallback(draw_heatmap, &draw, sizeof draw);
}

void Renderer::add_heatmap(ImDrawList& list, const Heatmap& heatmap) {
  if (heatmap.picture) return add_picture(list, heatmap);
  if (heatmap_program_ == 0) heatmap_program_ = link_program("heatmap", "heatmap");
  Texture& texture = heatmaps_[heatmap.key];
  if (texture.id == 0) {
    const Matrix samples = heatmap.samples();
    texture.id = create_texture(samples.columns(), samples.rows(), GL_FLOAT, samples.data());
  }
  texture.used = true;

  const Theme& theme = *heatmap.theme;
  HeatmapDraw draw{heatmap_program_, texture.id,    heatmap.rect,
                   heatmap.window,   heatmap.limit, heatmap.scale == Scale::kSmallShares ? 1.0F / 3 : 1};
  const std::array colors{theme.negative, theme.neutral, theme.fill(heatmap.scale, 1), theme.hatch};
  std::ranges::transform(colors, draw.colors.begin(), ImGui::ColorConvertU32ToFloat4);
  list.AddCallback(draw_heatmap, &draw, sizeof draw);
}

void Renderer::draw_list(const ImDrawData& frame, const ImDrawList& list) const {
  glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    Rect clip(command.ClipRect.x, command.ClipRect.y, command.ClipRect.z, command.ClipRect.w);
    clip = {at_least(clip.min - frame.DisplayPos, {}), at_most(clip.max - frame.DisplayPos, frame.DisplaySize)};
    const auto pixels = [&](float length) { return device_pixels(frame, length); };
    if (clip.width() <= 0 || clip.height() <= 0) continue;
    glScissor(pixels(clip.min.x), pixels(frame.DisplaySize.y - clip.max.y), pixels(clip.width()),
              pixels(clip.height()));
    if (command.UserCallback != nullptr) {
      command.UserCallback(&list, &command);
      glUseProgram(canvas_program_);
    } else if (command.ElemCount > 0) {
      glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(command.GetTexID()));
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_INT,
                     offset(command.IdxOffset * sizeof(ImDrawIdx)));
    }
  }
}

void Renderer::render(Color background) {
  const ImDrawData& frame = *ImGui::GetDrawData();
  for (ImTextureData* atlas : *frame.Textures) update(*atlas);
  const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(background);
  glViewport(0, 0, device_pixels(frame, frame.DisplaySize.x), device_pixels(frame, frame.DisplaySize.y));
  glDisable(GL_SCISSOR_TEST);
  glClearColor(clear.x, clear.y, clear.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  use_program(canvas_program_, viewport_uniform_);
  for (const ImDrawList* list : frame.CmdLists) draw_list(frame, *list);
  drop_unused_heatmaps();
}

void Renderer::drop_unused_heatmaps() {
  for (auto entry = heatmaps_.begin(); entry != heatmaps_.end();) {
    if (std::exchange(entry->second.used, false)) {
      ++entry;
    } else {
      glDeleteTextures(1, &entry->second.id);
      entry = heatmaps_.erase(entry);
    }
  }
}

}  // namespace dikkat
