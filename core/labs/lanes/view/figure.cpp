// The picture as a Figure: it makes the plan, and lets each part take its turn.
#include <algorithm>

#include "labs/lanes/view/outline.hpp"
#include "labs/lanes/view/picture.hpp"
#include "ui/context/motion.hpp"
#include "ui/figures/group.hpp"
#include "ui/widgets/camera.hpp"
#include "ui/widgets/scales.hpp"

namespace dikkat::lanes {
namespace {

constexpr float kUsualHeight = 600;
constexpr float kObstacleMargin = 14;

Picture make_picture(const Context& context, const LanesSpec& spec, const Slot& slot) {
  Picture picture{spec, context.trace(), state_of(context), {context.params(), !spec.groups.front().own.part.empty()}};
  const Point size(slot.width, slot.room.height > 0 ? slot.room.height : kUsualHeight);
  picture.plan = make_plan(context, spec, picture.changes, size, toolbar_height(context, spec, slot.width));
  return picture;
}

// An edit may give the opened head's vectors a tensor of their own. The selected number is then found in that one.
void follow_renaming(Ui& ui, const Picture& picture) {
  const LaneResults& results = picture.spec.results;
  const std::array now{results.queries, results.keys, results.values};
  for (int i = 0; i < count_of(now); ++i) {
    const HeadColumns before = std::exchange(picture.state.vectors[i], now[i]);
    const std::optional<Cell> pinned = ui.selection.pinned();
    const Tensor* tensor = picture.trace.find(now[i].tensor);
    if (!pinned || pinned->tensor != before.tensor || before.tensor == now[i].tensor || tensor == nullptr) continue;
    const int set = picture.spec.opened.head / (picture.spec.heads * now[i].per_head / tensor->columns());
    const int number = std::min(pinned->at.column % before.per_head, now[i].per_head - 1);
    ui.selection.pin(Cell{tensor->name, {0, pinned->at.row, set * now[i].per_head + number}});
  }
}

// Starts the motion when one token has been written, and forgets what was chosen in another text.
void follow_text(Ui& ui, Picture& picture) {
  State& state = picture.state;
  const LaneGroup& last = picture.spec.groups.back();
  Words tokens;
  for (int lane = 0; lane < count_of(picture.plan.lanes); ++lane) tokens.push_back(picture.label(lane));
  Motion& writing = ui.memory.of<Motions>().writing;
  if (tokens != state.tokens) {
    const bool grew = tokens.size() == state.tokens.size() + 1 && last.written == state.written + 1;
    grew && !ui.playback.reduced_motion && !picture.spec.controls.writes.empty() ? writing.start() : writing.finish();
    state.pick.reset();
    state.near_lane.reset();
    state.key_lane.reset();
  }
  state.tokens = std::move(tokens);
  state.written = last.written;
  const Plan& plan = picture.plan;
  if (state.pick && (!plan.has_results || state.pick->stage >= count_of(plan.stages) ||
                     (plan.level != Level::kModel &&
                      (state.pick->stage != plan.opened || state.pick->head != picture.spec.opened.head + 1))))
    state.pick.reset();
  if (plan.level == Level::kModel) picture.writing = writing.progress();
}

class ArrangedLanes : public ArrangedFigure {
 public:
  ArrangedLanes(const Context& context, const LanesSpec& spec, const Slot& slot)
      : picture_(make_picture(context, spec, slot)),
        camera_("lanes", picture_.plan.body, picture_.plan.body, 4),
        answer_(picture_.plan.answer) {
    if (!plan().narrow) answer_.max.y = answer_.min.y + answer_height(picture_, answer_.height());
    height_ = std::max(plan().foot.max.y, plan().answer.max.y);
    const Group obstacle = spec.obstacle.group();
    if (plan().has_results || obstacle.empty()) return;
    const float width = obstacle_width();
    const float needed = ArrangedGroup(context, obstacle, {width, {width}, 1}).height() + 2 * kObstacleMargin;
    height_ = std::max(height_, room_without_results().min.y + needed);
  }

  float height() const override { return height_; }

  void hit(Ui& ui) override {
    const std::optional<Rect> to_reveal = ui.requests.to_reveal;
    glide(ui, picture_.plan);
    if (std::exchange(picture_.state.level, plan().level) != plan().level) {
      picture_.state.pick.reset();
      camera_.fly_to(ui, plan().body);
    }
    if (!std::exchange(picture_.state.backward, picture_.spec.backward) && picture_.spec.backward) {
      picture_.state.pick.reset();
      if (!ui.playback.reduced_motion) ui.memory.of<Motions>().backward.start();
    }
    follow_text(ui, picture_);
    follow_renaming(ui, picture_);
    draw_toolbar(ui, picture_);
    draw_obstacle(ui);
    // Where the card lies over the lanes it must get the pointer first. Elsewhere Tab should come to it after them.
    if (plan().narrow) draw_card_over_lanes(ui);
    if (plan().has_results) hit_body(ui);
    if (plan().narrow && shows_heads() && !has_strip_) hit_head_row(ui, picture_, plan().foot);
    if (!plan().narrow) draw_aside(ui);
    if (!hides_answer_) hit_answer(ui, picture_, answer_);
    if (hides_answer_) ui.anchor(kName, "next", answer_);
    if (!ui.locator.for_guide()) return;
    // The picture is the first screen, so a step need not scroll to it. A ring round all its lanes would point at
    // nothing.
    if (!ui.platform.is_framed()) ui.requests.to_reveal = to_reveal;
    if (ui.locator.path() == Words{kName, "lanes"} || ui.locator.path() == Words{kName, "bands"})
      ui.places.ringed = true;
  }

  void paint(Ui& ui) override {
    if (ui.is_export) paint_heading(ui, picture_);
    const Rect uncovered = covered_ ? rest_of_body(*covered_) : plan().body;
    ui.paint.push_clip(uncovered);
    camera_.paint(ui, [&] { paint_body(ui); });
    ui.paint.pop_clip();
    if (plan().has_results) paint_answer_link(ui);
    if (plan().has_results && !has_strip_) paint_foot(ui);
    if (!hides_answer_) paint_answer(ui, picture_, answer_);
    if (picture_.writing && *picture_.writing < 0.3F)
      ui.zoomed(camera_.zoom(), [&] { paint_tokens(ui, picture_, best_answer_place(picture_, answer_)); });
  }

 private:
  const Plan& plan() const { return picture_.plan; }
  bool shows_heads() const {
    return plan().has_results && (plan().level == Level::kLayer || plan().level == Level::kHead);
  }

  Rect head_row() const {
    const Range stage = picture_.opened().along;
    const float end = plan().parts.contains(Part::kSum) ? plan().parts.at(Part::kSum).high : stage.high;
    return plan().frame.rect({stage.low + 14, std::max(end - 12, stage.low + 200)},
                             {plan().under.low + (plan().tight ? 0.0F : 8.0F), plan().under.high - 2});
  }

  Rect rest_of_body(const Rect& cover) const {
    Rect rest = plan().body;
    (cover.min.y <= rest.min.y ? rest.min.y : rest.max.y) = cover.min.y <= rest.min.y ? cover.max.y : cover.min.y;
    return rest;
  }

  void hit_body(Ui& ui) {
    camera_.hit(ui, [&] {
      hit_tokens(ui, picture_);
      hit_stages(ui, picture_);
      if (plan().level == Level::kModel) (picture_.spec.backward ? hit_backward : hit_model)(ui, picture_);
      if (plan().level == Level::kLayer) hit_layer(ui, picture_);
      if (plan().level == Level::kHead) hit_head(ui, picture_);
      if (plan().level == Level::kNumbers) hit_numbers(ui, picture_);
      if (shows_heads() && !plan().narrow) hit_head_row(ui, picture_, head_row());
    });
    ui.anchor(kName, "lanes", plan().body);
    ui.zoomed(camera_.zoom(), [&] {
      if (plan().level == Level::kModel && picture_.spec.backward)
        return hit_backward_lines(ui, picture_, camera_.background());
      if (plan().level == Level::kModel) hit_lines(ui, picture_, camera_.background());
      if (plan().level == Level::kLayer) hit_head_lines(ui, picture_, camera_.background());
    });
  }

  void paint_body(Ui& ui) const {
    if (plan().has_results) {
      paint_columns(ui, picture_);
      if (plan().level == Level::kModel) paint_model(ui, picture_);
      if (plan().level == Level::kLayer) paint_layer(ui, picture_);
      if (plan().level == Level::kHead) paint_head(ui, picture_);
      if (plan().level == Level::kNumbers) paint_numbers(ui, picture_);
      if (shows_heads() && !plan().narrow) paint_head_row(ui, picture_, head_row());
    } else {
      paint_lanes(ui, picture_);
    }
    paint_tokens(ui, picture_, best_answer_place(picture_, answer_));
    for (const auto& [hit, rect] : picture_.focusable) ui.focus_ring(hit, inset(rect, 2), 5);
  }

  // The answering lane runs on to the likeliest token.
  void paint_answer_link(Ui& ui) const {
    if (plan().narrow || !picture_.trace.has(picture_.spec.answer.probabilities) || picture_.writing) return;
    const Point start(plan().body.max.x - 1,
                      camera_.zoom().to_screen(Point(0, picture_.across(picture_.answer_lane()))).y);
    if (start.y < plan().body.min.y || start.y > plan().body.max.y) return;
    ui.paint.bands(std::array{Band{start, best_answer_place(picture_, answer_), 3.5F, ui.theme.accent, false, true}});
  }

  void paint_foot(Ui& ui) const {
    if (plan().level == Level::kModel) return paint_model_legend(ui, picture_);
    if (plan().level == Level::kNumbers) return paint_formula(ui, picture_);
    if (plan().narrow) return paint_head_row(ui, picture_, plan().foot);
    Rect row = inset(plan().foot, 0, 3);
    for (const float level : {-1.0F, -0.4F, 0.0F, 0.4F, 1.0F})
      ui.paint.fill(inset(cut_left(row, 12), 0, 5), signed_fill(ui.theme, level), 0);
    cut_left(row, 8);
    paint_fitting(
        ui, row,
        {ui.text(plan().level == Level::kLayer ? "lanes.layer-key" : "lanes.head-key"), ui.text("lanes.sign-key")},
        font::kSmall, ui.theme.muted);
  }

  Rect room_without_results() const {
    Rect room = joined(plan().body, plan().answer);
    if (!plan().lanes.empty()) (plan().frame.downward ? room.min.y : room.min.x) = plan().labels.high + 22;
    return room;
  }
  float obstacle_width() const { return std::min(room_without_results().width() - 2 * kObstacleMargin, 560.0F); }

  // With nothing to show it stands in the lanes' place. Otherwise it takes the place of the foot.
  void draw_obstacle(Ui& ui) {
    const Group figures = picture_.spec.obstacle.group();
    if (figures.empty()) return;
    has_strip_ = plan().has_results;
    hides_answer_ = plan().narrow && has_strip_ && !picture_.trace.has(picture_.spec.answer.probabilities);
    Rect room = has_strip_ ? plan().foot : room_without_results();
    if (hides_answer_) room = joined(room, plan().answer);
    const float width = has_strip_ ? room.width() : obstacle_width();
    ArrangedGroup group(ui, figures, {width, {width}, 1});
    const Point centred(width, std::min(group.height(), room.height() - 2 * kObstacleMargin));
    Rect place = box(floored(room.center() - centred / 2), width, group.height());
    if (has_strip_) place = box(room.min.x, room.max.y - group.height(), width, group.height());
    if (has_strip_ && place.min.y < plan().body.max.y) covered_ = place;
    if (!has_strip_) ui.paint.fill(inset(place, -kObstacleMargin), mix(ui.theme.card, ui.theme.accent_soft, 0.5F), 12);
    ui.anchor(kName, "obstacle", place);
    draw_figure(ui, group, place.min);
  }

  // At the end of the picture that is further from what was picked.
  void draw_card_over_lanes(Ui& ui) {
    if (!picture_.state.pick) return;
    const Rect& body = plan().body;
    const float height = card_height(ui, picture_, body.width());
    const int stage = picture_.state.pick->stage;
    const bool on_top =
        plan().level == Level::kModel && stage >= 0 && middle(plan().stages[stage].along) > body.center().y;
    covered_ = box(0, on_top ? body.min.y : body.max.y - height, body.width(), height);
    draw_card(ui, picture_, inset(*covered_, 1));
  }

  // Under the answer: the card of what has been picked, or else the learner's changes.
  void draw_aside(Ui& ui) {
    Rect column = plan().answer;
    const bool has_column = column.width() > 0;
    if (!has_column) column = {plan().body.max.x - 200, plan().body.min.y, plan().body.max.x, plan().body.max.y};
    if (picture_.state.pick) {
      const float height = card_height(ui, picture_, column.width() + 8);
      if (has_column)
        answer_.max.y = answer_.min.y + answer_height(picture_, std::max(column.height() - height, 98.0F));
      draw_card(ui, picture_,
                box(column.min.x - 6, has_column ? answer_.max.y : column.min.y, column.width() + 6, height));
    } else if (has_column) {
      draw_change_list(ui, picture_, {answer_.bottom_left() + Point(0, 4), column.max});
    }
  }

  Picture picture_;
  Camera camera_;
  Rect answer_;
  float height_ = 0;
  std::optional<Rect> covered_;  // the end of the body that a card lies over
  bool has_strip_ = false;       // the obstacle stands in the foot's place
  bool hides_answer_ = false;    // and on a phone in that of an answer that is not known
};

class LanesFigure : public Figure {
 public:
  LanesFigure(LanesSpec spec, bool has_lines) : spec_(std::move(spec)), has_lines_(has_lines) {}

  Extent measure(const Context& /*context*/, Room room) const override {
    return {std::min(room.width, 640.0F), room.width};
  }
  std::unique_ptr<ArrangedFigure> arrange(const Context& context, const Slot& slot) const override {
    return std::make_unique<ArrangedLanes>(context, spec_, slot);
  }
  Json outline(const Outliner& out) const override {
    Json json = outline_of(out, spec_);
    json["source"] = out.text(spec_.source);
    return json;
  }
  bool fills_stage() const override { return true; }
  bool has_control(const std::string& parameter) const override {
    return parameter == "level" || parameter == "numbers" || parameter == spec_.controls.text ||
           (parameter == "other_prompt" && !spec_.controls.text.empty());
  }
  bool changes(const std::string& parameter) const override {
    return has_control(parameter) || parameter == "edits" || parameter == "cut" || parameter == "patch" ||
           parameter == "ablate" || parameter == "swept";
  }
  bool holds(const Context& /*context*/, const Locator& locator) const override {
    return is_named(locator.path().front());
  }
  std::string tensor() const override { return has_lines_ ? spec_.groups.back().own.moved : ""; }

 private:
  LanesSpec spec_;
  bool has_lines_;
};

}  // namespace
}  // namespace dikkat::lanes

namespace dikkat {

Figure& add_lanes(Panel& panel, LanesSpec spec) {
  const Facts facts{{"token", spec.answer.target}};
  const bool has_lines = panel.trace->has(spec.groups.back().own.moved);
  Figure& figure = panel.add("lanes", std::make_unique<lanes::LanesFigure>(std::move(spec), has_lines), facts);
  figure.name = lanes::kName;
  return figure;
}

}  // namespace dikkat
