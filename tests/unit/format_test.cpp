#include "format/trace_json.hpp"
#include "format/value_text.hpp"
#include "support.hpp"
#include "text/numbers.hpp"
#include "workspace/guide/presets.hpp"

using namespace dikkat;

namespace {

std::string scene_refusal(const std::string& json) {
  return refusal_of([&] { scene_from_json(json).params.check(); });
}

std::string params_refusal(const std::string& lab, const std::string& params) {
  return scene_refusal(R"({"format": 1, "lab": ")" + lab + R"(", "params": )" + params + "}");
}

void check_round_trips(const Params& params) {
  const Scene scene{params, Params(view_settings())};
  INFO(scene_to_link(scene));
  CHECK(scene_from_link(scene_to_link(scene)).params == params);
  CHECK(scene_from_json(scene_to_json(scene)).params == params);
}

}  // namespace

TEST_CASE("a refusal names the parameter and what is allowed") {
  CHECK(params_refusal("signal", R"({"layers": 101})") == "layers must be a whole number from 1 to 100, not 101.");
  CHECK(params_refusal("signal", R"({"layers": 2.5})") == "layers must be a whole number from 1 to 100, not 2.5.");
  CHECK(params_refusal("signal", R"({"activation": "gelu"})") ==
        "activation must be one of tanh, relu, sigmoid, linear; not gelu.");
  CHECK(params_refusal("attention", R"({"states": [[1, 2], [3]]})") ==
        "Row 2 of states has 1 number, but the first has 2.");
  CHECK(params_refusal("attention", R"({"tokens": ["a"], "states": [[1], [2]]})") ==
        "states needs 1 rows to match tokens, but has 2.");
  for (const char* bad : {R"({"seed": -1})", R"({"seed": 9007199254740993})", R"({"seed": "7"})", R"({"seed": true})",
                          R"({"tokens": []})", R"({"tokens": [1]})", R"({"tokens": "a b"})",
                          R"({"tokens": ["a\u0000"]})", R"({"padding": [3]})", R"({"padding": [0.5]})",
                          R"({"embeddings": [[]]})", R"({"embeddings": []})", R"({"embeddings": [[1000000.01]]})",
                          R"({"wq": [[1]]})", R"({"allowed": [[2, 0, 0], [1, 1, 0], [1, 1, 1]]})", R"({"scale": 1})"}) {
    INFO(std::string(bad));
    CHECK(contains(params_refusal("self-attention", bad), Json::parse(std::string(bad)).begin().key()));
  }
  CHECK(params_refusal("self-attention", R"({"seed": 9007199254740992, "init_std": 0})") == "");
  CHECK(contains(params_refusal("cross-attention", R"({"source": [[1, 2]], "target": [[1]]})"), "target"));
}

TEST_CASE("a scene that is not one is refused with the cause") {
  CHECK(contains(scene_refusal("{\n\"lab\": }"), "line 2"));
  CHECK(contains(scene_refusal(R"({"format": 2, "lab": "signal"})"), "format 2"));
  CHECK(contains(scene_refusal(R"({"lab": "sginal"})"), "signal"));
  CHECK(contains(scene_refusal(R"({"lab": "signal", "parameters": {}})"), "parameters"));
  CHECK(contains(scene_refusal("{\"lab\": \"\xFD\"}"), "UTF-8"));
  CHECK(contains(scene_refusal(std::string(100'000, '[')), "16 deep"));
  CHECK(contains(scene_refusal(std::string(limit::kSceneBytes + 1, ' ')), "16 MB"));
  CHECK(scene_refusal("\xEF\xBB\xBF{\r\n\"lab\": \"signal\"\r\n}\r\n") == "");
}

TEST_CASE("a link can be written by hand") {
  const Scene scene = scene_from_link(
      "https://example.org/index.html#embeddings=1,0;0,1e+0&tokens=çıktı+猫&theme=dark&lab=self-attention");
  CHECK(scene.params.words("tokens") == Words{"çıktı", "猫"});
  CHECK(scene.params.matrix("embeddings") == Matrix{{1, 0}, {0, 1}});
  CHECK(scene.view.text("theme") == "dark");
  CHECK(scene_to_link(scene_from_link("lab=cross-attention&decoder_seed=7&scale=true")) ==
        "#lab=cross-attention&decoder_seed=7");
  CHECK(contains(refusal_of([] { scene_from_link("#lab=signal&layers"); }), "layers"));
}

TEST_CASE("links and JSON bring a scene back whole") {
  for (const Lab& lab : labs()) {
    for (const std::string& language : languages()) {
      for (const Preset& preset : presets(lab, language)) check_round_trips(preset.params);
    }
  }
  for (const Words& tokens :
       {Words{"a b", "c"}, Words{"a,b"}, Words{"猫咪"}, Words{"[1]"}, Words{"[CLS]", "&=#%+", "\"", ""}}) {
    Params params = params_of("attention", R"({"query": [0.1, -1e-7, 999999.94]})");
    params.set("tokens", tokens);
    check_round_trips(params);
  }
}

TEST_CASE("no parameter takes a name that links use for something else") {
  for (const Lab& lab : labs()) {
    for (const Parameter& parameter : lab.parameters) {
      CHECK(std::ranges::count(view_settings().parameters, parameter.name, &Parameter::name) == 0);
      CHECK((parameter.name != "lab" && parameter.name != "format"));
    }
  }
}

TEST_CASE("numbers are read as people type them") {
  for (const char* text : {"-1.5", " −1,5 ", "-15e-1", "－１．５"}) CHECK(parse_number(text).value_or(0) == -1.5);
  for (const char* text : {"", "abc", "1.2.3", "1,234.5", "nan", "inf", "0x10", "1e999", "1 2"})
    CHECK(!parse_number(text));
  CHECK(fixed_text(-0.001) == "0.00");
  CHECK(fixed_text(151'935, 0) == "151935");
  CHECK(fixed_text(2e9, 0) == "2e9");
  CHECK(significant_text(-1.5e-7) == "−1.5e−7");
}

TEST_CASE("the same word typed two ways is one word") {
  CHECK(params_of("attention", R"({"tokens": ["c\u0327"]})").words("tokens") == Words{"ç"});
}

TEST_CASE("a trace writes what is not finite as text") {
  const Json values = Json::parse(
      trace_to_json(*trace_of("signal", R"({"init_std": 1e6, "activation": "linear", "width": 4})")))["values"];
  CHECK(values["std_plain"].back() == "nan");
}
