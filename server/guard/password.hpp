// The password of a server for friends only, and the ticket that stands for it once it has been given.
#pragma once

#include <string>
#include <string_view>

namespace kono::guard {

class Password {
 public:
  /// With an empty password everyone is admitted. The ticket is the same for as long as the password and the server's
  /// secret are, and says nothing about the password to someone without that secret.
  Password(std::string_view password, std::string server_secret);

  [[nodiscard]] const std::string& ticket() const { return ticket_; }
  [[nodiscard]] bool matches(std::string_view attempt) const;
  [[nodiscard]] bool admits(std::string_view ticket) const;

 private:
  std::string secret_;
  bool required_;
  std::string ticket_;
};

}  // namespace kono::guard
