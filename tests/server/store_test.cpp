// The database under the server: housekeeping, damaged pages and failed reads.

#include <fstream>

#include <gtest/gtest.h>

#include "tests/common/boards.hpp"
#include "tests/server/host.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;

class Storing : public ::testing::Test {
 protected:
  struct Table {
    std::string room;
    BySide<std::string> tokens;
  };

  /// A room that is not full is an invite. The padding gives its row a page to itself.
  Table add_room(bool full, int padding = 3000) {
    Table table;
    table.tokens.black = *visit(proto::Create{.side = proto::SideChoice::black}).token;
    table.room = joined_.room;
    if (full) table.tokens.white = *visit(proto::Join{.room = table.room}).token;
    host.database().write("UPDATE rooms SET salt = 'salt of ' || code || hex(zeroblob(? / 2)) WHERE code = ?", padding,
                          table.room);
    host.end_tick();
    return table;
  }

  bool play(const Table& table, Side side, std::string_view text) {
    visit(proto::Join{.room = table.room, .token = table.tokens[side]}, proto::Play{move(text)});
    return !refused_;
  }

  bool is_stored(const Table& table) { return host.stored_room(table.room).has_value(); }
  std::int64_t count(const char* sql) { return host.database().integer(sql); }

  /// Crashes, inverts the first byte of the page that holds the room's row, and starts again. Twice undoes it.
  void flip_page_of(const Table& table) {
    // Only a database too large to be checked at start can be in use while damaged.
    host.database().script(
        "CREATE TABLE IF NOT EXISTS ballast AS SELECT zeroblob(9000000); PRAGMA wal_checkpoint(TRUNCATE)");
    const auto page_size = static_cast<std::size_t>(count("PRAGMA page_size"));
    std::fstream file{db::database_in(host.folder()), std::ios::in | std::ios::out | std::ios::binary};
    std::string bytes(std::size_t{1} << 20, '\0');
    file.read(bytes.data(), std::ssize(bytes));
    const std::size_t page = bytes.rfind("salt of " + table.room) / page_size * page_size;
    file.seekp(static_cast<std::streamoff>(page)).put(static_cast<char>(~bytes.at(page))).flush();
    host.crash({});
  }

  Host host{1, [this](ClientId, const proto::Message& message, const proto::RequestId&) {
              if (const auto* joined = std::get_if<proto::Joined>(&message)) joined_ = *joined;
              refused_ |= std::holds_alternative<proto::Error>(message);
            }};

 private:
  const proto::Joined& visit(const auto&... requests) {
    refused_ = false;
    const ClientId client = host.connect();
    (host.request(client, requests), ...);
    host.end_tick();
    host.disconnect(client);
    host.end_tick();
    return joined_;
  }

  proto::Joined joined_;
  bool refused_ = false;
};

TEST_F(Storing, ExpiredInvitesAreDeletedAFewAtATime) {
  const Table game = add_room(true);
  for (int invite = 0; invite < 100; ++invite) add_room(false, 0);
  host.wait(rooms::kInviteLifetime);
  EXPECT_LT(count("SELECT count(*) FROM rooms"), 101);
  EXPECT_GT(count("SELECT count(*) FROM rooms"), 50);
  host.wait(1s);
  EXPECT_EQ(count("SELECT count(*) FROM rooms"), 1);
  EXPECT_EQ(count("SELECT count(*) FROM games"), 1);
  EXPECT_TRUE(is_stored(game));
}

TEST_F(Storing, ADamagedInviteStopsNeitherPlayNorTheDeletingOfOthers) {
  const Table first = add_room(false);
  for (int spacer = 0; spacer < 5; ++spacer) add_room(true);
  const Table damaged = add_room(false);
  for (int spacer = 0; spacer < 5; ++spacer) add_room(true);
  const Table last = add_room(false);
  const Table game = add_room(true);
  flip_page_of(damaged);
  ASSERT_THROW(is_stored(damaged), db::Error);

  host.wait(rooms::kInviteLifetime + 2min);
  EXPECT_FALSE(is_stored(first));
  EXPECT_FALSE(is_stored(last));
  EXPECT_TRUE(play(game, Side::black, "a1b2"));
}

TEST_F(Storing, ADamagedRoomKeepsItsPliesAndHoldsUpNoOther) {
  const Table healthy = add_room(true);
  add_room(true);
  const Table damaged = add_room(true);
  add_room(true);
  for (const Table& table : {damaged, healthy}) ASSERT_TRUE(play(table, Side::black, "a1b2"));
  flip_page_of(damaged);
  ASSERT_TRUE(play(healthy, Side::white, "a5b4"));

  host.wait(2min);
  EXPECT_EQ(count("SELECT count(*) FROM games WHERE moves = 'a1b2a5b4'"), 1);
  EXPECT_EQ(count("SELECT count(*) FROM journal"), 1);

  flip_page_of(damaged);
  EXPECT_EQ(host.stored_room(damaged.room)->current.game.ply(), 1);
}

TEST_F(Storing, ACheckWritesBackAnIdleDatabase) {
  const Table game = add_room(true);
  std::filesystem::remove_all(host.folder());
  EXPECT_TRUE(host.store().check());
  host.crash({});
  EXPECT_TRUE(is_stored(game));
}

TEST_F(Storing, AFailedReadIsAnErrorThatPasses) {
  const Table game = add_room(true);
  host.disk().fail_reads(true);
  EXPECT_FALSE(play(game, Side::black, "a1b2"));
  host.disk().fail_reads(false);
  EXPECT_TRUE(play(game, Side::black, "a1b2"));
}

}  // namespace
}  // namespace kono::testing
