// Natively the characters come from utf8proc, and as WebAssembly from JavaScript. Both must give these answers.
#include "support.hpp"
#include "text/corpus.hpp"
#include "text/numbers.hpp"

using namespace dikkat;

TEST_CASE("case, composition and word characters beyond ASCII") {
  CHECK(lower_case("IİÇΣЖǄ𐐀猫", false) == "iiçσжǆ𐐨猫");
  CHECK(lower_case("Iİ", true) == "ıi");
  CHECK(composed("\uFEFFc\u0327ıktı, uzun bir cümle \u1112\u1161\u11AB") == "\uFEFFçıktı, uzun bir cümle 한");
  CHECK(join(document_tokens("हिन्दी、½—x²\u00A0€5 🙂", "en"), "|") == "हिन्दी|½|x²|5");
  CHECK(join(split_at_spaces("a\u3000b\u2009c\u200Bd"), "|") == "a|b|c\u200Bd");
}

TEST_CASE("a number's exact text is short and reads back the same") {
  for (const std::string text :
       {"0", "-3", "0.1", "-0.0001", "123456.789", "1e-05", "0.00015", "0.30000000000000004", "9007199254740992"}) {
    CHECK(exact_text(std::stod(text)) == text);
  }
}
