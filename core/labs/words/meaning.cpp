#include "labs/words/meaning.hpp"

#include "labs/shared/cosines.hpp"
#include "labs/shared/published.hpp"
#include "library/answer.hpp"

namespace dikkat {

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
        .about("meanings")
        .unpublished();
    if (const std::vector<int> cut = ids_in(*answer.data, "cut"); cut[0] > 0)
      trace.notice("meaning-cut", {{"count", std::to_string(cut[0])}, {"most", std::to_string(cut[1])}});
  }
  add_source(trace, params.text("model"), recorded);
  add_cosines(trace, memo, "meaning_scores", "search_meaning", "meanings").as_list(documents).bound = 1;
  if (params.text("language") != "en" && listed_model(params.text("model")) != nullptr)
    trace.notice("english-only", source_facts(trace));
}

}  // namespace dikkat
