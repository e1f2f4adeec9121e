// What a run of the model gives the gpt lab's trace, part by part.
#pragma once

#include "labs/shared/published.hpp"

namespace dikkat {

// Whether the prompt was wrapped in the model's template.
inline bool is_chat(const Trace& trace) { return trace.find_words("earlier_messages") != nullptr; }

// The fetches that the functions below read from `summary`. The lens comes first, since the logits then cost nothing.
std::vector<Fetch> summary_fetches();
// The same from `detail`, for the token that is followed through the layers.
std::vector<Fetch> target_fetches(int target);

// `ids` has the prompt, and then `written` tokens.
void add_text(Trace& trace, const Response& response, int written);
void add_sizes(Trace& trace, const ModelShape& shape);
void add_next(Trace& trace, const Response& summary);
// The chance of being written next.
void add_chances(Trace& trace, const SamplingOptions& options);
void add_lens(Trace& trace, const Response& summary);
void add_target(Trace& trace, const Response& detail, int layer);
void add_head_patterns(Trace& trace, const Response& summary, int layer);

// `moved` and `mlp_share`.
void add_lines(Trace& trace, const Response& summary);
// `matters` needs a backward pass, so unless it is at hand it is filled in once the rest is on screen.
Task<> add_matters(Trace& trace, Run run, int target, bool recorded);

}  // namespace dikkat
