#include "server/solver/answers.hpp"

#include "proto/codec.hpp"

namespace kono::solver {
namespace {

proto::Evaluation evaluation_of(engine::Value value) {
  if (value.outcome == engine::Outcome::draw) return {};
  return {value.outcome == engine::Outcome::win ? proto::Value::win : proto::Value::loss, value.plies};
}

}  // namespace

std::string analysis_json(engine::Value value, std::span<const engine::MoveValue> moves) {
  proto::Analysis body{evaluation_of(value)};
  for (const engine::MoveValue& each : moves) body.moves.push_back({each.move, evaluation_of(each.value)});
  return proto::encode_body(body);
}

std::string review_json(const engine::Review& review) {
  proto::Review body;
  for (const engine::Value value : review.values) body.values.push_back(evaluation_of(value));
  for (const auto& [ply, side, move, before, after, best] : review.mistakes) {
    body.mistakes.push_back({ply, side, move, evaluation_of(before), evaluation_of(after), best});
  }
  return proto::encode_body(body);
}

std::string puzzle_json(const engine::Puzzle& puzzle, Variant variant, int moves) {
  return proto::encode_body(proto::Puzzle{puzzle.position, variant, moves, puzzle.solution});
}

}  // namespace kono::solver
