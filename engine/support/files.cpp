#include "engine/support/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace kono::engine {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

Expected<void> make_writable_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fault("cannot make the folder " + folder.string() + ": " + error.message());
  if (::access(folder.c_str(), W_OK) != 0) return fault("cannot write in " + folder.string() + ": " + last_error());
  return {};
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
