#include "labs/words/meaning.hpp"

#include "labs/shared/cosines.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"

namespace dikkat {
namespace {

std::string topic_for(const std::string& pooling) { return pooling == "mean" ? "meanings" : "meanings_" + pooling; }

// The exported script follows the model's own files, as the engine did.
void describe_pooling(Trace& trace, const DataFile& answer) {
  const std::string& model = trace.params().text("model");
  const int most = ids_in(answer, "cut")[1];
  const bool stated = answer.words.contains("pooling");
  trace.keep_words("pools_by_" + (stated ? answer.words.at("pooling").front() : "mean"), {});
  if (most != Pooling().most_tokens) {
    add_count(trace, "meaning_tokens", most);
    trace["meaning_tokens"].unpublished();
  }
  if (!stated && listed_model(model) == nullptr)
    trace.notice("pooling-unstated", {{"model", model}, {"most", std::to_string(most)}});
}

}  // namespace

Task add_meaning_search(Trace& trace, Memo& memo) {
  const Params& params = trace.params();
  const Order order{{params.text("model")}, Use::kReading};
  const Axis documents = trace["search_scores"].column_axis;
  bool recorded = false;
  for (const bool of_search : {false, true}) {
    const Question question{
        .kind = Question::kSentences,
        .use = order.use,
        .model = params.text("model"),
        .texts = of_search ? Words{std::string(trimmed(params.text("search")))} : params.words("documents")};
    Answer answer;
    for (Task task = model_library().ask(question, answer); task.resume();) co_yield task.pause();
    if (answer.refusal) co_return go_without(trace, *answer.refusal, order);
    recorded = answer.recorded;
    trace.add(of_search ? "search_meaning" : "meanings", matrix_in(*answer.data, "vectors"))
        .over(of_search ? Axis{.name = ""} : documents)
        .about(answer.data->words.contains("pooling") ? topic_for(answer.data->words.at("pooling").front())
                                                      : "meanings")
        .unpublished();
    if (const std::vector<int> cut = ids_in(*answer.data, "cut"); cut[0] > 0)
      trace.notice("meaning-cut", {{"count", std::to_string(cut[0])}, {"most", std::to_string(cut[1])}});
    if (of_search) describe_pooling(trace, *answer.data);
  }
  add_source(trace, params.text("model"), recorded);
  add_cosines(trace, memo, "meaning_scores", "search_meaning", "meanings").as_list(documents).bound = 1;
  if (params.text("language") != "en" && listed_model(params.text("model")) != nullptr)
    trace.notice("english-only", source_facts(trace));
}

}  // namespace dikkat
