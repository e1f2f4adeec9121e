// One run of a model that was recorded elsewhere, and came with the page. python/dikkat/recording.py writes it.
//
// Its arrays and words are named as the fetches are. A tensor of which only some columns were kept has their indices
// in the array "NAME columns". The words "run" are the model and the text, and "empty" lists the empty tensors.
#pragma once

#include "library/request.hpp"
#include "library/response.hpp"
#include "text/data_file.hpp"

namespace dikkat {

// Null in any other page.
const DataFile* own_recording();
std::optional<TensorData> tensor_in(const DataFile& recording, const Run& run, const Fetch& fetch);

}  // namespace dikkat
