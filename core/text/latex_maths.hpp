// The LaTeX that teachers type into a lesson, as far as one line of text can show it.
#pragma once

#include <string>
#include <string_view>

namespace dikkat {

// What stands between two $ signs, in a lesson's own marks: "\frac{a+b}{2}" becomes "(a+b)/2", "x^{10}" becomes
// "x^(10)" and "\alpha" becomes "α". Any other command is left as it was typed.
std::string maths_from_latex(std::string_view maths);

// The bytes of the command that `text` starts with, and of its arguments in braces. 0 if it starts with none.
std::size_t latex_command_length(std::string_view text);

}  // namespace dikkat
