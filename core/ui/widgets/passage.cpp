#include "ui/widgets/passage.hpp"

#include "ui/widgets/buttons.hpp"
#include "ui/widgets/typesetting.hpp"
#include "workspace/guide/glossary.hpp"

namespace dikkat {
namespace {

constexpr int kMostLetters = 10'000;
constexpr float kParagraphGap = 6;

struct Letter {
  int span = 0;
  std::string_view bytes;
  char32_t character = 0;
  float advance = 0;
  std::shared_ptr<const Typeset> piece;  // of a formula, which stands in a line as one wide letter
};

// The letters of one span on one line.
struct TextRun {
  int span = 0;
  std::string_view text;
  float left = 0;
  float width = 0;
  std::shared_ptr<const Typeset> piece;
};

struct TextLine {
  std::vector<TextRun> runs;
  float height = 0;
  float lowered = 0;  // to make room for a tall formula
};

Font font_of_span(const Span& span, Font usual) { return span.level != 0 ? font::kTiny : usual.bolder(span.strong); }

void add_formula(std::vector<Letter>& letters, const Span& span, int index, Font font, float width) {
  while (span.display && !letters.empty() && letters.back().character == ' ') letters.pop_back();
  if (span.display && !letters.empty() && letters.back().character != '\n') letters.push_back({index, "", '\n'});
  for (Typeset& piece : typeset_pieces(*span.formula, font, span.display, width))
    letters.push_back({index, "", 'x', piece.width, std::make_shared<const Typeset>(std::move(piece))});
  if (span.display) letters.push_back({index, "", '\n'});
}

// From the top of a line to its baseline.
float baseline_in_line(Font font) { return std::floor((font.leading() - font.line()) / 2) + baseline_of(font); }

// Makes the line as tall as its formulas, and centres one that has the line to itself.
void fit_formulas(TextLine& line, const RichText& text, Font font, float spare) {
  float deeper = 0;
  for (TextRun& run : line.runs) {
    if (!run.piece) continue;
    line.lowered = std::max(line.lowered, std::ceil(run.piece->above + 2 - baseline_in_line(font)));
    deeper = std::max(deeper, std::ceil(run.piece->below + 2 + baseline_in_line(font) - font.leading()));
    if (text[run.span].display) run.left += std::max(spare / 2, 0.0F);
  }
  line.height += line.lowered + deeper;
}

std::vector<Letter> letters_of(const RichText& text, Font usual, float width) {
  std::vector<Letter> letters;
  for (int i = 0; i < count_of(text); ++i) {
    const Font font = font_of_span(text[i], usual);
    if (text[i].formula) {
      if (count_of(letters) < kMostLetters) add_formula(letters, text[i], i, font, width);
      continue;
    }
    ImFontBaked* baked = font.face()->GetFontBaked(font.line());
    for (std::string_view rest = text[i].text; !rest.empty() && count_of(letters) < kMostLetters;) {
      const std::string_view from = rest;
      const char32_t character = take_character(rest);
      letters.push_back({i, from.substr(0, from.size() - rest.size()), character, baked->GetCharAdvance(character)});
    }
  }
  return letters;
}

// How many go on the first line. A formula is kept whole where it can be.
int letters_on_line(std::span<const Letter> letters, const RichText& text, float width) {
  std::array<int, 2> breaks{};  // the latest outside a formula, and within one
  float used = 0;
  for (int i = 0; i < count_of(letters); ++i) {
    if (letters[i].character == '\n') return i + 1;
    if (i > 0 && ((letters[i - 1].piece && letters[i].piece) ||
                  may_break_between(letters[i - 1].character, letters[i].character)))
      breaks[text[letters[i - 1].span].maths && text[letters[i].span].maths ? 1 : 0] = i;
    used += letters[i].advance;
    if (used > width && letters[i].character != ' ' && i > 0)
      return breaks[0] > 0 ? breaks[0] : (breaks[1] > 0 ? breaks[1] : i);
  }
  return count_of(letters);
}

std::vector<TextLine> lines_of(const RichText& text, Font font, float width) {
  const std::vector<Letter> letters = letters_of(text, font, width);
  std::vector<TextLine> lines;
  for (std::span rest(letters); !rest.empty();) {
    std::span on_line = rest.first(letters_on_line(rest, text, width));
    rest = rest.subspan(on_line.size());
    TextLine& line =
        lines.emplace_back(TextLine{.height = font.leading() + (on_line.back().character == '\n' ? kParagraphGap : 0)});
    while (!on_line.empty() && is_space(on_line.back().character)) on_line = on_line.first(on_line.size() - 1);
    float left = 0;
    for (const Letter& letter : on_line) {
      if (line.runs.empty() || line.runs.back().span != letter.span || letter.piece)
        line.runs.push_back({letter.span, letter.bytes.substr(0, 0), left, 0, letter.piece});
      TextRun& run = line.runs.back();
      run.text = {run.text.begin(), letter.bytes.end()};
      run.width += letter.advance;
      left += letter.advance;
    }
    fit_formulas(line, text, font, width - left);
  }
  return lines;
}

void take_link(Ui& ui, const Passage& passage, const Span& span, const std::string& place, const Rect& rect) {
  const Hit hit = ui.item("link", passage.name + "." + place, rect);
  hit.point();
  ui.focus_ring(hit, rect, 3);
  ui.paint.fill(box(rect.min.x, rect.max.y - 3, rect.width(), 1), ui.theme.accent, 0);
  if (hit.ring || (hit.hovered && !Input::touch()))
    tooltip(ui, rect, excerpt(span.link, 120), ui.theme.text, ui.theme.card);
  if (hit.clicked) ui.platform.run_command("follow", span.link);
}

// The keyboard reaches every term through the glossary, so none takes a turn of Tab.
void take_term(Ui& ui, const Passage& passage, const Span& span, const std::string& place, const Rect& rect) {
  const Hit hit = ui.item("term", passage.name + "." + place, rect, false);
  ui.anchor("term", span.term, rect);
  hit.point();
  for (int dot = 0; real(3 * dot) < rect.width(); ++dot)
    ui.paint.fill(box(rect.min.x + real(3 * dot), rect.max.y - 2, 1.5F, 1), ui.theme.accent, 0);
  OpenTerm& open = ui.memory.of<OpenTerm>();
  if (hit.clicked)
    open =
        open.passage == passage.name && open.term == span.term ? OpenTerm() : OpenTerm{passage.name, span.term, true};
}

float draw_definition(Ui& ui, const Term& term, Point origin, float width) {
  const RichText text = term.definition();
  const Passage passage{"definition", text, ui.theme.text, font::kSmall};
  const Rect rect = box(origin + Point(0, 3), width, passage.height(width - 16) + 10);
  ui.paint.fill(rect, ui.theme.accent_soft, 8);
  passage.draw(ui, rect.min + Point(8, 5), width - 16);
  ui.anchor("guide", "definition", rect);
  if (std::exchange(ui.memory.of<OpenTerm>().is_new, false)) ui.reveal(rect);
  return rect.height() + 6;
}

}  // namespace

float Passage::height(float width) const {
  float total = 0;
  for (const TextLine& line : lines_of(text, font, width)) total += line.height;
  return total;
}

float Passage::draw(Ui& ui, Point origin, float width) const {
  const OpenTerm open = ui.memory.of<OpenTerm>();
  bool is_defined = open.passage != name;
  float top = 0;
  int count = 0;
  for (const TextLine& line : lines_of(text, font, width)) {
    const Term* opened = nullptr;
    for (const TextRun& run : line.runs) {
      const Span& span = text[run.span];
      const Rect rect = box(origin + Point(run.left, top + line.lowered), run.width, font.leading());
      if (run.piece) {
        run.piece->paint(ui.paint, rect.min + Point(0, baseline_in_line(font)), color);
        continue;
      }
      const float drop = (font.leading() - font.line()) / 2 + std::array{-1.0F, 0.0F, 7.0F}[1 - span.level];
      if (span.maths) ui.paint.fill(inset(rect, -0.5F, 1), ui.theme.track, 0);
      ui.paint.text(rect.min + Point(0, drop), run.text, font_of_span(span, font),
                    span.link.empty() ? color : ui.theme.accent, false);
      if (!span.link.empty()) take_link(ui, *this, span, std::to_string(count++), rect);
      if (!span.term.empty()) take_term(ui, *this, span, std::to_string(count++), rect);
      if (!is_defined && span.term == open.term) opened = find_term(ui.language, span.term);
    }
    top += line.height;
    if (opened != nullptr) top += draw_definition(ui, *opened, origin + Point(0, top), width);
    is_defined = is_defined || opened != nullptr;
  }
  return top;
}

}  // namespace dikkat
