#include "server/solver/table_loader.hpp"

#include <system_error>
#include <utility>

#include "common/folders.hpp"
#include "server/system/log.hpp"

namespace kono::solver {

using proto::Code;
using proto::refuse;

namespace {

proto::Error no_table(bool solving) {
  if (solving) return {Code::solving, "The server is solving the game, and will be ready in a moment."};
  return {Code::no_solver,
          "The server failed to solve the game, perhaps for lack of memory or disk space; its log says why. "
          "Try again later."};
}

}  // namespace

Expected<TableLoader::File, proto::Error> TableLoader::get(Variant variant) {
  if (!settings_.enabled) return refuse(Code::no_solver, "The solver is turned off on this server.");
  const std::scoped_lock lock{mutex_};
  const Slot& slot = slot_of(variant);
  if (!slot.file && !slot.solving && Clock::now() >= slot.retry_at) open_or_solve(variant);
  if (slot.file) return slot.file;
  return Unexpected<proto::Error>{no_table(slot.solving)};
}

void TableLoader::after_solving(Variant variant, std::function<void()> then) {
  const std::scoped_lock lock{mutex_};
  if (Slot& slot = slot_of(variant); slot.solving) {
    slot.waiting.push_back(std::move(then));
  } else {
    then();
  }
}

proto::Error TableLoader::discard(Variant variant, const std::string& cause) {
  const std::scoped_lock lock{mutex_};
  log::warn("{}", cause);
  Slot& slot = slot_of(variant);
  slot.file.reset();
  start_solving(variant);
  return no_table(slot.solving);
}

void TableLoader::close() {
  {
    const std::scoped_lock lock{mutex_};
    closed_ = true;
  }
  runner_.stop();
  for (Slot& slot : slots_) {
    if (slot.supervisor.joinable()) slot.supervisor.join();
  }
}

void TableLoader::open_or_solve(Variant variant) {
  for (const std::filesystem::path& folder : {settings_.tables_dir, settings_.data_dir}) {
    std::error_code ignored;
    if (folder.empty() || !std::filesystem::exists(engine::table_path(folder, variant), ignored)) continue;
    auto file = engine::TableFile::open(folder, variant);
    if (file) {
      slot_of(variant).file = std::move(*file);
      return;
    }
    log::warn("{}", file.error().message);
  }
  start_solving(variant);
}

void TableLoader::start_solving(Variant variant) {
  if (closed_) return;
  Slot& slot = slot_of(variant);
  // An earlier supervisor has already called finish_solving, so it needs the mutex no more and the join is short.
  if (slot.supervisor.joinable()) slot.supervisor.join();
  log::info("Solving the {} variant in the background.", name_of(variant));
  slot.solving = true;
  try {
    slot.supervisor = std::thread{&TableLoader::supervise, this, variant};
  } catch (const std::system_error& error) {
    finish_solving(variant, fault("cannot start a thread: " + error.code().message()));
  }
}

void TableLoader::supervise(Variant variant) {
  const std::filesystem::path program = settings_.program.empty() ? own_executable() : settings_.program;
  const auto outcome =
      runner_.run({program, "solve", "--variant", std::string{name_of(variant)}, "--data-dir", settings_.data_dir})
          .and_then([&] { return engine::TableFile::open(settings_.data_dir, variant); });
  const std::scoped_lock lock{mutex_};
  if (!closed_) finish_solving(variant, outcome);
}

void TableLoader::finish_solving(Variant variant, const Expected<File>& outcome) {
  Slot& slot = slot_of(variant);
  slot.solving = false;
  if (outcome) {
    slot.file = *outcome;
    log::info("Solved the {} variant.", name_of(variant));
  } else {
    slot.retry_at = Clock::now() + settings_.retry_after;
    log::error("Could not solve the {} variant: {}.", name_of(variant), outcome.error().message);
  }
  for (const auto& then : std::exchange(slot.waiting, {})) then();
}

}  // namespace kono::solver
