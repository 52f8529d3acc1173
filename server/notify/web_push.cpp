#include "server/notify/web_push.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/param_build.h>
#include <openssl/rand.h>
#include <sodium/utils.h>

namespace kono::push {
namespace {

using namespace std::string_view_literals;

constexpr int kScalarSize = 32;
constexpr int kPointSize = 1 + 2 * kScalarSize;
constexpr int kAuthSize = 16;
constexpr int kSaltSize = 16;
constexpr int kBase64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

void check(bool succeeded) {
  if (succeeded) return;
  const char* const reason = ERR_reason_error_string(ERR_get_error());
  throw std::runtime_error{fmt::format("OpenSSL failed: {}.", reason != nullptr ? reason : "it gave no reason")};
}

/// Takes over what OpenSSL has just allocated.
template <class T>
std::unique_ptr<T, void (*)(T*)> own(T* object, void (*release)(T*)) {
  check(object != nullptr);
  return {object, release};
}

const unsigned char* input(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* output(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }
int length(std::string_view bytes) { return static_cast<int>(bytes.size()); }

auto curve() { return own(EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1), EC_GROUP_free); }

std::string random_bytes(int size) {
  std::string bytes(size, '\0');
  check(RAND_bytes(output(bytes), size) == 1);
  return bytes;
}

auto import_key(std::string_view public_key, const BIGNUM* private_key = nullptr) {
  const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  check(OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, SN_X9_62_prime256v1, 0) == 1);
  check(OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, public_key.data(),
                                         public_key.size()) == 1);
  if (private_key != nullptr) check(OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_PRIV_KEY, private_key) == 1);
  const auto parameters = own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  check(EVP_PKEY_fromdata_init(context.get()) == 1 &&
        EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_KEYPAIR, parameters.get()) == 1);
  return own(key, EVP_PKEY_free);
}

std::string hkdf(std::string_view salt, std::string_view secret, std::string_view info, std::size_t size) {
  const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "HKDF", nullptr), EVP_PKEY_CTX_free);
  std::string key(size, '\0');
  check(EVP_PKEY_derive_init(context.get()) == 1 && EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_salt(context.get(), input(salt), length(salt)) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_key(context.get(), input(secret), length(secret)) == 1 &&
        EVP_PKEY_CTX_add1_hkdf_info(context.get(), input(info), length(info)) == 1 &&
        EVP_PKEY_derive(context.get(), output(key), &size) == 1);
  return key;
}

/// The ciphertext, followed by its tag.
std::string aes_128_gcm(std::string_view key, std::string_view nonce, std::string_view plain) {
  constexpr int kTagSize = 16;
  const auto context = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  std::string sealed(plain.size() + kTagSize, '\0');
  unsigned char* const tag = output(sealed) + plain.size();
  int written = 0;
  check(EVP_EncryptInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, input(key), input(nonce)) == 1 &&
        EVP_EncryptUpdate(context.get(), output(sealed), &written, input(plain), length(plain)) == 1 &&
        EVP_EncryptFinal_ex(context.get(), tag, &written) == 1 &&
        EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_GET_TAG, kTagSize, tag) == 1);
  return sealed;
}

}  // namespace

std::string to_base64url(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), kBase64), '\0');
  sodium_bin2base64(text.data(), text.size(), input(bytes), bytes.size(), kBase64);
  text.pop_back();  // The length allows for a final NUL.
  return text;
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  text = text.substr(0, text.find_last_not_of('=') + 1);
  if (sodium_base642bin(output(bytes), bytes.size(), text.data(), text.size(), nullptr, &size, nullptr, kBase64) != 0) {
    return {};
  }
  bytes.resize(size);
  return bytes;
}

KeyPair::KeyPair(std::string_view private_key) : public_key_(kPointSize, '\0') {
  const auto group = curve();
  const auto scalar = own(BN_bin2bn(input(private_key), length(private_key), nullptr), BN_clear_free);
  // One such number in four thousand million is too large for the curve.
  const BIGNUM* const order = EC_GROUP_get0_order(group.get());
  if (BN_cmp(scalar.get(), order) >= 0) check(BN_sub(scalar.get(), scalar.get(), order) == 1);
  const auto point = own(EC_POINT_new(group.get()), EC_POINT_free);
  check(EC_POINT_mul(group.get(), point.get(), scalar.get(), nullptr, nullptr, nullptr) == 1 &&
        EC_POINT_point2oct(group.get(), point.get(), POINT_CONVERSION_UNCOMPRESSED, output(public_key_), kPointSize,
                           nullptr) == kPointSize);
  key_ = import_key(public_key_, scalar.get());
}

std::string KeyPair::secret_shared_with(std::string_view other_public_key) const {
  const auto context = own(EVP_PKEY_CTX_new_from_pkey(nullptr, key_.get(), nullptr), EVP_PKEY_CTX_free);
  const auto other = import_key(other_public_key);
  std::string secret(kScalarSize, '\0');
  std::size_t size = secret.size();
  check(EVP_PKEY_derive_init(context.get()) == 1 && EVP_PKEY_derive_set_peer(context.get(), other.get()) == 1 &&
        EVP_PKEY_derive(context.get(), output(secret), &size) == 1);
  return secret;
}

std::string KeyPair::sign(std::string_view message) const {
  constexpr std::size_t kLongestDer = 72;
  const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::array<unsigned char, kLongestDer> der{};
  std::size_t size = der.size();
  check(EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()) == 1 &&
        EVP_DigestSign(context.get(), der.data(), &size, input(message), message.size()) == 1);

  // OpenSSL gives DER, and a token holds the two numbers end to end.
  const unsigned char* start = der.data();
  const auto numbers = own(d2i_ECDSA_SIG(nullptr, &start, static_cast<long>(size)), ECDSA_SIG_free);
  std::string signature(2 * kScalarSize, '\0');
  check(BN_bn2binpad(ECDSA_SIG_get0_r(numbers.get()), output(signature), kScalarSize) == kScalarSize &&
        BN_bn2binpad(ECDSA_SIG_get0_s(numbers.get()), output(signature) + kScalarSize, kScalarSize) == kScalarSize);
  return signature;
}

std::optional<Receiver> Receiver::parse(std::string_view p256dh, std::string_view auth) {
  Receiver receiver{from_base64url(p256dh).value_or(""), from_base64url(auth).value_or("")};
  const std::string& key = receiver.public_key;
  if (length(receiver.auth) != kAuthSize || length(key) != kPointSize || key[0] != POINT_CONVERSION_UNCOMPRESSED) {
    return {};
  }
  const auto group = curve();
  const auto point = own(EC_POINT_new(group.get()), EC_POINT_free);
  if (EC_POINT_oct2point(group.get(), point.get(), input(key), key.size(), nullptr) == 1) return receiver;
  ERR_clear_error();
  return {};
}

std::string encrypt(std::string_view message, const Receiver& receiver) {
  return encrypt(message, receiver, KeyPair{random_bytes(kScalarSize)}, random_bytes(kSaltSize));
}

std::string encrypt(std::string_view message, const Receiver& receiver, const KeyPair& sender, std::string_view salt) {
  constexpr std::string_view kRecordSize = "\x00\x00\x10\x00"sv;  // 4,096
  constexpr char kEndOfLastRecord = 2;
  const std::string info = fmt::format("WebPush: info{}{}{}", '\0', receiver.public_key, sender.public_key());
  const std::string secret = hkdf(receiver.auth, sender.secret_shared_with(receiver.public_key), info, 32);
  const std::string record =
      aes_128_gcm(hkdf(salt, secret, "Content-Encoding: aes128gcm\0"sv, 16),
                  hkdf(salt, secret, "Content-Encoding: nonce\0"sv, 12), std::string{message} + kEndOfLastRecord);
  return fmt::format("{}{}{}{}{}", salt, kRecordSize, char{kPointSize}, sender.public_key(), record);
}

KeyPair derive_vapid_key(std::string_view secret) { return KeyPair{hkdf("kono", secret, "VAPID", kScalarSize)}; }

std::string vapid_authorization(const KeyPair& key, std::string_view audience, std::string_view subject,
                                std::chrono::sys_seconds expires) {
  const std::string claims =
      fmt::format(R"({{"aud":"{}","exp":{},"sub":"{}"}})", audience, expires.time_since_epoch().count(), subject);
  const std::string token = to_base64url(R"({"typ":"JWT","alg":"ES256"})") + '.' + to_base64url(claims);
  return fmt::format("vapid t={}.{}, k={}", token, to_base64url(key.sign(token)), to_base64url(key.public_key()));
}

}  // namespace kono::push
