// How the programs read their command lines. CLI11 does the work, and is slow to compile, so only one file includes it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/enum.hpp"
#include "common/expected.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the name is the library's.
class App;
class Option;
}  // namespace CLI

namespace kono {

inline constexpr int kWrongUsage = 2;

/// A flag such as `--port`, or an argument such as `FILE`, that has been added to a command line.
class Flag {
 public:
  explicit Flag(CLI::Option& option) : option_{&option} {}

  /// Also reads the environment, where `--data-dir` is KONO_DATA_DIR. The flag overrides the variable.
  Flag& or_variable();
  /// Takes any number of values, each after a flag of its own or after a comma.
  Flag& repeatable();
  Flag& required();
  Flag& needs(const Flag& other);
  Flag& excludes(const Flag& other);
  Flag& show_default(std::string_view value);
  Flag& show_under(std::string_view heading);

 private:
  CLI::Option* option_;
};

/// The flags of a program, or of one of its commands. What they are stored in must outlive `read`.
class CommandLine {
 public:
  /// How a flag appears in the help: `{"--port", "N", "The port"}`. An argument's `value` is empty.
  struct Label {
    std::string_view name, value, help;
  };

  CommandLine(std::string_view program, std::string_view help, std::string_view footer = {});

  /// `store` returns false for a value that is not what is `wanted`, as in "--port must be from 0 to 65535".
  Flag add(const Label& label, std::string_view wanted, std::function<bool(std::string_view)> store);
  Flag add_text(const Label& label, std::function<void(const std::string&)> store);
  Flag add_switch(std::string_view name, std::string_view help, std::function<void()> turn_on);

  /// `parse` gives an optional, which is empty for a value that is not what is `wanted`.
  Flag add(const Label& label, std::string_view wanted, auto& target, auto parse) {
    return add(label, wanted, [&target, parse](std::string_view text) {
      const auto value = parse(text);
      // NOLINTNEXTLINE(bugprone-optional-value-conversion): only some targets are optional.
      if (value) target = *value;
      return value.has_value();
    });
  }

  template <Named Enum>
  Flag add_choice(const Label& label, auto& target) {
    return add(label, one_of(kNames<Enum>), target, from_name<Enum>);
  }

  /// At most one command is chosen. The program's own flags may follow it. One without `help` is not listed.
  CommandLine add_command(std::string_view name, std::string_view help, std::function<void()> choose);

  /// Stores the values, then calls `check`. After help, the version or a mistake has been printed, it gives the exit
  /// code instead of nothing.
  [[nodiscard]] std::optional<int> read(int argc, const char* const* argv,
                                        const std::function<Expected<void>()>& check = {});

  [[nodiscard]] std::string help() const;

  /// "easy, medium or hard".
  [[nodiscard]] static std::string one_of(std::span<const std::string_view> words);

 private:
  explicit CommandLine(std::shared_ptr<CLI::App> app) : app_{std::move(app)} {}

  std::shared_ptr<CLI::App> app_;
};

}  // namespace kono
