#include "common/folders.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <system_error>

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

std::filesystem::path own_executable() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  return _NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
#else
  // If an upgrade has removed the file, the link itself still leads to the program.
  const std::filesystem::path link = "/proc/self/exe";
  std::error_code error;
  const std::filesystem::path path = std::filesystem::canonical(link, error);
  return error ? link : path;
#endif
}

std::filesystem::path installed_tables_dir() { return own_executable().parent_path().parent_path() / "share" / "kono"; }

}  // namespace kono
