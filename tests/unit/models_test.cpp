// The engine's parts. tests/programs/models.test.js compares the whole with transformers.
#include "../fuzz/model_files.hpp"
#include "math/product.hpp"
#include "math/random.hpp"
#include "models/pooling_files.hpp"
#include "support.hpp"
#include "text/bpe.hpp"
#include "text/pieces.hpp"

using namespace dikkat;

TEST_CASE("BPE joins the commonest neighbours, never across words, and stops when none comes twice") {
  Bpe bpe({"ab ab abc", "b a"});
  Words learned;
  while (bpe.learn()) learned.push_back(bpe.bytes_of(Bpe::kBytes + count_of(bpe.merges()) - 1));
  CHECK(learned == Words{"ab", " ab"});
  CHECK(bpe.encode("ab abx", 0).size() == 6);
  CHECK(bpe.encode("ab abx", 2) == Bpe::Ids{256, 257, 'x'});
}

TEST_CASE("a piece of a character is shown as bytes") {
  CHECK(piece_label(" \xE7\x8C") == "␣‹E7 8C›");
  CHECK(piece_label("ç\n") == "ç↵");
  CHECK(joined_pieces({"\xE7\x8C", "\xAB", "\xC3"}) == "猫‹C3›");
}

TEST_CASE("each kind of tokenizer cuts by its own rule") {
  CHECK(tokenize_sample(kBpeFile, "ab ab<s>ba").integers("ids") == std::vector{3, 4, 5, 1, 0});
  CHECK(tokenize_sample(kWordPieceFile, "ÁB abc").integers("ids") == std::vector{1, 2, 3, 0});
  CHECK(tokenize_sample(kUnigramFile, "ab b??").integers("ids") == std::vector{4, 1, 3, 0});
}

TEST_CASE("stored weights multiply as their numbers do, in every precision and shape") {
  Random random(1);
  for (const Precision precision : {Precision::kF32, Precision::kBf16, Precision::kF16}) {
    for (const int rows : {1, 2, 7, 13, 17, 40, 97, 200}) {
      const int inputs = 1 + random.below(rows < 17 ? 21 : 150);
      const int outputs = 1 + random.below(70);
      StoredMatrix stored(inputs, outputs, precision);
      Matrix numbers(inputs, outputs);
      for (int row = 0; row < inputs; ++row) {
        std::string bytes;
        // Each top byte gives a moderate size in all three, and either sign.
        while (count_of(bytes) < outputs * bytes_each(precision))
          bytes += {static_cast<char>(random.below(256)), random.below(2) == 0 ? '\x3E' : '\xBD'};
        stored.put_row(row, bytes.data());
        for (int column = 0; column < outputs; ++column)
          numbers(row, column) = read_number(&bytes[column * bytes_each(precision)], precision);
      }
      const Matrix x = random.randn(rows, inputs);
      Matrix expected(rows, outputs);
      multiply_into(expected, x, numbers);
      CHECK(stored.unpacked() == numbers);
      CHECK(largest_difference(stored.multiply(x), expected) < 2e-5F);
      // A token gets the same numbers alone as among others.
      CHECK(stored.multiply(x.slice_rows(rows - 1, 1)) == stored.multiply(x).slice_rows(rows - 1, 1));
      const int first = inputs / 3;
      const Matrix part = x.slice_columns(0, inputs - first);
      CHECK(largest_difference(stored.multiply_from(first, part),
                               multiply(part, numbers.slice_rows(first, inputs - first))) < 2e-5F);
      const Matrix y = random.randn(rows, outputs);
      CHECK(largest_difference(stored.multiply_transposed(y), multiply(y, numbers, Transpose::kSecond)) < 2e-5F);
    }
  }
}

TEST_CASE("weights give the same model however they are cut into pieces, and none when they end early") {
  for (const char* config : {kGpt2Config, kLlamaConfig, kNeoxConfig}) {
    const std::string weights = smallest_weights(config);
    const Matrix whole = run_model(config, weights, weights.size()).matrix("logits");
    for (const std::size_t piece : {1, 7, 64}) CHECK(run_model(config, weights, piece).matrix("logits") == whole);
    for (const std::size_t size : {std::size_t{0}, std::size_t{5}, std::size_t{40}, weights.size() - 1})
      CHECK(contains(refusal_of([&] { run_model(config, weights.substr(0, size)); }), "cut short"));
  }
}

TEST_CASE("a fetch that is abandoned leaves nothing behind in the next") {
  const auto logits_after = [](int steps) {
    Engine engine;
    engine.add_tokenizer("m", kBpeFile);
    engine.begin_weights("m", kLlamaConfig, Use::kGeneration);
    engine.feed_weights(smallest_weights(kLlamaConfig));
    engine.finish_weights();
    {
      Task task = engine.fetch({{.model = "m", .input = TextInput{.text = "ab bbb", .generation = {3}}}, {{"logits"}}});
      for (int step = 0; step < steps && task.resume(); ++step) continue;
    }
    return fetch_from(engine, {.model = "m", .input = TextInput{"ab ba"}}, {{"logits"}}).matrix("logits");
  };
  for (const int steps : {1, 2, 3, 100}) CHECK(largest_difference(logits_after(steps), logits_after(0)) < 1e-5F);
}

TEST_CASE("a model's damaged file is named in plain words") {
  const auto refusal_for = [](const char* file, std::string_view bytes) {
    return refusal_of([&] { check_model_file(file, bytes, static_cast<double>(bytes.size()), Use::kGeneration); });
  };
  for (const char* file : {"config.json", "tokenizer.json", "model.safetensors"}) {
    CHECK(contains(refusal_for(file, "\xEF\xBB\xBF\r\n<html><p>Sign in"), "A web page came"));
    CHECK(contains(refusal_for(file, "version https://git-lfs.github.com/spec/v1\n"), "Git LFS pointer"));
    for (const char* broken : {"", R"({"model": )", "[1, 2, 3, 4]"})
      CHECK(refusal_for(file, broken) ==
            file + std::string(" is damaged, or is not the file that its name says. Get it again."));
  }
  // Weights whose header has 60 bytes start with "<".
  CHECK_NOTHROW(check_file_start("model.safetensors", std::string_view("<\0\0\0\0\0\0\0{", 9)));
}

TEST_CASE("pooling follows the older and the newer files of sentence-transformers") {
  const auto read = [](const std::map<std::string, std::string>& files) {
    const Pooling pooling = read_pooling(files);
    return pooling.mode + " " + std::to_string(pooling.most_tokens);
  };
  const std::string file = "1_Pooling/config.json";
  CHECK(read({}) == "mean 256");
  CHECK(read({{"tokenizer_config.json", R"({"model_max_length": 512})"}}) == "mean 256");
  CHECK(read({{file, R"({"pooling_mode_max_tokens": true})"},
              {"sentence_bert_config.json", R"({"max_seq_length": 128})"}}) == "max 128");
  CHECK(read({{file, R"({"pooling_mode": "cls", "pooling_mode_mean_tokens": true})"},
              {"tokenizer_config.json", R"({"model_max_length": 1e30})"}}) == "cls 2048");
  CHECK(contains(refusal_of([&] { read({{file, R"({"pooling_mode_mean_sqrt_len_tokens": true})"}}); }),
                 "mean_sqrt_len_tokens"));
  CHECK(contains(refusal_of([&] { read({{file, "[]"}}); }), "damaged"));
}

TEST_CASE("no refusal that a page can show names a flag or a command, or repeats a parser's words") {
  // These two come only from the command line.
  const Words own{"refusal.setting", "refusal.half-range"};
  for (const std::string& language : languages()) {
    for (const auto& [key, text] : message_table(language)) {
      INFO(key);
      if (contains(key, "refusal.") && std::ranges::count(own, key) == 0)
        CHECK_FALSE((contains(text, "--") || contains(text, "dikkat fetch")));
    }
  }
  CHECK(refusal_of([] { parse_json("{\n  \"ç\": tru }", "scene"); }) ==
        "scene is not valid JSON: something is wrong at line 2, column 11.");
  CHECK(contains(refusal_of([] { parse_json(R"({"lab": )", "scene"); }), "ends too soon"));
}
