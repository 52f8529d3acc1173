#include "server/host/key.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "common/replace_file.hpp"
#include "proto/limits.hpp"

namespace kono::host {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void cannot_use(const fs::path& file, std::string_view cause) {
  throw std::runtime_error{
      fmt::format("Cannot use {}: {}. Give the server's --data-dir, as the user that runs it.", file.string(), cause)};
}

}  // namespace

bool KeyFile::admits(std::string_view attempt) const {
  const std::string key = read();
  // Comparing digests takes a time that says nothing about the key.
  return !key.empty() && secrets::digest_of(attempt) == secrets::digest_of(key);
}

std::string KeyFile::get(secrets::Entropy& entropy) const {
  if (::access(path().c_str(), R_OK) != 0 && errno != ENOENT)
    cannot_use(path(), std::generic_category().message(errno));
  const std::string key = read();
  return key.empty() ? replace(entropy) : key;
}

std::string KeyFile::replace(secrets::Entropy& entropy) const {
  std::error_code error;
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  if (error) cannot_use(folder_, error.message());

  std::string key = secrets::random_secret(entropy);
  if (const auto written = replace_file(path(), key + '\n'); !written) cannot_use(path(), written.error().message);
  return key;
}

std::string KeyFile::read() const {
  std::string key;
  std::ifstream{path()} >> key;
  return key.size() < proto::kMinKeyLength ? "" : key;
}

}  // namespace kono::host
