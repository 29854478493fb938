#include "player/serve/hosted_directors.h"

#include <fmt/core.h>

namespace troupe::live {
namespace {

constexpr std::size_t most_entries_kept = 1'000;
constexpr std::chrono::hours for_ever(24 * 365);

}  // namespace

HostedDirectors::HostedDirectors(Program opening, Stage& stage, LiveGroup* group)
    : opening_(std::move(opening)),
      stage_(stage),
      group_(group),
      voices_(stage.compiler().voices()),
      director_(opening_, *this, voices_,
                {.is_live = true,
                 .engine = group != nullptr ? &group->embodied(gathering_of(opening_)->cast) : nullptr}) {
  if (group != nullptr)
    stage.edit_next_events([&](FrameEvents& events) {
      events.gathering_ends = std::min<Time>(director_.gatherings().front().people().span.end, for_ever);
    });
  if (director_.characters() == nullptr) return;
  commands_ = command_texts(opening_.direction->characters->network);
  const Table<demeanour::Term>& terms = opening_.direction->characters->network.terms;
  for (Id<demeanour::Term> id; terms.contains(id); ++id.index) {
    if (terms[id].kind == demeanour::TermKind::parameter) parameters_.push_back(id);
  }
  show_dials();
}

void HostedDirectors::show_dials() {
  if (director_.characters() == nullptr) return;
  Dials dials(opening_.actors.size());
  for (Id<Actor> actor; actor.index < dials.size(); ++actor.index)
    dials[actor.index] =
        dials_of(opening_.direction->characters->network, director_.characters()->attitudes_of(actor));
  const std::shared_ptr<const Dials> shown = stage_.now().events.dials;
  if (shown && *shown == dials) return;
  stage_.edit_next_events(
      [&](FrameEvents& events) { events.dials = std::make_shared<const Dials>(std::move(dials)); });
}

void HostedDirectors::adjust(Id<Actor> actor, std::size_t dial, double value) {
  const std::scoped_lock lock(stage_.directing);
  director_.characters()->adjust(actor, {parameters_[dial], value});
  show_dials();
}

std::shared_ptr<const Timeline> HostedDirectors::timeline() const {
  const StageFrame frame = stage_.now();
  return {frame.revision, &frame.revision->timeline};
}

bool HostedDirectors::change(const std::function<bool(Timeline&, Time)>& edit) {
  return stage_.change(edit, [](const Revision&) {});
}

void HostedDirectors::collect() {
  // The trace tells of each failure too.
  if (director_.characters() != nullptr) director_.characters()->behaviour_results().failures.clear();
  std::vector<NamedAct> acts;
  std::vector<gatherings::WordsWanted> wanted;
  for (std::size_t place = 0; place < director_.gatherings().size(); ++place) {
    gatherings::Director& gathering = director_.gatherings()[place];
    for (const auto& [by, to, act] : gathering.take_performed())
      acts.push_back({opening_.actors[by.index].id,
                      to ? std::optional(opening_.actors[to->index].id) : std::nullopt, act});
    for (gatherings::WordsWanted& each : gathering.talk().take_wanted()) {
      // Each gathering counts its own acts.
      each.act = each.act * std::ssize(director_.gatherings()) + static_cast<std::int64_t>(place);
      wanted.push_back(std::move(each));
    }
  }
  stage_.edit_next_events([&](FrameEvents& events) {
    add_events(events.acts, std::move(acts));
    add_events(events.words_wanted, std::move(wanted));
  });
  const std::scoped_lock lock(reading_);
  std::ranges::move(director_.trace(), std::back_inserter(trace_));
  director_.trace().clear();
  while (trace_.size() > most_entries_kept) trace_.pop_front();
}

void HostedDirectors::act(std::optional<Voicing> voicing) {
  const std::scoped_lock lock(stage_.directing);
  voicing_ = voicing.value_or(voicing_);
  const Time now = stage_.now().time();
  if (now < next_tick_) return;
  next_tick_ = (now / director_tick + 1) * director_tick;
  if (group_ != nullptr) director_.gatherings().front().set_speed(group_->speed());
  director_.step(now);
  if (group_ != nullptr) group_->catch_up(std::max(now - gathering_of(opening_)->start, Time()));
  show_dials();
  collect();
}

void HostedDirectors::drive(std::span<const Id<Actor>> actors, bool is_driven) {
  const std::scoped_lock lock(stage_.directing);
  for (const Id<Actor> actor : actors) director_.drive(actor, is_driven);
  collect();
}

Result<Time> HostedDirectors::interpose(const gatherings::SuppliedAct& act) {
  // A client may ask before the first frame.
  this->act();
  const std::scoped_lock lock(stage_.directing);
  gatherings::Director* gathering = director_.gathering_with(act.from);
  director_.editor().look(stage_.now().time());
  Result<Time> start = (gathering != nullptr ? *gathering : director_.gatherings().front()).interpose(act);
  collect();
  return start;
}

Result<> HostedDirectors::admit(const group_command::AddMember& newcomer, Id<Actor> actor) {
  const std::scoped_lock lock(stage_.directing);
  const Actor& player = opening_.actors[actor.index];
  if (!player.has_body) return Error{"a narrator cannot take part in a gathering"};
  if (director_.gathering_with(actor) != nullptr)
    return Error{fmt::format("'{}' plays a member already", player.id)};
  Result<> added = group_->obey(newcomer);
  if (added) director_.gatherings().front().admit(actor);
  return added;
}

std::optional<Id<Actor>> HostedDirectors::actor_playing(Id<social::Member> member) {
  const std::scoped_lock lock(stage_.directing);
  const gatherings::Attendees& people = director_.gatherings().front().people();
  const std::optional<std::size_t> person = people.person_playing(member.index);
  return person ? std::optional(people.actor_id(*person)) : std::nullopt;
}

Result<> HostedDirectors::count_prompter(bool has_come) {
  const std::scoped_lock lock(stage_.directing);
  const auto has_voices = [](const gatherings::Director& each) {
    return !each.people().gathering.cast.front().voice.empty();
  };
  if (std::ranges::none_of(director_.gatherings(), has_voices))
    return Error{"this stage has no gathering that speaks aloud"};
  prompters_ += has_come ? 1 : -1;
  for (gatherings::Director& gathering : director_.gatherings()) gathering.talk().ask_clients(prompters_ > 0);
  return {};
}

Result<> HostedDirectors::give_words(std::int64_t act, std::string text) {
  const std::scoped_lock lock(stage_.directing);
  const std::int64_t count = std::ssize(director_.gatherings());
  if (count > 0 && director_.gatherings()[static_cast<std::size_t>(act % count)].talk().give_words(
                       act / count, std::move(text)))
    return {};
  return Error{fmt::format("act {} is not waiting for words", act)};
}

roles::Trace HostedDirectors::trace_since(Time time) const {
  const std::scoped_lock lock(reading_);
  return {std::ranges::lower_bound(trace_, time, {}, &roles::TraceEntry::time), trace_.end()};
}

}  // namespace troupe::live
