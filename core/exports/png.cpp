#include "exports/png.hpp"

#include <png.h>

#include <cstring>
#include <stdexcept>

#include "text/base64.hpp"

char* encode_png_data_url(const char* rgb, int width, int height) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(height),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, rgb, 0, nullptr) == 0)
    throw std::runtime_error(image.message);
  file.resize(size);
  return strdup(("data:image/png;base64," + dikkat::to_base64(file)).c_str());
}
