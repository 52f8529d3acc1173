#include "tests/server/witness.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "server/rooms/queries.hpp"

namespace kono::testing {
namespace {

void require(bool kept, std::string_view broken, const proto::State& state) {
  if (!kept) throw std::logic_error{fmt::format("{}: {}", broken, proto::encode(state))};
}

std::optional<Result> stored_result(Host& host, std::string_view game) {
  const auto number = rooms::number_of(host.database(), rooms::GameId::parse(game).value());
  return number ? rooms::read_header(host.database(), *number).result : std::nullopt;
}

}  // namespace

void Witness::hear(const Host& host, ClientId client, const proto::Message& message) {
  check_names(message);
  if (const auto* joined = std::get_if<proto::Joined>(&message)) {
    views_[client] = {*joined, std::nullopt};
  } else if (const auto* state = std::get_if<proto::State>(&message)) {
    see(host, views_.at(client), *state);
  } else if (const auto* line = std::get_if<proto::ChatLine>(&message)) {
    sightings_.at(views_.at(client).joined.room).chat = *line;
    unaudited_.insert(views_.at(client).joined.room);
  } else if (const auto* update = std::get_if<proto::GameUpdate>(&message)) {
    ++tally_["game updates"];
    if (update->game.result) updates_.push_back(update->game);
  } else if (const auto* error = std::get_if<proto::Error>(&message)) {
    if (error->code == proto::Code::not_allowed && !error->cause)
      throw std::logic_error{"A refusal has no cause: " + error->message};
    ++tally_[std::string{name_of(error->code)}];
  }
}

void Witness::note_end_of_tick() {
  tick_length_ = {};
  for (std::string& name : std::exchange(retiring_, {})) retired_.insert(std::move(name));
}

void Witness::excuse_room(const std::string& code) { sightings_.at(code).excused = true; }

void Witness::excuse_chat() {
  for (auto& [code, seen] : sightings_) seen.chat.reset();
}

void Witness::audit_files(const Host& host, const std::string& retired) {
  for (const char* name : {"kono.db", "kono.db-wal"}) {
    std::stringstream bytes;
    bytes << std::ifstream{host.folder() / name, std::ios::binary}.rdbuf();
    if (bytes.view().find(retired) != std::string::npos)
      throw std::logic_error{"An old name is still stored: " + retired};
  }
}

void Witness::audit_waiting(Host& host) {
  if (host.database().exists("SELECT 1 FROM players AS p JOIN games ON p.id IN (black_player, white_player, invited) "
                             "WHERE p.name IS NULL AND (status != 'over' OR offer IS NOT NULL)")) {
    throw std::logic_error{"A game waits for someone who is gone."};
  }
}

void Witness::check_names(const proto::Message& message) const {
  const std::string text = proto::encode(message);
  for (auto at = text.find(kNamePrefix); at != std::string::npos; at = text.find(kNamePrefix, at + 1)) {
    if (retired_.contains(text.substr(at, kNamePrefix.size() + 6)))
      throw std::logic_error{"An old name was sent: " + text};
  }
}

void Witness::audit_deadlines(Host& host) const {
  for (const auto& [code, seen] : sightings_) {
    const auto room = host.stored_room(code);
    if (!room || !room->current.terms.per_move || room->current.status != proto::Status::playing) continue;
    require(room->current.occupants[room->current.game.position().turn()].bot.has_value(), "A deadline was lost",
            seen.state);
  }
}

void Witness::audit(Host& host, std::size_t newest) {
  unaudited_.insert(rooms_.end() - static_cast<std::ptrdiff_t>(std::min(newest, rooms_.size())), rooms_.end());
  for (const std::string& code : std::exchange(unaudited_, {})) audit_room(host, code);
  for (const proto::GameEntry& entry : std::exchange(updates_, {})) {
    if (host.stored_room(entry.room) && stored_result(host, entry.id) != entry.result) {
      throw std::logic_error{"A seen state was lost: an update's result is gone."};
    }
  }
  dropped_since_audit_ = false;
}

bool Witness::may_have_expired(const Host& host, const Sighting& seen) {
  // A room is first heard of at the end of its tick.
  constexpr std::chrono::seconds kSlack{2};
  const bool is_invite = !seen.state.players.black || !seen.state.players.white;
  return is_invite && host.elapsed() - seen.first_heard + kSlack >= rooms::kInviteLifetime;
}

/// Each state must follow from the last by one legal ply, a takeback, or neither.
void Witness::follow_history(View& view, const proto::State& state) {
  require(state.room == view.joined.room, "A state came from another room", state);
  if (!view.game) {
    view.game.emplace(state.variant, view.joined.start);
    for (const Move each : view.joined.moves) {
      require(view.game->play(each).has_value(), "The history is illegal", state);
    }
  }
  if (state.ply == view.game->ply() + 1) require(view.game->play(*state.last).has_value(), "A ply is illegal", state);
  view.game->rewind(state.ply);
  require(view.game->ply() == state.ply && view.game->position() == state.position, "The board jumped", state);
  if (const auto won = view.game->result()) require(won == state.result, "A win was overlooked", state);
}

void Witness::check_clocks(const Host& host, const Sighting& before, const View& view,
                           const proto::State& state) const {
  const proto::ClockReading& was = *before.state.clock;
  const Millis most_spent = host.chargeable() - before.chargeable + before.tick_length;
  const Millis least_spent = std::max(host.chargeable() - before.chargeable - tick_length_, Millis{});
  // Otherwise a clock may have gone back to its stored value, or both may have run with nobody looking.
  const bool followed = view.game || state.rev == before.state.rev;
  const bool watched = followed && before.upsets == host.upsets();
  const bool moved = state.ply > before.state.ply && !state.last->is_pass();
  const bool taken_back = state.ply < before.state.ply;
  const Millis increment = view.joined.terms.clock->increment;
  for (const Side side : kSides) {
    const Millis left = state.clock->left[side];
    // A takeback undoes the asker's last move, and the other side's moves since then.
    const Millis undone =
        taken_back || !followed ? increment * (followed ? before.state.ply - state.ply : before.state.ply) : Millis{};
    require(left >= was.left[side] - most_spent - undone, "The clocks do not add up: one lost time that never passed",
            state);
    if (!watched) continue;
    if (taken_back) {
      // Only a bot gets back the time in which it was asked.
      require(left <= was.left[side] || state.players[side]->bot, "The clocks do not add up: a takeback gave time",
              state);
    } else if (was.running != side) {
      require(left == was.left[side], "The clocks do not add up: one changed while it stood", state);
    } else {
      const Millis gain = moved ? increment : Millis{};
      const Millis lag = moved ? rooms::kLagForgiven : Millis{};
      require(left >= std::max(was.left[side] - most_spent, Millis{}) + gain &&
                  left <= std::max(was.left[side] - least_spent + lag, Millis{}) + gain,
              "The clocks do not add up: one was charged wrongly", state);
    }
  }
  if (state.result && state.result->reason == Reason::timeout) {
    require(state.clock->left[opponent(*state.result->winner)] == Millis{}, "A flag fell with time left", state);
  }
}

void Witness::check_deadline(const Host& host, const Sighting& before, const proto::State& state) const {
  const Millis had = *before.state.move_left;
  const Millis most_spent = host.chargeable() - before.chargeable + before.tick_length;
  const Millis least_spent = host.chargeable() - before.chargeable - tick_length_;
  if (state.rev == before.state.rev + 1 && state.result && state.result->reason == Reason::timeout) {
    require(most_spent >= had, "A deadline came early", state);
  }
  if (state.rev != before.state.rev || state.players[state.position.turn()]->bot) return;
  require(*state.move_left >= had - most_spent, "A deadline came nearer by time that never passed", state);
  if (before.upsets == host.upsets()) {
    require(*state.move_left <= std::max(had - least_spent, Millis{}), "A deadline stood still", state);
  }
}

void Witness::see(const Host& host, View& view, const proto::State& state) {
  const auto [found, is_new] = sightings_.try_emplace(state.room);
  Sighting& last = found->second;
  // The code of an expired invite can be drawn again.
  if (is_new || (state.game != last.state.game && state.rev <= 1 && may_have_expired(host, last))) {
    rooms_.push_back(state.room);
    last = {.first_heard = host.elapsed()};
  } else {
    require(state.rev >= last.state.rev, "A seen state was lost: rev fell", state);
    const bool same =
        state.game == last.state.game && state.position == last.state.position && state.result == last.state.result;
    require(same || state.rev > last.state.rev, "A seen state was lost: one rev names two boards", state);
    if (state.clock && state.game == last.state.game) check_clocks(host, last, view, state);
    if (last.state.move_left && state.game == last.state.game) check_deadline(host, last, state);
  }
  require(state.move_left <= view.joined.terms.per_move, "A move was given more than its time", state);
  if (view.creator) last.creator = view.creator;
  follow_history(view, state);
  last.state = state;
  last.chargeable = host.chargeable();
  last.tick_length = tick_length_;
  last.upsets = host.upsets();
  if (state.result && last.results.emplace(state.game, *state.result).second) {
    ++tally_[std::string{name_of(state.result->reason)}];
  }
  unaudited_.insert(state.room);
}

void Witness::audit_room(Host& host, const std::string& code) const {
  const Sighting& seen = sightings_.at(code);
  const proto::State& state = seen.state;
  if (seen.excused) return;
  const auto stored = host.stored_room(code);
  if (!stored) return require(may_have_expired(host, seen), "A seen state was lost: its room is gone", state);
  const rooms::RoomRecord& room = *stored;
  const Game& game = room.current.game;
  require(room.rev >= state.rev, "A seen state was lost: the store is behind", state);
  if (room.rev == state.rev) {
    require(room.current.id.text() == state.game && game.position() == state.position && game.result() == state.result,
            "A seen state was lost: the store has another board", state);
    const bool heard_all = seen.upsets == host.upsets() && !dropped_since_audit_;
    if (heard_all && room.current.offer) require(room.current.offer == state.offer, "An offer came back", state);
  }
  audit_players(host, room, seen);
  if (seen.chat) {
    const auto times = std::ranges::count(chat::read_lines(host.database(), code), seen.chat->text, &chat::Line::text);
    require(times == 1, times == 0 ? "A seen line of chat was lost" : "A line was said twice", state);
  }
  for (const auto& [id, result] : seen.results) {
    require(stored_result(host, id) == result, "A seen state was lost: a result is gone", state);
  }
}

/// A player keeps their seat, and their list shows the game as it is stored.
void Witness::audit_players(Host& host, const rooms::RoomRecord& room, const Sighting& seen) {
  const rooms::GameRecord& game = room.current;
  if (const auto creator = seen.creator ? host.features().players.authenticate(*seen.creator) : core::cannot_save()) {
    require(game.side_of(creator->player).has_value(), "A player's seat was lost", seen.state);
  }
  // Reading a list is slow, so only some states are looked for in one.
  if (room.rev % 8 != 2) return;
  for (const Side side : kSides) {
    const auto player = game.occupants[side].owner();
    if (!player) continue;
    const bool has_turn = game.status == proto::Status::playing && game.game.position().turn() == side;
    const bool is_against_person = !game.is_at_one_device() && !game.occupants[opponent(side)].bot;
    const bool waits = is_against_person && (has_turn || (game.offer && game.offer->by != side));
    bool listed = false;
    proto::GamePage page;
    do {
      page = host.features().history.page(*player, history::Filter::waiting, page.next.value_or("")).value();
      listed |= std::ranges::count(page.games, game.id.text(), &proto::GameEntry::id) > 0;
    } while (waits && !listed && page.next);
    require(listed == waits, "A player's list is wrong about whom a game waits for", seen.state);
  }
}

}  // namespace kono::testing
