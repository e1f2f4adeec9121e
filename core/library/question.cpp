#include "library/question.hpp"

#include "text/json_reader.hpp"

namespace dikkat {

std::string Question::key() const {
  Json json = Json::array();
  const auto add = [&](const auto&... values) { (json.push_back(values), ...); };
  const bool draws = generate > 0 && sampling.temperature > 0;
  add(static_cast<int>(kind), static_cast<int>(needs()), model, text, texts, picture ? picture->width : 0,
      picture ? picture->height : 0, generate, part, layer, target, draws);
  if (draws) add(sampling.temperature, sampling.top_k, sampling.top_p, seed);
  for (const HeadName& head : silenced) add(head.layer, head.head, head.part);
  return json.dump();
}

Question Question::from_key(std::string_view key, std::string pixels) {
  const Json json = parse_json(key, "question");
  std::size_t at = 0;
  const auto take = [&](auto&... values) { (json.at(at++).get_to(values), ...); };
  Question question;
  Picture picture{.pixels = std::move(pixels)};
  bool draws = false;
  take(question.kind, question.use, question.model, question.text, question.texts, picture.width, picture.height,
       question.generate, question.part, question.layer, question.target, draws);
  if (picture.width > 0) question.picture = std::make_shared<const Picture>(std::move(picture));
  question.sampling.keep_ties = true;
  if (draws) take(question.sampling.temperature, question.sampling.top_k, question.sampling.top_p, question.seed);
  for (HeadName head; at < json.size(); question.silenced.insert(head)) take(head.layer, head.head, head.part);
  return question;
}

}  // namespace dikkat
