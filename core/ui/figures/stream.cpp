// A decoder-only model from left to right. Each token is a row, and its line is its residual stream.
#include <algorithm>

#include "labs/registry.hpp"
#include "math/statistics.hpp"
#include "ui/figures/figures.hpp"
#include "ui/page/details.hpp"

namespace dikkat {
namespace {

// Of a longer text, these many tokens up to the lit one are shown.
constexpr int kMostStreamRows = 18;
constexpr float kStreamHeadings = 58;
constexpr float kUnderStream = 26;

// Each part spans the rows of the tokens.
struct StreamPlan {
  int first_row = 0;
  int rows = 0;
  float pitch = 0;
  bool roomy = false;
  Rect labels, embedding, earlier, first_norm, attention, first_sum, second_norm, mlp, second_sum, later;

  float middle(int row) const { return labels.min.y + pitch * (real(row - first_row) + 0.5F); }
};

StreamPlan plan_stream(const Ui& ui, const StreamFigure& figure, const Slot& slot) {
  const Tensor& weights = ui.trace()[figure.tensor];
  StreamPlan plan{.first_row = std::max(0, figure.query + 1 - kMostStreamRows),
                  .rows = std::min(weights.rows(), kMostStreamRows),
                  .roomy = slot.width >= 600};
  plan.pitch = within(std::floor(ui.stretched(266, 180) / real(plan.rows)), 14.0F, 34.0F);
  const auto sized = [&](float least, float most) {
    return std::round(part_way(least, most, share_within((slot.width - 330) / 400)));
  };
  const auto stack = [&](int layers) { return layers == 0 ? 0 : std::min(sized(14, 60), 10 + 6 * real(layers)); };
  const float gap = sized(5, 16);
  // What a short text's weights do not need goes to the strips.
  const float spare = std::round(
      within((slot.width - 480 - std::max(240.0F, real(weights.columns()) * 1.5F * plan.pitch)) / 2, 0.0F, 128.0F));
  Rect row = box(slot.origin + Point(0, kStreamHeadings), slot.width, plan.pitch * real(plan.rows));
  const auto from_left = [&](float width, float after) {
    return box(cut_left(row, width + after).min, width, row.height());
  };
  const auto from_right = [&](float width, float before) {
    return box(cut_right(row, width + before).min + Point(before, 0), width, row.height());
  };
  plan.labels = from_left(
      std::max(label_width(ui, weights.row_axis, weights.rows(), font::kSmall.bolder(), sized(52, 84)), 44.0F),
      gap / 2 + 2);
  plan.embedding = from_left(sized(16, 80) + spare, gap);
  plan.earlier = from_left(stack(figure.heads.layer - 1), 2 * gap);
  plan.first_norm = from_left(sized(6, 13), gap + 2);
  plan.later = from_right(stack(figure.layers - figure.heads.layer), gap);
  plan.second_sum = from_right(sized(14, 22), gap);
  plan.mlp = from_right(sized(16, 64) + spare, gap + 2);
  plan.second_norm = from_right(sized(6, 13), gap);
  plan.first_sum = from_right(sized(14, 22), gap);
  plan.attention = row;
  return plan;
}

class StreamDrawing {
 public:
  StreamDrawing(Ui& ui, const StreamFigure& figure, const Slot& slot)
      : ui_(ui),
        theme_(ui.theme),
        figure_(figure),
        slot_(slot),
        plan_(plan_stream(ui, figure, slot)),
        weights_(ui.trace()[figure.tensor]),
        head_(std::min(ui.params().integer("head"), weights_.planes) - 1) {}

  // Returns the bottom.
  float draw() {
    draw_layer_frame();
    draw_streams();
    draw_tokens();
    draw_cells(ui_.trace()[figure_.embedding], 0, plan_.embedding);
    draw_stack(plan_.earlier, 1, figure_.heads.layer - 1, "earlier");
    draw_stack(plan_.later, figure_.heads.layer + 1, figure_.layers, "later");
    for (const Rect& norm : {plan_.first_norm, plan_.second_norm}) draw_box(inset(norm, 0, -6));
    for (const Rect& part : {plan_.attention, plan_.mlp}) draw_box(inset(part, plan_.roomy ? -6 : -3, -6));
    draw_cells(weights_, head_, plan_.attention);
    draw_cells(ui_.trace()[figure_.neurons], 0, plan_.mlp);
    draw_skip(plan_.first_norm, plan_.first_sum);
    draw_skip(plan_.second_norm, plan_.second_sum);
    draw_headings();
    return plan_.labels.max.y + kUnderStream;
  }

 private:
  std::string text(const std::string& key, const Facts& facts = {}) const { return ui_.text("stream." + key, facts); }

  void draw_box(const Rect& rect) const {
    ui_.paint.fill(rect, theme_.card, 6);
    ui_.paint.outline(rect, mix(theme_.card, theme_.field_border, 0.6F), 6, 1);
  }

  void draw_layer_frame() const {
    const Rect frame(plan_.first_norm.min.x - (plan_.roomy ? 20 : 7), slot_.origin.y,
                     plan_.second_sum.max.x + (plan_.roomy ? 6 : 2), plan_.labels.max.y + kUnderStream);
    ui_.paint.fill(frame, mix(theme_.card, theme_.accent, 0.04F), 12);
    ui_.paint.outline(frame, mix(theme_.card, theme_.accent, 0.3F), 12, 1);
    const Facts facts{{"layer", std::to_string(figure_.heads.layer)}, {"layers", std::to_string(figure_.layers)}};
    ui_.paint.label(box(frame.min + Point(10, 3), frame.width() - 20, 18), text("layer", facts), font::kLabel,
                    theme_.accent);
  }

  void draw_streams() const {
    for (int row = plan_.first_row; row < plan_.first_row + plan_.rows; ++row) {
      const bool lit = row == figure_.query;
      ui_.paint.line({plan_.embedding.max.x, plan_.middle(row)}, {slot_.origin.x + slot_.width, plan_.middle(row)},
                     lit ? mix(theme_.card, theme_.accent, 0.65F) : theme_.border, lit ? 4 : 2);
    }
  }

  void draw_tokens() {
    const Hit hit = figure_.is_map ? Hit() : ui_.item(slot_.key, "tokens", plan_.labels);
    hit.point();
    std::optional<int> wanted;
    if (hit.tapped)
      wanted = plan_.first_row + item_at((ui_.input.pointer().y - plan_.labels.min.y) / plan_.pitch, plan_.rows);
    if (const auto arrow = hit.focused ? ui_.input.arrow() : std::nullopt)
      wanted = std::max(0, figure_.query + arrow->y + arrow->x);
    if (wanted) ui_.set("query", *wanted + 1 >= weights_.rows() ? 0 : *wanted + 1.0);
    ui_.focus_ring(hit, plan_.labels, 4);
    const std::optional<Index> shown = shown_in(ui_, weights_.name);
    for (int row = plan_.first_row; row < plan_.first_row + plan_.rows; ++row) {
      const bool is_query = row == (shown ? shown->row : figure_.query);
      const bool is_key = shown && row == shown->column;
      ui_.paint.label(box(plan_.labels.min.x, plan_.middle(row) - 9, plan_.labels.width(), 18),
                      weights_.row_axis.label(row), font::kSmall.bolder(is_query || is_key),
                      is_query ? theme_.query : (is_key ? theme_.key : theme_.text), Align::kRight);
    }
  }

  // The layers that are not opened, as a pack of cards. A click opens the one under it.
  void draw_stack(const Rect& place, int first, int last, const std::string& part) {
    const int count = last - first + 1;
    if (count <= 0) return;
    const Rect pack = inset(place, 0, -6);
    const float card = std::min(pack.width(), 14.0F);
    const int drawn = std::min(count, 1 + static_cast<int>((pack.width() - card) / 4));
    for (int i = 0; i < drawn; ++i)
      draw_box(
          box(pack.min.x + (pack.width() - card) * share(i, std::max(drawn - 1, 1)), pack.min.y, card, pack.height()));
    const std::string range = std::to_string(first) + (count > 1 ? "–" + std::to_string(last) : "");
    if (plan_.roomy)
      ui_.paint.label(box(pack.center().x - 24, pack.min.y - 19, 48, 16), range, font::kSmall, theme_.muted,
                      Align::kCenter);
    if (figure_.is_map) return;
    const Hit hit = ui_.item(slot_.key, part, inset(pack, -3, 0));
    hit.point();
    ui_.focus_ring(hit, pack, 6);
    const int nearest = first == 1 ? last : first;
    if (hit.clicked)
      ui_.set("layer",
              1.0 * (hit.tapped && plan_.roomy
                         ? first + item_at((ui_.input.pointer().x - pack.min.x) / pack.width() * real(count), count)
                         : nearest));
  }

  void paint_cells(const Tensor& tensor, int plane, const Rect& grid, const std::function<Rect(Index)>& place) const {
    if (!ui_.paint.shows(grid)) return;
    if (tensor.scale == Scale::kUnit && grid.width() / real(tensor.columns()) >= 6) {
      for (Index at{plane, plan_.first_row, 0}; at.row < plan_.first_row + plan_.rows; ++at.row) {
        for (at.column = 0; at.column < tensor.columns(); ++at.column) {
          const Rect cell = inset(place(at), 0.5F);
          tensor.is_masked(at) ? ui_.paint.hatch(cell, theme_.hatch)
                               : ui_.paint.fill(cell, theme_.fill(Scale::kUnit, tensor.at(at)), 2.5F);
        }
      }
      return;
    }
    // A few very large numbers would leave the rest pale.
    const auto limit = static_cast<float>(2.5 * standard_deviation(tensor.values.flat()));
    for (int row = plan_.first_row; row < plan_.first_row + plan_.rows; ++row) {
      const Rect strip(grid.min.x, place({plane, row, 0}).min.y + 1, grid.max.x, place({plane, row, 0}).max.y - 1);
      ui_.paint.heatmap(
          {"stream " + tensor.name + std::to_string(plane) + " " + std::to_string(ui_.workspace.trace_revision()),
           [&] { return tensor.plane(plane).clone(); }, strip, box(0, real(row), real(tensor.columns()), 1),
           tensor.scale, tensor.scale == Scale::kUnit || !(limit > 0) ? 1 : limit, &theme_});
    }
  }

  void draw_cells(const Tensor& tensor, int plane, const Rect& room) {
    const float side = std::min(room.width() / real(tensor.columns()), 1.5F * plan_.pitch);
    const Rect grid = inset(room, (room.width() - side * real(tensor.columns())) / 2, 0);
    const auto place = [&](Index at) {
      return box(grid.min + Point(side * real(at.column), plan_.pitch * real(at.row - plan_.first_row)), side,
                 plan_.pitch);
    };
    paint_cells(tensor, plane, grid, place);
    if (figure_.is_map) return;
    const Hit hit = ui_.item(slot_.key, tensor.name, grid);
    const Point under = ui_.input.pointer() - grid.min;
    pick(ui_, hit,
         {tensor.name,
          {plane, plan_.first_row + item_at(under.y / plan_.pitch, plan_.rows),
           item_at(under.x / side, tensor.columns())}});
    walk(ui_, hit, {tensor.name, {plane, figure_.query, 0}});
    ui_.focus_ring(hit, grid, 4);
    const auto is_here = [&](const std::optional<Index>& at) {
      return at && at->plane == plane && at->row >= plan_.first_row && at->row < plan_.first_row + plan_.rows;
    };
    const std::optional<Cell>& pinned = ui_.selection.pinned();
    for (const auto& at : {ui_.locator.wanted_cell(tensor, plane),
                           pinned && pinned->tensor == tensor.name ? std::optional(pinned->at) : std::nullopt}) {
      if (at && is_here(at)) offer_cell(ui_, {tensor.name, *at}, place(*at));
    }
    if (const std::optional<Index> at = shown_in(ui_, tensor.name); at && is_here(at))
      ui_.paint.outline(inset(place(*at), -1), theme_.text, 3, 2);
  }

  // The stream goes round a part, and the part's result is added to it.
  void draw_skip(const Rect& norm, const Rect& sum) const {
    const float x = norm.min.x - (plan_.roomy ? 9 : 3);
    const Point plus(sum.center().x, plan_.middle(figure_.query));
    const float low = norm.max.y + kUnderStream - 9;
    const std::array<Point, 6> path{
        {{x, plus.y}, {x, low - 4}, {x + 4, low}, {plus.x - 4, low}, {plus.x, low - 4}, plus}};
    ui_.paint.polyline(path, mix(theme_.card, theme_.accent, 0.7F), 2);
    const float radius = std::min(8.0F, sum.width() / 2);
    ui_.paint.dot(plus, radius, theme_.card);
    ui_.paint.ring(plus, radius, theme_.accent, 1.5F);
    for (const Point arm : {Point(4, 0), Point(0, 4)}) ui_.paint.line(plus - arm, plus + arm, theme_.accent, 1.5F);
  }

  // A heading opens the part's panel. On the map, the whole part opens its lab.
  void draw_heading(const std::string& id, const Rect& part, float spread, const std::string& title,
                    const std::string& detail, const std::string& opens) {
    const float left = std::max(part.min.x - spread, slot_.origin.x);
    const Rect heading(left, part.min.y - 38, part.max.x + spread, part.min.y - 7);
    const Rect reach = figure_.is_map ? joined(heading, part) : heading;
    const Hit hit = ui_.item(slot_.key, id, reach);
    hit.point();
    ui_.focus_ring(hit, reach, 6);
    if (hit.clicked && figure_.is_map) ui_.requests.lab_to_open = &find_lab(opens);
    if (hit.clicked && !figure_.is_map) open_detail(ui_, opens);
    ui_.paint.label(box(heading.min, heading.width(), 16), title, font::kSmall.bolder(),
                    hit.hovered ? theme_.accent : theme_.text, Align::kCenter);
    if (text_width(detail, font::kTiny) <= heading.width())
      ui_.paint.label(box(heading.min + Point(0, 16), heading.width(), 14), detail, font::kTiny, theme_.muted,
                      Align::kCenter);
  }

  void draw_headings() {
    const bool map = figure_.is_map;
    const auto some_of = [&](const std::string& tensor, int whole) {
      return text("some", {{"shown", std::to_string(ui_.trace()[tensor].columns())}, {"count", std::to_string(whole)}});
    };
    const std::string hidden_rows =
        plan_.rows < weights_.rows()
            ? text("some", {{"shown", std::to_string(plan_.rows)}, {"count", std::to_string(weights_.rows())}})
            : "";
    draw_heading("text", plan_.labels, plan_.roomy ? 4 : 10, text("tokens"), hidden_rows, map ? "tokens" : "writing");
    if (plan_.roomy)
      draw_heading("embedding", plan_.embedding, 5, text("embedding"), some_of(figure_.embedding, figure_.width),
                   map ? "embeddings" : "entry");
    const Facts heads{{"head", std::to_string(head_ + 1)},
                      {"heads", std::to_string(weights_.planes)},
                      {"keys", std::to_string(figure_.key_heads)}};
    draw_heading("attention", plan_.attention, plan_.roomy ? -8 : 4, text(figure_.modern ? "rope" : "attention"),
                 text(figure_.key_heads < weights_.planes ? "shared-head" : "head", heads),
                 map ? "self-attention" : "inside-attention");
    draw_heading("mlp", plan_.mlp, plan_.roomy ? 5 : 18, text(figure_.modern ? "swiglu" : "mlp"),
                 some_of(figure_.neurons, figure_.hidden), map ? "signal" : "inside-mlp");
    for (const Rect& norm : {plan_.first_norm, plan_.second_norm}) {
      const std::string name = text(figure_.modern ? "rms" : "norm");
      if (plan_.roomy)
        ui_.paint.label(box(norm.center().x - 22, norm.min.y - 23, 44, 15), name, font::kTiny.bolder(), theme_.text,
                        Align::kCenter);
    }
  }

  Ui& ui_;
  const Theme& theme_;
  const StreamFigure& figure_;
  const Slot& slot_;
  StreamPlan plan_;
  const Tensor& weights_;
  int head_;
};

}  // namespace

Extent measure(Ui& /*ui*/, const StreamFigure& /*figure*/, float room) {
  return {.width = std::min(room, 640.0F), .widest = 900};
}

float draw(Ui& ui, const StreamFigure& figure, const Slot& slot) {
  const float top = StreamDrawing(ui, figure, slot).draw() + 8;
  const bool beside = slot.width >= 600;
  Rect row = box(slot.origin.x, top, slot.width, 0);
  const float pictures = std::min(slot.width - (beside ? 210 : 0), real(ui.trace()[figure.tensor].planes) * 38);
  const Rect strip = figure.is_map ? row : (beside ? cut_right(row, pictures) : row);
  const float heads = figure.is_map ? 0 : draw(ui, figure.heads, {"heads", strip.min, strip.width(), strip.width()});
  Point cursor = row.min + Point(0, beside ? 0 : heads);
  cursor.y +=
      ui.paint.paragraph(cursor, row.width() - 12, ui.text(figure.source), font::kSmall.bolder(), ui.theme.text);
  if (!figure.is_map)
    cursor.y += ui.paint.paragraph(cursor, row.width() - 12, ui.text("stream.heads"), font::kSmall, ui.theme.muted);
  return std::max(cursor.y, top + heads) - slot.origin.y;
}

}  // namespace dikkat
