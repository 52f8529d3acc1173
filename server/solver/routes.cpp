#include "server/solver/routes.hpp"

#include <random>

#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/record.hpp"
#include "server/history/queries.hpp"
#include "server/players/routes.hpp"
#include "server/rooms/queries.hpp"
#include "server/rooms/routes.hpp"

namespace kono::solver {
namespace {

using core::Answer;
using http::Exchange;
using http::json_response;
using http::Request;
using http::Response;
using proto::Code;
using proto::refuse;

Answer<Variant> variant_of(const Request& request) {
  const std::string name = request.parameter("variant").value_or("");
  const auto variant = name.empty() ? Variant::standard : parse_variant(name);
  if (!variant) return refuse(Code::bad_message, variant.error());
  return *variant;
}

/// A game with no moves yet, from the `position` and `variant` parameters.
Answer<Game> board_of(const Request& request) {
  return variant_of(request).and_then([&](Variant variant) -> Answer<Game> {
    const auto text = request.parameter("position");
    const auto position = text ? parse_position(*text, variant) : Position{};
    if (!position) return refuse(Code::bad_position, position.error());
    return Game{variant, *position};
  });
}

Answer<std::uint64_t> number_of(const Request& request, std::string_view name, std::uint64_t fallback) {
  const auto text = request.parameter(name);
  if (!text) return fallback;
  if (const auto number = parse_integer<std::uint64_t>(*text)) return *number;
  return refuse(Code::bad_message,
                fault(Cause::bad_parameter, "The parameter {} must be a whole number.", name).value());
}

Answer<std::optional<PuzzleKind>> puzzle_kind_of(const Request& request) {
  const auto name = request.parameter("kind");
  if (!name) return std::nullopt;
  const auto kind = from_name<PuzzleKind>(*name);
  if (kind) return kind;
  return refuse(Code::bad_message, Fault{"The parameter kind must be play or hold.", Cause::bad_parameter, {"kind"}});
}

Answer<std::string> describe_upload(std::string_view body, Variant if_untagged, std::optional<int> number) {
  const auto record = read_record(body, if_untagged, number);
  if (!record) return refuse(Code::bad_record, record.error());
  proto::GameInfo info = rooms::describe(record->game);
  for (const Side side : kSides) {
    if (!record->names[side].empty()) info.players[side] = {record->names[side], std::nullopt};
  }
  if (!record->date.empty()) info.date = record->date;
  return proto::encode_body(info);
}

Response explain_position(const Game& board) {
  const MoveList legal = legal_moves(board.position(), board.variant());
  return json_response(
      proto::encode_body(proto::PositionInfo{board.position(), board.variant(), legal,
                                             risky_moves(board.position(), board.variant(), legal), board.result()}));
}

Analyst::Reply reply_to(const Exchange& exchange) {
  return [respond = exchange.respond](Answer<std::string> body) {
    respond(body ? json_response(std::move(*body)) : http::error_response(body.error()));
  };
}

Requester requester_of(const Exchange& exchange) { return Requester{exchange.client.limit_key().hash()}; }

Answer<rooms::GameRecord> game_asked_for(const Services& services, const Exchange& exchange) {
  return services.core.guess(exchange.client, [&] { return services.rooms.find_game(exchange.argument); });
}

Answer<> post_record(const Services& services, const Exchange& exchange) {
  const auto game = exchange.request.parameter("game");
  const auto number = game ? parse_integer<int>(*game) : std::nullopt;
  if (game && !number) return http::bad_parameter("game");
  return variant_of(exchange.request).map([&](Variant variant) {
    auto read = [body = exchange.request.body, variant, number] { return describe_upload(body, variant, number); };
    services.analyst.run(requester_of(exchange), std::move(read), reply_to(exchange));
  });
}

Answer<> get_position(const Services& /*services*/, const Exchange& exchange) {
  return board_of(exchange.request).map(explain_position).map(exchange.respond);
}

Answer<> get_analysis(const Services& services, const Exchange& exchange) {
  return board_of(exchange.request).map([&](const Game& board) {
    services.analyst.analyse(requester_of(exchange), board.position(), board.variant(), reply_to(exchange));
  });
}

Answer<> get_review(const Services& services, const Exchange& exchange) {
  return game_asked_for(services, exchange).and_then([&](rooms::GameRecord stored) -> Answer<> {
    if (!stored.game.result())
      return refuse(Code::not_allowed, Cause::not_over, "A game can be reviewed once it is over.");
    services.analyst.review(requester_of(exchange), std::move(stored.game), reply_to(exchange));
    return {};
  });
}

Answer<> get_hint(const Services& services, const Exchange& exchange) {
  return game_asked_for(services, exchange).and_then([&](rooms::GameRecord stored) -> Answer<> {
    if (stored.game.result())
      return refuse(Code::not_allowed, Cause::game_over, "The game is over, so there is no move to hint.");
    if (!stored.occupants[opponent(stored.game.position().turn())].bot) {
      return refuse(Code::not_allowed, Cause::no_hint,
                    "Hints are given only on your turn in a game against the computer.");
    }
    services.analyst.hint(requester_of(exchange), std::move(stored.game), reply_to(exchange));
    return {};
  });
}

Answer<> get_puzzle(const Services& services, const Exchange& exchange) {
  const Request& request = exchange.request;
  constexpr std::uint64_t kDefaultMoves = 2;
  const auto moves = number_of(request, "moves", kDefaultMoves);
  if (!moves || *moves < 1 || *moves > kMaxPuzzleMoves) {
    return refuse(Code::bad_message, Fault{fmt::format("The parameter moves must be from 1 to {}.", kMaxPuzzleMoves),
                                           Cause::bad_parameter,
                                           {"moves"}});
  }
  const auto variant = variant_of(request);
  if (!variant) return Unexpected<proto::Error>{variant.error()};
  const auto kind = puzzle_kind_of(request);
  if (!kind) return Unexpected<proto::Error>{kind.error()};
  return number_of(request, "seed", std::random_device{}()).map([&](std::uint64_t seed) {
    const int length = static_cast<int>(*moves);
    if (*kind) {
      services.analyst.played_puzzle(requester_of(exchange), *variant, **kind, length, seed, reply_to(exchange));
    } else {
      services.analyst.puzzle(requester_of(exchange), *variant, length, seed, reply_to(exchange));
    }
  });
}

Answer<> get_trend(const Services& services, const Exchange& exchange) {
  return players::asker_of(services.players, exchange).map([&](const players::Device& asker) {
    db::Database& database = services.core.database();
    std::vector<Analyst::PlayedGame> games;
    for (const history::Cursor place :
         history::games_of(database, asker.player, history::Filter::ended, {}, proto::kGamesInPage)) {
      if (games.size() == proto::kGamesInTrend) break;
      rooms::GameRecord stored = rooms::read_game(database, place.number);
      if (stored.result->reason == Reason::aborted || stored.is_at_one_device()) continue;
      games.push_back({std::string{stored.id.text()}, std::move(stored.game), *stored.side_of(asker.player)});
    }
    services.analyst.trend(requester_of(exchange), std::move(games), reply_to(exchange));
  });
}

}  // namespace

http::Routes routes(const Services& services) {
  using enum http::Access;
  using enum http::Method;
  const auto to = [&](auto* handler) { return std::bind_front(handler, services); };
  // clang-format off
  return {
      {get,  "/api/games/*/review", ticket, to(get_review)},
      {get,  "/api/games/*/hint",   ticket, to(get_hint)},
      {post, "/api/records",        ticket, to(post_record), kMaxRecordBytes},
      {get,  "/api/position",       ticket, to(get_position)},
      {get,  "/api/analysis",       ticket, to(get_analysis)},
      {get,  "/api/puzzle",         ticket, to(get_puzzle)},
      {get,  "/api/me/trend",       ticket, to(get_trend)},
  };
  // clang-format on
}

}  // namespace kono::solver
