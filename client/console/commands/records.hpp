// The commands that read and write files: records, and other downloads.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client/console/session/client.hpp"

namespace kono::console {

/// There is no shell to take the quotes off a typed path, or to expand its `~`.
[[nodiscard]] std::string as_path(std::string_view typed);

/// Reads a `.kono` file, and gives the step that shows it: the review of one game, or a list of several to pick from.
[[nodiscard]] Expected<std::function<void()>> open_record(Client& client, const std::string& file,
                                                          std::optional<int> number);

/// For what follows `review`: `FILE.kono`, `FILE.kono N`, or `FILE.kono from N` for a later part of its list. It gives
/// nothing if `text` names no such file.
[[nodiscard]] std::optional<Expected<void>> review_file(Client& client, std::string_view text);

/// Writes what the present server has at `path` to a new `file`, and says so, calling it `what`.
void download(Client& client, std::string path, const std::string& file, const std::string& what);

}  // namespace kono::console
