#include "files/stored_file.hpp"

#include "base/refusal.hpp"
#include "files/pictures.hpp"
#include "files/safetensors.hpp"

namespace dikkat {

std::string stored_bytes(const DataFile& file) {
  if (const SharedPicture& picture = file.picture)
    return "P6\n" + std::to_string(picture->width) + " " + std::to_string(picture->height) + "\n255\n" +
           picture->pixels;
  std::string bytes = write_safetensors(file);
  if (bytes.size() > kLargestTensorFile)
    throw Refusal(file.name, "file-too-large", {{"most", std::to_string(kLargestTensorFile >> 20U)}});
  return bytes;
}

SharedFile read_stored(std::string name, bool cut, std::string_view bytes) {
  if (bytes.starts_with("P6\n") && is_picture(bytes)) return read_picture(name, std::string(bytes));
  DataFile file = *read_safetensors(name, bytes);
  file.name = std::move(name);
  file.cut = cut;
  return std::make_shared<const DataFile>(std::move(file));
}

}  // namespace dikkat
