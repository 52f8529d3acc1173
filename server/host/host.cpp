#include "server/host/host.hpp"

#include "common/number.hpp"
#include "common/text.hpp"
#include "server/clubs/queries.hpp"
#include "server/http/router.hpp"
#include "server/rooms/queries.hpp"

namespace kono::host {
namespace {

constexpr std::size_t kGamesDeletedInStep = 200;
constexpr std::size_t kRoomsDeletedInStep = 16;

/// For work that is done in one step.
Jobs::Step once(std::function<Answer<>()> work) {
  return [work = std::move(work)] { return work().map([] { return true; }); };
}

std::optional<std::string> cursor_after(Kind kind, std::optional<std::int64_t> row) {
  if (row) return fmt::format("{}-{}", name_of(kind), *row);
  const std::size_t next = static_cast<std::size_t>(kind) + 1;
  if (next == kNames<Kind>.size()) return {};
  return fmt::format("{}-0", kNames<Kind>[next]);
}

}  // namespace

Unexpected<proto::Error> no_such_player() {
  return refuse(proto::Code::not_found, Cause::no_player, "There is no such player.");
}

void Host::rename(PlayerId player, const std::string& name, const Done& done) {
  jobs_.run_and_erase(once([=, this] {
                        return find(player).map([&] {
                          players::delete_aliases(core_.database(), player);
                          players_.rename(player, name);
                        });
                      }),
                      done);
}

void Host::link_to(PlayerId player, const core::LinkBase& base, const Give<proto::HostLink>& give) {
  jobs_.run(once([=, this] { return find(player).map([&] { players_.make_room_for_device(player); }); }),
            [=, this](const Answer<>& answer) {
              give(answer.map([&] { return proto::HostLink{links_.open_link(player, base)}; }));
            });
}

void Host::make_organiser(ClubId club, PlayerId player, const Done& done) {
  jobs_.run(once([=, this] {
              return clubs_.open(club).and_then([&](clubs::Club* found) {
                return clubs::find_member(*found, player.text()).map([&](clubs::Member member) {
                  member.role = clubs::Role::organiser;
                  found->save(member);
                });
              });
            }),
            done);
}

void Host::remove(RoomCode code, const Done& done) {
  const auto step = [=, this]() -> Answer<bool> {
    rooms::Room* const room = rooms_.cache().open(code);
    if (room == nullptr) return rooms::no_such_room();
    if (rooms::delete_earlier_games(core_.database(), code, kGamesDeletedInStep) == kGamesDeletedInStep) return false;
    rooms_.remove(*room);
    return true;
  };
  jobs_.run_and_erase(step, done);
}

void Host::remove(PlayerId player, const Done& done) {
  jobs_.run_and_erase([=, this] { return find(player).map([&] { return players_.remove(player); }); }, done);
}

void Host::remove(const chat::LineId& line, const Done& done) {
  jobs_.run_and_erase(once([=, this] { return chat_.delete_line(line); }), done);
}

void Host::remove(ClubId club, bool with_games, const Give<proto::HostClubDeleted>& give) {
  if (const auto found = clubs_.open(club); !found) return give(core::refusal(found));
  const auto deletion = std::make_shared<ClubDeletion>(ClubDeletion{club, people_ever_in(core_.database(), club)});
  const auto step = [=, this] {
    if (with_games && !delete_some_of(*deletion)) return false;
    // Deleting its last member may have deleted it already.
    if (const auto found = clubs_.open(club)) clubs_.membership().dissolve(**found);
    return true;
  };
  jobs_.run_and_erase(step, [=](const Answer<>& answer) { give(answer.map([&] { return deletion->counts; })); });
}

/// The club itself goes last, so that a deletion which is cut short can be asked for again.
bool Host::delete_some_of(ClubDeletion& deletion) {
  db::Database& database = core_.database();
  if (const auto event = clubs::latest_event(database, deletion.club); event && !event->over) {
    (void)clubs_.runner().end(clubs_.cache().open(deletion.club));
  }
  const std::vector<ClubGame> games = games_of_club(database, deletion.club, kRoomsDeletedInStep);
  for (const ClubGame& game : games) {
    game.is_present ? rooms_.remove(*rooms_.cache().open(game.room)) : rooms::delete_game(database, game.id);
    deletion.counts.games += game.was_played ? 1 : 0;
    if (database.has_written_enough()) break;
  }
  if (!games.empty() || deletion.people.empty()) return games.empty();

  const PlayerId player = deletion.people.back();
  const bool stays = has_more_than(database, player, deletion.club);
  if (!stays && !players_.remove(player)) return false;
  ++(stays ? deletion.counts.players_kept : deletion.counts.players);
  deletion.people.pop_back();
  return false;
}

void Host::purge(core::WallTime before, std::string_view from, const Give<proto::HostPurge>& give) {
  const bool is_first = from.empty();
  const auto kind = is_first ? Kind{} : from_name<Kind>(take_until(from, '-'));
  const auto row = is_first ? 0 : parse_integer<std::int64_t>(from);
  if (!kind || !row) return give(http::bad_parameter("from"));

  const auto result = std::make_shared<proto::HostPurge>();
  const auto done = [=](const Answer<>& answer) { give(answer.map([&] { return *result; })); };
  jobs_.run([&] { return *result = purge_some(*kind, *row, before), true; },
            [=, this](const Answer<>& answer) {
              // Erasing reads the whole file, so it waits for the last step, or until the steps have stopped coming.
              if (answer && !result->next) return jobs_.erase(done);
              jobs_.erase_soon();
              done(answer);
            });
}

proto::HostPurge Host::purge_some(Kind kind, std::int64_t after_row, core::WallTime before) {
  const OldItems old = find_old(core_.database(), kind, after_row, before);
  int games = 0;
  for (const Item& item : old.items) {
    delete_old(kind, item);
    games += kind <= Kind::room ? 1 : 0;
    if (core_.database().has_written_enough()) return {games, cursor_after(kind, item.row)};
  }
  return {games, cursor_after(kind, old.last_row)};
}

Answer<> Host::find(PlayerId player) {
  if (players::read_name(core_.database(), player)) return {};
  return no_such_player();
}

void Host::delete_old(Kind kind, const Item& item) {
  db::Database& database = core_.database();
  switch (kind) {
    case Kind::earlier_game: return rooms::delete_game(database, db::value_or_damage(rooms::GameId::parse(item.id)));
    case Kind::room: return rooms_.remove(*rooms_.cache().open(db::value_or_damage(RoomCode::parse(item.id))));
    case Kind::line: return void(chat_.delete_line({item.id, item.line}).has_value());
    case Kind::event: return clubs_.runner().delete_if_finished(db::value_or_damage(clubs::EventId::parse(item.id)));
    case Kind::player: break;
  }
  const PlayerId player = db::value_or_damage(PlayerId::parse(item.id));
  if (players_.is_online(player) || has_more_than(database, player, std::nullopt)) return;
  while (!players_.remove(player)) continue;
}

}  // namespace kono::host
