#include "library/question.hpp"

#include "text/json_reader.hpp"

namespace dikkat {

std::string Question::key() const {
  Json json = Json::array();
  const auto add = [&](const auto&... values) { (json.push_back(values), ...); };
  const bool draws = generate > 0 && sampling.temperature > 0;
  add(static_cast<int>(kind), model, text, generate, layer, target, draws);
  if (draws) add(sampling.temperature, sampling.top_k, sampling.top_p, seed);
  for (const auto& [its_layer, head] : silenced) add(its_layer, head);
  return json.dump();
}

Question Question::from_key(std::string_view key) {
  const Json json = parse_json(key, "question");
  std::size_t at = 0;
  const auto take = [&](auto&... values) { (json.at(at++).get_to(values), ...); };
  Question question;
  bool draws = false;
  take(question.kind, question.model, question.text, question.generate, question.layer, question.target, draws);
  question.sampling.keep_ties = true;
  if (draws) take(question.sampling.temperature, question.sampling.top_k, question.sampling.top_p, question.seed);
  for (std::pair<int, int> head; at < json.size(); question.silenced.insert(head)) take(head.first, head.second);
  return question;
}

}  // namespace dikkat
