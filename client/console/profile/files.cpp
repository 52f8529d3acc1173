#include "client/console/profile/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "common/descriptor.hpp"

namespace kono::console {

Expected<std::string> read_file(const std::string& path, std::size_t limit) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return fault(std::strerror(errno));

  std::string content;
  for (std::array<char, 65536> block{}; content.size() < limit;) {
    const auto count = ::read(file.get(), block.data(), std::min(block.size(), limit - content.size()));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return fault(std::strerror(errno));
    if (count > 0) content.append(block.data(), count);
  }
  return content;
}

Expected<void> write_new_file(const std::string& path, std::string_view content, mode_t mode) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file) return fault(errno == EEXIST ? "it already exists" : std::strerror(errno));

  while (!content.empty()) {
    const auto written = ::write(file.get(), content.data(), content.size());
    if (written < 0 && errno != EINTR) break;
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
  const int error = content.empty() && ::fsync(file.get()) == 0 ? 0 : errno;
  if (error == 0) return {};
  ::unlink(path.c_str());
  return fault(std::strerror(error));
}

std::string unused_path(const std::string& stem, const std::string& extension) {
  std::string path = stem + extension;
  for (int number = 2; ::access(path.c_str(), F_OK) == 0; ++number) {
    path.assign(stem).append("-").append(std::to_string(number)).append(extension);
  }
  return path;
}

}  // namespace kono::console
