#include "server/store/data_folder.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/schema.hpp"

namespace kono::store {
namespace fs = std::filesystem;

FolderLock::FolderLock(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) {
    // A lock of our own, because SQLite's exclusive mode would shut out a backup too.
    descriptor_ = ::open((folder / "kono.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    error = {errno, std::generic_category()};
    if (descriptor_ >= 0) ::close(descriptor_);
  }
  if (error == std::errc::operation_would_block) {
    throw std::runtime_error{fmt::format(
        "The data folder {} is in use by another kono-server. Stop that one, or give this one its own --data-dir.",
        folder.string())};
  }
  throw std::runtime_error{fmt::format("Cannot write in the data folder {}: {}. Choose another with --data-dir.",
                                       folder.string(), error.message())};
}

FolderLock::~FolderLock() { ::close(descriptor_); }

Expected<void> back_up(const fs::path& folder, const fs::path& copy) {
  const fs::path original = database_in(folder);
  std::error_code ignored;
  if (!fs::exists(original, ignored)) {
    return fault(fmt::format("There is no database at {}. Give the server's --data-dir.", original.string()));
  }
  if (fs::exists(copy, ignored)) {
    return fault(fmt::format("{} already exists, and a backup replaces nothing. Choose a new name.", copy.string()));
  }

  // The copy gets its name only when it is whole. SQLite will fill an empty file, which lets us set who may read it.
  const fs::path partial = fmt::format("{}.{}.partial", fs::absolute(copy).string(), ::getpid());
  const int descriptor = ::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  Expected<void> outcome;
  try {
    if (descriptor < 0) throw std::system_error{errno, std::generic_category()};
    Database database{original, Database::Access::read};
    check_schema(database);
    database.run("VACUUM INTO ?", partial.string());
    if (::fsync(descriptor) != 0) throw std::system_error{errno, std::generic_category()};
    fs::rename(partial, copy);
  } catch (const std::runtime_error& error) {
    fs::remove(partial, ignored);
    outcome = fault(fmt::format("Cannot back up {} to {}: {}.", original.string(), copy.string(), error.what()));
  }
  if (descriptor >= 0) ::close(descriptor);
  return outcome;
}

}  // namespace kono::store
