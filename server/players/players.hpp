// The players feature: which device each session is, whose that is, and what they are called.
//
// A key that the database does not know is a new player, whose ID is worked out from it. So nothing is stored until
// they do something that lasts, and only those who are online are in memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/core/core.hpp"
#include "server/guard/limiter.hpp"
#include "server/players/repository.hpp"

namespace kono::players {

using core::Answer;

/// A device that is signed in.
struct Device {
  DeviceId id;
  PlayerId player;
};

/// What a session said in `hello`.
struct Login {
  Device device;
  secrets::Digest key{};
  std::string secret;  ///< Derived from the key and never stored. The device's seat tokens are made from it.
  std::string name;    ///< Counts only while the player is not stored.
  std::string label;
};

/// Hears of changes before the commit, so that what it stores about one is stored together with it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The player's first connection has come, or their last has gone.
  virtual void presence_changed(PlayerId /*player*/) {}
  virtual void renamed(PlayerId /*player*/) {}
  virtual void signed_out(DeviceId /*device*/) {}
  [[nodiscard]] virtual Answer<> can_merge(PlayerId /*from*/, PlayerId /*into*/) { return {}; }
  /// All that was `from`'s is now `into`'s, and `from` is no more.
  virtual void merged(PlayerId /*from*/, PlayerId /*into*/) {}
  /// Comes while the player's name can still be read, and before their devices are signed out.
  virtual void removed(PlayerId /*player*/) {}
};

/// A blank name becomes "Guest".
[[nodiscard]] inline std::string name_or_guest(const std::string& name) { return name.empty() ? "Guest" : name; }

class Players final : private core::Feature {
 public:
  Players(core::Core& core, Repository& repository, guard::Limiter& limiter);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Hello& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Rename& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::SignOut& request);

  /// The observer must last until the final tick has ended.
  void listen(Observer& observer) { observers_.push_back(&observer); }

  /// Null without `hello`. Valid until the session is closed or signed out.
  [[nodiscard]] const Login* login_of(core::SessionId session) const;
  /// Refuses without `hello`.
  [[nodiscard]] Answer<Device> device_of(const core::Session& session) const;
  /// As `device_of`, and stores the player if they have so far only looked. `name` names one who has none.
  [[nodiscard]] Answer<Device> keep(const core::Session& session, const std::string& name = {});
  /// Whose a key is. It stores nothing.
  [[nodiscard]] Answer<Device> authenticate(std::string_view key);
  /// Nothing if the device is signed out or not stored.
  [[nodiscard]] std::optional<PlayerId> owner_of(DeviceId device);

  /// Never blank.
  [[nodiscard]] std::string name_of(PlayerId player) { return name_or_guest(given_name(player)); }
  [[nodiscard]] proto::Devices devices_of(const Device& asker);
  [[nodiscard]] bool is_online(PlayerId player) const { return online_.contains(player); }
  /// Oldest first.
  [[nodiscard]] const std::vector<const core::Session*>& sessions_of(PlayerId player) const;
  /// To each of the player's connections.
  void send(PlayerId player, const proto::Message& message);

  /// False if no such player is stored.
  bool rename(PlayerId player, const std::string& name);
  void remove(PlayerId player);
  /// If the player has all the devices that they may, signs out the oldest one that is not connected.
  void make_room_for_device(PlayerId player);
  [[nodiscard]] Answer<> can_merge(PlayerId from, PlayerId into);
  /// Both must be stored. `into` takes `from`'s name only if it has none.
  void merge(PlayerId from, PlayerId into);

 private:
  void reload() override;
  void tick_ended() override;
  void session_closed(const core::Session& session) override { log_out(session); }

  [[nodiscard]] std::string given_name(PlayerId player);
  [[nodiscard]] proto::Me me(const Device& device);
  [[nodiscard]] Answer<> take(guard::Action action, const core::Session& session);
  void announce(PlayerId player);
  void sign_out(DeviceRecord device);
  void log_in(const core::Session& session, Login login);
  void log_out(const core::Session& session);
  void report_presence(PlayerId player);

  core::Core& core_;
  Repository& repository_;
  guard::Limiter& limiter_;
  std::vector<Observer*> observers_;
  std::unordered_map<core::SessionId, Login> logins_;
  std::unordered_map<PlayerId, std::vector<const core::Session*>> online_;

  // What a failed commit must put right, since it cannot be read from the database.
  std::vector<core::SessionId> greeted_in_tick_;
  std::vector<core::SessionId> merged_in_tick_;
  std::vector<core::SessionId> unanswered_;  ///< Their `me` was dropped, so they may say `hello` again.
};

}  // namespace kono::players
