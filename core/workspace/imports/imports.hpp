// A learner's file or pasted text, read a piece at a time into a parameter.
#pragma once

#include "files/decoder.hpp"
#include "files/file_kind.hpp"
#include "files/table.hpp"
#include "files/word_vectors.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

class Import {
 public:
  // Throws a Refusal at once if `bytes` is more than such a parameter takes.
  Import(const Lab& lab, std::string_view parameter, std::string file_name, std::size_t bytes,
         ReadOptions options = {});

  // False once nothing more is needed.
  bool feed(std::string_view piece);
  // Sets the parameter, and for a table with a column of words, its words.
  // Shapes are left to `adopt_shapes` or `follow_shapes`.
  void finish(Params& params);
  // The same as one undoable edit in its lab, which it opens. Other matrices are resized to fit the new shape.
  // A table without words that is smaller than the matrix of the `selected` cell is written from that cell on.
  void apply(Workspace& workspace, const std::optional<Cell>& selected = std::nullopt);
  bool wants_picture() const { return parameter_.file_format == FileFormat::kPicture; }
  const Lab& lab() const { return *lab_; }
  // Of a finished import.
  const Report& report() const { return report_; }

 private:
  void check_size(std::size_t bytes) const;
  // Detects the file's kind from the bytes so far, and reads them.
  void begin();
  void take(std::string_view bytes, bool last);
  void take_lines(std::string_view text);
  void take_free_text(std::string_view text);
  void take_end();
  Table finish_table();
  void finish_text(Params& params);
  void set_table(Params& params, Table table);
  // False if the table is no block of that cell's matrix.
  bool paste_block(Workspace& workspace, const Cell& corner, const Table& table);
  void commit(Workspace& workspace, Params next) const;

  const Lab* lab_;
  Parameter parameter_;
  std::string file_name_;
  std::size_t bytes_;
  ReadOptions options_;
  Report report_;
  std::optional<FileKind> kind_;
  std::optional<CharsetDecoder> decoder_;
  std::optional<WordVectorReader> vectors_;
  std::string content_;
  int lines_ = 0;  // that are not blank
  int characters_ = 0;
  bool line_filled_ = false;
  bool cut_ = false;  // the parameter is full, and the rest of the file is not read
};

}  // namespace dikkat
