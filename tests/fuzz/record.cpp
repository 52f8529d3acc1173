// Any bytes as a game record.

#include "common/record.hpp"

#include "fuzz.hpp"

namespace kono::fuzz {
namespace {

void read_as_record(std::string_view bytes, std::optional<int> number) {
  const auto record = read_record(bytes, Variant::standard, number);
  if (!record) {
    require_printable(record.error().message);
    require(record.error().cause.has_value(), "a refusal has a cause");
    return;
  }
  for (const Side side : kSides) require(clean_text(record->names[side]) == record->names[side], "a name is clean");
  // Normalising can lengthen a tag, and then it is cut when read again.
  for (const std::string& tag :
       {record->names.black, record->names.white, record->date, record->event, record->link, record->time_control}) {
    if (count_code_points(tag) > kMaxTagLength) return;
  }
  const std::string written = write_record(*record);
  const auto again = read_record(written);
  require(again && write_record(*again) == written, "a record round-trips");
  require(again->game.position() == record->game.position() && again->game.result() == record->game.result(),
          "writing a record keeps its game");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::string& text : kono::fuzz::inputs(data, size, kono::kMaxRecordBytes)) {
    for (const auto number : {std::optional<int>{}, std::optional{2}}) kono::fuzz::read_as_record(text, number);
  }
  return 0;
}
