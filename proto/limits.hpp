// The sizes that are part of the protocol, beside those of names, chat lines and records in common/. A test holds
// `Limits` in schema.json to them.
#pragma once

#include <chrono>
#include <cstddef>

namespace kono::proto {

inline constexpr std::size_t kMaxRequestBytes = std::size_t{8} * 1024;
inline constexpr int kMaxNesting = 8;
inline constexpr std::size_t kMinKeyLength = 16;
inline constexpr std::size_t kMaxKeyLength = 256;
inline constexpr std::size_t kChatLinesKept = 100;
inline constexpr std::size_t kLobbySize = 100;
inline constexpr int kMaxPuzzleMoves = 12;
inline constexpr std::chrono::milliseconds kLongestMove = std::chrono::days{14};
inline constexpr std::size_t kGamesInPage = 100;
inline constexpr std::size_t kGamesInTrend = 20;
inline constexpr std::size_t kLeagueGamesAtOnce = 5;
inline constexpr std::size_t kMaxDevices = 32;
inline constexpr std::size_t kMaxClubMembers = 100;
inline constexpr std::size_t kMaxClubsOfPlayer = 32;

}  // namespace kono::proto
