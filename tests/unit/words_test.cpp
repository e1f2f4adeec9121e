#include "support.hpp"
#include "text/corpus.hpp"

using namespace dikkat;

TEST_CASE("documents split into words as each language needs") {
  CHECK(document_tokens("IŞIK İstanbul’da, 'tek' a''b x_y 3D", "tr") ==
        Words{"ışık", "istanbul'da", "tek", "a", "b", "x", "y", "3d"});
  CHECK(document_tokens("I İ", "en") == Words{"i", "i"});
  CHECK(document_tokens(" 猫在GPT4上。 ", "zh") == Words{"猫", "在", "gpt4", "上"});
  CHECK(document_tokens("今天\u3000晴天", "zh") == Words{"今天", "晴天"});
  CHECK(document_tokens("हिन्दी", "en").size() == 1);
}

TEST_CASE("shuffling a document's words moves no count") {
  const auto plain = trace_of("words");
  const auto shuffled = trace_of("words", R"({"shuffled": true})");
  CHECK((*shuffled)["counts"].row_axis.label(0) != (*plain)["counts"].row_axis.label(0));
  CHECK((*shuffled)["tfidf"].values == (*plain)["tfidf"].values);
}

TEST_CASE("searching for a whole document finds it, by either formula") {
  for (const std::string formula : {"textbook", "sklearn"}) {
    const auto trace =
        trace_of("words", R"({"search": "Kral ordu ile savaşa gider, zürafa!", "formula": ")" + formula + "\"}");
    CHECK(largest_difference((*trace)["search_scores"].values, (*trace)["similarity"].values.slice_rows(1, 1)) < 1e-6F);
    CHECK(has_notice(*trace, "unknown-word"));
  }
}

TEST_CASE("no text, one document and a search with no known word each say so, without NaN") {
  check_explained(*trace_of("words", R"({"documents": ["", " ?! "], "search": "kral"})"), "no-documents");
  check_explained(*trace_of("words", R"({"documents": ["kral gider"], "search": "kral"})"), "one-document");
  check_explained(*trace_of("words", R"({"search": "zürafa", "formula": "sklearn"})"), "unknown-word");
}

TEST_CASE("too large a vocabulary is refused") {
  Params params = params_of("words");
  params.set("documents", Words{join(numbered(limit::kVocabulary + 1), " ")});
  CHECK(contains(refusal_of([&] { params.check(); }), "20000"));
}
