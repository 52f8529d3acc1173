// Web Push's cryptography, and the list of hosts. Nothing here opens a socket: tests/wire/notify.test.mjs does that.
#include <gtest/gtest.h>

#include "server/notify/services.hpp"
#include "server/notify/web_push.hpp"

namespace kono::push {
namespace {

using notify::Channel;

// From RFC 8291, section 5 and appendix A.
constexpr const char* kBrowserKey =
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
constexpr const char* kAuth = "BTBZMqHH6r4Tts7J_aSIgg";

TEST(WebPush, EncryptsTheExampleOfRfc8291) {
  const KeyPair sender{from_base64url("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw").value()};
  const std::string body =
      encrypt("When I grow up, I want to be a watermelon", Receiver::parse(kBrowserKey, kAuth).value(), sender,
              from_base64url("DGv6ra1nlYgDCS1FRnbzlw").value());
  EXPECT_EQ(to_base64url(body),
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6P"
            "Bru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN");
}

TEST(WebPush, EachMessageHasItsOwnSaltAndKey) {
  const Receiver receiver = Receiver::parse(kBrowserKey, kAuth).value();
  const std::string one = encrypt("hello", receiver);
  const std::string other = encrypt("hello", receiver);
  EXPECT_NE(one.substr(0, 16), other.substr(0, 16));
  EXPECT_NE(one.substr(21, 65), other.substr(21, 65));
}

TEST(WebPush, ABrowsersKeysMustBeAPointOnTheCurveAndSixteenBytes) {
  EXPECT_TRUE(Receiver::parse(std::string{kBrowserKey} + "=", std::string{kAuth} + "=="));
  std::string off_curve = kBrowserKey;
  off_curve[10] = 'A';
  EXPECT_FALSE(Receiver::parse(off_curve, kAuth));
  EXPECT_FALSE(Receiver::parse("", kAuth));
  EXPECT_FALSE(Receiver::parse("not base64!", kAuth));
  EXPECT_FALSE(Receiver::parse(kBrowserKey, "BTBZMqHH6r4Tts7J"));
}

TEST(WebPush, APrivateKeyPastTheCurvesOrderStillWorks) {
  const KeyPair large{std::string(32, '\xff')};
  const KeyPair other = derive_vapid_key("other");
  EXPECT_EQ(large.secret_shared_with(other.public_key()), other.secret_shared_with(large.public_key()));
}

// The value is from Node's hkdfSync and createECDH. If it changed, every browser's subscription would stop working.
TEST(WebPush, ASecretAlwaysGivesTheSameVapidKey) {
  EXPECT_EQ(to_base64url(derive_vapid_key("secret").public_key()),
            "BK0qrtEtrmcNbUBUK70e8c5H3anudUdkj4jkenIzVXDlALCDEOm2MIepQ6beJ7iYNc0zbZnCMKapbrJUXTi8BtQ");
}

TEST(Services, TheBrowsersOwnAreAllowed) {
  const Services services{{}};
  for (const char* url : {"https://fcm.googleapis.com/fcm/send/a:b-c_d", "https://FCM.googleapis.com:443/wp/a",
                          "https://updates.push.services.mozilla.com/wpush/v2/a", "https://web.push.apple.com/a",
                          "https://wns2-par02p.notify.windows.com/w/?token=a%2bb"}) {
    EXPECT_NE(services.find(Channel::push, url), nullptr) << url;
    EXPECT_EQ(services.find(Channel::ntfy, url), nullptr) << url;
  }
}

TEST(Services, NothingElseIs) {
  const Services services{{}};
  for (const char* url :
       {"", "http://fcm.googleapis.com/a", "https://fcm.googleapis.com", "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a", "https://notpush.apple.com/a", "https://ntfy.sh/a",
        "https://fcm.googleapis.com@example.org/a", "https://me@fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a", "https://example.org?.push.apple.com/a",
        "https://example.org\\.push.apple.com/a", "https://example.org%2f.push.apple.com/a",
        "https://example.org/.push.apple.com/a", "https://fcm.googleapis.com/a\r\nHost: example.org"}) {
    EXPECT_EQ(services.find(Channel::push, url), nullptr) << url;
  }
  EXPECT_EQ(services.find(Channel::push, "https://fcm.googleapis.com/" + std::string(2048, 'a')), nullptr);
}

TEST(Services, TheHostAddsPushServicesAndReplacesTheNtfyServer) {
  const Services services{
      {.push_hosts = {parse_host_pattern("*.Example.org:443").value(), parse_host_pattern("push.test:8443").value()},
       .ntfy = guard::Url::parse("https://example.net/ntfy/").value()}};
  EXPECT_NE(services.find(Channel::push, "https://a.example.org/a"), nullptr);
  EXPECT_NE(services.find(Channel::push, "https://push.test:8443/a"), nullptr);
  EXPECT_EQ(services.find(Channel::push, "https://push.test/a"), nullptr);
  EXPECT_EQ(services.ntfy_url("topic"), "https://example.net/ntfy/topic");
  EXPECT_NE(services.find(Channel::ntfy, "https://example.net/ntfy/topic"), nullptr);
  EXPECT_EQ(services.find(Channel::ntfy, "https://ntfy.sh/topic"), nullptr);
  for (const char* text : {"", "*", "*.", "https://example.org", "example.org/a"}) {
    EXPECT_FALSE(parse_host_pattern(text)) << text;
  }
}

}  // namespace
}  // namespace kono::push
