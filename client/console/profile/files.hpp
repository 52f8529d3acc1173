// Writing a file without ever overwriting one.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "common/expected.hpp"

namespace kono::console {

/// Writes and syncs all of `content`, or leaves nothing behind. The fault is the system's reason alone.
[[nodiscard]] Expected<void> write_new_file(const std::string& path, std::string_view content, mode_t mode = 0666);

/// The first of `stem.ext`, `stem-2.ext`, ... that does not exist.
[[nodiscard]] std::string unused_path(const std::string& stem, const std::string& extension);

}  // namespace kono::console
