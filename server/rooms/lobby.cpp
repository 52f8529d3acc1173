#include "server/rooms/lobby.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "server/rooms/views.hpp"

namespace kono::rooms {
namespace {

using proto::kLobbySize;
using rooms::Event;
using rooms::Room;

constexpr std::chrono::seconds kUpdateInterval{1};
/// A game that everyone has left stays listed this long after its last change.
constexpr std::chrono::days kDesertedGameListed{1};

/// An invite is worth taking only while its maker is there.
bool is_listed(const Room& room) {
  const proto::Status status = room.match().status();
  return status == proto::Status::playing ||
         (status == proto::Status::waiting && room.audience().connected() != BySide<bool>{});
}

/// Rooms with a free seat come first, and then the latest.
bool comes_before(const Room* a, const Room* b) {
  const rooms::GameRecord& first = a->record().current;
  const rooms::GameRecord& second = b->record().current;
  return std::tuple{first.status(), second.started, a->record().code} <
         std::tuple{second.status(), first.started, b->record().code};
}

}  // namespace

Lobby::Lobby(core::Core& core, rooms::Rooms& rooms, rooms::Repository& repository)
    : core_{core}, repository_{repository}, topic_{core, kUpdateInterval, [this] { return list(); }} {
  rooms.listen([this](Event event, const Room& room) { follow(event, room); });
}

core::Answer<> Lobby::handle(core::Call& call, const proto::List& request) {
  request.subscribe ? topic_.subscribe(call.session()) : topic_.unsubscribe(call.session());
  call.reply(list());
  return {};
}

void Lobby::follow(Event event, const Room& room) {
  if (!room.record().is_public) return;
  const rooms::RoomCode code = room.record().code;
  if (event == Event::loaded) {
    loaded_.emplace(code, &room);
    stored_.erase(code);
  } else if (event == Event::unloaded) {
    loaded_.erase(code);
  } else if (event != Event::changed) {
    topic_.note_change();
  }
}

proto::Rooms Lobby::list() {
  proto::Rooms listing;
  for (const Room* room : choose_loaded()) {
    listing.rooms.push_back(rooms::summary_of(room->record(), room->audience().connected()));
  }
  if (listing.rooms.size() < kLobbySize) add_stored(listing);
  return listing;
}

/// When there are too many, every address gets one room in before any gets a second, and so on.
std::vector<const Room*> Lobby::choose_loaded() const {
  std::vector<const Room*> chosen;
  for (const auto& [code, room] : loaded_) {
    if (is_listed(*room)) chosen.push_back(room);
  }
  std::ranges::sort(chosen, comes_before);
  if (chosen.size() <= kLobbySize) return chosen;

  std::map<guard::Address, int> rooms_so_far;
  std::vector<std::pair<int, const Room*>> ranked;
  ranked.reserve(chosen.size());
  for (const Room* room : chosen) ranked.emplace_back(rooms_so_far[room->audience().player_address()]++, room);
  std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
  chosen.clear();
  for (const auto& [rank, room] : std::span{ranked}.first(kLobbySize)) chosen.push_back(room);
  std::ranges::sort(chosen, comes_before);
  return chosen;
}

/// If the database cannot be read, the rooms in memory are still worth showing.
void Lobby::add_stored(proto::Rooms& listing) {
  const auto codes = repository_.public_games(core_.date() - kDesertedGameListed, kLobbySize);
  if (!codes) return;
  Summaries listed;
  for (const rooms::RoomCode code : *codes) {
    if (loaded_.contains(code) || listing.rooms.size() == kLobbySize) continue;
    if (auto known = stored_.extract(code)) {
      listed.insert(std::move(known));
    } else if (const auto record = repository_.load_room(code); record && *record) {
      listed.emplace(code, rooms::summary_of(**record, {}));
    } else {
      continue;
    }
    listing.rooms.push_back(listed.at(code));
  }
  stored_ = std::move(listed);
}

}  // namespace kono::rooms
