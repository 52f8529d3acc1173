// The real hall on the real store, with no network: time, chance, the disk and crashes are the test's to command.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <random>

#include "server/rooms/hall.hpp"
#include "server/store/store.hpp"
#include "tests/common/scratch_folder.hpp"
#include "tests/server/disk.hpp"

namespace kono::testing {

using rooms::ClientId;
using rooms::Millis;

/// A bug planted between the hall and the store, to show that it would be caught.
enum class Flaw : std::uint8_t {
  none,
  sends_whether_or_not_committed,
  stores_clocks_a_second_short,
};

class Host final : private rooms::Delivery, private rooms::Bots, private secrets::Entropy {
 public:
  using Listener = std::function<void(ClientId, const proto::Message&)>;

  Host(std::uint64_t seed, Listener listener, Flaw flaw = Flaw::none);
  ~Host() override;

  [[nodiscard]] ClientId connect();
  void disconnect(ClientId client);
  /// Joins the present turn, which `end_turn` or the passing of time ends.
  void request(ClientId client, const proto::Request& request);
  /// Gives the oldest waiting bot's answer: a random move, or to a draw either reply.
  void answer_for_bot();
  void end_turn();

  /// Wakes the hall at each of its deadlines on the way.
  void wait(Millis span);
  /// As when a laptop's lid is closed: no deadline is kept.
  void sleep(Millis span);
  /// As `kill -9`, some writes into the present turn's commit, and a new start after `downtime`.
  void crash(Millis downtime, int writes = 0);
  void restart(Millis downtime);

  [[nodiscard]] rooms::Hall& hall() { return *hall_; }
  [[nodiscard]] rooms::Storage& storage() { return *store_; }
  [[nodiscard]] Disk& disk() { return disk_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  /// All the time so far, and the part of it in which the server was up, awake and able to write.
  [[nodiscard]] Millis elapsed() const { return elapsed_; }
  [[nodiscard]] Millis chargeable() const { return chargeable_; }
  /// Rises with every crash, restart and failed write.
  [[nodiscard]] long upsets() const { return starts_ + disk_.failures(); }

 private:
  void send(ClientId client, std::string_view text) override;
  void hang_up(ClientId client) override;
  std::optional<proto::Error> obstacle(BotLevel, Variant) override { return {}; }
  void ask(rooms::BotQuestion question) override { questions_.push_back(std::move(question)); }
  result_type operator()() override { return random_(); }

  [[nodiscard]] rooms::Instant instant() const;
  void start(Millis downtime);

  std::mt19937_64 random_;
  Listener listener_;
  Flaw flaw_;
  ScratchFolder folder_;
  Disk disk_;
  std::optional<store::Store> store_;
  std::unique_ptr<rooms::Storage> flawed_;
  std::optional<rooms::Hall> hall_;
  std::deque<rooms::BotQuestion> questions_;
  Millis elapsed_{};
  Millis chargeable_{};
  std::uint64_t clients_ = 0;
  long starts_ = 0;
  bool dead_ = false;
};

}  // namespace kono::testing
