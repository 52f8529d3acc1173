#include "server/solver/answers.hpp"

#include "proto/codec.hpp"

namespace kono::solver {
namespace {

proto::Evaluation evaluation_of(engine::Value value) {
  if (value.outcome == engine::Outcome::draw) return {};
  return {value.outcome == engine::Outcome::win ? proto::Value::win : proto::Value::loss, value.plies};
}

proto::Accuracy accuracy_of(engine::Accuracy accuracy) { return {accuracy.mattered, accuracy.right}; }

using Why = proto::HintReason;

proto::Hint body_of(engine::Hint::Wins wins) { return {.why = Why::wins, .plies = wins.plies}; }
proto::Hint body_of(engine::Hint::OnlyMove /*unused*/) { return {.why = Why::only_move}; }
proto::Hint body_of(engine::Hint::Trap trap) {
  return {.why = Why::trap, .losing = trap.losing, .replies = trap.replies};
}
proto::Hint body_of(engine::Hint::Holds /*unused*/) { return {.why = Why::holds}; }
proto::Hint body_of(engine::Hint::Delays delays) { return {.why = Why::delays, .plies = delays.plies}; }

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
  for (const auto [safe, legal] : review.choices) body.choices.push_back({safe, legal});
  body.accuracy = {accuracy_of(review.accuracy.black), accuracy_of(review.accuracy.white)};
  body.decided_at = review.decided_at;
  return proto::encode_body(body);
}

std::string trend_json(std::span<const GameAccuracy> games) {
  proto::Trend body;
  for (const auto& [id, accuracy] : games) body.games.push_back({id, accuracy_of(accuracy)});
  return proto::encode_body(body);
}

std::string hint_json(const engine::Hint& hint) {
  proto::Hint body = std::visit([](auto reason) { return body_of(reason); }, hint.reason);
  body.move = hint.move;
  return proto::encode_body(body);
}

std::string puzzle_json(const engine::Puzzle& puzzle, Variant variant, int moves) {
  return proto::encode_body(proto::Puzzle{puzzle.position, variant, moves, puzzle.solution});
}

std::string puzzle_json(const engine::Puzzle& puzzle, Variant variant, int moves, PuzzleKind kind,
                        engine::Theme theme) {
  return proto::encode_body(proto::Puzzle{puzzle.position, variant, moves, puzzle.solution, std::string{name_of(kind)},
                                          std::string{name_of(theme)}});
}

}  // namespace kono::solver
