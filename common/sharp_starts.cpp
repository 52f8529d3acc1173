#include "common/sharp_starts.hpp"

#include <string_view>
#include <vector>

#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono {
namespace {

/// The text of sharp_starts.txt, which `kono-engine starts --choose` writes.
constexpr std::string_view kList =
#include "sharp_starts.inc"
    ;

std::vector<Position> parse_list() {
  std::vector<Position> starts;
  for (std::string_view rest = kList; !rest.empty();) {
    starts.push_back(parse_position(take_until(rest, '\n'), Variant::standard).value());
  }
  return starts;
}

}  // namespace

std::span<const Position> sharp_starts() {
  static const std::vector<Position> starts = parse_list();
  return starts;
}

}  // namespace kono
