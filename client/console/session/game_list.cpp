#include "client/console/session/game_list.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>

namespace kono::console {
namespace {

constexpr int kMaxSeatsChecked = 20;

bool is_open(const proto::GameEntry& game) { return game.status != proto::Status::over || game.offer.has_value(); }

void apply_update(std::vector<proto::GameEntry>& entries, const proto::GameEntry& game) {
  const auto known = std::ranges::find(entries, game.room, &proto::GameEntry::room);
  if (known == entries.end()) {
    entries.insert(entries.begin(), game);
  } else {
    *known = game;
  }
  std::erase_if(entries, std::not_fn(is_open));
}

}  // namespace

std::string UnfinishedGame::opponent() const {
  if (entry && entry->both) return "two at one keyboard";
  if (entry && entry->invited) return "your challenge to " + entry->invited->name;
  return seat.opponent.empty() ? "no opponent yet" : "against " + seat.opponent;
}

std::string UnfinishedGame::remark() const {
  if (seat.missing_since != 0) return "not on the server now";
  if (!waits && !(entry && entry->my_turn && !entry->both)) return "";
  if (is_challenge()) return "challenges you";
  if (entry && entry->offer && !entry->my_turn) return fmt::format("offers a {}", name_of(*entry->offer));
  return entry && entry->move_left ? "your turn, " + span_text(*entry->move_left) + " left" : "your turn";
}

std::string UnfinishedGame::sentence() const {
  return fmt::format("room {} on {}, {}{}{}", seat.room,
                     seat.server.is_private() ? seat.server.name() : seat.server.authority(), opponent(),
                     remark().empty() ? "" : ", ", remark());
}

std::vector<UnfinishedGame> GameList::unfinished() const {
  std::vector<UnfinishedGame> games;
  games.reserve(entries_.size());
  for (const proto::GameEntry& entry : entries_) games.push_back(game_of(entry));
  for (const SavedSeat& seat : profile_.saved().seats) {
    const auto is_listed = [&](const proto::GameEntry& entry) {
      return seat.is_at({server_, entry.room}) && (seat.owner == Owner::player || seat.side == entry.side);
    };
    if (seat.finished || std::ranges::any_of(entries_, is_listed)) continue;
    const auto turn = turns_.find(seat.token);
    games.push_back({seat, turn != turns_.end() && turn->second == seat.side});
  }
  std::ranges::stable_sort(games, {}, [](const UnfinishedGame& game) {
    const bool has_deadline = game.waits && game.entry && game.entry->my_turn && game.entry->move_left;
    return std::pair{!game.waits, has_deadline ? *game.entry->move_left : Millis::max()};
  });
  return games;
}

std::vector<UnfinishedGame> GameList::waiting() const {
  auto games = unfinished();
  std::erase_if(games,
                [&](const UnfinishedGame& game) { return !game.waits || session_.is_seated_in(game.seat.room); });
  return games;
}

std::vector<UnfinishedGame> GameList::challenges() const {
  auto games = waiting();
  std::erase_if(games, std::not_fn(&UnfinishedGame::is_challenge));
  return games;
}

bool GameList::has_both_seats(const std::string& room) const {
  return std::ranges::any_of(entries_, [&](const proto::GameEntry& game) { return game.room == room && game.both; });
}

GameList::Entries GameList::challenges_sent(const std::string& club_id) const {
  Entries games = entries_;
  std::erase_if(games, [&](const proto::GameEntry& game) { return !game.invited || game.club_id != club_id; });
  return games;
}

void GameList::refresh(const Done& done) {
  const bool as_player = !session_.is_anonymous() && !profile_.key(api_.server()).empty();
  if (std::exchange(server_, api_.server()) != api_.server() || !as_player) entries_.clear();
  updates_.clear();
  const Done listed = [this, done](const std::optional<proto::Error>& error) {
    check_seats([done, error] {
      if (done) done(error);
    });
  };
  as_player ? fetch_page("", {}, listed) : listed(std::nullopt);
}

void GameList::heard(const proto::Message& message) {
  if (const auto* changed = std::get_if<proto::GameUpdate>(&message)) update(changed->game);
  if (const auto* closed = std::get_if<proto::RoomClosed>(&message)) erase(closed->room);
}

void GameList::update(const proto::GameEntry& game) {
  const auto known = std::ranges::find(entries_, game.room, &proto::GameEntry::room);
  const bool waited = known != entries_.end() && known->waits;
  const bool was_answered = known != entries_.end() && known->status == proto::Status::waiting && !known->challenge &&
                            game.status != proto::Status::waiting;
  // A league's games begin by themselves.
  const bool has_appeared = known == entries_.end() && game.status == proto::Status::playing && game.club_id;
  updates_[game.room] = game;
  heard_at_[game.room] = now();
  apply_update(entries_, game);
  profile_.update([&](SavedData& saved) {
    for (SavedSeat& seat : saved.seats) {
      if (seat.is_at({server_, game.room})) seat.finished = game.status == proto::Status::over;
    }
  });
  if ((game.waits && !waited) || was_answered || has_appeared) announce(game_of(game));
}

void GameList::erase(const std::string& room) {
  std::erase_if(entries_, [&](const proto::GameEntry& entry) { return entry.room == room; });
  profile_.update([&](SavedData& saved) {
    std::erase_if(saved.seats, [&](const SavedSeat& seat) { return seat.is_at({server_, room}); });
  });
}

void GameList::announce(const UnfinishedGame& game) {
  if (!session_.me() || session_.is_seated_in(game.seat.room)) return;
  if (game.is_challenge() && game.waits) {
    view_.tell(
        fmt::format("{} challenges you ({}). Type accept or decline.", game.seat.opponent, terms_of(*game.entry)));
  } else if (game.waits) {
    view_.tell(fmt::format("A game {} waits for you: {}.", game.opponent(), game.remark()));
  } else if (game.entry->status == proto::Status::playing) {
    view_.tell(fmt::format("Your game {} has begun.", game.opponent()));
  } else if (const auto& entry = *game.entry; entry.invited && entry.abort && entry.abort->by != entry.side) {
    view_.tell(entry.invited->name + " has declined your challenge.");
  } else {
    view_.tell(fmt::format("Your game in room {} was called off.", game.seat.room));
  }
  if (game.waits) view_.ring();
}

void GameList::fetch_page(const std::string& query, const Entries& earlier, const Done& done) {
  api_.get_as<proto::GamePage>("/api/me/games?open=1" + query, [this, earlier, done](const auto& page) {
    if (!page) return done(page.error());
    for (const proto::GameEntry& game : page->games) heard_at_[game.room] = now();
    Entries entries = earlier;
    entries.insert(entries.end(), page->games.begin(), page->games.end());
    if (page->next) return fetch_page("&before=" + percent_encoded(*page->next), entries, done);
    replace(std::move(entries));
    done(std::nullopt);
  });
}

void GameList::replace(Entries entries) {
  for (const auto& [room, game] : updates_) apply_update(entries, game);
  const Entries before = std::exchange(entries_, std::move(entries));
  for (const proto::GameEntry& entry : entries_) {
    if (entry.challenge && std::ranges::count(before, entry.id, &proto::GameEntry::id) == 0) announce(game_of(entry));
  }
}

void GameList::check_seats(const std::function<void()>& done) {
  profile_.update([](SavedData&) {});
  turns_.clear();
  const auto awaited = std::make_shared<int>(0);
  for (const UnfinishedGame& game : unfinished()) {
    const Address link{server_, game.seat.room, game.seat.token};
    if (game.entry || !game.seat.is_at(link) || *awaited == kMaxSeatsChecked) continue;
    ++*awaited;
    api_.get_as<proto::RoomSummary>("/api/rooms/" + percent_encoded(game.seat.room),
                                    [this, done, awaited, link](const auto& summary) {
                                      seat_checked(link, summary);
                                      if (--*awaited == 0) done();
                                    });
  }
  if (*awaited == 0) done();
}

void GameList::seat_checked(const Address& link, const Expected<proto::RoomSummary, proto::Error>& summary) {
  const auto is_bot = [&](Side side) { return summary->players[side] && summary->players[side]->bot; };
  if (summary && std::ranges::none_of(kSides, is_bot)) turns_[link.token] = summary->turn;
  profile_.update([&](SavedData& saved) {
    SavedSeat* seat = saved.find(link);
    if (seat == nullptr) return;
    if (!summary && summary.error().code == proto::Code::no_such_room)
      seat->mark_missing(std::chrono::system_clock::now());
    if (!summary) return;
    seat->missing_since = 0;
    seat->finished = summary->status == proto::Status::over;
    if (const auto& other = summary->players[opponent(seat->side)]) seat->opponent = other->name;
  });
}

UnfinishedGame GameList::game_of(proto::GameEntry entry) const {
  const auto passed = std::chrono::floor<Millis>(now() - heard_at_.at(entry.room));
  if (entry.move_left) entry.move_left = std::max(*entry.move_left - passed, Millis{});
  return {{.server = server_,
           .room = entry.room,
           .side = entry.side,
           .opponent = entry.opponent ? entry.opponent->name : ""},
          entry.waits,
          entry};
}

}  // namespace kono::console
