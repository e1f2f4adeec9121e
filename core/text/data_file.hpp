#pragma once

#include <map>
#include <memory>

#include "math/matrix.hpp"
#include "math/picture.hpp"
#include "text/unicode.hpp"

namespace dikkat {

// What was read from a file that is too large to be part of a scene. It is never changed after reading.
struct DataFile {
  struct Array {
    std::vector<int> shape;
    Matrix values;      // every dimension but the last is stacked in the rows
    bool half = false;  // it is to be written in 16 bits
  };

  std::string name;
  std::map<std::string, Array> arrays;
  std::map<std::string, Words> words;
  SharedPicture picture;
  bool cut = false;  // only the start of the file was kept
};

using SharedFile = std::shared_ptr<const DataFile>;

}  // namespace dikkat
