// OpenGL ES 3 in a browser and OpenGL 3.3 on the desktop, which agree in all that is used here.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

#include <string>

#include "math/picture.hpp"

namespace dikkat {

// Of shaders/<vertices>.vert and shaders/<fragments>.frag.
GLuint link_program(const std::string& vertices, const std::string& fragments);

// A new texture of one channel, left bound. `type` is GL_UNSIGNED_BYTE, which is filtered, or GL_FLOAT, which is not.
GLuint create_texture(int width, int height, GLenum type, const void* pixels);
GLuint create_texture(const Picture& picture);

}  // namespace dikkat
