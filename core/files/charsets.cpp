#include "files/charsets.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <string>

namespace {

struct Charset {
  iconv_t converter;
  std::string unfinished;  // the first bytes of a character
};

}  // namespace

void* charset_open(const char* name) {
  iconv_t converter = iconv_open("UTF-8", name);
  return reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : new Charset{converter};
}

char* charset_decode(void* charset, const char* bytes, std::size_t size, bool last) {
  auto& [converter, unfinished] = *static_cast<Charset*>(charset);
  unfinished.append(bytes, size);
  std::string text(4 * unfinished.size(), '\0');
  char* in = unfinished.data();
  char* out = text.data();
  std::size_t left = unfinished.size();
  std::size_t room = text.size();
  const bool stopped = iconv(converter, &in, &left, &out, &room) == static_cast<std::size_t>(-1);
  if (stopped && (last || errno != EINVAL)) return nullptr;
  unfinished.erase(0, unfinished.size() - left);
  text.resize(text.size() - room);
  return text.find('\0') == std::string::npos ? strdup(text.c_str()) : nullptr;
}

void charset_close(void* charset) {
  iconv_close(static_cast<Charset*>(charset)->converter);
  delete static_cast<Charset*>(charset);
}
