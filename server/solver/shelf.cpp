#include "server/solver/shelf.hpp"

#include <system_error>
#include <utility>

#include "common/folders.hpp"
#include "server/log/log.hpp"

namespace kono::solver {

using proto::Code;
using proto::refuse;

Expected<Shelf::File, proto::Error> Shelf::get(Variant variant) {
  if (!settings_.enabled) return refuse(Code::no_solver, "The solver is turned off on this server.");
  const std::scoped_lock lock{mutex_};
  const Slot& slot = slot_of(variant);
  if (!slot.file && !slot.solving && Clock::now() >= slot.retry_at) open_or_solve(variant);
  if (slot.file) return slot.file;
  if (slot.solving) return refuse(Code::solving, "The server is solving the game, and will be ready in a moment.");
  return refuse(Code::no_solver,
                "The server failed to solve the game, perhaps for lack of memory or disk space; its log says why. "
                "Try again later.");
}

void Shelf::after_solving(Variant variant, std::function<void()> then) {
  const std::scoped_lock lock{mutex_};
  if (Slot& slot = slot_of(variant); slot.solving) {
    slot.waiting.push_back(std::move(then));
  } else {
    then();
  }
}

void Shelf::discard(const File& file, const std::string& cause) {
  const std::scoped_lock lock{mutex_};
  Slot& slot = slot_of(file->header.variant);
  if (slot.file != file) return;
  log::warn("{}", cause);
  slot.file.reset();
  start_solving(file->header.variant);
}

void Shelf::close() {
  {
    const std::scoped_lock lock{mutex_};
    closed_ = true;
  }
  runner_.stop();
  for (Slot& slot : slots_) {
    if (slot.supervisor.joinable()) slot.supervisor.join();
  }
}

void Shelf::open_or_solve(Variant variant) {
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

void Shelf::start_solving(Variant variant) {
  if (closed_) return;
  Slot& slot = slot_of(variant);
  // An earlier supervisor has settled, so it has nothing left to do but return.
  if (slot.supervisor.joinable()) slot.supervisor.join();
  log::info("Solving the {} variant in the background.", name_of(variant));
  slot.solving = true;
  try {
    slot.supervisor = std::thread{&Shelf::supervise, this, variant};
  } catch (const std::system_error& error) {
    settle(variant, fault("cannot start a thread: " + error.code().message()));
  }
}

void Shelf::supervise(Variant variant) {
  const std::filesystem::path program = settings_.program.empty() ? own_executable() : settings_.program;
  const auto outcome =
      runner_.run({program, "solve", "--variant", std::string{name_of(variant)}, "--data-dir", settings_.data_dir})
          .and_then([&] { return engine::TableFile::open(settings_.data_dir, variant); });
  const std::scoped_lock lock{mutex_};
  if (!closed_) settle(variant, outcome);
}

void Shelf::settle(Variant variant, const Expected<File>& outcome) {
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
