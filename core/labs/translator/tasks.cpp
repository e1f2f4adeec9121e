#include "labs/translator/tasks.hpp"

#include <array>
#include <set>
#include <span>

#include "math/random.hpp"

namespace dikkat {
namespace {

// English, Turkish, Chinese. Every verb takes the dative in Turkish, so each object needs only that form.
using Entry = std::array<const char*, 3>;
constexpr std::array<Entry, 8> kSubjects{{{"cat", "kedi", "猫"},
                                          {"dog", "köpek", "狗"},
                                          {"bird", "kuş", "鸟"},
                                          {"goat", "keçi", "山羊"},
                                          {"monkey", "maymun", "猴子"},
                                          {"mouse", "fare", "老鼠"},
                                          {"bear", "ayı", "熊"},
                                          {"fox", "tilki", "狐狸"}}};
constexpr std::array<Entry, 6> kObjects{{{"table", "masaya", "桌子"},
                                         {"tree", "ağaca", "树"},
                                         {"roof", "çatıya", "屋顶"},
                                         {"wall", "duvara", "墙"},
                                         {"rock", "kayaya", "岩石"},
                                         {"ladder", "merdivene", "梯子"}}};
constexpr std::array<Entry, 5> kVerbs{{{"climbed", "çıktı", "爬上"},
                                       {"watched", "baktı", "看着"},
                                       {"approached", "yaklaştı", "靠近"},
                                       {"reached", "ulaştı", "到达"},
                                       {"touched", "dokundu", "碰到"}}};
constexpr std::array<Entry, 4> kAdjectives{
    {{}, {"big", "büyük", "大"}, {"small", "küçük", "小"}, {"black", "siyah", "黑"}}};

WordPair sentence(int number, bool turkish) {
  const auto next = [&number](const auto& entries) -> const Entry& {
    const int chosen = number % count_of(entries);
    number /= count_of(entries);
    return entries[chosen];
  };
  const std::array<Entry, 5> parts{next(kAdjectives), next(kSubjects), next(kVerbs), next(kAdjectives), next(kObjects)};
  // Turkish puts its verb last.
  const std::array<int, 5> order = turkish ? std::array{0, 1, 3, 4, 2} : std::array{0, 1, 2, 3, 4};

  WordPair pair;
  std::array<int, 5> position{};
  for (const int part : order) {
    position[part] = count_of(pair.source);
    if (parts[part][0] != nullptr) pair.source.emplace_back(parts[part][turkish ? 1 : 2]);
  }
  const auto say = [&](const char* word, int from) {
    if (word == nullptr) return;
    pair.target.emplace_back(word);
    pair.alignment.push_back(from);
  };
  for (int part = 0; part < 5; ++part) {
    const bool adjective = part == 0 || part == 3;
    if (adjective) say("the", -1);
    say(parts[part][0], adjective ? -1 : position[part]);
  }
  return pair;
}

// Rows of `shortest` to `longest` letters from a to j, each to be written again, perhaps backwards.
std::vector<WordPair> letter_rows(int shortest, int longest, bool backwards) {
  constexpr int kPairs = 3000;
  Random random(0);
  std::set<std::string> seen;
  std::vector<WordPair> pairs;
  for (std::string letters = "abcde"; count_of(pairs) < kPairs;) {
    if (seen.insert(letters).second) {
      WordPair& pair = pairs.emplace_back();
      for (int i = 0, n = count_of(letters); i < n; ++i) {
        pair.source.emplace_back(1, letters[i]);
        pair.target.emplace_back(1, letters[pair.alignment.emplace_back(backwards ? n - 1 - i : i)]);
      }
    }
    letters.resize(shortest + random.below(longest - shortest + 1));
    for (char& letter : letters) letter = static_cast<char>('a' + random.below(10));
  }
  return pairs;
}

}  // namespace

std::vector<WordPair> task_pairs(std::string_view task) {
  if (task == "reverse") return letter_rows(3, 8, true);
  if (task == "copy") return letter_rows(3, 14, false);
  std::vector<WordPair> pairs(kAdjectives.size() * kSubjects.size() * kVerbs.size() * kAdjectives.size() *
                              kObjects.size());
  for (int number = 0; number < count_of(pairs); ++number) pairs[number] = sentence(number, task == "turkish");
  return pairs;
}

Words grammar_words(int language) {
  Words words;
  for (const std::span<const Entry> entries :
       std::initializer_list<std::span<const Entry>>{kSubjects, kObjects, kVerbs, kAdjectives}) {
    for (const Entry& entry : entries) {
      if (entry[language] != nullptr) words.emplace_back(entry[language]);
    }
  }
  return words;
}

}  // namespace dikkat
