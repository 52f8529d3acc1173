// The server's log, on standard error. Whatever is put into it, an entry is one line of plain text.
#pragma once

#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "common/enum.hpp"

namespace kono::log {

KONO_ENUM(Level, debug, info, warn, error, off);

void set_level(Level level);
void write(Level level, std::string_view text);

template <class... Values>
void debug(fmt::format_string<Values...> format, Values&&... values) {
  write(Level::debug, fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void info(fmt::format_string<Values...> format, Values&&... values) {
  write(Level::info, fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void warn(fmt::format_string<Values...> format, Values&&... values) {
  write(Level::warn, fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void error(fmt::format_string<Values...> format, Values&&... values) {
  write(Level::error, fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace kono::log
