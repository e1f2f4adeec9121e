// Code, figures and numbers out. In each, a learner's words stay words.
#pragma once

#include "ui/app.hpp"

namespace dikkat {

// A script that prints the trace's main values, from core/exports/pytorch/<lab>.py.in.
std::string to_pytorch(const Trace& trace);
bool has_pytorch(const Lab& lab);

// `format` is csv, tsv (for pasting into a spreadsheet), numpy or latex.
std::string to_numbers(const Tensor& tensor, std::string_view format, const Messages& text);

// A figure of the layout, or else a tensor as a matrix, with its title, labels and legend. ImGui's fonts must be
// loaded.
std::string to_svg(Workspace& workspace, Platform& platform, const std::string& name, const std::string& language,
                   const Theme& theme);

struct Exportable {
  std::string name;
  std::string label;
  std::string tensor;  // whose numbers it shows, if any
};

// The layout's figures, and then the trace's other tensors.
std::vector<Exportable> exportables(const Workspace& workspace, const Messages& text);

// Any of the above by its format, of the finished trace. An empty `name` is the lab's suggested tensor.
// Throws a Refusal that lists the names if there is none such.
std::string export_as(App& app, Platform& platform, std::string_view format, std::string name);

// Python's form of a string.
std::string python_text(std::string_view text);

}  // namespace dikkat
