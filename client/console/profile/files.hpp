// Reading a file, and writing one without ever overwriting another.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "common/expected.hpp"

namespace kono::console {

/// No more than its first `limit` bytes. The fault is the system's reason alone.
[[nodiscard]] Expected<std::string> read_file(const std::string& path, std::size_t limit);

/// Writes and syncs all of `content`, or leaves nothing behind. The fault is the system's reason alone.
[[nodiscard]] Expected<void> write_new_file(const std::string& path, std::string_view content, mode_t mode = 0666);

/// The first of `stem.ext`, `stem-2.ext`, ... that does not exist.
[[nodiscard]] std::string unused_path(const std::string& stem, const std::string& extension);

}  // namespace kono::console
