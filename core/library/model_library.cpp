#include "library/model_library.hpp"

#include <algorithm>

#include "library/recordings.hpp"

namespace dikkat {
namespace {

// The latest few are kept whatever their size, since one trace needs them together.
constexpr std::size_t kAlwaysKept = 10;
constexpr std::size_t kMostKept = 64;
constexpr int kMostKeptNumbers = 4'000'000;

int numbers_in(const SharedFile& answer) {
  int count = 0;
  if (!answer) return count;
  for (const auto& [name, array] : answer->arrays) count += array.values.size();
  return count;
}

}  // namespace

ModelLibrary& model_library() {
  static ModelLibrary library;
  return library;
}

void ModelLibrary::set_host(ModelHost* host) {
  host_ = host;
  kept_.clear();
  wishes_.clear();
  ++arrivals_;
}

const Shelf& ModelLibrary::shelf() const {
  static const Shelf empty;
  return host_ != nullptr ? host_->shelf() : empty;
}

bool ModelLibrary::is_present(const std::string& model, Use use) const {
  return host_ != nullptr && host_->presence(model, use) == Presence::kPresent;
}

void ModelLibrary::rest() {
  if (host_ != nullptr) host_->rest();
}

void ModelLibrary::run(Errand errand, const Order& order) {
  if (errand != Errand::kLook) to_delete_.clear();
  if (host_ != nullptr) host_->run(errand, order);
}

void ModelLibrary::ask_before_deleting(std::string model) {
  to_delete_ = std::move(model);
  ++changes_;
}

std::optional<Order> ModelLibrary::download_needed_by(const std::function<void()>& compute) {
  const auto put_back = [this](ModelHost* host) { host_ = host; };
  const std::unique_ptr<ModelHost, decltype(put_back)> set_aside(std::exchange(host_, nullptr), put_back);
  offered_.reset();
  compute();
  return offered_;
}

void ModelLibrary::offer(const Order& order) {
  offered_ = order;
  if (shelf().stage != Shelf::kComing && (shelf().order != order || shelf().stage == Shelf::kIdle))
    run(Errand::kLook, order);
}

const SharedFile* ModelLibrary::kept(const Question& question) {
  // The same name may now stand for other files.
  if (std::exchange(kept_at_, shelf().arrivals) != shelf().arrivals) kept_.clear();
  const auto found = std::ranges::find(kept_, question.key(), &std::pair<std::string, SharedFile>::first);
  if (found == kept_.end()) return nullptr;
  std::rotate(kept_.begin(), found, found + 1);
  return &kept_.front().second;
}

void ModelLibrary::keep(const Question& question, SharedFile answer) {
  kept_.emplace_front(question.key(), std::move(answer));
  std::size_t count = 0;
  for (int numbers = 0; count < std::min(kept_.size(), kMostKept); ++count) {
    numbers += numbers_in(kept_[count].second);
    if (numbers > kMostKeptNumbers && count >= kAlwaysKept) break;
  }
  kept_.resize(count);
}

Reply ModelLibrary::poll(const Question& question) {
  try {
    return host_->poll(question);
  } catch (const std::bad_alloc&) {
    throw Refusal(question.model, "model-memory");
  }
}

Task ModelLibrary::ask(Question question, Answer& answer) {
  answer = {};
  const Use use = question.needs();
  while (host_ != nullptr && host_->presence(question.model, use) == Presence::kUnknown) co_yield Task::Pause{0, true};
  if (!is_present(question.model, use)) {
    answer.data = recorded_answer(question);
    answer.recorded = answer.data != nullptr;
    if (!answer.recorded)
      answer.refusal.emplace(question.model, use == Use::kTokens ? "tokenizer-absent" : "model-absent");
    co_return;
  }
  if (const SharedFile* known = kept(question); known != nullptr && *known) {
    answer.data = *known;
    co_return;
  }
  wishes_.clear();
  for (Reply reply; !answer.data; answer.data = reply.answer) {
    try {
      reply = poll(question);
    } catch (const Refusal& refusal) {
      answer.refusal = refusal;
      co_return;
    }
    if (!reply.answer) co_yield Task::Pause{reply.progress, reply.elsewhere};
  }
  keep(question, answer.data);
}

SharedFile ModelLibrary::peek(const Question& question, bool wanted) {
  if (!is_present(question.model, question.needs())) return recorded_answer(question);
  if (const SharedFile* known = kept(question)) return *known;
  const bool wished = std::ranges::count(wishes_, question.key(), &Question::key) > 0;
  if (wanted && !wished) wishes_.push_back(question);
  return nullptr;
}

Task ModelLibrary::ask_for_detail(Question question, SharedFile& data) {
  if (!looking_closely) {
    data = peek(question, true);
    co_return;
  }
  Answer answer;
  for (Task task = ask(question, answer); task.resume();) co_yield task.pause();
  data = answer.data;
}

bool ModelLibrary::work_on_wishes() {
  if (wishes_.empty()) return false;
  const Question question = wishes_.front();
  Reply reply;
  // The page does without what is refused here.
  const bool refused = refusal_from([&] { reply = poll(question); }).has_value();
  if (!refused && !reply.answer) return !reply.elsewhere;
  wishes_.pop_front();
  keep(question, reply.answer);
  ++arrivals_;
  return true;
}

}  // namespace dikkat
