// One quad, made from the vertex number alone. The renderer puts the #version line first.
uniform vec4 rect;    // left, top, right, bottom, in CSS pixels
uniform vec4 window;  // the same corners, in samples
uniform vec4 viewport;  // left, top, width, height

out vec2 place;  // in samples
out vec2 pixel;  // from the quad's corner

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 position = mix(rect.xy, rect.zw, corner);
  place = mix(window.xy, window.zw, corner);
  pixel = position - rect.xy;
  gl_Position = vec4(((position - viewport.xy) / viewport.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
