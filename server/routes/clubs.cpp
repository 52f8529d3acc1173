// The routes about clubs and their events, which are for members only.
#include <fmt/format.h>

#include "common/number.hpp"
#include "server/routes/handlers.hpp"

namespace kono::routes {
namespace {

Answer<std::optional<std::int64_t>> cursor_of(const http::Request& request) {
  const std::string text = request.parameter("before").value_or("");
  const auto cursor = parse_integer<std::int64_t>(text);
  if (cursor || text.empty()) return cursor;
  const auto why = fault(Cause::bad_parameter, "The parameter {} must be the next of an earlier page.", "before");
  return proto::refuse(proto::Code::bad_message, why.value());
}

}  // namespace

Answer<> get_my_clubs(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange).map([&](const players::Device& device) {
    respond(exchange, services.clubs.clubs_of(device.player));
  });
}

Answer<> get_club(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange).and_then([&](const players::Device& device) {
    return cursor_of(exchange.request)
        .and_then([&](std::optional<std::int64_t> before) {
          return services.clubs.past_of({exchange.client, device.player}, exchange.argument, before);
        })
        .map([&](const proto::ClubPast& past) { respond(exchange, past); });
  });
}

Answer<> get_event(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange)
      .and_then(
          [&](const players::Device& device) { return services.clubs.cross_table(device.player, exchange.argument); })
      .map([&](const proto::CrossTable& table) { respond(exchange, table); });
}

Answer<> get_event_csv(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange)
      .and_then([&](const players::Device& device) { return services.clubs.results(device.player, exchange.argument); })
      .map([&](std::string csv) {
        exchange.respond({.content_type = "text/csv; charset=utf-8",
                          .body = std::move(csv),
                          .headers = {{"Content-Disposition",
                                       fmt::format(R"(attachment; filename="kono-{}.csv")", exchange.argument)}}});
      });
}

}  // namespace kono::routes
