#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "base/message.hpp"

namespace dikkat {

// A file, or standard input for "-", a piece at a time. Throws a Refusal if it cannot be read.
class FileReader {
 public:
  explicit FileReader(std::string path);

  // Without its folder.
  std::string name() const;
  // npos for a pipe.
  std::size_t size() const;
  // Empty at the end. It lasts until the next call.
  std::string_view next();

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string piece_;
};

// Stops at the scene's limit, so that an endless input is refused like a large one.
std::string read_scene_text(const std::string& path);

// Writes beside the file and then renames, so that a failure leaves the old file whole. The file keeps its mode.
void save_file(const std::string& path, std::string_view content);
// The same for each of these names and contents, in a folder that is made if need be.
void save_folder(const std::string& path, const Facts& files);

struct ProgramOutput {
  int status = 0;
  std::string line;   // the first that it printed
  std::string error;  // the last that it printed on standard error
};

// Runs a shell command.
ProgramOutput ask_program(const std::string& command);

}  // namespace dikkat
