// The `kono` of one guest, on a pseudo-terminal or on pipes. Nothing that a visitor sends reaches its arguments or
// environment unchecked.
#pragma once

#include <sys/ioctl.h>
#include <sys/types.h>

#include <list>
#include <optional>
#include <string>
#include <string_view>

#include "common/descriptor.hpp"
#include "common/expected.hpp"
#include "server/guard/address.hpp"
#include "server/ssh/settings.hpp"

namespace kono::ssh {

struct Terminal {
  std::string type;
  int columns = 0;
  int rows = 0;
};

/// As the visitor gave it, but for the address.
struct Guest {
  guard::Address address;
  std::string user;
  std::string fingerprint;  ///< Of the public key that they proved to be theirs. Empty if they have none.
  std::optional<Terminal> terminal;
};

/// Its descriptors never block.
struct Console {
  struct Output {
    Descriptor from;
    bool is_stderr = false;
    std::string unsent;
  };

  pid_t process = 0;
  std::optional<Descriptor> input;
  std::list<Output> outputs;
};

[[nodiscard]] Expected<Console> start_console(const Settings& settings, const Guest& guest);

void resize(const Descriptor& pseudo_terminal, int columns, int rows);

}  // namespace kono::ssh
