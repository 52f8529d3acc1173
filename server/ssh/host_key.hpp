// The key by which visitors know this server. Failures are thrown as std::runtime_error, with advice for the host.
#pragma once

#include <memory>
#include <string>

#include <libssh/libssh.h>

namespace kono::ssh {

using Key = std::unique_ptr<ssh_key_struct, decltype(&ssh_key_free)>;

/// Makes the file, for its owner alone, if there is none.
[[nodiscard]] Key load_host_key(const std::string& file);

/// As OpenSSH shows it: `SHA256:` and base64.
[[nodiscard]] std::string fingerprint_of(ssh_key key);

}  // namespace kono::ssh
