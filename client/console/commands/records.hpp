// The commands that read and write files: records, and other downloads.
#pragma once

#include <string>

#include "client/console/session/client.hpp"

namespace kono::console {

/// Reads a `.kono` file.
[[nodiscard]] Expected<Record> load_record(const Client& client, const std::string& file);

/// Writes what the present server has at `path` to a new `file`, and says so, calling it `what`.
void download(Client& client, std::string path, const std::string& file, const std::string& what);

}  // namespace kono::console
