// A picture, on the quad of heatmap.vert.
precision highp float;

uniform sampler2D samples;

in vec2 place;
in vec2 pixel;
out vec4 color;

void main() { color = vec4(texture(samples, place).rgb, 1.0); }
