#include "games.hpp"

#include <sys/epoll.h>

#include <array>
#include <charconv>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace kono::bench {
namespace {

constexpr std::size_t kSideToMoveAt = 30;
constexpr std::size_t kMoveLength = 4;
constexpr std::size_t kMoveStride = std::string_view{R"("a1b2",)"}.size();

auto now() { return std::chrono::steady_clock::now(); }

/// What follows a key in compact JSON. A parser here would cost more than the server under test.
std::string_view after(std::string_view json, std::string_view key) {
  const std::size_t at = json.find(key);
  if (at == std::string_view::npos) throw std::runtime_error{fmt::format("no {} in {}", key, json)};
  return json.substr(at + key.size());
}

std::string_view string_after(std::string_view json, std::string_view key) {
  const std::string_view rest = after(json, key);
  return rest.substr(0, rest.find('"'));
}

long number_after(std::string_view json, std::string_view key) {
  const std::string_view rest = after(json, key);
  long number = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), number);
  return number;
}

std::string_view type_of(const std::string& message) {
  const std::string_view type = string_after(message, R"("type":")");
  if (type == "error") throw std::runtime_error{message};
  return type;
}

}  // namespace

Games::Games(std::uint16_t port, int count, Seconds think) : think_{think}, poller_{epoll_create1(0)} {
  for (int game = 0; game < count; ++game) {
    const std::string room = seat(port, R"({"type":"create","name":"Ana","side":"black"})");
    seat(port, fmt::format(R"({{"type":"join","name":"Ben","room":"{}"}})", room));
  }
}

std::string Games::seat(std::uint16_t port, std::string_view request) {
  Connection connection{port};
  connection.send_text(request);
  std::string message;
  do {
    while (!connection.take(message)) connection.fill();
  } while (type_of(message) != "joined");
  players_.push_back({.connection = std::move(connection), .side = after(message, R"("side":")").front()});
  return std::string{string_after(message, R"("room":")")};
}

void Games::open() {
  for (std::size_t index = 0; index < players_.size(); ++index) {
    Player& player = players_[index];
    epoll_event event{.events = EPOLLIN, .data = {.u64 = index}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, player.connection.descriptor(), &event);
    const Seconds think = think_ * index / players_.size();
    read_messages(index, think);
    while (player.side == 'b' && player.rev < 0) {
      player.connection.fill();
      read_messages(index, think);
    }
  }
}

std::vector<Seconds> Games::play_for(Seconds span) {
  std::array<epoll_event, 32> events{};
  for (const Instant end = now() + span; now() < end;) {
    for (; !turns_.empty() && turns_.front().due <= now(); turns_.pop_front()) {
      Player& player = players_[turns_.front().player];
      player.moved_at = now();
      player.connection.send_text(player.next_move);
    }
    for (int ready = epoll_wait(poller_, events.data(), events.size(), 1); ready > 0; --ready) {
      const std::size_t index = events[ready - 1].data.u64;
      players_[index].connection.fill();
      read_messages(index, think_);
    }
  }
  return std::exchange(delays_, {});
}

void Games::read_messages(std::size_t index, Seconds think) {
  Player& player = players_[index];
  for (std::string message; player.connection.take(message);) {
    const std::string_view type = type_of(message);
    if (type == "joined") player.side = after(message, R"("side":")").front();
    if (type == "state") answer(index, message, think);
  }
}

void Games::answer(std::size_t index, std::string_view state, Seconds think) {
  Player& player = players_[index];
  const std::string_view status = string_after(state, R"("status":")");
  const long rev = number_after(state, R"("rev":)");
  if (status == "waiting" || std::exchange(player.rev, rev) == rev) return;
  if (status == "over") {
    player.connection.send_text(R"({"type":"rematch"})");
    return;
  }

  const std::string_view legal = after(state, R"("legal":[)");
  const std::size_t choices = (legal.find(']') + 1) / kMoveStride;
  if (after(state, R"("position":")")[kSideToMoveAt] != player.side || choices == 0) return;

  if (const auto sent = std::exchange(players_[index ^ 1].moved_at, {})) delays_.push_back(now() - *sent);
  const std::string_view move = legal.substr((random_() % choices * kMoveStride) + 1, kMoveLength);
  player.next_move = fmt::format(R"({{"type":"move","move":"{}","rev":{}}})", move, rev);
  turns_.push_back({.due = now() + think, .player = index});
}

}  // namespace kono::bench
