#include "client/console/commands/records.hpp"

#include <utility>

#include <fmt/format.h>

#include "client/console/profile/files.hpp"

namespace kono::console {

Expected<Record> load_record(const Client& client, const std::string& file) {
  if (client.options.guest)
    return fault("No file can be read over ssh. Give a game's link, or open the record in a browser.");
  // One byte more than a record may have, so that the reader can tell that it is too long.
  const auto bytes = read_file(file, kMaxRecordBytes + 1);
  if (!bytes) return fault(fmt::format("Cannot read {}: {}.", file, bytes.error().message));
  return read_record(*bytes).map_error([&](const Fault& why) { return Fault{file + ": " + why.message}; });
}

void download(Client& client, std::string path, const std::string& file, const std::string& what) {
  View& view = client.view;
  if (client.options.guest)
    return view.noted({Note::Kind::link, client.session.server().url() + path, "Link to " + what});
  client.api.get(std::move(path), [&view, file, what](const Api::Body& body) {
    if (!body) return view.refuse(body.error().message);
    const auto written = write_new_file(file, *body);
    if (!written) return view.refuse(fmt::format("Cannot save {}: {}.", file, written.error().message));
    view.tell(fmt::format("Saved {} as {}", what, file));
  });
}

}  // namespace kono::console
