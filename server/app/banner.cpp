#include "server/app/banner.hpp"

#include <array>

#include <fmt/format.h>
#ifdef KONO_HAS_QRCODEGEN
#include <qrcodegen.hpp>
#endif

#include "server/http/links.hpp"

namespace kono::app {
namespace {

#ifdef KONO_HAS_QRCODEGEN
/// Two modules to a character, black on white whatever the terminal's colours, since not every phone reads an inverse.
std::string draw_qr_code(const std::string& text) {
  constexpr int kMargin = 2;
  constexpr std::array kBlocks{" ", "▀", "▄", "█"};
  const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
  std::string picture;
  for (int y = -kMargin; y < code.getSize() + kMargin; y += 2) {
    picture += "  \x1b[30;107m";
    for (int x = -kMargin; x < code.getSize() + kMargin; ++x) {
      picture += kBlocks[(code.getModule(x, y) ? 1 : 0) + (code.getModule(x, y + 1) ? 2 : 0)];
    }
    picture += "\x1b[0m\n";
  }
  return picture;
}
#else
std::string draw_qr_code(const std::string& /*text*/) { return ""; }
#endif

std::string_view audience_of(const guard::Url& url) {
  const auto address = guard::Address::parse(url.host);
  // Tailscale and mobile networks share this range.
  if (address && guard::Network::parse("100.64.0.0/10")->contains(*address)) return "On a VPN, perhaps";
  switch (http::reach_of(url)) {
    case proto::Reach::this_machine: return "On this machine";
    case proto::Reach::lan: return "On this network";
    case proto::Reach::anywhere: break;
  }
  return "From anywhere";
}

std::string row(std::string_view label, std::string_view value) { return fmt::format("  {:<19}{}\n", label, value); }

}  // namespace

std::string banner(const Command& command, std::span<const guard::Url> urls, const std::optional<proto::SshInfo>& ssh,
                   bool on_terminal) {
  constexpr std::size_t kMostShown = 4;
  std::string text = ssh ? fmt::format("ssh on port {}\n", ssh->port) : "";
  text += fmt::format("Kono {} is listening on http://{}{}\n\n", KONO_VERSION, urls.front().host,
                      urls.front().port.empty() ? ":80" : urls.front().port);
  for (const guard::Url& url : urls.first(std::min(urls.size(), kMostShown))) text += row(audience_of(url), url.text());
  const auto& public_url = command.server.public_url;
  if (public_url) text += row("For friends", public_url->text());
  if (ssh)
    text += row("In a terminal", fmt::format("ssh -p {} play@{}", ssh->port, ssh->host)) +
            row("Its host key", ssh->fingerprint);
  text += row("Games are kept in", command.storage.folder.string());
  if (command.server.tunnel)
    return text +
           "\nAsking Cloudflare for a public address, which takes about 40 seconds.\n"
           "Ctrl-C stops the server and the tunnel.\n";

  const guard::Url& best = public_url ? *public_url : urls[urls.size() > 1 ? 1 : 0];
  if (on_terminal && http::reach_of(best) != proto::Reach::this_machine) text += '\n' + draw_qr_code(best.text());
  return text + "\nOpen it, make a game and send the invite link to a friend. Ctrl-C stops the server.\n";
}

std::string tunnel_banner(const guard::Url& url, bool on_terminal) {
  std::string text = "\nThe tunnel has a new address. Earlier links are dead.\n\n";
  text += row("For friends", url.text());
  return on_terminal ? text + '\n' + draw_qr_code(url.text()) : text;
}

}  // namespace kono::app
