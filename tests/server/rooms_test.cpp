// What takes hours or days, or a fault at an exact moment: rooms and the store in virtual time.

#include <map>

#include <gtest/gtest.h>

#include "tests/common/boards.hpp"
#include "tests/server/host.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using proto::ClaimKind;
using proto::Code;
using std::chrono::days;

constexpr proto::TimeControl kTenPlusTwo{10s, 2s};

class Rooms : public ::testing::Test {
 protected:
  explicit Rooms(guard::Limits limits = {.messages_per_second = 0})
      : host{1,
             [this](ClientId client, const proto::Message& message, const proto::RequestId&) { hear(client, message); },
             Flaw::none, std::move(limits)} {}

  struct Heard {
    proto::Joined joined;
    proto::State state;
    std::optional<Code> error;
    std::size_t listed = 0;
    proto::Link link;
    std::string device;
  };

  void hear(ClientId client, const proto::Message& message) {
    Heard& by = heard[client];
    if (const auto* joined = std::get_if<proto::Joined>(&message)) by.joined = *joined;
    if (const auto* state = std::get_if<proto::State>(&message)) by.state = *state;
    if (const auto* error = std::get_if<proto::Error>(&message)) by.error = error->code;
    if (const auto* me = std::get_if<proto::Me>(&message)) by.device = me->device;
    if (const auto* link = std::get_if<proto::Link>(&message)) by.link = *link;
    if (const auto* rooms = std::get_if<proto::Rooms>(&message)) by.listed = rooms->rooms.size();
  }

  Heard& ask(ClientId client, const proto::Request& request) {
    heard[client].error.reset();
    host.request(client, request);
    host.end_tick();
    return heard[client];
  }

  std::string invite(proto::Create request = {}) {
    request.side = proto::SideChoice::black;
    return ask(ana = host.connect(), request).joined.room;
  }

  /// Leaves Ana, who has black, to move, with any clock running.
  void open_game(std::optional<proto::TimeControl> clock = {}) {
    ask(ben = host.connect(), proto::Join{.room = invite({.terms = {.clock = clock}})});
    play(ana, "a1b2");
    play(ben, "e5d4");
  }

  Heard& play(ClientId client, std::string_view text, std::optional<Millis> think = {}) {
    return ask(client, proto::Play{move(text), std::nullopt, think});
  }

  const proto::State& come_back(ClientId& client) {
    const proto::Joined seat = heard[client].joined;
    return ask(client = host.connect(), proto::Join{.room = seat.room, .token = seat.token}).state;
  }

  void hang_up(ClientId client) {
    host.disconnect(client);
    host.end_tick();
  }

  std::int64_t count_in_database(const char* sql) {
    return db::Database{db::database_in(host.folder()), db::Database::Access::read}.integer(sql);
  }

  std::map<ClientId, Heard> heard;
  Host host;
  ClientId ana{};
  ClientId ben{};
};

TEST_F(Rooms, AMoveCostsItsTimeAndEarnsTheIncrement) {
  open_game(kTenPlusTwo);
  host.wait(3s);
  EXPECT_EQ(play(ana, "b2c3").state.clock, (proto::ClockReading{{9s, 10s}, Side::white}));
}

TEST_F(Rooms, LagIsForgivenUpToASecond) {
  open_game(kTenPlusTwo);
  host.wait(3s);
  EXPECT_EQ(play(ana, "b2c3", 2700ms).state.clock->left.black, 9300ms);
  host.wait(5s);
  EXPECT_EQ(play(ben, "d4e5", 0ms).state.clock->left.white, 8s);
}

TEST_F(Rooms, AClientThatReportsNoTimeCannotLiveOnForgivenLag) {
  open_game(proto::TimeControl{1s, 0s});
  host.wait(1700ms);
  EXPECT_EQ(play(ana, "b2c3").state.clock->left.black, 0s);
  play(ben, "d4e5");
  host.wait(700ms);
  EXPECT_EQ(play(ana, "c3b2").state.result, (Result{Side::white, Reason::timeout}));
}

TEST_F(Rooms, AFlagFallsByItselfEvenInAnEmptyRoom) {
  open_game(kTenPlusTwo);
  hang_up(ana);
  hang_up(ben);
  host.wait(10s + rooms::kLagForgiven - 1ms);
  EXPECT_EQ(host.rooms().cache().size(), 0U);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM games WHERE reason = 'timeout'"), 0);
  host.wait(1ms);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM games WHERE reason = 'timeout'"), 1);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM deadlines"), 0);
  EXPECT_EQ(come_back(ana).result, (Result{Side::white, Reason::timeout}));
}

TEST_F(Rooms, AfterACrashClocksHoldUntilAPlayerReturns) {
  open_game(kTenPlusTwo);
  host.wait(4s);
  play(ana, "b2c3");
  host.crash(1h);
  const ClientId watcher = host.connect();
  ask(watcher, proto::Join{.room = heard[ana].joined.room, .watch = true});
  host.wait(1h);
  EXPECT_EQ(heard[watcher].state.clock, (proto::ClockReading{{8s, 10s}, std::nullopt}));
  EXPECT_EQ(come_back(ana).clock, (proto::ClockReading{{8s, 10s}, Side::white}));
}

TEST_F(Rooms, TimeInWhichTheHostSleptIsChargedToNobody) {
  open_game(kTenPlusTwo);
  host.wait(1s);
  host.sleep(8h);
  EXPECT_EQ(heard[ben].state.clock, (proto::ClockReading{{9s, 10s}, Side::black}));
}

TEST_F(Rooms, AFullDiskRefusesTheMoveStopsTheClocksAndLosesNothing) {
  open_game(kTenPlusTwo);
  host.disk().fill_after(1);
  EXPECT_EQ(play(ana, "b2c3").error, Code::unavailable);
  EXPECT_EQ(heard[ben].state.ply, 2);
  host.wait(1min);
  EXPECT_FALSE(host.can_write());

  host.disk().make_room();
  host.wait(1s);
  EXPECT_TRUE(host.can_write());
  EXPECT_EQ(play(ana, "b2c3").state.clock, (proto::ClockReading{{12s, 10s}, Side::white}));
}

TEST_F(Rooms, NothingIsSentBeforeTheTicksOneCommit) {
  open_game();
  const auto commits = count_in_database("SELECT count(*) FROM journal");
  host.request(ana, proto::Play{move("b2c3")});
  host.request(ben, proto::Play{move("d4e5")});
  EXPECT_EQ(heard[ben].state.ply, 2);
  host.end_tick();
  EXPECT_EQ(heard[ben].state.ply, 4);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM journal"), commits + 1);
}

TEST_F(Rooms, AMoveWritesOnePage) {
  open_game();
  const auto log_size = [&] { return std::filesystem::file_size(host.folder() / "kono.db-wal"); };
  const auto before = log_size();
  play(ana, "b2c3");
  constexpr std::uintmax_t kFrameHeader = 24;
  EXPECT_EQ(log_size() - before, count_in_database("PRAGMA page_size") + kFrameHeader);
}

TEST_F(Rooms, TheJournalIsFoldedIntoTheGamesAsPlayGoesOn) {
  open_game();
  play(ana, "b2c3");
  host.wait(2min);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM journal"), 0);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM games WHERE moves = 'a1b2e5d4b2c3'"), 1);
}

TEST_F(Rooms, WithClocksAnOpponentHasLeftAfterAMinuteAtLeast) {
  open_game(proto::TimeControl{5min, 0s});
  play(ana, "b2c3");
  hang_up(ben);
  host.wait(59s);
  EXPECT_EQ(ask(ana, proto::Claim{ClaimKind::win}).error, Code::not_allowed);
  host.wait(1s);
  EXPECT_EQ(heard[ana].state.claims.black, (std::vector{ClaimKind::win, ClaimKind::draw}));
  EXPECT_EQ(ask(ana, proto::Claim{ClaimKind::win}).state.result, (Result{Side::black, Reason::abandonment}));
}

TEST_F(Rooms, AClaimGoesWhenTheOpponentReturns) {
  open_game(proto::TimeControl{5min, 0s});
  play(ana, "b2c3");
  hang_up(ben);
  host.wait(1min);
  EXPECT_TRUE(come_back(ben).claims.black.empty());
  EXPECT_EQ(ask(ana, proto::Claim{ClaimKind::win}).error, Code::not_allowed);
}

TEST_F(Rooms, AnAbsenceCountsOnlyOnOnesOwnTurnAndLastsATenthOfTheClock) {
  open_game(proto::TimeControl{10h, 0s});
  hang_up(ben);
  host.wait(2h);
  EXPECT_EQ(ask(ana, proto::Claim{ClaimKind::win}).error, Code::not_allowed);
  play(ana, "b2c3");
  // Whether or not anyone waits in the room.
  hang_up(ana);
  host.wait(1h - 1s);
  EXPECT_EQ(host.rooms().cache().size(), 0U);
  EXPECT_TRUE(come_back(ana).claims.black.empty());
  EXPECT_EQ(heard[ana].state.clock, (proto::ClockReading{{8h, 9h + 1s}, Side::white}));
  host.wait(1s);
  EXPECT_EQ(heard[ana].state.claims.black, (std::vector{ClaimKind::win, ClaimKind::draw}));
}

TEST_F(Rooms, WithoutClocksAnAbsenceAlsoStartsWithOnesTurn) {
  open_game();
  hang_up(ben);
  host.wait(days{10});
  EXPECT_TRUE(play(ana, "b2c3").state.claims.black.empty());
  host.wait(days{3} - 1s);
  EXPECT_TRUE(heard[ana].state.claims.black.empty());
  host.wait(7h);
  EXPECT_FALSE(heard[ana].state.claims.black.empty());
}

TEST_F(Rooms, UntilBothHaveMovedTheOnlyClaimIsAnAbort) {
  for (const auto clock : {std::optional{kTenPlusTwo}, std::optional<proto::TimeControl>{}}) {
    const std::string room = invite({.terms = {.clock = clock}});
    hang_up(ana);
    host.wait(days{4});
    ask(ben = host.connect(), proto::Join{.room = room});
    host.wait(days{4});
    EXPECT_EQ(heard[ben].state.claims.white, std::vector{ClaimKind::abort});
    EXPECT_EQ(ask(ben, proto::Claim{ClaimKind::win}).error, Code::not_allowed);
    EXPECT_EQ(ask(ben, proto::Claim{ClaimKind::draw}).error, Code::not_allowed);
    EXPECT_EQ(ask(ben, proto::Resign{}).state.result, (Result{Side::black, Reason::resignation}));
  }
}

TEST_F(Rooms, APausedServerIsNobodysAbsence) {
  open_game();
  play(ana, "b2c3");
  hang_up(ben);
  host.sleep(days{30});
  EXPECT_EQ(ask(ana, proto::Claim{ClaimKind::win}).error, Code::not_allowed);
}

TEST_F(Rooms, ATakebackTakesBackTheIncrementsToo) {
  open_game(proto::TimeControl{60s, 10s});
  for (int count = 0; count < 5; ++count) {
    play(ana, "b2c3");
    if (count % 2 == 0) play(ben, "d4e5");
    ask(ana, proto::Propose{proto::OfferKind::takeback});
    host.wait(1s);
    ask(ben, proto::Propose{proto::OfferKind::takeback});
  }
  EXPECT_EQ(heard[ana].state.clock, (proto::ClockReading{{57s, 58s}, Side::black}));
}

TEST_F(Rooms, NoOffersCanKeepABotFromMovingOrRunDownItsClock) {
  invite({.terms = {.clock = proto::TimeControl{10s, 0s}}, .bot = BotLevel::easy});
  const auto pester_until = [&](int ply, proto::OfferKind kind) {
    for (int offers = 0; heard[ana].state.ply != ply; ++offers) {
      ASSERT_LT(offers, 14);
      ask(ana, proto::Propose{kind, std::nullopt, false});
      host.wait(50ms);
      host.answer_for_bot(false);
      host.end_tick();
    }
  };
  play(ana, "a1b2");
  pester_until(2, proto::OfferKind::draw);
  for (int count = 0; count < 50; ++count) {
    play(ana, "e1d2");
    pester_until(2, proto::OfferKind::takeback);
  }
  EXPECT_EQ(heard[ana].state.clock->left.white, 10s);
}

TEST_F(Rooms, AParkedClockStandsAfterARestartLikeAnyOther) {
  open_game(kTenPlusTwo);
  hang_up(ana);
  hang_up(ben);
  host.wait(5s);
  host.restart(1s);
  host.wait(1h);
  EXPECT_EQ(come_back(ana).clock, (proto::ClockReading{{10s, 10s}, Side::black}));
}

TEST_F(Rooms, AnEventIsRaisedBeforeTheCommit) {
  open_game();
  std::optional<Side> ended_by;
  host.rooms().events().on<rooms::GameEnded>([&](const auto& event) { ended_by = event.by; });
  host.request(ben, proto::Resign{});
  EXPECT_EQ(ended_by, Side::white);
  EXPECT_EQ(count_in_database("SELECT count(reason) FROM games"), 0);
}

TEST_F(Rooms, AnAbortedGameUsesUpNoHalfOfASharpStartsPair) {
  ask(ben = host.connect(), proto::Join{.room = invite({.terms = {.sharp = true}})});
  const Position start = heard[ana].joined.start;
  const auto start_after = [&](const proto::Request& ending) {
    ask(ana, ending);
    for (const ClientId client : {ana, ben}) ask(client, proto::Propose{proto::OfferKind::rematch});
    return heard[ana].joined.start;
  };
  EXPECT_EQ(start_after(proto::Claim{ClaimKind::abort}), start);
  EXPECT_EQ(start_after(proto::Resign{}), start);
  EXPECT_NE(start_after(proto::Resign{}), start);
}

TEST_F(Rooms, WithoutClocksItTakesDaysInWhichTheServerWasUp) {
  open_game();
  play(ana, "b2c3");
  hang_up(ben);
  host.wait(days{2});
  host.restart(days{30});
  EXPECT_TRUE(come_back(ana).claims.black.empty());
  host.wait(days{2});
  EXPECT_EQ(ask(ana, proto::Claim{ClaimKind::draw}).state.result, (Result{std::nullopt, Reason::abandonment}));
}

TEST_F(Rooms, AnEmptyRoomLeavesMemoryAndAGameCanLastForMonths) {
  open_game();
  hang_up(ana);
  hang_up(ben);
  EXPECT_EQ(host.rooms().cache().size(), 0U);
  host.wait(days{90});
  EXPECT_EQ(come_back(ben).ply, 2);
}

TEST_F(Rooms, AnUnusedInviteLastsSevenDays) {
  const std::string room = invite();
  hang_up(ana);
  host.wait(days{7} - 1h);
  EXPECT_TRUE(host.rooms().find_room(room));
  host.wait(3h);
  EXPECT_EQ(host.rooms().find_room(room).error().code, Code::no_such_room);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM games"), 0);
}

TEST_F(Rooms, AnInviteWhoseHostKeepsWaitingDoesNotExpire) {
  const std::string room = invite();
  host.wait(days{20});
  host.crash(1s);
  EXPECT_TRUE(host.rooms().find_room(room));
}

TEST_F(Rooms, ADesertedPublicGameStaysListedForADay) {
  ask(ben = host.connect(), proto::Join{.room = invite({.is_public = true})});
  hang_up(ben);
  hang_up(ana);
  host.wait(23h);
  EXPECT_EQ(ask(host.connect(), proto::List{}).listed, 1U);
  host.wait(2h);
  EXPECT_EQ(ask(host.connect(), proto::List{}).listed, 0U);
}

TEST_F(Rooms, ADeadlineRunsWhileBothAreAwayButNotWhileTheServerIsDown) {
  ask(ben = host.connect(), proto::Join{.room = invite({.terms = {.per_move = 1h}})});
  play(ana, "a1b2");
  play(ben, "e5d4");
  hang_up(ana);
  hang_up(ben);
  host.wait(20min);
  EXPECT_EQ(host.rooms().cache().size(), 0U);
  host.restart(days{30});
  host.wait(10min + 30s);
  host.crash(days{30});
  EXPECT_EQ(come_back(ben).move_left, 30min) << "A crash gives back less than a minute.";
  EXPECT_EQ(ask(ben, proto::Claim{ClaimKind::win}).error, Code::not_allowed);
  hang_up(ben);

  host.wait(30min - 1ms);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM games WHERE reason IS NULL"), 1);
  host.wait(1ms);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM games WHERE reason = 'timeout' AND winner = 'white'"), 1);
}

TEST_F(Rooms, ADeadlineSetLongAfterUptimeWasSavedIsNoLongerAfterACrash) {
  host.wait(50min);
  ask(ben = host.connect(), proto::Join{.room = invite({.terms = {.per_move = 10s}})});
  host.crash({});
  EXPECT_EQ(come_back(ben).move_left, 10s);
}

TEST_F(Rooms, ACrashGivesBackUnderASecondOfADeadlineThatIsNear) {
  ask(ben = host.connect(), proto::Join{.room = invite({.terms = {.per_move = 20s}})});
  host.wait(6500ms);
  host.crash({});
  EXPECT_EQ(come_back(ben).move_left, 14s);
}

TEST_F(Rooms, ARunningClockWritesNothing) {
  open_game(proto::TimeControl{.initial = 1min});
  const auto saved = count_in_database("SELECT uptime_ms FROM server");
  host.wait(30s);
  EXPECT_EQ(count_in_database("SELECT uptime_ms FROM server"), saved);
}

TEST_F(Rooms, ADeviceThatIsSignedOutCannotActInTheRestOfThatTick) {
  ask(ana = host.connect(), proto::Hello{"the key of the laptop"});
  const std::string device = heard[ana].device;
  ask(ben = host.connect(), proto::Join{.room = ask(ana, proto::Create{}).joined.room});
  host.request(ana, proto::SignOut{device});
  ask(ana, proto::Resign{});
  EXPECT_EQ(heard[ben].state.result, std::nullopt);
}

TEST_F(Rooms, ALinkEndsAfterTenMinutes) {
  ask(ana = host.connect(), proto::Hello{"the key of the laptop"});
  ask(ben = host.connect(), proto::Hello{"the key of the phone"});
  const std::string code = ask(ana, proto::LinkStart{}).link.code;
  host.wait(10min - 1ms);
  EXPECT_EQ(ask(ben, proto::LinkOpen{code}).link.stage, proto::LinkStage::asking);
  host.wait(1ms);
  EXPECT_EQ(heard[ana].link.stage, proto::LinkStage::ended);
  EXPECT_EQ(ask(ben, proto::LinkAnswer{true}).error, Code::no_such_link);
}

TEST_F(Rooms, AConfirmationThatCannotBeStoredDoesNotCountAndCanBeGivenAgain) {
  ask(ana = host.connect(), proto::Hello{"the key of the laptop"});
  ask(ben = host.connect(), proto::Hello{"the key of the phone"});
  ask(ben, proto::LinkOpen{ask(ana, proto::LinkStart{}).link.code});
  const auto confirm_on_full_disk = [&] {
    host.disk().fill_after(0);
    EXPECT_EQ(ask(ben, proto::LinkAnswer{true}).error, Code::unavailable);
    host.disk().make_room();
    host.wait(2s);
  };
  confirm_on_full_disk();
  EXPECT_EQ(ask(ana, proto::LinkAnswer{true}).link.stage, proto::LinkStage::confirmed);
  confirm_on_full_disk();
  ask(ben = host.connect(), proto::Hello{"the key of the phone"});
  EXPECT_EQ(ask(ben, proto::LinkAnswer{true}).link.stage, proto::LinkStage::done);
}

TEST_F(Rooms, AHelloWhoseTickFailedCanBeSaidAgainAndItsPlayerIsNotStored) {
  host.disk().fill_after(0);
  host.request(ana = host.connect(), proto::Hello{"the key of the laptop"});
  EXPECT_EQ(ask(ana, proto::Create{}).error, Code::unavailable);
  host.disk().make_room();
  host.wait(2s);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM players"), 0);
  EXPECT_EQ(ask(ana, proto::Hello{"the key of the laptop"}).error, std::nullopt);
  EXPECT_EQ(ask(ana, proto::Create{}).error, std::nullopt);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM players"), 1);
}

TEST_F(Rooms, NothingIsStoredForSomeoneWhoOnlyLooks) {
  const std::string room = invite();
  ask(ben = host.connect(), proto::Hello{"the key of the phone", "Ben"});
  EXPECT_EQ(ask(ben, proto::Join{.room = room, .watch = true}).error, std::nullopt);
  EXPECT_EQ(count_in_database("SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM devices)"), 0);
}

class LimitedRooms : public Rooms {
 protected:
  LimitedRooms() : Rooms{guard::Limits{}} {}

  /// Gives the bytes of the longest lines that so many rooms take from one address, before one is refused.
  std::size_t chat_until_refused(std::size_t rooms) {
    std::string text;
    for (int letters = 0; letters < 500; ++letters) text += "\U0001F42F";
    std::vector<ClientId> talkers(rooms);
    for (ClientId& talker : talkers) ask(talker = host.connect(), proto::Create{});
    for (std::size_t bytes = 0;; host.wait(1s)) {
      for (const ClientId talker : talkers) {
        if (ask(talker, proto::Say{text}).error) return bytes;
        bytes += text.size();
      }
    }
  }
};

TEST_F(LimitedRooms, AnAddressStoresAboutEightMegabytesAtOnceAndItsGamesGoOn) {
  open_game();
  EXPECT_NEAR(static_cast<double>(chat_until_refused(100)), 7.6e6, 0.4e6);
  EXPECT_EQ(ask(host.connect(), proto::Create{}).error, Code::rate_limited);
  EXPECT_EQ(play(ana, "b2c3").error, std::nullopt);
  EXPECT_EQ(ask(ben, proto::Resign{}).error, std::nullopt);
  EXPECT_EQ(ask(host.connect("192.0.2.2"), proto::Create{}).error, std::nullopt);

  host.wait(std::chrono::seconds{days{1}} / 100);
  EXPECT_NEAR(static_cast<double>(chat_until_refused(20)), 0.95e6, 0.1e6);
}

}  // namespace
}  // namespace kono::testing
