// LaTeX in a step: how it is read, what is refused, and how it is laid out.
#include "canvas.hpp"
#include "text/latex_maths.hpp"
#include "ui/widgets/typesetting.hpp"

namespace dikkat {
namespace {

std::string on_one_line(std::string_view source) { return without_styles(parse_rich_text(source, true)); }

const Typeset::Letters& letters_named(const Typeset& formula, const std::string& text) {
  const auto found = std::ranges::find(formula.letters, text, &Typeset::Letters::text);
  REQUIRE(found != formula.letters.end());
  return *found;
}

TEST_CASE("LaTeX is read between each of its marks, as teachers type it") {
  for (const auto& [typed, read] : Facts{
           {R"($\frac{a+b}{2}$)", "(a + b)/2"},
           {R"($ \frac12 \cdot \sqrt[3]{x} $)", "1/2 · ^3√x"},
           {R"(\(-x_i^{2}\))", "−x_i^2"},
           {R"(\[ \sum\limits_{j=1}^n \alpha_j \hat y \])", "∑_(j = 1)^nα_jy^"},
           {"$$\n\\operatorname{softmax}\\left( \\frac{QK^\\top}{\\sqrt{d_k}} \\right) V\n$$", "softmax((QK^T)/√d_k)V"},
           {R"($\begin{pmatrix} 1 & -2 \\ a & b \\ \end{pmatrix}$)", "(1, −2; a, b)"},
           {R"(\begin{equation*}\mathbf{x} \in \mathbb{R}^{d}\end{equation*})", "x ∈ ℝ^d"},
           {R"($f = \begin{cases} 1 & \text{if } x > 0 \\ 0 \end{cases}$)", "f = {1, if x > 0; 0"},
           {R"(${ab}^{2} + 50\%$)", "ab^2 + 50%"},
           {"$5, or $6", "$5, or $6"}}) {
    CHECK(on_one_line(typed) == read);
  }
}

TEST_CASE("LaTeX that cannot be set stays as it was typed, and says why") {
  const std::string deep = "$\\frac" + std::string(40, '{') + std::string(40, '}') + "1$";
  for (const auto& [typed, cause] : Facts{{R"($\underbrace{x}$)", R"(does not know \underbrace)"},
                                          {R"($\begin{tikzcd}x\end{tikzcd}$)", R"(\begin{tikzcd})"},
                                          {R"($\frac{a}$)", R"(missing after \frac)"},
                                          {R"($\sqrt{a$)", "{ is never closed"},
                                          {R"($\left( a$)", R"(\left is never closed)"},
                                          {R"($a \right)$)", R"(\right closes nothing)"},
                                          {R"($a^{1}^{2}$)", "comes twice"},
                                          {R"(\frac{a}{b})", "between two $ signs"},
                                          {deep, "too deeply"}}) {
    const RichText text = parse_rich_text(typed, true);
    CHECK(without_styles(text) == typed);
    REQUIRE(text.front().problem);
    CHECK(contains(Messages()(*text.front().problem), cause));
  }
}

TEST_CASE("a live value in a formula is filled in, and stays text") {
  LearnerSession session;
  session.lesson.load(
      scene_from_json(R"({"lab": "attention", "params": {"tokens": ["\\frac{", "b", "c", "d"]}, "view": {"step": 1,
      "guide": {"rich": true, "steps": [{"text": "$\\frac{{width}}{{tokens.0}} {xy}$"}]}}})"));
  CHECK(session.lesson.step()->say("text", Messages(), &session.finish(), session.workspace.params()) ==
        R"(3/\frac{xy)");
}

TEST_CASE("a formula is laid out in two dimensions, and within its room") {
  const HeadlessPlatform platform;
  const auto typeset = [](std::string_view latex, float width = 1000) {
    return typeset_pieces(parse_latex(latex), font::kBody, true, width);
  };
  const Typeset fraction = typeset(R"(\frac{a}{b})").front();
  const float rule = fraction.strokes.at(0).at(0).y;
  CHECK(letters_named(fraction, "a").baseline.y < rule);
  CHECK(letters_named(fraction, "b").baseline.y > rule + 10);

  const Typeset matrix = typeset(R"(\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix})").front();
  CHECK(letters_named(matrix, "1").baseline.x == letters_named(matrix, "3").baseline.x);
  CHECK(letters_named(matrix, "3").baseline.y == letters_named(matrix, "4").baseline.y);
  CHECK(matrix.strokes.size() == 2);

  CHECK(typeset("a + b = c").size() == 3);
  for (const Typeset& piece : typeset(R"(\frac{a + b + c + d + e + f + g + h + i + j + k + l + m + n}{2})", 240))
    CHECK(piece.width <= 240);
}

}  // namespace
}  // namespace dikkat
