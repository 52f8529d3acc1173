// The JSON bodies of the HTTP API, apart from those that need the solver.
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
};

struct Login {
  std::string password;
};

struct Ticket {
  std::string ticket;
};

struct PositionInfo {
  Position position;
  Variant variant = Variant::standard;
  MoveList legal;  ///< A stuck side's one move is a pass.
  MoveList risky;
  std::optional<Result> result;
};

struct GameInfo {
  struct Entrant {
    std::string name;
    std::optional<BotLevel> bot;
  };

  std::optional<std::string> id;
  BySide<std::optional<Entrant>> players;
  Variant variant = Variant::standard;
  Position start;
  std::vector<Move> moves;
  std::optional<Result> result;
  std::optional<std::string> date;
};

}  // namespace kono::proto
