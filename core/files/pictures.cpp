#include "files/pictures.hpp"

#include <charconv>

#include "base/refusal.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// Past this a picture is kept at half its size, which is still several times what a model is shown.
constexpr double kMostKeptPixels = 16e6;

// Of "P6", the width, the height and 255, each followed by one space or line end. No length if that is not there.
struct PixmapHeader {
  int width = 0;
  int height = 0;
  std::size_t length = 0;
};

PixmapHeader pixmap_header(std::string_view bytes) {
  std::array<int, 3> numbers{};
  std::size_t at = 3;
  if (!bytes.starts_with("P6\n") && !bytes.starts_with("P6 ")) return {};
  for (int& number : numbers) {
    const auto [end, error] = std::from_chars(bytes.data() + at, bytes.data() + bytes.size(), number);
    at = end - bytes.data() + 1;
    if (error != std::errc() || at > bytes.size() || (*end != ' ' && *end != '\n')) return {};
  }
  return {numbers[0], numbers[1], numbers[2] == 255 ? at : 0};
}

}  // namespace

bool is_picture(std::string_view start) {
  using namespace std::string_view_literals;
  const auto has = [&](std::size_t at, std::string_view mark) {
    return at < start.size() && start.substr(at).starts_with(mark);
  };
  return has(0, "\x89PNG") || has(0, "\xFF\xD8\xFF") || has(0, "GIF87a") || has(0, "GIF89a") ||
         (has(0, "RIFF") && has(8, "WEBP")) || (has(0, "BM") && has(6, "\0\0\0\0"sv)) || has(0, "II*\0"sv) ||
         has(0, "MM\0*"sv) || has(4, "ftypavif") || has(4, "ftyphei") || has(4, "ftypmif1") ||
         pixmap_header(start).length > 0;
}

void check_picture_size(const std::string& file, double width, double height) {
  if (width < 1 || height < 1) throw Refusal(file, "picture-unreadable");
  if (width * height <= kMostMegapixels * 1e6 && std::max(width, height) <= kLongestPictureSide) return;
  throw Refusal(file, "picture-too-large",
                {{"width", exact_text(width)},
                 {"height", exact_text(height)},
                 {"most", std::to_string(kMostMegapixels)},
                 {"side", std::to_string(kLongestPictureSide)}});
}

SharedFile read_picture(const std::string& name, std::string bytes) {
  Picture picture;
  if (const auto [width, height, length] = pixmap_header(bytes); length > 0) {
    check_picture_size(name, width, height);
    if (bytes.size() - length != std::size_t{3} * width * height) throw Refusal(name, "picture-unreadable");
    bytes.erase(0, length);
    picture = {width, height, std::move(bytes)};
  } else {
#ifdef __EMSCRIPTEN__
    throw Refusal(name, "picture-unreadable");
#else
    picture = decode_picture(name, bytes);
#endif
  }
  if (1.0 * picture.width * picture.height > kMostKeptPixels)
    picture = resized(picture, picture.width / 2, picture.height / 2);
  return std::make_shared<const DataFile>(
      DataFile{.name = name, .picture = std::make_shared<const Picture>(std::move(picture))});
}

}  // namespace dikkat
