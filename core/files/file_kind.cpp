#include "files/file_kind.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "files/pictures.hpp"
#include "files/word_vectors.hpp"

namespace dikkat {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
  std::string_view signature;
  std::string_view inside;  // a name that tells one archive from another
  const char* name;         // message: foreign.<name>
};

constexpr ForeignFormat kForeignFormats[]{
    {"PK\x03\x04", "xl/", "workbook"},
    {"PK\x03\x04", "opendocument.spreadsheet", "workbook"},
    {"PK\x03\x04", "word/", "document"},
    {"PK\x03\x04", "opendocument.text", "document"},
    {"PK\x03\x04", "data.pkl", "pickle"},
    {"PK\x03\x04", ".npy", "npz"},
    {"PK\x03\x04", "", "zip"},
    {"\xD0\xCF\x11\xE0", "", "old-office"},
    {"\x1F\x8B", "", "gzip"},
    {"BZh", "1AY&SY", "compressed"},
    {"\xFD\x37zXZ", "", "compressed"},
    {"7z\xBC\xAF", "", "compressed"},
    {"Rar!\x1A", "", "compressed"},
    {"\x28\xB5\x2F\xFD", "", "compressed"},
    {"%PDF-", "", "document"},
    {"{\\rtf", "", "document"},
    {"\x80\x02", "", "pickle"},
    {"\x80\x03", "", "pickle"},
    {"\x80\x04", "", "pickle"},
    {"\x80\x05", "", "pickle"},
    {"\xBA\x16\x4F\x2F", "", "fasttext"},
};

// word2vec's two forms start with the same line. After the first word, one has digits and the other raw floats.
bool is_binary_word2vec(std::string_view start) {
  const std::size_t line_end = start.find('\n');
  const std::optional<VectorCounts> counts = declared_counts(start.substr(0, line_end));
  if (!counts || line_end == std::string_view::npos) return false;
  const std::size_t word_end = start.find_first_of(" \t\n", line_end + 1);
  if (word_end == std::string_view::npos || start[word_end] != ' ') return false;
  const std::string_view rest = start.substr(word_end + 1);
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\t' && c != '\r' && c != '\n'; };
  const std::string_view line = rest.substr(0, rest.find('\n'));
  const bool spelled_out = !line.empty() && line.size() + 1 >= 2 * static_cast<std::size_t>(counts->width) &&
                           std::ranges::none_of(line, is_control) &&
                           "0123456789 \t\r"sv.find(line.back()) != std::string_view::npos;
  const std::string_view floats = rest.substr(0, sizeof(float) * std::min(counts->width, kWidestFileVector));
  return !spelled_out && (std::ranges::any_of(floats, is_control) || !is_utf8(floats));
}

}  // namespace

FileKind kind_of_file(const std::string& file, std::string_view start) {
  if (start.starts_with("\x93NUMPY")) return FileKind::kNpy;
  if (is_picture(start)) return FileKind::kPicture;
  // The length of a JSON header in eight bytes, and then that header.
  if (start.size() > 8 && start.substr(4, 5) == "\0\0\0\0{"sv) return FileKind::kSafetensors;
  for (const ForeignFormat& format : kForeignFormats) {
    if (start.starts_with(format.signature) && start.find(format.inside) != std::string_view::npos)
      throw Refusal(file, "foreign", {{"@what", std::string("foreign.") + format.name}});
  }
  return is_binary_word2vec(start) ? FileKind::kBinaryVectors : FileKind::kText;
}

}  // namespace dikkat
