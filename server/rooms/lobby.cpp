#include "server/rooms/lobby.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "server/rooms/queries.hpp"
#include "server/rooms/views.hpp"

namespace kono::rooms {
namespace {

using proto::kLobbySize;
using proto::Status;

constexpr std::chrono::seconds kUpdateInterval{1};
/// A game that everyone has left stays listed this long after its last change.
constexpr std::chrono::days kDesertedGameListed{1};
constexpr std::chrono::minutes kStoredLifetime{1};

/// An invite to a live game is worth taking only while its maker is there.
bool is_listed(const Room& room) {
  const GameRecord& game = room.current();
  const bool can_be_taken = game.terms.per_move || room.audience().connected() != BySide<bool>{};
  return game.is_public && (game.status == Status::playing || (game.status == Status::waiting && can_be_taken));
}

/// Rooms with a free seat come first, and then the latest.
bool comes_before(const Room* a, const Room* b) {
  const GameRecord& first = a->current();
  const GameRecord& second = b->current();
  return std::tuple{first.status, second.started, first.room} < std::tuple{second.status, first.started, second.room};
}

}  // namespace

Lobby::Lobby(core::Core& core, players::Players& players, Rooms& rooms)
    : core_{core},
      rooms_{rooms},
      topic_{core, kUpdateInterval, [this](const core::LinkBase&, core::Detail) { return list(); }} {
  core.add(*this);
  const auto forget_if_public = [this](const auto& event) {
    if (event.room.current().is_public) forget_stored();
  };
  rooms.events().on<PresenceChanged>(forget_if_public);
  rooms.events().on<GameEnded>(forget_if_public);
  rooms.events().on<RoomChanged>([this](const auto& event) {
    if (event.room.current().is_public) topic_.note_change();
  });
  players.events().on<players::Renamed>([this](const auto& /*event*/) { forget_stored(); });
}

Answer<> Lobby::handle(core::Call& call, const proto::List& request) {
  call.reply(list());
  topic_.remove(call.session());
  if (request.subscribe) topic_.add(call.session());
  return {};
}

void Lobby::forget_stored() {
  stored_until_ = {};
  topic_.note_change();
}

proto::Rooms Lobby::list() {
  proto::Rooms listing;
  for (const Room* room : choose_loaded())
    listing.rooms.push_back(summary_of(room->record(), room->audience().connected()));
  for (const proto::RoomSummary& room : stored()) {
    if (listing.rooms.size() < kLobbySize && rooms_.cache().find(*RoomCode::parse(room.room)) == nullptr)
      listing.rooms.push_back(room);
  }
  std::ranges::stable_sort(listing.rooms, {}, &proto::RoomSummary::status);
  return listing;
}

/// When there are too many, every address gets one room in before any gets a second, and so on.
std::vector<Room*> Lobby::choose_loaded() {
  std::vector<Room*> chosen = rooms_.cache().where(is_listed);
  std::ranges::sort(chosen, comes_before);
  if (chosen.size() <= kLobbySize) return chosen;

  std::map<guard::Address, int> rooms_so_far;
  std::vector<std::pair<int, Room*>> ranked;
  ranked.reserve(chosen.size());
  for (Room* room : chosen) ranked.emplace_back(rooms_so_far[room->audience().player_address()]++, room);
  std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
  chosen.clear();
  for (const auto& [rank, room] : std::span{ranked}.first(kLobbySize)) chosen.push_back(room);
  std::ranges::sort(chosen, comes_before);
  return chosen;
}

/// Invites take at most half of these, so that they cannot hide every game. A room that cannot be read is left out.
const std::vector<proto::RoomSummary>& Lobby::stored() {
  if (core_.now() < stored_until_) return stored_;
  std::vector<RoomCode> codes = public_rooms(core_.database(), Status::waiting, core_.date() - kInviteLifetime);
  codes.resize(std::min(codes.size(), kLobbySize / 2));
  std::ranges::copy(public_rooms(core_.database(), Status::playing, core_.date() - kDesertedGameListed),
                    std::back_inserter(codes));
  stored_.clear();
  for (const RoomCode code : std::span{codes}.first(std::min(codes.size(), kLobbySize))) {
    (void)core_.succeeds([&] { stored_.push_back(summary_of(db::value_or_damage(rooms_.peek(code)).record(), {})); });
  }
  stored_until_ = core_.now() + kStoredLifetime;
  core_.on_failure([this] { forget_stored(); });
  return stored_;
}

}  // namespace kono::rooms
