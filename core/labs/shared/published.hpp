// What the labs on published models have in common.
#pragma once

#include "library/model_library.hpp"
#include "scene/layout.hpp"

namespace dikkat {

// `model`: a name on the hub.
Parameter model_parameter(Words offered);
// A text that a tokenizer reads, byte for byte.
Parameter verbatim_text(std::string name, std::string fallback);
// Throws a Refusal for one of more than `most` characters.
void check_length(const Params& params, const std::string& name, int most);

// With its top at the number of rows of a traced tensor.
Parameter counted_by(Parameter parameter, std::string rows);
// Resets those of `names` that this edit left alone.
void reset_unedited(Params& next, const Params& before, const Words& names);
inline bool always(const Params& /*params*/) { return true; }

Words word_labels(Words pieces);
// One of the model's sizes.
void add_count(Trace& trace, const char* name, double count);
// "model_name", and "source": recorded or live.
void add_source(Trace& trace, const std::string& model, bool recorded);
inline int count_in(const Trace& trace, const char* name) { return static_cast<int>(trace[name].at({})); }
inline const std::string& word_in(const Trace& trace, const char* name) { return trace.find_words(name)->front(); }
// Those two for a caption, with "vocabulary" if the trace has that count.
Facts source_facts(const Trace& trace);

// A published list of whole numbers, with a label for each.
Tensor& add_ids(Trace& trace, std::string name, const std::vector<int>& ids, Words labels);

// Marks the trace as lacking its results. If that is for want of the model, its download is offered.
void go_without(Trace& trace, const Refusal& why, const Order& order);

// The panel "model": whether the ordered models are here, and the ways to get them, open them and delete them.
Panel& add_shelf(Layout& layout, const Order& order);
// For a teacher who shares this scene: the download that it needs, if the recordings do not have it.
std::optional<Message> download_caution(const Params& params);
// A button that gives these parameters their defaults, for which there are recordings.
Figure& add_way_back(Panel& panel, const Params& params, const Words& names);
// Buttons that switch this head off or on, and all heads on.
void add_head_switches(const Layout& layout, Panel& panel, const HeadName& head);

}  // namespace dikkat
