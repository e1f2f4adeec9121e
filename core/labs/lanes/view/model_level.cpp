// The whole model: embeddings, then every layer's lines and dots, with the guess so far under each.
#include <algorithm>

#include "labs/lanes/view/cells.hpp"
#include "labs/lanes/view/lines.hpp"
#include "math/statistics.hpp"

namespace dikkat::lanes {
namespace {

CellRows embedding_strips(const Picture& picture, int group) {
  return strips(picture, whole_vectors(picture, picture.spec.groups[group].vectors), group, picture.plan.vectors);
}

// The stages after which the answering lane makes a guess.
std::vector<int> guessing_stages(const Picture& picture) {
  std::vector<int> found;
  for (int i = 0; picture.trace.has(picture.spec.answer.guesses) && i < count_of(picture.plan.stages); ++i) {
    const Stage& stage = picture.plan.stages[i];
    if (stage.group == picture.spec.answer.group && stage.has_mlp && !stage.folded && picture.is_known(stage))
      found.push_back(i);
  }
  return found;
}

Rect guess_rect(const Picture& picture, int index) {
  const Plan& plan = picture.plan;
  const Stage& stage = plan.stages[index];
  return plan.frame.rect({plan.stages[stage.source != stage.group ? index - 1 : index].along.low, stage.along.high},
                         plan.under);
}

Rect sweep_rect(const Picture& picture, int stage, int lane) {
  const Plan& plan = picture.plan;
  return inset(plan.frame.rect(stage < 0 ? plan.vectors : plan.stages[stage].along, plan.lanes[lane].across),
               stage < 0 ? -1 : 2, 1);
}

// What can be picked in a stage, in the order of the arrow keys: its lines from the strongest, then its dots.
std::vector<Pick> picks_in(const Ui& ui, const Picture& picture, int stage) {
  std::vector<Pick> picks;
  for (const Line& line : lines_of(ui, picture).shown) {
    if (line.pick.stage == stage) picks.insert(picks.begin(), line.pick);
  }
  for (const Pick& cut : cut_lines(picture)) {
    if (cut.stage == stage && std::ranges::count(picks, cut) == 0) picks.push_back(cut);
  }
  const Stage& own = picture.plan.stages[stage];
  for (const int lane : own.has_mlp ? picture.open_lanes(own.group) : std::vector<int>())
    picks.push_back({stage, lane});
  return picks;
}

std::optional<Pick> pick_at(const Ui& ui, const Picture& picture, Point point) {
  const Plan& plan = picture.plan;
  const float reach = (Input::touch() ? 14 : 6) / ui.input.zoom.factor;
  const bool sweeping = picture.trace.has(picture.spec.sweep);
  std::optional<Pick> best;
  float least = reach;
  const auto offer = [&](const Pick& pick, float away) {
    if (away < least) best = pick;
    least = std::min(least, away);
  };
  for (int stage = 0; stage < count_of(plan.stages); ++stage) {
    const Stage& own = plan.stages[stage];
    if (own.folded || !own.has_mlp) continue;
    for (const int lane : picture.open_lanes(own.group)) {
      if (sweeping && sweep_rect(picture, stage, lane).contains(point)) return Pick{stage, lane};
      offer({stage, lane}, 2 * distance(dot_of(picture, stage, lane), point) - 12);
    }
  }
  const auto offer_line = [&](const Pick& pick, float moved, float strength) {
    const Band band = band_of(picture, pick, moved);
    // Where lines overlap, the darker wins.
    if (inset(band.bounds(), -reach).contains(point))
      offer(pick, std::max(band.distance_to(point), -1.0F) - strength * reach * 0.8F);
  };
  for (const Line& line : lines_of(ui, picture).shown) offer_line(line.pick, line.moved, line.strength);
  for (const Pick& cut : cut_lines(picture)) offer_line(cut, 0, 0.5F);
  return best;
}

// ("stream", "line.10.10.5") is a place where a press picks that line, and ("stream", "dot.4.5") that dot.
std::string part_for(const Pick& pick) {
  const std::string place = std::to_string(pick.stage + 1) + "." + std::to_string(pick.to + 1);
  return pick.is_line() ? "line." + place + "." + std::to_string(pick.from + 1) : "dot." + place;
}

void anchor_picks(Ui& ui, const Picture& picture) {
  if (picture.state.pick) ui.places.picked = {kName, part_for(*picture.state.pick)};
  const Words& path = ui.locator.path();
  for (int stage = 0; path.size() > 1 && path.front() == kName && stage < count_of(picture.plan.stages); ++stage) {
    for (const Pick& pick : picks_in(ui, picture, stage)) {
      const std::string part = part_for(pick);
      if (!ui.locator.wants(kName, part)) continue;
      Point place = dot_of(picture, stage, pick.to);
      for (int step = 2; pick.is_line() && step < 19 && pick_at(ui, picture, place) != pick; ++step)
        place = floored(band_of(picture, pick, 0).at(share(step, 20)));
      // A line can lie under others all the way.
      if (!pick.is_line() || pick_at(ui, picture, place) == pick) ui.found(around(place, 5));
    }
  }
}

// How strongly each line feeds the lit lane, directly or through others. The lines are in the order of `Lines::shown`.
std::vector<float> flow_into(const Picture& picture, const Lines& lines, int lit) {
  std::vector<float> flow(lines.shown.size());
  std::vector<float> reach(picture.plan.lanes.size());
  reach[lit] = 1;
  for (int stage = count_of(picture.plan.stages) - 1; stage >= 0; --stage) {
    std::vector<float> earlier = reach;
    for (int i = 0; i < count_of(flow); ++i) {
      const Line& line = lines.shown[i];
      if (line.pick.stage != stage) continue;
      flow[i] = reach[line.pick.to];
      earlier[line.pick.from] = std::max(earlier[line.pick.from], flow[i] * clamped(line.moved * 2, 0.2F, 0.45F));
    }
    reach = std::move(earlier);
  }
  return flow;
}

Color line_colour(const Theme& theme, float strength) {
  const float level = std::pow(saturate((strength - 0.08F) / 0.92F), 0.7F);
  return faded(mix(theme.faint, theme.accent, saturate(level * 2.2F)), interpolate(0.26F, 0.95F, level));
}

void paint_all_lines(Ui& ui, const Picture& picture) {
  const Lines& lines = lines_of(ui, picture);
  const std::vector<float> flow =
      picture.lit_lane ? flow_into(picture, lines, *picture.lit_lane) : std::vector<float>();
  const int newest = count_of(picture.plan.lanes) - 1;
  std::vector<Band> bands;
  std::vector<Band> on_top;
  for (int i = 0; i < count_of(lines.shown); ++i) {
    const Line& line = lines.shown[i];
    Band band = band_of(picture, line.pick, line.moved);
    band.color = line_colour(ui.theme, line.strength);
    if (picture.trace.has(picture.spec.sweep)) band.color = faded(band.color, 0.35F);
    if (!flow.empty()) band.color = flow[i] > 0 ? faded(ui.theme.accent, 0.75F * flow[i]) : faded(ui.theme.faint, 0.1F);
    if (picture.writing && line.pick.to != newest) band.color = line_colour(ui.theme, 0);
    if (picture.writing && line.pick.to == newest)
      band.color =
          faded(ui.theme.accent, 0.7F * saturate((picture.front() - picture.plan.frame.along(band.from)) / 40));
    bands.push_back(band);
    if (line.pick != picture.state.pick && line.pick != picture.pointed) continue;
    on_top.insert(on_top.end(), 2, band);
    on_top.end()[-2].width += 5;
    on_top.end()[-2].color = ui.theme.card;
    on_top.back().width = std::max(band.width, 3.0F);
    on_top.back().color = ui.theme.text;
  }
  bands.insert(bands.end(), on_top.begin(), on_top.end());
  ui.paint.bands(bands);
  for (const Pick& cut : cut_lines(picture)) paint_cut(ui, band_of(picture, cut, 0));
}

void paint_dots(Ui& ui, const Picture& picture) {
  const Plan& plan = picture.plan;
  const float largest = clamped(plan.pitch() * 0.16F, 3.0F, 6.5F);
  for (int index = 0; index < count_of(plan.stages); ++index) {
    const Stage& stage = plan.stages[index];
    const Tensor* shares = picture.trace.find(picture.spec.groups[stage.group].feed_forward);
    if (shares == nullptr || stage.folded || !stage.has_mlp || !picture.is_known(stage)) continue;
    for (const int lane : picture.open_lanes(stage.group)) {
      const Point place = dot_of(picture, index, lane);
      if (lane + 1 == count_of(plan.lanes) && plan.frame.along(place) > picture.front()) continue;
      const float radius = interpolate(1.2F, largest, saturate(shares->values(stage.layer, plan.lanes[lane].token)));
      ui.paint.dot(place, radius + 1.2F, ui.theme.card);
      ui.paint.dot(place, radius, lane == picture.answer_lane() ? ui.theme.accent : ui.theme.faint);
    }
  }
  for (const Patch& patch : picture.changes.patches) {
    if (patch.layer > count_of(plan.stages) || patch.position > count_of(plan.lanes)) continue;
    const Point place = dot_of(picture, patch.layer - 1, patch.position - 1);
    ui.paint.polygon(std::array{place - Point(0, 9), place + Point(9, 0), place + Point(0, 9), place - Point(9, 0)},
                     ui.theme.danger);
    ui.paint.dot(place, 2.5F, ui.theme.card);
  }
  for (const std::optional<Pick>& pick : {picture.state.pick, picture.pointed}) {
    if (pick && !pick->is_line()) ui.paint.ring(dot_of(picture, pick->stage, pick->to), 10, ui.theme.text, 2);
  }
}

// The most that the chance has fallen by so far. It counts as at least a fifth of the chance, or the first small falls
// would be painted in full.
float largest_fall(const Picture& picture) {
  const float unswept = picture.trace[picture.spec.unswept].at({});
  float fall = std::max(unswept / 5, 1e-30F);
  for (const float chance : picture.trace[picture.spec.sweep].values.flat())
    fall = unswept - chance > fall ? unswept - chance : fall;
  return fall;
}

void paint_sweep(Ui& ui, const Picture& picture) {
  const Tensor* sweep = picture.trace.find(picture.spec.sweep);
  if (sweep == nullptr) return;
  const float full = largest_fall(picture);
  for (int row = 0; row < sweep->rows(); ++row) {
    for (int lane = 0; lane < sweep->columns(); ++lane) {
      const float fall = picture.trace[picture.spec.unswept].at({}) - sweep->values(row, lane);
      if (!std::isnan(fall))
        ui.paint.fill(sweep_rect(picture, row - 1, lane), signed_fill(ui.theme, std::max(fall / full, 0.05F)), 4);
    }
  }
}

void paint_guess(Ui& ui, const Picture& picture, int index, float most) {
  const Theme& theme = ui.theme;
  const LaneAnswer& answer = picture.spec.answer;
  const int layer = picture.plan.stages[index].layer;
  const std::string guess = picture.trace[answer.guesses].column_axis.label(layer);
  const bool is_target = guess == answer.target;
  Rect rect = guess_rect(picture, index);
  if (picture.plan.frame.downward)
    return ui.paint.label(inset(rect, 2, 0), guess, font::kSmall.bolder(is_target),
                          is_target ? theme.accent : theme.muted);
  const bool tight = picture.plan.tight;
  rect = inset(rect, 3, tight ? 3 : 8);
  const Font font = (text_width(guess, font::kHeading) > rect.width() ? font::kSmall : font::kBody).bolder(is_target);
  ui.paint.label(box(rect.min, rect.width(), 22), guess, font, is_target ? theme.accent : theme.text, Align::kCenter);
  const Tensor* chances = picture.trace.find(answer.target_by_layer);
  if (chances == nullptr) return;
  const Index at{0, 0, layer};
  const Rect bar = box(rect.center().x - std::min(rect.width() / 2 - 6, 40.0F), rect.min.y + 31,
                       std::min(rect.width() - 12, 80.0F), 6);
  if (!tight) ui.paint.fill(bar, theme.border, 3);
  if (!tight && chances->at(at) > 0.002F * most)
    ui.paint.fill(box(bar.min, std::max(bar.width() * chances->at(at) / most, 2.0F), 6), theme.accent, 3);
  const Rect number = box(rect.min.x, rect.max.y - 17, rect.width(), 17);
  ui.paint.label(number, share_text(ui, *chances, at), font::kSmall, theme.muted, Align::kCenter);
  if (shown_in(ui, chances->name) == at) ui.paint.outline(number, theme.text, 4, 1.5F);
}

void paint_guesses(Ui& ui, const Picture& picture) {
  const Plan& plan = picture.plan;
  const std::vector<int> stages = guessing_stages(picture);
  const Tensor* chances = picture.trace.find(picture.spec.answer.target_by_layer);
  const float most = chances != nullptr ? std::max(largest_magnitude(chances->values), 1e-9F) : 1;
  for (const int stage : stages) {
    if (plan.stages[stage].along.high < picture.front()) paint_guess(ui, picture, stage, most);
  }
  if (stages.empty() || plan.frame.downward) return;
  const Rect margin = inset(Rect(0, plan.under.low, guess_rect(picture, stages.front()).min.x - 10, plan.under.high), 0,
                            plan.tight ? 3 : 8);
  paint_fitting(ui, box(margin.min, margin.width(), 22), {ui.text("lanes.guess"), ui.text("lanes.guess-short")},
                font::kSmall, ui.theme.muted, Align::kRight);
  if (chances != nullptr)
    paint_fitting(
        ui, box(0, margin.max.y - (plan.tight ? 17.0F : 27.0F), margin.width(), 17),
        {ui.text("lanes.chance", {{"token", picture.spec.answer.target}}), "“" + picture.spec.answer.target + "”"},
        font::kSmall, ui.theme.muted, Align::kRight);
}

void paint_model_titles(Ui& ui, const Picture& picture) {
  const Plan& plan = picture.plan;
  const LanesSpec& spec = picture.spec;
  if (plan.frame.downward) return;
  const auto line = [&](Range along, int row) {
    return plan.frame.rect(along, centred(plan.headings.low + 9 + 18 * real(row), 18));
  };
  ui.paint.label(line(plan.labels, 0), ui.text("lanes.tokens"), font::kLabel, ui.theme.text, Align::kCenter);
  const Range wider{plan.vectors.low - 8, plan.vectors.high + 8};
  ui.paint.label(line(wider, 0), ui.text(spec.backward ? "lanes.gradients" : "lanes.vectors"), font::kLabel,
                 ui.theme.text, Align::kCenter);
  ui.paint.label(line(wider, 1), some_of(ui, numbers_in(embedding_strips(picture, 0)), spec.width), font::kSmall,
                 ui.theme.muted, Align::kCenter);
  for (int group = 0; group < count_of(spec.groups); ++group) {
    const auto first = std::ranges::find(plan.stages, group, &Stage::group);
    const auto next = std::ranges::find(plan.stages, group + 1, &Stage::group);
    Rect rect = line({first->along.low + 8, next == plan.stages.end() ? plan.end() : next->along.low - 8}, 0);
    const std::string kind = spec.groups.size() == 1 ? "layers" : (group == 0 ? "encoder" : "decoder");
    const std::string title =
        ui.text("lanes." + kind + ".title", {{"count", std::to_string(spec.groups[group].layers)}});
    ui.paint.label(cut_left(rect, std::min(text_width(title, font::kLabel) + 12, rect.width())), title, font::kLabel,
                   ui.theme.text);
    std::string how = "lanes." + kind + ".how";
    if (spec.parallel) how = "lanes.layers.parallel";
    if (spec.groups[group].written > 0 && !spec.controls.writes.empty() && spec.groups.size() == 1)
      how = "lanes.layers.cached";
    if (spec.backward) how = "lanes.layers.backward";
    paint_fitting(ui, rect, {ui.text(how)}, font::kSmall, ui.theme.muted);
  }
}

// Two sample lines, and what their difference means.
void paint_key(Ui& ui, Rect& row, const std::array<Band, 2>& samples, const std::string& text, bool small) {
  const float sample = small ? 12 : 26;
  if (row.width() < 2 * sample + 10 + text_width(text, font::kSmall)) return;
  for (const Band& band : samples) {
    const Rect place = cut_left(row, sample + 3);
    ui.paint.fill(box(place.min.x, place.center().y - band.width / 2, sample, band.width), band.color, band.width / 2);
  }
  cut_left(row, 4);
  ui.paint.label(cut_left(row, std::min(text_width(text, font::kSmall) + (small ? 10.0F : 26.0F), row.width())), text,
                 font::kSmall, ui.theme.muted);
}

// `key` is the wording for the lines, of which there are three lengths.
std::string hidden_note(const Ui& ui, const Picture& picture, const char* key) {
  const Plan& plan = picture.plan;
  Words notes{ui.text(key, {{"share", percent_text(ui, lines_of(ui, picture).threshold, 1)}})};
  if (plan.folded_lanes > 0)
    notes.push_back(ui.text("lanes.folded-lanes", {{"count", std::to_string(plan.folded_lanes)}}));
  if (plan.folded_layers > 0)
    notes.push_back(ui.text("lanes.folded-layers", {{"count", std::to_string(plan.folded_layers)}}));
  return join(notes, " · ");
}

}  // namespace

void hit_model(Ui& ui, Picture& picture) {
  const Plan& plan = picture.plan;
  CellRows rows;
  for (int group = 0; group < count_of(picture.spec.groups); ++group)
    std::ranges::move(embedding_strips(picture, group), std::back_inserter(rows));
  if (const CellHit found = hit_cells(ui, picture, "embeddings", rows, false);
      found.hit.clicked && found.row != nullptr) {
    if (picture.trace.has(picture.spec.sweep) && found.hit.tapped) {
      picture.state.pick = Pick{-1, found.row->lane};
    } else {
      picture.open(ui, Level::kNumbers, picture.spec.opened, {{"numbers", std::string("embeddings")}});
    }
  }
  const std::vector<int> stages = guessing_stages(picture);
  if (stages.empty()) return;
  const Hit hit =
      ui.item(kName, "guesses", joined(guess_rect(picture, stages.front()), guess_rect(picture, stages.back())), false);
  hit.point();
  for (const int stage : stages) {
    const Rect rect = guess_rect(picture, stage);
    ui.anchor(kName, "guess." + std::to_string(plan.stages[stage].layer + 1), rect);
    const Cell chance{picture.spec.answer.target_by_layer, {0, 0, plan.stages[stage].layer}};
    const bool has_number = !plan.frame.downward && picture.trace.has(chance.tensor);
    const Rect number(rect.min.x, rect.max.y - 26, rect.max.x, rect.max.y);
    if (has_number) register_cell(ui, chance, number);
    if (has_number && number.contains(ui.input.pointer())) {
      select_by_pointer(ui, hit, chance);
    } else if (hit.tapped && rect.contains(ui.input.pointer())) {
      picture.state.pick.reset();
      picture.open(ui, Level::kModel, picture.place_at(stage));
    }
  }
}

void hit_lines(Ui& ui, Picture& picture, const Hit& background) {
  const Plan& plan = picture.plan;
  std::optional<Pick>& pick = picture.state.pick;
  anchor_picks(ui, picture);
  const Point pointer = ui.input.pointer();
  if (background.hovered && !Input::touch() && !background.held) picture.pointed = pick_at(ui, picture, pointer);
  if (picture.pointed) background.point();
  if (background.tapped) pick = pick_at(ui, picture, pointer);
  for (int stage = 0; background.tapped && stage < count_of(plan.stages); ++stage) {
    if (!plan.frame.rect(plan.stages[stage].along, plan.field).contains(pointer)) continue;
    if (plan.stages[stage].folded) picture.state.near_stage = stage;
    if (background.double_tapped) picture.open(ui, Level::kLayer, picture.place_at(stage));
  }
  if (background.clicked && !background.tapped)
    picture.open(ui, Level::kLayer, picture.place_at(pick ? std::max(pick->stage, 0) : plan.opened));
  std::optional<Offset> arrow = background.focused ? ui.input.arrow() : std::nullopt;
  if (!arrow) return;
  if (plan.frame.downward) arrow = Offset(arrow->y, arrow->x);
  const int stage = clamped(pick ? pick->stage + arrow->x : plan.opened, 0, count_of(plan.stages) - 1);
  if (plan.stages[stage].folded) picture.state.near_stage = stage;
  const std::vector<Pick> picks = picks_in(ui, picture, stage);
  const auto at = static_cast<int>(std::ranges::find(picks, pick.value_or(Pick{-2})) - picks.begin());
  if (!picks.empty()) pick = picks[at == count_of(picks) ? 0 : (at + arrow->y + count_of(picks)) % count_of(picks)];
}

void paint_model(Ui& ui, const Picture& picture) {
  const Plan& plan = picture.plan;
  paint_sweep(ui, picture);
  paint_lanes(ui, picture);
  if (picture.spec.backward) {
    paint_backward(ui, picture);
  } else {
    for (int group = 0; group < count_of(picture.spec.groups); ++group)
      paint_strips(ui, embedding_strips(picture, group));
    paint_all_lines(ui, picture);
    paint_dots(ui, picture);
  }
  paint_guesses(ui, picture);
  paint_model_titles(ui, picture);
  for (const Stage& stage : plan.stages) {
    if (!picture.is_known(stage))
      ui.paint.label(plan.frame.rect(stage.along, plan.under), "?", font::kBody, ui.theme.muted, Align::kCenter);
  }
  if (picture.writing && picture.front() > plan.labels.high) {
    const Point head = plan.frame.at(picture.front(), picture.across(count_of(plan.lanes) - 1));
    ui.paint.dot(head, 13, faded(ui.theme.accent, 0.2F));
    ui.paint.dot(head, 7, ui.theme.accent);
  }
}

void paint_model_legend(Ui& ui, const Picture& picture) {
  const Plan& plan = picture.plan;
  const Theme& theme = ui.theme;
  Rect row = plan.narrow ? box(plan.foot.min, plan.foot.width(), 17) : inset(plan.foot, 0, 3);
  if (picture.spec.shows_loss) return paint_loss(ui, picture, row);
  if (picture.spec.backward) {
    const Color red = faded(theme.danger, 0.5F);
    return paint_key(ui, row, {Band{.width = 1.5F, .color = red}, Band{.width = 8, .color = red}},
                     ui.text(row.width() < 620 ? "lanes.backward-key-short" : "lanes.backward-key"), row.width() < 620);
  }
  const bool has_room = plan.foot.width() >= 900 && plan.folded_lanes + plan.folded_layers == 0;
  const std::string note = hidden_note(ui, picture, has_room ? "lanes.hidden" : "lanes.hidden-short");
  if (plan.narrow) {
    const Facts& facts = picture.spec.source.facts;
    const auto origin = std::ranges::find(facts, "@source", &Facts::value_type::first);
    const std::string source = ui.text(picture.spec.source) + " · ";
    const std::string least = hidden_note(ui, picture, "lanes.hidden-shortest");
    const std::string brief = origin != facts.end() ? ui.text(origin->second) + " · " + least : least;
    paint_fitting(ui, box(row.bottom_left(), row.width(), 15), {source + note, source + least, brief, least},
                  font::kSmall, theme.muted);
  } else {
    ui.paint.label(cut_right(row, std::min(text_width(note, font::kSmall), row.width())), note, font::kSmall,
                   theme.muted);
    row.min.x += row.width() > 820 ? plan.vectors.high + 14 : 0;
  }
  if (const Tensor* sweep = picture.trace.find(picture.spec.sweep)) {
    Facts facts = sweep->facts;
    const float unswept = picture.trace[picture.spec.unswept].at({});
    facts.insert(facts.end(),
                 {{"from", share_text(ui, unswept)}, {"to", share_text(ui, unswept - largest_fall(picture))}});
    return paint_key(
        ui, row, {Band{.width = 10, .color = signed_fill(theme, 0.05F)}, Band{.width = 10, .color = theme.positive}},
        ui.text(row.width() < 560 ? "lanes.sweep-key-short" : "lanes.sweep-key", facts), plan.narrow);
  }
  const bool small = row.width() < 620;
  const Color grey = faded(theme.faint, 0.5F);
  paint_key(ui, row, {Band{.width = 1.5F, .color = grey}, Band{.width = 8, .color = grey}},
            ui.text(small ? "lanes.width-short" : "lanes.width"), small);
  const bool coloured = lines_of(ui, picture).coloured;
  if (picture.spec.answer.target.empty() || (!coloured && !picture.trace.is_filling_in())) return;
  std::string colour = small ? "lanes.colour-short" : "lanes.colour";
  if (!coloured) colour = "lanes.colour-coming";
  paint_key(ui, row,
            {Band{.width = 6, .color = line_colour(theme, 0.2F)}, Band{.width = 6, .color = line_colour(theme, 1)}},
            ui.text(colour, {{"token", picture.spec.answer.target}}), small);
}

}  // namespace dikkat::lanes
