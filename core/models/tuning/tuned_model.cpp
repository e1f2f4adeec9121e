#include "models/tuning/tuned_model.hpp"

#include <algorithm>

#include "math/shapes.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

// The one whose corner a lab shows beside its A and B.
constexpr const char* kShownMatrix = "decoder.1.attention_out_w";

// The prompt's ids, and then those of the greedy answer.
Task<std::vector<int>> written_by(Session& session, std::string model, std::string prompt, int most) {
  const Request request{{model, Use::kGeneration, TextInput{.text = prompt, .generation = {most}}}, {{"ids"}}};
  const Response response{co_await session.fetch(request).spanning(1, 1)};
  co_return response.integers("ids");
}

Matrix corner_of(const Matrix& whole) {
  return sliced(picture_of(whole), {.rows = first_indices(std::min(kPictureColumns, whole.rows()))});
}

}  // namespace

TunedModel::TunedModel(const ModelPlan& plan, Session& base, const Tokenizer& tokenizer)
    : plan_(plan), base_(base), tokenizer_(tokenizer), model_{*plan.decoder, base.weights()} {}

Task<TrainingText> TunedModel::training_text(Run untuned, std::string prompt, std::string answer) {
  TrainingText text{tokenizer_.encode(prompt)};
  text.prompt = count_of(text.ids);
  const auto require_at_most = [&](int count, int most) {
    if (count > most)
      throw Refusal(
          "pairs", "long-example",
          {{"pair", excerpt(trimmed(answer))}, {"got", std::to_string(count)}, {"most", std::to_string(most)}});
  };
  if (answer.empty()) {
    text.ids = co_await written_by(base_, untuned.model, prompt, kAnswerTokensWritten);
  } else {
    text.ids = tokenizer_.encode(prompt + answer);
    if (model_.architecture.end_ids.empty()) throw Refusal("config.json", "model-file", {{"detail", "eos_token_id"}});
    text.ids.push_back(model_.architecture.end_ids.front());
  }
  require_at_most(text.answer(), kMostAnswerTokens);
  require_at_most(count_of(text.ids), std::min(kMostExampleTokens, model_.shape().positions - kMostAnswerTokens));
  if (text.prompt == 0 || text.answer() < 1) throw Refusal("pairs", "no-tokens");
  if (std::ranges::min(text.ids) < 0 || std::ranges::max(text.ids) >= model_.shape().vocabulary)
    throw Refusal("tokenizer.json", "model-vocabulary");
  co_return text;
}

Task<> TunedModel::tune(Run run) {
  Tuning tuning = run.tuning.value_or(Tuning());
  const int steps = std::exchange(tuning.steps, 0);
  const std::string key = Run{.tuning = tuning}.key();
  if (key != key_ || trainer_->steps() > steps) {
    key_.clear();
    tuned_.reset();
    std::vector<TrainingText> texts;
    for (int i = 0; i < count_of(tuning.prompts); ++i) {
      texts.push_back(co_await training_text(run, tuning.prompts[i], tuning.answers.at(i)));
      if (tuning.by_preference) texts.push_back(co_await training_text(run, tuning.prompts[i], tuning.rejected.at(i)));
    }
    trainer_ = std::make_unique<AdapterTrainer>(model_, plan_.weights, tuning, std::move(texts));
    key_ = key;
  }
  co_await trainer_->train_to(steps);
}

Session& TunedModel::tuned() {
  if (trainer_->steps() == 0) return base_;
  if (!tuned_ || tuned_at_ != trainer_->steps()) {
    tuned_.reset();
    tuned_ = plan_.open({trainer_->adapter().merged(), &tokenizer_});
    tuned_at_ = trainer_->steps();
  }
  return *tuned_;
}

// To the run's own text, or without one to each example's prompt.
Task<TensorData> TunedModel::write_answers(Run run) {
  Words prompts = run.tuning.value_or(Tuning()).prompts;
  if (const std::string& own = std::get<TextInput>(run.input).text; !own.empty()) prompts = {own};
  int most = kAnswerTokensWritten;
  for (const TrainingText& text : trainer_->texts()) most = std::max(most, text.answer());
  TensorData answers;
  for (const std::string& prompt : prompts) {
    const std::vector<int> ids = co_await written_by(tuned(), run.model, prompt, most);
    Words pieces;
    for (const int id : std::span(ids).subspan(tokenizer_.encode(prompt).size())) {
      if (std::ranges::count(model_.architecture.end_ids, id) == 0) pieces.push_back(tokenizer_.bytes_of(id));
    }
    answers.words.emplace_back(trimmed(joined_pieces(pieces)));
  }
  co_return answers;
}

std::optional<TensorData> TunedModel::read_training(const std::string& name) {
  Adapter& adapter = trainer_->adapter();
  if (name == "losses") return TensorData{trainer_->losses()};
  if (name == "answer_log_chances") return TensorData{trainer_->answer_log_chances()};
  if (name == "token_log_chances") return TensorData{Matrix::row_vector(trainer_->token_log_chances())};
  if (name == "example_ids" || name == "example_lengths") {
    std::vector<int> ids;
    std::vector<int> lengths;
    for (const TrainingText& text : trainer_->texts()) {
      ids.insert(ids.end(), text.ids.begin(), text.ids.end());
      lengths.insert(lengths.end(), {text.prompt, text.answer()});
    }
    return name == "example_ids" ? token_data(tokenizer_, ids) : TensorData{row_of(lengths)};
  }
  if (name == "prose_log_chances") {
    TrainingText prose{tokenizer_.encode(kProse), 1};
    prose.ids.resize(std::min(count_of(prose.ids), model_.shape().positions));
    return TensorData{Matrix::row_vector(trainer_->log_chances_of(prose))};
  }
  if (name == "frozen") return TensorData{corner_of(model_.weights.matrices.at(kShownMatrix).unpacked())};
  if (name == "lora_a" || name == "lora_b")
    return TensorData{corner_of(transposed(adapter.part_of(kShownMatrix, name == "lora_a" ? 'A' : 'B')))};
  if (name == "adapter_size") return TensorData{row_of({adapter.table().size()})};
  if (name == "adapter_gradient") return TensorData{adapter.weights().gradient.clone()};
  if (name != "adapter") return std::nullopt;
  TensorData whole{adapter.weights().value.clone()};
  for (const WeightTable::Slot& slot : adapter.table().slots())
    whole.words.push_back(join({slot.name, std::to_string(slot.rows), std::to_string(slot.columns)}, " "));
  return whole;
}

Task<Tensors> TunedModel::fetch(Request request) {
  co_await tune(request.run);
  Tensors tensors;
  Request rest{request.run};
  rest.run.tuning.reset();
  for (const Fetch& fetch : request.fetches) {
    if (fetch.name == "answers") {
      TensorData answers = co_await write_answers(request.run);
      tensors[fetch.name] = std::move(answers);
    } else if (std::optional<TensorData> found = read_training(fetch.name)) {
      tensors[fetch.name] = std::move(*found);
    } else {
      rest.fetches.push_back(fetch);
    }
  }
  if (!rest.fetches.empty()) tensors.merge(co_await tuned().fetch(rest).spanning(1, 1));
  co_return tensors;
}

}  // namespace dikkat
