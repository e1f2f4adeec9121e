#pragma once

#include <string>

namespace dikkat {

// Every lab's parameters as Markdown: the text of docs/parameters.md.
std::string parameter_manual();
// The same as JSON, by which the Python package checks what it is given.
std::string parameter_tables();

}  // namespace dikkat
