#include "server/host/jobs.hpp"

#include "server/system/log.hpp"

namespace kono::host {
namespace {

constexpr core::Millis kEraseDelay{2000};

}  // namespace

void Jobs::run(const Step& step, const Done& done) {
  bool is_last = false;
  const Answer<> answer = core_.attempt([&] { return step().map([&](bool last) { is_last = last; }); });
  core_.on_failure([done] { done(core::cannot_save()); });
  core_.on_commit([=, this] {
    if (!answer || is_last) return done(answer);
    unfinished_.emplace_back(step, done);
    step_timer_.set_by(core_.now() + core::kPauseBetweenSteps);
  });
}

void Jobs::run_and_erase(const Step& step, const Done& done) {
  run(step, [this, done](const Answer<>& answer) { answer ? erase(done) : done(answer); });
}

void Jobs::erase(const Done& done) {
  awaiting_erasure_.push_back(done);
  begin_erasing();
  erase_some();
}

void Jobs::erase_soon() {
  begin_erasing();
  erase_timer_.set(core_.now() + kEraseDelay);
}

/// A deleted room's moves may still be in the journal, so that is emptied first.
void Jobs::begin_erasing() {
  journal_mark_ = journal_.hurry();
  next_page_ = 0;
}

void Jobs::erase_some() {
  using enum db::DatabaseFile::Erasing;
  db::DatabaseFile::Erasing progress = done;
  try {
    progress = journal_.holds(journal_mark_) ? more : core_.store().file().erase_deleted(next_page_);
  } catch (const db::Error& error) {
    log::error("What was deleted may stay in the database's files until the next deletion. The cause: {}",
               error.what());
  }
  erase_timer_.set(progress == done
                       ? std::nullopt
                       : std::optional{core_.now() + (progress == more ? core::kPauseBetweenSteps : kEraseDelay)});
  if (progress == more) return;
  for (const Done& waiting : std::exchange(awaiting_erasure_, {})) waiting({});
}

}  // namespace kono::host
