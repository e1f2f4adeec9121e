#include "library/recordings.hpp"

#include <algorithm>

#include "files/safetensors.hpp"
#include "resources.hpp"

namespace dikkat {
namespace {

// The name under which `parts` has the value, which is added if it is new.
template <class Part, class Same>
std::string share_part(std::map<std::string, Part>& parts, const std::string& stem, const Part& part, Same same) {
  const auto found = std::ranges::find_if(parts, [&](const auto& entry) { return same(entry.second, part); });
  return found != parts.end() ? found->first : parts.emplace(stem + std::to_string(parts.size()), part).first->first;
}

}  // namespace

std::string recording_key(Question question) {
  // A GPT's layer is not changed by the heads after it, unless they have written some of its text.
  if (question.use == Use::kWriting && question.layer > 0 && question.generate == 0)
    std::erase_if(question.silenced, [&](const auto& head) { return head.layer > question.layer; });
  return question.key();
}

SharedFile recorded_answer(const Question& question) {
  static std::map<std::string, SharedFile> files;
  const std::string key = recording_key(question);
  for (const auto& [path, bytes] : resources()) {
    if (!path.ends_with("/answers.safetensors")) continue;
    SharedFile& file = files[path];
    if (!file) file = read_safetensors(path, bytes);
    if (!file->words.contains(key)) continue;
    DataFile answer;
    for (const std::string& entry : file->words.at(key)) {
      const Words sides = split(entry, '=');
      if (file->arrays.contains(sides[1])) answer.arrays[sides[0]] = file->arrays.at(sides[1]);
      if (file->words.contains(sides[1])) answer.words[sides[0]] = file->words.at(sides[1]);
    }
    return std::make_shared<const DataFile>(std::move(answer));
  }
  return nullptr;
}

DataFile gather_answers(const std::map<std::string, DataFile>& by_key) {
  const auto same_numbers = [](const DataFile::Array& a, const DataFile::Array& b) { return a.values == b.values; };
  DataFile file;
  for (const auto& [key, answer] : by_key) {
    Words entries;
    for (const auto& [name, array] : answer.arrays)
      entries.push_back(name + "=" + share_part(file.arrays, "n", array, same_numbers));
    for (const auto& [name, words] : answer.words)
      entries.push_back(name + "=" + share_part(file.words, "w", words, std::equal_to()));
    file.words[key] = std::move(entries);
  }
  return file;
}

}  // namespace dikkat
