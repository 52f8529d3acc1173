// Addresses, origins and rates: the cases that a test on loopback cannot reach.

#include <gtest/gtest.h>

#include "server/guard/limiter.hpp"
#include "server/guard/origin.hpp"

namespace kono::guard {
namespace {

using namespace std::chrono_literals;

constexpr Clock::time_point kNow{1h};

Address address(std::string_view text) { return Address::parse(text).value(); }

TEST(Address, Ipv4IsTheSameInItsMappedForm) {
  EXPECT_EQ(address("::ffff:192.0.2.7"), address("192.0.2.7"));
  EXPECT_EQ(address("::ffff:192.0.2.7").host(), "192.0.2.7");
  EXPECT_EQ(address("[2001:DB8::1]").host(), "[2001:db8::1]");
}

TEST(Address, ForwardedForCountsOnlyAsFarAsItsWritersAreTrusted) {
  const std::array proxies{Network::parse("10.0.0.0/8").value()};
  const std::string_view header = "192.0.2.1, 198.51.100.2, 10.0.0.3";
  EXPECT_EQ(client_behind(address("10.0.0.4"), header, proxies), address("198.51.100.2"));
  EXPECT_EQ(client_behind(address("203.0.113.5"), header, proxies), address("203.0.113.5"));
  EXPECT_EQ(client_behind(address("10.0.0.4"), "nonsense", proxies), address("10.0.0.4"));
}

TEST(Origin, MustMatchTheHostOrBeListed) {
  const std::array listed{Url::parse("https://Example.org:443/kono/").value()};
  EXPECT_EQ(listed[0].text(), "https://example.org/kono");
  for (const auto* origin : {"", "http://kono.test:5525", "https://example.org"}) {
    EXPECT_TRUE(is_allowed_origin(origin, "kono.test:5525", listed)) << origin;
  }
  for (const auto* origin :
       {"null", "http://kono.test", "http://example.org", "https://example.org.evil.test",
        "http://kono.test:5525.evil.test", "http://evil.test@kono.test:5525", "http://kono.test:71061"}) {
    EXPECT_FALSE(is_allowed_origin(origin, "kono.test:5525", listed)) << origin;
  }
}

TEST(TokenBucket, GivesABurstAndThenItsRate) {
  constexpr Rate kRate{1s, 3};
  TokenBucket bucket;
  for (int count = 0; count < 3; ++count) EXPECT_TRUE(bucket.take(kRate, kNow));
  EXPECT_FALSE(bucket.take(kRate, kNow + 999ms));
  EXPECT_TRUE(bucket.take(kRate, kNow + 1s));
  EXPECT_FALSE(bucket.take(kRate, kNow + 1s));
}

TEST(Limiter, CountsAnIpv6NetworkAsOneAddressAndGivesSlotsBack) {
  Limiter limiter{{.per_address = 1}};
  {
    const auto slot = limiter.admit_websocket(address("2001:db8::1"), kNow);
    EXPECT_TRUE(slot);
    EXPECT_FALSE(limiter.admit_websocket(address("2001:db8::2"), kNow));
    EXPECT_TRUE(limiter.admit_websocket(address("2001:db8:0:1::1"), kNow));
  }
  EXPECT_TRUE(limiter.admit_websocket(address("2001:db8::2"), kNow));
}

TEST(Limiter, RemembersAGuesserHoweverManyOthersComeAndGo) {
  Limiter limiter{{}};
  const Address guesser = address("192.0.2.1");
  while (limiter.take(Action::wrong_password, guesser, kNow)) continue;
  for (int other = 0; other < 250; ++other) {
    EXPECT_TRUE(limiter.check(Action::wrong_password, address("198.51.100." + std::to_string(other)), kNow));
  }
  EXPECT_FALSE(limiter.check(Action::wrong_password, guesser, kNow));
  EXPECT_TRUE(limiter.check(Action::wrong_password, guesser, kNow + 1min));
}

TEST(Limiter, AnAddressWaitsInProportionToItsWorkAndNobodyElseDoes) {
  Limiter limiter{{}};
  const Address busy = address("192.0.2.1");
  limiter.charge(busy, kNow, {.cpu_time = 1ms});
  EXPECT_LE(limiter.ready_at(busy, kNow), kNow);
  limiter.charge(busy, kNow, {.cpu_time = 101ms});
  EXPECT_EQ(std::chrono::round<std::chrono::milliseconds>(limiter.ready_at(busy, kNow) - kNow), 500ms);
  EXPECT_LE(limiter.ready_at(address("192.0.2.2"), kNow), kNow);

  for (const Work& deferred : {Work{.messages = 10'000}, Work{.bytes = 50'000'000}, Work{.writes = 2000}}) {
    Limiter fresh{{}};
    fresh.charge(busy, kNow, deferred);
    EXPECT_GT(fresh.ready_at(busy, kNow), kNow + 400ms);
  }
}

TEST(Limiter, TheBuffersOfAnAddressShareOneCeiling) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20;
  Limiter limiter{{}};
  Share second = limiter.buffer_share(address("192.0.2.1"), kNow);
  {
    Share first = limiter.buffer_share(address("192.0.2.1"), kNow);
    EXPECT_TRUE(first.resize(7 * kMebibyte));
    EXPECT_FALSE(second.resize(2 * kMebibyte));
    EXPECT_TRUE(limiter.buffer_share(address("192.0.2.2"), kNow).resize(2 * kMebibyte));
  }
  EXPECT_TRUE(second.resize(2 * kMebibyte));
}

}  // namespace
}  // namespace kono::guard
