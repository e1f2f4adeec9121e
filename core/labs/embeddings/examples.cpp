#include "labs/embeddings/examples.hpp"

#include <array>

namespace dikkat {
namespace {

// Sentences with a gap for a person: for each of three contrasts, those that suit one side and those that suit the
// other.
using Frames = std::array<std::array<Words, 2>, 3>;

// `people` are king, queen, prince, princess, man, woman, boy, girl, and `things` table, chair, apple.
EmbeddingExample make_example(const Words& people, const Words& things, const Frames& frames) {
  EmbeddingExample example{.tokens = {people[0], people[1], people[4], people[5], things[0], things[1], things[2]},
                           .analogy = {people[0], people[4], people[5]},
                           .people = people};
  for (unsigned person = 0; person < people.size(); ++person) {
    for (unsigned contrast = 0; contrast < frames.size(); ++contrast) {
      for (std::string sentence : frames[contrast][person >> contrast & 1U]) {
        example.corpus.push_back(sentence.replace(sentence.find('_'), 1, people[person]));
      }
    }
  }
  return example;
}

}  // namespace

const std::vector<EmbeddingExample>& embedding_examples() {
  static const std::vector<EmbeddingExample> examples{
      make_example({"kral", "kraliçe", "prens", "prenses", "erkek", "kadın", "oğlan", "kız"},
                   {"masa", "sandalye", "elma"},
                   {{{{{"_ bir ağabeydir", "_ ailenin oğludur"}, {"_ bir abladır", "_ ailenin kızıdır"}}},
                     {{{"yaşlı _ dinlenir"}, {"küçük _ koşar"}}},
                     {{{"_ sarayda yaşar", "_ taç takar"}, {"_ köyde yaşar", "_ şapka takar"}}}}}),
      make_example(
          {"king", "queen", "prince", "princess", "man", "woman", "boy", "girl"}, {"table", "chair", "apple"},
          {{{{{"he is a _", "the _ loves his family"}, {"she is a _", "the _ loves her family"}}},
            {{{"the old _ rests"}, {"the little _ runs"}}},
            {{{"the _ owns a palace", "the _ wears a crown"}, {"the _ owns a cottage", "the _ wears a hat"}}}}}),
      make_example({"国王", "王后", "王子", "公主", "男人", "女人", "男孩", "女孩"}, {"桌子", "椅子", "苹果"},
                   {{{{{"他 是 _", "_ 是 哥哥"}, {"她 是 _", "_ 是 姐姐"}}},
                     {{{"年老 的 _ 休息"}, {"年幼 的 _ 跑步"}}},
                     {{{"_ 住在 宫殿", "_ 戴着 王冠"}, {"_ 住在 村庄", "_ 戴着 草帽"}}}}}),
  };
  return examples;
}

Lexicon placed_words() {
  const Matrix vectors{{1.8, -0.8, 0, 0},      {1.7, 1.1, 0, 0}, {0.3, -0.9, 0, 0.1}, {0.3, 0.9, 0, 0.1},
                       {-0.3, -0.2, 1.6, 0.3}, {0.4, 0, 1.5, 0}, {-0.6, 0.3, 0, 1.7}};
  Lexicon lexicon{{}, Matrix(count_of(embedding_examples()) * vectors.rows(), vectors.columns())};
  for (const EmbeddingExample& example : embedding_examples()) {
    lexicon.vectors.slice_rows(count_of(lexicon.words), vectors.rows()).copy_from(vectors);
    lexicon.words.insert(lexicon.words.end(), example.tokens.begin(), example.tokens.end());
  }
  return lexicon;
}

}  // namespace dikkat
