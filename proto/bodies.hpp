// The JSON bodies of the HTTP API. Each lists its fields, as fields.hpp explains.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/vocabulary.hpp"

namespace kono::proto {

struct ServerInfo {
  std::string version;
  int protocol = kProtocol;
  bool solver = false;
  bool locked = false;  ///< The request lacked a ticket that this server asks for.
  std::string base_url;
  Reach reach = Reach::this_machine;

  static void fields(auto& io, auto& self) {
    io.field("version", self.version).field("protocol", self.protocol).field("solver", self.solver);
    io.field("locked", self.locked).field("base_url", self.base_url).field("reach", self.reach);
  }
};

struct Login {
  std::string password;

  static void fields(auto& io, auto& self) { io.field("password", self.password); }
};

struct Ticket {
  std::string ticket;

  static void fields(auto& io, auto& self) { io.field("ticket", self.ticket); }
};

struct PositionInfo {
  Position position;
  Variant variant = Variant::standard;
  MoveList legal;  ///< A stuck side's one move is a pass.
  MoveList risky;
  std::optional<Result> result;

  static void fields(auto& io, auto& self) {
    io.field("position", self.position).field("variant", self.variant).field("legal", self.legal);
    io.field("risky", self.risky).field("result", self.result);
  }
};

struct GameInfo {
  struct Entrant {
    std::string name;
    std::optional<BotLevel> bot;

    static void fields(auto& io, auto& self) { io.field("name", self.name).extra("bot", self.bot); }
  };

  std::optional<std::string> id;
  BySide<std::optional<Entrant>> players;
  Variant variant = Variant::standard;
  Position start;
  std::vector<Move> moves;
  std::optional<Result> result;
  std::optional<std::string> date;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("players", self.players).field("variant", self.variant).field("start", self.start);
    io.field("moves", self.moves).field("result", self.result).field("date", self.date);
  }
};

struct Evaluation {
  Value value = Value::draw;
  std::optional<int> plies;  ///< To the end under best play; nothing for a draw.

  static void fields(auto& io, auto& self) { io.field("value", self.value).field("plies", self.plies); }
  friend bool operator==(const Evaluation&, const Evaluation&) = default;
};

struct MoveEvaluation {
  Move move;
  Evaluation evaluation;  ///< For the mover, counted from the position before the move.

  static void fields(auto& io, auto& self) { Evaluation::fields(io.field("move", self.move), self.evaluation); }
};

struct Analysis {
  Evaluation evaluation;              ///< For the side to move.
  std::vector<MoveEvaluation> moves;  ///< Best first.

  static void fields(auto& io, auto& self) {
    Evaluation::fields(io, self.evaluation);
    io.field("moves", self.moves);
  }
};

/// A move that gave up a win or a draw.
struct Mistake {
  int ply = 0;  ///< From 1.
  Side side = Side::black;
  Move move;
  Evaluation before;  ///< Like `after`, for the mover and counted from the position before the move.
  Evaluation after;
  std::vector<Move> best;

  static void fields(auto& io, auto& self) {
    io.field("ply", self.ply).field("side", self.side).field("move", self.move);
    io.field("before", self.before).field("after", self.after).field("best", self.best);
  }
};

struct Review {
  std::vector<Evaluation> values;  ///< Of the start and the position after each ply, for the side to move.
  std::vector<Mistake> mistakes;

  static void fields(auto& io, auto& self) { io.field("values", self.values).field("mistakes", self.mistakes); }
};

/// The side to move wins in `moves` moves of its own, by a single best first move.
struct Puzzle {
  Position position;
  Variant variant = Variant::standard;
  int moves = 0;
  Move solution;

  static void fields(auto& io, auto& self) {
    io.field("position", self.position).field("variant", self.variant).field("moves", self.moves);
    io.field("solution", self.solution);
  }
};

}  // namespace kono::proto
