// The JSON bodies of the HTTP API. Each lists its fields, as fields.hpp explains.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/enum.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

/// A friend plays with `ssh -p PORT CODE@HOST`.
struct SshInfo {
  std::string host;
  int port = 0;
  std::string fingerprint;

  static void fields(auto& io, auto& self) {
    io.field("host", self.host).field("port", self.port).field("fingerprint", self.fingerprint);
  }
};

struct ServerInfo {
  std::string version;
  int protocol = kProtocol;
  bool solver = false;
  bool locked = false;  ///< The request lacked a ticket that this server asks for.
  std::string base_url;
  Reach reach = Reach::this_machine;
  std::optional<std::string> push_key;  ///< If it sends notifications: its VAPID key, in base64url.
  std::optional<SshInfo> ssh;

  static void fields(auto& io, auto& self) {
    io.field("version", self.version).field("protocol", self.protocol).field("solver", self.solver);
    io.field("locked", self.locked).field("base_url", self.base_url).field("reach", self.reach);
    io.extra("push_key", self.push_key).extra("ssh", self.ssh);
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
  struct Seat {
    std::string name;
    std::optional<BotLevel> bot;

    static void fields(auto& io, auto& self) { io.field("name", self.name).extra("bot", self.bot); }
  };

  std::optional<std::string> id;
  BySide<std::optional<Seat>> players;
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

/// Of the legal moves at one ply, how many kept the position's value. The choice mattered if some did not.
struct Choice {
  int safe = 0;
  int legal = 0;

  static void fields(auto& io, auto& self) { io.field("safe", self.safe).field("legal", self.legal); }
};

/// Of one player's choices that mattered, how many were right.
struct Accuracy {
  int mattered = 0;
  int right = 0;

  static void fields(auto& io, auto& self) { io.field("mattered", self.mattered).field("right", self.right); }
};

struct TrendGame {
  std::string id;
  Accuracy accuracy;

  static void fields(auto& io, auto& self) { Accuracy::fields(io.field("id", self.id), self.accuracy); }
};

struct Trend {
  std::vector<TrendGame> games;  ///< Latest first.

  static void fields(auto& io, auto& self) { io.field("games", self.games); }
};

struct Review {
  std::vector<Evaluation> values;  ///< Of the start and the position after each ply, for the side to move.
  std::vector<Mistake> mistakes;
  std::vector<Choice> choices;  ///< One for each ply.
  BySide<Accuracy> accuracy;
  std::optional<int> decided_at;  ///< The ply, from 1, of the mistake that decided the game.

  static void fields(auto& io, auto& self) {
    io.field("values", self.values).field("mistakes", self.mistakes).field("choices", self.choices);
    io.field("accuracy", self.accuracy).field("decided_at", self.decided_at);
  }
};

KONO_ENUM(HintReason, wins, only_move, trap, holds, delays);

struct Hint {
  Move move;
  HintReason why = HintReason::holds;
  int plies = 0;   ///< For `wins` and `delays`: to the end, this move included.
  int losing = 0;  ///< For `trap`: how many of the opponent's `replies` lose.
  int replies = 0;

  static void fields(auto& io, auto& self) {
    io.field("move", self.move).field("why", self.why);
    io.extra("plies", self.plies).extra("losing", self.losing).extra("replies", self.replies);
  }
};

/// The side to move wins in `moves` moves of its own, by a single best first move. In a puzzle of the kind `hold`,
/// that move draws and every other loses.
struct Puzzle {
  Position position;
  Variant variant = Variant::standard;
  int moves = 0;
  Move solution;
  std::string kind;  ///< With `theme`, only if a kind was asked for.
  std::string theme;

  static void fields(auto& io, auto& self) {
    io.field("position", self.position).field("variant", self.variant).field("moves", self.moves);
    io.field("solution", self.solution).extra("kind", self.kind).extra("theme", self.theme);
  }
};

}  // namespace kono::proto
