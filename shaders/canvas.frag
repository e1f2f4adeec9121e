precision highp float;

uniform sampler2D atlas;  // coverage, in one channel

in vec2 place;
in vec4 tint;
out vec4 color;

void main() { color = vec4(tint.rgb, tint.a * texture(atlas, place).r); }
