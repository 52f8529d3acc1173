// The browser client: its files, and its one page with a head that suits the address asked for.
#pragma once

#include <optional>
#include <string_view>

#include "server/http/directory.hpp"
#include "server/http/links.hpp"
#include "server/http/message.hpp"

namespace kono::http {

/// Nothing if the bundle has no file at `path`.
[[nodiscard]] std::optional<Response> serve_file(std::string_view path, const Request& request);

/// Without a directory, as for someone who has not given the password, the page says nothing of any room or game.
[[nodiscard]] Response serve_page(std::string_view path, const Request& request, const Links& links,
                                  const Directory* directory);

}  // namespace kono::http
