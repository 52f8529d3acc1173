// Usage: embed.mjs OUTPUT.cpp. Writes the bundle as the definition of kono::web::assets().
import { writeFileSync } from "node:fs";
import { extname } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { bundle } from "./bundle.mjs";

const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};
const WORTHWHILE_RATIO = 0.9;
const BYTES_PER_LINE = 64;

function literal(bytes) {
  const lines = [];
  for (let at = 0; at < bytes.length; at += BYTES_PER_LINE) {
    lines.push(`"${bytes.toString("hex", at, at + BYTES_PER_LINE).replace(/../g, "\\x$&")}"sv`);
  }
  return lines.join("\n") || '""sv';
}

function asset([path, body]) {
  const type = CONTENT_TYPES[extname(path)];
  if (!type) throw new Error(`${path} has no known content type: add it to CONTENT_TYPES.`);
  const compressed = [gzipSync(body, { level: 9 }), brotliCompressSync(body)].map((bytes) =>
    bytes.length < body.length * WORTHWHILE_RATIO ? bytes : Buffer.alloc(0),
  );
  return `Asset{"${path}"sv, "${type}"sv,\n${[body, ...compressed].map(literal).join(",\n")}},`;
}

writeFileSync(
  process.argv[2],
  `// Written by client/web/tools/embed.mjs.
// NOLINTBEGIN
#include "client/web/assets.hpp"

#include <array>

namespace kono::web {

std::span<const Asset> assets() {
using namespace std::string_view_literals;
static constexpr std::array kAssets{
${[...(await bundle())].map(asset).join("\n")}
};
return kAssets;
}

}  // namespace kono::web
// NOLINTEND
`,
);
