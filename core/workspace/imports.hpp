// A learner's file or pasted text, read a piece at a time into a parameter.
#pragma once

#include "files/word_vectors.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

class Import {
 public:
  // Throws a Refusal at once if `bytes` is more than such a parameter takes.
  Import(const Lab& lab, std::string_view parameter, std::string file_name, std::size_t bytes);

  // False once nothing more is needed.
  bool feed(std::string_view piece);
  // Sets the parameter, and for a table with a first column of words, its words.
  // Shapes are left to `adopt_shapes` or `follow_shapes`.
  void finish(Params& params);
  // The same as one edit in its lab, which it opens: what no longer fits the new shape gives way.
  void apply(Workspace& workspace);

 private:
  void check_size(std::size_t bytes) const;
  // CRLF and a lone CR become LF, even across pieces.
  std::string with_plain_line_ends(std::string_view piece);

  const Lab* lab_;
  Parameter parameter_;
  std::string file_name_;
  std::optional<WordVectorReader> vectors_;
  std::string content_;
  bool after_return_ = false;
};

struct DroppedFile {
  std::string name;
  std::size_t bytes = 0;
};

struct Destination {
  int file = 0;
  bool is_scene = false;
  const Lab* lab = nullptr;  // with `parameter`; without one, the file is a table for the open lab
  std::string parameter;
};

// Which of the files to read, in what order and into what. `start` is the first few thousand bytes of the first.
std::vector<Destination> destinations_of(const std::vector<DroppedFile>& files, std::string_view start);

}  // namespace dikkat
