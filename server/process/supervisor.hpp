// Keeps a program running beside the server, and reads what it prints.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "server/process/spawn.hpp"

namespace kono::process {

class Supervisor {
 public:
  /// Called one at a time, on other threads.
  struct Events {
    /// A line of its standard output or error.
    std::function<void(std::string_view line)> printed;
    /// `how` includes its last line. It is started again after `pause`, which grows while it keeps failing.
    std::function<void(const std::string& how, std::chrono::seconds pause)> ended;
  };

  /// Each run gets `input` as its standard input.
  Supervisor(Program program, Descriptor input, Events events);
  /// Asks the program to end, kills it if it does not, and waits.
  ~Supervisor();

  /// Kills the present run, if there is one. The next starts as after any other end.
  void restart();

 private:
  void supervise();
  /// Says how it ended.
  [[nodiscard]] std::string run_once();
  [[nodiscard]] Expected<pid_t> start(Descriptor output);
  [[nodiscard]] std::string wait_for(pid_t child);
  /// Gives the last one.
  [[nodiscard]] std::string read_lines(const Descriptor& output) const;

  Program program_;
  Descriptor input_;
  Events events_;

  std::mutex mutex_;  ///< Guards the next two.
  pid_t running_ = 0;
  bool stopping_ = false;
  std::condition_variable changed_;
  std::thread thread_{&Supervisor::supervise, this};
};

}  // namespace kono::process
