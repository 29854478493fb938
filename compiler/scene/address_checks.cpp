#include "compiler/scene/address_checks.h"

#include <fmt/core.h>

#include "runtime/motion/travel.h"

namespace troupe {
namespace {

/// The directors have nobody look farther round than this.
constexpr float widest_address = radians(120);

/// Whether the author has said where the speaker looks, has it on the move, or has turned it away.
bool is_aimed_on_purpose(const Actor& speaker, const Cue& line) {
  const Cue* last_travel = nullptr;
  for (const Cue& cue : speaker.cues) {
    if (cue.start >= line.end) continue;
    const bool aims =
        std::holds_alternative<GazeAction>(cue.action) || std::holds_alternative<PointAction>(cue.action);
    if (aims && cue.end > line.start) return true;
    if (is_travel(cue.action) && cue.end > (line.start + line.end) / 2) return true;
    if (is_travel(cue.action) && (last_travel == nullptr || cue.start > last_travel->start))
      last_travel = &cue;
  }
  const auto* turn = last_travel != nullptr ? std::get_if<FaceAction>(&last_travel->action) : nullptr;
  return turn != nullptr && !turn->target.actor;
}

class AddressCheck {
 public:
  AddressCheck(const Program& program, Diagnostics& diagnostics)
      : program_(program), diagnostics_(diagnostics), grounds_(program.actors.size()) {}

  /// `spans` are those of the actor's speeches, in order. Each spot where it stands gets one warning.
  void check(std::uint32_t speaker, std::span<const Span> spans) {
    const Actor& actor = program_.actors[speaker];
    std::optional<Vector2> reported;
    std::size_t count = 0;
    for (const Cue& cue : actor.cues) {
      if (!std::holds_alternative<SpeechAction>(cue.action) || count == spans.size()) continue;
      const Span& span = spans[count++];
      const std::optional<std::uint32_t> listener = listener_behind(speaker, cue);
      if (!listener || is_aimed_on_purpose(actor, cue)) continue;
      const Vector2 spot = ground(speaker).place_at(cue.end).position;
      if (reported && *reported == spot) continue;
      reported = spot;
      warn(span, speaker, program_.actors[*listener].id, cue.start);
    }
  }

 private:
  const GroundTrack& ground(std::uint32_t index) {
    const Actor& actor = program_.actors[index];
    if (!grounds_[index]) grounds_[index] = plan_travel(actor, program_.library).ground;
    return *grounds_[index];
  }

  bool is_present(std::uint32_t actor, const Cue& line) {
    return ground(actor).is_present_at(line.start) && ground(actor).is_present_at(line.end);
  }

  /// The nearest addressee, where all of them are behind the speaker from the first word to the last.
  std::optional<std::uint32_t> listener_behind(std::uint32_t speaker, const Cue& line) {
    const auto& speech = std::get<SpeechAction>(line.action);
    if (speech.is_to_camera || !is_present(speaker, line) || ground(speaker).seating_at(line.end).recline > 0)
      return std::nullopt;
    const std::vector<Id<Actor>>& named = speech.listeners;
    std::optional<std::uint32_t> nearest;
    float least = std::numeric_limits<float>::infinity();
    for (std::uint32_t i = 0; i < (named.empty() ? program_.actors.size() : named.size()); ++i) {
      const std::uint32_t other = named.empty() ? i : named[i].index;
      if (other == speaker || !is_present(other, line)) continue;
      for (const Time time : {line.start, line.end}) {
        const Placement place = ground(speaker).place_at(time);
        const Vector2 way = ground(other).place_at(time).position - place.position;
        if (way.norm() < 0.1F || std::abs(wrap_angle(heading_of(way) - place.heading)) <= widest_address)
          return std::nullopt;
        if (way.norm() >= least) continue;
        least = way.norm();
        nearest = other;
      }
    }
    return nearest;
  }

  void warn(const Span& span, std::uint32_t speaker, const std::string& listener, Time time) {
    const std::string& id = program_.actors[speaker].id;
    const bool is_seated = ground(speaker).seating_at(time).depth > 0;
    const bool has_moved = ground(speaker).place_at(time).position != ground(speaker).start.position;
    diagnostics_
        .report(Code::facing_away, span, fmt::format("'{}' says this facing away from '{}'", id, listener))
        .hint(is_seated
                  ? fmt::format("change the seat's 'heading', choose another, or place '{}' in front of it",
                                listener)
              : has_moved
                  ? fmt::format(R"(before the line, write <Turn by="{}" to="{}"/>)", id, listener)
                  : fmt::format(R"(change the 'heading' of '{0}', or write <Turn by="{0}" to="{1}"/>)", id,
                                listener))
        .hint(
            R"(if it is meant, write to="camera", or say where the speaker looks with <gaze at="..."/> in the line)");
  }

  const Program& program_;
  Diagnostics& diagnostics_;
  std::vector<std::optional<GroundTrack>> grounds_;  ///< Planned when first needed.
};

}  // namespace

void review_addresses(Lowering& lowering) {
  std::vector<std::vector<Span>> spans(lowering.draft.program.actors.size());
  for (const DraftCue& draft : lowering.draft.cues) {
    if (std::holds_alternative<SpeechAction>(draft.cue.action)) spans[draft.actor].push_back(draft.span);
  }
  lowering.draft.reviews.emplace_back([spans, &diagnostics = lowering.diagnostics](const Program& program) {
    if (diagnostics.error_count() > 0) return;
    AddressCheck check(program, diagnostics);
    for (std::uint32_t speaker = 0; speaker < spans.size(); ++speaker) check.check(speaker, spans[speaker]);
  });
}

}  // namespace troupe
