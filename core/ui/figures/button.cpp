#include "ui/figures/button.hpp"

#include "labs/registry.hpp"
#include "ui/figures/common.hpp"
#include "ui/widgets/buttons.hpp"

namespace dikkat {
namespace {

Button button_of(const Context& context, const ButtonSpec& spec) {
  return {.name = spec.name, .label = context.text(spec.label), .look = spec.primary ? Look::kPrimary : Look::kSoft};
}

class ArrangedButton : public ArrangedFigure {
 public:
  ArrangedButton(const ButtonSpec& spec, const Slot& slot) : spec_(spec), width_(slot.width) {}

  float height() const override { return kControlHeight; }
  void hit(Ui& ui) override {
    if (!button(ui, box(0, 0, width_, kControlHeight), button_of(ui, spec_))) return;
    if (!spec_.command.empty()) return ui.platform.run_command(spec_.command, "");
    if (spec_.run && spec_.sets.empty()) return spec_.run();
    if (!spec_.opens_lab.empty()) ui.requests.lab_to_open = &find_lab(spec_.opens_lab);
    ui.requests.step_there = spec_.opens_step;
    ui.requests.top_to_show = spec_.shows_stage;
    ui.editor.attempt(spec_.name, [&] { apply_button(ui.workspace, ui.session.lesson.step(), spec_); });
  }
  void paint(Ui& /*ui*/) override {}

 private:
  const ButtonSpec& spec_;
  float width_;
};

class ButtonFigure : public Figure {
 public:
  explicit ButtonFigure(ButtonSpec spec) : spec_(std::move(spec)) {}

  Extent measure(const Context& context, Room room) const override {
    return {.width = std::min(room.width, button_of(context, spec_).width())};
  }
  std::unique_ptr<ArrangedFigure> arrange(const Context& /*context*/, const Slot& slot) const override {
    return std::make_unique<ArrangedButton>(spec_, slot);
  }
  Json outline(const Outliner& out) const override {
    return object({{"button", spec_.name}, {"label", out.text(spec_.label)}});
  }

  const ButtonSpec* button() const override { return &spec_; }

 private:
  ButtonSpec spec_;
};

}  // namespace

void apply_button(Workspace& workspace, const GuideStep* step, const ButtonSpec& button) {
  if (button.returns_to_step && step != nullptr && step->params && *step->params != workspace.params()) {
    workspace.replace(*step->params);
  } else {
    workspace.set_all(button.sets);
  }
  if (button.run) button.run();
}

std::unique_ptr<Figure> make_figure(ButtonSpec spec) { return std::make_unique<ButtonFigure>(std::move(spec)); }

}  // namespace dikkat
