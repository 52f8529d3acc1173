#include "common/folders.hpp"

#include <cstdlib>

namespace kono {
namespace {

std::filesystem::path from_environment(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here sets variables.
  return value == nullptr ? "" : value;
}

/// With no HOME either, the folder is below the working directory.
std::filesystem::path xdg_dir(const char* variable, const char* below_home) {
  const std::filesystem::path chosen = from_environment(variable);
  return (chosen.is_absolute() ? chosen : from_environment("HOME") / below_home) / "kono";
}

}  // namespace

std::filesystem::path default_data_dir() { return xdg_dir("XDG_DATA_HOME", ".local/share"); }

std::filesystem::path default_state_dir() { return xdg_dir("XDG_STATE_HOME", ".local/state"); }

}  // namespace kono
