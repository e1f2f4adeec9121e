#pragma once

#include "scene/layout.hpp"
#include "workspace/map_gpt.hpp"

namespace dikkat {

// What the map shows: the translator, GPT or DETR. Each has a workspace of its own, so that nothing here touches the
// learner's labs.
class MapModel {
 public:
  static constexpr int kSteps = 400;

  // Trains on for about `budget`, on the example for this language. `at_once` leaves out the stages in between.
  void work(Milliseconds budget, const std::string& language, bool at_once);
  bool busy() const;

  // A drawing is named by its lab.
  static constexpr std::array kDrawings{"translator", "gpt", "detr"};
  void show(std::string_view drawing);
  // Null unless it is the one shown.
  MapGpt* gpt() const { return shown_ == "gpt" ? gpt_.get() : nullptr; }
  bool shows_detr() const { return shown_ == "detr"; }
  // Nothing until DETR is shown, and has its result.
  std::optional<FlowFigure> detr_figure() const;

  // That of the drawing that is shown.
  Workspace& workspace() { return const_cast<Workspace&>(std::as_const(*this).workspace()); }
  const Workspace& workspace() const;
  int revision() const;
  // What it is doing, for the line under the map's title.
  std::string status(const Messages& text) const;

  // No lanes until the first trace. After that they stay, even while there is no sentence.
  const FlowFigure& figure() const { return figure_; }
  // The translation, with <eos>. The word at `figure().step − 1` is the one being chosen.
  Words written() const;
  void next_word();
  // One that it was never trained on; or DETR's next sample.
  void another_sentence();

 private:
  Workspace workspace_;
  FlowFigure figure_{.step = 2};
  std::string language_;
  // These two are made when they are first shown.
  std::unique_ptr<MapGpt> gpt_;
  std::unique_ptr<Workspace> detr_;
  std::string shown_ = kDrawings.front();
  int own_changes_ = 0;
  int sentences_offered_ = 0;
};

}  // namespace dikkat
