#include "client/console/profile/private_server.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include <fmt/format.h>

#include "client/console/net/address.hpp"
#include "client/console/net/reconnecting_socket.hpp"
#include "client/console/profile/files.hpp"
#include "client/console/text/words.hpp"
#include "common/folders.hpp"
#include "common/number.hpp"
#include "common/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header.

namespace kono::console {
namespace {

constexpr const char* kInUseFile = "consoles.lock";
constexpr const char* kStartFile = "start.lock";
/// This holds the port and the password. The server keeps it open and locked, which shows that they are still true.
constexpr const char* kAccessFile = "access";
constexpr const char* kLogFile = "server.log";
constexpr std::size_t kMaxFileBytes = 65536;

Descriptor open_private(const std::filesystem::path& file, int flags = 0) {
  return Descriptor(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | flags, S_IRUSR | S_IWUSR));
}

bool take_lock(const Descriptor& file, int kind) {
  while (file && ::flock(file.get(), kind) != 0) {
    if (errno != EINTR) return false;
  }
  return static_cast<bool>(file);
}

/// The user's own KONO_ variables could open the server to others, as KONO_TUNNEL would.
std::vector<std::string> environment_with(const std::string& password) {
  std::vector<std::string> variables{"KONO_PASSWORD=" + password};
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    if (!variable.starts_with("KONO_") || variable.starts_with("KONO_TABLES_DIR=")) variables.emplace_back(variable);
  }
  return variables;
}

std::vector<char*> as_c_array(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t index = 0; index < texts.size(); ++index) pointers[index] = texts[index].data();
  return pointers;
}

/// The program gets a session of its own, so that it outlives this console and its terminal. `streams` become its
/// standard input, output and error.
void run_detached(std::vector<std::string> command, std::vector<std::string> environment, std::array<int, 3> streams) {
  constexpr int kMostDescriptors = 1024;
  const std::vector<char*> arguments = as_c_array(command);
  const std::vector<char*> variables = as_c_array(environment);
  if (::fork() != 0) return;
  ::setsid();
  for (int number = 0; number < kMostDescriptors; ++number) {
    // Asio's sockets would otherwise stay open in the server.
    number < std::ssize(streams) ? ::dup2(streams[number], number) : ::close(number);
  }
  ::execve(arguments.front(), arguments.data(), variables.data());
  ::_exit(EXIT_FAILURE);
}

/// Reads the server's banner up to its port. There is none if the server ends first.
std::optional<std::uint16_t> read_port(const Descriptor& banner) {
  constexpr std::string_view kBeforePort = "listening on http://127.0.0.1:";
  std::string text;
  for (char byte = 0;;) {
    const auto count = ::read(banner.get(), &byte, 1);
    if (count == 0 || (count < 0 && errno != EINTR)) return {};
    const auto at = text.find(kBeforePort);
    if (count > 0 && at != std::string::npos && (byte < '0' || byte > '9'))
      return parse_integer<std::uint16_t>(text.substr(at + kBeforePort.size()));
    text.append(&byte, count > 0 ? 1 : 0);
  }
}

}  // namespace

Expected<PrivateServer::Access> PrivateServer::ensure() {
  const auto cannot_use = [&](const std::string& why) {
    return fault(fmt::format("cannot use {}: {}", folder_.string(), why));
  };
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (!error) std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, error);
  if (error) return cannot_use(error.message());

  if (!in_use_) {
    // This waits while a server that has lost its last console is stopping.
    Descriptor file = open_private(folder_ / kInUseFile);
    if (!take_lock(file, LOCK_SH)) return cannot_use(std::strerror(errno));
    in_use_.emplace(std::move(file));
  }
  const Descriptor one_at_a_time = open_private(folder_ / kStartFile);
  const Descriptor access_file = open_private(folder_ / kAccessFile);
  if (!access_file || !take_lock(one_at_a_time, LOCK_EX)) return cannot_use(std::strerror(errno));
  if (take_lock(access_file, LOCK_EX | LOCK_NB)) return start(access_file);

  const std::string text = read_file(folder_ / kAccessFile, kMaxFileBytes).value_or("");
  std::string_view rest = text;
  const auto port = parse_integer<std::uint16_t>(take_until(rest, ' '));
  if (!port) return fault("it is still starting or stopping. Leave every kono, and try again");
  return Access{*port, std::string(rest)};
}

Expected<PrivateServer::Access> PrivateServer::start(const Descriptor& access_file) const {
  const std::filesystem::path program = own_executable().parent_path() / "kono-server";
  if (::access(program.c_str(), X_OK) != 0) return fault(program.string() + " is not installed");
  const Descriptor log = open_private(folder_ / kLogFile, O_TRUNC);
  std::array<int, 2> ends{};
  if (!log || ::ftruncate(access_file.get(), 0) != 0 || ::pipe(ends.data()) != 0) return fault(std::strerror(errno));

  // Other users can read a command line, and cannot read an environment.
  const std::string password = random_key();
  const Descriptor banner(ends[0]);
  std::optional<Descriptor> output(ends[1]);
  run_detached({program, "--bind", "127.0.0.1", "--port", "0", "--public-url", private_server().url(), "--data-dir",
                folder_, "--while-locked", folder_ / kInUseFile, "--rate-limit", "0", "--address-limit", "0"},
               environment_with(password), {access_file.get(), output->get(), log.get()});
  output.reset();
  const auto port = read_port(banner);
  if (!port) {
    const std::string said = read_file(folder_ / kLogFile, kMaxFileBytes).value_or("");
    const auto lines = split(said, "\n");
    return fault("it did not start: " + std::string(lines.empty() ? "it gave no reason" : lines.back()));
  }
  const std::string text = fmt::format("{} {}", *port, password);
  if (::write(access_file.get(), text.data(), text.size()) != std::ssize(text)) return fault(std::strerror(errno));
  return Access{*port, password};
}

}  // namespace kono::console
