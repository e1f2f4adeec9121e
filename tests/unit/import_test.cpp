#include "../fuzz/parsers.hpp"
#include "files/safetensors.hpp"
#include "files/table.hpp"
#include "math/random.hpp"
#include "support.hpp"

using namespace dikkat;

namespace {

void import_into(Workspace& workspace, const char* lab, const char* parameter, std::string_view content) {
  Import import(find_lab(lab), parameter, "file", content.size());
  for (std::size_t start = 0; start < content.size() && import.feed(content.substr(start, 7));) start += 7;
  import.apply(workspace);
}

std::string table_refusal(std::string_view text) {
  return refusal_of([&] { read_table(text, "m"); });
}

}  // namespace

TEST_CASE("every form of a table gives the same numbers") {
  const Matrix want{{1.5, -2}, {0.001, 4}};
  for (const char* text :
       {"1.5,-2\n0.001,4",
        "1.5\t-2\n0.001\t4\n",
        "1.5;-2\n0.001;4",
        "  1.5   -2\n 0.001 4  ",
        "1.5, -2\n0.001, 4",
        "1,5;-2\n0,001;4",
        "1,5\t-2\n0,001\t4",
        "1,5 -2\n0,001 4",
        "\"1,5\",\"-2\"\n\"0,001\",\"4\"",
        "1.5,-2\r0.001,4\r",
        "\uFEFF1.5,-2\r\n\r\n,\r\n0.001,4\r\n\r\n",
        "Table 1\n\nx,y\n1.5,-2\n0.001,4",
        "Weights, 2024;;\nx;y;\n1,5;-2;\n0,001;4;",
        "1.5,−2\n1e-3,+4.0E0",
        ",1.5,-2,,\n,0.001,4,,",
        ",0,1\n0,1.5,-2\n1,0.001,4",
        "# saved by numpy\n1.5e+00 -2e+00\n1e-03 4e+00",
        "[[1.5, -2], [0.001, 4]]",
        "[[ 1.5e+00 -2.0e+00]\n [ 1.0e-03  4.0e+00]]",
        "array([[1.5, -2. ],\n [0.001, 4. ]], dtype=float32)",
        "w = np.array([[1.5, -2], [0.001, 4],])",
        "tensor([[[ 1.5000, -2.0000],\n [ 0.0010,  4.0000]]], device='cuda:0', grad_fn=<MmBackward0>)",
        "Parameter containing:\ntensor([[1.5, -2.], [1.0000e-03, 4.]], requires_grad=True)"}) {
    INFO(std::string(text));
    const Table table = read_table(text, "m");
    CHECK(table.numbers == want);
    CHECK(table.labels.empty());
  }
  CHECK(read_table("1,5;0,3", "m").numbers == Matrix{{1.5, 0.3}});
}

TEST_CASE("a first column of words becomes the tokens") {
  for (const char* text :
       {"[CLS],1,2\n\"a, \"\"b\"\"\",3,4\n7,5,6\n'=1,7,8", "word;x;y\n[CLS];1;2\n\"a, \"\"b\"\"\";3;4\n7;5;6\n=1;7;8",
        "\t0\t1\n[CLS]\t1\t2\na, \"b\"\t3\t4\n7\t5\t6\n=1\t7\t8"}) {
    INFO(std::string(text));
    Workspace workspace;
    import_into(workspace, "self-attention", "embeddings", text);
    CHECK(workspace.params().words("tokens") == Words{"[CLS]", "a, \"b\"", "7", "=1"});
    CHECK(workspace.finish()["embeddings"].values == Matrix{{1, 2}, {3, 4}, {5, 6}, {7, 8}});
  }
}

TEST_CASE("a quoted word may hold a line break, and a table may stand in a Markdown fence") {
  CHECK(read_table("```csv\n\"a\nb\",1\nc,2\n```", "m").labels == Words{"a\nb", "c"});
}

TEST_CASE("a bad table is refused with its line and the cause") {
  CHECK(table_refusal("1,2\n\n3\n4,5") == "Line 3 of m has 1 numbers, but line 1 has 2.");
  for (const char* cut_short : {"1,2\n3", "1;2\n3", "1\t2\n3", "1 2\n3"})
    CHECK(table_refusal(cut_short) == "Line 2 of m has 1 numbers, but line 1 has 2.");
  CHECK(contains(table_refusal("1,x,3\n4,5,6"), "Line 1 of m has “x”"));
  CHECK(contains(table_refusal("1,2\nx,5\n6,7"), "Line 2 of m has “x”"));
  CHECK(contains(table_refusal("1,,3\n4,5,6"), "Line 1"));
  CHECK(contains(table_refusal("1.5;2\n1,234;3"), "Line 2 of m is ambiguous"));
  CHECK(contains(table_refusal("1.234,5;2"), "Line 1 of m is ambiguous"));
  CHECK(contains(table_refusal("a,1\n\xFD\xFE,2"), "Line 2 of m is not UTF-8"));
  CHECK(contains(table_refusal("[[1, 2],\n [3, ..., 4]]"), "Line 2"));
  CHECK(contains(table_refusal("[[[1]], [[2]]]"), "more than one"));
  CHECK(contains(table_refusal("[[1, 2], [3"), "bracket"));
  CHECK(contains(table_refusal(" \n"), "no numbers"));
  CHECK(contains(table_refusal(join(Words(kMostTableNumbers + 2, "1"), ",")), "1000000"));
}

TEST_CASE("a refused import leaves the scene as it was") {
  Workspace workspace;
  CHECK_THROWS_AS(import_into(workspace, "self-attention", "wq", "1,2\n3,4"), Refusal);
  CHECK_THROWS_AS(import_into(workspace, "model", "capture", "not a capture at all"), Refusal);
  CHECK_THROWS_AS(Import(find_lab("model"), "capture", "huge", kLargestTensorFile + 1), Refusal);
  CHECK(workspace.params() == params_of("self-attention"));
}

TEST_CASE("each format of word vectors answers an analogy") {
  const std::string glove = "the 0 0.1\nking 1 -0.5\n. . . -1 0\nman 0.1 -5e-1\nwoman 0.1 0.5\nqueen 1.0 0.5\n";
  for (const std::string& text : {glove,
                                  "\xEF\xBB\xBF"
                                  "6 2\r\n" +
                                      join(split(glove, '\n'), " \r\n"),
                                  std::string("0\t0.1\n1\t-0.5\n-1\t0\n0.1\t-0.5\n0.1\t0.5\n1\t0.5")}) {
    Workspace workspace;
    import_into(workspace, "embeddings", "word_vectors", text);
    if (has_notice(workspace.finish(), "no-labels"))
      import_into(workspace, "embeddings", "word_labels",
                  "word\tcount\nthe\t9\nking\t1\n. . .\t1\nman\t1\nwoman\t1\nqueen\t1\n");
    CHECK(workspace.finish().find_words("answer")->front() == "queen");
    CHECK(std::ranges::count(*workspace.finish().find_words("vocabulary"), ". . .") == 1);
  }
  Workspace workspace;
  CHECK(contains(refusal_of([&] { import_into(workspace, "embeddings", "word_vectors", "a 1 2\nb 1\n"); }), "Line 2"));
  CHECK(contains(refusal_of([&] { import_into(workspace, "embeddings", "word_vectors", "a 1 2\nb 1 2 3\n"); }),
                 "Line 2"));
}

TEST_CASE("of a longer file the first words are kept, with a notice") {
  std::string text;
  for (int word = 0; word <= kMostFileWords; ++word) text += "w" + std::to_string(word) + " 1\n";
  Workspace workspace;
  import_into(workspace, "embeddings", "word_vectors", text);
  CHECK(has_notice(workspace.finish(), "file-cut"));
  CHECK(workspace.params().file("word_vectors")->words.at("words").back() == "w49999");
}

TEST_CASE("safetensors of each float type are read, and heads are measured") {
  using namespace std::string_literals;
  for (const auto& [type, one, half] : {std::tuple("F16"s, "\x00\x3C"s, "\x00\x38"s),
                                        {"BF16"s, "\x80\x3F"s, "\x00\x3F"s},
                                        {"F32"s, "\x00\x00\x80\x3F"s, "\x00\x00\x00\x3F"s}}) {
    const std::string data = one + std::string(one.size(), '\0') + half + half;
    Workspace workspace;
    import_into(workspace, "model", "capture",
                safetensors_file(R"({"__metadata__":{"target_tokens":"[\"a\",\"b\"]"},"decoder":{"dtype":")" + type +
                                     R"(","shape":[1,1,2,2],"data_offsets":[0,)" + std::to_string(data.size()) + "]}}",
                                 data));
    const Trace& trace = workspace.finish();
    CHECK(trace["weights"].values == Matrix{{1, 0}, {0.5, 0.5}});
    CHECK(trace["entropy"].at({}) == doctest::Approx(std::log(2) / 2));
    CHECK(trace["previous_token"].at({}) == 0.5F);
  }
}

TEST_CASE("damaged input to any of our parsers gives a result or a refusal") {
  Random random(6);
  for (const FuzzedParser& parser : fuzzed_parsers()) {
    for (const std::string& sample : parser.samples) {
      INFO(parser.name, ": ", sample);
      CHECK_NOTHROW(parser.parse(sample));
      for (int trial = 0; trial < 150; ++trial) {
        std::string input = sample;
        for (int edits = 1 + random.below(3); edits > 0; --edits) {
          const std::string patch = random.below(4) == 0
                                        ? std::string(1, static_cast<char>(random.below(256)))
                                        : sample.substr(random.below(count_of(sample)), random.below(4));
          input.replace(random.below(count_of(input) + 1), random.below(3), patch);
        }
        INFO(input);
        CHECK(is_utf8(refusal_of([&] { parser.parse(input); })));
      }
    }
  }
}

TEST_CASE("lines may end in LF, CRLF or CR, wherever the pieces are cut") {
  const auto read = [](std::string_view lab, const std::string& parameter, const std::string& text) {
    Params params = params_of(lab);
    Import import(params.lab(), parameter, "file", text.size());
    for (const char& c : text) import.feed({&c, 1});
    import.finish(params);
    return params;
  };
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    CHECK(read("words", "documents", "a b" + end + "c" + end).words("documents") == Words{"a b", "c"});
    CHECK(read("embeddings", "word_vectors", "a 1" + end + "b 2").file("word_vectors")->words.at("words") ==
          Words{"a", "b"});
    CHECK(read("embeddings", "word_labels", "a" + end + "b" + end).file("word_labels")->words.at("words") ==
          Words{"a", "b"});
  }
}

TEST_CASE("dropped files find their parameter by name and size") {
  const auto pair = destinations_of({{"metadata.tsv", 10}, {"tensors.TSV", 900}}, "king");
  REQUIRE(pair.size() == 2);
  CHECK((pair[0].file == 1 && pair[0].parameter == "word_vectors" && pair[1].parameter == "word_labels"));
  CHECK(destinations_of({{"scene.txt", 10}}, " {").front().is_scene);
  CHECK(destinations_of({{"small.tsv", 10}}, "1").front().lab == nullptr);
}
