#include "client/console/profile/saved_data.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/names.hpp"

namespace kono::console {
namespace {

using Json = nlohmann::json;

/// Adding a field needs no new version; changing the meaning of one does.
constexpr std::uint64_t kVersion = 1;
constexpr std::uint64_t kSecondsInAWeek = 7 * 24 * 60 * 60;

// These read a missing or mistyped value as empty, and never copy a tree, which would recurse as deep as it goes.

const Json& member(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

const Json::array_t& items(const Json& object, const char* key) {
  static const Json::array_t kNone;
  const Json& list = member(object, key);
  return list.is_array() ? list.get_ref<const Json::array_t&>() : kNone;
}

std::string text_of(const Json& json) { return json.is_string() ? json.get_ref<const std::string&>() : ""; }

std::string text_at(const Json& object, const char* key) { return text_of(member(object, key)); }

std::uint64_t count_at(const Json& object, const char* key) {
  const Json& json = member(object, key);
  return json.is_number_unsigned() ? json.get<std::uint64_t>() : 0;
}

bool flag_at(const Json& object, const char* key, bool otherwise) {
  const Json& json = member(object, key);
  return json.is_boolean() ? json.get<bool>() : otherwise;
}

}  // namespace

void SavedSeat::mark_missing(std::chrono::system_clock::time_point today) {
  const std::uint64_t seconds = std::chrono::floor<std::chrono::seconds>(today).time_since_epoch().count();
  if (missing_since == 0) missing_since = seconds;
  if (seconds >= missing_since + kSecondsInAWeek) finished = true;
}

bool SavedSeat::is_at(const Address& address) const {
  if (room != address.room) return false;
  const auto invited = parse_address(invite);
  return same_server(server, address.server) || (invited && same_server(invited->server, address.server));
}

SavedSeat* SavedData::find(const Address& link) {
  const auto seat =
      std::ranges::find_if(seats, [&](const SavedSeat& each) { return each.token == link.token && each.is_at(link); });
  return seat == seats.end() ? nullptr : &*seat;
}

void SavedData::keep(const SavedSeat& seat) {
  // A player has one seat in a room, whichever token the server gives for it.
  std::erase_if(seats, [&](const SavedSeat& old) {
    return old.token == seat.token ||
           (old.owner == Owner::player && seat.owner == Owner::player && old.is_at({seat.server, seat.room}));
  });
  if (seats.size() >= kMaxSeats) {
    const auto spare = std::find_if(seats.rbegin(), seats.rend(), std::mem_fn(&SavedSeat::finished));
    seats.erase(std::prev(spare == seats.rend() ? seats.end() : spare.base()));
  }
  seats.insert(seats.begin(), seat);
}

Expected<SavedData, Unreadable> read_saved_data(std::string_view text) {
  const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  const std::uint64_t version = count_at(json, "version");
  if (version > kVersion) return Unexpected<Unreadable>(Unreadable::newer);
  if (version < 1 || !member(json, "seats").is_array()) return Unexpected<Unreadable>(Unreadable::damaged);

  SavedData saved;
  saved.name = text_at(json, "name");
  if (const auto last = parse_address(text_at(json, "last_server"))) saved.last_server = last->server;
  saved.bell = flag_at(json, "bell", saved.bell);
  saved.warnings = flag_at(json, "warnings", saved.warnings);
  for (const Json& entry : items(json, "tickets")) saved.tickets[text_at(entry, "server")] = text_at(entry, "ticket");
  for (const Json& entry : items(json, "seats")) {
    const auto address = parse_address(text_at(entry, "server"));
    if (!address || text_at(entry, "room").empty() || text_at(entry, "token").empty()) {
      return Unexpected<Unreadable>(Unreadable::damaged);
    }
    saved.seats.push_back({.server = address->server,
                           .room = text_at(entry, "room"),
                           .token = text_at(entry, "token"),
                           .invite = text_at(entry, "invite"),
                           .side = from_name<Side>(text_at(entry, "side")).value_or(Side::black),
                           .name = text_at(entry, "name"),
                           .opponent = text_at(entry, "opponent"),
                           .finished = flag_at(entry, "finished", false),
                           .missing_since = count_at(entry, "missing_since"),
                           .owner = from_name<Owner>(text_at(entry, "owner")).value_or(Owner::unknown)});
  }
  return saved;
}

std::string write_saved_data(const SavedData& saved) {
  Json json;
  json["version"] = kVersion;
  json["name"] = saved.name;
  if (saved.last_server) json["last_server"] = saved.last_server->url();
  json["bell"] = saved.bell;
  json["warnings"] = saved.warnings;
  Json& tickets = json["tickets"] = Json::array();
  for (const auto& [server, ticket] : saved.tickets) {
    Json& entry = tickets.emplace_back();
    entry["server"] = server;
    entry["ticket"] = ticket;
  }
  Json& seats = json["seats"] = Json::array();
  for (const SavedSeat& seat : saved.seats) {
    Json& entry = seats.emplace_back();
    entry["server"] = seat.server.url();
    entry["room"] = seat.room;
    entry["token"] = seat.token;
    entry["invite"] = seat.invite;
    entry["side"] = std::string(name_of(seat.side));
    entry["name"] = seat.name;
    entry["opponent"] = seat.opponent;
    entry["finished"] = seat.finished;
    if (seat.missing_since != 0) entry["missing_since"] = seat.missing_since;
    if (seat.owner != Owner::unknown) entry["owner"] = std::string(name_of(seat.owner));
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace kono::console
