// What a learner sees without scrolling: the cause, the effect, and the inspector beside what was clicked.
#include <imgui_internal.h>

#include "canvas.hpp"
#include "workspace/examples.hpp"

using namespace dikkat;

namespace {

constexpr std::array<Point, 3> kScreens{{{1366, 768}, {1366, 625}, {390, 720}}};

void come_to_rest(App& app) {
  for (app.frame(0.016); app.busy();) app.frame(0.1);
}

void show_on(App& app, Point screen) {
  ImGui::GetIO().DisplaySize = screen;
  app.set_scroll(0);
  come_to_rest(app);
}

// Why `path` cannot be seen whole; empty if it can. Every layer but the page counts as a cover.
std::string hindrance(App& app, const Words& path, std::string_view own_layer = "page") {
  const float scroll = app.scroll();
  const std::optional<Rect> rect = app.locate(path);
  if (!rect) return "is not found";
  if (app.scroll() != scroll) return "needs scrolling";
  if (!Rect({0, 0}, ImGui::GetIO().DisplaySize).contains(*rect)) return "is off the screen";
  bool above = false;
  for (const ImGuiWindow* layer : ImGui::GetCurrentContext()->Windows) {
    const Rect cover(layer->Pos, Point(layer->Pos) + Point(layer->Size));
    if (above && layer->Active && cover.overlaps(*rect)) return std::string("is under ") + layer->Name;
    above = above || layer->Name == own_layer;
  }
  return "";
}

void click(App& app, Point place) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMousePosEvent(place.x, place.y);
  for (const bool down : {true, false}) {
    io.AddMouseButtonEvent(0, down);
    app.frame(0.5);
  }
  come_to_rest(app);
}

Words path_of(const Cell& cell) {
  return {cell.tensor, std::to_string(cell.at.plane), std::to_string(cell.at.row), std::to_string(cell.at.column)};
}

void open_example(App& app, const Lab& lab, const std::string& language) {
  Scene scene{example_for(lab, language), Params(view_settings())};
  scene.view.set("lang", language);
  app.load(scene);
}

}  // namespace

TEST_CASE("cause and effect are on screen together, in every lab, step, language and size" *
          doctest::test_suite("sweeps")) {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  app.playback().reduced_motion = true;
  for (const Lab& lab : labs()) {
    for (const std::string& language : languages()) {
      open_example(app, lab, language);
      for (int step = 0; step <= count_of(app.workspace().guide()); ++step) {
        if (step > 0) app.workspace().go_to_step(step);
        for (const Point screen : kScreens) {
          INFO(lab.id, ", step ", step, ", ", language, ", ", screen.x, " x ", screen.y);
          show_on(app, screen);
          CHECK(app.scroll() == 0);
          CHECK(hindrance(app, {"cause"}) == "");
          CHECK(hindrance(app, {"effect"}) == "");
        }
      }
    }
  }
}

TEST_CASE("the inspector is in view, and covers neither the selection nor the effect" * doctest::test_suite("sweeps")) {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  app.playback().reduced_motion = true;
  for (const Lab& lab : labs()) {
    for (const std::string& language : languages()) {
      for (const Point screen : kScreens) {
        open_example(app, lab, language);
        show_on(app, screen);
        const Layout layout = whole_layout(*app.workspace().trace(), app.workspace().params());
        const Words cell = path_of(layout.suggestion.value_or(Cell()));
        for (const Words& clicked : {Words{"effect"}, cell}) {
          INFO(lab.id, ", ", join(clicked, "."), ", ", language, ", ", screen.x, " x ", screen.y);
          const std::optional<Rect> effect = app.locate({"effect"});
          const float scroll = app.scroll();
          const Point place = middle_of(app, clicked);
          click(app, place);
          if (clicked == cell) CHECK(app.pinned_cell());
          if (!app.pinned_cell()) continue;
          CHECK(hindrance(app, {"inspector"}, "inspector") == "");
          const Rect card = app.locate({"inspector"}).value_or(Rect());
          CHECK(!card.overlaps(around(place, 6)));
          Rect watched = effect.value_or(Rect());
          watched.move_by({0, scroll - app.scroll()});
          CHECK(!card.overlaps(watched));
          click(app, middle_of(app, {"inspector", "close"}));
          CHECK(!app.pinned_cell());
        }
      }
    }
  }
}

TEST_CASE("Page Up, Page Down and the arrows move through a presented lesson, and Escape ends it") {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  app.load(scene_from_link("lab=attention&present=true"));
  show_on(app, {1920, 1080});
  const auto step_after = [&](ImGuiKey key) {
    for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(key, down);
    come_to_rest(app);
    return app.workspace().step_number();
  };
  CHECK(step_after(ImGuiKey_PageDown) == 1);
  CHECK(step_after(ImGuiKey_RightArrow) == 2);
  CHECK(step_after(ImGuiKey_DownArrow) == 3);
  CHECK(step_after(ImGuiKey_PageUp) == 2);
  CHECK(step_after(ImGuiKey_LeftArrow) == 1);
  CHECK(hindrance(app, {"cause"}) == "");
  CHECK(hindrance(app, {"effect"}) == "");
  CHECK(step_after(ImGuiKey_Escape) == 1);
  CHECK(!app.workspace().view().flag("present"));
}

TEST_CASE("one figure alone on a projector is three times its usual size") {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  for (const std::string view : {"show=figure.weights", "present=true&presented=weights"}) {
    INFO(view);
    app.load(scene_from_link("lab=self-attention&" + view));
    show_on(app, {1920, 1080});
    CHECK(app.locate({"weights", "0", "0", "0"}).value_or(Rect()).height() > 3 * 30);
    CHECK(hindrance(app, {"weights"}) == "");
  }
}
