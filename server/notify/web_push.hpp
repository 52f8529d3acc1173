// The cryptography of Web Push: encrypting a message for one browser (RFC 8291), and proving to its push service which
// server sent it (VAPID, RFC 8292). A failure of OpenSSL itself is thrown as std::runtime_error.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <openssl/types.h>

namespace kono::push {

/// Without padding.
[[nodiscard]] std::string to_base64url(std::string_view bytes);
/// With or without padding.
[[nodiscard]] std::optional<std::string> from_base64url(std::string_view text);

/// On the curve P-256.
class KeyPair {
 public:
  /// From a big-endian number of 32 bytes.
  explicit KeyPair(std::string_view private_key);

  /// An uncompressed point.
  [[nodiscard]] const std::string& public_key() const { return public_key_; }
  /// By ECDH.
  [[nodiscard]] std::string secret_shared_with(std::string_view other_public_key) const;
  /// By ES256, as a JSON Web Token holds it.
  [[nodiscard]] std::string sign(std::string_view message) const;

 private:
  std::string public_key_;
  std::shared_ptr<EVP_PKEY> key_;
};

/// The keys of a browser's subscription, as bytes.
struct Receiver {
  std::string public_key;
  std::string auth;

  /// From base64url. Nothing unless they are a point on the curve and 16 bytes.
  [[nodiscard]] static std::optional<Receiver> parse(std::string_view p256dh, std::string_view auth);
};

/// The body of a request with `Content-Encoding: aes128gcm`. Services take a message of up to 3,993 bytes.
[[nodiscard]] std::string encrypt(std::string_view message, const Receiver& receiver);
/// The same, with what is otherwise drawn at random for each message.
[[nodiscard]] std::string encrypt(std::string_view message, const Receiver& receiver, const KeyPair& sender,
                                  std::string_view salt);

/// The same secret always gives the same key, so a key need not be stored.
[[nodiscard]] KeyPair derive_vapid_key(std::string_view secret);

/// The value of an `Authorization` header. `audience` is the service's origin, and `subject` the sender's URL.
[[nodiscard]] std::string vapid_authorization(const KeyPair& key, std::string_view audience, std::string_view subject,
                                              std::chrono::sys_seconds expires);

}  // namespace kono::push
