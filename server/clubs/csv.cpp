#include "server/clubs/csv.hpp"

#include <string_view>

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/clubs/standings.hpp"

namespace kono::clubs {
namespace {

/// Without it, Excel reads the file in the system's code page.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Quotation marks do not keep a spreadsheet from running a formula, but an apostrophe in front does.
std::string text_cell(std::string_view text) {
  // Some spreadsheets skip spaces, and take full-width signs for ASCII.
  const bool is_formula = trim(fold(text)).find_first_of("=+-@") == 0;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string results_csv(const RoundRobin& table, std::span<const std::string> names, bool in_korean) {
  const std::size_t size = table.entrants.size();
  std::vector<std::vector<std::string>> scores(size, std::vector<std::string>(size));
  for (const auto& [game, room, entrants, result] : table.meetings) {
    if (!result) continue;
    for (const Side side : kSides) {
      scores[entrants[side]][entrants[opponent(side)]] = fmt::format("{:g}", points_for(side, *result));
    }
  }

  // The name comes first, so that its quotation marks hold even in a spreadsheet that splits lines at semicolons.
  std::string csv = std::string{kByteOrderMark};
  csv += in_korean ? "이름,순위,승점,대국,Sonneborn-Berger,승,번호"
                   : "Name,Rank,Points,Games,Sonneborn-Berger,Wins,Number";
  for (std::size_t number = 1; number <= size; ++number)
    csv += in_korean ? fmt::format(",{}번과", number) : fmt::format(",vs {}", number);
  const std::vector<Standing> standings = standings_of(table);
  for (int number = 0; const Standing& own : standings) {
    csv += fmt::format("\r\n{},{},{:g},{},{:g},{},{}", text_cell(names[own.entrant]), own.rank, own.points, own.games,
                       own.tie_break, own.wins, ++number);
    for (const Standing& other : standings) csv += ',' + scores[own.entrant][other.entrant];
  }
  return csv + "\r\n";
}

}  // namespace kono::clubs
