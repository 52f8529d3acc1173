#include "server/app/installed_service.hpp"

#include <unistd.h>

#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

#include "common/folders.hpp"
#include "common/text.hpp"
#include "server/db/data_folder.hpp"

namespace kono::app {
namespace {

/// packaging/kono.service has the default. As systemd reads the settings, the last line for a name counts.
std::filesystem::path service_data_dir() {
  std::filesystem::path folder = "/var/lib/kono";
  std::ifstream settings{"/etc/kono.env"};
  for (std::string line; std::getline(settings, line);) {
    std::string_view value = line;
    if (trim(take_until(value, '=')) != "KONO_DATA_DIR") continue;
    value = trim(value);
    const bool quoted = value.size() >= 2 && (value.front() == '"' || value.front() == '\'');
    if (!value.empty()) folder = quoted ? value.substr(1, value.size() - 2) : value;
  }
  return folder;
}

bool is_service_installed() {
  return std::filesystem::exists("/usr/lib/systemd/system/kono.service") ||
         std::filesystem::exists("/usr/local/lib/systemd/system/kono.service");
}

}  // namespace

std::filesystem::path find_data_dir() {
  std::filesystem::path own = default_data_dir();
  const std::filesystem::path service = service_data_dir();
  if (::geteuid() == 0) return has_served(service) || (is_service_installed() && !has_served(own)) ? service : own;
  if (has_served(service) && !has_served(own)) {
    throw std::runtime_error{"The service's games are in " + service.string() +
                             ". Run this with sudo, or name another folder with --data-dir."};
  }
  return own;
}

bool has_served(const std::filesystem::path& data_dir) {
  std::error_code error;
  return std::filesystem::exists(db::database_in(data_dir), error) || error == std::errc::permission_denied;
}

}  // namespace kono::app
