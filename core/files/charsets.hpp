// The system's converter to UTF-8: iconv, or in a page TextDecoder, through web/native/charsets.js.
#pragma once

#include <cstddef>

extern "C" {

// Null if the system knows no encoding of that name.
void* charset_open(const char* name);
// The text of the next bytes, which may end inside a character unless they are the `last`. The caller frees it.
// Null if they are not text in that encoding.
char* charset_decode(void* charset, const char* bytes, std::size_t size, bool last);
void charset_close(void* charset);
}
