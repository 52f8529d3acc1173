// Addresses, origins and allowances: the cases that a test on loopback cannot reach.

#include <gtest/gtest.h>

#include "server/guard/gate.hpp"
#include "server/guard/origin.hpp"

namespace kono::guard {
namespace {

using namespace std::chrono_literals;

constexpr Clock::time_point kStart{1h};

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
    EXPECT_TRUE(is_welcome(origin, "kono.test:5525", listed)) << origin;
  }
  for (const auto* origin : {"null", "http://kono.test", "http://example.org", "https://example.org.evil.test"}) {
    EXPECT_FALSE(is_welcome(origin, "kono.test:5525", listed)) << origin;
  }
}

TEST(Allowance, GivesABurstAndThenItsRate) {
  constexpr Rate kRate{1s, 3};
  Allowance allowance;
  for (int count = 0; count < 3; ++count) EXPECT_TRUE(allowance.take(kRate, kStart));
  EXPECT_FALSE(allowance.take(kRate, kStart + 999ms));
  EXPECT_TRUE(allowance.take(kRate, kStart + 1s));
  EXPECT_FALSE(allowance.take(kRate, kStart + 1s));
}

TEST(Gate, CountsAnIpv6NetworkAsOneAddressAndGivesPlacesBack) {
  Gate gate{{.per_address = 1}};
  {
    const auto place = gate.admit_websocket(address("2001:db8::1"), kStart);
    EXPECT_TRUE(place);
    EXPECT_FALSE(gate.admit_websocket(address("2001:db8::2"), kStart));
    EXPECT_TRUE(gate.admit_websocket(address("2001:db8:0:1::1"), kStart));
  }
  EXPECT_TRUE(gate.admit_websocket(address("2001:db8::2"), kStart));
}

TEST(Gate, RemembersAGuesserHoweverManyOthersComeAndGo) {
  Gate gate{{}};
  const Address guesser = address("192.0.2.1");
  while (gate.allows(Deed::wrong_password, guesser, kStart)) gate.count(Deed::wrong_password, guesser, kStart);
  for (int other = 0; other < 250; ++other) {
    EXPECT_TRUE(gate.allows(Deed::wrong_password, address("198.51.100." + std::to_string(other)), kStart));
  }
  EXPECT_FALSE(gate.allows(Deed::wrong_password, guesser, kStart));
  EXPECT_TRUE(gate.allows(Deed::wrong_password, guesser, kStart + 1min));
}

}  // namespace
}  // namespace kono::guard
