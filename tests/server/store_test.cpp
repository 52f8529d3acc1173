// The store by itself: housekeeping, damaged pages and failed reads.

#include "server/db/store.hpp"

#include <fstream>
#include <random>

#include <gtest/gtest.h>

#include "server/system/log.hpp"
#include "tests/common/boards.hpp"
#include "tests/common/scratch_folder.hpp"
#include "tests/server/disk.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using rooms::RoomRecord;

constexpr rooms::WallTime kStart{1000h};
constexpr rooms::WallTime kLater = kStart + 1h;

class Storing : public ::testing::Test, private secrets::Entropy {
 protected:
  Storing() {
    log::set_level(log::Level::off);
    start();
  }

  void start() { store.emplace(folder.path(), db::Sync::normal, static_cast<secrets::Entropy&>(*this)); }

  /// A room that is not full is an invite. The padding gives its row a page to itself.
  RoomRecord add_room(bool full, std::size_t padding = 3000) {
    RoomRecord room{.code = rooms::RoomCode::random(*this), .current = {.id = rooms::GameId::random(*this)}};
    room.salt = "salt of " + std::string{room.code.text()} + std::string(padding, '.');
    room.current.players.black = rooms::Entrant{"Ana", {}};
    if (full) room.current.players.white = rooms::Entrant{"Ben", {}};
    save(room);
    return room;
  }

  bool commit(const rooms::Changes& changes, rooms::WallTime now) {
    return store->transaction([&] { store->rooms().write(changes, now); })
        .map([&] { store->rooms().committed(changes, now); })
        .has_value();
  }

  void save(const RoomRecord& room) { EXPECT_TRUE(commit({.rooms = {&room}}, kStart)); }

  void play(RoomRecord& room, std::string_view text, rooms::WallTime now) {
    EXPECT_TRUE(commit({.plies = {{room.code, ++room.rev, move(text), {}}}}, now));
  }

  void sweep() {
    while (store->rooms().delete_unused(kLater)) continue;
  }

  bool is_stored(const RoomRecord& room) { return store->rooms().load_room(room.code).value().has_value(); }
  std::size_t plies_in(const RoomRecord& room) {
    return store->rooms().load_room(room.code).value()->current.game.moves().size();
  }
  db::Database database() { return {db::database_in(folder.path()), db::Database::Access::write}; }

  /// Crashes, inverts the first byte of the page that holds the room's row, and starts again. Twice undoes it.
  void flip_page_of(const RoomRecord& room) {
    store.reset();
    // Only a database too large to be checked at start can be in use while damaged.
    database().script(
        "CREATE TABLE IF NOT EXISTS ballast AS SELECT zeroblob(9000000); PRAGMA wal_checkpoint(TRUNCATE)");
    const auto page_size = static_cast<std::size_t>(database().integer("PRAGMA page_size"));
    std::fstream file{db::database_in(folder.path()), std::ios::in | std::ios::out | std::ios::binary};
    std::string bytes(std::size_t{1} << 20, '\0');
    file.read(bytes.data(), std::ssize(bytes));
    const std::size_t page = bytes.rfind(room.salt) / page_size * page_size;
    file.seekp(static_cast<std::streamoff>(page)).put(static_cast<char>(~bytes.at(page))).flush();
    start();
  }

  ScratchFolder folder;
  Disk disk;
  std::optional<db::Store> store;

 private:
  result_type operator()() override { return random_(); }

  std::mt19937_64 random_{1};
};

TEST_F(Storing, ExpiredInvitesAreDeletedAFewAtATime) {
  const RoomRecord game = add_room(true);
  for (int invite = 0; invite < 300; ++invite) add_room(false, 0);
  ASSERT_TRUE(store->rooms().delete_unused(kLater));
  const std::int64_t left = database().integer("SELECT count(*) FROM rooms");
  EXPECT_GT(left, 200);

  ASSERT_TRUE(store->rooms().delete_unused(kLater));
  EXPECT_LT(database().integer("SELECT count(*) FROM rooms"), left);
  sweep();
  EXPECT_EQ(database().integer("SELECT count(*) FROM rooms"), 1);
  EXPECT_EQ(database().integer("SELECT count(*) FROM games"), 1);
  EXPECT_TRUE(is_stored(game));
}

TEST_F(Storing, ADamagedInviteStopsNeitherPlayNorTheDeletingOfOthers) {
  const RoomRecord first = add_room(false);
  for (int spacer = 0; spacer < 5; ++spacer) add_room(true);
  const RoomRecord damaged = add_room(false);
  for (int spacer = 0; spacer < 5; ++spacer) add_room(true);
  const RoomRecord last = add_room(false);
  RoomRecord game = add_room(true);
  flip_page_of(damaged);
  ASSERT_FALSE(store->rooms().load_room(damaged.code));

  sweep();
  EXPECT_FALSE(is_stored(first));
  EXPECT_FALSE(is_stored(last));
  play(game, "a1b2", kLater);
}

TEST_F(Storing, ADamagedRoomKeepsItsPliesAndHoldsUpNoOther) {
  RoomRecord healthy = add_room(true);
  add_room(true);
  RoomRecord damaged = add_room(true);
  RoomRecord damaged_before_start = add_room(true);
  play(damaged_before_start, "a1b2", kStart);
  flip_page_of(damaged);
  flip_page_of(damaged_before_start);

  play(healthy, "a1b2", kStart);
  play(damaged, "a1b2", kStart);
  play(healthy, "a5b4", kLater);
  EXPECT_EQ(database().integer("SELECT rev FROM rooms WHERE code = ?", healthy.code.text()), 2);
  play(damaged, "a5b4", kLater);
  ASSERT_TRUE(store->close(kLater));
  EXPECT_EQ(database().integer("SELECT count(*) FROM journal"), 3);

  flip_page_of(damaged);
  flip_page_of(damaged_before_start);
  EXPECT_EQ(plies_in(healthy), 2U);
  EXPECT_EQ(plies_in(damaged), 2U);
  EXPECT_EQ(plies_in(damaged_before_start), 1U);
}

TEST_F(Storing, ACheckWritesBackAnIdleDatabase) {
  const RoomRecord game = add_room(true);
  std::filesystem::remove_all(folder.path());
  EXPECT_TRUE(store->check());
  start();
  EXPECT_TRUE(is_stored(game));
}

TEST_F(Storing, AFailedReadIsAnErrorThatPasses) {
  const RoomRecord game = add_room(true);
  ASSERT_TRUE(is_stored(game));
  disk.fail_reads(true);
  EXPECT_FALSE(store->rooms().load_room(game.code));
  EXPECT_FALSE(commit({.rooms = {&game}}, kStart));
  disk.fail_reads(false);
  EXPECT_TRUE(is_stored(game));
  save(game);
}

}  // namespace
}  // namespace kono::testing
