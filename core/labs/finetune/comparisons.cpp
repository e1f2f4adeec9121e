// Models side by side: before and after tuning, in three sizes, and by what they cost.
#include <algorithm>

#include "labs/finetune/finetune.hpp"
#include "labs/shared/chat.hpp"
#include "labs/shared/costs.hpp"
#include "scene/rules.hpp"
#include "text/numbers.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

constexpr int kComparedTokens = 24;
constexpr int kComparedCandidates = 5;
constexpr int kCachePoints = 8;

// The sliders' model has the proportions of Llama 3.
CostSizes slider_sizes(const Params& params) {
  constexpr int kHeadWidth = 128;
  constexpr int kVocabulary = 128'256;
  const int width = params.integer("block_width");
  return {params.integer("blocks"),
          width,
          width,
          std::min(params.integer("kv_heads") * kHeadWidth, width),
          width * 7 / 2,
          3,
          2 * kVocabulary,
          kVocabulary,
          params.integer("length")};
}

// Where the text of a message lies among a conversation's tokens, the rest are the template's.
std::vector<int> template_places(const Words& pieces, const std::string& text, const std::string& message) {
  const std::size_t start = text.rfind(message);
  std::vector<int> places;
  std::size_t end = 0;
  for (int i = 0; i < count_of(pieces); ++i) {
    const std::size_t begin = std::exchange(end, end + pieces[i].size());
    if (end <= start || begin >= start + message.size()) places.push_back(i);
  }
  return places;
}

}  // namespace

TopicTask add_chat_comparison(Trace& trace) {
  const std::string& question = trace.params().text("question");
  if (question.empty()) co_return Refusal("question", "no-tokens");
  const ChatTemplate& form = *chat_template_of(kChatModel);
  const std::string document = chat_text(form, trace.params().text("system"), {}, question);
  bool recorded = false;
  for (const auto& [name, model, text] : {std::tuple("continued", kBaseModel, question),
                                          {"untuned_answer", kBaseModel, document},
                                          {"tuned_answer", kChatModel, document}}) {
    const Run run{.model = model, .input = TextInput{.text = text, .generation = {kComparedTokens}}};
    const Response written = co_await models_of(trace).fetch(run, {{"ids"}, {"ended_after"}});
    if (written.error) co_return written.error;
    const std::vector<int> ended = written.integers("ended_after");
    const Words pieces = written.tokens("ids");
    const int read = count_of(pieces) - (ended.empty() ? kComparedTokens : ended.front());
    trace.add_word(name, joined_pieces({pieces.begin() + read, pieces.end() - (ended.empty() ? 0 : 1)}));
    if (ended.empty()) trace.keep_words(std::string(name) + "_goes_on", {});
    recorded = recorded || written.recorded;
    if (model != std::string_view(kChatModel)) continue;
    const std::vector<int> ids = written.integers("ids");
    const Words of_document(pieces.begin(), pieces.begin() + read);
    add_ids(trace, "document_ids", {ids.begin(), ids.begin() + read}, word_labels(of_document));
    const std::vector<int> hidden =
        template_places(of_document, document.substr(0, document.size() - form.reply.size()), question);
    trace.add("hidden_places", row_of(hidden)).as_list({.name = "token"}).counting().unpublished().why_no_rule =
        "inspector.counted";
  }
  add_source(trace, kChatModel, recorded);
  co_return std::nullopt;
}

TopicTask add_size_comparison(Trace& trace) {
  bool recorded = false;
  for (int i = 0; i < count_of(kModelsBySize); ++i) {
    const Run run{.model = kModelsBySize[i], .input = TextInput{trace.params().text("prompt")}};
    const Response next = co_await models_of(trace)
                              .fetch(run, {{"shape"}, {"next_ids"}, {"next_probabilities"}})
                              .spanning(share(i, 3), share(i + 1, 3));
    if (next.error) co_return next.error;
    const std::string size = std::array{"small", "medium", "large"}[i];
    Words labels = word_labels(next.tokens("next_ids"));
    labels.resize(kComparedCandidates);
    Tensor& chances =
        trace.add(size + "_chances", next.matrix("next_probabilities").slice_columns(0, kComparedCandidates).clone());
    chances.as_list(labelled_axis("token", labels)).from_zero_to_one().why_no_rule = "inspector.from-model";
    chances.about("size_chances",
                  {{"model", model_label(run.model)}, {"weights", megabytes(shape_in(next).parameters)}});
    trace.add_words(size + "_tokens", labels);
    recorded = recorded || next.recorded;
  }
  add_source(trace, kBaseModel, recorded);
  co_return std::nullopt;
}

TopicTask add_cost_comparison(Trace& trace) {
  const Params& params = trace.params();
  const Response open = co_await models_of(trace).fetch({params.text("model")}, {{"shape"}});
  if (open.error) co_return open.error;
  add_source(trace, params.text("model"), open.recorded);
  Axis names = labelled_axis("model", {word_in(trace, "model_name"), "sliders"});
  names.translated = true;
  const int length = params.integer("length");
  add_costs(trace, {cost_sizes_of(shape_in(open), length), slider_sizes(params)}, names);
  Words lengths;
  for (int i = 0; i <= kCachePoints; ++i) lengths.push_back(exact_text(1.0 * length * i / kCachePoints));
  const Axis points = labelled_axis("point", lengths);
  add_by_rule(trace, "cache_lengths", 1, kCachePoints + 1,
              [length](const Trace&, Index at) { return number(length) * number(at.column) / number(kCachePoints); })
      .as_list(points)
      .unpublished();
  add_by_rule(trace, "cache_growth", 2, kCachePoints + 1,
              [length](const Trace&, Index at) {
                return term("costs", 2, at.row) * term("cache_lengths", 0, at.column) / number(length);
              })
      .over(names, points)
      .from_zero();
  co_return std::nullopt;
}

}  // namespace dikkat
