#include "server/app/host_link.hpp"

#include <fstream>
#include <stdexcept>

#include <fmt/format.h>

#include "server/app/installed_service.hpp"
#include "server/app/system_entropy.hpp"
#include "server/host/key.hpp"

namespace kono::app {
namespace {

std::filesystem::path address_file(const Command& command) { return command.storage.folder / "address"; }

std::string address_of(const Command& command) {
  if (command.server.public_url) return command.server.public_url->text();
  std::string noted;
  std::ifstream{address_file(command)} >> noted;
  const auto url = guard::Url::parse(noted);
  return url ? url->text() : fmt::format("http://localhost:{}", command.server.port);
}

}  // namespace

void note_address(const Command& command, const guard::Url& url) {
  std::ofstream{address_file(command)} << url.text() << '\n';
}

std::string host_link(const Command& command) {
  if (!has_served(command.storage.folder)) {
    throw std::runtime_error{fmt::format("No server has run in {}. Start one, or give its folder with --data-dir.",
                                         command.storage.folder.string())};
  }
  SystemEntropy entropy;
  const host::KeyFile file{command.storage.folder};
  return fmt::format("{}/host#key={}", address_of(command),
                     command.replace_key ? file.replace(entropy) : file.get(entropy));
}

std::string host_banner(const Command& command) try {
  return fmt::format("\nYour own page, as the host. Keep this link to yourself:\n  {}\n", host_link(command));
} catch (const std::runtime_error& error) {
  return fmt::format("\nThere is no link to the host's page. {}\n", error.what());
}

}  // namespace kono::app
