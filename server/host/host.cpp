#include "server/host/host.hpp"

#include <utility>

#include <fmt/format.h>

#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::host {
namespace {

using proto::Code;
using proto::refuse;

constexpr core::Millis kEraseDelay{2000};

/// For an ID that the database gave.
template <class Id>
Id stored(std::string_view text) {
  if (const auto id = Id::parse(text)) return *id;
  throw core::StorageError{"a row holds a value that Kono never writes"};
}

std::optional<std::string> cursor_after(Kind kind, const OldItems& step) {
  if (step.last_row) return fmt::format("{}-{}", name_of(kind), *step.last_row);
  const std::size_t next = static_cast<std::size_t>(kind) + 1;
  if (next == kNames<Kind>.size()) return {};
  return fmt::format("{}-0", kNames<Kind>[next]);
}

}  // namespace

Host::Host(core::Core& core, Repository& repository, players::Players& players, players::Links& links,
           rooms::Rooms& rooms, clubs::Clubs& clubs)
    : core_{core}, repository_{repository}, players_{players}, links_{links}, rooms_{rooms}, clubs_{clubs} {
  core.add(*this);
}

Answer<> Host::commit(std::invocable auto change) {
  Answer<> answer = core_.attempt(change);
  return core_.end_tick() ? answer : core::cannot_save();
}

Answer<> Host::commit_and_erase(std::invocable auto deletion) {
  return commit(deletion).map([&] { erase(); });
}

proto::HostPage<proto::HostPlayer> Host::players(const Search& search) {
  auto page = repository_.players(search);
  for (proto::HostPlayer& player : page.items) player.online = players_.is_online(stored<PlayerId>(player.id));
  return page;
}

proto::HostPage<proto::HostClub> Host::clubs(const Search& search) {
  auto page = repository_.clubs(search);
  for (proto::HostClub& club : page.items) mark_online(club.organisers);
  return page;
}

proto::HostMembers Host::members(ClubId club) {
  proto::HostMembers list{repository_.members(club)};
  mark_online(list.members);
  return list;
}

Answer<> Host::rename(PlayerId player, const std::string& name) {
  return commit([&] { return find(player).map([&] { players_.rename(player, name); }); });
}

Answer<proto::HostLink> Host::link_to(PlayerId player, const core::LinkBase& base) {
  const auto make_room = [&] { return find(player).map([&] { players_.make_room_for_device(player); }); };
  return commit(make_room).map([&] { return proto::HostLink{links_.open_link(player, base)}; });
}

Answer<> Host::make_organiser(ClubId club, PlayerId player) {
  return commit([&] { return clubs_.make_organiser(club, player); });
}

Answer<> Host::remove(RoomCode room) {
  return commit_and_erase([&] { return rooms_.remove(room); });
}

Answer<> Host::remove(PlayerId player) {
  return commit_and_erase([&] { return find(player).and_then([&] { return delete_player(player); }); });
}

Answer<> Host::remove(ClubId club) {
  return commit_and_erase([&] { return clubs_.delete_club(club); });
}

Answer<> Host::delete_line(RoomCode room, std::int64_t line) {
  return commit_and_erase([&] { return rooms_.delete_line(room, line); });
}

Answer<> Host::delete_line(ClubId club, std::int64_t line) {
  return commit_and_erase([&] { return clubs_.delete_line(club, line); });
}

Answer<proto::HostPurge> Host::purge(core::WallTime before, std::string_view from) {
  const bool is_first = from.empty();
  const auto kind = is_first ? Kind{} : from_name<Kind>(take_until(from, '-'));
  const auto row = is_first ? 0 : parse_integer<std::int64_t>(from);
  if (!kind || !row) {
    return refuse(Code::bad_message,
                  fault(Cause::bad_parameter, "The parameter {} must be a step's `next`.", "from").value());
  }
  const OldItems old = repository_.find_old(*kind, *row, before);
  const auto delete_all = [&]() -> Answer<> {
    for (const Item& item : old.items) {
      // Earlier items are deleted by now, so a refusal must undo the tick.
      if (const auto done = delete_old(*kind, item); !done) throw core::StorageError{done.error().message};
    }
    return {};
  };
  return commit(delete_all).map([&] {
    const proto::HostPurge step{.games = *kind <= Kind::room ? static_cast<int>(old.items.size()) : 0,
                                .next = cursor_after(*kind, old)};
    // Erasing is slow, so it waits for the last step, or until the steps have stopped coming.
    step.next ? erase_timer_.set(core_.now() + kEraseDelay) : erase();
    return step;
  });
}

void Host::tick_ended() {
  if (erase_is_due_) erase();
}

Answer<> Host::find(PlayerId player) {
  if (repository_.has_player(player)) return {};
  return refuse(Code::not_found, "There is no such player.");
}

Answer<> Host::delete_player(PlayerId player) {
  for (const Item& said : repository_.lines_of(player)) (void)rooms_.delete_line(stored<RoomCode>(said.id), said.line);
  players_.remove(player);
  return {};
}

Answer<> Host::delete_old(Kind kind, const Item& item) {
  switch (kind) {
    case Kind::earlier_game: repository_.delete_earlier_game(stored<rooms::GameId>(item.id)); return {};
    case Kind::room: return rooms_.remove(stored<RoomCode>(item.id));
    case Kind::room_line: return rooms_.delete_line(stored<RoomCode>(item.id), item.line);
    case Kind::club_line: return clubs_.delete_line(stored<ClubId>(item.id), item.line);
    case Kind::event: clubs_.delete_event(stored<clubs::EventId>(item.id)); return {};
    case Kind::player: break;
  }
  const auto player = stored<PlayerId>(item.id);
  return players_.is_online(player) ? Answer<>{} : delete_player(player);
}

void Host::mark_online(std::vector<proto::ClubMember>& members) const {
  for (proto::ClubMember& member : members) member.online = players_.is_online(stored<PlayerId>(member.player));
}

void Host::erase() {
  erase_is_due_ = false;
  const bool erased = repository_.erase_deleted(core_.date());
  erase_timer_.set(erased ? std::nullopt : std::optional{core_.now() + kEraseDelay});
}

}  // namespace kono::host
