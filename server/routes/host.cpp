// The routes under /api/host/, which need the host's key.
#include "server/routes/host.hpp"

#include <algorithm>

#include <fmt/chrono.h>

#include "common/number.hpp"
#include "common/text.hpp"
#include "proto/codec.hpp"
#include "server/routes/handlers.hpp"
#include "server/system/log.hpp"

namespace kono::routes {
namespace {

namespace fs = std::filesystem;
using core::Answer;
using host::ClubId;
using host::PlayerId;
using host::RoomCode;
using http::Exchange;
using proto::Code;
using proto::refuse;

using HostHandler = Answer<>(const HostServices& services, const Exchange& exchange);

Unexpected<proto::Error> bad_parameter(std::string_view name) {
  return refuse(Code::bad_message,
                fault(Cause::bad_parameter, "The parameter {} is missing or malformed.", name).value());
}

Answer<std::int64_t> number_in(const Exchange& exchange, std::string_view parameter) {
  const auto number = parse_integer<std::int64_t>(exchange.request.parameter(parameter).value_or(""));
  if (!number || *number < 0) return bad_parameter(parameter);
  return *number;
}

/// What the route's wildcard names.
template <class Id>
Answer<Id> named_by(const Exchange& exchange) {
  if (const auto id = Id::parse(exchange.argument)) return *id;
  if (std::same_as<Id, RoomCode>) return refuse(Code::no_such_room, "There is no such room.");
  if (std::same_as<Id, ClubId>) return refuse(Code::no_such_club, "There is no such club.");
  return refuse(Code::not_found, "There is no such player.");
}

// The log holds no name or text, which may be what is being deleted, and no code that still admits anyone.
std::string in_log(RoomCode /*room*/) { return "a room"; }
std::string in_log(PlayerId player) { return fmt::format("player {}", player.text()); }
std::string in_log(ClubId club) { return fmt::format("club {}", club.text()); }

void record(const Exchange& exchange, std::string_view action) {
  log::info("The host, at {}, {}.", exchange.client.host(), action);
}

void confirm(const Exchange& exchange, std::string_view action) {
  record(exchange, action);
  exchange.respond(http::json_response("{}"));
}

void measure_disk(const fs::path& folder, proto::HostStatus& status) {
  std::error_code error;
  for (fs::directory_iterator file{folder, error}; file != fs::directory_iterator{}; file.increment(error)) {
    const auto size = static_cast<std::int64_t>(file->file_size(error));
    if (error) continue;
    status.used_bytes += size;
    if (file->path().filename().string().starts_with("kono.db")) status.database_bytes += size;
  }
  const fs::space_info space = fs::space(folder, error);
  if (!error) status.free_bytes = static_cast<std::int64_t>(space.available);
}

Answer<> get_status(const HostServices& services, const Exchange& exchange) {
  core::LinkBase base = services.links.base_for(exchange.request);
  proto::HostStatus status{.version = KONO_VERSION,
                           .base_url = std::move(base.url),
                           .reach = base.reach,
                           .connections = static_cast<int>(services.core.sessions()),
                           .has_clubs = services.host.has_clubs()};
  measure_disk(services.data_dir, status);
  respond(exchange, status);
  return {};
}

template <auto kList>
Answer<> get_list(const HostServices& services, const Exchange& exchange) {
  host::Search search{.text = clean_text(exchange.request.parameter("q").value_or(""))};
  if (!exchange.request.parameter("before").value_or("").empty()) {
    const auto before = number_in(exchange, "before");
    if (!before) return Unexpected<proto::Error>{before.error()};
    search.before = *before;
  }
  respond(exchange, std::invoke(kList, services.host, search));
  return {};
}

template <class Id>
Answer<> get_chat(const HostServices& services, const Exchange& exchange) {
  return named_by<Id>(exchange).map([&](Id id) { respond(exchange, services.host.chat_of(id)); });
}

Answer<> get_members(const HostServices& services, const Exchange& exchange) {
  return named_by<ClubId>(exchange).map([&](ClubId club) { respond(exchange, services.host.members(club)); });
}

Answer<> delete_room(const HostServices& services, const Exchange& exchange) {
  return named_by<RoomCode>(exchange).and_then([&](RoomCode room) {
    return services.host.remove(room).map([&] { confirm(exchange, fmt::format("closed room {}", room.text())); });
  });
}

template <class Id>
Answer<> delete_whole(const HostServices& services, const Exchange& exchange) {
  return named_by<Id>(exchange).and_then(
      [&](Id id) { return services.host.remove(id).map([&] { confirm(exchange, "deleted " + in_log(id)); }); });
}

template <class Id>
Answer<> delete_line(const HostServices& services, const Exchange& exchange) {
  return named_by<Id>(exchange).and_then([&](Id id) {
    return number_in(exchange, "line")
        .and_then([&](std::int64_t line) { return services.host.delete_line(id, line); })
        .map([&] { confirm(exchange, "deleted a chat line in " + in_log(id)); });
  });
}

Answer<> post_name(const HostServices& services, const Exchange& exchange) {
  const auto body = proto::decode_body<proto::HostRename>(exchange.request.body);
  if (!body) return refuse(Code::bad_message, body.error());
  proto::Rename rename{body->name};
  if (const auto vetted = rename.vet(); !vetted) return refuse(Code::bad_message, vetted.error());
  return named_by<PlayerId>(exchange).and_then([&](PlayerId player) {
    return services.host.rename(player, rename.name).map([&] { confirm(exchange, "renamed " + in_log(player)); });
  });
}

Answer<> post_link(const HostServices& services, const Exchange& exchange) {
  return named_by<PlayerId>(exchange).and_then([&](PlayerId player) {
    return services.host.link_to(player, services.links.base_for(exchange.request)).map([&](const auto& link) {
      record(exchange, "made a link to " + in_log(player));
      respond(exchange, link);
    });
  });
}

Answer<> post_organiser(const HostServices& services, const Exchange& exchange) {
  const auto player = PlayerId::parse(exchange.request.parameter("player").value_or(""));
  if (!player) return bad_parameter("player");
  return named_by<ClubId>(exchange).and_then([&](ClubId club) {
    return services.host.make_organiser(club, *player).map([&] {
      confirm(exchange, fmt::format("made {} an organiser of {}", in_log(*player), in_log(club)));
    });
  });
}

Answer<> delete_history(const HostServices& services, const Exchange& exchange) {
  const std::string from = exchange.request.parameter("from").value_or("");
  return number_in(exchange, "before").and_then([&](std::int64_t millis) {
    const auto asked = core::WallTime{std::chrono::seconds{millis / 1000}};
    const core::WallTime before = std::min(asked, services.core.date() + std::chrono::seconds{1});
    return services.host.purge(before, from).map([&](const proto::HostPurge& step) {
      if (from.empty()) {
        record(exchange,
               fmt::format("began to delete all before {:%F %T} UTC", fmt::gmtime(before.time_since_epoch().count())));
      }
      if (!step.next) record(exchange, "finished deleting");
      respond(exchange, step);
    });
  });
}

http::Response response_for(Expected<Descriptor> backup) {
  if (!backup) {
    const std::string message = fmt::format("Cannot make a backup: {}.", backup.error().message);
    log::error("{}", message);
    return http::error_response({Code::unavailable, message});
  }
  return {.content_type = "application/vnd.sqlite3",
          .headers = {{"Content-Disposition", R"(attachment; filename="kono-backup.db")"}},
          .file = std::make_shared<Descriptor>(std::move(*backup))};
}

Answer<> get_backup(const HostServices& services, const Exchange& exchange) {
  const auto send = [respond = exchange.respond](Expected<Descriptor> backup) {
    respond(response_for(std::move(backup)));
  };
  if (!services.start_backup(send)) return refuse(Code::rate_limited, "A backup is being made. Wait for that one.");
  record(exchange, "asked for a backup");
  return {};
}

Answer<> no_such_route(const HostServices& /*services*/, const Exchange& /*exchange*/) {
  return refuse(Code::not_found, "The API has no such route.");
}

Answer<> check_key(const HostServices& services, const Exchange& exchange) {
  return services.limiter.guess(guard::Action::wrong_password, exchange.client, guard::Clock::now(), [&]() -> Answer<> {
    if (services.key.admits(exchange.request.header("kono-host"))) return {};
    return refuse(Code::bad_password,
                  "This route needs the key from `kono-server host-link`, in the header Kono-Host.");
  });
}

}  // namespace

std::vector<http::Route> host_routes(const HostServices& services) {
  using enum http::Method;
  using host::Host;
  const auto row = [&](http::Method method, std::string_view pattern, HostHandler* handler) {
    constexpr std::size_t kMaxBodyBytes = 1024;
    // The key is worth more than the server's password, so that is not asked for.
    return http::Route{.method = method,
                       .pattern = pattern,
                       .access = http::Access::anyone,
                       .max_body = method == post ? kMaxBodyBytes : 0,
                       .handler =
                           [&services, handler](const Exchange& exchange) {
                             return check_key(services, exchange).and_then([&] {
                               return services.core.attempt([&] { return handler(services, exchange); });
                             });
                           },
                       .may_be_slow = handler == get_backup};
  };
  // clang-format off
  return {
      row(get,  "/api/host/status",             get_status),
      row(get,  "/api/host/rooms",              get_list<&Host::rooms>),
      row(del,  "/api/host/rooms/*",            delete_room),
      row(get,  "/api/host/rooms/*/chat",       get_chat<RoomCode>),
      row(del,  "/api/host/rooms/*/chat",       delete_line<RoomCode>),
      row(get,  "/api/host/games",              get_list<&Host::games>),
      row(get,  "/api/host/players",            get_list<&Host::players>),
      row(del,  "/api/host/players/*",          delete_whole<PlayerId>),
      row(post, "/api/host/players/*/name",     post_name),
      row(post, "/api/host/players/*/link",     post_link),
      row(get,  "/api/host/clubs",              get_list<&Host::clubs>),
      row(del,  "/api/host/clubs/*",            delete_whole<ClubId>),
      row(get,  "/api/host/clubs/*/members",    get_members),
      row(post, "/api/host/clubs/*/organisers", post_organiser),
      row(get,  "/api/host/clubs/*/chat",       get_chat<ClubId>),
      row(del,  "/api/host/clubs/*/chat",       delete_line<ClubId>),
      row(del,  "/api/host/history",            delete_history),
      row(get,  "/api/host/backup",             get_backup),
      row(get,  "/api/host/**",                 no_such_route),
      row(post, "/api/host/**",                 no_such_route),
      row(del,  "/api/host/**",                 no_such_route),
  };
  // clang-format on
}

}  // namespace kono::routes
