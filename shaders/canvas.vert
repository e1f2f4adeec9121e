// Dear ImGui's triangles. The renderer puts the #version line first.
layout(location = 0) in vec2 position;  // in CSS pixels
layout(location = 1) in vec2 atlas_place;
layout(location = 2) in vec4 vertex_color;
uniform vec4 viewport;  // left, top, width, height

out vec2 place;
out vec4 tint;

void main() {
  place = atlas_place;
  tint = vertex_color;
  gl_Position = vec4(((position - viewport.xy) / viewport.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
