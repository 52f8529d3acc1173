// The one way to write a file whole: after a crash or a power cut, its name leads to the old file or to the new one.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "common/descriptor.hpp"
#include "common/expected.hpp"

namespace kono {

enum class Readers : bool { owner, anyone };

/// `fill` is given the path of an empty draft, and throws std::runtime_error if it cannot write that. A fault gives
/// only the cause. What root writes goes to the folder's owner, who may be a service that must read it.
///
/// A folder has one draft, so its writers take turns, and each removes what a killed one left.
[[nodiscard]] Expected<void> replace_file(const std::filesystem::path& file,
                                          const std::function<void(const std::filesystem::path&)>& fill,
                                          Readers readers = Readers::owner);
[[nodiscard]] Expected<void> replace_file(const std::filesystem::path& file, std::string_view bytes,
                                          Readers readers = Readers::owner);

/// Does nothing unless this process is root's.
void give_to_owner_of(const std::filesystem::path& folder, const Descriptor& file);

/// Removes the folder's draft, unless a writer is at work on it.
void remove_abandoned_draft(const std::filesystem::path& folder);

}  // namespace kono
