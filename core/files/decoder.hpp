#pragma once

#include <memory>
#include <string>

namespace dikkat {

// Turns the pieces of a text file into UTF-8 whose lines end in LF.
class CharsetDecoder {
 public:
  // A byte order mark at `start` names the encoding; without one, `encoding` does. Refusals name `file`.
  CharsetDecoder(std::string file, std::string_view start, std::string encoding);

  // UTF-8 passes unchecked, so that a reader can name the line of a broken character, or do without that line.
  std::string decode(std::string_view piece, bool last);
  // Empty for UTF-8.
  std::string encoding() const { return charset_ ? encoding_ : ""; }

 private:
  std::string file_;
  std::string encoding_;
  std::size_t mark_left_ = 0;
  std::unique_ptr<void, void (*)(void*)> charset_;
  bool after_return_ = false;
};

}  // namespace dikkat
