#include "server/app/command_line.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <limits>

#include <CLI/CLI.hpp>

#include "common/folders.hpp"
#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::app {
namespace {

constexpr int kWrongUsage = 2;

/// `--data-dir` is also KONO_DATA_DIR.
CLI::Option* with_variable(CLI::Option* option) {
  std::string name = "KONO_" + option->get_single_name();
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c == '-' ? '_' : static_cast<char>(std::toupper(c)); });
  return option->envname(name);
}

/// Values are checked as they are stored and not by a validator, because CLI11 silently drops a variable that fails
/// one.
template <class Parse>
auto parse_or_throw(const std::string& flag, std::string_view text, std::string_view wanted, Parse parse) {
  const auto value = parse(trim(text));
  if (!value) throw CLI::ValidationError{fmt::format("{} must be {}, not {}.", flag, wanted, quote(text))};
  return *value;
}

template <class T, class Parse>
CLI::Option* add(CLI::App& app, const std::string& flag, T& target, const char* help, const char* wanted, Parse parse) {
  return with_variable(app.add_option_function<std::string>(
      flag, [=, &target](const std::string& text) { target = parse_or_throw(flag, text, wanted, parse); }, help));
}

template <class T, class Parse>
CLI::Option* add_list(CLI::App& app, const std::string& flag, std::vector<T>& target, const char* help,
                      const char* wanted, Parse parse) {
  const auto store = [=, &target](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) target.push_back(parse_or_throw(flag, text, wanted, parse));
  };
  CLI::Option* option = app.add_option_function<std::vector<std::string>>(flag, store, help);
  return with_variable(option)->delimiter(',')->allow_extra_args(false);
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

void add_notify_flags(CLI::App& app, push::Settings& push) {
  with_variable(app.add_flag_callback(
      "--notify", [&push] { push.enabled = true; }, "Send notifications, through browsers' push services and ntfy"));
  add_list(app, "--push-host", push.push_hosts, "Also post Web Push to this host; may be repeated",
           "a host like push.example.org, example.org:8443 or *.example.org", push::parse_host_pattern)
      ->type_name("HOST");
  add(app, "--ntfy-url", push.ntfy, "The ntfy server", "an https URL", parse_https_url)
      ->type_name("URL")
      ->default_str(push.ntfy.text());
  add(app, "--notify-ca-file", push.ca_file, "Check those hosts against these certificates", "a readable PEM file",
      parse_readable_file)
      ->type_name("FILE");
}

void add_flags(CLI::App& app, Command& command) {
  static constexpr const char* kCount = "a whole number, 0 or more";
  constexpr const char* kUrl = "a URL like https://example.org or https://example.org/kono";
  ServerSettings& server = command.server;
  guard::Limits& limits = server.limits;

  add(app, "--port", server.port, "The port; 0 picks a free one", "from 0 to 65535", parse_count<std::uint16_t>)
      ->type_name("N")
      ->default_str(std::to_string(server.port));
  add(app, "--ssh-port", server.ssh_port, "Also serve the console over ssh, on this port; 0 picks a free one",
      "from 0 to 65535", parse_count<std::uint16_t>)
      ->type_name("N");
  add(app, "--bind", server.bind, "Listen on this address alone, not on every interface", "an IP address", parse_bind)
      ->type_name("ADDRESS");
  with_variable(app.add_option("--data-dir", command.data_dir, "The only folder that the server writes in"))
      ->type_name("DIR")
      ->default_str(command.data_dir.string());
  add(app, "--public-url", server.public_url, "The address that friends use, for invite links", kUrl, guard::Url::parse)
      ->type_name("URL");
  with_variable(app.add_flag_callback(
      "--tunnel", [&server] { server.tunnel = true; }, "Get a public address for far friends, by running cloudflared"));
  with_variable(app.add_option("--password", server.password, "Let in only those who know this"))->type_name("TEXT");
  add_list(app, "--trusted-proxy", limits.trusted_proxies, "Believe X-Forwarded-For from here; may be repeated",
           "an IP address or a range like 10.0.0.0/8", guard::Network::parse)
      ->type_name("ADDRESS");
  add_list(app, "--allow-origin", server.allowed_origins, "Let pages of this site connect too; may be repeated", kUrl,
           guard::Url::parse)
      ->type_name("ORIGIN");

  const auto add_limit = [&](const char* flag, int& limit, const char* help) {
    add(app, flag, limit, help, kCount, parse_count<int>)->type_name("N")->default_str(std::to_string(limit));
  };
  add_limit("--rate-limit", limits.messages_per_second,
            "Messages a second on one connection; 0 lifts every limit on rate");
  add_limit("--address-limit", limits.per_address, "Connections, and new rooms a minute, from one address; 0 for any");
  add_limit("--max-connections", limits.connections, "WebSockets in all; 0 for any");

  add_notify_flags(app, server.push);
  with_variable(app.add_flag_callback(
      "--no-solver", [&server] { server.solver.enabled = false; }, "Go without analysis, puzzles and the perfect bot"));
  with_variable(app.add_option("--tables-dir", server.solver.tables_dir, "A folder of solved tables, only ever read"))
      ->type_name("DIR");
  with_variable(app.add_flag_callback(
      "--full-sync", [&command] { command.sync = store::Sync::full; },
      "Wait for the disk at each commit, so that even a power cut loses nothing"));
  add(app, "--log-level", command.log_level, "debug, info, warn, error or off", "debug, info, warn, error or off",
      from_name<log::Level>)
      ->type_name("LEVEL")
      ->default_str("info");
}

void add_tasks(CLI::App& app, Command& command) {
  const auto add_task = [&](const char* name, Task task, const char* help) {
    return app.add_subcommand(name, help)->fallthrough()->callback([&command, task] { command.task = task; });
  };
  add_task("backup", Task::backup, "Copy the database to a new file; safe while the server runs")
      ->add_option("FILE", command.backup_file, "Where to write the copy")
      ->required();
  add_task("health", Task::health, "Exit 0 if the server on --port is well");
  add_task("host-link", Task::host_link, "Print the private link to the host's page")
      ->add_flag("--replace", command.replace_key, "Make a new link, and end the old one at once");
  // The server runs this itself, as a child.
  add(*add_task("solve", Task::solve, "")->group(""), "--variant", command.variant, "", "standard or classic",
      from_name<Variant>);
  app.require_subcommand(0, 1);
}

}  // namespace

Expected<Command, int> read_command_line(int argc, char** argv) {
  Command command{.data_dir = default_data_dir()};
  command.server.solver.tables_dir = installed_tables_dir();
  CLI::App app{"Hosts games of Five-Field Kono for browsers and terminals.", "kono-server"};
  app.set_version_flag("--version", "kono-server " KONO_VERSION);
  add_flags(app, command);
  add_tasks(app, command);
  try {
    app.parse(argc, argv);
    if (command.server.tunnel && command.server.public_url) {
      throw CLI::ValidationError{"--tunnel makes the public address, so it cannot go with --public-url."};
    }
  } catch (const CLI::ParseError& error) {
    return Unexpected<int>{app.exit(error) == 0 ? 0 : kWrongUsage};
  }
  command.server.solver.data_dir = command.data_dir;
  return command;
}

}  // namespace kono::app
