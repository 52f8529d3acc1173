// The browser client's files, bundled and compressed at build time and carried inside the server.
#pragma once

#include <span>
#include <string_view>

namespace kono::web {

struct Asset {
  std::string_view path;  // No leading slash. Names under assets/ hold a hash of the content.
  std::string_view content_type;
  std::string_view body;
  std::string_view gzip;    // Empty when compressing is not worth it.
  std::string_view brotli;  // Likewise.
};

std::span<const Asset> assets();

}  // namespace kono::web
