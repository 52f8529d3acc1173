#include "server/host/routes.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include "common/text.hpp"
#include "server/system/log.hpp"

namespace kono::host {
namespace {

namespace fs = std::filesystem;
using http::Exchange;
using proto::Code;
using proto::refuse;

using Handler = Answer<>(const Services& services, const Exchange& exchange);

/// What the route's wildcard names.
template <class Id>
Answer<Id> named_by(const Exchange& exchange) {
  if (const auto id = Id::parse(exchange.argument)) return *id;
  if (std::same_as<Id, RoomCode>) return rooms::no_such_room();
  return std::same_as<Id, ClubId> ? clubs::no_such_club() : no_such_player();
}

// The log holds no name or text, which may be what is being deleted, and no code that still admits anyone.
std::string in_log(RoomCode /*room*/) { return "a room"; }
std::string in_log(PlayerId player) { return fmt::format("player {}", player.text()); }
std::string in_log(ClubId club) { return fmt::format("club {}", club.text()); }

void record(const guard::Address& client, std::string_view action) {
  log::info("The host, at {}, {}.", client.host(), action);
}

/// Gives what answers the request once a change is done, and logs the action, if there is one.
auto confirming(const Exchange& exchange, std::string action) {
  return [respond = exchange.respond, client = exchange.client,
          action = std::move(action)]<class Body>(const Answer<Body>& answer) {
    if (!answer) return respond(http::error_response(answer.error()));
    if (!action.empty()) record(client, action);
    if constexpr (std::is_void_v<Body>) {
      respond(http::json_response("{}"));
    } else {
      respond(http::json_response(proto::encode_body(*answer)));
    }
  };
}

void measure_disk(const fs::path& folder, proto::HostStatus& status) {
  std::error_code error;
  for (const fs::path& place : {folder, folder / "backups"}) {
    for (fs::directory_iterator file{place, error}; file != fs::directory_iterator{}; file.increment(error)) {
      const auto size = static_cast<std::int64_t>(file->file_size(error));
      if (error) continue;
      status.used_bytes += size;
      if (file->path().filename().string().starts_with("kono.db")) status.database_bytes += size;
    }
  }
  const fs::space_info space = fs::space(folder, error);
  if (!error) status.free_bytes = static_cast<std::int64_t>(space.available);
}

Answer<> get_status(const Services& services, const Exchange& exchange) {
  db::DatabaseFile& file = services.core.store().file();
  const auto& dispatcher = services.notifier.dispatcher();
  core::LinkBase base = exchange.base();
  proto::HostStatus status{.version = KONO_VERSION,
                           .base_url = std::move(base.url),
                           .reach = base.reach,
                           .connections = static_cast<int>(services.core.sessions()),
                           .has_clubs = has_clubs(file.database()),
                           .address_lasts = exchange.links.public_url && !http::is_tunnel(*exchange.links.public_url),
                           .disk_full = !file.has_room(),
                           .notices = dispatcher.has_value(),
                           .notice_failure = dispatcher ? dispatcher->last_failure() : std::nullopt,
                           .backups = services.backups.status()};
  measure_disk(file.settings().folder, status);
  return exchange.reply(status);
}

template <auto kList>
Answer<> get_list(const Services& services, const Exchange& exchange) {
  return exchange.reply(exchange.number("before", Search{}.before).map([&](std::int64_t before) {
    return kList(services.core.database(), services.players,
                 {clean_text(exchange.request.parameter("q").value_or("")), before});
  }));
}

chat::Channel channel_of(const Services& /*services*/, ClubId club) { return {std::string{club.text()}, club}; }

chat::Channel channel_of(const Services& services, RoomCode room) {
  const auto match = services.rooms.peek(room);
  return {std::string{room.text()}, match ? match->record().current.group : std::nullopt};
}

template <class Id>
Answer<> get_chat(const Services& services, const Exchange& exchange) {
  return exchange.reply(named_by<Id>(exchange).map([&](Id id) {
    const chat::Channel channel = channel_of(services, id);
    proto::HostChat said;
    for (const chat::Line& line : services.chat.lines(channel)) {
      if (!line.news) said.lines.push_back({line.number, services.chat.author_of(line, channel), line.text});
    }
    return said;
  }));
}

Answer<> get_members(const Services& services, const Exchange& exchange) {
  return exchange.reply(named_by<ClubId>(exchange).map(
      [&](ClubId club) { return proto::HostMembers{list_members(services.core.database(), services.players, club)}; }));
}

Answer<> delete_room(const Services& services, const Exchange& exchange) {
  return named_by<RoomCode>(exchange).map([&](RoomCode room) {
    services.host.remove(room, confirming(exchange, fmt::format("closed room {}", room.text())));
  });
}

Answer<> delete_player(const Services& services, const Exchange& exchange) {
  return named_by<PlayerId>(exchange).map(
      [&](PlayerId player) { services.host.remove(player, confirming(exchange, "deleted " + in_log(player))); });
}

Answer<> delete_club(const Services& services, const Exchange& exchange) {
  return named_by<ClubId>(exchange).map([&](ClubId club) {
    const bool with_games = exchange.request.parameter("games") == "1";
    const auto confirm = confirming(exchange, "deleted " + in_log(club) + (with_games ? " with its games" : ""));
    services.host.remove(club, with_games, [=](const Answer<proto::HostClubDeleted>& answer) {
      with_games ? confirm(answer) : confirm(answer.map([](const auto& /*counts*/) {}));
    });
  });
}

template <class Id>
Answer<> delete_line(const Services& services, const Exchange& exchange) {
  return named_by<Id>(exchange).and_then([&](Id id) {
    return exchange.number("line").map([&](std::int64_t line) {
      services.host.remove(chat::LineId{std::string{id.text()}, line},
                           confirming(exchange, "deleted a chat line in " + in_log(id)));
    });
  });
}

Answer<> post_name(const Services& services, const Exchange& exchange) {
  const auto body = proto::decode_body<proto::HostRename>(exchange.request.body);
  if (!body) return refuse(Code::bad_message, body.error());
  proto::Rename rename{body->name};
  if (const auto vetted = rename.vet(); !vetted) return refuse(Code::bad_message, vetted.error());
  return named_by<PlayerId>(exchange).map([&](PlayerId player) {
    services.host.rename(player, rename.name, confirming(exchange, "renamed " + in_log(player)));
  });
}

Answer<> post_link(const Services& services, const Exchange& exchange) {
  return named_by<PlayerId>(exchange).map([&](PlayerId player) {
    services.host.link_to(player, exchange.base(), confirming(exchange, "made a link to " + in_log(player)));
  });
}

Answer<> post_organiser(const Services& services, const Exchange& exchange) {
  const auto player = PlayerId::parse(exchange.request.parameter("player").value_or(""));
  if (!player) return http::bad_parameter("player");
  return named_by<ClubId>(exchange).map([&](ClubId club) {
    services.host.make_organiser(
        club, *player, confirming(exchange, fmt::format("made {} an organiser of {}", in_log(*player), in_log(club))));
  });
}

Answer<> delete_history(const Services& services, const Exchange& exchange) {
  const std::string from = exchange.request.parameter("from").value_or("");
  return exchange.number("before").map([&](std::int64_t millis) {
    const core::WallTime before =
        std::min(core::WallTime{core::Millis{millis}}, services.core.date() + core::Millis{1});
    const std::string began =
        fmt::format("began to delete all before {:%F %T} UTC", fmt::gmtime(before.time_since_epoch().count() / 1000));
    services.host.purge(before, from,
                        [confirm = confirming(exchange, from.empty() ? began : ""),
                         client = exchange.client](const Answer<proto::HostPurge>& step) {
                          if (step && !step->next) record(client, "finished deleting");
                          confirm(step);
                        });
  });
}

http::Response backup_failure(const Fault& why) {
  const std::string message = fmt::format("Cannot make a backup: {}.", why.message);
  log::error("{}", message);
  return http::error_response({Code::unavailable, message});
}

/// Gives a backup piece by piece.
struct BackupReader {
  std::shared_ptr<db::Download> backup;
  std::size_t offset = 0;

  std::optional<std::string> operator()() {
    std::string piece(std::size_t{256} * 1024, '\0');
    const auto* const file = std::get_if<Descriptor>(backup.get());
    const auto size =
        file != nullptr ? ::read(file->get(), piece.data(), piece.size())
                        : static_cast<ssize_t>(std::get<std::string>(*backup).copy(piece.data(), piece.size(), offset));
    if (size < 0) throw std::system_error{errno, std::generic_category()};
    piece.resize(static_cast<std::size_t>(size));
    offset += piece.size();
    return piece.empty() ? std::nullopt : std::optional{std::move(piece)};
  }
};

Answer<> get_backup(const Services& services, const Exchange& exchange) {
  const auto send = [respond = exchange.respond](Expected<db::Download> backup) {
    if (!backup) return respond(backup_failure(backup.error()));
    respond({.content_type = "application/vnd.sqlite3",
             .headers = {http::attachment("kono-backup.db")},
             .next_piece = BackupReader{std::make_shared<db::Download>(std::move(*backup))}});
  };
  return services.backups.download(send).map([&] { record(exchange.client, "asked for a backup"); });
}

Answer<> delete_backups(const Services& services, const Exchange& exchange) {
  const auto confirm = [respond = exchange.respond](const Expected<void>& done) {
    respond(done ? http::json_response("{}") : backup_failure(done.error()));
  };
  return services.backups.replace_all(confirm).map([&] { record(exchange.client, "erased the automatic backups"); });
}

Answer<> no_such_route(const Services& /*services*/, const Exchange& /*exchange*/) {
  return refuse(Code::not_found, "The API has no such route.");
}

Answer<> check_key(const Services& services, const Exchange& exchange) {
  const auto check = [&]() -> Answer<> {
    if (services.key.admits(exchange.request.header("kono-host"))) return {};
    return refuse(Code::bad_password,
                  "This route needs the key from `kono-server host-link`, in the header Kono-Host.");
  };
  return services.core.guess(exchange.client, check, guard::Action::wrong_password);
}

}  // namespace

http::Routes routes(const Services& services) {
  using enum http::Method;
  const auto row = [&](http::Method method, std::string_view pattern, Handler* handler) {
    constexpr std::size_t kMaxBodyBytes = 1024;
    // The key is worth more than the server's password, so that is not asked for.
    return http::Route{.method = method,
                       .pattern = pattern,
                       .access = http::Access::anyone,
                       .handler =
                           [services, handler](const Exchange& exchange) {
                             return check_key(services, exchange).and_then([&] { return handler(services, exchange); });
                           },
                       .max_body = method == post ? kMaxBodyBytes : 0,
                       .may_be_slow = true};
  };
  // clang-format off
  return {
      row(get,  "/api/host/status",             get_status),
      row(get,  "/api/host/rooms",              get_list<list_rooms>),
      row(del,  "/api/host/rooms/*",            delete_room),
      row(get,  "/api/host/rooms/*/chat",       get_chat<RoomCode>),
      row(del,  "/api/host/rooms/*/chat",       delete_line<RoomCode>),
      row(get,  "/api/host/games",              get_list<list_games>),
      row(get,  "/api/host/players",            get_list<list_players>),
      row(del,  "/api/host/players/*",          delete_player),
      row(post, "/api/host/players/*/name",     post_name),
      row(post, "/api/host/players/*/link",     post_link),
      row(get,  "/api/host/clubs",              get_list<list_clubs>),
      row(del,  "/api/host/clubs/*",            delete_club),
      row(get,  "/api/host/clubs/*/members",    get_members),
      row(post, "/api/host/clubs/*/organisers", post_organiser),
      row(get,  "/api/host/clubs/*/chat",       get_chat<ClubId>),
      row(del,  "/api/host/clubs/*/chat",       delete_line<ClubId>),
      row(del,  "/api/host/history",            delete_history),
      row(get,  "/api/host/backup",             get_backup),
      row(del,  "/api/host/backups",            delete_backups),
      row(get,  "/api/host/**",                 no_such_route),
      row(post, "/api/host/**",                 no_such_route),
      row(del,  "/api/host/**",                 no_such_route),
  };
  // clang-format on
}

}  // namespace kono::host
