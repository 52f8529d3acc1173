// The routes about rooms, games, positions and records.
#include <random>

#include <fmt/format.h>

#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/record.hpp"
#include "common/text.hpp"
#include "proto/codec.hpp"
#include "server/routes/handlers.hpp"

namespace kono::routes {
namespace {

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

std::string date_of(rooms::WallTime time) {
  const std::chrono::year_month_day date{std::chrono::floor<std::chrono::days>(time)};
  return fmt::format("{:04}.{:02}.{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

proto::GameInfo describe(const Game& game) {
  return {.variant = game.variant(),
          .start = game.start(),
          .moves = {game.moves().begin(), game.moves().end()},
          .result = game.result()};
}

Response as_json(const rooms::GameRecord& stored) {
  proto::GameInfo info = describe(stored.game);
  info.id = stored.id.text();
  info.players = stored.players;
  info.date = date_of(stored.started);
  return json_response(proto::encode_body(info));
}

Response as_file(const rooms::GameRecord& stored) {
  Record record{.date = date_of(stored.started), .game = stored.game};
  for (const Side side : kSides) record.names[side] = stored.players[side] ? stored.players[side]->name : "";
  Response response = http::text_response(200, write_record(record));
  response.headers.emplace_back("Content-Disposition",
                                fmt::format(R"(attachment; filename="{}.kono")", stored.id.text()));
  return response;
}

Answer<std::string> describe_upload(std::string_view body, Variant if_untagged) {
  const auto record = read_record(body, if_untagged);
  if (!record) return refuse(Code::bad_record, record.error());
  proto::GameInfo info = describe(record->game);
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

solver::Analyst::Reply reply_to(const Exchange& exchange) {
  return [respond = exchange.respond](Answer<std::string> body) {
    respond(body ? json_response(std::move(*body)) : http::error_response(body.error()));
  };
}

solver::Requester requester_of(const Exchange& exchange) {
  return solver::Requester{exchange.client.limit_key().hash()};
}

}  // namespace

Answer<> get_room(const Services& services, const Exchange& exchange) {
  return find_room(services, exchange, exchange.argument).map([&](const proto::RoomSummary& room) {
    exchange.respond(json_response(proto::encode_body(room)));
  });
}

Answer<> get_game(const Services& services, const Exchange& exchange) {
  return find_game(services, exchange, exchange.argument).map(as_json).map(exchange.respond);
}

Answer<> get_record(const Services& services, const Exchange& exchange) {
  return find_game(services, exchange, exchange.argument).map(as_file).map(exchange.respond);
}

Answer<> post_record(const Services& services, const Exchange& exchange) {
  return variant_of(exchange.request).map([&](Variant variant) {
    auto read = [body = exchange.request.body, variant] { return describe_upload(body, variant); };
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
  return find_game(services, exchange, exchange.argument).and_then([&](rooms::GameRecord stored) -> Answer<> {
    if (!stored.game.result()) return refuse(Code::not_allowed, "A game can be reviewed once it is over.");
    services.analyst.review(requester_of(exchange), std::move(stored.game), reply_to(exchange));
    return {};
  });
}

Answer<> get_hint(const Services& services, const Exchange& exchange) {
  return find_game(services, exchange, exchange.argument).and_then([&](rooms::GameRecord stored) -> Answer<> {
    if (stored.game.result()) return refuse(Code::not_allowed, "The game is over, so there is no move to hint.");
    const auto& rival = stored.players[opponent(stored.game.position().turn())];
    if (!rival || !rival->bot) {
      return refuse(Code::not_allowed, "Hints are given only on your turn in a game against the computer.");
    }
    services.analyst.hint(requester_of(exchange), std::move(stored.game), reply_to(exchange));
    return {};
  });
}

Answer<> get_puzzle(const Services& services, const Exchange& exchange) {
  const Request& request = exchange.request;
  constexpr std::uint64_t kDefaultMoves = 2;
  const auto moves = number_of(request, "moves", kDefaultMoves);
  if (!moves || *moves < 1 || *moves > solver::kMaxPuzzleMoves) {
    return refuse(Code::bad_message,
                  Fault{fmt::format("The parameter moves must be from 1 to {}.", solver::kMaxPuzzleMoves),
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

}  // namespace kono::routes
