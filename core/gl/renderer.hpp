// Draws ImGui's output and the heatmaps with OpenGL ES 3 or OpenGL 3.3. It lives no longer than its context.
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
  void render();

 private:
  struct Texture {
    unsigned id = 0;
    bool used = false;
  };

  unsigned program_ = 0;
  std::map<std::string, Texture> textures_;  // by the heatmap's key; one that a frame does not use is deleted
};

}  // namespace dikkat
