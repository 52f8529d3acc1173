#include "tests/server/witness.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace kono::testing {
namespace {

void require(bool kept, std::string_view broken, const proto::State& state) {
  if (!kept) throw std::logic_error{fmt::format("{}: {}", broken, proto::encode(state))};
}

}  // namespace

void Witness::hear(const Host& host, ClientId client, const proto::Message& message) {
  if (const auto* joined = std::get_if<proto::Joined>(&message)) {
    views_[client] = {*joined, std::nullopt};
  } else if (const auto* state = std::get_if<proto::State>(&message)) {
    see(host, views_.at(client), *state);
  } else if (const auto* line = std::get_if<proto::ChatLine>(&message)) {
    sightings_.at(views_.at(client).joined.room).chat = *line;
    unaudited_.insert(views_.at(client).joined.room);
  } else if (const auto* me = std::get_if<proto::Me>(&message)) {
    players_[client] = me->player;
  } else if (const auto* update = std::get_if<proto::GameUpdate>(&message)) {
    ++tally_["game updates"];
    if (update->game.result) updated_results_.emplace(update->game.id, *update->game.result);
  } else if (const auto* error = std::get_if<proto::Error>(&message)) {
    if (error->code == proto::Code::bad_token) throw std::logic_error{"A seat was lost: its token is refused."};
    ++tally_[std::string{name_of(error->code)}];
  }
}

void Witness::note_creator(ClientId client) {
  if (players_.contains(client)) views_.at(client).creator = players_.at(client);
}

void Witness::audit_deadlines(Host& host) const {
  for (const auto& [code, seen] : sightings_) {
    const auto room = host.repository().load_room(rooms::RoomCode::parse(code).value()).value();
    if (!room || !room->per_move || room->current.status() != proto::Status::playing) continue;
    require(room->current.players[room->current.game.position().turn()]->bot.has_value(), "A deadline was lost",
            seen.state);
  }
}

void Witness::audit(Host& host, std::size_t newest) {
  unaudited_.insert(rooms_.end() - static_cast<std::ptrdiff_t>(std::min(newest, rooms_.size())), rooms_.end());
  for (const std::string& code : std::exchange(unaudited_, {})) audit_room(host, code);
  for (const auto& [id, result] : std::exchange(updated_results_, {})) {
    const auto kept = host.repository().load_game(rooms::GameId::parse(id).value()).value();
    if (!kept || kept->game.result() != result)
      throw std::logic_error{"A seen state was lost: an update's result is gone."};
  }
  dropped_since_audit_ = false;
}

bool Witness::may_have_expired(const Host& host, const Sighting& seen) {
  // Dates are stored in whole seconds, and a room is first heard of at the end of its tick.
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
  const auto stored = host.repository().load_room(rooms::RoomCode::parse(code).value());
  require(stored.has_value(), "A seen state was lost: its room cannot be read", state);
  if (!*stored) {
    require(may_have_expired(host, seen), "A seen state was lost: its room is gone", state);
    return;
  }

  const rooms::RoomRecord& room = **stored;
  const Game& game = room.current.game;
  require(room.rev >= state.rev, "A seen state was lost: the store is behind", state);
  if (room.rev == state.rev) {
    require(room.current.id.text() == state.game && game.position() == state.position && game.result() == state.result,
            "A seen state was lost: the store has another board", state);
    const bool heard_all = seen.upsets == host.upsets() && !dropped_since_audit_;
    if (heard_all && room.offer) require(room.offer == state.offer, "An offer came back", state);
  }
  audit_players(host, room, seen);
  if (seen.chat) {
    const auto chat = host.repository().load_chat(room.code).value();
    require(std::ranges::count(chat, *seen.chat) == 1, "A seen line of chat was lost", state);
    require(std::ranges::count(chat, seen.chat->text, &proto::ChatLine::text) == 1, "A line was said twice", state);
  }
  for (const auto& [id, result] : seen.results) {
    const auto kept = host.repository().load_game(rooms::GameId::parse(id).value());
    require(kept && *kept && (*kept)->game.result() == result, "A seen state was lost: a result is gone", state);
  }
}

/// A player keeps their seat, and their list shows the game as it is stored.
void Witness::audit_players(Host& host, const rooms::RoomRecord& room, const Sighting& seen) {
  const rooms::GameRecord& game = room.current;
  if (seen.creator) {
    require(game.side_of(players::PlayerId::parse(*seen.creator).value()).has_value(), "A player's seat was lost",
            seen.state);
  }
  require(!game.owners.black || game.owners.black != game.owners.white, "A player has both seats", seen.state);
  // Reading a list is slow, so only some states are looked for in one.
  if (room.rev % 8 != 2) return;
  for (const Side side : kSides) {
    if (!game.owners[side]) continue;
    const bool waits = (game.status() == proto::Status::playing && game.game.position().turn() == side) ||
                       (room.offer && room.offer->by != side);
    bool listed = false;
    proto::GamePage page;
    do {
      page = host.features().history.page(*game.owners[side], history::Filter::waiting, page.next).value();
      listed |= std::ranges::count(page.games, game.id.text(), &proto::GameEntry::id) > 0;
    } while (waits && !listed && page.next);
    require(listed == waits, "A player's list is wrong about whom a game waits for", seen.state);
  }
}

}  // namespace kono::testing
