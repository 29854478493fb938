#include "player/serve/hosted_characters.h"

namespace troupe::live {
namespace {

constexpr std::size_t most_entries_kept = 1'000;

}  // namespace

HostedCharacters::HostedCharacters(Program opening, Stage& stage)
    : opening_(std::move(opening)),
      stage_(stage),
      commands_(command_texts(opening_.direction->characters->network)),
      director_(opening_, *this, stage.compiler().voices()) {
  const Table<demeanour::Term>& terms = opening_.direction->characters->network.terms;
  for (Id<demeanour::Term> id; terms.contains(id); ++id.index) {
    if (terms[id].kind == demeanour::TermKind::parameter) parameters_.push_back(id);
  }
  show_dials();
}

void HostedCharacters::show_dials() {
  Dials dials(opening_.actors.size());
  for (Id<Actor> actor; actor.index < dials.size(); ++actor.index)
    dials[actor.index] = dials_of(opening_.direction->characters->network, director_.attitudes_of(actor));
  const std::shared_ptr<const Dials> shown = stage_.now().events.dials;
  if (shown && *shown == dials) return;
  stage_.edit_next_events(
      [&](FrameEvents& events) { events.dials = std::make_shared<const Dials>(std::move(dials)); });
}

void HostedCharacters::adjust(Id<Actor> actor, std::size_t dial, double value) {
  const std::scoped_lock lock(acting_);
  director_.adjust(actor, {parameters_[dial], value});
  show_dials();
}

std::shared_ptr<const Timeline> HostedCharacters::timeline() const {
  const StageFrame frame = stage_.now();
  return {frame.revision, &frame.revision->timeline};
}

bool HostedCharacters::change(const std::function<bool(Timeline&, Time)>& edit) {
  return stage_.change(edit, [](const Revision&) {});
}

void HostedCharacters::collect() {
  // The trace tells of each failure too.
  director_.behaviour_results().failures.clear();
  const std::scoped_lock lock(reading_);
  std::ranges::move(director_.trace(), std::back_inserter(trace_));
  director_.trace().clear();
  while (trace_.size() > most_entries_kept) trace_.pop_front();
}

void HostedCharacters::act() {
  const std::scoped_lock lock(acting_);
  const Time now = stage_.now().time();
  if (now < next_tick_) return;
  next_tick_ = (now / characters::tick + 1) * characters::tick;
  director_.step(now);
  show_dials();
  collect();
}

void HostedCharacters::drive(std::span<const Id<Actor>> actors, bool is_driven) {
  const std::scoped_lock lock(acting_);
  for (const Id<Actor> actor : actors) director_.drive(actor, is_driven);
  collect();
}

roles::Trace HostedCharacters::trace_since(Time time) const {
  const std::scoped_lock lock(reading_);
  return {std::ranges::lower_bound(trace_, time, {}, &roles::TraceEntry::time), trace_.end()};
}

}  // namespace troupe::live
