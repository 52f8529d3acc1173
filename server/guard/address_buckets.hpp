// One rate for each address that uses something, such as a room.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "server/guard/address.hpp"
#include "server/guard/token_bucket.hpp"

namespace kono::guard {

class AddressBuckets {
 public:
  /// Spends if the address has room.
  [[nodiscard]] bool take(const Address& from, const Rate& rate, Clock::time_point now, std::size_t cost) {
    std::erase_if(buckets_, [&](const auto& each) { return each.second.is_full(now); });
    auto bucket = std::ranges::find(buckets_, from.limit_key(), [](const auto& each) { return each.first; });
    if (bucket == buckets_.end()) bucket = buckets_.insert(bucket, {from.limit_key(), {}});
    return bucket->second.take(rate, now, static_cast<long>(cost));
  }

 private:
  std::vector<std::pair<Address, TokenBucket>> buckets_;  ///< Only of those that have spent something lately.
};

}  // namespace kono::guard
