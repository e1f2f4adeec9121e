// Lays out every lab at every width, and reads back each piece of text.
#include "ui/page/page.hpp"

#include "canvas.hpp"
#include "ui/map/map.hpp"
#include "ui/stage/shown_layout.hpp"
#include "workspace/guide/presets.hpp"

using namespace dikkat;

namespace {

class TextRecorder : public NullSurface {
 public:
  struct Text {
    Rect rect;
    std::string text;
    const ImDrawList* layer = ImGui::GetWindowDrawList();  // one that floats covers the others on purpose
  };
  std::vector<Text> texts;

  void push_clip(const Rect& rect) override { clip_ = rect; }
  void pop_clip() override { clip_.reset(); }
  bool shows(const Rect& /*rect*/) const override { return true; }
  void text(const PlacedText& line) override {
    const auto& [origin, text, font, color, align, turned] = line;
    const float width = text_width(text, font);
    // The ink, without the room above and below it.
    Rect rect = turned ? inset(box(origin.x, origin.y - width, font.line(), width), 3, 1)
                       : inset(box(origin, width, font.line()), 1, 3);
    if (clip_) rect = {clamped(rect.min, clip_->min, clip_->max), clamped(rect.max, clip_->min, clip_->max)};
    if (rect.width() * rect.height() > 0) texts.push_back({rect, std::string(text)});
  }

 private:
  std::optional<Rect> clip_;
};

std::vector<TextRecorder::Text> page_texts(Platform& platform, LearnerSession& session, const std::string& language,
                                           float width, const Memory& memory, MapModel* map = nullptr) {
  ImGui::GetIO().DisplaySize = {width, 768};
  memory.of<Sidebar>().unfolded = true;
  TextRecorder recorder;
  Painter paint(recorder);
  Playback playback(session.workspace);
  const Layout layout = make_layout(*session.workspace.trace(), session.workspace.params(), session.workspace.view());
  memory.of<Selection>().pin(layout.suggestion);
  for (int pass = 0; pass < 3; ++pass) {
    ImGui::NewFrame();
    recorder.texts.clear();
    Ui ui{{session,
           session.workspace,
           memory,
           language,
           Messages(language, session.workspace.lab().id),
           {{0, 0}, ImGui::GetIO().DisplaySize}},
          playback,
          platform,
          paint,
          paint,
          light_theme()};
    memory.of<Locator>().begin_pass();
    memory.of<Selection>().begin_pass(session.workspace.trace(), 0, std::nullopt);
    map != nullptr ? draw_map(ui, *map, 0) : draw_page(ui, &layout, 0);
    ImGui::EndFrame();
  }
  return recorder.texts;
}

// Every panel is then unfolded, and there is no stage.
void show_all_panels(Workspace& workspace) {
  Words parts;
  for (const Panel& panel : whole_layout(*workspace.trace(), workspace.params()).panels)
    parts.push_back("panel." + panel.name);
  workspace.set_view("show", parts);
}

// Every fault on the page, a line each.
std::string faults(std::vector<TextRecorder::Text> texts, float width, const MessageTable& messages) {
  std::string found;
  std::ranges::sort(texts, {}, [](const auto& text) { return text.rect.min.y; });
  for (auto text = texts.begin(); text != texts.end(); ++text) {
    if (text->rect.min.x < 0 || text->rect.max.x > width) found += "off the page: " + text->text + "\n";
    if (contains(text->text, "{")) found += "unfilled: " + text->text + "\n";
    // A learner's long word may be cut short, and one of our own labels may not.
    if (text->text.ends_with("…") && text->text != "…") {
      const std::string start = text->text.substr(0, text->text.size() - std::string("…").size());
      const auto is_cut = [&](const auto& entry) {
        return !contains(entry.first, "presets") && entry.second.starts_with(start) && entry.second != text->text;
      };
      if (std::ranges::any_of(messages, is_cut)) found += "cut short: " + text->text + "\n";
    }
    for (auto other = text + 1; other != texts.end() && other->rect.min.y < text->rect.max.y; ++other) {
      if (text->layer == other->layer && text->rect.overlaps(other->rect))
        found += "overlap: " + text->text + " and " + other->text + "\n";
    }
  }
  return found;
}

}  // namespace

TEST_CASE("no text is missing, clipped or overlapping, in any lab, example, language or width") {
  HeadlessPlatform platform;
  const App app(platform);
  LearnerSession session;
  for (const std::string& language : languages()) {
    for (const Lab& lab : labs()) {
      for (const Preset& preset : brief_presets(lab, language)) {
        session.lesson.load({preset.params, Params(view_settings())});
        session.finish();
        for (const bool unfolded : {false, true}) {
          if (unfolded) show_all_panels(session.workspace);
          for (const float width : {360.0F, 768.0F, 1366.0F, 1920.0F}) {
            INFO(language, ", ", lab.id, ", ", preset.name, ", ", width, unfolded ? ", unfolded" : "");
            const Memory memory;
            CHECK(faults(page_texts(platform, session, language, width, memory), width, message_table(language)) == "");
          }
        }
      }
    }
  }
  CHECK(join({Messages::missing().begin(), Messages::missing().end()}, " ") == "");
}

TEST_CASE("no text is missing, clipped or overlapping on the map" * doctest::test_suite("sweeps")) {
  HeadlessPlatform platform;
  const App app(platform);
  LearnerSession session;
  session.finish();
  session.progress.mark_solved("cross-attention/wrong");
  for (const std::string& language : languages()) {
    MapModel model;
    for (const auto& [drawing, make] : kMapEntries) {
      model.show(drawing);
      while (model.workspace().trace() == nullptr) model.shown().work(Milliseconds::max(), language);
      for (const float width : {360.0F, 768.0F, 1024.0F, 1280.0F, 1366.0F, 1920.0F}) {
        INFO(language, ", ", std::string(drawing), ", ", width);
        const Memory memory;
        CHECK(faults(page_texts(platform, session, language, width, memory, &model), width, message_table(language)) ==
              "");
      }
    }
  }
  CHECK(join({Messages::missing().begin(), Messages::missing().end()}, " ") == "");
}

TEST_CASE("a first screen of recorded numbers says so" * doctest::test_suite("sweeps")) {
  HeadlessPlatform platform;
  const App app(platform);
  LearnerSession session;
  int recorded = 0;
  for (const Lab& lab : labs()) {
    for (const std::string& language : lab.uses_models ? languages() : Words()) {
      session.lesson.load({example_for(lab, language), Params(view_settings())});
      const std::string word = Messages(language, lab.id)(Message{"stage.recorded"});
      for (int step = 0; step <= count_of(session.lesson.guide()); ++step) {
        if (step > 0) session.lesson.go_to_step(step);
        session.finish();
        const Words* source = session.workspace.trace()->find_words("source");
        if (lab.id == "model") CHECK(source != nullptr);
        if (source == nullptr || source->front() != "recorded") continue;
        ++recorded;
        for (const float width : {360.0F, 1366.0F}) {
          INFO(lab.id, ", step ", step, ", ", language, ", ", width);
          const Memory memory;
          CHECK(std::ranges::any_of(page_texts(platform, session, language, width, memory),
                                    [&](const auto& one) { return one.rect.max.y < 768 && one.text == word; }));
        }
      }
    }
  }
  CHECK(recorded > 100);
}

TEST_CASE("a long sentence's last labels have room too") {
  HeadlessPlatform platform;
  const App app(platform);
  LearnerSession session;
  Words tokens(100, "a");
  tokens.resize(128, "kraliçe");
  session.workspace.set("tokens", tokens);
  session.finish();
  show_all_panels(session.workspace);
  const Memory memory;
  const auto texts = page_texts(platform, session, "en", 1366, memory);
  CHECK(std::ranges::count(texts, "kraliçe", &TextRecorder::Text::text) > 0);
}

TEST_CASE("a guide's ring takes in a caption that is wider than its figure") {
  HeadlessPlatform platform;
  const App app(platform);
  LearnerSession session;
  session.lesson.load({params_of("cross-attention"), Params(view_settings())});
  session.finish();
  const Memory memory;
  memory.of<Locator>().search({"encoder_weights"}, true);
  const auto texts = page_texts(platform, session, "tr", 768, memory);
  const Rect ring = memory.of<Locator>().found().value_or(Rect());
  const auto caption = std::ranges::find_if(texts, [](const auto& one) { return contains(one.text, "maskesiz"); });
  REQUIRE(caption != texts.end());
  CHECK(ring.contains(caption->rect));
}

TEST_CASE("the bundled fonts have every character of the messages, Chinese apart") {
  const HeadlessPlatform platform;
  std::string lacking;
  for (const std::string& language : languages()) {
    for (const auto& entry : message_table(language)) {
      for (std::string_view rest = entry.second; !rest.empty();) {
        const char32_t character = take_character(rest);
        const bool drawn =
            font::kBody.face()->IsGlyphInFont(character) && font::kHeading.face()->IsGlyphInFont(character);
        if (!drawn && character > ' ' && character < 0x2E80) append_character(lacking, character);
      }
    }
  }
  CHECK(lacking == "");
}

TEST_CASE("text has 4.5:1 contrast on every cell and surface") {
  for (const Theme* theme : {&light_theme(), &dark_theme()}) {
    for (int level = -100; level <= 100; ++level) {
      for (const Scale scale : {Scale::kSigned, Scale::kUnit}) {
        const Color fill = theme->fill(scale, real(level) / 100);
        CHECK(contrast(theme->ink_on(fill), fill) >= 4.5F);
      }
    }
    for (const Color ink :
         {theme->text, theme->muted, theme->accent, theme->query, theme->key, theme->value, theme->danger}) {
      for (const Color surface : {theme->card, theme->page, theme->track}) CHECK(contrast(ink, surface) >= 4.5F);
    }
    CHECK(contrast(theme->on_accent, theme->accent) >= 4.5F);
    CHECK(contrast(theme->notice_text, theme->notice) >= 4.5F);
  }
}

TEST_CASE("an edit and all that follows from it are drawn in one frame") {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  app.frame(0.016);
  const Point cell = middle_of(app, {"embeddings", "2", "0"});
  ImGuiIO& io = ImGui::GetIO();
  io.AddMousePosEvent(cell.x, cell.y);
  io.AddMouseButtonEvent(0, true);
  app.frame(0.016);
  io.AddMousePosEvent(cell.x + 50, cell.y);
  app.frame(0.016);
  CHECK(app.workspace().params().matrix("embeddings")(2, 0) == 1.3F);
  CHECK((*app.workspace().trace())["output"].values == (*run(app.workspace().params()))["output"].values);
  CHECK(!app.busy());
}

TEST_CASE("a heatmap keeps a thin diagonal, and its masked cells") {
  HeadlessPlatform platform;
  App app(platform);
  Params params = params_of("self-attention", R"({"mask": "window", "window": 1})");
  params.set("tokens", numbered(512));
  app.load({params, Params(view_settings())});
  come_to_rest(app);
  REQUIRE(app.locate({"weights", "0", "0", "0"}));
  const auto is_diagonal = [](const Matrix& m) {
    if (m.rows() >= 512 || m.columns() < 100) return false;
    // The blocks need not be square, so row r meets the diagonal in the column of its first token.
    const int tall = (511 / m.rows()) + 1;
    const int wide = (511 / m.columns()) + 1;
    const int column = 50 * tall / wide;
    return m(50, column) == 1 && m(50, column + tall) == -kInfinity && m(50, column - 1) == -kInfinity;
  };
  CHECK(std::ranges::any_of(platform.heatmaps, is_diagonal));
}

TEST_CASE("a field stays open while a finger moves over another card") {
  HeadlessPlatform platform;
  App app(platform, std::chrono::hours(1));
  ImGuiIO& io = ImGui::GetIO();
  const auto press = [&](const Words& path) {
    const Point middle = middle_of(app, path);
    io.AddMousePosEvent(middle.x, middle.y);
    io.AddMouseButtonEvent(0, true);
    app.frame(0.016);
    return middle;
  };
  press({"seed"});
  io.AddMouseButtonEvent(0, false);
  app.frame(0.016);
  REQUIRE(app.is_typing());
  const Point finger = press({"q", "1", "1"});
  io.AddMousePosEvent(finger.x, finger.y + 20);
  app.frame(0.016);
  CHECK(app.is_typing());
}
