#include <libexif/exif-data.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include "base/refusal.hpp"
#include "files/pictures.hpp"

namespace dikkat {
namespace {

// Red, green, blue and opacity.
struct Decoded {
  int width = 0;
  int height = 0;
  std::vector<unsigned char> pixels;

  unsigned char* allocate(const std::string& name, double across, double down) {
    check_picture_size(name, across, down);
    width = static_cast<int>(across);
    height = static_cast<int>(down);
    pixels.resize(std::size_t{4} * width * height);
    return pixels.data();
  }
};

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

bool decode_png(Decoded& out, const std::string& name, std::string_view bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) return false;
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  return png_image_finish_read(&image, nullptr, out.allocate(name, image.width, image.height), 0, nullptr) != 0;
}

bool decode_jpeg(Decoded& out, const std::string& name, std::string_view bytes) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> jpeg(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  // Cameras write files that earn a warning, and are whole all the same.
  const auto went_well = [&](int status) {
    const std::string_view why = tj3GetErrorStr(jpeg.get());
    return status == 0 || (tj3GetErrorCode(jpeg.get()) == TJERR_WARNING && !why.starts_with("Premature end"));
  };
  if (!went_well(tj3DecompressHeader(jpeg.get(), unsigned_bytes(bytes), bytes.size()))) return false;
  unsigned char* room =
      out.allocate(name, tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT));
  const int space = tj3Get(jpeg.get(), TJPARAM_COLORSPACE);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  if (!went_well(
          tj3Decompress8(jpeg.get(), unsigned_bytes(bytes), bytes.size(), room, 0, inks ? TJPF_CMYK : TJPF_RGBA)))
    return false;
  // A JPEG stores how little there is of each ink, so a colour is its own ink's number, dimmed by that of black.
  for (std::size_t at = 0; inks && at < out.pixels.size(); at += 4) {
    for (std::size_t colour = at; colour < at + 3; ++colour) room[colour] = (room[colour] * room[at + 3] + 127) / 255;
    room[at + 3] = 255;
  }
  return true;
}

bool decode_webp(Decoded& out, const std::string& name, std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(unsigned_bytes(bytes), bytes.size(), &width, &height) == 0) return false;
  unsigned char* room = out.allocate(name, width, height);
  return WebPDecodeRGBAInto(unsigned_bytes(bytes), bytes.size(), room, out.pixels.size(), 4 * width) != nullptr;
}

// 1 is upright, and 2 to 8 are EXIF's turns and mirrorings.
int orientation_of(std::string_view bytes) {
  constexpr std::size_t kMostExif = 65'000;
  std::string block(bytes.substr(0, 4 * kMostExif));
  if (!bytes.starts_with("\xFF")) {
    // PNG and WebP hold in a chunk what libexif would look for in a JPEG's marker.
    const bool png = bytes.starts_with("\x89");
    const std::size_t chunk = png ? bytes.find("eXIf") : bytes.rfind("EXIF");
    if (chunk == std::string_view::npos) return 1;
    block = std::string("Exif\0\0", 6) +
            std::string(bytes.substr(std::min(chunk + (png ? 4 : 8), bytes.size()), kMostExif));
  }
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(unsigned_bytes(block), block.size()), exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return orientation <= 8 ? orientation : 1;
}

Picture upright_on_white(const Decoded& decoded, int orientation) {
  const bool sideways = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture picture{sideways ? decoded.height : decoded.width, sideways ? decoded.width : decoded.height};
  picture.pixels.reserve(decoded.pixels.size() / 4 * 3);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      auto [column, row] = sideways ? std::pair(y, x) : std::pair(x, y);
      if (from_right) column = decoded.width - 1 - column;
      if (from_bottom) row = decoded.height - 1 - row;
      const unsigned char* pixel = &decoded.pixels[4 * (row * decoded.width + column)];
      for (int colour = 0; colour < 3; ++colour)
        picture.pixels += static_cast<char>(255 - ((255 - pixel[colour]) * pixel[3] + 127) / 255);
    }
  }
  return picture;
}

}  // namespace

Picture decode_picture(const std::string& name, std::string_view bytes) {
  const auto decode = bytes.starts_with("\x89") ? decode_png : (bytes.starts_with("\xFF") ? decode_jpeg : decode_webp);
  Decoded decoded;
  if (!decode(decoded, name, bytes)) throw Refusal(name, "picture-unreadable");
  return upright_on_white(decoded, orientation_of(bytes));
}

}  // namespace dikkat
