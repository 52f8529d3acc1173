// What the console reads: addresses, commands, piped lines, the solver's answers and its own saved file.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include <gtest/gtest.h>

#include "client/console/commands/command.hpp"
#include "client/console/commands/setup.hpp"
#include "client/console/line/input.hpp"
#include "client/console/model/review.hpp"
#include "client/console/profile/profile.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

using namespace std::chrono_literals;
using namespace std::string_view_literals;
using Lines = std::vector<std::string>;

std::string url_of(std::string_view text) {
  const auto address = parse_address(text);
  return address ? address->server.url() : address.error().message;
}

TEST(Address, AHostAloneMeansPlainHttpOnKonosPort) {
  EXPECT_EQ(url_of("Example.org"), "http://example.org:5525");
  EXPECT_EQ(url_of("10.0.0.5:8000"), "http://10.0.0.5:8000");
  EXPECT_EQ(url_of("::1"), "http://[::1]:5525");
  EXPECT_EQ(url_of("[2001:DB8::1]:81"), "http://[2001:db8::1]:81");
  EXPECT_EQ(url_of("example.org:443"), "https://example.org");
}

TEST(Address, AUrlKeepsItsSchemesPortAndItsPrefix) {
  EXPECT_EQ(parse_address("http://example.org")->server.port, 80);
  EXPECT_EQ(url_of("HTTPS://example.org:8443/games//kono/"), "https://example.org:8443/games/kono");
  EXPECT_EQ(url_of("wss://example.org/kono/ws"), "https://example.org/kono");
}

TEST(Address, ALinkNamesItsRoomSeatOrGameHoweverItWasPasted) {
  const Server server{true, "example.org", 443, "/kono"};
  EXPECT_EQ(*parse_address(" <https://example.org/kono/r/k7qm2x/?from=chat>. "), (Address{server, "K7QM2X"}));
  EXPECT_EQ(*parse_address("https://example.org/kono/r/K7QM2X#token=a-B_c"), (Address{server, "K7QM2X", "a-B_c"}));
  EXPECT_EQ(*parse_address("https://example.org/kono/g/p4xw9"), (Address{server, "", "", "p4xw9"}));
}

TEST(Address, ALinkOrACodeMayNameAClubOrAnotherDevice) {
  const Server server{true, "example.org", 443, "/kono"};
  const Address club{.server = server, .club = "K7QM2XK7QM2X"};
  const Address link{.server = server, .link_code = "K7QM2XAB"};
  for (const char* text : {"https://example.org/kono/c/k7qm2xk7qm2x로 와",
                           "https://example.org/kono/c/K7QM2XK7QM2X/screen", "k7qm 2xk7 qm2x"}) {
    EXPECT_EQ(parse_invite(text, server).value(), club) << text;
  }
  for (const char* text : {"(https://example.org/kono/link#code=K7QM2XAB).", "k7qm-2xab"}) {
    EXPECT_EQ(parse_invite(text, server).value(), link) << text;
  }
  EXPECT_EQ(url_of("https://example.org/c/kono"), "https://example.org/c/kono");
  EXPECT_TRUE(is_club_code("K7QM2XK7QM2X"));
  EXPECT_FALSE(is_club_code("raspberrypi4"));
}

TEST(Address, WhatAChatAppLeavesAfterALinkIsIgnored) {
  const Server server{true, "example.org", 443, "/kono"};
  for (const std::string tail :
       {".", ")",        ").", ",",  "!",  "?",  ";",           ":",   "]",         "*",          "…",     "。",
        " ", " see you", "/",  "/.", "/)", "로", "에서 만나요", "%20", "%EB%A1%9C", "/%EB%A1%9C", "\u00a0"}) {
    const auto read = [&](const char* page) {
      return parse_invite(server.url() + page + tail, {}).value_or(Address{});
    };
    EXPECT_EQ(read("/r/K7QM2X"), (Address{server, "K7QM2X"})) << tail;
    EXPECT_EQ(read("/r/K7QM2X#token=0a1b"), (Address{server, "K7QM2X", "0a1b"})) << tail;
    EXPECT_EQ(read("/g/p4xw9"), (Address{server, "", "", "p4xw9"})) << tail;
  }
}

TEST(Address, ACodeMayBeTypedInHangulModeOrEndInAParticle) {
  for (const auto& [typed, code] : {std::pair{"ㅌ7ㅇㅔㅓㄹ", "X7DPJF"},
                                    {"ㅌ7에ㅓㄹ", "X7DPJF"},
                                    {"괇2", "RHKFQ2"},
                                    {"ㄳㅝㅎ9", "RTNJG9"},
                                    {"X7DPJF로", "X7DPJF"},
                                    {"x7dpjf!", "X7DPJF"}}) {
    EXPECT_EQ(parse_invite(typed, {}).value_or(Address{}).room, code) << typed;
  }
}

TEST(Address, AQueryValueIsPercentEncoded) { EXPECT_EQ(percent_encoded("w./ b&가"), "w.%2F%20b%26%EA%B0%80"); }

TEST(Address, ABadOneIsRefusedByItsCause) {
  for (const auto& [text, cause] : {std::pair{"", "host name"},
                                    {"a b", "host name"},
                                    {"host:0", "port"},
                                    {"host:65536", "port"},
                                    {"host:", "port"},
                                    {"host:4294967377", "port"},
                                    {"ho%73t", "host name"},
                                    {"ftp://host", "http://"},
                                    {"[::1", "IPv6"},
                                    {"http://ana:secret@host", "password"},
                                    {"host/a\r\nX: y", "path"},
                                    {"host/r/", "cut short"},
                                    {"host#token=abc", "no room"},
                                    {"host/r/ABC#token=", "damaged"}}) {
    EXPECT_NE(url_of(text).find(cause), std::string::npos) << text << " gave " << url_of(text);
  }
}

TEST(Address, ACodeMayBeTypedInGroupsAndInLowerCase) {
  const Server server{.host = "here"};
  EXPECT_EQ(*parse_invite("k7q m2x", server), (Address{server, "K7QM2X"}));
  EXPECT_EQ(parse_invite("there/r/ABC", server)->server.host, "there");
  EXPECT_FALSE(parse_invite("", server));
  EXPECT_FALSE(parse_invite("example.org", server));
}

TEST(Command, AMoveIsReadHoweverItIsTyped) {
  for (const char* text : {"a1b2", " A1-B2 ", "a1 b2", "move a1b2", "ㅁ1ㅠ2"}) {
    EXPECT_EQ(parse_command(text).value().move, parse_move("a1b2")) << text;
  }
}

TEST(Command, ChatKeepsItsCaseAndLosesItsControlCharacters) {
  EXPECT_EQ(parse_command("SAY Well \x1b[2Jplayed")->text, "Well [2Jplayed");
}

TEST(Command, ASentenceThatBeginsWithACommandDoesNothing) {
  EXPECT_FALSE(parse_command("resign yourself to it"));
  EXPECT_FALSE(parse_command("draw me a picture"));
  EXPECT_EQ(parse_command("accept draw")->verb, Verb::accept);
}

TEST(Command, EveryWordInTheHelpIsUnderstood) {
  for (const HelpLine& line : command_help()) {
    for (std::string_view rest = line.usage; !rest.empty();) {
      EXPECT_TRUE(parse_command(rest.substr(0, rest.find_first_of(" ,")))) << rest;
      rest = rest.find(", ") == std::string_view::npos ? "" : rest.substr(rest.find(", ") + 2);
    }
  }
}

TEST(Setup, OptionsComeInAnyOrder) {
  const auto game = parse_setup("0.5+3 public Classic wwwww/w...w/...../b...b/bbbbb w white hard").value();
  EXPECT_EQ(game.side, proto::SideChoice::white);
  EXPECT_EQ(game.terms.variant, Variant::classic);
  EXPECT_EQ(game.terms.clock, (proto::TimeControl{30s, 3s}));
  EXPECT_EQ(game.bot, BotLevel::hard);
  EXPECT_EQ(game.position, "wwwww/w...w/...../b...b/bbbbb w");
  EXPECT_TRUE(game.is_public);
  for (const char* text : {"purple", "0+5", "1441", "5+x", "5+-1", "1.234", "wwwww/bbbbb b"}) {
    EXPECT_FALSE(parse_setup(text)) << text;
  }
}

TEST(Setup, ASlowGameAndASharpStartAreReadBackAsWritten) {
  const auto game = parse_setup(setup_words(parse_setup("5+3 sharp 3d").value())).value();
  EXPECT_EQ(game.terms.per_move, 72h);
  EXPECT_FALSE(game.terms.clock);
  EXPECT_TRUE(game.terms.sharp);
  for (const char* text : {"0d", "15d", "1.5d", "sharp classic"}) EXPECT_FALSE(parse_setup(text)) << text;
}

TEST(Setup, AnEventTakesALengthAndANameAndNothingThatItWouldIgnore) {
  const proto::EventStart event = parse_event("3+2 FOR 45m sharp called Games for 2h").value();
  EXPECT_EQ(event.duration, 45min);
  EXPECT_EQ(event.name, "Games for 2h");
  EXPECT_TRUE(event.terms.sharp && event.terms.clock);
  EXPECT_EQ(parse_event("3d").value().terms.per_move, 72h);
  for (const char* text : {"3d for 1h", "for", "for 25h", "for 45", "called", "white", "public", "hard"})
    EXPECT_FALSE(parse_event(text)) << text;
}

TEST(LineSplitter, ReadsAnyLineEndingAcrossReads) {
  LineSplitter splitter;
  EXPECT_EQ(splitter.feed("one\r"), Lines{"one"});
  EXPECT_EQ(splitter.feed("\ntwo\rthree\n\nfo"), (Lines{"two", "three", ""}));
  EXPECT_EQ(splitter.feed("ur"), Lines{});
  EXPECT_EQ(splitter.feed(""), Lines{"four"});
}

TEST(LineSplitter, BoundsALine) {
  EXPECT_EQ(LineSplitter().feed(std::string(100'000, 'x') + "\n")[0].size(), LineSplitter::kMaxLineBytes);
}

TEST(Review, OneThatDoesNotFitItsGameIsRefused) {
  const Move move = *parse_move("a1b2");
  const proto::GameInfo game{.moves = {move}};
  const std::vector<Evaluation> values(2);
  const std::vector<proto::Choice> choices(1);
  EXPECT_TRUE(make_review(game, {values, {{.ply = 1, .best = {move}}}, choices}));
  EXPECT_FALSE(make_review(game, {values, {{.ply = 2, .best = {move}}}, choices}));
  EXPECT_FALSE(make_review(game, {values, {{.ply = 1}}, choices}));
  EXPECT_FALSE(make_review(game, {values}));
  EXPECT_FALSE(make_review(game, {}));
  EXPECT_FALSE(make_review({.moves = {*parse_move("a1a2")}}, {values, {}, choices}));
}

class SavedProfile : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder); }

  void put(std::string_view text) const {
    std::filesystem::create_directories(folder);
    std::ofstream(file) << text;
  }

  static std::string content_of(const std::string& path) {
    std::ifstream in(path);
    return {std::istreambuf_iterator<char>(in), {}};
  }

  const std::string folder = testing::TempDir() + "kono-profile-" + std::to_string(::getpid());
  const std::string file = folder + "/console.json";
  const std::string fixture = content_of(KONO_FIXTURES "/console-v1.json");
  const SavedSeat seat{.server = {.host = "host"}, .room = "ROOM", .token = "token", .name = "Ana"};
};

TEST_F(SavedProfile, VersionOneIsReadWhole) {
  put(fixture);
  const SavedData saved = Profile(folder).saved();
  EXPECT_EQ(saved.name, "민준");
  EXPECT_EQ(saved.last_server->prefix, "/kono");
  EXPECT_TRUE(saved.bell);
  EXPECT_FALSE(saved.warnings);
  EXPECT_EQ(saved.tickets.at("https://games.example.org/kono"), "fixture-ticket");
  const SavedSeat expected{{.host = "localhost"},
                           "K7QM2X",
                           "fixture-token-1",
                           "http://192.168.1.20:5525/r/K7QM2X",
                           Side::white,
                           "민준",
                           "Ana"};
  EXPECT_EQ(saved.seats, std::vector{expected});
  EXPECT_EQ(read_saved_data(write_saved_data(saved)).value(), saved);
}

TEST_F(SavedProfile, ATokenIsOfferedOnlyToItsOwnServer) {
  put(fixture);
  Profile profile(folder);
  EXPECT_TRUE(profile.seat_for(*parse_address("127.0.0.1/r/K7QM2X"), {}));
  EXPECT_TRUE(profile.seat_for(*parse_address("192.168.1.20/r/K7QM2X"), "민준"));
  EXPECT_FALSE(profile.seat_for(*parse_address("192.168.1.20/r/K7QM2X"), "Ben"));
  EXPECT_FALSE(profile.seat_for(*parse_address("example.org/r/K7QM2X"), {}));
}

TEST_F(SavedProfile, TwoConsolesKeepEachOthersChangesInAPrivateFile) {
  Profile first(folder);
  Profile second(folder);
  first.update([&](SavedData& saved) { saved.keep(seat); });
  second.update([](SavedData& saved) { saved.name = "Ben"; });
  EXPECT_EQ(Profile(folder).saved().seats, std::vector{seat});
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(SavedProfile, EachServerHasAKeyThatOutlastsAnOlderConsolesSave) {
  const Server here{.host = "localhost"};
  const std::string key = Profile(folder).ensure_key(here);
  put(fixture);
  Profile profile(folder);
  EXPECT_EQ(profile.key({.host = "127.0.0.1"}), key);
  EXPECT_EQ(profile.key(seat.server), "");
  EXPECT_NE(profile.ensure_key(seat.server), key);
}

TEST_F(SavedProfile, ForgettingAPlayerSparesOtherServersAndANewerKey) {
  put(fixture);
  const Server here{.host = "localhost"};
  Profile first(folder);
  Profile second(folder);
  first.update([&](SavedData& saved) { saved.keep(seat); });
  const std::string old = first.ensure_key(here);
  ASSERT_EQ(second.key(here), old);
  first.forget_player(here);
  EXPECT_EQ(first.saved().seats, std::vector{seat});
  EXPECT_EQ(first.saved().name, "");
  const std::string fresh = first.ensure_key(here);
  second.forget_player(here);
  EXPECT_NE(fresh, old);
  EXPECT_EQ(second.key(here), fresh);
}

TEST_F(SavedProfile, ANewerFileIsLeftAlone) {
  put(R"({"version":2})");
  Profile profile(folder);
  profile.update([&](SavedData& saved) { saved.keep(seat); });
  EXPECT_NE(profile.take_warning().value().find("newer version"), std::string::npos);
  EXPECT_EQ(content_of(file), R"({"version":2})");
}

TEST_F(SavedProfile, ADamagedFileIsSetAside) {
  put(fixture.substr(0, 200));
  Profile profile(folder);
  profile.update([&](SavedData& saved) { saved.keep(seat); });
  EXPECT_NE(profile.take_warning().value().find("damaged"), std::string::npos);
  EXPECT_EQ(content_of(file + ".damaged"), fixture.substr(0, 200));
  EXPECT_EQ(Profile(folder).saved().seats, std::vector{seat});
}

TEST_F(SavedProfile, ASeatThatTheServerLacksStaysUnfinishedForAWeek) {
  const std::chrono::system_clock::time_point first(1'000'000h);
  SavedData saved{.seats = {seat}};
  saved.seats[0].mark_missing(first);
  SavedSeat missing = read_saved_data(write_saved_data(saved)).value().seats[0];
  missing.mark_missing(first + 167h);
  EXPECT_FALSE(missing.finished);
  missing.mark_missing(first + 168h);
  EXPECT_TRUE(missing.finished);
}

TEST_F(SavedProfile, AFinishedGameMakesRoomBeforeAnOlderUnfinishedOne) {
  SavedData saved;
  saved.keep(seat);
  for (std::size_t game = 0; game < SavedData::kMaxSeats; ++game) {
    saved.keep({.token = std::to_string(game), .finished = true});
  }
  EXPECT_EQ(saved.seats.size(), SavedData::kMaxSeats);
  EXPECT_EQ(saved.seats.back(), seat);
}

}  // namespace
}  // namespace kono::console
