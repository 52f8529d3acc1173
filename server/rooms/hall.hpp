// All the rooms: which are in memory, who is in which, and the rule that nothing is sent before it is stored.
//
// The caller drives it in turns. It gives the time with `advance`, passes in any number of requests, and ends the turn
// with `flush`, which commits the turn's changes together and only then sends its messages. It must `advance` again by
// `deadline`.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/rooms/lobby.hpp"
#include "server/rooms/room.hpp"

namespace kono::rooms {

inline constexpr std::chrono::days kInviteLifetime{7};

using CountByCode = std::array<std::uint64_t, Names<proto::Code>::kWords.size()>;

class Hall {
 public:
  Hall(Storage& storage, Delivery& delivery, Bots& bots, Entropy& entropy, Instant start);

  void advance(Instant instant);
  /// On the steady clock.
  [[nodiscard]] Millis deadline() const;

  void connect(ClientId client, LinkBase links);
  void disconnect(ClientId client);
  /// A refusal is returned and not sent, so that the caller may count it or reword it. It has changed nothing.
  [[nodiscard]] Answer<> handle(ClientId client, const proto::RequestId& id, const proto::Request& request);
  void send_error(ClientId client, const proto::RequestId& id, const proto::Error& error);
  void handle_bot(RoomCode code, const proto::Request& request);

  void flush();
  /// The last turn before the process ends.
  void close();

  // These answer from what is committed, so they belong between turns.
  [[nodiscard]] Answer<proto::RoomSummary> find_room(std::string_view code);
  [[nodiscard]] Answer<GameRecord> find_game(std::string_view id);

  [[nodiscard]] bool can_write() const { return can_write_; }
  [[nodiscard]] std::size_t rooms_in_memory() const { return rooms_.size(); }
  [[nodiscard]] const CountByCode& errors_sent() const { return errors_sent_; }

 private:
  /// Every room that a visitor can be in is one of these.
  struct Entry : Room {
    Entry(RoomRecord record, Surroundings& around) : Room{std::move(record), around} {}
    std::optional<Uptime> alarm;
    bool counted_as_running = false;
    bool touched = false;
  };

  /// Where someone was before a request of this turn moved them.
  struct Displacement {
    ClientId client{};
    Room* room = nullptr;
    Pass pass;
  };

  struct Asker {
    ClientId client{};
    proto::RequestId id;
  };

  [[nodiscard]] Answer<> create(Visitor& visitor, const proto::RequestId& id, const proto::Create& request);
  [[nodiscard]] Answer<> join(Visitor& visitor, const proto::RequestId& id, Room& room, const proto::Join& request,
                              std::optional<Side> preferred = {});
  [[nodiscard]] Answer<> serve_in_room(Visitor& visitor, const proto::RequestId& id, const proto::Request& request);
  void move_to(Visitor& visitor, Room* room, Pass pass);

  [[nodiscard]] Answer<Room*> open(std::string_view code);
  [[nodiscard]] Answer<Room*> open_by_creator(const Digest& creator);
  [[nodiscard]] Answer<RoomCode> unused_code();
  Room& keep(RoomRecord&& record);
  Room& touch(Room& room);

  void pass_time(Millis elapsed);
  void tidy();
  void resend_clocks();
  void recover();
  void settle(Entry& room);
  void forget(Entry& room);

  Storage& storage_;
  Delivery& delivery_;
  Surroundings around_;
  Lobby lobby_{storage_, around_};
  boost::unordered_flat_map<ClientId, std::unique_ptr<Visitor>> visitors_;
  std::unordered_map<RoomCode, Entry> rooms_;
  std::set<std::pair<Uptime, RoomCode>> alarms_;
  CountByCode errors_sent_{};

  Millis steady_;
  Millis tidy_at_;  ///< On the steady clock, which goes on while uptime stands.
  int running_clocks_ = 0;
  bool can_write_ = true;

  // The present turn.
  std::vector<Entry*> touched_;
  std::vector<Displacement> displaced_;
  std::vector<Asker> askers_;
};

}  // namespace kono::rooms
