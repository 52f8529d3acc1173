// Any bytes as a position, and as a move.

#include "common/notation.hpp"
#include "fuzz.hpp"

namespace kono::fuzz {
namespace {

void read_as_position(std::string_view text, Variant variant) {
  const auto position = parse_position(text, variant);
  if (!position) {
    require_printable(position.error().message);
    return;
  }
  require(parse_position(to_string(*position), variant) == *position, "a position round-trips");
  for (const Move move : legal_moves(*position, variant)) {
    require(check_move(*position, move).has_value(), "a legal move is allowed");
    require(parse_position(to_string(position->after(move)), variant).has_value(), "a move leads to a position");
  }
}

void read_as_move(std::string_view text) {
  const auto typed = parse_typed_move(text);
  if (typed) require(parse_move(to_string(*typed)) == typed, "a move round-trips");
  if (const auto exact = parse_move(text)) require(exact == typed, "exact notation may also be typed");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::string& text : kono::fuzz::inputs(data, size, kono::fuzz::kMaxHeadBytes)) {
    kono::fuzz::read_as_position(text, kono::Variant::standard);
    kono::fuzz::read_as_position(text, kono::Variant::classic);
    kono::fuzz::read_as_move(text);
  }
  return 0;
}
