// The JSON codec, and the direct writer that must agree with it.
#include "proto/codec.hpp"

#include <gmock/gmock.h>

#include "tests/common/boards.hpp"

namespace kono::proto {
namespace {

using testing::any_below;
using testing::counterexample;
using ::testing::HasSubstr;

template <Named Enum>
Enum any() {
  return static_cast<Enum>(any_below(Names<Enum>::kWords.size()));
}

template <class T>
std::optional<T> maybe(T value) {
  return any_below(2) == 0 ? std::optional{std::move(value)} : std::nullopt;
}

State any_state() {
  const Game game = testing::any_game();
  State state{.room = testing::any_text(),
              .game = testing::any_text(),
              .rev = Rev{any_below(1 << 30)} << any_below(20),
              .status = any<Status>(),
              .variant = game.variant(),
              .position = game.position(),
              .ply = game.ply(),
              .last = game.ply() > 0 ? game.moves().back() : maybe(Move::pass()),
              .legal = maybe(steps(game.position())).value_or(MoveList{}),
              .spectators = any_below(3000),
              .clock = maybe(ClockReading{{Millis{any_below(1 << 30)}, Millis{any_below(9)}}, maybe(any<Side>())}),
              .offer = maybe(Offer{any<OfferKind>(), any<Side>()}),
              .result = maybe(Result{maybe(any<Side>()), any<Reason>()}),
              .risky = maybe(steps(game.start())).value_or(MoveList{}),
              .score = maybe(BySide<double>{any_below(9) / 2.0, any_below(100'000) / 2.0})};
  for (const Side side : kSides) {
    state.players[side] = maybe(Player{testing::any_text(), any_below(2) == 0, maybe(any<BotLevel>())});
    for (int count = any_below(3); count > 0; --count) state.claims[side].push_back(any<ClaimKind>());
  }
  return state;
}

std::string fault_in(std::string_view text) {
  const auto request = decode_request(text).request;
  if (request) return "no fault";
  EXPECT_EQ(request.error().code, Code::bad_message);
  return request.error().message;
}

TEST(CodecProperty, TheDirectWriterGivesTheCodecsBytes) {
  const auto property = [] {
    const State state = any_state();
    std::string text = "before";
    append_state(text, state);
    return text == "before" + encode(state);
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(CodecProperty, AStateRoundTrips) {
  const auto property = [] {
    const std::string text = encode(any_state());
    const auto read = decode_message(text);
    return read && read->message && encode(*read->message) == text;
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(Codec, EveryRequestRoundTripsWithItsId) {
  const std::string key(32, 'k');
  for (const Request& request : std::initializer_list<Request>{
           Create{"Ana", SideChoice::white, Variant::classic, "a position", true, TimeControl{Millis{1000}, Millis{5}},
                  BotLevel::hard, key},
           Join{"K7QM2X", "한", "token", true, key}, Play{testing::move("a1b2"), 7, Millis{250}},
           Propose{OfferKind::takeback, 3, false}, Decline{4}, Resign{}, Claim{ClaimKind::abort, 1}, Say{"\"hi\""},
           Reseat{}, Leave{}, List{true}, Ping{}}) {
    const std::string text = encode(request, R"("x")");
    const DecodedRequest read = decode_request(text);
    ASSERT_TRUE(read.request) << text;
    EXPECT_EQ(read.request->index(), request.index());
    EXPECT_EQ(encode(*read.request, read.id), text);
  }
}

TEST(Codec, AFieldOfTheWrongTypeOrRangeIsNamed) {
  for (const std::string rev : {"3.9", "true", "\"3\"", "-1", "18446744073709551615", "[3]"}) {
    EXPECT_THAT(fault_in(R"({"type":"move","move":"a1b2","rev":)" + rev + "}"), HasSubstr("rev")) << rev;
  }
  EXPECT_THAT(fault_in(R"({"type":"create","name":"Ana","side":"red"})"), HasSubstr("side"));
  EXPECT_THAT(fault_in(R"({"type":"move"})"), HasSubstr("move"));
}

TEST(Codec, OnlyOneShallowObjectInValidUnicodeIsAMessage) {
  using namespace std::string_view_literals;
  for (const std::string_view text : {""sv, "[]"sv, "7"sv, R"({"type":"ping"} {})"sv, "{\"type\":\"ping\"}\0junk"sv,
                                      R"({"type":"chat","text":"\ud800"})"sv, "{\"type\":\"\xFF\"}"sv}) {
    EXPECT_THAT(fault_in(text), HasSubstr("one JSON object"));
  }
  EXPECT_THAT(fault_in(R"({"type":"ping","id":[[[[[[[[0]]]]]]]]})"), HasSubstr("nest"));
  EXPECT_EQ(fault_in(R"({"type":"chat","text":"\"[[[[[[[[[[[["})"), "no fault");
}

TEST(Codec, ANameOrChatLineThatShowsNothingIsBlank) {
  EXPECT_EQ(std::get<Create>(decode_request(R"({"type":"create","name":"\u3164\u2060\u00a0"})").request.value()).name,
            "");
  EXPECT_THAT(fault_in(R"({"type":"chat","text":"\u2800\u200d"})"), HasSubstr("nothing to say"));
}

TEST(Codec, AMalformedRequestKeepsItsId) { EXPECT_EQ(decode_request(R"({"type":"dance","id":7})").id, "7"); }

TEST(Codec, AClientToleratesWhatANewerServerAdds) {
  EXPECT_EQ(decode_message(R"({"type":"weather"})")->message.has_value(), false);
  const auto read = decode_message(R"({"type":"error","code":"new_code","message":"Hm.","extra":1})");
  EXPECT_EQ(std::get<Error>(read->message.value()), (Error{Code::unknown, "Hm."}));
}

}  // namespace
}  // namespace kono::proto
