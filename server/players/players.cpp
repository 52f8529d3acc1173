#include "server/players/players.hpp"

#include <algorithm>
#include <utility>

namespace kono::players {
namespace {

using guard::Action;
using proto::Code;
using proto::refuse;

/// Of one player. Each change of their games goes to all of these, also when a timer or an opponent causes it.
constexpr std::size_t kMaxConnections = 32;

/// Salted, so that nobody can search for a key that gives someone else's ID.
template <class Id>
Id derive_id(const std::string& salt, std::string_view purpose, std::string_view key) {
  std::uint64_t number = 0;
  for (const unsigned char byte : secrets::digest_of(secrets::derive_secret(salt + std::string{purpose}, key))) {
    number = number << 8U | byte;
  }
  return Id::from_number(number);
}

}  // namespace

Players::Players(core::Core& core, Repository& repository, guard::Limiter& limiter)
    : core_{core}, repository_{repository}, limiter_{limiter} {
  core.add(*this);
}

Answer<> Players::handle(core::Call& call, const proto::Hello& request) {
  const core::Session& session = call.session();
  if (logins_.contains(session.id) && std::erase(unanswered_, session.id) == 0) {
    return refuse(Code::not_allowed, "This connection has said hello already. Open another for another player.");
  }
  return authenticate(request.key).and_then([&](const Device& device) -> Answer<> {
    if (limiter_.paces(session.address) && sessions_of(device.player).size() >= kMaxConnections) {
      return refuse(Code::rate_limited, "You have Kono open in too many places. Close some and try again.");
    }
    proto::Me answer = me(device);
    if (answer.name.empty() && !repository_.name_of(device.player)) answer.name = request.name;
    call.reply(answer);
    log_out(session);
    log_in(session, {device, secrets::digest_of(request.key), secrets::derive_secret("seats", request.key), answer.name,
                     request.device});
    greeted_in_tick_.push_back(session.id);
    return {};
  });
}

Answer<> Players::handle(core::Call& call, const proto::Rename& request) {
  return take(Action::player_change, call.session())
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
      return refuse(Code::not_found, "You have no such device. It may be signed out already.");
    }
    return keep(call.session()).map([&](const Device& /*asker*/) {
      if (const auto device = repository_.find_device(*id)) sign_out(*device);
    });
  });
}

const Login* Players::login_of(core::SessionId session) const {
  const auto found = logins_.find(session);
  return found == logins_.end() ? nullptr : &found->second;
}

Answer<Device> Players::device_of(const core::Session& session) const {
  if (const Login* login = login_of(session.id)) return login->device;
  return refuse(Code::not_a_player, "That request needs a player. Say hello first.");
}

Answer<Device> Players::keep(const core::Session& session, const std::string& name) {
  return device_of(session).and_then([&](const Device& device) -> Answer<Device> {
    if (const auto stored = repository_.name_of(device.player)) {
      if (stored->empty() && !name.empty()) rename(device.player, name);
      return device;
    }
    return take(Action::new_player, session).map([&] {
      const Login& login = logins_.at(session.id);
      const std::string given = given_name(device.player);
      repository_.write_player(device.player, given.empty() ? name : given, core_.date());
      repository_.write_device({device.id, login.key, device.player, login.label, core_.date()});
      return device;
    });
  });
}

Answer<Device> Players::authenticate(std::string_view key) {
  const auto id = derive_id<DeviceId>(repository_.salt(), " device", key);
  const auto stored = repository_.find_device(id);
  if (!stored) return Device{id, derive_id<PlayerId>(repository_.salt(), " player", key)};
  if (stored->player && stored->key == secrets::digest_of(key)) return Device{id, *stored->player};
  return refuse(Code::signed_out, "This device was signed out. Make a new key, and link it if you want your games.");
}

std::optional<PlayerId> Players::owner_of(DeviceId device) {
  const auto stored = repository_.find_device(device);
  return stored ? stored->player : std::nullopt;
}

proto::Devices Players::devices_of(const Device& asker) {
  std::vector<DeviceRecord> records = repository_.devices_of(asker.player);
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

void Players::send(PlayerId player, const proto::Message& message) {
  if (!is_online(player)) return;
  const auto payload = core_.outbox().encode(message, {});
  for (const core::Session* session : sessions_of(player)) core_.outbox().post(session->id, payload);
}

bool Players::rename(PlayerId player, const std::string& name) {
  if (!repository_.name_of(player)) return false;
  repository_.write_player(player, name, core_.date());
  announce(player);
  for (Observer* observer : observers_) observer->renamed(player);
  return true;
}

void Players::remove(PlayerId player) {
  for (Observer* observer : observers_) observer->removed(player);
  for (DeviceRecord& device : repository_.devices_of(player)) sign_out(std::move(device));
  repository_.delete_player(player);
}

void Players::make_room_for_device(PlayerId player) {
  std::vector<DeviceRecord> devices = repository_.devices_of(player);
  if (devices.size() < proto::kMaxDevices) return;
  for (const core::Session* session : sessions_of(player)) {
    std::erase_if(devices, [&](const DeviceRecord& device) { return device.id == logins_.at(session->id).device.id; });
  }
  if (!devices.empty()) sign_out(std::move(devices.front()));
}

Answer<> Players::can_merge(PlayerId from, PlayerId into) {
  if (from == into)
    return refuse(Code::not_allowed, Fault{"These devices are one player already.", Cause::same_player});
  if (repository_.devices_of(from).size() + repository_.devices_of(into).size() > proto::kMaxDevices) {
    return refuse(
        Code::not_allowed,
        fault(Cause::many_devices, "A player has {} devices at most. Sign one out first.", proto::kMaxDevices).value());
  }
  for (Observer* observer : observers_) {
    if (auto allowed = observer->can_merge(from, into); !allowed) return allowed;
  }
  return {};
}

void Players::merge(PlayerId from, PlayerId into) {
  const bool takes_name = given_name(into).empty();
  if (takes_name) repository_.write_player(into, given_name(from), core_.date());
  for (DeviceRecord& device : repository_.devices_of(from)) {
    device.player = into;
    repository_.write_device(device);
  }
  repository_.delete_player(from);
  if (auto moved = online_.extract(from)) {
    for (const core::Session* session : moved.mapped()) {
      logins_.at(session->id).device.player = into;
      online_[into].push_back(session);
      merged_in_tick_.push_back(session->id);
    }
  }
  announce(into);
  for (Observer* observer : observers_) {
    observer->merged(from, into);
    if (takes_name) observer->renamed(into);
  }
  report_presence(into);
}

void Players::reload() {
  for (const core::SessionId session : greeted_in_tick_) {
    if (logins_.contains(session)) unanswered_.push_back(session);
  }
  for (const core::SessionId session : merged_in_tick_) core_.disconnect(session);
}

void Players::tick_ended() {
  greeted_in_tick_.clear();
  merged_in_tick_.clear();
}

std::string Players::given_name(PlayerId player) {
  if (auto stored = repository_.name_of(player)) return std::move(*stored);
  for (const core::Session* session : sessions_of(player)) {
    if (const std::string& name = logins_.at(session->id).name; !name.empty()) return name;
  }
  return "";
}

proto::Me Players::me(const Device& device) {
  return {std::string{device.player.text()}, given_name(device.player), std::string{device.id.text()}};
}

Answer<> Players::take(Action action, const core::Session& session) {
  return limiter_.take(action, session.address, core_.instant().steady);
}

void Players::announce(PlayerId player) {
  proto::Me message = me({.player = player});
  for (const core::Session* session : sessions_of(player)) {
    message.device = logins_.at(session->id).device.id.text();
    core_.outbox().post(session->id, core_.outbox().encode(message, {}));
  }
}

/// The row stays, without its label, so that the key is refused for good.
void Players::sign_out(DeviceRecord device) {
  const std::optional<PlayerId> player = std::exchange(device.player, std::nullopt);
  device.label.clear();
  repository_.write_device(device);
  for (Observer* observer : observers_) observer->signed_out(device.id);
  for (const core::Session* session : std::vector{sessions_of(*player)}) {
    if (logins_.at(session->id).device.id != device.id) continue;
    log_out(*session);
    core_.disconnect(session->id);
  }
}

void Players::log_in(const core::Session& session, Login login) {
  const PlayerId player = login.device.player;
  logins_.emplace(session.id, std::move(login));
  std::vector<const core::Session*>& sessions = online_[player];
  sessions.push_back(&session);
  if (sessions.size() == 1) report_presence(player);
}

void Players::log_out(const core::Session& session) {
  const auto login = logins_.extract(session.id);
  if (!login) return;
  std::erase(unanswered_, session.id);
  const PlayerId player = login.mapped().device.player;
  std::erase(online_.at(player), &session);
  if (!online_.at(player).empty()) return;
  online_.erase(player);
  report_presence(player);
}

void Players::report_presence(PlayerId player) {
  for (Observer* observer : observers_) core_.require([&] { observer->presence_changed(player); });
}

}  // namespace kono::players
