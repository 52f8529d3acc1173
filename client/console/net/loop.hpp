// The one thread's event loop: timers, signals and standard input, with Asio kept out of sight.
#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <memory>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace kono::console {

using Millis = std::chrono::milliseconds;

class Loop {
 public:
  Loop();
  ~Loop();

  /// Runs until `stop`, and returns the exit code given there.
  int run();
  /// The first call decides the exit code.
  void stop(int exit_code);

  /// Calls `ready` once, when standard input can be read without waiting.
  void await_input(std::function<void()> ready);
  /// Calls `caught` for each of these signals from now on.
  void catch_signals(std::initializer_list<int> signals, std::function<void(int)> caught);

  [[nodiscard]] boost::asio::io_context& context();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Never fires once it is restarted, cancelled or destroyed.
class Timer {
 public:
  explicit Timer(Loop& loop);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void start(Millis delay, std::function<void()> due);
  void cancel();
  [[nodiscard]] bool running() const { return wait_ != nullptr; }

 private:
  struct Wait;
  Loop& loop_;
  std::shared_ptr<Wait> wait_;
};

}  // namespace kono::console
