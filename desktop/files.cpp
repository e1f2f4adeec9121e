#include "files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "lessons/refusal.hpp"
#include "text/limits.hpp"

namespace dikkat {
namespace {

Refusal system_refusal(const std::string& path, const char* reason) {
  return {path, reason, {{"detail", std::strerror(errno)}}};
}

}  // namespace

FileReader::FileReader(std::string path)
    : path_(std::move(path)), file_(path_ == "-" ? stdin : std::fopen(path_.c_str(), "rb"), std::fclose) {
  if (!file_) throw system_refusal(path_, "file");
}

std::string FileReader::name() const { return std::filesystem::path(path_).filename(); }

std::size_t FileReader::size() const {
  std::error_code unknown;
  return std::filesystem::file_size(path_, unknown);
}

std::string_view FileReader::next() {
  piece_.resize(std::size_t{1} << 20U);
  piece_.resize(std::fread(piece_.data(), 1, piece_.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) throw system_refusal(path_, "file");
  return piece_;
}

std::string read_scene_text(const std::string& path) {
  FileReader file(path);
  std::string text;
  for (std::string_view piece = file.next(); !piece.empty(); piece = file.next()) {
    text += piece;
    if (text.size() > limit::kSceneBytes) throw Refusal(path, "too-large");
  }
  return text;
}

void save_file(const std::string& path, std::string_view content) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  // A link keeps pointing at its file, and a device such as /dev/stdout is written to and never replaced.
  const bool device = fs::is_other(path, ignored);
  const std::string target = fs::is_regular_file(path, ignored) ? fs::canonical(path).string() : path;
  const std::string draft = device ? path : target + "." + std::to_string(getpid()) + ".part";
  std::FILE* file = std::fopen(draft.c_str(), "wb");
  if (file == nullptr) throw system_refusal(path, "not-saved");
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                       std::fflush(file) == 0 && (device || fsync(fileno(file)) == 0);
  if (std::fclose(file) == 0 && written && (device || std::rename(draft.c_str(), target.c_str()) == 0)) return;
  const int cause = errno;
  if (!device) fs::remove(draft, ignored);
  errno = cause;
  throw system_refusal(path, "not-saved");
}

std::string ask_program(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): commands are our own, with no user's text in them
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(popen(("(" + command + ") 2>/dev/null").c_str(), "r"),
                                                               pclose);
  std::string line(4096, '\0');
  if (!answer || std::fgets(line.data(), static_cast<int>(line.size()), answer.get()) == nullptr) return "";
  return line.substr(0, line.find_first_of(std::string_view("\n\0", 2)));
}

}  // namespace dikkat
