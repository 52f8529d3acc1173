// Makes a folder to write in, and maps a file into memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <utility>

#include "common/descriptor.hpp"
#include "common/expected.hpp"

namespace kono::engine {

[[nodiscard]] Expected<void> make_writable_folder(const std::filesystem::path& folder);

class MappedFile {
 public:
  [[nodiscard]] static Expected<MappedFile> open(const std::filesystem::path& path);
  MappedFile(MappedFile&& other) noexcept : file_{std::move(other.file_)}, bytes_{std::exchange(other.bytes_, {})} {}
  MappedFile& operator=(MappedFile&&) = delete;
  ~MappedFile();

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }
  /// False if the file has been cut since it was opened. Reading the lost part would kill the process.
  [[nodiscard]] bool is_whole() const;

 private:
  MappedFile(Descriptor file, std::span<std::uint8_t> bytes) : file_{std::move(file)}, bytes_{bytes} {}

  Descriptor file_;
  std::span<std::uint8_t> bytes_;
};

}  // namespace kono::engine
