#include "server/host/key.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "common/descriptor.hpp"
#include "proto/limits.hpp"

namespace kono::host {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuse(const fs::path& file, const std::error_code& error) {
  throw std::runtime_error{fmt::format("Cannot use {}: {}. Give the server's --data-dir, as the user that runs it.",
                                       file.string(), error.message())};
}

std::error_code last_error() { return {errno, std::generic_category()}; }

/// What root makes for a server that runs as another user, that server must still be able to read.
bool give_to_owner_of(const fs::path& folder, const Descriptor& file) {
  struct stat status{};
  return ::geteuid() != 0 ||
         (::stat(folder.c_str(), &status) == 0 && ::fchown(file.get(), status.st_uid, status.st_gid) == 0);
}

}  // namespace

bool KeyFile::admits(std::string_view attempt) const {
  const std::string key = read();
  // Comparing digests takes a time that says nothing about the key.
  return !key.empty() && secrets::digest_of(attempt) == secrets::digest_of(key);
}

std::string KeyFile::get(secrets::Entropy& entropy) const {
  if (::access(path().c_str(), R_OK) != 0 && errno != ENOENT) refuse(path(), last_error());
  const std::string key = read();
  return key.empty() ? replace(entropy) : key;
}

std::string KeyFile::replace(secrets::Entropy& entropy) const {
  std::error_code error;
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  if (error) refuse(folder_, error);

  std::string key = secrets::random_secret(entropy);
  const std::string line = key + '\n';
  const fs::path partial = fmt::format("{}.{}.partial", path().string(), ::getpid());
  const Descriptor file{::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
  if (!file || !give_to_owner_of(folder_, file) || ::write(file.get(), line.data(), line.size()) != std::ssize(line) ||
      ::fsync(file.get()) != 0 || ::rename(partial.c_str(), path().c_str()) != 0) {
    error = last_error();
    ::unlink(partial.c_str());
    refuse(path(), error);
  }
  return key;
}

std::string KeyFile::read() const {
  std::string key;
  std::ifstream{path()} >> key;
  return key.size() < proto::kMinKeyLength ? "" : key;
}

}  // namespace kono::host
