#include "common/command_line.hpp"

#include <cctype>

#include <fmt/ranges.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/text.hpp"

namespace kono {

Flag& Flag::or_variable() {
  std::string name = "KONO_";
  for (const char c : option_->get_single_name()) name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  option_->envname(name);
  return *this;
}

Flag& Flag::repeatable() {
  option_->expected(1, -1)->delimiter(',')->allow_extra_args(false);
  return *this;
}

Flag& Flag::required() {
  option_->required();
  return *this;
}

Flag& Flag::needs(const Flag& other) {
  option_->needs(other.option_);
  return *this;
}

Flag& Flag::excludes(const Flag& other) {
  option_->excludes(other.option_);
  return *this;
}

Flag& Flag::show_default(std::string_view value) {
  option_->default_str(std::string{value});
  return *this;
}

Flag& Flag::show_under(std::string_view heading) {
  option_->group(std::string{heading});
  return *this;
}

CommandLine::CommandLine(std::string_view program, std::string_view help, std::string_view footer)
    : app_{std::make_shared<CLI::App>(std::string{help}, std::string{program})} {
  app_->set_version_flag("--version", fmt::format("{} {}", program, KONO_VERSION));
  app_->footer(std::string{footer});
  app_->require_subcommand(0, 1);
}

// A value is checked as it is stored and not by a validator, because CLI11 silently drops a variable that fails one.
Flag CommandLine::add(const Label& label, std::string_view wanted, std::function<bool(std::string_view)> store) {
  return add_text(label, [rule = fmt::format("{} must be {}", label.name, wanted),
                          store = std::move(store)](const std::string& text) {
    if (!store(trim(text))) throw CLI::ValidationError{fmt::format("{}, not {}.", rule, quote(text))};
  });
}

Flag CommandLine::add_text(const Label& label, std::function<void(const std::string&)> store) {
  const CLI::callback_t store_each = [store = std::move(store)](const CLI::results_t& texts) {
    for (const std::string& text : texts) store(text);
    return true;
  };
  return Flag{*app_->add_option(std::string{label.name}, store_each, std::string{label.help})
                   ->type_name(std::string{label.value})};
}

Flag CommandLine::add_switch(std::string_view name, std::string_view help, std::function<void()> turn_on) {
  return Flag{*app_->add_flag_callback(std::string{name}, std::move(turn_on), std::string{help})};
}

CommandLine CommandLine::add_command(std::string_view name, std::string_view help, std::function<void()> choose) {
  CLI::App* command = app_->add_subcommand(std::string{name}, std::string{help});
  command->fallthrough()->callback(std::move(choose));
  if (help.empty()) command->group("");
  return CommandLine{app_->get_subcommand_ptr(command)};
}

std::optional<int> CommandLine::read(int argc, const char* const* argv, const std::function<Expected<void>()>& check) {
  try {
    app_->parse(argc, argv);
    if (const auto checked = check ? check() : Expected<void>{}; !checked) {
      throw CLI::ValidationError{checked.error().message};
    }
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? 0 : kWrongUsage;
  }
  return {};
}

std::string CommandLine::help() const { return app_->help(); }

std::string CommandLine::one_of(std::span<const std::string_view> words) {
  return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

}  // namespace kono
