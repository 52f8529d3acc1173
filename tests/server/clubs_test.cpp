// What takes minutes, or a fault at an exact moment: clubs and their events in virtual time.

#include <map>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "server/clubs/views.hpp"
#include "tests/common/boards.hpp"
#include "tests/server/host.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using players::PlayerId;
using proto::Code;

class Clubs : public ::testing::Test {
 protected:
  struct Heard {
    std::string player;
    std::string room;
    proto::Club club;
    int club_messages = 0;
    std::size_t club_bytes = 0;
    std::vector<std::string> pairings;
    std::optional<Code> error;
  };

  explicit Clubs(guard::Limits limits = {.messages_per_second = 0})
      : host{1, [this](ClientId to, const proto::Message& sent, const proto::RequestId&) { hear(heard[to], sent); },
             Flaw::none, std::move(limits)} {
    ana = greet("Ana");
    code = ask(ana, proto::ClubCreate{"Fridays"}).club.club;
    ask(ana, proto::EventStart{code});
    ben = member("Ben");
  }

  static void hear(Heard& by, const proto::Message& message) {
    if (const auto* me = std::get_if<proto::Me>(&message)) by.player = me->player;
    if (const auto* joined = std::get_if<proto::Joined>(&message)) by.room = joined->room;
    if (const auto* paired = std::get_if<proto::Paired>(&message)) by.pairings.push_back(paired->room);
    if (const auto* error = std::get_if<proto::Error>(&message)) by.error = error->code;
    if (const auto* club = std::get_if<proto::Club>(&message)) {
      by.club = *club;
      ++by.club_messages;
      by.club_bytes += proto::encode(message).size();
    }
  }

  Heard& ask(ClientId client, const proto::Request& request) {
    heard[client].error.reset();
    host.request(client, request);
    host.end_tick();
    return heard[client];
  }

  /// The same name is always the same device.
  ClientId greet(const std::string& name, std::string_view address = "192.0.2.1") {
    const ClientId client = host.connect(address);
    ask(client, proto::Hello{fmt::format("{:_<32}", name), name});
    return client;
  }

  ClientId member(const std::string& name, std::string_view address = "192.0.2.1") {
    const ClientId client = greet(name, address);
    ask(client, proto::ClubJoin{code});
    return client;
  }

  /// The first has Black, if both are new to the event. Gives the room, which neither has joined.
  std::string pair(ClientId one, ClientId other) {
    ask(one, proto::Ready{code, true});
    return ask(other, proto::Ready{code, true}).pairings.back();
  }

  void beat(ClientId winner, ClientId loser) {
    ask(loser, proto::Join{.room = pair(winner, loser)});
    ask(loser, proto::Resign{});
  }

  const proto::Club& club() { return ask(ana, proto::ClubJoin{code}).club; }
  PlayerId player_of(ClientId client) { return PlayerId::parse(heard[client].player).value(); }

  std::optional<Result> result_in(const std::string& room) { return host.stored_room(room)->current.result; }

  std::string table() {
    std::string text;
    for (const proto::Standing& row : club().event->standings) text += fmt::format("{} {:g}, ", row.name, row.points);
    return text;
  }

  std::map<ClientId, Heard> heard;
  Host host;
  ClientId ana{};
  ClientId ben{};
  std::string code;
};

constexpr Result kAborted{std::nullopt, Reason::aborted};

TEST_F(Clubs, EachHasAMinuteForTheFirstMoveAndThePairCanMeetLater) {
  const std::string room = pair(ana, ben);
  host.wait(59s);
  ask(ana, proto::Join{.room = room});
  ask(ana, proto::Play{move("a1b2")});
  ask(ben, proto::Ready{code, true});
  host.wait(59s);
  EXPECT_EQ(result_in(room), std::nullopt);
  host.wait(1s);
  EXPECT_EQ(result_in(room), kAborted);
  EXPECT_FALSE(club().members[1].ready);
  EXPECT_NE(pair(ana, ben), room);
}

TEST_F(Clubs, AGameInWhichBothHaveMovedIsLeftAlone) {
  const std::string room = pair(ana, ben);
  for (const auto& [client, text] : {std::pair{ana, "a1b2"}, {ben, "e5d4"}}) {
    ask(client, proto::Join{.room = room});
    ask(client, proto::Play{move(text)});
  }
  host.crash({});
  host.wait(10min);
  EXPECT_EQ(result_in(room), std::nullopt);
}

TEST_F(Clubs, TheMinuteStartsAgainAfterACrashThoughNobodyComesBack) {
  const std::string room = pair(ana, ben);
  host.wait(30s);
  host.crash(1h);
  host.wait(59s);
  EXPECT_EQ(host.rooms().cache().size(), 0U);
  EXPECT_EQ(result_in(room), std::nullopt);
  host.wait(1s);
  EXPECT_EQ(result_in(room), kAborted);
}

TEST_F(Clubs, AReadyPlayerIsNotTakenFromAnotherGameWithAClock) {
  const ClientId cy = greet("Cy");
  ask(ben, proto::Create{.terms = {.clock = proto::TimeControl{5min}}});
  ask(cy, proto::Join{.room = heard[ben].room});
  for (const ClientId client : {ana, ben}) ask(client, proto::Ready{code, true});
  host.wait(30s);
  EXPECT_TRUE(heard[ben].pairings.empty());
  ask(cy, proto::Resign{});
  host.wait(2s);
  EXPECT_EQ(heard[ben].pairings.size(), 1U);
}

TEST_F(Clubs, ATimedEventEndsByItselfAndItsLastGamesCount) {
  ask(ana, proto::EventEnd{code});
  ask(ana, proto::EventStart{.club = code, .duration = 30s});
  host.wait(10s);
  host.restart(1h);
  ana = member("Ana");
  ben = member("Ben");
  EXPECT_EQ(club().event->ends_in, 20s) << "Time in which the server was down does not count.";
  const std::string room = pair(ana, ben);
  host.wait(20s);
  EXPECT_EQ(club().event->status, proto::EventStatus::over);
  ask(ben, proto::Join{.room = room});
  ask(ben, proto::Resign{});
  EXPECT_EQ(table(), "Ana 1, Ben 0, ");
}

TEST_F(Clubs, ARemovedMemberWhoIsThenDeletedLeavesNobodyWaiting) {
  const std::string room = pair(ana, ben);
  ask(ana, proto::ClubManage{code, proto::ClubAction::remove_member, heard[ben].player});
  ASSERT_TRUE(host.features().players.remove(player_of(ben)));
  EXPECT_EQ(result_in(room), kAborted);
  EXPECT_NE(pair(ana, member("Cy")), room);
}

TEST_F(Clubs, APairingThatCannotBeStoredNeverHappened) {
  ask(ana, proto::Ready{code, true});
  host.disk().fill_after(0);
  EXPECT_EQ(ask(ben, proto::Ready{code, true}).error, Code::unavailable);
  host.disk().make_room();
  host.wait(2s);
  EXPECT_TRUE(heard[ana].pairings.empty());
  EXPECT_TRUE(heard[ana].club.members[0].ready);
  EXPECT_FALSE(heard[ana].club.members[1].ready);
  EXPECT_EQ(ask(ben, proto::Ready{code, true}).pairings.size(), 1U);
}

TEST_F(Clubs, AClubIsInMemoryOnlyWhileSomeoneFollowsIt) {
  ask(ana, proto::Ready{code, true});
  ask(ana, proto::ClubUnfollow{});
  EXPECT_EQ(host.features().clubs.cache().size(), 1U);
  host.disconnect(ben);
  host.end_tick();
  EXPECT_EQ(host.features().clubs.cache().size(), 0U);
}

TEST_F(Clubs, ChangesWithoutEndMakeFourMessagesASecondAndNoMoreThanASlowLineCarries) {
  const auto toggle_for_ten_seconds = [&] {
    heard[ana] = {};
    for (int step = 0; step < 200; ++step) {
      ask(ben, proto::Ready{code, step % 2 == 1});
      host.wait(50ms);
    }
  };
  toggle_for_ten_seconds();
  EXPECT_EQ(heard[ana].club_messages, 40);
  EXPECT_TRUE(heard[ana].club.members[1].ready);

  std::string longest;
  for (int letters = 0; letters < 30; ++letters) longest += "\U0001F42F";
  for (int count = 2; count < 100; ++count) {
    const ClientId client = member(std::to_string(count) + longest);
    ask(client, proto::ClubUnfollow{});
  }
  ask(ben, proto::ClubUnfollow{});
  toggle_for_ten_seconds();
  EXPECT_GT(heard[ana].club_messages, 10);
  EXPECT_LT(heard[ana].club_bytes, 10U * 34'000);
}

TEST_F(Clubs, ALargeClubIsToldAPartAtATime) {
  std::vector<ClientId> crowd;
  while (crowd.size() < 62) crowd.push_back(member(fmt::format("Member {}", crowd.size())));
  const auto is_told = [&](ClientId client) { return heard[client].club.members[1].ready; };
  host.wait(2s);

  ask(ben, proto::Ready{code, true});
  host.wait(1ms);
  EXPECT_TRUE(std::ranges::any_of(crowd, is_told));
  EXPECT_FALSE(std::ranges::all_of(crowd, is_told));
  host.wait(100ms);
  EXPECT_TRUE(std::ranges::all_of(crowd, is_told));
}

class LimitedClubs : public Clubs {
 protected:
  LimitedClubs() : Clubs{guard::Limits{}} {}
};

TEST_F(LimitedClubs, AnAddressWithManyFollowersWaitsForItsOwnUpdatesAndHoldsUpNoOther) {
  std::vector<ClientId> crowd(150);
  int count = 0;
  for (ClientId& client : crowd) client = member("Eve " + std::to_string(count++ % 5), "192.0.2.66");
  const ClientId cy = member("Cy", "192.0.2.3");
  const auto is_told = [&](ClientId client) { return heard[client].club.members[1].ready; };
  host.wait(2s);

  ask(ben, proto::Ready{code, true});
  host.wait(1ms);
  EXPECT_TRUE(is_told(cy));
  EXPECT_FALSE(std::ranges::all_of(crowd, is_told));
  host.wait(250ms);
  EXPECT_TRUE(std::ranges::all_of(crowd, is_told));
}

TEST_F(Clubs, TwoWhoHavePlayedInAnEventMergeOnlyAfterItAndKeepBothRows) {
  const ClientId phone = member("Phone");
  beat(ben, ana);
  beat(phone, ana);
  players::Players& players = host.features().players;
  const PlayerId from = player_of(phone);
  EXPECT_EQ(players.can_merge(from, player_of(ben)).error().cause, Cause::shared_event);

  ask(ana, proto::EventEnd{code});
  ASSERT_TRUE(players.can_merge(from, player_of(ben)));
  players.merge(from, player_of(ben));
  EXPECT_EQ(table(), "Ben 1, Ben (2) 1, Ana 0, ");
  EXPECT_EQ(club().members.size(), 2U);
}

TEST_F(Clubs, LinkingADeviceLeavesItsPlayerReady) {
  for (const auto per_move : {std::optional<Millis>{}, std::optional<Millis>{24h}}) {
    ask(ana, proto::EventEnd{code});
    ask(ana, proto::EventStart{code, {.per_move = per_move}});
    const ClientId phone = member(per_move ? "Phone" : "Tablet");
    for (const bool ready : {true, false}) ask(phone, proto::Ready{code, ready});
    ask(ben, proto::Ready{code, true});
    host.features().players.merge(player_of(phone), player_of(ben));
    EXPECT_TRUE(club().members[1].ready);
  }
}

TEST_F(Clubs, AMergedPlayerKeepsTheirRoleResultsAndChat) {
  beat(ana, ben);
  ask(ana, proto::ClubSay{code, "Good game"});
  const ClientId phone = greet("Phone");
  ask(phone, proto::Rename{"Anna"});
  host.features().players.merge(player_of(ana), player_of(phone));
  EXPECT_EQ(table(), "Anna 1, Ben 0, ");
  EXPECT_EQ(club().event->standings[0].player, heard[phone].player);
  EXPECT_EQ(club().chat->at(0).name, "Anna");
  EXPECT_EQ(ask(phone, proto::EventEnd{code}).error, std::nullopt);
}

TEST_F(Clubs, APlayerOfOverAThousandEventsIsNotMoved) {
  const auto enter_event = [&] {
    for (const proto::Request& request :
         std::array<proto::Request, 3>{proto::Ready{code, true}, proto::EventEnd{code}, proto::EventStart{code}}) {
      host.request(ana, request);
    }
  };
  for (int count = 0; count < 1000; ++count) enter_event();
  EXPECT_TRUE(host.features().players.can_merge(player_of(ana), player_of(ben)));
  enter_event();
  EXPECT_FALSE(host.features().players.can_merge(player_of(ana), player_of(ben)));
}

TEST_F(Clubs, ADeletedPlayerLeavesResultsButNoNameOrChat) {
  beat(ben, ana);
  ask(ben, proto::ClubSay{code, "Too easy"});
  ASSERT_TRUE(host.features().players.remove(player_of(ben)));
  host.wait(1s);
  EXPECT_EQ(heard[ana].club.members.size(), 1U);
  EXPECT_TRUE(heard[ana].club.chat.value().empty());
  EXPECT_EQ(table(), "Guest 1, Ana 0, ");

  ASSERT_TRUE(host.features().players.remove(player_of(ana)));
  host.end_tick();
  EXPECT_EQ(heard[member("Cy")].error, Code::no_such_club);
}

TEST_F(Clubs, TheGamesOfADeletedClubGoOnAndLeaveNoRowOfIt) {
  const std::string room = pair(ana, ben);
  ask(ana, proto::ClubSay{code, "Goodbye"});
  ASSERT_EQ(ask(ana, proto::ClubManage{code, proto::ClubAction::delete_club}).error, std::nullopt);
  ask(ana, proto::Join{.room = room});
  EXPECT_EQ(ask(ana, proto::Resign{}).error, std::nullopt);
  host.wait(2min);
  db::Database database{db::database_in(host.folder()), db::Database::Access::read};
  EXPECT_EQ(database.integer(R"sql(
      SELECT count(*) FROM (SELECT id FROM clubs UNION ALL SELECT club FROM club_codes UNION ALL
        SELECT club FROM members UNION ALL SELECT channel FROM chat UNION ALL SELECT id FROM events UNION ALL
        SELECT event FROM entrants UNION ALL SELECT event FROM meetings))sql"),
            0);
}

TEST_F(Clubs, PastGamesComeInPagesWithNoneLostOrRepeated) {
  for (std::size_t count = 0; count <= proto::kGamesInPage; ++count) {
    beat(ana, ben);
    ask(ana, proto::EventEnd{code});
    ask(ana, proto::EventStart{code});
  }
  clubs::Club& found = *host.features().clubs.open(clubs::ClubId::parse(club().club_id).value()).value();
  const proto::ClubPast first = past_of(found, {});
  const proto::ClubPast second = past_of(found, std::stoll(first.next.value()));
  EXPECT_EQ(first.games.size(), proto::kGamesInPage);
  ASSERT_EQ(second.games.size(), 1U);
  EXPECT_NE(second.games[0].id, first.games.back().id);
  EXPECT_TRUE(second.events.empty());
  EXPECT_EQ(second.next, std::nullopt);
}

}  // namespace
}  // namespace kono::testing
