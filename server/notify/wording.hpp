// What a notice says, in English or Korean.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/names.hpp"
#include "server/core/time.hpp"

namespace kono::notify {

enum class Language : std::uint8_t { en, ko };

enum class News : std::uint8_t { test, challenge, joined, joined_and_turn, turn, deadline, won, lost, drawn, aborted };

/// `left` is the time until the deadline, for news of that.
[[nodiscard]] std::string word(News news, Language language, std::string_view opponent = {}, core::Millis left = {});

}  // namespace kono::notify

// Both are stored by name.
template <>
struct kono::Names<kono::notify::Language> : kono::EnumeratorNames<kono::notify::Language> {};
template <>
struct kono::Names<kono::notify::News> : kono::EnumeratorNames<kono::notify::News> {};
