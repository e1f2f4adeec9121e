// Pictures. A page has the browser decode them, and hands them on as PPM.
#pragma once

#include "text/data_file.hpp"

namespace dikkat {

inline constexpr int kMostMegapixels = 52;
inline constexpr int kLongestPictureSide = 16'000;
// That many pixels as PPM.
inline constexpr std::size_t kLargestPictureFile = std::size_t{150} << 20U;

// By its first bytes. Not every platform can decode all of these.
bool is_picture(std::string_view start);

// Throws a Refusal of `file` for one that is empty or too large.
void check_picture_size(const std::string& file, double width, double height);

// The right way up, and on white where it is transparent. Its size is checked before it is decoded. Throws a Refusal.
SharedFile read_picture(const std::string& name, std::string bytes);

// PNG, JPEG and WebP: picture_codecs.cpp, which a page does without.
Picture decode_picture(const std::string& name, std::string_view bytes);

}  // namespace dikkat
