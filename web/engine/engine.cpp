// The model engine as a WebAssembly module of its own. web/models/engine.js calls it.
#include "models/engine.hpp"

#include "base/refusal.hpp"
#include "models/model_folder.hpp"
#include "models/threads.hpp"
#include "models/tokenizers/bare_vocabulary.hpp"
#include "text/json_reader.hpp"

// web/native/threads.js
extern "C" int threads_count();
extern "C" void threads_run(const dikkat::Work* work, int jobs);

namespace dikkat {

int thread_count() { return threads_count(); }
void run_on_threads(const Work& work, int jobs) { threads_run(&work, jobs); }

namespace {

class EngineShell {
 public:
  // Most commands return null.
  Json run(std::string_view command, const std::string& model, std::string_view bytes) {
    if (command == "step") return step();
    if (command == "has-tokenizer") return engine_.has_tokenizer(model);
    if (command == "has-weights") return engine_.has_weights(model);
    // These two, and "pooling-file", name a file instead of a model. They and the next four do not interrupt a fetch.
    if (command == "check-start") check_file_start(model, bytes);
    if (command == "check-file") check_file(model, bytes);
    if (command.starts_with("check-")) return {};
    if (command == "use") return use_of(plan_from(Config(bytes)).shape.architecture);
    if (command == "shards") return shards_in(bytes);
    if (command == "vocabulary") return convert_vocabulary(bytes);
    if (command == "judge") return judge(bytes);
    fetching_.reset();
    std::string().swap(encoded_);
    if (command == "tokenizer") engine_.add_tokenizer(model, bytes);
    // The first byte gives the use.
    if (command == "begin") engine_.begin_weights(model, bytes.substr(1), static_cast<Use>(bytes.at(0)));
    if (command == "pooling-file") engine_.add_pooling_file(model, bytes);
    if (command == "feed") engine_.feed_weights(bytes);
    if (command == "end-file") engine_.end_weights_file();
    if (command == "finish") engine_.finish_weights();
    if (command == "abandon") engine_.abandon_weights();
    if (command == "forget") engine_.forget(model);
    if (command == "fetch") start_fetch(bytes);
    return {};
  }

 private:
  // Three texts, with a zero between them.
  static std::array<std::string_view, 3> three_texts(std::string_view bytes) {
    const std::size_t first = bytes.find('\0');
    const std::size_t second = bytes.find('\0', first + 1);
    return {bytes.substr(0, first), bytes.substr(first + 1, second - first - 1), bytes.substr(second + 1)};
  }

  static Json convert_vocabulary(std::string_view bytes) {
    const auto [settings, added, vocabulary] = three_texts(bytes);
    return tokenizer_from_vocabulary(vocabulary, settings, added);
  }

  static Json judge(std::string_view bytes) {
    const auto [weight_bytes, config, tokenizer] = three_texts(bytes);
    const ModelVerdict verdict = judge_model(config, tokenizer, Json::parse(weight_bytes));
    return {{"use", verdict.use}, {"memory", verdict.memory}, {"text", verdict.text}};
  }

  // `bytes` holds a JSON list of the use and the whole file's size, a zero, and then the file's own bytes.
  static void check_file(const std::string& file, std::string_view bytes) {
    const std::size_t end = bytes.find('\0');
    const Json given = Json::parse(bytes.substr(0, end));
    check_model_file(file, bytes.substr(end + 1), given.at(1), given.at(0));
  }

  // `bytes` holds a request's key, a zero, and the pixels of its picture.
  void start_fetch(std::string_view bytes) {
    const std::size_t end = bytes.find('\0');
    const Request request = Request::from_key(bytes.substr(0, end), std::string(bytes.substr(end + 1)));
    fetching_.emplace(engine_.fetch(request));
  }

  // Returns the progress, or at the end the address and size of the tensors' file, which lasts until the next command.
  Json step() {
    if (fetching_.value().resume()) return fetching_.value().progress();
    encoded_ = encode_tensors(fetching_->finish());
    fetching_.reset();
    return Json::array({reinterpret_cast<std::uintptr_t>(encoded_.data()), encoded_.size()});
  }

  Engine engine_;
  std::optional<Task<Tensors>> fetching_;
  std::string encoded_;
};

Json refusal_json(const Refusal& refusal) {
  Json facts;
  for (const auto& [name, value] : refusal.message().facts) facts[name] = value;
  const std::string& key = refusal.message().key;
  return {{"reason", key.substr(key.find('.') + 1)}, {"facts", facts}};
}

}  // namespace

// JSON with `result` or `refusal`. It lasts until the next call.
extern "C" __attribute__((used, visibility("default"))) const char* engine_call(const char* command, const char* model,
                                                                                const char* bytes, std::size_t size) {
  static EngineShell shell;
  static std::string text;
  Json reply;
  try {
    Json result = shell.run(command, model, {bytes, size});
    reply["result"] = std::move(result);
  } catch (const Refusal& refusal) {
    reply["refusal"] = refusal_json(refusal);
  } catch (const std::bad_alloc&) {
    reply["refusal"] = refusal_json({model, "model-memory"});
  } catch (const std::exception&) {
    reply["refusal"] = refusal_json({model, "model-engine"});
  }
  text = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.c_str();
}

}  // namespace dikkat
