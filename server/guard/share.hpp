// Holding part of something that is limited both for each address and in all: connections, or bytes in buffers.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace kono::guard {

struct Quota {
  std::size_t limit = 0;  ///< 0 for none.
  std::size_t used = 0;

  [[nodiscard]] bool has_room(std::size_t more) const { return limit == 0 || used + more <= limit; }
};

/// Gives back what it holds when it is destroyed. The default one counts against nothing.
class Share {
 public:
  Share() = default;
  Share(std::shared_ptr<Quota> own, Quota& total) : own_{std::move(own)}, total_{&total} {}
  Share(Share&& other) noexcept { *this = std::move(other); }
  Share& operator=(Share&& other) noexcept {
    std::swap(own_, other.own_);
    std::swap(total_, other.total_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Share() { (void)resize(0); }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// False, with nothing changed, if either quota lacks the room.
  [[nodiscard]] bool resize(std::size_t size) {
    if (own_ && size != size_) {
      if (size > size_ && !(own_->has_room(size - size_) && total_->has_room(size - size_))) return false;
      for (Quota* quota : {own_.get(), total_}) quota->used = quota->used - size_ + size;
    }
    size_ = size;
    return true;
  }

 private:
  std::shared_ptr<Quota> own_;
  Quota* total_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace kono::guard
