// The key in the host's link. It has a file of its own in the data folder, so no backup holds it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "server/system/secrets.hpp"

namespace kono::host {

/// It reads the file at each use, so another process can replace the key under a running server.
class KeyFile {
 public:
  explicit KeyFile(std::filesystem::path folder) : folder_{std::move(folder)} {}

  /// False for any key while none has been made.
  [[nodiscard]] bool admits(std::string_view attempt) const;

  // These throw std::runtime_error, with advice for the host.

  /// The key, which is made if there is none yet.
  [[nodiscard]] std::string get(secrets::Entropy& entropy) const;
  [[nodiscard]] std::string replace(secrets::Entropy& entropy) const;

 private:
  [[nodiscard]] std::filesystem::path path() const { return folder_ / "host.key"; }
  /// Empty if there is none.
  [[nodiscard]] std::string read() const;

  std::filesystem::path folder_;
};

}  // namespace kono::host
