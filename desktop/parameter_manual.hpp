#pragma once

#include <string>

namespace dikkat {

// Every lab's parameters as Markdown: the text of docs/parameters.md.
std::string parameter_manual();

}  // namespace dikkat
