#include "server/players/players.hpp"

#include <algorithm>
#include <utility>

namespace kono::players {
namespace {

using guard::Action;
using proto::Code;
using proto::refuse;

/// Each change of a player's games goes to all their connections, also when a timer or an opponent causes it.
constexpr std::size_t kMaxConnections = 32;
constexpr std::size_t kPlayerBytes = 512;

/// The ID is salted, so that nobody can search for a key that gives someone else's.
template <class Id>
Id derive_id(const std::string& salt, std::string_view purpose, std::string_view key) {
  std::uint64_t number = 0;
  for (const unsigned char byte : secrets::digest_of(secrets::derive_secret(salt + std::string{purpose}, key))) {
    number = number << 8U | byte;
  }
  return Id::from_number(number);
}

}  // namespace

Unexpected<proto::Error> history_too_long(std::size_t limit, std::string_view things) {
  return refuse(
      Code::not_allowed,
      Fault{
          fmt::format("The device that opened the link has over {} {}. Make the link there, and open it on the other.",
                      limit, things),
          Cause::long_history});
}

Answer<> Players::handle(core::Call& call, const proto::Hello& request) {
  const core::Session& session = call.session();
  if (logins_.contains(session.id)) {
    return refuse(Code::not_allowed, Cause::said_hello,
                  "This connection has said hello already. Open another for another player.");
  }
  return authenticate(request.key).and_then([&](const Device& device) -> Answer<> {
    if (core_.limiter().paces(session.address) && sessions_of(device.player).size() >= kMaxConnections) {
      return refuse(Code::rate_limited, Cause::many_connections,
                    "You have Kono open in too many places. Close some and try again.");
    }
    const bool is_stored = read_name(database(), device.player).has_value();
    proto::Me answer = me(device);
    if (answer.name.empty() && !is_stored) answer.name = request.name;
    call.reply(answer);
    if (is_stored && !is_online(device.player) && core_.can_write())
      write_activity(database(), device.player, core_.date());
    core_.on_failure([this, id = session.id] { log_out(id); });
    log_in(session, {device, secrets::digest_of(request.key), secrets::derive_secret("seats", request.key), answer.name,
                     request.device});
    events_.raise(LoggedIn{session, device.player});
    return {};
  });
}

Answer<> Players::handle(core::Call& call, const proto::Rename& request) {
  return core_.take(Action::player_change, call.session().address)
      .and_then([&] { return keep(call.session()); })
      .map([&](const Device& device) {
        rename(device.player, request.name);
        call.reply(me(device));
      });
}

Answer<> Players::handle(core::Call& call, const proto::SignOut& request) {
  return device_of(call.session()).and_then([&](const Device& asker) -> Answer<> {
    const auto id = DeviceId::parse(request.device);
    if (!id || (id != asker.id && owner_of(*id) != asker.player)) {
      return refuse(Code::not_found, Cause::no_device, "You have no such device. It may be signed out already.");
    }
    return keep(call.session()).map([&](const Device& /*asker*/) {
      if (const auto device = read_device(database(), *id)) sign_out(*device);
    });
  });
}

const Login* Players::login_of(core::SessionId session) const {
  const auto found = logins_.find(session);
  return found == logins_.end() ? nullptr : &found->second;
}

std::optional<PlayerId> Players::player_of(core::SessionId session) const {
  const Login* const login = login_of(session);
  return login != nullptr ? std::optional{login->device.player} : std::nullopt;
}

Answer<Device> Players::device_of(const core::Session& session) const {
  if (const Login* login = login_of(session.id)) return login->device;
  return refuse(Code::not_a_player, Cause::no_hello, "That request needs a player. Say hello first.");
}

Answer<Device> Players::keep(const core::Session& session, const std::string& name) {
  return device_of(session).and_then([&](const Device& device) -> Answer<Device> {
    if (const auto stored = read_name(database(), device.player)) {
      if (stored->empty() && !name.empty()) rename(device.player, name);
      write_activity(database(), device.player, core_.date());
      return device;
    }
    return core_.take(Action::new_player, session.address)
        .and_then([&] { return core_.take_storage(session.address, kPlayerBytes); })
        .map([&] {
          const Login& login = logins_.at(session.id);
          const std::string given = given_name(device.player);
          write_player(database(), device.player, given.empty() ? name : given, core_.date());
          write_device(database(), {device.id, login.key, device.player, login.label, core_.date()});
          return device;
        });
  });
}

Answer<Device> Players::authenticate(std::string_view key) {
  const std::string& salt = core_.store().secret();
  const auto id = derive_id<DeviceId>(salt, " device", key);
  const auto stored = read_device(database(), id);
  if (!stored) return Device{id, derive_id<PlayerId>(salt, " player", key)};
  if (stored->player && stored->key == secrets::digest_of(key)) return Device{id, *stored->player};
  return refuse(Code::signed_out, "This device was signed out. Make a new key, and link it if you want your games.");
}

std::optional<PlayerId> Players::owner_of(DeviceId device) {
  const auto stored = read_device(database(), device);
  return stored ? stored->player : std::nullopt;
}

std::string Players::name_of(PlayerId player, std::optional<GroupId> group) {
  return or_guest(given_name(player, group));
}

proto::Devices Players::devices_of(const Device& asker) {
  std::vector<DeviceRecord> records = read_devices(database(), asker.player);
  const auto& sessions = sessions_of(asker.player);
  if (records.empty()) {
    records.push_back({.id = asker.id,
                       .label = sessions.empty() ? "" : logins_.at(sessions.front()->id).label,
                       .added = core_.date()});
  }
  proto::Devices list;
  for (const DeviceRecord& record : records) {
    const auto is_it = [&](const core::Session* session) { return logins_.at(session->id).device.id == record.id; };
    list.devices.push_back({std::string{record.id.text()}, record.label, record.added.time_since_epoch(),
                            std::ranges::any_of(sessions, is_it)});
  }
  return list;
}

const std::vector<const core::Session*>& Players::sessions_of(PlayerId player) const {
  static const std::vector<const core::Session*> kNone;
  const auto found = online_.find(player);
  return found == online_.end() ? kNone : found->second;
}

void Players::send(PlayerId player, const proto::Message& message, std::optional<DeviceId> device) {
  if (!is_online(player)) return;
  const auto payload = core_.outbox().encode(message);
  for (const core::Session* session : sessions_of(player)) {
    if (!device || device == logins_.at(session->id).device.id) core_.outbox().post(session->id, payload);
  }
}

void Players::rename(PlayerId player, const std::string& name) {
  write_player(database(), player, name, core_.date());
  tell_new_name(player);
}

void Players::set_alias(PlayerId player, GroupId group, const std::string& name) {
  write_alias(database(), player, group, name);
  events_.raise(Renamed{player});
}

bool Players::remove(PlayerId player) {
  bool unfinished = false;
  events_.raise(Removing{player, unfinished});
  for (DeviceRecord& device : read_devices(database(), player)) sign_out(std::move(device));
  if (unfinished) return false;
  erase_player(database(), player);
  events_.raise(Renamed{player});
  return true;
}

void Players::make_room_for_device(PlayerId player) {
  std::vector<DeviceRecord> devices = read_devices(database(), player);
  if (devices.size() < proto::kMaxDevices) return;
  for (const core::Session* session : sessions_of(player)) {
    std::erase_if(devices, [&](const DeviceRecord& device) { return device.id == logins_.at(session->id).device.id; });
  }
  if (!devices.empty()) sign_out(std::move(devices.front()));
}

Answer<> Players::can_merge(PlayerId from, PlayerId into) {
  if (from == into) return refuse(Code::not_allowed, Cause::same_player, "These devices are one player already.");
  const auto devices = [&](PlayerId player) {
    return std::max<std::size_t>(read_devices(database(), player).size(), player == from);
  };
  if (devices(from) + devices(into) > proto::kMaxDevices) {
    return refuse(Code::not_allowed, Cause::many_devices, "A player has {} devices at most. Sign one out first.",
                  proto::kMaxDevices);
  }
  Answer<> verdict;
  events_.raise(MergeProposed{from, into, verdict});
  return verdict;
}

void Players::merge(PlayerId from, PlayerId into) {
  const bool comes_online = is_online(from) && !is_online(into);
  if (given_name(into).empty()) write_player(database(), into, given_name(from), core_.date());
  move_player(database(), from, into);
  erase_player(database(), from);
  for (const core::Session* session : std::vector{sessions_of(from)}) {
    logins_.at(session->id).device.player = into;
    online_[into].push_back(session);
    core_.on_failure([this, id = session->id] {
      log_out(id);
      core_.disconnect(id);
    });
  }
  online_.erase(from);
  events_.raise(Merged{from, into});
  tell_new_name(into);
  if (comes_online) events_.raise(PresenceChanged{into, true});
}

std::string Players::given_name(PlayerId player, std::optional<GroupId> group) {
  if (auto stored = read_name(database(), player, group)) return std::move(*stored);
  for (const core::Session* session : sessions_of(player)) {
    if (const std::string& name = logins_.at(session->id).name; !name.empty()) return name;
  }
  return "";
}

proto::Me Players::me(const Device& device) {
  return {std::string{device.player.text()}, given_name(device.player), std::string{device.id.text()}};
}

void Players::tell_new_name(PlayerId player) {
  for (const core::Session* session : sessions_of(player))
    core_.outbox().post(session->id, me(logins_.at(session->id).device));
  events_.raise(Renamed{player});
}

/// The row stays, without its label, so that the key is refused for good.
void Players::sign_out(DeviceRecord device) {
  const std::optional<PlayerId> player = std::exchange(device.player, std::nullopt);
  device.label.clear();
  write_device(database(), device);
  events_.raise(SignedOut{device.id});
  for (const core::Session* session : std::vector{sessions_of(*player)}) {
    if (logins_.at(session->id).device.id != device.id) continue;
    core_.disconnect(session->id);
    log_out(session->id);
  }
}

void Players::log_in(const core::Session& session, Login login) {
  const PlayerId player = login.device.player;
  logins_.emplace(session.id, std::move(login));
  std::vector<const core::Session*>& sessions = online_[player];
  sessions.push_back(&session);
  if (sessions.size() == 1) events_.raise(PresenceChanged{player, true});
}

void Players::log_out(core::SessionId session) {
  const auto login = logins_.extract(session);
  if (!login) return;
  const PlayerId player = login.mapped().device.player;
  std::erase_if(online_.at(player), [&](const core::Session* each) { return each->id == session; });
  if (!online_.at(player).empty()) return;
  online_.erase(player);
  events_.raise(PresenceChanged{player, false});
}

}  // namespace kono::players
