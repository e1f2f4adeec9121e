#pragma once

#include "ui/draw/painter.hpp"

namespace dikkat {

enum class Icon {
  kNone,
  kUndo,
  kRedo,
  kReset,
  kTheme,
  kMore,
  kDown,
  kUp,
  kBack,
  kClose,
  kPlus,
  kMinus,
  kPlay,
  kPause,
  kStep,
  kRewind
};

// About 16 pixels square.
void draw_icon(Painter& paint, Icon icon, Point middle, Color color);

}  // namespace dikkat
