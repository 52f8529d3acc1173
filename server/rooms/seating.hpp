// Who gets a seat: by its token, by being its player, by being first, or by a link that the opponent asked for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/rooms/room.hpp"

namespace kono::rooms {

inline constexpr int kMaxSpectators = 2000;

/// One session's dealings with the seats of one room.
class Seating {
 public:
  Seating(Context& context, Room& room, const core::Session& session)
      : context_{context}, room_{room}, session_{session}, login_{context.players.login_of(session.id)} {}

  /// The seat that the request's token or key opens, or that is its player's. Refuses a wrong token.
  [[nodiscard]] Answer<std::optional<Hold>> find_seat(const proto::Join& request);
  /// For someone who has no seat: gives them the free one if they want it and may have it. Refuses a spectator too
  /// many.
  [[nodiscard]] Answer<std::optional<Hold>> admit(const proto::Join& request);
  /// Gives the session a token for a seat that it has just been given. With the same key, that is the same token.
  Hold issue_token(Side side, std::string_view key);

  /// Gives a guest's seat to the session's player, with the earlier games of its room.
  [[nodiscard]] Answer<> adopt(const proto::Adopt& request);
  /// Gives a seated visitor a token for the other seat.
  [[nodiscard]] Answer<std::string> borrow_token(const Visitor& visitor);

 private:
  [[nodiscard]] std::string token_for(std::string_view key) const;
  [[nodiscard]] Side side_of(const Token& token) const { return room_.match().across_rematches(token.seat); }
  [[nodiscard]] std::optional<Token> find_token(std::string_view token);
  [[nodiscard]] std::optional<Hold> own_seat(bool second);
  [[nodiscard]] bool is_away(Side side) const;
  [[nodiscard]] Answer<Hold> take_seat(Side side, const proto::Join& request);
  [[nodiscard]] Answer<Hold> rescue(Token link, const proto::Join& request);

  Context& context_;
  Room& room_;
  const core::Session& session_;
  const players::Login* login_;
};

/// Who a session is when it sits down. A player is stored by this, and named if they have no name.
[[nodiscard]] Answer<Occupant> occupant_for(players::Players& players, const core::Session& session,
                                            const std::string& name);

}  // namespace kono::rooms
