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
  } else if (const auto* error = std::get_if<proto::Error>(&message)) {
    if (error->code == proto::Code::bad_token) throw std::logic_error{"A seat was lost: its token is refused."};
    ++tally_[std::string{name_of(error->code)}];
  }
}

void Witness::audit(Host& host, std::size_t newest) {
  unaudited_.insert(rooms_.end() - static_cast<std::ptrdiff_t>(std::min(newest, rooms_.size())), rooms_.end());
  for (const std::string& code : std::exchange(unaudited_, {})) audit_room(host, code);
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
  const Millis increment = view.joined.time_control->increment;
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
  }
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

}  // namespace kono::testing
