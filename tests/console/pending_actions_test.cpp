// What becomes of an action whose answer was lost. The page is held to the same table of cases.
#include <fstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "client/console/model/action.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "proto/codec.hpp"

namespace kono::console {
namespace {

using Json = nlohmann::json;

template <Named Enum>
std::optional<Enum> word_at(const Json& object, const char* key) {
  return object.at(key).is_null() ? std::nullopt : from_name<Enum>(object.at(key).get<std::string>());
}

Room room_of(const Json& seen) {
  Room room{.joined = {.side = proto::Role::black}};
  const std::string moves = seen.at("moves");
  for (const std::string_view move : split(moves, " ")) room.joined.moves.push_back(parse_move(move).value());
  proto::State& state = room.state;
  state.game = seen.at("game");
  state.rev = seen.at("rev");
  state.status = word_at<proto::Status>(seen, "status").value();
  state.ply = static_cast<int>(room.joined.moves.size());
  if (const Json offer = seen.value("offer", Json{}); !offer.is_null())
    state.offer = {word_at<proto::OfferKind>(offer, "kind").value(), word_at<Side>(offer, "by").value()};
  if (const Json result = seen.value("result", Json{}); !result.is_null())
    state.result = {word_at<Side>(result, "winner"), word_at<Reason>(result, "reason").value()};
  return room;
}

TEST(PendingAction, MeetsTheFateThatTheSharedTableGives) {
  const Json cases = Json::parse(std::ifstream{KONO_PENDING_ACTIONS}).at("cases");
  ASSERT_FALSE(cases.empty());
  for (const Json& each : cases) {
    // The console sends every action with the `rev` that the player saw, but for a resignation.
    Json request = each.at("request");
    if (request.at("type") != "resign") request["rev"] = each.at("before").at("rev");
    const Action action{proto::decode_request(request.dump()).request.value(), room_of(each.at("before")).state};
    EXPECT_EQ(name_of(fate_of(action, room_of(each.at("after")))), each.at("then").get<std::string>())
        << each.at("name");
  }
}

}  // namespace
}  // namespace kono::console
