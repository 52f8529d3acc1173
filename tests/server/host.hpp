// The real core and features on the real store, with no network: time, chance, the disk and crashes are the test's to
// command.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <random>

#include "server/app/features.hpp"
#include "server/db/store.hpp"
#include "tests/common/scratch_folder.hpp"
#include "tests/server/disk.hpp"
#include "tests/server/fake_sender.hpp"

namespace kono::testing {

using core::Millis;

/// Unlike a session's, it is not used again after a restart.
enum class ClientId : std::uint64_t {};

/// A bug planted in the database, to show that it would be caught.
enum class Flaw : std::uint8_t {
  none,
  drops_journalled_moves,
  stores_clocks_a_second_short,
  keeps_old_names,
};

class Host final : private rooms::Bots, private secrets::Entropy {
 public:
  using Listener = std::function<void(ClientId, const proto::Message&, const proto::RequestId&)>;

  Host(std::uint64_t seed, Listener listener, Flaw flaw = Flaw::none,
       guard::Limits limits = {.messages_per_second = 0});
  ~Host() override;

  [[nodiscard]] ClientId connect(std::string_view address = "192.0.2.1");
  void disconnect(ClientId client);
  /// False once either end has closed it.
  [[nodiscard]] bool is_connected(ClientId client) const;
  /// Joins the present tick, which `end_tick` or `wait` ends.
  void request(ClientId client, const proto::Request& request, const proto::RequestId& id = {});
  /// Gives the oldest waiting bot's answer: a random move, or to a draw either reply unless one is given.
  void answer_for_bot(std::optional<bool> accepts_draw = {});
  void end_tick();

  /// Lets a moment pass inside the present tick, as it does between two requests. Timers that are due fire in it.
  void linger(Millis span);
  /// Wakes the core at each of its deadlines on the way.
  void wait(Millis span);
  /// As when a laptop's lid is closed: no deadline is kept.
  void sleep(Millis span);
  /// As `kill -9`, some writes into the present tick's commit, and a new start after `downtime`.
  void crash(Millis downtime, int writes = 0);
  void restart(Millis downtime);

  [[nodiscard]] bool can_write() const { return core_->can_write(); }
  [[nodiscard]] app::Features& features() { return *features_; }
  [[nodiscard]] rooms::Rooms& rooms() { return features_->rooms; }
  [[nodiscard]] db::Store& store() { return *store_; }
  [[nodiscard]] db::Database& database() { return store_->database(); }
  /// As the database and the journal have it, whatever is in memory.
  [[nodiscard]] std::optional<rooms::RoomRecord> stored_room(std::string_view code);
  [[nodiscard]] FakeSender& sender() { return sender_; }
  [[nodiscard]] core::Uptime now() const { return core_->now(); }
  [[nodiscard]] Disk& disk() { return disk_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  /// All the time so far, and the part of it in which the server was up, awake and able to write.
  [[nodiscard]] Millis elapsed() const { return elapsed_; }
  [[nodiscard]] Millis chargeable() const { return chargeable_; }
  /// Rises with every crash, restart, and failed read or write.
  [[nodiscard]] long upsets() const { return starts_ + disk_.failures(); }

 private:
  struct Client final : core::Connection {
    Client(Host& its_host, ClientId its_id) : host{its_host}, id{its_id} {}
    void send(std::string_view text) override;
    void close_for_restart() override { closed = true; }

    Host& host;
    ClientId id;
    const core::Session* session = nullptr;
    bool closed = false;
  };

  std::optional<proto::Error> why_unavailable(BotLevel, Variant) override { return {}; }
  void ask(rooms::BotQuestion question) override { questions_.push_back(std::move(question)); }
  result_type operator()() override { return random_(); }

  [[nodiscard]] core::Instant instant() const;
  void start(Millis downtime);

  std::mt19937_64 random_;
  Listener listener_;
  Flaw flaw_;
  guard::Limiter limiter_;
  ScratchFolder folder_;
  Disk disk_;
  FakeSender sender_;
  std::optional<db::Store> store_;
  http::Links links_;
  std::map<ClientId, Client> clients_;
  std::optional<core::Core> core_;
  std::optional<app::Features> features_;
  std::deque<rooms::BotQuestion> questions_;
  Millis elapsed_{};
  Millis chargeable_{};
  std::uint64_t connections_ = 0;
  long starts_ = 0;
  bool dead_ = false;
};

}  // namespace kono::testing
