#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace dikkat {

// Work that can pause. It says `co_yield share` now and then, with the share that is done, and its caller
// decides whether to go on or to draw a frame first.
class Task {
 public:
  struct Pause {
    float share = 0;
    bool waiting = false;  // for work that goes on elsewhere, so resuming at once is no use
  };

  struct promise_type {
    Pause pause;
    std::exception_ptr failure;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(float share) { return yield_value(Pause{share}); }
    std::suspend_always yield_value(Pause reached) {
      pause = reached;
      return {};
    }
    void return_void() { pause = {1}; }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Runs to the next pause. False once the work is done.
  bool resume() {
    handle_.resume();
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return !handle_.done();
  }
  // Without pausing.
  void finish() {
    while (resume()) {
    }
  }

  Pause pause() const { return handle_.promise().pause; }
  float progress() const { return pause().share; }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

inline float share(int done, int total) { return static_cast<float>(done) / static_cast<float>(total); }

}  // namespace dikkat
