#include "proto/requests.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "proto/limits.hpp"

namespace kono::proto {
namespace {

Expected<void> clash(std::string_view one, std::string_view other) {
  return fault(Cause::bad_terms, R"(A game cannot have both "{}" and "{}".)", one, other);
}

Expected<void> vet_key(const std::optional<std::string>& key) {
  if (!key || (key->size() >= kMinKeyLength && key->size() <= kMaxKeyLength)) return {};
  return fault(Cause::bad_key, "A key is 128 random bits, written in {} to {} characters.", kMinKeyLength,
               kMaxKeyLength);
}

Expected<void> vet_name(std::string& name) {
  name = visible_text(name);
  if (count_code_points(name) <= kMaxNameLength) return {};
  return fault(Cause::long_name, "A name holds {} characters at most.", kMaxNameLength);
}

Expected<void> vet_given_name(std::string& name) {
  return vet_name(name).and_then([&]() -> Expected<void> {
    if (name.empty()) return fault(Cause::empty_name, "A name needs at least one visible character.");
    return {};
  });
}

Expected<void> vet_line(std::string& text, const std::optional<std::string>& key) {
  text = visible_text(text);
  if (text.empty()) return fault(Cause::empty_chat, "There is nothing to say in that line.");
  if (count_code_points(text) > kMaxChatLength) {
    return fault(Cause::long_chat, "A chat line holds {} characters at most.", kMaxChatLength);
  }
  return vet_key(key);
}

Expected<void> vet_terms(const Terms& terms) {
  if (terms.per_move && (*terms.per_move < TimeControl::kShortest || *terms.per_move > kLongestMove)) {
    return fault(Cause::bad_deadline, "A slow game gives between a second and fourteen days for a move.");
  }
  if (terms.per_move && terms.clock) return clash("per_move_ms", "clock");
  if (const auto& clock = terms.clock; clock && (clock->initial < TimeControl::kShortest ||
                                                 std::max(clock->initial, clock->increment) > TimeControl::kLongest)) {
    return fault(Cause::bad_clock, "A clock starts with between a second and a day, and gains at most a day a move.");
  }
  if (terms.sharp && terms.variant != Variant::standard) return clash("sharp", "classic");
  return {};
}

}  // namespace

Expected<void> Create::vet() {
  if (terms.sharp && position) return clash("sharp", "position");
  if (club.has_value() != opponent.has_value()) {
    return fault(Cause::missing_field, R"(The field "{}" is missing.)", club ? "opponent" : "club");
  }
  if (club && (bot || is_public)) return clash("club", bot ? "bot" : "public");
  return vet_terms(terms).and_then([&] { return vet_key(key); }).and_then([&] { return vet_name(name); });
}

Expected<void> Join::vet() {
  return vet_key(key).and_then([&] { return vet_name(name); });
}

Expected<void> Say::vet() { return vet_line(text, key); }

Expected<void> Hello::vet() {
  device = std::string{first_code_points(visible_text(device), kMaxNameLength)};
  return vet_key(key).and_then([&] { return vet_name(name); });
}

Expected<void> Rename::vet() { return vet_given_name(name); }

Expected<void> ClubCreate::vet() {
  return vet_key(key).and_then([&] { return vet_given_name(name); });
}

Expected<void> ClubSay::vet() { return vet_line(text, key); }

Expected<void> ClubManage::vet() {
  const bool renames = action == ClubAction::rename_member || action == ClubAction::rename_club;
  return renames ? vet_given_name(name) : Expected<void>{};
}

Expected<void> EventStart::vet() {
  if (duration && terms.per_move) return clash("duration_ms", "per_move_ms");
  if (duration && (*duration < TimeControl::kShortest || *duration > TimeControl::kLongest)) {
    return fault(Cause::bad_duration, "An event with a length lasts between a second and a day.");
  }
  return vet_terms(terms).and_then([&] { return name ? vet_given_name(*name) : Expected<void>{}; });
}

}  // namespace kono::proto
