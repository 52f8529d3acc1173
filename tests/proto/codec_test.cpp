// The JSON codec, held to literal bytes and to an independent parser.
#include "proto/codec.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/notation.hpp"
#include "tests/common/boards.hpp"

namespace kono::proto {
namespace {

using testing::any_below;
using testing::counterexample;
using ::testing::HasSubstr;

template <Named Enum>
Enum any() {
  return static_cast<Enum>(any_below(kNames<Enum>.size()));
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

TEST(CodecProperty, AnIndependentParserReadsAStateAndPrintsTheSameBytes) {
  const auto property = [] {
    const State state = any_state();
    const std::string text = encode(state);
    const auto json = nlohmann::ordered_json::parse(text);
    return json.dump() == text && json.at("room") == state.room && json.at("rev") == state.rev &&
           json.at("position") == to_string(state.position) && json.at("legal").size() == state.legal.size() &&
           (!state.score || json.at("score").at("white") == state.score->white);
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(Codec, AStateIsAppendedAsTheseBytes) {
  State state{.room = "K7QM2X",
              .game = "g",
              .rev = 9,
              .status = Status::playing,
              .ply = 2,
              .last = Move::pass(),
              .players = {Player{"\"한\"\\\n\x01\xFF", true}, Player{"Bot", false, BotLevel::hard}},
              .clock = ClockReading{{Millis{1500}, Millis{0}}, Side::white},
              .offer = Offer{OfferKind::draw, Side::black, true},
              .claims = {{}, {ClaimKind::win, ClaimKind::draw}},
              .score = BySide<double>{1.5, 100'000}};
  state.legal.push_back(testing::move("a1b2"));
  std::string text = "before";
  append_state(text, state);
  EXPECT_EQ(text, R"(before{"type":"state","room":"K7QM2X","game":"g","rev":9,"status":"playing","variant":"standard",)"
                  R"("position":"wwwww/w...w/...../b...b/bbbbb b","ply":2,"last":"pass","legal":["a1b2"],)"
                  R"("players":{"black":{"name":"\"한\"\\\n\u0001)"
                  "\uFFFD"
                  R"(","online":true},)"
                  R"("white":{"name":"Bot","online":false,"bot":"hard"}},"spectators":0,)"
                  R"("clock":{"black_ms":1500,"white_ms":0,"running":"white"},)"
                  R"("offer":{"kind":"draw","by":"black","standing":true},"result":null,)"
                  R"("claims":{"white":["win","draw"]},"score":{"black":1.5,"white":100000.0}})");
}

TEST(Codec, TheWriterMakesRoomWhereverAMessageOutgrowsItsSpace) {
  for (std::size_t size = 0; size < 1300; ++size) {
    const std::string name(size, 'n');
    ASSERT_EQ(encode(ChatLine{name, Role::white, "t", 9'000'000'000}, "7"),
              R"({"type":"chat","name":")" + name + R"(","side":"white","text":"t","line":9000000000,"id":7})");
  }
}

template <class Body>
void expect_bytes(const Body& body, const std::string& bytes) {
  EXPECT_EQ(encode_body(body), bytes);
  EXPECT_EQ(encode_body(decode_body<Body>(bytes).value()), bytes);
}

TEST(Codec, TheSolversAnswersAreTheseBytes) {
  const Move move = testing::move("a1b2");
  expect_bytes(Analysis{{Value::win, 3}, {{move, {}}}},
               R"({"value":"win","plies":3,"moves":[{"move":"a1b2","value":"draw","plies":null}]})");
  expect_bytes(
      Review{{{Value::loss, 0}}, {{1, Side::black, move, {}, {Value::loss, 4}, {Move::pass()}}}},
      R"({"values":[{"value":"loss","plies":0}],"mistakes":[{"ply":1,"side":"black","move":"a1b2",)"
      R"("before":{"value":"draw","plies":null},"after":{"value":"loss","plies":4},"best":["pass"]}],)"
      R"("choices":[],"accuracy":{"black":{"mattered":0,"right":0},"white":{"mattered":0,"right":0}},"decided_at":null})");
  expect_bytes(Puzzle{{}, Variant::classic, 2, move},
               R"({"position":"wwwww/w...w/...../b...b/bbbbb b","variant":"classic","moves":2,"solution":"a1b2"})");
}

TEST(CodecProperty, AStateRoundTrips) {
  const auto property = [] {
    const std::string text = encode(any_state());
    const auto read = decode_message(text);
    return read && read->message && encode(*read->message) == text;
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(Codec, EveryRequestIsWrittenAsItsBytesAndReadFromThem) {
  const std::string key = "0123456789abcdef";
  for (const auto& [request, bytes] : std::initializer_list<std::pair<Request, std::string>>{
           {Create{"Ana",
                   SideChoice::white,
                   {Variant::classic, TimeControl{Millis{1000}, Millis{5}}},
                   "p",
                   true,
                   BotLevel::hard,
                   key},
            R"("create","name":"Ana","side":"white","variant":"classic","clock":{"initial_ms":1000,"increment_ms":5},)"
            R"("position":"p","public":true,"bot":"hard","key":"0123456789abcdef")"},
           {Join{"K7QM2X", "한", "t", true, key},
            R"("join","room":"K7QM2X","name":"한","token":"t","watch":true,"key":"0123456789abcdef")"},
           {Play{testing::move("a1b2"), 7, Millis{250}}, R"("move","move":"a1b2","rev":7,"think_ms":250)"},
           {Propose{OfferKind::takeback, 0, false}, R"("takeback","rev":0,"accept":false)"},
           {Propose{.standing = true}, R"("draw","standing":true)"},
           {Decline{4}, R"("decline","rev":4)"},
           {Resign{}, R"("resign")"},
           {Claim{ClaimKind::abort, 1}, R"("claim","result":"abort","rev":1)"},
           {Say{"\"hi\"", key}, R"("chat","text":"\"hi\"","key":"0123456789abcdef")"},
           {Reseat{}, R"("reseat")"},
           {Leave{}, R"("leave")"},
           {List{true}, R"("list","subscribe":true)"},
           {Ping{}, R"("ping")"}}) {
    const std::string text = R"({"type":)" + bytes + R"(,"id":"x"})";
    EXPECT_EQ(encode(request, R"("x")"), text);
    const DecodedRequest read = decode_request(text);
    EXPECT_EQ(encode(read.request.value(), read.id), text);
  }
}

TEST(Codec, ARefusalGivesItsCauseAndValues) {
  const auto refusal = [](const std::string& text) {
    const std::string body = encode_body(decode_request(text).request.error());
    return body.substr(body.find(R"("cause":)") + 8);
  };
  EXPECT_EQ(refusal("{"), R"("not_json"})");
  EXPECT_EQ(refusal("[[[[[[[[["), R"("too_deep","values":["8"]})");
  EXPECT_EQ(refusal(R"({"type":"dance"})"), R"("unknown_type"})");
  EXPECT_EQ(refusal("{}"), R"("missing_field","values":["type"]})");
  const std::string create = R"({"type":"create","name":"Ana","clock":{"increment_ms":0,"initial_ms":)";
  EXPECT_EQ(refusal(create + "true}}"), R"("bad_field","values":["clock.initial_ms"]})");
  EXPECT_EQ(refusal(create + "999}}"), R"("bad_clock"})");
  EXPECT_EQ(refusal(encode(Join{.name = std::string(33, 'n')})), R"("long_name","values":["32"]})");
  EXPECT_EQ(refusal(encode(Say{std::string(501, 't')})), R"("long_chat","values":["500"]})");
  EXPECT_EQ(refusal(encode(Say{" "})), R"("empty_chat"})");
  EXPECT_EQ(refusal(encode(Say{"t", "short"})), R"("bad_key","values":["16","256"]})");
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

TEST(Codec, OfTwoFieldsWithOneNameTheLastCounts) {
  const DecodedRequest read = decode_request(R"({"type":"leave","id":1,"type":"ping","id":2})");
  EXPECT_EQ(encode(read.request.value(), read.id), R"({"type":"ping","id":2})");
}

TEST(Codec, AMalformedRequestKeepsItsId) { EXPECT_EQ(decode_request(R"({"type":"dance","id":7})").id, "7"); }

TEST(Codec, AClientToleratesWhatANewerServerAdds) {
  EXPECT_EQ(decode_message(R"({"type":"weather"})")->message.has_value(), false);
  const auto read = decode_message(R"({"type":"error","code":"new_code","message":"Hm.","cause":"new","extra":1})");
  EXPECT_EQ(std::get<Error>(read->message.value()), (Error{Code::unknown, "Hm."}));
}

}  // namespace
}  // namespace kono::proto
