#include "client/console/net/loop.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <optional>
#include <utility>

namespace kono::console {

namespace asio = boost::asio;
using boost::system::error_code;

struct Loop::Parts {
  asio::io_context context{1};
  asio::posix::stream_descriptor input{context};
  asio::signal_set signals{context};
  std::optional<int> exit_code;

  void await_signal(std::function<void(int)> caught) {
    signals.async_wait([this, caught = std::move(caught)](error_code error, int number) {
      if (error) return;
      caught(number);
      await_signal(caught);
    });
  }
};

Loop::Loop() : parts_(std::make_unique<Parts>()) {
  error_code ignored;  // A failure shows when the input is read.
  parts_->input.assign(::dup(STDIN_FILENO), ignored);
}

Loop::~Loop() = default;

int Loop::run() {
  const auto work = asio::make_work_guard(parts_->context);
  parts_->context.run();
  return parts_->exit_code.value_or(1);
}

void Loop::stop(int exit_code) {
  if (!parts_->exit_code) parts_->exit_code = exit_code;
  parts_->context.stop();
}

void Loop::await_input(std::function<void()> ready) {
  const int flags = ::fcntl(STDIN_FILENO, F_GETFL);
  // An error means that the input cannot be waited for: it is a file, which is always ready.
  parts_->input.async_wait(asio::posix::descriptor_base::wait_read,
                           [ready = std::move(ready)](error_code) { ready(); });
  // Asio has made it non-blocking, which would spread to standard output and to the shell.
  ::fcntl(STDIN_FILENO, F_SETFL, flags);
}

void Loop::catch_signals(std::initializer_list<int> signals, std::function<void(int)> caught) {
  for (const int number : signals) parts_->signals.add(number);
  parts_->await_signal(std::move(caught));
}

asio::io_context& Loop::context() { return parts_->context; }

struct Timer::Wait {
  asio::steady_timer timer;
};

Timer::Timer(Loop& loop) : loop_(loop) {}

Timer::~Timer() = default;

void Timer::start(Millis delay, std::function<void()> due) {
  wait_ = std::make_shared<Wait>(Wait{asio::steady_timer(loop_.context(), delay)});
  wait_->timer.async_wait([this, wait = std::weak_ptr(wait_), due = std::move(due)](error_code) {
    if (wait.expired()) return;
    wait_.reset();
    due();
  });
}

void Timer::cancel() { wait_.reset(); }

}  // namespace kono::console
