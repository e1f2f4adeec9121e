// DETR: a ResNet makes a grid of tokens, an encoder reads them, and a decoder's object queries each name one object.
#pragma once

#include "models/journal.hpp"
#include "models/vision/resnet.hpp"

namespace dikkat {

struct Detr {
  DecoderShape shape;  // with the decoder's layers, and the object queries for its positions
  int encoder_layers = 0;
  ResNet backbone;
  Words classes;  // a last one, with no name, is "no object"

  // `whole` gets the answer to kPass.
  Task run(Journal& journal, const Picture& picture, DataFile& whole) const;
};

ModelPlan detector_plan(Detr model, WeightList weights);

}  // namespace dikkat
