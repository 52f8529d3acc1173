// The schema says what the C++ does: the same messages, fields, words and limits.
#include <fstream>
#include <map>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/record.hpp"
#include "common/text.hpp"
#include "proto/codec.hpp"
#include "proto/fields.hpp"
#include "proto/host.hpp"

namespace kono::proto {
namespace {

using Json = nlohmann::json;
using Words = std::set<std::string>;

const Json& schema() {
  static const Json kSchema = Json::parse(std::ifstream{KONO_SCHEMA});
  return kSchema;
}

const Json& definition(const std::string& name) { return schema().at("definitions").at(name); }

const Json& resolved(const Json& node) {
  return node.contains("$ref") ? schema().at(Json::json_pointer{node.at("$ref").get<std::string>().substr(1)}) : node;
}

std::string type_of(const Json& node) {
  if (node.contains("const")) return node.at("const").is_boolean() ? "boolean" : "integer";
  return node.at("type");
}

Words words_of(const Json& node) {
  if (node.contains("enum")) return node.at("enum");
  Words found;
  for (const Json& each : node.at("oneOf")) found.insert(each.at("const").get<std::string>());
  return found;
}

template <class T>
void expect_agreement(const Json& described);

/// Takes the place of the reader or the writer, and holds each field to an object's description.
struct FieldCheck {
  const Json& object;
  Words seen;

  template <class T>
  FieldCheck& field(const std::string& key, const T& value) {
    EXPECT_THAT(object.at("required").get<Words>(), ::testing::Contains(key));
    EXPECT_EQ(object.at("properties").at(key).contains("anyOf"), Optional<T>) << key << " may be null";
    return extra(key, value);
  }

  template <class T>
  FieldCheck& extra(const std::string& key, const T& /*value*/) {
    SCOPED_TRACE(key);
    seen.insert(key);
    expect_agreement<T>(object.at("properties").at(key));
    return *this;
  }
};

template <class T>
void expect_agreement(const Json& described) {
  const Json& node = resolved(described);
  if constexpr (Optional<T>) {
    expect_agreement<typename T::value_type>(node.contains("anyOf") ? node.at("anyOf").at(0) : node);
  } else if constexpr (Named<T>) {
    Words known{kNames<T>.begin(), kNames<T>.end()};
    if (std::same_as<T, Code>) known.erase("unknown");
    EXPECT_EQ(words_of(node), known);
  } else if constexpr (std::same_as<T, bool>) {
    EXPECT_EQ(type_of(node), "boolean");
  } else if constexpr (std::integral<T> || std::same_as<T, Millis>) {
    EXPECT_EQ(type_of(node), "integer");
  } else if constexpr (std::same_as<T, double>) {
    EXPECT_EQ(type_of(node), "number");
  } else if constexpr (std::same_as<T, std::string>) {
    EXPECT_EQ(type_of(node), "string");
  } else if constexpr (std::same_as<T, Move> || std::same_as<T, Position>) {
    EXPECT_EQ(node, definition(std::same_as<T, Move> ? "Move" : "Position"));
  } else if constexpr (Sequence<T>) {
    expect_agreement<std::ranges::range_value_t<T>>(node.at("items"));
  } else {
    FieldCheck check{node};
    const T value{};
    visit_fields(check, value);
    for (const auto& [key, property] : node.at("properties").items()) {
      EXPECT_TRUE(check.seen.contains(key) || key == "type" || key == "id") << key << " is only in the schema";
    }
  }
}

template <class... Alternatives>
void expect_family(const std::string& name, const std::variant<Alternatives...>& /*family*/) {
  std::map<std::string, Json> by_type;
  for (const Json& each : definition(name).at("oneOf")) {
    by_type[resolved(each).at("/properties/type/const"_json_pointer)] = resolved(each);
  }
  const auto check = [&]<class T>(const T& /*alternative*/) {
    if constexpr (std::same_as<T, Propose>) {
      // The three offers share a struct, and the one with the most fields stands for all.
      expect_agreement<T>(by_type.at("draw"));
      for (const std::string_view kind : kNames<OfferKind>) EXPECT_EQ(by_type.erase(std::string{kind}), 1U);
    } else {
      SCOPED_TRACE(T::kType);
      expect_agreement<T>(by_type.at(std::string{T::kType}));
      by_type.erase(std::string{T::kType});
    }
  };
  (check(Alternatives{}), ...);
  EXPECT_THAT(by_type, ::testing::IsEmpty()) << "These are only in the schema.";
}

TEST(Schema, DescribesEveryRequest) { expect_family("ClientMessage", Request{}); }

TEST(Schema, DescribesEveryMessage) { expect_family("ServerMessage", Message{}); }

TEST(Schema, DescribesEveryHttpBody) {
  const std::map<std::string, void (*)(const Json&)> checks{
      {"Analysis", expect_agreement<Analysis>},
      {"ApiError", expect_agreement<Error>},
      {"GameRecord", expect_agreement<GameInfo>},
      {"LoginRequest", expect_agreement<Login>},
      {"LoginTicket", expect_agreement<Ticket>},
      {"PositionReport", expect_agreement<PositionInfo>},
      {"Puzzle", expect_agreement<Puzzle>},
      {"Review", expect_agreement<Review>},
      {"RoomSummary", expect_agreement<RoomSummary>},
      {"ServerInfo", expect_agreement<ServerInfo>},
      {"Trend", expect_agreement<Trend>},
      {"HostClubDeleted", expect_agreement<HostClubDeleted>},
      {"Hint", expect_agreement<Hint>},
      {"GamePage", expect_agreement<GamePage>},
      {"Scores", expect_agreement<Scores>},
      {"Devices", expect_agreement<Devices>},
      {"SavedKey", expect_agreement<SavedKey>},
      {"MyClubs", expect_agreement<MyClubs>},
      {"ClubPast", expect_agreement<ClubPast>},
      {"CrossTable", expect_agreement<CrossTable>},
      {"HostChat", expect_agreement<HostChat>},
      {"HostLink", expect_agreement<HostLink>},
      {"HostMembers", expect_agreement<HostMembers>},
      {"HostPurge", expect_agreement<HostPurge>},
      {"HostRename", expect_agreement<HostRename>},
      {"HostStatus", expect_agreement<HostStatus>},
      {"HostClubs", expect_agreement<HostPage<HostClub>>},
      {"HostGames", expect_agreement<HostPage<HostGame>>},
      {"HostPlayers", expect_agreement<HostPage<HostPlayer>>},
  };
  EXPECT_EQ(definition("HttpBody").at("anyOf").size(), checks.size());
  for (const auto& [name, check] : checks) {
    SCOPED_TRACE(name);
    check(definition(name));
  }
}

TEST(Schema, StatesTheLimits) {
  EXPECT_EQ(definition("Limits").at("const"), (Json{{"request_bytes", kMaxRequestBytes},
                                                    {"nesting", kMaxNesting},
                                                    {"shortest_key", kMinKeyLength},
                                                    {"longest_key", kMaxKeyLength},
                                                    {"name_code_points", kMaxNameLength},
                                                    {"chat_code_points", kMaxChatLength},
                                                    {"chat_lines_kept", kChatLinesKept},
                                                    {"lobby_rooms", kLobbySize},
                                                    {"record_bytes", kMaxRecordBytes},
                                                    {"longest_puzzle", kMaxPuzzleMoves},
                                                    {"longest_move_ms", kLongestMove.count()},
                                                    {"games_in_page", kGamesInPage},
                                                    {"games_in_trend", kGamesInTrend},
                                                    {"league_games_at_once", kLeagueGamesAtOnce},
                                                    {"devices", kMaxDevices},
                                                    {"club_members", kMaxClubMembers},
                                                    {"clubs_of_player", kMaxClubsOfPlayer}}));
  const auto stated = [](const std::string& path) { return schema().at(Json::json_pointer{"/definitions/" + path}); };
  EXPECT_EQ(stated("Key/minLength"), kMinKeyLength);
  EXPECT_EQ(stated("Key/maxLength"), kMaxKeyLength);
  EXPECT_EQ(stated("Name/maxLength"), kMaxNameLength);
  EXPECT_EQ(stated("ChatText/maxLength"), kMaxChatLength);
  EXPECT_EQ(stated("RoomsMessage/properties/rooms/maxItems"), kLobbySize);
  EXPECT_EQ(stated("TimeControl/properties/initial_ms/minimum"), TimeControl::kShortest.count());
  EXPECT_EQ(stated("TimeControl/properties/initial_ms/maximum"), TimeControl::kLongest.count());
  EXPECT_EQ(stated("TimeControl/properties/increment_ms/maximum"), TimeControl::kLongest.count());
  EXPECT_EQ(stated("PerMove/minimum"), TimeControl::kShortest.count());
  EXPECT_EQ(stated("PerMove/maximum"), kLongestMove.count());
}

}  // namespace
}  // namespace kono::proto
