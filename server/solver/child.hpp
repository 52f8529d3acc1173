// The process that solves a variant for the server.
#pragma once

#include <filesystem>

#include "common/rules.hpp"

namespace kono::solver {

/// The whole of `kono-server solve --variant V --data-dir D`; returns its exit code. It solves at low priority,
/// says on standard output why it failed, if it did, and exits as soon as nobody is reading that.
[[nodiscard]] int run_child(Variant variant, const std::filesystem::path& data_dir);

}  // namespace kono::solver
