#include "server/http/api.hpp"

#include <random>

#include <fmt/core.h>

#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/record.hpp"
#include "common/text.hpp"
#include "proto/codec.hpp"

namespace kono::http {
namespace {

using proto::Code;
using proto::refuse;
using rooms::Answer;

/// Whether a route has taken on the answering, or else why not.
using Handled = Answer<>;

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
  Response response = text_response(200, write_record(record));
  response.headers.emplace_back("Content-Disposition",
                                fmt::format(R"(attachment; filename="{}.kono")", stored.id.text()));
  return response;
}

Answer<Response> read_upload(const Request& request) {
  const auto record = read_record(request.body);
  if (!record) return refuse(Code::bad_record, record.error());
  proto::GameInfo info = describe(record->game);
  for (const Side side : kSides) {
    if (!record->names[side].empty()) info.players[side] = {record->names[side], std::nullopt};
  }
  if (!record->date.empty()) info.date = record->date;
  return json_response(proto::encode_body(info));
}

Response explain_position(const Game& board) {
  const MoveList legal = legal_moves(board.position(), board.variant());
  return json_response(
      proto::encode_body(proto::PositionInfo{board.position(), board.variant(), legal,
                                             risky_moves(board.position(), board.variant(), legal), board.result()}));
}

solver::Analyst::Reply reply_with(const Respond& respond) {
  return [respond](Answer<std::string> body) {
    respond(body ? json_response(std::move(*body)) : error_response(body.error()));
  };
}

Handled serve_puzzle(const Request& request, solver::Analyst& analyst, const Respond& respond) {
  constexpr std::uint64_t kDefaultMoves = 2;
  const auto moves = number_of(request, "moves", kDefaultMoves);
  if (!moves || *moves < 1 || *moves > solver::kMaxPuzzleMoves) {
    return refuse(Code::bad_message,
                  Fault{fmt::format("The parameter moves must be from 1 to {}.", solver::kMaxPuzzleMoves),
                        Cause::bad_parameter,
                        {"moves"}});
  }
  return variant_of(request).and_then([&](Variant variant) {
    return number_of(request, "seed", std::random_device{}()).map([&](std::uint64_t seed) {
      analyst.puzzle({}, variant, static_cast<int>(*moves), seed, reply_with(respond));
    });
  });
}

Handled serve_game(std::string_view route, const Directory& directory, solver::Analyst& analyst,
                   const Respond& respond) {
  const std::string_view id = route.substr(0, route.find_first_of("./"));
  const std::string_view view = route.substr(id.size());
  return directory.game(id).and_then([&](rooms::GameRecord stored) -> Handled {
    if (view.empty()) {
      respond(as_json(stored));
    } else if (view == ".kono") {
      respond(as_file(stored));
    } else if (view != "/review") {
      return refuse(Code::not_found, "A game is at ID, ID.kono or ID/review.");
    } else if (!stored.game.result()) {
      return refuse(Code::not_allowed, "A game can be reviewed once it is over.");
    } else {
      analyst.review({}, std::move(stored.game), reply_with(respond));
    }
    return {};
  });
}

Handled dispatch(std::string_view route, const Request& request, const Directory& directory, solver::Analyst& analyst,
                 const Respond& respond) {
  if (route == "records") return read_upload(request).map(respond);
  if (route == "position") return board_of(request).map(explain_position).map(respond);
  if (route == "puzzle") return serve_puzzle(request, analyst, respond);
  if (route == "analysis") {
    return board_of(request).map(
        [&](const Game& board) { analyst.analyse({}, board.position(), board.variant(), reply_with(respond)); });
  }
  if (strip_prefix(route, "rooms/")) {
    return directory.room(route).map(proto::encode_body<proto::RoomSummary>).map(json_response).map(respond);
  }
  if (strip_prefix(route, "games/")) return serve_game(route, directory, analyst, respond);
  return refuse(Code::not_found, "The API has no such route.");
}

}  // namespace

void serve_api(std::string_view route, const Request& request, const Directory& directory, solver::Analyst& analyst,
               const Respond& respond) {
  const Handled handled = dispatch(route, request, directory, analyst, respond);
  if (!handled) respond(error_response(handled.error()));
}

}  // namespace kono::http
