// What the server tells its host at the start: the addresses to open and to send to friends.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "proto/bodies.hpp"
#include "server/app/command_line.hpp"

namespace kono::app {

/// `urls` are those of `Server::urls`. A terminal also gets a QR code of the best one.
[[nodiscard]] std::string banner(const Command& command, std::span<const guard::Url> urls,
                                 const std::optional<proto::SshInfo>& ssh, bool on_terminal);

/// What is added for each address that a tunnel gets.
[[nodiscard]] std::string tunnel_banner(const guard::Url& url, bool on_terminal);

}  // namespace kono::app
