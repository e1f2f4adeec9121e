#include "exports/png.hpp"

#include "text/tokens.hpp"

namespace dikkat {
namespace {

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string png_chunk(const std::string& name, const std::string& content) {
  return big_endian(content.size()) + name + content + big_endian(crc32(name + content));
}

// A zlib stream with a stored block for each row, and Adler's checksum.
std::string stored_rows(const Picture& picture) {
  std::string stream = "\x78\x01";
  std::uint32_t sum = 1;
  std::uint32_t sum_of_sums = 0;
  for (int y = 0; y < picture.height; ++y) {
    const std::string row = '\0' + picture.pixels.substr(3 * y * picture.width, 3 * picture.width);
    stream += static_cast<char>(y + 1 == picture.height);
    for (const std::size_t length : {row.size(), ~row.size()})
      stream += {static_cast<char>(length), static_cast<char>(length >> 8U)};
    stream += row;
    for (const unsigned char byte : row) {
      sum = (sum + byte) % 65'521;
      sum_of_sums = (sum_of_sums + sum) % 65'521;
    }
  }
  return stream + big_endian(sum_of_sums << 16U | sum);
}

std::string base64_of(const std::string& bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t at) -> unsigned { return static_cast<unsigned char>(bytes[at]); };
    text += kDigits[((byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8)) % 64];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

}  // namespace

std::string png_address(const Picture& picture) {
  const std::string header = big_endian(picture.width) + big_endian(picture.height) + std::string{8, 2, 0, 0, 0};
  return "data:image/png;base64," + base64_of("\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) +
                                              png_chunk("IDAT", stored_rows(picture)) + png_chunk("IEND", ""));
}

}  // namespace dikkat
