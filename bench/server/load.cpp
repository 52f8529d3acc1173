// Plays many games against a server on loopback, and prints what the server spent as one line of JSON.

#include <sys/types.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <fstream>
#include <optional>
#include <span>
#include <stdexcept>

#include <fmt/format.h>

#include "games.hpp"

namespace kono::bench {
namespace {

constexpr std::string_view kUsage =
    "Usage: kono-bench-load PORT SERVER_PID GAMES SECONDS [THINK_MS]\n"
    "Without THINK_MS, players move as fast as they can.\n";
constexpr Seconds kWarmUp{1.5};

struct Settings {
  std::uint16_t port = 0;
  pid_t server = 0;
  int games = 0;
  int seconds = 0;
  int think_ms = 0;
};

template <class Number>
bool parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

std::optional<Settings> parse_settings(std::span<char* const> words) {
  if (words.size() != 4 && words.size() != 5) return {};
  Settings settings;
  const bool understood = parse(words[0], settings.port) && parse(words[1], settings.server) &&
                          parse(words[2], settings.games) && parse(words[3], settings.seconds) &&
                          (words.size() == 4 || parse(words[4], settings.think_ms));
  if (!understood) return {};
  return settings;
}

/// User and system time, over all of its threads.
Seconds cpu_time(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error{"the server is gone"};
  }
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

double resident_kib(pid_t process) {
  std::ifstream status{fmt::format("/proc/{}/status", process)};
  double kib = 0;
  for (std::string word; status >> word;) {
    if (word == "VmRSS:" && status >> kib) return kib;
  }
  throw std::runtime_error{"the server is gone"};
}

void measure(const Settings& settings) {
  const double idle_kib = resident_kib(settings.server);
  Games games{settings.port, settings.games, std::chrono::milliseconds{settings.think_ms}};
  const double seated_kib = resident_kib(settings.server);
  games.open();
  games.play_for(kWarmUp);

  const Seconds cpu_before = cpu_time(settings.server);
  std::vector<Seconds> delays = games.play_for(Seconds{settings.seconds});
  const Seconds cpu = cpu_time(settings.server) - cpu_before;
  if (delays.empty()) throw std::runtime_error{"no move was played"};

  std::ranges::sort(delays);
  const auto percentile_ms = [&](std::size_t rank) { return delays[delays.size() * rank / 100].count() * 1000; };
  const auto moves = static_cast<double>(delays.size());
  fmt::print(R"({{"games":{},"moves_per_s":{:.0f},"moves_per_cpu_s":{:.0f},"p50_ms":{:.2f},"p99_ms":{:.2f},)"
             R"("idle_mib":{:.1f},"kib_per_connection":{:.1f}}})"
             "\n",
             settings.games, moves / settings.seconds, moves / cpu.count(), percentile_ms(50), percentile_ms(99),
             idle_kib / 1024, (seated_kib - idle_kib) / (2 * settings.games));
}

}  // namespace
}  // namespace kono::bench

int main(int argc, char** argv) {
  const auto settings = kono::bench::parse_settings({argv + 1, argv + argc});
  if (!settings) {
    fmt::print(stderr, "{}", kono::bench::kUsage);
    return 2;
  }
  try {
    kono::bench::measure(*settings);
  } catch (const std::exception& error) {
    fmt::print(stderr, "kono-bench-load: {}\n", error.what());
    return 1;
  }
}
