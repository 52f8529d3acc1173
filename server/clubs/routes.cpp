#include "server/clubs/routes.hpp"

#include "server/clubs/csv.hpp"
#include "server/clubs/views.hpp"
#include "server/players/routes.hpp"

namespace kono::clubs {
namespace {

using http::Exchange;
using players::Device;

/// Someone who gives the club's code needs no key, as a projector has none.
Answer<Event> event_asked_for(Clubs& clubs, const Exchange& exchange) {
  const Answer<Device> asker = players::asker_of(clubs.cache().context().players, exchange);
  const std::optional<std::string> code = exchange.request.parameter("club");
  if (!asker && !code) return core::refusal(asker);
  return clubs.find_event({exchange.client, asker ? std::optional{asker->player} : std::nullopt}, exchange.argument,
                          code);
}

}  // namespace

http::Routes routes(Clubs& clubs) {
  ClubCache& cache = clubs.cache();
  const auto get_clubs = [&](const Exchange& exchange, const Device& asker) {
    proto::MyClubs mine;
    for (const ClubId id : clubs_of(cache.context().database, asker.player))
      mine.clubs.push_back(summary_of(cache.open(id), asker.player));
    return exchange.reply(mine);
  };
  const auto get_past = [&](const Exchange& exchange, const Device& asker) {
    return exchange.number("before", 0).and_then([&](std::int64_t before) {
      return as_member(cache, {exchange.client, asker.player}, exchange.argument).and_then([&](const Asker& member) {
        return exchange.reply(past_of(member.club, before > 0 ? std::optional{before} : std::nullopt));
      });
    });
  };
  const auto get_table = [&](const Exchange& exchange) {
    return exchange.reply(event_asked_for(clubs, exchange).map([&](const Event& event) {
      return cross_table_of(cache.open(*event.club), event);
    }));
  };
  const auto get_csv = [&](const Exchange& exchange) {
    return event_asked_for(clubs, exchange).map([&](const Event& event) {
      const Names names{cache.open(*event.club), &event};
      exchange.respond({200,
                        "text/csv; charset=utf-8",
                        results_csv(event.table, names.entrants(), exchange.request.parameter("language") == "ko"),
                        {http::attachment(fmt::format("kono-{}.csv", event.id.text()))}});
    });
  };
  players::Players& players = cache.context().players;
  return {
      player_route(players, "/api/me/clubs", get_clubs),
      player_route(players, "/api/clubs/*", get_past),
      {http::Method::get, "/api/events/*", http::Access::ticket, get_table},
      {http::Method::get, "/api/events/*.csv", http::Access::ticket, get_csv},
  };
}

}  // namespace kono::clubs
