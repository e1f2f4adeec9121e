#include "labs/finetune/view/adapter_figure.hpp"

#include <algorithm>

#include "ui/figures/common.hpp"

namespace dikkat {
namespace {

constexpr float kPlusRoom = 30;
constexpr float kFactorGap = 6;
constexpr float kCaption = 22;

// A stands to the left of the product and B above it, so a cell of the product lies where its row and column meet.
class ArrangedAdapter : public ArrangedFigure {
 public:
  ArrangedAdapter(const Trace& trace, const Slot& slot) {
    const float side = real(trace["frozen"].rows());
    const float rank = real(trace["lora_a"].columns());
    const float gaps = kPlusRoom + kFactorGap;
    cell_ = std::min((slot.width - gaps) / (2 * side + rank), slot.room.stretched(12, 6));
    const float left = (slot.width - gaps - (2 * side + rank) * cell_) / 2;
    const auto place = [&](const char* name, Point corner) {
      const Tensor& tensor = trace[name];
      blocks_.push_back({&tensor, box(corner, real(tensor.columns()) * cell_, real(tensor.rows()) * cell_)});
      return blocks_.back().rect;
    };
    const Rect frozen = place("frozen", {left, rank * cell_ + kFactorGap});
    const Rect a = place("lora_a", frozen.top_right() + Point(kPlusRoom, 0));
    const Rect product = place("lora_change", a.top_right() + Point(kFactorGap, 0));
    place("lora_b", {product.min.x, 0});
  }

  float height() const override { return blocks_.front().rect.max.y + kCaption; }

  void hit(Ui& ui) override {
    for (Block& block : blocks_) {
      block.hit = ui.item("lora", block.tensor->name, block.rect);
      select_by_keys(ui, block.hit, {block.tensor->name});
      each_cell(block, [&](Index at, const Rect& rect) {
        if (rect.contains(ui.input.pointer())) select_by_pointer(ui, block.hit, {block.tensor->name, at});
        register_cell(ui, {block.tensor->name, at}, rect);
      });
    }
  }

  void paint(Ui& ui) override {
    for (const Block& block : blocks_) paint_block(ui, block);
    const Rect& frozen = blocks_.front().rect;
    ui.paint.label(box(frozen.top_right(), kPlusRoom, frozen.height()), "+", font::kFormula, ui.theme.text,
                   Align::kCenter);
    const std::optional<Index> picked = shown_in(ui, "lora_change");
    if (!picked) return;
    const Rect& a = blocks_[1].rect;
    const Rect& b = blocks_[3].rect;
    ui.paint.outline(box(a.min + Point(0, real(picked->row) * cell_), a.width(), cell_), ui.theme.text, 1, 1.5F);
    ui.paint.outline(box(b.min + Point(real(picked->column) * cell_, 0), cell_, b.height()), ui.theme.text, 1, 1.5F);
  }

 private:
  struct Block {
    const Tensor* tensor;
    Rect rect;
    Hit hit;
  };

  void each_cell(const Block& block, const std::function<void(Index, const Rect&)>& visit) const {
    for (int row = 0; row < block.tensor->rows(); ++row) {
      for (int column = 0; column < block.tensor->columns(); ++column)
        visit({0, row, column}, box(block.rect.min + Point(real(column), real(row)) * cell_, cell_, cell_));
    }
  }

  void paint_block(Ui& ui, const Block& block) const {
    const Tensor& tensor = *block.tensor;
    float limit = 1e-9F;
    for (const float value : tensor.values.flat()) limit = std::max(limit, std::abs(value));
    each_cell(block, [&](Index at, const Rect& rect) {
      ui.paint.fill(inset(rect, 0.5F), ui.theme.fill(Scale::kSigned, tensor.at(at) / limit), 0);
      if (shown_in(ui, tensor.name) == at) ui.paint.outline(rect, ui.theme.text, 1, 1.5F);
    });
    ui.focus_ring(block.hit, block.rect, 2);
    const Rect& rect = block.rect;
    const Rect caption = tensor.name == "lora_b" ? box(rect.min.x - 28, rect.center().y - kCaption / 2, 28, kCaption)
                                                 : box(rect.min.x - 10, rect.max.y, rect.width() + 20, kCaption);
    ui.paint.label(caption, ui.text("value." + tensor.name + ".title"), font::kSmall.bolder(), ui.theme.text,
                   Align::kCenter);
  }

  float cell_;
  std::vector<Block> blocks_;
};

class AdapterFigure : public Figure {
 public:
  Extent measure(const Context& /*context*/, Room room) const override { return {std::min(room.width, 420.0F), 640}; }
  std::unique_ptr<ArrangedFigure> arrange(const Context& context, const Slot& slot) const override {
    return std::make_unique<ArrangedAdapter>(context.trace(), slot);
  }
  Json outline(const Outliner& out) const override { return out.matrix(tensor()); }
  std::string tensor() const override { return "lora_change"; }
  bool holds(const Context& /*context*/, const Locator& locator) const override {
    const Words held{name, "frozen", "lora_a", "lora_b", "lora_change"};
    return std::ranges::count(held, locator.path().front()) > 0;
  }
};

}  // namespace

std::unique_ptr<Figure> make_adapter_figure() { return std::make_unique<AdapterFigure>(); }

}  // namespace dikkat
