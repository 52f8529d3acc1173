#include "server/app/command_line.hpp"

#include <cstdio>
#include <fstream>

#include "common/command_line.hpp"
#include "common/folders.hpp"
#include "common/number.hpp"
#include "server/app/installed_service.hpp"

namespace kono::app {
namespace {

void add_list(CommandLine& line, const CommandLine::Label& label, const char* wanted, auto& list, auto parse) {
  const auto append = [&list, parse](std::string_view text) {
    const auto value = parse(text);
    if (value) list.push_back(*value);
    return value.has_value();
  };
  line.add(label, wanted, append).repeatable().or_variable();
}

template <class Number>
std::optional<Number> parse_count(std::string_view text) {
  return text.starts_with('-') ? std::nullopt : parse_integer<Number>(text);
}

std::optional<guard::Address> parse_bind(std::string_view text) {
  return guard::Address::parse(text == "localhost" ? "127.0.0.1" : text);
}

std::optional<guard::Url> parse_https_url(std::string_view text) {
  const auto url = guard::Url::parse(text);
  return url && url->secure ? url : std::nullopt;
}

std::optional<std::filesystem::path> parse_readable_file(std::string_view text) {
  const std::filesystem::path file{text};
  return std::ifstream{file}.peek() != EOF ? std::optional{file} : std::nullopt;
}

void add_notify_flags(CommandLine& line, push::Settings& push) {
  line.add_switch("--notify", "Send notifications, through browsers' push services and ntfy",
                  [&] { push.enabled = true; })
      .or_variable();
  add_list(line, {"--push-host", "HOST", "Also post Web Push to this host; may be repeated"},
           "a host like push.example.org, example.org:8443 or *.example.org", push.push_hosts,
           push::parse_host_pattern);
  line.add({"--ntfy-url", "URL", "The ntfy server"}, "an https URL", push.ntfy, parse_https_url)
      .show_default(push.ntfy.text())
      .or_variable();
  line.add({"--notify-ca-file", "FILE", "Check those hosts against these certificates"}, "a readable PEM file",
           push.ca_file, parse_readable_file)
      .or_variable();
}

void add_flags(CommandLine& line, Command& command) {
  constexpr const char* kPort = "from 0 to 65535";
  constexpr const char* kUrl = "a URL like https://example.org or https://example.org/kono";
  ServerSettings& server = command.server;
  guard::Limits& limits = server.limits;
  const auto add_switch = [&](const char* name, const char* help, std::function<void()> turn_on) {
    line.add_switch(name, help, std::move(turn_on)).or_variable();
  };
  const auto add_text = [&](const CommandLine::Label& label, auto& target) {
    return line.add_text(label, [&target](const std::string& text) { target = text; }).or_variable();
  };
  const auto add_count = [&](const char* name, const char* help, int& count) {
    line.add({name, "N", help}, "a whole number, 0 or more", count, parse_count<int>)
        .show_default(std::to_string(count))
        .or_variable();
  };

  line.add({"--port", "N", "The port; 0 picks a free one"}, kPort, server.port, parse_count<std::uint16_t>)
      .show_default(std::to_string(server.port))
      .or_variable();
  line.add({"--ssh-port", "N", "Also serve the console over ssh, on this port; 0 picks a free one"}, kPort,
           server.ssh_port, parse_count<std::uint16_t>)
      .or_variable();
  line.add({"--bind", "ADDRESS", "Listen on this address alone, not on every interface"}, "an IP address", server.bind,
           parse_bind)
      .or_variable();
  add_text({"--data-dir", "DIR", "The folder that holds the games"}, command.storage.folder)
      .show_default(default_data_dir().string());
  line.add({"--public-url", "URL", "The address that friends use, for invite links"}, kUrl, server.public_url,
           guard::Url::parse)
      .or_variable();
  add_switch("--tunnel", "Get a public address for far friends, by running cloudflared", [&] { server.tunnel = true; });
  add_text({"--password", "TEXT", "Let in only those who know this"}, server.password);
  add_list(line, {"--trusted-proxy", "ADDRESS", "Believe X-Forwarded-For from here; may be repeated"},
           "an IP address or a range like 10.0.0.0/8", limits.trusted_proxies, guard::Network::parse);
  add_list(line, {"--allow-origin", "ORIGIN", "Let pages of this site connect too; may be repeated"}, kUrl,
           server.allowed_origins, guard::Url::parse);

  add_count("--rate-limit", "Messages a second on one connection; 0 lifts every limit on rate",
            limits.messages_per_second);
  add_count("--address-limit", "Connections, and new rooms a minute, from one address; 0 for any", limits.per_address);
  add_count("--max-connections", "WebSockets in all; 0 for any", limits.connections);

  add_notify_flags(line, server.push);
  add_switch("--no-solver", "Go without analysis, puzzles and the perfect bot", [&] { server.solver.enabled = false; });
  add_text({"--tables-dir", "DIR", "A folder of solved tables, only ever read"}, server.solver.tables_dir);
  add_switch("--no-full-sync", "Do not wait for the disk, and risk the latest moves in a power cut",
             [&] { command.storage.full_sync = false; });
  // This comes second, so that it prevails if both are given.
  add_switch("--full-sync", "Wait for the disk at each commit, which is the default",
             [&] { command.storage.full_sync = true; });
  add_count("--backups", "Days of automatic backups to keep; 0 for none", command.storage.backup_days);
  add_text({"--backup-dir", "DIR", "Where to keep them, if not in the data folder"}, command.storage.backup_dir);
  line.add_choice<log::Level>({"--log-level", "LEVEL", "debug, info, warn, error or off"}, command.log_level)
      .show_default("info")
      .or_variable();
  // `kono --local` gives this to its private server. An empty heading keeps it out of the help.
  line.add_text({"--while-locked", "FILE", ""}, [&](const std::string& file) { command.while_locked = file; })
      .show_under("");
}

void add_tasks(CommandLine& line, Command& command) {
  const auto add_task = [&](const char* name, Task task, const char* help) {
    return line.add_command(name, help, [&command, task] { command.task = task; });
  };
  const auto set_file = [&](const std::string& file) { command.backup_file = file; };
  add_task("backup", Task::backup, "Copy the database to a new file; safe while the server runs")
      .add_text({"FILE", "", "The new file, or a folder for it"}, set_file)
      .required();
  add_task("restore", Task::restore, "Put a backup in the database's place, while no server runs")
      .add_text({"FILE", "", "The backup"}, set_file)
      .required();
  add_task("health", Task::health, "Exit 0 if the server on --port is well");
  add_task("host-link", Task::host_link, "Print the private link to the host's page")
      .add_switch("--replace", "Make a new link, and end the old one at once", [&] { command.replace_key = true; });
  // The server runs this itself, as a child.
  add_task("solve", Task::solve, "").add_choice<Variant>({"--variant"}, command.variant);
}

Expected<void> check(const ServerSettings& server) {
  if (server.tunnel && server.public_url) {
    return fault("--tunnel makes the public address, so it cannot go with --public-url.");
  }
  return {};
}

}  // namespace

Expected<Command, int> read_command_line(int argc, char** argv) {
  Command command;
  command.server.solver.tables_dir = installed_tables_dir();
  CommandLine line{"kono-server", "Hosts games of Five-Field Kono for browsers and terminals."};
  add_flags(line, command);
  add_tasks(line, command);
  if (const auto code = line.read(argc, argv, [&] { return check(command.server); })) return Unexpected<int>{*code};
  if (command.storage.folder.empty()) {
    const bool is_server = command.task == Task::serve || command.task == Task::health;
    command.storage.folder = is_server ? default_data_dir() : find_data_dir();
  }
  command.server.solver.data_dir = command.storage.folder;
  return command;
}

}  // namespace kono::app
