#include "client/console/commands/execute.hpp"

#include <utility>

#include <fmt/format.h>

#include "client/console/commands/availability.hpp"
#include "client/console/commands/club_commands.hpp"
#include "client/console/commands/navigation.hpp"
#include "client/console/commands/player_commands.hpp"
#include "client/console/commands/records.hpp"
#include "client/console/commands/setup.hpp"
#include "client/console/model/ladder.hpp"
#include "client/console/profile/files.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"
#include "proto/limits.hpp"

namespace kono::console {
namespace {

using proto::ClaimKind;
using proto::OfferKind;

std::string legal_moves_of(const Room& room) {
  if (room.state.legal.empty()) return "There are no legal moves now.";
  std::string text = fmt::format("Legal moves for {}:", title_of(room.state.position.turn()));
  for (const Move move : room.state.legal) text.append(" ").append(to_string(move));
  return text;
}

std::string history_of(const Room& room) {
  std::string text;
  for (const std::string& row : move_rows(room, room.state.ply)) text.append(text.empty() ? "" : " ").append(row);
  return text.empty() ? "No moves have been played." : text;
}

Expected<void> play(Client& client, Move move, const Room& room) {
  if (client.session.pending_move()) return fault("Your last move is still on its way.");
  if (auto legal = check_move(room.state.position, move); !legal) return legal;

  const auto send = [&client, move, rev = room.state.rev, began = room.turn_began] {
    client.session.request(proto::Play{move, rev, std::chrono::floor<Millis>(now() - began)});
  };
  if (client.settings.warnings() && room.is_avoidable_loss(move)) {
    client.view.ask(
        {fmt::format("Careful: {} lets {} win{}. Play it anyway?", to_string(move), title_of(opponent(*room.side())),
                     room.state.variant == Variant::standard ? " by blockade" : ""),
         send, move});
  } else {
    send();
  }
  return {};
}

void offer(Client& client, OfferKind kind, const Room& room) {
  proto::Propose request{.kind = kind, .rev = room.state.rev, .standing = kind == OfferKind::draw};
  // With no `accept`, two offers that cross agree. Not so for takebacks, where each asks for a different position.
  if (room.offer_to_me() == kind || kind == OfferKind::takeback) request.accept = room.offer_to_me() == kind;
  client.session.request(request);
}

Expected<void> answer_offer(Client& client, const Command& command, const Room& room) {
  const OfferKind open = *room.offer_to_me();
  if (!command.text.empty() && from_name<OfferKind>(command.text) != open) {
    return fault("There is no such offer to answer.");
  }
  if (command.verb == Verb::accept) {
    offer(client, open, room);
  } else {
    client.session.request(proto::Decline{room.state.rev});
  }
  return {};
}

Expected<void> claim(Client& client, std::string_view word, const Room& room) {
  const bool may_win = room.may_claim(ClaimKind::win);
  const auto kind = word.empty() && !may_win ? ClaimKind::draw : from_name<ClaimKind>(word);
  if (!kind) return fault("Type claim win or claim draw.");
  if (!room.may_claim(*kind)) {
    return fault(room.may_claim(ClaimKind::draw) ? "You may claim only a draw." : "There is nothing to claim now.");
  }
  client.session.request(proto::Claim{*kind, room.state.rev});
  return {};
}

void hint(Client& client, const Room& room) {
  client.api.fetch<proto::Hint>("/api/games/" + percent_encoded(room.state.game) + "/hint",
                                [&client, rev = room.state.rev](const proto::Hint& given) {
                                  if (client.room()->state.rev != rev) return;
                                  client.view.tell(describe_hint(given));
                                  client.view.hinted(given.move);
                                });
}

void create_sharp_game(Client& client, const Room& room) {
  proto::Create game{.terms = room.joined.terms, .bot = room.state.players[opponent(*room.side())]->bot};
  game.terms.variant = Variant::standard;
  game.terms.sharp = true;
  create_game(client, game);
}

void create_harder_game(Client& client, const Room& room) {
  const LadderStep& step = kLadder[*next_step(room, client.api.has_solver())];
  proto::Create game{.terms = room.joined.terms, .bot = step.level};
  game.terms.sharp = step.sharp;
  create_game(client, game);
}

Expected<void> review_named(Client& client, const std::string& name) {
  if (auto done = review_file(client, name)) return *done;
  const Room* room = client.room();
  const auto own = room != nullptr && room->state.game == name ? room->own_side() : std::nullopt;
  client.study.review_game(name, own, [&client](const std::string& reason) { client.view.refuse(reason); });
  return {};
}

/// A `number` is written as in a review: "3" or "3." for Black's move, "3..." for White's. The default is the
/// mistake at which the review opened.
Expected<void> try_move(Client& client, std::string_view number) {
  const Review* review = client.study.review();
  if (review == nullptr) return fault("Review a game first.");
  if (number.empty()) return client.study.try_from(review->mistakes.empty() ? 0 : review->highlight()->ply - 1);
  const std::string wanted =
      std::string(number.substr(0, number.find('.'))) + (number.find("..") == std::string_view::npos ? ". " : "... ");
  for (int ply = 0; ply < review->game.ply(); ++ply) {
    if (numbered(review->game, ply).starts_with(wanted)) return client.study.try_from(ply);
  }
  return fault("The game has no such move. Type try 3 for Black's third, or try 3... for White's.");
}

Expected<void> open_puzzle(Client& client, const std::string& word) {
  constexpr int kUsualMoves = 2;
  const Exercise* last = client.study.exercise();
  const auto* again = word.empty() && last != nullptr && last->puzzle ? &*last->puzzle : nullptr;
  if (word == "hold" || (again != nullptr && again->kind == "hold")) {
    client.study.fetch_puzzle(std::nullopt);
    return {};
  }
  const auto moves =
      word.empty() ? (again != nullptr ? again->moves : kUsualMoves) : parse_number(word, 1, proto::kMaxPuzzleMoves);
  if (!moves)
    return fault(fmt::format("Follow it with a number of moves from 1 to {}, or hold.", proto::kMaxPuzzleMoves));
  client.study.fetch_puzzle(moves);
  return {};
}

/// Nothing for a command that does not concern the open exercise.
std::optional<Expected<void>> run_in_exercise(Study& study, const Command& command) {
  if (study.exercise() == nullptr) return std::nullopt;
  switch (command.verb) {
    case Verb::move: return study.play(command.move);
    case Verb::takeback: return study.take_back();
    case Verb::hint: return study.hint();
    default: return std::nullopt;
  }
}

Expected<void> switch_setting(Client& client, const Command& command) {
  const bool is_bell = command.verb == Verb::bell;
  const std::string word = lower_case(command.text);
  if (!word.empty() && word != "on" && word != "off") return fault("Follow it with on or off.");
  const bool setting = word.empty() ? !(is_bell ? client.settings.bell() : client.settings.warnings()) : word == "on";
  is_bell ? client.settings.set_bell(setting) : client.settings.set_warnings(setting);
  client.view.tell(fmt::format("{} {}.", is_bell ? "The bell is" : "Warnings are", setting ? "on" : "off"));
  return {};
}

void save(Client& client, std::string path, const Room& room) {
  const std::string game = percent_encoded(room.state.game);
  if (path.empty()) path = unused_path("kono-" + game, ".kono");
  download(client, "/api/games/" + game + ".kono", path, "the record");
}

Expected<void> run_in_room(Client& client, const Command& command, const Room& room) {
  switch (command.verb) {
    case Verb::move: return play(client, command.move, room);
    case Verb::say:
      return parse_chat(command.text).map([&](const std::string& text) { client.session.request(proto::Say{text}); });
    case Verb::accept:
    case Verb::decline: return answer_offer(client, command, room);
    case Verb::claim: return claim(client, lower_case(command.text), room);
    case Verb::abort: return claim(client, "abort", room);
    case Verb::draw: offer(client, OfferKind::draw, room); break;
    case Verb::takeback: offer(client, OfferKind::takeback, room); break;
    case Verb::rematch: offer(client, OfferKind::rematch, room); break;
    // It carries no `rev`, as it holds whatever the opponent has just played.
    case Verb::resign: client.session.request(proto::Resign{}); break;
    case Verb::reseat: client.session.request(proto::Reseat{}); break;
    case Verb::hint: hint(client, room); break;
    case Verb::moves: client.view.tell(legal_moves_of(room)); break;
    case Verb::history: client.view.tell(history_of(room)); break;
    case Verb::save: save(client, as_path(command.text), room); break;
    case Verb::review: return review_named(client, room.state.game);
    case Verb::sharp: create_sharp_game(client, room); break;
    case Verb::harder: create_harder_game(client, room); break;
    case Verb::invite: show_invite(client, invite_note(room), room.joined.room); break;
    case Verb::share: client.view.noted(game_link_note(room)); break;
    case Verb::link:
      client.view.noted({Note::Kind::link, room.joined.invite + "#token=" + room.joined.token.value_or(""),
                         "Link to your seat; keep it private"});
      break;
    default: break;
  }
  return {};
}

Expected<void> run(Client& client, const Command& command) {
  if (auto done = run_in_exercise(client.study, command)) return *done;
  switch (command.verb) {
    case Verb::create:
    case Verb::computer:
      return parse_setup(command.text).map([&](proto::Create game) {
        if (command.verb == Verb::computer && !game.bot) game.bot = BotLevel::medium;
        create_game(client, std::move(game));
      });
    case Verb::together:
      return client.identity.check_known()
          .and_then([&] { return parse_setup(command.text); })
          .and_then([&](proto::Create game) -> Expected<void> {
            if (game.bot || game.is_public) return fault("A game for two here has no computer, and is not public.");
            game.name = client.identity.name();
            game.side = proto::SideChoice::black;
            client.session.enter({.server = client.session.server(), .entry = game, .both = true});
            return {};
          });
    case Verb::join:
    case Verb::watch:
      return parse_invite(command.text, client.session.server()).map([&](const Address& address) {
        go(client, address, command.verb == Verb::watch);
      });
    case Verb::clubs:
    case Verb::club:
    case Verb::members:
    case Verb::boards:
    case Verb::challenge:
    case Verb::ready:
    case Verb::pause:
    case Verb::standings:
    case Verb::event:
    case Verb::organise: return run_club_command(client, command);
    case Verb::say:
    case Verb::invite:
      if (client.room() != nullptr || client.club() == nullptr) break;
      return run_club_command(client, {Verb::club, command.verb == Verb::say ? "say " + command.text : "link"});
    case Verb::accept:
    case Verb::decline:
      if (check_available(command.verb, client) && (command.text.empty() || from_name<OfferKind>(command.text))) break;
      return answer_challenge(client, command);
    case Verb::games:
    case Verb::resume:
    case Verb::next:
    case Verb::past:
    case Verb::scores:
    case Verb::download:
    case Verb::devices:
    case Verb::recover:
    case Verb::signout:
    case Verb::notify: return run_player_command(client, command);
    case Verb::review:
      if (command.text.empty()) break;
      return review_named(client, command.text);
    case Verb::retry:
    case Verb::puzzle:
      if (const Room* room = client.room(); room != nullptr && !room->is_over()) return fault("Leave this game first.");
      return command.verb == Verb::retry ? try_move(client, command.text)
                                         : open_puzzle(client, lower_case(command.text));
    case Verb::name:
      if (!command.text.empty()) return client.identity.rename(command.text);
      client.view.tell("New games will call you " + client.identity.name() + ".");
      return {};
    case Verb::bell:
    case Verb::warnings: return switch_setting(client, command);
    default: break;
  }
  return check_available(command.verb, client).and_then([&] { return run_in_room(client, command, *client.room()); });
}

}  // namespace

void execute(Client& client, const Command& command) {
  const auto question = client.view.take_question();
  if (command.verb == Verb::yes || command.verb == Verb::no) {
    const bool offered = client.room() != nullptr && client.room()->offer_to_me();
    if (!question) {
      return client.view.refuse(offered ? "Answer the offer with accept or decline." : "There is nothing to confirm.");
    }
    if (command.verb == Verb::yes) return question->on_yes();
    client.view.noted({Note::Kind::detail, "Cancelled."});
    if (question->on_no) question->on_no();
    return;
  }
  // Typing the move again confirms it.
  if (question && command.verb == Verb::move && command.move == question->move) return question->on_yes();
  if (const auto done = run(client, command); !done) client.view.refuse(done.error().message);
}

}  // namespace kono::console
