#include "client/console/model/narration.hpp"

#include <algorithm>
#include <ctime>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "client/console/text/words.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

using proto::ClaimKind;
using proto::OfferKind;

std::string name_at(const Room& room, Side side) {
  const auto& player = room.state.players[side];
  return player && !room.both ? player->name : std::string(title_of(side));
}

std::string explanation(const Result& result) {
  if (!result.winner) return "";
  const auto winner = title_of(*result.winner);
  if (result.reason == Reason::goal) return fmt::format(" All seven of {}'s stones have reached their goal.", winner);
  if (result.reason != Reason::blockade) return "";
  return fmt::format(
      " All seven points of {0}'s goal are occupied, at least one by {0}: stones left at home count for "
      "the invader.",
      winner);
}

void narrate_arrival(const Room* before, const Room& room, std::vector<Note>& notes) {
  std::string role = room.side() ? fmt::format("You play {}", title_of(*room.side())) : "You are watching";
  if (room.both) role = "You play both sides";
  if (before != nullptr) {
    notes.push_back({Note::Kind::news, fmt::format("A rematch begins, with sides swapped. {}.", role)});
    return;
  }
  notes.push_back({Note::Kind::detail, fmt::format("Room {} ({}). {}.", room.joined.room, terms_of(room), role)});
  for (const Side side : kSides) {
    const auto& player = room.state.players[side];
    if (!player || side == room.side() || room.both) continue;
    notes.push_back({Note::Kind::detail, fmt::format("{} plays {}{}.", player->name, title_of(side),
                                                     player->online ? "" : ", and is offline")});
  }
  if (!room.is_over()) notes.push_back({Note::Kind::news, std::string(rule_of(room.state.variant))});
}

void narrate_people(const Room& before, const Room& after, std::vector<Note>& notes) {
  for (const Side side : kSides) {
    const auto& was = before.state.players[side];
    const auto& is = after.state.players[side];
    if (!is || side == after.side() || after.both) continue;
    if (!was) {
      notes.push_back({Note::Kind::news, fmt::format("{} joined as {}.", is->name, title_of(side))});
    } else if (was->online != is->online) {
      const char* arrival = before.was_here[side] || before.has_moved(side) ? " is back." : " has arrived.";
      notes.push_back({Note::Kind::news, is->name + (is->online ? arrival : " went offline.")});
    }
  }
}

void narrate_moves(const Room& before, const Room& after, std::vector<Note>& notes) {
  const auto& moves = after.joined.moves;
  const auto kept = std::ranges::mismatch(before.joined.moves, moves).in2 - moves.begin();
  if (const auto undone = std::ssize(before.joined.moves) - kept; undone > 0) {
    notes.push_back({Note::Kind::news, counted(static_cast<int>(undone), "move") + " taken back."});
  }
  for (auto index = kept; index < std::ssize(moves); ++index) {
    const std::string who = player_of(after.state.players, after.mover(index));
    notes.push_back(moves[index].is_pass()
                        ? Note{Note::Kind::news, who + " has no legal move and passes."}
                        : Note{Note::Kind::detail, fmt::format("{} played {}.", who, to_string(moves[index]))});
  }
}

/// Why `offer` is no longer open. Empty if it was accepted or the game has ended, as that is told anyway.
std::string end_of_offer(const proto::Offer& offer, const Room& before, const Room& after) {
  const bool taken_back = offer.kind == OfferKind::takeback && was_taken_back(before.state, after.state);
  if (taken_back || after.is_over() != before.is_over()) return "";
  const bool declined = !after.state.offer && before.state.rev == after.state.rev;
  return fmt::format("The {} offer {}.", name_of(offer.kind), declined ? "was declined" : "has lapsed");
}

void narrate_offers(const Room* before, const Room& after, std::vector<Note>& notes) {
  const auto was = before != nullptr ? before->state.offer : std::nullopt;
  const auto& is = after.state.offer;
  if (was && is != was) {
    if (std::string text = end_of_offer(*was, *before, after); !text.empty()) {
      notes.push_back({Note::Kind::news, std::move(text)});
    }
  }
  if (is && is != was) {
    const std::string who = is->by == after.own_side() ? "You offer" : name_at(after, is->by) + " offers";
    notes.push_back({Note::Kind::news, fmt::format("{} a {}.", who, name_of(is->kind))});
    if (after.offer_to_me() || after.both) notes.push_back({Note::Kind::detail, "Type accept or decline."});
  }
  const bool new_claims = before == nullptr || open_choice_of(*before) != open_choice_of(after);
  if (new_claims && !after.offer_to_me() && !open_choice_of(after).empty()) {
    notes.push_back({Note::Kind::detail, open_choice_of(after)});
  }
}

void narrate_end(const Room& room, std::vector<Note>& notes) {
  const Result& result = *room.state.result;
  notes.push_back({Note::Kind::news, "Game over. " + status_of(room) + explanation(result)});
  if (room.own_side() && result.winner) {
    notes.push_back({Note::Kind::detail, result.winner == room.side() ? "You won." : "You lost."});
  }
  if (const auto& score = room.state.score) {
    notes.push_back({Note::Kind::detail, fmt::format("Score: {} {:g}, {} {:g}.", name_at(room, Side::black),
                                                     score->black, name_at(room, Side::white), score->white)});
  }
  if (room.invites_sharp_start()) {
    notes.push_back({Note::Kind::news, "Type sharp for a new game from a sharp start, where sitting still loses."});
  }
  if (room.is_cancelled()) return;
  const Note link = game_link_note(room);
  notes.push_back({Note::Kind::detail, link.text, link.label});
}

/// "Ana v Ben", or who is waiting.
std::string pairing_of(const proto::RoomSummary& room) {
  const auto& [black, white] = room.players;
  if (black && white) return black->name + " v " + white->name;
  return player_of(room.players, black ? Side::black : Side::white) + " is waiting";
}

}  // namespace

std::vector<Note> narrate(const Room* before, const Room& after) {
  std::vector<Note> notes;
  if (before == nullptr || before->state.game != after.state.game) {
    narrate_arrival(before, after, notes);
    before = nullptr;
  } else {
    narrate_people(*before, after, notes);
    narrate_moves(*before, after, notes);
  }
  if (after.state.result && (before == nullptr || !before->state.result)) narrate_end(after, notes);
  narrate_offers(before, after, notes);
  return notes;
}

Note chat_note(const proto::ChatLine& line, const Room& room) {
  // The role is always given, so that nobody can pass for a player by taking their name.
  const auto side = proto::side_of(line.side);
  return {side && side == room.side() ? Note::Kind::own_chat : Note::Kind::chat,
          line.text,
          fmt::format("{} ({})", line.name, side ? title_of(*side) : "watching"),
          {},
          line.line};
}

Note link_note(const std::string& label, const std::string& link, proto::Reach reach) {
  if (link.starts_with("http://local/")) return {Note::Kind::link, link, label + ", for your other consoles"};
  switch (reach) {
    case proto::Reach::this_machine: return {Note::Kind::link, link, label + ", for this machine only"};
    case proto::Reach::lan: return {Note::Kind::link, link, label + ", for this network"};
    case proto::Reach::anywhere: break;
  }
  return {Note::Kind::link, link, label};
}

Note invite_note(const Room& room) { return link_note("Invite link", room.joined.invite, room.joined.reach); }

std::string ssh_command(const proto::SshInfo& ssh, const std::string& code) {
  return fmt::format("ssh -p {} {}@{}", ssh.port, code, ssh.host);
}

std::vector<std::string> ssh_remarks(const std::optional<proto::SshInfo>& ssh, const std::string& code) {
  if (!ssh) return {};
  return {"From a terminal: " + ssh_command(*ssh, code), "Host key: " + ssh->fingerprint};
}

Note game_link_note(const Room& room) {
  const std::string& invite = room.joined.invite;
  return {Note::Kind::link, invite.substr(0, invite.rfind("/r/")) + "/g/" + room.state.game, "Link to this game"};
}

std::string_view manner_of(Reason reason) {
  switch (reason) {
    case Reason::goal: return " by filling the goal";
    case Reason::blockade: return " by blockade";
    case Reason::resignation: return " by resignation";
    case Reason::timeout: return " on time";
    case Reason::abandonment: return " by abandonment";
    case Reason::agreement: return " by agreement";
    case Reason::repetition: return " by repetition";
    case Reason::move_limit: return " at the move limit";
    case Reason::no_progress: return " for want of progress";
    case Reason::ruling: return " by the organiser's ruling";
    case Reason::aborted:
    case Reason::unknown: break;
  }
  return "";
}

std::string headline(const Result& result) {
  if (result.reason == Reason::aborted) return "The game was aborted.";
  if (!result.winner) return fmt::format("A draw{}.", manner_of(result.reason));
  const auto winner = title_of(*result.winner);
  if (result.reason != Reason::timeout) return fmt::format("{} wins{}.", winner, manner_of(result.reason));
  return fmt::format("{} wins: {} ran out of time.", winner, title_of(opponent(*result.winner)));
}

std::string status_of(const Room& room) {
  if (room.is_cancelled())
    return room.joined.invited ? "The challenge was declined or withdrawn."
                               : "The game was aborted. Its invite is cancelled.";
  if (const auto& abort = room.state.abort) {
    const std::string name = name_at(room, abort->by);
    return abort->no_show ? "The game was aborted: " + name + " made no first move."
                          : "The game was aborted by " + name + ".";
  }
  if (room.state.result) return headline(*room.state.result);
  if (room.state.status == proto::Status::waiting && !room.both)
    return room.joined.invited ? "Waiting for " + *room.joined.invited + " to accept your challenge."
                               : "Waiting for an opponent.";
  const Side turn = room.state.position.turn();
  if (room.both) return fmt::format("{} to move.", title_of(turn));
  const auto left = room.first_move_left(now());
  const std::string warning = left ? " A first move is due in " + clock_text(*left) + "." : "";
  if (room.my_turn()) return fmt::format("Your turn: {} to move.{}", title_of(turn), warning);
  return fmt::format("{} to move: waiting for {}.{}", title_of(turn), name_at(room, turn), warning);
}

std::string verdict_of(const Room& room) {
  const Result& result = *room.state.result;
  if (!room.own_side() || !result.winner) return status_of(room);
  return fmt::format("You {}{}.", result.winner == room.side() ? "won" : "lost", manner_of(result.reason));
}

std::string open_choice_of(const Room& room) {
  if (!room.side()) return "";
  const std::string other = name_at(room, opponent(*room.side()));
  if (const auto offer = room.offer_to_me()) {
    return fmt::format("{} offers a {}: accept or decline.", other, name_of(*offer));
  }
  if (room.may_claim(ClaimKind::win)) return other + " has left. You may claim win or claim draw.";
  if (!room.may_claim(ClaimKind::draw)) return "";
  return room.state.no_progress ? "Nobody has made progress for a long time. You may claim draw."
                                : "This position has occurred three times. You may claim draw.";
}

std::string player_of(const proto::Players& players, Side side) {
  return fmt::format("{} ({})", players[side] ? players[side]->name : "Nobody", title_of(side));
}

Listing lobby_listing(const std::vector<proto::RoomSummary>& rooms) {
  Listing list{"Lobby", rooms.empty() ? "There are no public rooms. Type create public to open one."
                                      : counted(static_cast<int>(rooms.size()), "public room") + ":"};
  for (const auto& room : rooms) {
    const bool open = room.status == proto::Status::waiting;
    list.rows.push_back(
        {.command = (open ? "join " : "watch ") + room.room,
         .label = (open ? "Join   " : "Watch  ") + pairing_of(room),
         .value = terms_of(room),
         .about = "Room " + room.room + (room.start ? ". It starts from " + to_string(*room.start) : ""),
         .sentence = fmt::format("{} ({})", pairing_of(room), terms_of(room))});
  }
  return list;
}

std::string terms_of(const proto::Terms& terms, const Position& start) {
  std::string clock = terms.clock ? describe(*terms.clock) : "no clock";
  if (terms.per_move) clock = span_text(*terms.per_move) + " a move";
  const char* set_up = start == Position{} ? "" : ", set-up position";
  return fmt::format("{}, {}{}", name_of(terms.variant), clock, terms.sharp ? ", sharp start" : set_up);
}

std::string terms_of(const proto::RoomSummary& room) { return terms_of(room.terms, room.start.value_or(Position{})); }

std::string terms_of(const Room& room) { return terms_of(room.joined.terms, room.joined.start); }

std::string terms_of(const proto::GameEntry& game) { return terms_of(game.terms); }

std::string span_text(Millis span) {
  using std::chrono::round;
  const auto minutes = round<std::chrono::minutes>(span);
  const auto hours = round<std::chrono::hours>(span);
  if (hours.count() >= 48 || hours.count() == 24)
    return counted(static_cast<int>(round<std::chrono::days>(span).count()), "day");
  if (minutes.count() >= 120) return counted(static_cast<int>(hours.count()), "hour");
  if (minutes.count() >= 2) return counted(static_cast<int>(minutes.count()), "minute");
  return counted(static_cast<int>(round<std::chrono::seconds>(span).count()), "second");
}

std::string date_text(Millis since_1970) {
  const auto seconds = static_cast<std::time_t>(std::chrono::floor<std::chrono::seconds>(since_1970).count());
  std::tm date{};
  ::localtime_r(&seconds, &date);
  return fmt::format("{:04}-{:02}-{:02}", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

std::string describe(proto::TimeControl control) {
  using std::chrono::duration;
  return fmt::format("{:.4g}+{:g}", duration<double, std::ratio<60>>(control.initial).count(),
                     duration<double>(control.increment).count());
}

std::string clock_text(Millis left) {
  const auto seconds = (left.count() / 1000) + (left.count() % 1000 > 0 ? 1 : 0);
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::vector<std::string> move_rows(const Room& room, int plies) {
  std::vector<std::string> rows;
  Side side = room.joined.start.turn();
  for (const Move move : std::span{room.joined.moves}.first(plies)) {
    if (side == Side::black || rows.empty()) {
      rows.push_back(fmt::format("{}.{}", rows.size() + 1, side == Side::black ? "" : " ... "));
    }
    rows.back().append(" ").append(to_string(move));
    side = opponent(side);
  }
  return rows;
}

std::string race_of(const Position& position, Side side, Variant variant, bool briefly) {
  if (has_won(position, side, variant)) return briefly ? "Filled" : "Goal filled";
  const bool is_classic = variant == Variant::classic;
  const int needed = ((is_classic ? ~position.pieces(side) : position.vacant()) & goal(side)).size();
  if (needed == 0) return briefly ? "None in" : "Needs a stone in";
  if (briefly) return fmt::format("{} to {}", needed, is_classic ? "go" : "fill");
  return is_classic ? counted(needed, "stone") + " to go" : counted(needed, "point") + " to fill";
}

std::string_view rule_of(Variant variant) {
  return variant == Variant::classic ? "Win by bringing all seven stones to your opponent's home."
                                     : "Win when your opponent's home is full and holds a stone of yours.";
}

}  // namespace kono::console
