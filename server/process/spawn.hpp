// Starting another program so that it shares nothing with this one by accident.
#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/descriptor.hpp"
#include "common/expected.hpp"

namespace kono::process {

struct Program {
  std::vector<std::string> command;      ///< Its file, and then its arguments.
  std::vector<std::string> environment;  ///< All of it, as NAME=VALUE.
};

/// The descriptors that become a program's standard ones.
struct Streams {
  int input = STDIN_FILENO;
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

/// A fault that ends with what `errno` says.
[[nodiscard]] Unexpected<Fault> system_fault(std::string_view what);

[[nodiscard]] Expected<Pipe> make_pipe();

/// The first file of that name on the PATH that may be run.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

/// This process's environment without the server's password.
[[nodiscard]] std::vector<std::string> inheritable_environment();

/// The program gets no other descriptor, and leads a process group of its own, whose terminal is `input` if that is a
/// free one. On Linux it is killed when the calling thread ends. If its file cannot be run, it exits with 127.
[[nodiscard]] Expected<pid_t> spawn(Program program, const Streams& streams);

}  // namespace kono::process
