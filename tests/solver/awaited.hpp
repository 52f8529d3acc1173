// Lets a test wait for a callback that runs on another thread.
#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <stdexcept>
#include <utility>

namespace kono::solver {

/// A callback whose arguments, made into a T, can be waited for.
template <class T>
class Awaited {
 public:
  [[nodiscard]] auto callback() const {
    return [promise = promise_](auto... values) { promise->set_value(T{std::move(values)...}); };
  }
  [[nodiscard]] bool is_ready() const { return future_.wait_for(std::chrono::seconds{0}) == std::future_status::ready; }
  T get() {
    if (future_.wait_for(std::chrono::minutes{3}) != std::future_status::ready) throw std::runtime_error{"no answer"};
    return future_.get();
  }

 private:
  std::shared_ptr<std::promise<T>> promise_ = std::make_shared<std::promise<T>>();
  std::future<T> future_ = promise_->get_future();
};

}  // namespace kono::solver
