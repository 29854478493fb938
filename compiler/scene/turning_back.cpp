#include "compiler/scene/turning_back.h"

#include "runtime/motion/travel.h"
#include "runtime/motion/turning_back.h"

namespace troupe {
namespace {

constexpr Time turning_glance = std::chrono::milliseconds(400);

class PartnerTurns {
 public:
  PartnerTurns(std::span<const ScriptedBeat> beats, const XmlElement& root, Lowering& lowering)
      : beats_(beats),
        lowering_(lowering),
        cues_(lowering.draft.cues),
        actors_(lowering.draft.program.actors),
        states_(actors_.size()) {
    // A live stage, a gathering and roles move actors in ways that are not known here.
    const bool is_known = root.name == "Scene" && root.child("Simulate") == nullptr;
    std::size_t actor = 0;
    for (const XmlElement& element : root.children_named("Actor")) {
      State& state = states_[actor];
      state.is_free =
          is_known && element.value("roles") == nullptr && actors_[actor].manner.dials[Automatic::gaze] > 0;
      state.faces_place = element.value("at") != nullptr && element.value("heading") == nullptr;
      ++actor;
    }
    for (const DraftCue& each : cues_) {
      const auto* turn = std::get_if<FaceAction>(&each.cue.action);
      if (turn != nullptr && !turn->target.actor) states_[each.actor].is_free = false;
      if (std::holds_alternative<GazeAction>(each.cue.action) && each.cue.track != "actions" &&
          each.cue.track != "speech tags")
        states_[each.actor].has_own_looks = true;
    }
  }

  void add() {
    add_after_tracks();
    for (std::size_t i = 0; i < beats_.size(); ++i)
      beats_[i].is_line() ? add_at_line(i) : note_action(beats_[i]);
  }

 private:
  struct State {
    bool is_free = false;  ///< To be turned for no reason but a line or a point.
    bool has_own_looks = false;
    bool faces_place = false;
    std::optional<std::size_t> errand;  ///< The last cue of one that the actor has not yet turned back from.
    std::optional<std::uint32_t> newcomer;  ///< Who has come in since the actor last turned.
    bool has_fetched = false;  ///< That was no mere walk, so the actor also turns back to listen.
  };

  std::uint32_t actor_of(const ScriptedBeat& beat) const { return cues_[beat.first].actor; }
  Target target_of(std::uint32_t actor) const {
    return {Vector3::Zero(), Id<Actor>{actor}, actors_[actor].id};
  }

  /// Whom a line is mainly for: its first addressee, or else whoever speaks nearest to it in the script. One
  /// who is alone speaks to the viewer.
  Target addressee_of(std::size_t place) const {
    const std::uint32_t speaker = actor_of(beats_[place]);
    const auto* speech = std::get_if<SpeechAction>(&cues_[beats_[place].first].cue.action);
    if (speech == nullptr || speech->is_to_camera) return {};
    if (!speech->listeners.empty()) return target_of(speech->listeners.front().index);
    const auto is_other = [&](std::uint32_t actor) { return actor != speaker && actors_[actor].has_body; };
    for (std::size_t away = 1; away < beats_.size(); ++away) {
      for (const std::size_t other : {place - away, place + away}) {
        if (other < beats_.size() && beats_[other].is_line() && is_other(actor_of(beats_[other])))
          return target_of(actor_of(beats_[other]));
      }
    }
    for (std::uint32_t actor = 0; actor < actors_.size(); ++actor) {
      if (is_other(actor)) return target_of(actor);
    }
    return {};
  }

  DraftCue& add_turn(std::string_view name, std::uint32_t actor, const Target& target, std::size_t previous) {
    lowering_.actor = {actor};
    Track& track = tracks_.try_emplace(name, lowering_, std::string(name)).first->second;
    DraftCue& look = track.add({.name_span = cues_[previous].span}, GazeAction{target, 1, turning_glance});
    look.previous = previous;
    look.is_implied = true;
    return look;
  }

  /// For the pointing of a script's own tracks, unless something follows it there at once.
  void add_after_tracks() {
    std::set<std::size_t> points;
    for (std::size_t i = 0; i < cues_.size(); ++i) {
      const DraftCue& each = cues_[i];
      if (each.previous && each.start.base == TimeExpression::Base::autoafter && may_travel(each.cue.action))
        points.erase(*each.previous);
      if (std::holds_alternative<PointAction>(each.cue.action) && each.cue.track != "actions" &&
          states_[each.actor].is_free)
        points.insert(i);
    }
    for (const std::size_t point : points) {
      const std::uint32_t actor = cues_[point].actor;
      const auto line = std::ranges::find_if(
          beats_, [&](const ScriptedBeat& beat) { return beat.is_line() && actor_of(beat) == actor; });
      if (line != beats_.end())
        add_turn(turning_back_track, actor, addressee_of(static_cast<std::size_t>(line - beats_.begin())),
                 point)
            .start = {TimeExpression::Base::autoafter};
    }
  }

  static bool is_fetching(const XmlElement& action) {
    constexpr std::array<std::string_view, 6> names = {"Take", "Put", "Use", "Open", "Close", "Point"};
    return std::ranges::count(names, action.name) > 0;
  }

  void note_action(const ScriptedBeat& beat) {
    const std::string& name = beat.element->name;
    const Action& last = cues_[beat.last].cue.action;
    const auto* use = std::get_if<UseAction>(&last);
    const bool is_errand =
        (is_fetching(*beat.element) && (use == nullptr || use->purpose != Purpose::call)) || name == "Walk" ||
        name == "Enter";
    if (!is_errand && !is_travel(last) && use == nullptr) return;
    for (State& other : name == "Enter" ? std::span(states_) : std::span<State>()) {
      if (other.is_free && !other.has_own_looks) other.newcomer = actor_of(beat);
    }
    // The last cue of a touch is the partner's.
    for (const std::size_t cue : {beat.first, beat.last}) {
      State& state = states_[cues_[cue].actor];
      state.errand = is_errand ? std::optional(beat.last) : std::nullopt;
      state.has_fetched = is_fetching(*beat.element);
      state.newcomer.reset();
      state.faces_place = false;
    }
  }

  /// Whether an actor has an action that runs together with a line.
  bool is_busy(std::uint32_t actor, std::size_t line) const {
    std::size_t i = line;
    while (i > 0 && beats_[i].is_meanwhile()) --i;
    do {
      if (!beats_[i].is_line() && actor_of(beats_[i]) == actor) return true;
      ++i;
    } while (i < beats_.size() && beats_[i].is_meanwhile());
    return false;
  }

  bool goes_on_fetching(std::uint32_t actor, std::size_t line) const {
    const std::span<const ScriptedBeat> rest = beats_.subspan(line);
    const auto next =
        std::ranges::find_if(rest, [&](const ScriptedBeat& beat) { return actor_of(beat) == actor; });
    return next != rest.end() && is_fetching(*next->element);
  }

  void turn_at(const ScriptedBeat& line, std::uint32_t actor, const Target& target) {
    State& state = states_[actor];
    DraftCue& look =
        add_turn(state.errand ? turning_back_track : turning_round_track, actor, target, line.first);
    look.start = {TimeExpression::Base::autosynch};
    // The line may start before the errand is over.
    if (state.errand) look.also_after = {*state.errand};
    state.errand.reset();
    state.newcomer.reset();
    state.faces_place = false;
  }

  void add_at_line(std::size_t place) {
    const ScriptedBeat& line = beats_[place];
    const std::uint32_t speaker = actor_of(line);
    const auto* speech = std::get_if<SpeechAction>(&cues_[line.first].cue.action);
    if (speech == nullptr || !actors_[speaker].has_body) return;
    const State& own = states_[speaker];
    const bool may_turn = own.errand || own.faces_place || own.newcomer ||
                          (speech->listeners.size() == 1 && own.is_free && !own.has_own_looks);
    if (may_turn && line.element->child("gaze") == nullptr && !is_busy(speaker, place))
      turn_at(line, speaker, addressee_of(place));
    for (std::uint32_t actor = 0; actor < actors_.size(); ++actor) {
      const State& state = states_[actor];
      if (actor != speaker &&
          ((state.errand && state.has_fetched) ||
           (!state.errand && state.newcomer == speaker && actors_[actor].has_body)) &&
          !is_busy(actor, place) && !goes_on_fetching(actor, place))
        turn_at(line, actor, target_of(speaker));
    }
  }

  std::span<const ScriptedBeat> beats_;
  Lowering& lowering_;
  std::vector<DraftCue>& cues_;
  const std::vector<Actor>& actors_;
  std::vector<State> states_;  ///< By actor.
  std::map<std::string_view, Track> tracks_;
};

}  // namespace

void add_turns_to_partners(std::span<const ScriptedBeat> beats, const XmlElement& root, Lowering& lowering) {
  const Id<Actor> present = lowering.actor;
  PartnerTurns(beats, root, lowering).add();
  lowering.actor = present;
}

}  // namespace troupe
