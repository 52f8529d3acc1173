#include "server/solver/answers.hpp"

#include <fmt/core.h>

#include "common/notation.hpp"

// These bodies hold only numbers, notation and fixed words, so nothing in them needs escaping.
namespace kono::solver {
namespace {

using engine::Value;

template <class Items, class Write>
std::string array(const Items& items, Write write) {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    text += write(item);
  }
  return text + ']';
}

std::string fields(Value value) {
  return fmt::format(R"("value":"{}","plies":{})", name_of(value.outcome),
                     value == Value::draw() ? "null" : std::to_string(value.plies));
}

std::string object(Value value) { return '{' + fields(value) + '}'; }

std::string quoted(Move move) { return '"' + to_string(move) + '"'; }

std::string mistake_json(const engine::Mistake& mistake) {
  return fmt::format(R"({{"ply":{},"side":"{}","move":{},"before":{},"after":{},"best":{}}})", mistake.ply,
                     name_of(mistake.side), quoted(mistake.move), object(mistake.before), object(mistake.after),
                     array(mistake.best, quoted));
}

}  // namespace

std::string analysis_json(Value value, std::span<const engine::MoveValue> moves) {
  const auto write = [](const engine::MoveValue& each) {
    return fmt::format(R"({{"move":{},{}}})", quoted(each.move), fields(each.value));
  };
  return fmt::format(R"({{{},"moves":{}}})", fields(value), array(moves, write));
}

std::string review_json(const engine::Review& review) {
  return fmt::format(R"({{"values":{},"mistakes":{}}})", array(review.values, object),
                     array(review.mistakes, mistake_json));
}

std::string puzzle_json(const engine::Puzzle& puzzle, Variant variant, int moves) {
  return fmt::format(R"({{"position":"{}","variant":"{}","moves":{},"solution":{}}})", to_string(puzzle.position),
                     name_of(variant), moves, quoted(puzzle.solution));
}

}  // namespace kono::solver
