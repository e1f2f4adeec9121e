#include "files.hpp"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/refusal.hpp"
#include "files/decoder.hpp"
#include "text/limits.hpp"
#include "text/unicode.hpp"

namespace dikkat {
namespace {

Refusal system_refusal(const std::string& path, const char* reason) {
  return {path, reason, {{"detail", std::strerror(errno)}}};
}

// Those that are not empty.
Words printed_lines(std::FILE* file) {
  std::string text(std::size_t{1} << 16U, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file));
  Words lines = split(text, '\n');
  std::erase(lines, "");
  return lines;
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
  return CharsetDecoder(path, text, "utf-8").decode(text, true);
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
  struct stat old{};
  const bool same_mode = device || stat(target.c_str(), &old) != 0 || fchmod(fileno(file), old.st_mode & 07777U) == 0;
  const bool written = same_mode && std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                       std::fflush(file) == 0 && (device || fsync(fileno(file)) == 0);
  if (std::fclose(file) == 0 && written && (device || std::rename(draft.c_str(), target.c_str()) == 0)) return;
  const int cause = errno;
  if (!device) fs::remove(draft, ignored);
  errno = cause;
  throw system_refusal(path, "not-saved");
}

void save_folder(const std::string& path, const Facts& files) {
  // If this fails, so does saving the first file, which says why.
  std::error_code ignored;
  std::filesystem::create_directories(path, ignored);
  for (const auto& [name, content] : files) save_file(std::filesystem::path(path) / name, content);
}

ProgramOutput ask_program(const std::string& command) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> errors(std::tmpfile(), std::fclose);
  const std::string sink = errors ? "/dev/fd/" + std::to_string(fileno(errors.get())) : "/dev/null";
  // NOLINTNEXTLINE(bugprone-command-processor): commands are our own, and their arguments are quoted
  std::FILE* output = popen(("(" + command + ") 2>" + sink).c_str(), "r");
  if (output == nullptr) return {-1, "", std::strerror(errno)};
  ProgramOutput answer;
  if (const Words lines = printed_lines(output); !lines.empty()) answer.line = lines.front();
  const int ending = pclose(output);
  answer.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
  if (const Words lines = errors ? printed_lines(errors.get()) : Words(); !lines.empty()) answer.error = lines.back();
  return answer;
}

}  // namespace dikkat
