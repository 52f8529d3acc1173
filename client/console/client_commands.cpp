// What each typed command does.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include "client/console/client.hpp"
#include "client/console/documents.hpp"
#include "client/console/files.hpp"
#include "client/console/setup.hpp"
#include "client/console/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using proto::ClaimKind;
using proto::OfferKind;

Expected<void> check_turn(const Table& table) {
  if (table.is_over()) return fault("The game is over.");
  if (table.state.status == proto::Status::waiting) return fault("The game has not started: waiting for an opponent.");
  if (!table.my_turn()) return fault("It is not your turn.");
  return {};
}

std::string legal_moves_of(const Table& table) {
  if (table.state.legal.empty()) return "There are no legal moves now.";
  std::string text = fmt::format("Legal moves for {}:", title_of(table.state.position.turn()));
  for (const Move move : table.state.legal) text.append(" ").append(to_string(move));
  return text;
}

std::string history_of(const Table& table) {
  std::string text;
  for (const std::string& row : move_rows(table)) text.append(text.empty() ? "" : " ").append(row);
  return text.empty() ? "No moves have been played." : text;
}

/// There is no shell to take the quotes off a typed path, or to expand its `~`.
std::string as_path(std::string_view typed) {
  if (typed.size() > 2 && typed.front() == typed.back() && typed.find_first_of("\"'") == 0) {
    typed = typed.substr(1, typed.size() - 2);
  }
  const char* home = std::getenv("HOME");
  return home != nullptr && typed.starts_with("~/") ? std::string(home).append(typed.substr(1)) : std::string(typed);
}

}  // namespace

Expected<void> Client::run(const Command& command) {
  switch (command.verb) {
    case Verb::create:
    case Verb::computer:
      return parse_setup(command.text).map([&](proto::Create game) {
        if (command.verb == Verb::computer && !game.bot) game.bot = BotLevel::medium;
        create(std::move(game));
      });
    case Verb::join:
    case Verb::watch:
      return parse_invite(command.text, session_.server()).map([&](const Address& address) {
        go(address, command.verb == Verb::watch);
      });
    case Verb::resume: return resume_numbered(command.text);
    case Verb::name:
      return rename(command.text.empty() ? name_ : command.text).map([&] {
        tell("New games will call you " + name_ + ".");
      });
    case Verb::bell:
    case Verb::warnings: return switch_setting(command);
    default: break;
  }
  if (table() == nullptr) return fault("You are not in a game. Type create, computer, join CODE or help.");
  return run_in_room(command, *table());
}

Expected<void> Client::run_in_room(const Command& command, const Table& table) {
  switch (command.verb) {
    case Verb::moves: tell(legal_moves_of(table)); return {};
    case Verb::history: tell(history_of(table)); return {};
    case Verb::invite: noted(invite_note(table)); return {};
    case Verb::say: return say(command.text);
    case Verb::save: save(as_path(command.text), table); return {};
    case Verb::review:
      if (!table.is_over()) return fault("A game can be reviewed once it is over.");
      review(table.state.game, [this](const std::string& reason) { refuse(reason); });
      return {};
    default: break;
  }
  if (!table.side()) return fault("You are watching this game; only its players can do that.");
  return run_in_seat(command, table);
}

Expected<void> Client::run_in_seat(const Command& command, const Table& table) {
  switch (command.verb) {
    case Verb::move: return play(command.move, table);
    case Verb::hint: return hint(table);
    case Verb::claim: return claim(lower_case(command.text), table);
    case Verb::abort: return claim("abort", table);
    // It carries no `rev`, as it holds whatever the opponent has just played.
    case Verb::resign: session_.request(proto::Resign{}); return {};
    case Verb::reseat: session_.request(proto::Reseat{}); return {};
    case Verb::link:
      noted({Note::Kind::link, table.joined.invite + "#token=" + table.joined.token.value_or(""),
             "Link to your seat; keep it private"});
      return {};
    default: return answer_offer(command, table);
  }
}

Expected<void> Client::play(Move move, const Table& table) {
  if (auto turn = check_turn(table); !turn) return turn;
  if (session_.move_under_way()) return fault("Your last move is still on its way.");
  if (auto legal = check_move(table.state.position, move); !legal) return legal;

  const auto send = [this, move, rev = table.state.rev, began = table.turn_began] {
    session_.request(proto::Play{move, rev, std::chrono::floor<Millis>(now() - began)});
  };
  if (warnings_ && table.is_avoidable_loss(move)) {
    ask(fmt::format("Careful: {} lets {} win{}. Play it anyway?", to_string(move), title_of(opponent(*table.side())),
                    table.state.variant == Variant::standard ? " by blockade" : ""),
        send);
    questioned_ = move;
  } else {
    send();
  }
  return {};
}

Expected<void> Client::answer_offer(const Command& command, const Table& table) {
  const auto open = table.offer_to_me();
  if (command.verb != Verb::accept && command.verb != Verb::decline) {
    const OfferKind kind = command.verb == Verb::draw       ? OfferKind::draw
                           : command.verb == Verb::takeback ? OfferKind::takeback
                                                            : OfferKind::rematch;
    if (table.state.offer == proto::Offer{kind, *table.side()}) return fault("You have already offered that.");
    session_.request(proto::Propose{kind, table.state.rev, open == kind});
  } else if (!open || (!command.text.empty() && from_name<OfferKind>(command.text) != open)) {
    return fault("There is no such offer to answer.");
  } else if (command.verb == Verb::accept) {
    session_.request(proto::Propose{*open, table.state.rev, true});
  } else {
    session_.request(proto::Decline{table.state.rev});
  }
  return {};
}

Expected<void> Client::claim(std::string_view word, const Table& table) {
  auto open = table.my_claims();
  std::erase(open, ClaimKind::abort);
  if (word.empty() && open.empty()) return fault("There is nothing to claim now.");
  const auto kind = word.empty() && open.size() == 1 ? open.front() : from_name<ClaimKind>(word);
  if (!kind) return fault("Type claim win or claim draw.");
  session_.request(proto::Claim{*kind, table.state.rev});
  return {};
}

Expected<void> Client::say(const std::string& text) {
  if (text.empty()) return fault("Type what to say: say good luck.");
  if (count_code_points(text) > kMaxChatLength) {
    return fault(fmt::format("A chat line holds at most {} characters.", kMaxChatLength));
  }
  session_.request(proto::Say{text});
  return {};
}

Expected<void> Client::hint(const Table& table) {
  if (!table.against_computer()) return fault("Hints are for games against the computer.");
  if (auto turn = check_turn(table); !turn) return turn;
  const std::string path = fmt::format("/api/analysis?position={}&variant={}",
                                       percent_encoded(to_string(table.state.position)), name_of(table.state.variant));
  api_.get(session_.server(), path, [this, rev = table.state.rev](const Api::Body& body) {
    if (!body) return refuse(body.error().message);
    const auto moves = read_analysis(*body);
    if (!moves) return refuse(moves.error().message);
    if (session_.table()->state.rev != rev) return;
    tell(describe_hint(*moves));
    if (!moves->empty()) front_.hinted(moves->front().move);
  });
  return {};
}

Expected<void> Client::resume_numbered(std::string_view number) {
  const auto games = unfinished_games();
  if (games.empty()) return fault("You have no unfinished games.");
  const auto chosen = number.empty() ? 1 : parse_number(number, 1, static_cast<int>(games.size()));
  if (!chosen) return fault(fmt::format("Give a number from 1 to {}, as games lists them.", games.size()));
  // A spectator who holds a seat in this very room means that one.
  const auto here = std::ranges::find_if(games, [&](const UnfinishedGame& game) {
    return number.empty() && table() != nullptr && game.seat.is_at({session_.server(), table()->joined.room});
  });
  resume(here != games.end() ? here->seat : games[*chosen - 1].seat);
  return {};
}

Expected<void> Client::switch_setting(const Command& command) {
  const bool is_bell = command.verb == Verb::bell;
  bool& setting = is_bell ? bell_ : warnings_;
  const std::string word = lower_case(command.text);
  if (!word.empty() && word != "on" && word != "off") return fault("Follow it with on or off.");
  setting = word.empty() ? !setting : word == "on";
  profile_.update([&](Memory& memory) { (is_bell ? memory.bell : memory.warnings) = setting; });
  tell(fmt::format("{} {}.", is_bell ? "The bell is" : "Warnings are", setting ? "on" : "off"));
  return {};
}

void Client::save(std::string path, const Table& table) {
  const std::string game = percent_encoded(table.state.game);
  if (path.empty()) path = unused_path("kono-" + game, ".kono");
  api_.get(session_.server(), "/api/games/" + game + ".kono", [this, path](const Api::Body& body) {
    if (!body) return refuse(body.error().message);
    const auto written = write_new_file(path, *body);
    if (!written) return refuse(fmt::format("Cannot save {}: {}.", path, written.error().message));
    tell("Saved the record as " + path);
  });
}

void Client::review(const std::string& game, const std::function<void(const std::string&)>& refused) {
  const std::string path = "/api/games/" + percent_encoded(game);
  api_.get(session_.server(), path, [this, path, refused](const Api::Body& played) {
    if (!played) return refused(played.error().message);
    const auto info = proto::decode_body<proto::GameInfo>(*played);
    if (!info) return refused(info.error().message);
    api_.get(session_.server(), path + "/review", [this, info = *info, refused](const Api::Body& body) {
      if (!body) return refused(body.error().message);
      auto read = read_review(*body, info);
      if (!read) return refused(read.error().message);
      front_.reviewed(std::move(*read));
    });
  });
}

}  // namespace kono::console
