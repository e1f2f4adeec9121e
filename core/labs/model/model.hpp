// What the files of the model lab share.
#pragma once

#include "library/model_library.hpp"
#include "library/model_shape.hpp"
#include "scene/trace.hpp"

namespace dikkat {

inline constexpr int kMostRecordedHeads = 64;

// The lab's attention comes from a capture or from a published model. Either way it is a file with the arrays
// "encoder", "decoder" and "cross", or some of them, each layers × heads × queries × keys.

// The lists of words in it that label this kind's queries and keys.
std::pair<std::string, std::string> token_lists(const std::string& kind);
Words kinds_in(const DataFile& file);
// `kind`, unless the file has only others.
std::string kind_to_show(const DataFile& file, const Params& params);

// The learner's, or the one that comes with the lab, which is empty until its pack has come.
const DataFile& capture_of(const Params& params);
// Throws a Refusal for one that is not as docs/data.md describes it.
void check_capture(const DataFile& file);

inline bool runs_a_model(const Params& params) { return !params.text("model").empty() && !params.file("capture"); }

// A shape leaves this out if the heads simply divide the width among them.
inline int head_width_of(const ModelShape& shape) {
  return shape.head_width > 0 ? shape.head_width : shape.width / shape.heads;
}

// A run of a published model, and what came back of `text_run_fetches`.
struct FetchedRun {
  Run run;
  Response response;
};

// All that is shown whichever layer is open.
std::vector<Fetch> text_run_fetches();
// The attention in a response to those, in the form of a capture.
DataFile attention_in(const Response& response, const std::string& model);
// What T5 wrote, without its first and its end token.
std::string written_text(const Response& response);
// Adds all that only a published model has, to a trace that has the attention of `file`. Returns the row of the
// response's guesses that is shown.
Task<int> add_model_results(Trace& trace, const FetchedRun& shown, const DataFile& file);
// Adds what the picture needs beyond those results. `unchanged` is the same text without the learner's changes.
Task<> add_model_lanes(Trace& trace, const FetchedRun& shown, const FetchedRun& unchanged, int guess);
// For a trace that has the unchanged recording, because the learner's changes need the model: makes those that lie in
// the opened attention. False if its results cannot be known, as after a change to an earlier layer.
bool change_recorded_attention(Trace& trace);

}  // namespace dikkat
