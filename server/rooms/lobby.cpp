#include "server/rooms/lobby.hpp"

#include <algorithm>
#include <tuple>

namespace kono::rooms {
namespace {

constexpr std::chrono::seconds kUpdateInterval{1};

bool is_listed_before(const Room* a, const Room* b) {
  const GameRecord& first = a->record().current;
  const GameRecord& second = b->record().current;
  return std::tuple{first.status(), second.started, a->record().code} <
         std::tuple{second.status(), first.started, b->record().code};
}

}  // namespace

void Lobby::add(const Room& room) {
  if (!room.record().is_public) return;
  rooms_.emplace(room.record().code, &room);
  deserted_.erase(room.record().code);
}

void Lobby::remove(const Room& room) { rooms_.erase(room.record().code); }

void Lobby::note_change() { changed_ = !subscribers_.empty(); }

void Lobby::subscribe(ClientId client, bool wanted) {
  if (!wanted) {
    subscribers_.erase(client);
    return;
  }
  subscribers_.insert(client);
  // The answer to the request counts as an update, but newcomers must not put off one that others are waiting for.
  if (!changed_) quiet_until_ = around_.now + kUpdateInterval;
}

proto::Rooms Lobby::list() {
  std::vector<const Room*> live;
  for (const auto& [code, room] : rooms_) {
    if (room->record().current.status() != proto::Status::over) live.push_back(room);
  }
  const std::size_t shown = std::min(live.size(), kLobbySize);
  std::ranges::partial_sort(live, live.begin() + static_cast<std::ptrdiff_t>(shown), is_listed_before);

  proto::Rooms listing;
  for (const Room* room : std::span{live}.first(shown)) listing.rooms.push_back(room->summary());
  if (shown == kLobbySize) return listing;

  // If the store cannot be read, the rooms in memory are still worth showing.
  const auto codes = storage_.public_rooms(around_.batch.now - kDesertedRoomListed, kLobbySize);
  if (!codes) return listing;
  Summaries deserted;
  for (const RoomCode code : *codes) {
    if (rooms_.contains(code) || listing.rooms.size() == kLobbySize) continue;
    if (auto known = deserted_.extract(code)) {
      deserted.insert(std::move(known));
    } else if (auto record = storage_.load_room(code); record && *record) {
      deserted.emplace(code, Room{std::move(**record), around_}.summary());
    } else {
      continue;
    }
    listing.rooms.push_back(deserted.at(code));
  }
  deserted_ = std::move(deserted);
  return listing;
}

std::optional<Uptime> Lobby::deadline() const { return changed_ ? std::optional{quiet_until_} : std::nullopt; }

void Lobby::wake() {
  if (!changed_ || around_.now < quiet_until_) return;
  const auto letter = around_.outbox.write(list(), {});
  for (const ClientId client : subscribers_) around_.outbox.post(client, letter);
  changed_ = false;
  quiet_until_ = around_.now + kUpdateInterval;
}

}  // namespace kono::rooms
