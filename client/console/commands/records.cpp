#include "client/console/commands/records.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "client/console/commands/command.hpp"
#include "client/console/profile/files.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr int kGamesInList = 100;

Expected<std::string> read_records(const Client& client, const std::string& file) {
  if (client.options.guest)
    return fault("No file can be read over ssh. Give a game's link, or open the record in a browser.");
  // One byte more than a file may have, so that the reader can tell that it is too long.
  return read_file(file, kMaxRecordFileBytes + 1).map_error([&](const Fault& why) {
    return Fault{fmt::format("Cannot read {}: {}.", file, why.message)};
  });
}

Listing::Row row_of(const std::string& file, int number, const Expected<Record>& record) {
  const std::string command = fmt::format("review {} {}", file, number);
  if (!record) return {command, "A record that cannot be read", "", record.error().message};
  const auto name_at = [&](Side side) {
    return record->names[side].empty() ? "Unknown" : excerpt(record->names[side]);
  };
  return {
      command,
      std::string(trim(fmt::format("{} {} v {}", excerpt(record->date), name_at(Side::black), name_at(Side::white)))),
      std::string(score_of(record->game.result())), record->event};
}

Expected<Listing> records_listing(const std::string& file, std::string_view bytes, int first) {
  return split_records(bytes).map([&](const std::vector<std::string_view>& records) {
    const int count = static_cast<int>(records.size());
    first = std::clamp(first, 1, count);
    Listing list{"Choose a game", fmt::format("{} holds {}.", file, counted(count, "game"))};
    const int end = std::min(first + kGamesInList, count + 1);
    for (int number = first; number < end; ++number)
      list.rows.push_back(row_of(file, number, read_record(records[number - 1])));
    if (end <= count) list.rows.push_back({fmt::format("review {} from {}", file, end), "More games"});
    return list;
  });
}

}  // namespace

std::string as_path(std::string_view typed) {
  if (typed.size() > 2 && typed.front() == typed.back() && typed.find_first_of("\"'") == 0) {
    typed = typed.substr(1, typed.size() - 2);
  }
  const char* home = std::getenv("HOME");
  return home != nullptr && typed.starts_with("~/") ? std::string(home).append(typed.substr(1)) : std::string(typed);
}

Expected<std::function<void()>> open_record(Client& client, const std::string& file, std::optional<int> number) {
  return read_records(client, file).and_then([&](const std::string& bytes) -> Expected<std::function<void()>> {
    const auto record = read_record(bytes, Variant::standard, number);
    if (record) return [&client, record] { client.study.review_record(*record); };
    if (record.error().cause != Cause::several_games) return fault(file + ": " + record.error().message);
    return [&client, list = *records_listing(file, bytes, 1)] { client.view.show(list); };
  });
}

std::optional<Expected<void>> review_file(Client& client, std::string_view text) {
  const auto take_last_word = [&] { text = trim(text.substr(0, text.rfind(' '))); };
  const auto number = parse_integer<int>(text.substr(text.rfind(' ') + 1));
  if (number) take_last_word();
  const bool is_list = number && text.ends_with(" from");
  if (is_list) take_last_word();
  const std::string file = as_path(text);
  if (!is_record_file(file)) return std::nullopt;
  if (!is_list) return open_record(client, file, number).map([](const auto& show) { show(); });
  return read_records(client, file)
      .and_then([&](const std::string& bytes) { return records_listing(file, bytes, *number); })
      .map([&](const Listing& list) { client.view.show(list); });
}

void download(Client& client, std::string path, const std::string& file, const std::string& what) {
  View& view = client.view;
  if (client.options.guest)
    return view.noted({Note::Kind::link, client.session.server().url() + path, "Link to " + what});
  client.api.get(std::move(path), [&view, file, what](const Api::Body& body) {
    if (!body) return view.refuse(body.error().message);
    if (body->empty()) return view.refuse("There is nothing to save yet.");
    const auto written = write_new_file(file, *body);
    if (!written) return view.refuse(fmt::format("Cannot save {}: {}.", file, written.error().message));
    view.tell(fmt::format("Saved {} as {}", what, file));
  });
}

}  // namespace kono::console
