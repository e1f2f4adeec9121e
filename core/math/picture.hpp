#pragma once

#include <memory>
#include <string>

namespace dikkat {

struct Picture {
  int width = 0;
  int height = 0;
  std::string pixels;  // red, green and blue bytes, row after row
  bool operator==(const Picture&) const = default;
};

using SharedPicture = std::shared_ptr<const Picture>;

// Pillow's bilinear resize, byte for byte. When it shrinks, its triangle widens, so that every pixel counts.
Picture resized(const Picture& picture, int width, int height);

// With its shorter side at `side`, or less where the longer would pass `longest`. It rounds as transformers does.
Picture fitted(const Picture& picture, int side, int longest);

}  // namespace dikkat
