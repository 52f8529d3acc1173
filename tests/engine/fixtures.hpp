// What the tests of the engine and of the server's solver share: solved tables, scratch folders and notation.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "common/game.hpp"
#include "engine/table/table.hpp"
#include "tests/common/boards.hpp"
#include "tests/common/scratch_folder.hpp"

namespace kono::engine::testing {

/// The table in $KONO_TABLES, or in the build folder. It is solved only if it is not there.
[[nodiscard]] std::shared_ptr<const TableFile> solved(Variant variant);
[[nodiscard]] Bytes solved_bytes(Variant variant);

using kono::testing::position;
using kono::testing::ScratchFolder;

/// Writes in place, as damage would.
void overwrite(const std::filesystem::path& path, const Bytes& bytes);

[[nodiscard]] Game game(std::string_view record);

}  // namespace kono::engine::testing
