// What the tests of the engine and of the server's solver share: solved tables, scratch folders and notation.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "common/game.hpp"
#include "engine/table.hpp"

namespace kono::engine::testing {

/// The table in $KONO_TABLES, or in the build folder. It is solved only if it is not there.
[[nodiscard]] std::shared_ptr<const TableFile> solved(Variant variant);
[[nodiscard]] Bytes solved_bytes(Variant variant);

/// Removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Writes in place, as damage would.
void overwrite(const std::filesystem::path& path, const Bytes& bytes);

[[nodiscard]] Position position(std::string_view text);
[[nodiscard]] Game game(std::string_view record);

}  // namespace kono::engine::testing
