// Draws ImGui's output and the heatmaps. It lives no longer than its context.
//
// ImGui's own OpenGL renderer saves and restores the context's state on every frame. In a browser each such query
// waits for the GPU process, which cost more than all the rest of a frame; this one owns its context and asks nothing.
#pragma once

#include <map>

#include "ui/draw/painter.hpp"

namespace dikkat {

class Renderer {
 public:
  Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  void add_heatmap(ImDrawList& list, const Heatmap& heatmap);
  // Draws the last ImGui frame.
  void render(Color background);

 private:
  struct Texture {
    unsigned id = 0;
    bool used = false;
    SharedPicture picture;  // held, since its address is its key
  };

  void add_picture(ImDrawList& list, const Heatmap& heatmap);
  void draw_list(const ImDrawData& frame, const ImDrawList& list) const;
  void drop_unused_heatmaps();

  unsigned canvas_program_ = 0;
  int viewport_uniform_ = 0;
  unsigned heatmap_program_ = 0;
  unsigned picture_program_ = 0;
  unsigned vertex_array_ = 0;
  std::array<unsigned, 2> buffers_{};        // vertices and indices
  std::map<std::string, Texture> heatmaps_;  // by key
};

}  // namespace dikkat
