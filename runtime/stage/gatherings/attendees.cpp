#include "runtime/stage/gatherings/attendees.h"

namespace troupe::gatherings {
namespace {

/// All are below a written cue's usual 1.
constexpr EnumArray<GatheringTrack, double, 8> track_priorities = {
    {0.15, 0.1, 0.7, 0.05, 0.2, 0.3, 0.1, 0.1}};

}  // namespace

Attendees::Attendees(Gathering played, const social::GroupState& of, TimelineEditor& on, roles::Trace& trace)
    : editor(on),
      program(on.opening()),
      gathering(std::move(played)),
      state(of),
      span{gathering.start, gathering.length ? gathering.start + *gathering.length : Time::max()},
      loans(size()),
      trace_(trace) {
  if (!editor.is_live()) span.end = std::min(span.end, program.duration);
}

std::optional<std::size_t> Attendees::person_of(Id<Actor> actor) const {
  const auto found = std::ranges::find(gathering.cast, actor, &CastMember::actor);
  return found != gathering.cast.end() ? std::optional<std::size_t>(found - gathering.cast.begin())
                                       : std::nullopt;
}

std::optional<std::size_t> Attendees::person_playing(std::size_t member) const {
  const auto found =
      std::ranges::find(gathering.cast, member, [](const CastMember& part) { return part.member.index; });
  return found != gathering.cast.end() ? std::optional<std::size_t>(found - gathering.cast.begin())
                                       : std::nullopt;
}

Dice& Attendees::dice(std::size_t person, std::string_view purpose) const {
  auto found = dice_.find({person, purpose});
  if (found == dice_.end())
    found = dice_.emplace(std::pair(person, purpose), Dice({program.seed, actor(person).id, purpose})).first;
  return found->second;
}

CueWriter Attendees::writer(GatheringTrack track) const {
  return {program.library, gatherings_director, gathering_track_names[track], static_cast<int>(track),
          track_priorities[track]};
}

roles::TraceEntry& Attendees::note(std::size_t person, roles::Happening kind, std::string what,
                                   std::string why) const {
  return trace_.emplace_back(
      roles::TraceEntry{editor.now(), actor(person).id, kind, "", std::move(what), std::move(why)});
}

}  // namespace troupe::gatherings
