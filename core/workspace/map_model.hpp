#pragma once

#include "scene/layout.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

// The translator that the map shows. It has a workspace of its own, so that nothing here touches the learner's labs.
class MapModel {
 public:
  static constexpr int kSteps = 400;

  // Trains on for about `budget`, on the example for this language. `at_once` leaves out the stages in between.
  void work(Milliseconds budget, const std::string& language, bool at_once);
  bool busy() const;

  Workspace& workspace() { return workspace_; }
  const Workspace& workspace() const { return workspace_; }
  int revision() const { return workspace_.revision() + words_stepped_; }
  // What it is doing, for the line under the map's title.
  std::string status(const Messages& text) const;

  // No lanes until the first trace. After that they stay, even while there is no sentence.
  const FlowFigure& figure() const { return figure_; }
  // The translation, with <eos>. The word at `figure().step − 1` is the one being chosen.
  Words written() const;
  void next_word();
  // One that it was never trained on.
  void another_sentence();

 private:
  Workspace workspace_;
  FlowFigure figure_{.step = 2};
  std::string language_;
  int words_stepped_ = 0;
  int sentences_offered_ = 0;
};

}  // namespace dikkat
