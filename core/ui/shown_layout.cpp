#include "ui/shown_layout.hpp"

#include <algorithm>
#include <set>

#include "format/scene.hpp"
#include "ui/outline/sharing.hpp"

namespace dikkat {
namespace {

void keep_shown(Layout& layout, const Params& view) {
  std::set<std::string> kept;
  for (Panel& panel : layout.panels) {
    const bool whole = shows_part(view, "panel." + panel.name);
    std::erase_if(panel.controls, [&](const std::string& name) { return !shows_part(view, "control." + name); });
    std::erase_if(panel.figures, [&](const Figure& figure) {
      const auto* button = std::get_if<ButtonFigure>(&figure.body);
      if (button != nullptr && !button->opens_lab.empty() && !shows_part(view, "header")) return true;
      return !whole && !(shows_part(view, "figure." + figure.name) && kept.insert(figure.name).second);
    });
  }
  std::erase_if(layout.panels,
                [&](const Panel& panel) { return panel.figures.empty() && !shows_part(view, "panel." + panel.name); });
}

}  // namespace

Layout make_layout(const Trace& trace, const Params& shown, const Params& view) {
  Layout layout = whole_layout(trace, shown);
  if (!view.words("show").empty()) keep_shown(layout, view);
  if (const Words unknown = unknown_parts(trace, view); !unknown.empty())
    layout.panel("unknown-parts").note("unknown-parts", {{"parts", excerpt(join(unknown, ", "), 120)}});
  return layout;
}

}  // namespace dikkat
