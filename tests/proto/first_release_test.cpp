// A program written against the first release's headers of common/ and proto/. It must keep compiling and passing as it
// stands: when a change breaks it, mend the change.
#include <gtest/gtest.h>

#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/record.hpp"
#include "common/text.hpp"
#include "proto/codec.hpp"

namespace {
enum class Mood : std::uint8_t { calm, cross };
}  // namespace

template <>
struct kono::Names<Mood> {
  static constexpr auto kWords = words("at ease", "angry");
};

namespace kono::proto {
namespace {

static_assert(name_of(Mood::cross) == "angry" && from_name<Reason>("move_limit") == Reason::move_limit);
static_assert(Names<Side>::kWords == words("black", "white") && name_of(Code::too_large) == "too_large");
static_assert(kProtocol == 1 && kMaxRequestBytes == 8192 && kMaxNesting == 8 && kMaxRecordBytes == 1 << 20);
static_assert(kMaxNameLength == 32 && kMaxChatLength == 500 && kMaxPlies == 1000);
static_assert(std::same_as<std::variant_alternative_t<7, Message>, Error>);
static_assert(std::same_as<std::variant_alternative_t<11, Request>, Ping>);
static_assert(side_of(role_of(Side::white)) == Side::white && title_of(Side::black) == "Black");

TEST(FirstRelease, PlaysAndRecordsAGame) {
  Game game{Variant::standard, parse_position("wwwww/w...w/...../b...b/bbbbb b", Variant::standard).value()};
  EXPECT_EQ(perft(game.position(), game.variant(), 1), legal_moves(game.position(), game.variant()).size());
  EXPECT_EQ(check_move(game.position(), parse_move("c3d4").value()).error().message, "There is no piece on c3.");
  for (const auto* typed : {"B1-C2", "a4 b3", "a2b1", "b3a2"}) EXPECT_TRUE(game.play(parse_typed_move(typed).value()));
  EXPECT_EQ(game.result(), (Result{Side::white, Reason::blockade}));

  const Expected<Record> read = read_record(write_record({{"Ana", "Ben"}, "2026.01.31", game}), Variant::classic);
  const auto& [names, date, again] = read.value();
  EXPECT_EQ(names.white + date + to_string(again.moves().back()), "Ben2026.01.31b3a2");
  EXPECT_EQ(score_of(again.result()), "0-1");
}

TEST(FirstRelease, HandlesText) {
  std::string_view text = " a,b";
  EXPECT_EQ(trim(take_until(text, ',')), "a");
  EXPECT_EQ(quote(clean_text(fold(decode_file("CAF\xE9\n")))), "\"café\"");
  EXPECT_EQ(count_code_points(first_code_points("한글", 1)), 1U);
  EXPECT_EQ(parse_integer<int>("12"), 12);
}

TEST(FirstRelease, MakesFaultsAndErrors) {
  const Expected<int> failed = fault({"No", 2});
  EXPECT_EQ(failed.error().message, Fault{"No"}.message);
  const Expected<int, Error> refused = refuse(Code::stale, {"Late."});
  EXPECT_EQ(refused.error(), (Error{Code::stale, "Late."}));
  EXPECT_EQ(encode_body(refused.error()), R"({"code":"stale","message":"Late."})");
  EXPECT_EQ(decode_request("7").request.error(),
            (Error{Code::bad_message, "A message must be one JSON object, in valid Unicode."}));
}

TEST(FirstRelease, ExchangesMessages) {
  const Request create = Create{"Ana", SideChoice::white, Variant::classic, {}, true, TimeControl{Millis{1000}, {}}};
  const auto [id, request] = decode_request(encode(create, "7"));
  EXPECT_EQ(id, "7");
  EXPECT_TRUE(std::get<Create>(request.value()).is_public);
  EXPECT_EQ(encode(Say{"Hi"}), R"({"type":"chat","text":"Hi"})");
  EXPECT_EQ(encode(Propose{OfferKind::draw, 3, true}), R"({"type":"draw","rev":3,"accept":true})");

  const ChatLine line{"Ana", Role::black, "Hi"};
  EXPECT_EQ(std::get<ChatLine>(decode_message(encode(line))->message.value()), line);
  std::string bytes;
  append_state(bytes,
               {.room = "K7QM2X", .players = {Player{"Ana", true}}, .offer = Offer{OfferKind::draw, Side::white}});
  EXPECT_EQ(std::get<State>(decode_message(bytes)->message.value()).players.black, (Player{"Ana", true}));
}

TEST(FirstRelease, ExchangesBodies) {
  EXPECT_EQ(decode_body<Login>(encode_body(Login{"p"}))->password, "p");
  EXPECT_EQ(decode_body<Ticket>(encode_body(Ticket{"t"}))->ticket, "t");
  EXPECT_EQ(decode_body<ServerInfo>(encode_body(ServerInfo{"1.0", kProtocol, true}))->version, "1.0");
  EXPECT_EQ(decode_body<RoomSummary>(encode_body(RoomSummary{"K7QM2X", Status::over}))->status, Status::over);
  EXPECT_EQ(decode_body<GameInfo>(encode_body(GameInfo{"g", {GameInfo::Entrant{"Ana"}}}))->players.black->name, "Ana");
  EXPECT_EQ(decode_body<Error>(R"({"code":"new","message":"Hm."})")->code, Code::unknown);
  EXPECT_EQ(
      encode_body(PositionInfo{}),
      R"({"position":"wwwww/w...w/...../b...b/bbbbb b","variant":"standard","legal":[],"risky":[],"result":null})");
}

}  // namespace
}  // namespace kono::proto
