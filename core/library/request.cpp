#include "library/request.hpp"

#include <algorithm>

#include "text/json_reader.hpp"
#include "text/numbers.hpp"

namespace dikkat {
namespace {

// The first n indices are written as the number n.
Json indices_json(const std::vector<int>& indices) {
  return indices.size() > 1 && indices == first_indices(count_of(indices)) ? Json(indices.size()) : Json(indices);
}

std::vector<int> indices_from(const Json& json) {
  return json.is_number() ? first_indices(json) : json.get<std::vector<int>>();
}

Fetch fetch_from(const std::string& key) {
  const std::size_t bracket = key.find('[');
  if (bracket == std::string::npos) return {key};
  const Json json = parse_json(key.substr(bracket), "slice");
  Slice slice{.rows = indices_from(json.at(1)), .columns = indices_from(json.at(2))};
  if (!json.at(0).is_null()) slice.head = json.at(0).get<int>();
  return {key.substr(0, bracket), slice};
}

// The tensor and its slice, the number of rows, and then each value. JSON has no −∞, which is written as null.
Json change_json(const TensorChange& change) {
  Json json = Json::array({Fetch{change.tensor, change.slice}.key(), change.values.rows()});
  for (int row = 0; row < change.values.rows(); ++row) {
    for (const float value : change.values.row(row)) json.push_back(value == -kInfinity ? Json() : Json(value));
  }
  return json;
}

TensorChange change_from(const Json& json) {
  const Fetch cells = fetch_from(json.at(0));
  const int rows = json.at(1);
  Matrix values(rows, rows > 0 ? (count_of(json) - 2) / rows : 0);
  for (int i = 0; i < values.size(); ++i)
    values.data()[i] = json[i + 2].is_null() ? -kInfinity : json[i + 2].get<float>();
  return {cells.name, cells.slice, values};
}

template <class... Values>
Json list_of(const Values&... values) {
  Json json = Json::array();
  (json.push_back(values), ...);
  return json;
}

template <class... Values>
void read_list(const Json& json, Values&... values) {
  std::size_t at = 0;
  (json.at(at++).get_to(values), ...);
}

void write_text_input(Json& json, const TextInput& input, const Changes& changes) {
  json["text"] = input.text;
  if (std::ranges::any_of(changes, &Matrix::empty, &TensorChange::values)) json["other_text"] = input.other_text;
  if (!input.continuation.empty()) json["continuation"] = input.continuation;
  const auto& [tokens, sampling, seed] = input.generation;
  if (tokens > 0) json["generate"] = tokens;
  if (tokens > 0 && sampling.temperature > 0)
    json["sampling"] = list_of(sampling.temperature, sampling.top_k, sampling.top_p, sampling.keep_ties, seed);
}

TextInput read_text_input(const Json& json) {
  TextInput input{json.at("text")};
  auto& [tokens, sampling, seed] = input.generation;
  if (json.contains("other_text")) json.at("other_text").get_to(input.other_text);
  if (json.contains("continuation")) json.at("continuation").get_to(input.continuation);
  if (json.contains("generate")) json.at("generate").get_to(tokens);
  if (json.contains("sampling"))
    read_list(json.at("sampling"), sampling.temperature, sampling.top_k, sampling.top_p, sampling.keep_ties, seed);
  return input;
}

Json run_json(const Run& run) {
  Json json;
  json["model"] = run.model;
  json["use"] = run.use;
  if (const auto* input = std::get_if<TextInput>(&run.input)) write_text_input(json, *input, run.changes);
  if (const auto* input = std::get_if<PictureInput>(&run.input))
    json["picture"] = list_of(input->name, input->picture->width, input->picture->height);
  if (const auto* input = std::get_if<DocumentsInput>(&run.input)) json["documents"] = input->texts;
  if (const auto* input = std::get_if<WordInContextInput>(&run.input))
    json["word_in_context"] = list_of(input->word, input->sentences);
  if (const auto* input = std::get_if<TableInput>(&run.input))
    json["table"] = list_of(input->analogy, input->unit_length, input->neighbours_of, input->others);
  if (run.tuning) {
    const auto& [by_preference, prompts, answers, rejected, rank, steps, rate, seed] = *run.tuning;
    json["tuning"] = list_of(by_preference, prompts, answers, rejected, rank, rate, seed, steps);
  }
  for (const TensorChange& change : run.changes) json["changes"].push_back(change_json(change));
  return json;
}

Run run_from(const Json& json, std::string pixels) {
  Run run{json.at("model"), json.at("use")};
  if (json.contains("picture")) {
    PictureInput& input = run.input.emplace<PictureInput>();
    Picture picture{.pixels = std::move(pixels)};
    read_list(json.at("picture"), input.name, picture.width, picture.height);
    input.picture = std::make_shared<const Picture>(std::move(picture));
  } else if (json.contains("documents")) {
    json.at("documents").get_to(run.input.emplace<DocumentsInput>().texts);
  } else if (json.contains("word_in_context")) {
    WordInContextInput& input = run.input.emplace<WordInContextInput>();
    read_list(json.at("word_in_context"), input.word, input.sentences);
  } else if (json.contains("table")) {
    TableInput& input = run.input.emplace<TableInput>();
    read_list(json.at("table"), input.analogy, input.unit_length, input.neighbours_of, input.others);
  } else {
    run.input = read_text_input(json);
  }
  if (json.contains("tuning")) {
    auto& [by_preference, prompts, answers, rejected, rank, steps, rate, seed] = run.tuning.emplace();
    read_list(json.at("tuning"), by_preference, prompts, answers, rejected, rank, rate, seed, steps);
  }
  for (const Json& change : json.value("changes", Json::array())) run.changes.push_back(change_from(change));
  return run;
}

}  // namespace

std::string Run::key() const { return run_json(*this).dump(); }

std::string Fetch::key() const {
  if (slice == Slice()) return name;
  return name +
         list_of(slice.head ? Json(*slice.head) : Json(), indices_json(slice.rows), indices_json(slice.columns)).dump();
}

std::string Request::key() const {
  Json json = run_json(run);
  for (const Fetch& fetch : fetches) json["fetch"].push_back(fetch.key());
  return json.dump();
}

Request Request::from_key(std::string_view key, std::string pixels) {
  const Json json = parse_json(key, "request");
  Request request{run_from(json, std::move(pixels))};
  for (const Json& fetch : json.value("fetch", Json::array())) request.fetches.push_back(fetch_from(fetch));
  return request;
}

TensorName::TensorName(const std::string& name)
    : prefix(name.substr(0, name.rfind('.') + 1)), last(name.substr(prefix.size())) {
  const Words pieces = split(prefix, '.');
  if (!pieces.empty()) part = pieces[0];
  const std::vector<int> number =
      pieces.size() > 1 ? parse_indices(std::span(pieces).subspan(1, 1)) : std::vector<int>();
  if (!number.empty() && prefix == layer_prefix(part, number[0])) layer = number[0];
}

std::string run_key_for(Run run, const Fetch& fetch) {
  if (fetch.name == "shape") return Run{run.model, run.use}.key();
  const TensorName name(fetch.name);
  const auto* input = std::get_if<TextInput>(&run.input);
  // Once a model writes, a change in its last layer can reach its first, through the tokens that it has written.
  const bool one_way = run.use == Use::kGeneration && input != nullptr && input->generation.tokens == 0;
  if (one_way && (name.layer > 0 || name.prefix == kInputPrefix))
    std::erase_if(run.changes,
                  [&](const TensorChange& change) { return TensorName(change.tensor).layer > name.layer; });
  return run.key();
}

}  // namespace dikkat
