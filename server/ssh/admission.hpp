// Which connections get a session, and how the others are told why not.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <string_view>

#include "common/descriptor.hpp"
#include "common/expected.hpp"
#include "server/guard/address.hpp"
#include "server/ssh/settings.hpp"

namespace kono::ssh {

class Admission {
 public:
  explicit Admission(const Settings& settings) : settings_{settings} {}

  /// Gives the session one end of a socket pair. It counts against the limits until that end is closed, and that end
  /// becomes readable when this process is gone.
  [[nodiscard]] Expected<Descriptor> admit(const guard::Address& visitor, guard::Clock::time_point now);

  /// Ends a connection before any key exchange, with a reason that the client shows.
  void refuse(Descriptor connection, std::string_view reason);

 private:
  struct Open {
    guard::Address address;
    Descriptor link;
  };

  const Settings& settings_;
  std::list<Open> open_;
  std::map<guard::Address, guard::TokenBucket> handshakes_;
  /// The latest few. Closing one at once would reset it, and its client might never read the reason.
  std::deque<Descriptor> refused_;
};

}  // namespace kono::ssh
