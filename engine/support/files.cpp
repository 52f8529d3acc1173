#include "engine/support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace kono::engine {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

/// Opens and locks the temporary file. All writers use the same name, so a killed writer leaves at most one behind.
Descriptor lock_temporary(const std::filesystem::path& path) {
  for (;;) {
    Descriptor temporary{::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0644)};
    if (!temporary) return temporary;
    struct stat held{};
    struct stat named{};
    if (::flock(temporary.get(), LOCK_EX) != 0 || ::fstat(temporary.get(), &held) != 0) return Descriptor{-1};
    // The writer that held the lock may have renamed the file into place. If so, open a new one.
    if (::stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino) return temporary;
  }
}

bool write_all(const Descriptor& file, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(written);
  }
  return true;
}

}  // namespace

Expected<void> make_writable_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fault("cannot make the folder " + folder.string() + ": " + error.message());
  if (::access(folder.c_str(), W_OK) != 0) return fault("cannot write in " + folder.string() + ": " + last_error());
  return {};
}

Expected<void> replace_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  const std::filesystem::path temporary_path = path.string() + ".part";
  const Descriptor temporary = lock_temporary(temporary_path);
  if (!temporary) return fault("cannot write " + temporary_path.string() + ": " + last_error());
  if (::ftruncate(temporary.get(), 0) == 0 && write_all(temporary, bytes) && ::fsync(temporary.get()) == 0 &&
      ::rename(temporary_path.c_str(), path.c_str()) == 0) {
    return {};
  }
  const std::string cause = last_error();
  ::unlink(temporary_path.c_str());
  return fault("cannot write " + path.string() + ": " + cause);
}

Expected<MappedFile> MappedFile::open(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) return fault(last_error());
  if (!S_ISREG(status.st_mode)) return fault("it is not a file");
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) return MappedFile{std::move(file), {}};
  void* const start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) return fault(last_error());
  return MappedFile{std::move(file), {static_cast<std::uint8_t*>(start), size}};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

bool MappedFile::is_whole() const {
  struct stat status{};
  return ::fstat(file_.get(), &status) == 0 && std::cmp_greater_equal(status.st_size, bytes_.size());
}

}  // namespace kono::engine
