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
#include "server/core/events.hpp"
#include "server/players/queries.hpp"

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

/// A session has said `hello`, and has been answered.
struct LoggedIn {
  const core::Session& session;
  PlayerId player;
};
/// The player's first connection has come, or their last has gone.
struct PresenceChanged {
  PlayerId player;
  bool online = false;
};
/// Wherever the player is shown, another name belongs there now. This also follows a merge and a removal.
struct Renamed {
  PlayerId player;
};
struct SignedOut {
  DeviceId device;
};
/// A listener that cannot move all of `from` to `into` sets the verdict.
struct MergeProposed {
  PlayerId from;
  PlayerId into;
  Answer<>& verdict;
};
/// All that was `from`'s must now become `into`'s.
struct Merged {
  PlayerId from;
  PlayerId into;
};
/// A listener does a short step of forgetting the player, and sets `unfinished` if it needs another.
struct Removing {
  PlayerId player;
  bool& unfinished;
};

using Events = core::Events<LoggedIn, PresenceChanged, Renamed, SignedOut, MergeProposed, Merged, Removing>;

/// The refusal of a merge that would hold up the server.
[[nodiscard]] Unexpected<proto::Error> history_too_long(std::size_t limit, std::string_view things);

class Players final : private core::Feature {
 public:
  explicit Players(core::Core& core) : core_{core} { core.add(*this); }

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Hello& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Rename& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::SignOut& request);

  [[nodiscard]] Events& events() { return events_; }

  /// Null without `hello`. Valid until the session is closed or signed out.
  [[nodiscard]] const Login* login_of(core::SessionId session) const;
  [[nodiscard]] std::optional<PlayerId> player_of(core::SessionId session) const;
  /// Refuses without `hello`.
  [[nodiscard]] Answer<Device> device_of(const core::Session& session) const;
  /// As `device_of`, and stores the player if they have so far only looked. `name` names one who has none.
  [[nodiscard]] Answer<Device> keep(const core::Session& session, const std::string& name = {});
  /// Whose a key is. It stores nothing.
  [[nodiscard]] Answer<Device> authenticate(std::string_view key);

  /// Nothing if the device is signed out or not stored.
  [[nodiscard]] std::optional<PlayerId> owner_of(DeviceId device);
  /// Never blank.
  [[nodiscard]] std::string name_of(PlayerId player, std::optional<GroupId> group = {});
  [[nodiscard]] proto::Devices devices_of(const Device& asker);

  [[nodiscard]] bool is_online(PlayerId player) const { return online_.contains(player); }
  /// Oldest first.
  [[nodiscard]] const std::vector<const core::Session*>& sessions_of(PlayerId player) const;
  /// To each of the player's connections, or to those of one of their devices.
  void send(PlayerId player, const proto::Message& message, std::optional<DeviceId> device = {});

  // The player of each of these must be stored.

  void rename(PlayerId player, const std::string& name);
  void set_alias(PlayerId player, GroupId group, const std::string& name);
  /// One short step of deleting a player. True once they are gone.
  [[nodiscard]] bool remove(PlayerId player);
  /// If the player has all the devices that they may, signs out the oldest one that is not connected.
  void make_room_for_device(PlayerId player);
  [[nodiscard]] Answer<> can_merge(PlayerId from, PlayerId into);
  /// `into` takes the name of `from` only if it has none.
  void merge(PlayerId from, PlayerId into);

 private:
  void session_closed(const core::Session& session) override { log_out(session.id); }

  [[nodiscard]] db::Database& database() { return core_.database(); }
  [[nodiscard]] std::string given_name(PlayerId player, std::optional<GroupId> group = {});
  [[nodiscard]] proto::Me me(const Device& device);
  void tell_new_name(PlayerId player);
  void sign_out(DeviceRecord device);
  void log_in(const core::Session& session, Login login);
  void log_out(core::SessionId session);

  core::Core& core_;
  Events events_;
  std::unordered_map<core::SessionId, Login> logins_;
  std::unordered_map<PlayerId, std::vector<const core::Session*>> online_;
};

}  // namespace kono::players
