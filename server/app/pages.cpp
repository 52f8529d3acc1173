// The browser client: its files, and its one page with a head that suits the address asked for.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "client/web/assets.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"
#include "server/app/site.hpp"
#include "server/rooms/views.hpp"

namespace kono::app {
namespace {

using core::Answer;
using http::Exchange;
using http::Request;
using http::Response;

constexpr std::string_view kPage = "index.html";
constexpr std::string_view kHeadMarker = "<!--kono:head-->";
constexpr std::string_view kPicture = "preview.png";

/// What a chat app shows for a link.
struct Preview {
  int status = 200;
  std::string title = "Five-Field Kono";
  std::string description = "A Korean board game for two. Play a friend or the computer, with no account.";
};

const web::Asset* find_asset(std::string_view path) {
  const auto assets = web::assets();
  const auto found = std::ranges::find(assets, path, &web::Asset::path);
  return found == assets.end() ? nullptr : &*found;
}

bool accepts(std::string_view encodings, std::string_view wanted) {
  while (!encodings.empty()) {
    std::string_view weight = take_until(encodings, ',');
    if (trim(take_until(weight, ';')) != wanted) continue;
    return weight.empty() || weight.find_first_of("123456789") != std::string_view::npos;
  }
  return false;
}

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

template <class Players>
std::string matchup(const Players& players) {
  const auto name = [&](Side side) { return players[side] ? players[side]->name : std::string{title_of(side)}; };
  return fmt::format("{} vs {}", name(Side::black), name(Side::white));
}

Preview preview_of(const proto::RoomSummary& room) {
  if (room.status != proto::Status::waiting) {
    return {.title = matchup(room.players), .description = "Watch their game of Five-Field Kono."};
  }
  const auto& host = room.players.black ? room.players.black : room.players.white;
  if (!host) return {};
  return {
      .title = host->name + " invites you to play Five-Field Kono" + (room.terms.sharp ? " from a sharp start" : ""),
      .description = "Open the link to play in your browser. You need no account, and the rules take a minute."};
}

Preview preview_of(const rooms::GameRecord& stored) {
  return {
      .title = matchup(BySide<std::optional<proto::Person>>{rooms::person_of(stored.occupants.black),
                                                            rooms::person_of(stored.occupants.white)}),
      .description = fmt::format("Step through their game of Five-Field Kono ({}).", score_of(stored.game.result()))};
}

Preview preview_of(const clubs::ClubRecord& club) {
  return {.title = club.name, .description = "Open the link to join this Five-Field Kono club. You need no account."};
}

template <class T>
Preview preview_of(const Answer<T>& found) {
  return found ? preview_of(*found) : Preview{.status = http::status_of(found.error().code)};
}

/// Chat apps leave punctuation, a space or a Korean particle on the end of a link.
std::string_view leading_word(std::string_view text) {
  const auto is_alphanumeric = [](unsigned char c) { return std::isalnum(c) != 0; };
  return {text.begin(), std::ranges::find_if_not(text, is_alphanumeric)};
}

/// The base is relative, so the page works under any path prefix, whether or not a proxy has removed it.
std::string head_for(std::string_view path, const Preview& preview, std::string_view base_url) {
  std::string root;
  for (auto depth = std::ranges::count(path, '/'); depth > 1; --depth) root += "../";
  std::string head = fmt::format(R"(<base href="{}">)", root.empty() ? "./" : root);
  const auto add = [&](std::string_view property, std::string_view content) {
    head += fmt::format(R"(<meta property="og:{}" content="{}">)", property, escape_html(content));
  };
  add("type", "website");
  add("site_name", "Kono");
  add("title", preview.title);
  add("description", preview.description);
  if (preview.status == 200) add("url", fmt::format("{}{}", base_url, path));
  if (find_asset(kPicture) != nullptr) add("image", fmt::format("{}/{}", base_url, kPicture));
  return head;
}

std::string content_security_policy(const Request& request) {
  // Older Safari does not count a WebSocket as 'self'. The policy's grammar has no place for an IPv6 address.
  const auto own = guard::Url::from_host(request.header("host"), came_securely(request));
  const bool nameable = own && own->host.find_first_of("[_") == std::string::npos;
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{}; "
      "manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
      nameable ? fmt::format(" ws://{0}{1} wss://{0}{1}", own->host, own->port) : "");
}

Response file_response(const web::Asset& asset, const Request& request) {
  const bool hashed = asset.path.starts_with("assets/");
  Response response{
      .content_type = asset.content_type,
      .headers = {{"Cache-Control", hashed ? "public, max-age=31536000, immutable" : "public, max-age=3600"},
                  {"Vary", "Accept-Encoding"}}};
  // A service worker is held to the policy of its own script, and this one must reach the server.
  if (asset.path == "sw.js") response.headers.emplace_back("Content-Security-Policy", content_security_policy(request));
  const std::string accepted = request.header("accept-encoding");
  for (const auto& [encoding, bytes] : {std::pair{"br", asset.brotli}, std::pair{"gzip", asset.gzip}}) {
    if (bytes.empty() || !accepts(accepted, encoding)) continue;
    response.body = bytes;
    response.headers.emplace_back("Content-Encoding", encoding);
    return response;
  }
  response.body = asset.body;
  return response;
}

/// What `curl` shows for a room's or a club's link, on a server that offers ssh.
std::optional<Response> invitation_for_terminal(const http::Links& links, const Exchange& exchange,
                                                const Preview& preview) {
  const std::string agent = exchange.request.header("user-agent");
  const std::string_view page = exchange.path.substr(0, 3);
  if (!(agent.starts_with("curl/") || agent.starts_with("Wget/")) || (page != "/r/" && page != "/c/")) return {};
  const auto ssh = links.ssh_for(exchange.request);
  if (!ssh) return {};
  const std::string_view code = leading_word(exchange.path.substr(page.size()));
  if (preview.status != 200 || code.empty()) {
    return http::text_response(std::max(preview.status, 404),
                               "This link leads nowhere now. Check it, or ask for a new one.\n");
  }
  return http::text_response(
      200, fmt::format("{}\n\n  In a terminal   ssh -p {} {}@{}\n  Its host key    {}\n  In a browser    {}{}{}\n",
                       preview.title, ssh->port, code, ssh->host, ssh->fingerprint,
                       links.base_for(exchange.request).url, page, code));
}

Answer<> send_page(const Site& site, const Exchange& exchange, const Preview& preview) {
  if (auto text = invitation_for_terminal(site.settings.links, exchange, preview)) {
    exchange.respond(std::move(*text));
    return {};
  }
  const web::Asset& page = *find_asset(kPage);
  const std::string base_url = exchange.base().url;
  std::string html{page.body};
  html.replace(html.find(kHeadMarker), kHeadMarker.size(), head_for(exchange.path, preview, base_url));
  exchange.respond(
      {preview.status,
       page.content_type,
       std::move(html),
       {{"Cache-Control", "no-cache"}, {"Content-Security-Policy", content_security_policy(exchange.request)}}});
  return {};
}

Answer<> get_page(const Site& site, const Exchange& exchange) { return send_page(site, exchange, {}); }

// To someone who has not given the password, these say nothing of any room, game or club.

Answer<> get_room_page(const Site& site, const Exchange& exchange) {
  if (!exchange.has_ticket) return get_page(site, exchange);
  return send_page(site, exchange, preview_of(site.core.guess(exchange.client, [&] {
                     return site.features.rooms.find_room(leading_word(exchange.argument));
                   })));
}

Answer<> get_game_page(const Site& site, const Exchange& exchange) {
  if (!exchange.has_ticket) return get_page(site, exchange);
  return send_page(site, exchange, preview_of(site.core.guess(exchange.client, [&] {
                     return site.features.rooms.find_game(leading_word(exchange.argument));
                   })));
}

Answer<> get_club_page(const Site& site, const Exchange& exchange) {
  if (!exchange.has_ticket) return get_page(site, exchange);
  const auto club = clubs::find_club(site.features.clubs.cache(), {exchange.client}, leading_word(exchange.argument));
  return send_page(site, exchange, preview_of(club.map(&clubs::Club::record)));
}

Answer<> get_file(const Site& site, const Exchange& exchange) {
  if (const web::Asset* asset = exchange.argument == kPage ? nullptr : find_asset(exchange.argument)) {
    exchange.respond(file_response(*asset, exchange.request));
  } else if (exchange.argument.starts_with("assets/")) {
    exchange.respond(http::text_response(404, "There is no such file. Reload the page.\n"));
  } else {
    return send_page(site, exchange, {.status = 404});
  }
  return {};
}

/// For the bare prefix of the public URL.
Answer<> add_slash(const Site& /*site*/, const Exchange& exchange) {
  exchange.respond({.status = 308, .headers = {{"Location", exchange.request.path + '/'}}});
  return {};
}

}  // namespace

http::Routes page_routes(const Site& site) {
  const auto row = [&](std::string_view pattern, auto* handler) {
    return http::Route{http::Method::get, pattern, http::Access::anyone, std::bind_front(handler, std::cref(site))};
  };
  http::Routes routes{row("", add_slash)};
  for (const char* page :
       {"/", "/analysis", "/host", "/learn", "/puzzles", "/rules", "/games", "/link", "/me", "/c/new"}) {
    routes.push_back(row(page, get_page));
  }
  routes.insert(routes.end(), {row("/r/**", get_room_page), row("/g/**", get_game_page), row("/c/**", get_club_page),
                               row("/**", get_file)});
  return routes;
}

}  // namespace kono::app
