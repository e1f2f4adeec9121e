#include "../fuzz/parsers.hpp"
#include "files/npy.hpp"
#include "files/safetensors.hpp"
#include "math/random.hpp"
#include "support.hpp"
#include "workspace/imports/routes.hpp"

using namespace dikkat;

namespace {

// Returns the report.
std::string import_into(Workspace& workspace, const char* lab, const char* parameter, std::string_view content,
                        const ReadOptions& options = {}) {
  Import import(find_lab(lab), parameter, "file", content.size(), options);
  for (std::size_t start = 0; start < content.size() && import.feed(content.substr(start, 7));) start += 7;
  import.apply(workspace);
  return import.report().text(Messages());
}

void paste_at(Workspace& workspace, const Cell& cell, const std::string& text) {
  workspace.finish();
  const Destination to = routes_of_paste({"text", text.size(), text}, workspace, "embeddings", cell).at(0).at(0);
  Import import(*to.lab, to.parameter, "text", text.size());
  import.feed(text);
  import.apply(workspace, cell);
}

// The parameters of each route, as "a+b c".
std::string routes_in(const std::string& link, const Words& contents, const std::string& table = "") {
  Workspace workspace;
  workspace.load(scene_from_link(link));
  workspace.finish();
  std::vector<DroppedFile> files;
  for (const std::string& content : contents) files.push_back({"f.txt", content.size(), content.substr(0, kFileStart)});
  Words routes;
  for (const Route& route : routes_of(files, workspace, table)) {
    Words steps;
    for (const Destination& to : route)
      steps.push_back(to.lab == nullptr ? "scene" : to.parameter + (to.file > 0 ? "'" : ""));
    routes.push_back(join(steps, "+"));
  }
  return join(routes, " ");
}

std::string repeated_lines(const std::string& tail, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += "w" + std::to_string(i) + tail + "\n";
  return text;
}

}  // namespace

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

TEST_CASE("a refused import leaves the scene as it was") {
  Workspace workspace;
  CHECK_THROWS_AS(import_into(workspace, "self-attention", "wo", "1,2\n3,4"), Refusal);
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

TEST_CASE("files find their place by their content and the open lab") {
  const std::string glove = "cat 0.1 0.2\ndog 0.3 0.4\n";
  const std::string prose = repeated_lines(" sat on the mat, in 1990.", 90'000);
  const std::string pairs = repeated_lines(" is here.\tO burada.", 90'000);
  CHECK(routes_in("lab=attention", {"\uFEFF {\"lab\": \"signal\"}"}, "states") == "scene");
  CHECK(routes_in("lab=attention", {glove}, "states") == "states");
  CHECK(routes_in("lab=attention", {repeated_lines(" 0.1 0.2", 900)}, "states") == "word_vectors");
  CHECK(routes_in("lab=embeddings", {"2 2\n" + glove}, "vectors") == "word_vectors");
  CHECK(routes_in("lab=embeddings", {glove}, "vectors") == "vectors word_vectors");
  CHECK(routes_in("lab=embeddings", {"cat,1,2\ndog,3,4"}, "vectors") == "vectors");
  CHECK(routes_in("lab=embeddings&source=file", {glove}, "vectors") == "word_vectors");
  CHECK(routes_in("lab=embeddings&source=learned", {prose}, "vectors") == "corpus");
  CHECK(routes_in("lab=words", {prose}) == "documents");
  CHECK(routes_in("lab=translator", {pairs}) == "pairs");
  CHECK(routes_in("lab=translator", {"1 2 3\t3 2 1\n4 5\t5 4\n"}) == "pairs");
  CHECK(routes_in("lab=attention", {prose}, "states") == "documents corpus corpus text");
  CHECK(routes_in("lab=attention", {pairs}, "states") == "documents corpus corpus pairs text pairs");
  CHECK(routes_in("lab=words", {"count\tword\n9\tqueen\n7\tkingdom\n", "1\t0\n0\t1\n"}) == "word_vectors'+word_labels");
  CHECK(contains(refusal_of([&] { routes_in("lab=words", {glove, glove}); }), "one file at a time"));
}

TEST_CASE("a format that is not read is named for what it is") {
  using namespace std::string_literals;
  for (const auto& [content, name] : {std::pair("PK\x03\x04\0\0xl/workbook.xml"s, "workbook"),
                                      {"\x1F\x8B\x08\0"s, "gzip"},
                                      {"PK\x03\x04\0\0archive/data.pkl"s, "torch.save"},
                                      {npy_file("<f4", "(1,)", "0000"), "NumPy array"}}) {
    Workspace workspace;
    const std::string& bytes = content;
    CHECK(contains(refusal_of([&] { import_into(workspace, "words", "documents", bytes); }), name));
  }
}

TEST_CASE("a byte order mark or a named encoding decodes a file, wherever the pieces are cut") {
  using namespace std::string_literals;
  for (const auto& [encoding, bytes, word] : {std::tuple("utf-8", "\xFF\xFE\x5F\x01\x75\0\t\0\x31\0\r\0\n\0"s, "şu"),
                                              {"gbk", "\xFE\xFF\x73\x2B\0,\0\x31"s, "猫"},
                                              {"gbk", "\xEF\xBB\xBF猫,1"s, "猫"},
                                              {"windows-1254", "da\xF0;1,5\r\n"s, "dağ"},
                                              {"gbk", "\xC3\xA8,1\r\n"s, "猫"}}) {
    Workspace workspace;
    import_into(workspace, "self-attention", "embeddings", bytes, {.encoding = encoding});
    CHECK(workspace.params().words("tokens") == Words{word});
  }
  Workspace workspace;
  import_into(workspace, "embeddings", "word_vectors", repeated_lines("\xC3\xA8 1", 20'000), {.encoding = "gbk"});
  CHECK(workspace.params().file("word_vectors")->words.at("words").back() == "w19999猫");
  const auto refusal_in = [&](const char* encoding) {
    return refusal_of([&] { import_into(workspace, "words", "documents", "a\nda\xF0", {.encoding = encoding}); });
  };
  CHECK(contains(refusal_in("utf-8"), "Line 2 of file is not UTF-8 text. Choose its encoding"));
  CHECK(contains(refusal_in("gbk"), "not gbk text"));
  CHECK(contains(refusal_in("klingon"), "no encoding named"));
}

TEST_CASE("a .npy file is read in each type and order") {
  using namespace std::string_literals;
  const auto read = [](const std::string& bytes) { return read_npy("a.npy", bytes); };
  CHECK(read(npy_file("<f4", "(2,)", "\0\0\xC0\x3F\0\0\0\xC0"s)) == Matrix{{1.5, -2}});
  CHECK(read(npy_file(">f8", "()", "\x3F\xE0\0\0\0\0\0\0"s)) == Matrix{{0.5}});
  CHECK(read(npy_file("<f2", "(1, 2, 1)", "\0\x3C\0\x38"s)) == Matrix{{1}, {0.5}});
  CHECK(read(npy_file("|i1", "(2, 3)", "\1\2\3\4\5\xFF", true)) == Matrix{{1, 3, 5}, {2, 4, -1}});
  CHECK(contains(refusal_of([&] { read(npy_file("<f4", "(2,)", "0000")); }), "cut short"));
  CHECK(contains(refusal_of([&] { read(npy_file("<f4", "(90000, 90000)", "")); }), "too large"));
  CHECK(contains(refusal_of([&] { read(npy_file("|u1", "(2, 1, 1)", "00")); }), "3 dimensions"));
  CHECK(contains(refusal_of([&] { read(npy_file("<f4", "(4294967297,)", "0000")); }), "too large"));
  CHECK(contains(refusal_of([&] { read(npy_file("<f4", "(-1,)", "0000")); }), "not a whole .npy file"));
  CHECK(contains(refusal_of([&] { read(npy_file("", "(1,)", "0000")); }), "plain floats"));
  CHECK(contains(refusal_of([&] { read(npy_file("|O", "(1,)", "00000000")); }), "plain floats"));
}

TEST_CASE("a smaller block is pasted at the selection") {
  Workspace workspace;
  Matrix want = workspace.finish()["embeddings"].values.clone();
  paste_at(workspace, {"embeddings", {0, 1, 2}}, "0.75\r\n");
  paste_at(workspace, {"embeddings", {0, 0, 0}}, "0,25");
  paste_at(workspace, {"embeddings", {0, 2, 1}}, "7\t8");
  want(1, 2) = 0.75;
  want(0, 0) = 0.25;
  want.slice_rows(2, 1).slice_columns(1, 2).copy_from(Matrix{{7, 8}});
  CHECK(workspace.finish()["embeddings"].values == want);
  CHECK(contains(refusal_of([&] { paste_at(workspace, {"embeddings", {0, 2, 3}}, "1\t2"); }), "do not fit"));
  CHECK(contains(refusal_of([&] { paste_at(workspace, {"embeddings", {}}, "1,000"); }), "ambiguous"));
  CHECK(contains(refusal_of([&] { paste_at(workspace, {"q", {}}, "0.75"); }), "select a cell"));
  CHECK(workspace.finish()["embeddings"].values == want);
}

TEST_CASE("one odd word does not cost a file of vectors, and is reported") {
  Workspace workspace;
  CHECK(import_into(workspace, "embeddings", "word_vectors", "5 2\nsun 1 0\n\xE7\x8C 0 1\n 2 2\nroute 66 1 1\n") ==
        "2 words × 2 numbers; words left out as not UTF-8: 1, the first on line 3; vectors left out for having no "
        "word: 1, the first on line 4; words kept with a space in them: 1, the first “route 66” on line 5; its first "
        "line counts 5 words, so it may be cut short");
  CHECK(workspace.params().file("word_vectors")->words.at("words") == Words{"sun", "route 66"});
}

TEST_CASE("word2vec's binary form is read with and without line breaks") {
  using namespace std::string_literals;
  for (const char* end : {"\n", ""}) {
    Workspace workspace;
    import_into(workspace, "embeddings", "word_vectors",
                "2 2\nay \0\0\x20\x41\x0A\x0D\0\x3F"s + end + "gün \0\0\0\xC0\0\0\0\0"s + end);
    const DataFile& file = *workspace.params().file("word_vectors");
    CHECK(file.words.at("words") == Words{"ay", "gün"});
    CHECK(file.arrays.at("vectors").values == Matrix{{10, std::bit_cast<float>(0x3F000D0AU)}, {-2, 0}});
  }
}

TEST_CASE("the Projector's labels are the first column that is not numeric") {
  const auto labels = [](const char* text, const ReadOptions& options = {}) {
    Workspace workspace;
    import_into(workspace, "embeddings", "word_labels", text, options);
    return workspace.params().file("word_labels")->words.at("words");
  };
  CHECK(labels("n\tname\tkind\n4\tfir\ttree\n\n2\t7\tdigit\n") == Words{"fir", "7"});
  CHECK(labels("n\tname\tkind\n4\tfir\ttree\n", {.words_column = 3}) == Words{"tree"});
  CHECK(labels("\nfir\n\noak\n") == Words{"fir", "oak"});
  CHECK(labels("a\tb\n1\t2\n") == Words{"1"});
  CHECK(labels("n\tname\n\"4\"\t\"6\"\" nail\"\nNaN\toak\n") == Words{"6\" nail", "oak"});
}

TEST_CASE("a file of too many lines is cut with a report, and a corpus is put to use") {
  Workspace workspace;
  Import import(find_lab("words"), "documents", "file", std::size_t{1} << 30U);
  CHECK_FALSE(import.feed(repeated_lines(" a\n", 20'000)));
  Params params = params_of("words");
  import.finish(params);
  CHECK(params.words("documents").back() == "w1999 a");
  CHECK(import.report().text(Messages()) == "2000 lines; the rest is past the limit and was left out");
  CHECK(import_into(workspace, "embeddings", "corpus", "a b c\nb c d\n") == "2 lines");
  CHECK(workspace.params().text("source") == "learned");
}

TEST_CASE("a capture may hold tensors that are not used, and tokens as indented JSON") {
  Workspace workspace;
  const std::string header =
      R"({"__metadata__":{"source_tokens":"[\n  \"a\"\n]"},"ids":{"dtype":"I64","shape":[1],"data_offsets":[0,8]},)"
      R"("none":{"dtype":"F32","shape":[0,3],"data_offsets":[8,8]},)"
      R"("encoder":{"dtype":"F16","shape":[1,1,1,1],"data_offsets":[8,10]}})";
  CHECK(import_into(workspace, "model", "capture", safetensors_file(header, "0000000008")) ==
        "the tensors encoder; left out as empty or not F32, F16 or BF16: ids, none");
}
