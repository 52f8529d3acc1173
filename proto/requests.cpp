#include "proto/requests.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "proto/limits.hpp"

namespace kono::proto {
namespace {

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

}  // namespace

Expected<void> Create::vet() {
  if (clock &&
      (clock->initial < TimeControl::kShortest || std::max(clock->initial, clock->increment) > TimeControl::kLongest)) {
    return fault(Cause::bad_clock, "A clock starts with between a second and a day, and gains at most a day a move.");
  }
  return vet_key(key).and_then([&] { return vet_name(name); });
}

Expected<void> Join::vet() {
  return vet_key(key).and_then([&] { return vet_name(name); });
}

Expected<void> Say::vet() {
  text = visible_text(text);
  if (text.empty()) return fault(Cause::empty_chat, "There is nothing to say in that line.");
  if (count_code_points(text) > kMaxChatLength) {
    return fault(Cause::long_chat, "A chat line holds {} characters at most.", kMaxChatLength);
  }
  return vet_key(key);
}

}  // namespace kono::proto
