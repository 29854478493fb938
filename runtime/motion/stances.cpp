#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/body_language.h"
#include "runtime/motion/posture.h"

namespace troupe {
namespace {

using std::chrono::milliseconds;

/// Lengths are shares of the leg's, at the default liveliness.
struct StanceParameters {
  Time pause = milliseconds(90);  ///< Between words, that may end a thought.
  Time shortest_thought = milliseconds(1100);
  Time longest_thought = milliseconds(2100);
  Time shifting = milliseconds(1000);
  Time anticipation = milliseconds(200);
  float weight = 0.95F;  ///< As `IdleLife::shift_weight` takes it.
  float forward = 0.03F;
  float hips_turn = radians(5);
  float trunk_bow = radians(4.4F);
  float trunk_lean = radians(2);
  Time stepping_speech = milliseconds(5000);  ///< A speech has a step for each so long, on average.
  Time swing = milliseconds(420);
  float step_out = 0.06F;
  float step_ahead = 0.11F;
  float toes_out = radians(9);
  float clearance = 0.018F;  ///< Metres, as are the next.
  float against_furniture = 0.2F;
  float clear_of_furniture = 0.45F;
};

constexpr StanceParameters stancing;

/// How a speaker stands through one thought.
struct Footing {
  Time start;
  Side support;
  float weight;                    ///< Toward the left.
  Vector2 hips = Vector2::Zero();  ///< Metres to the left and ahead.
  Turn turn;                       ///< The hips turn, and the trunk bows and leans.
};

std::vector<Time> thoughts_of(const Cue& speech) {
  const std::vector<TimedWord>& words = std::get<SpeechAction>(speech.action).timing.words;
  std::vector<Time> starts = {speech.start};
  for (std::size_t i = 1; i < words.size(); ++i) {
    const Time start = speech.start + words[i].start - stancing.anticipation;
    const bool pauses = words[i].start - words[i - 1].end >= stancing.pause;
    if (start + stancing.shifting / 2 > planned_end_of(speech) || start > falls_silent(speech)) break;
    if (start - starts.back() >= (pauses ? stancing.shortest_thought : stancing.longest_thought))
      starts.push_back(start);
  }
  return starts;
}

/// From 0 against furniture to 1 in the open.
float room_at(const Scenery* scenery, const Vector2& point) {
  float nearest = HUGE_VALF;
  if (scenery == nullptr) return 1;
  for (const Obstacle& obstacle : scenery->obstacles)
    nearest = std::min(nearest, distance_to({{}, obstacle.place, obstacle.half_size}, point));
  return ease_between(stancing.against_furniture, stancing.clear_of_furniture, nearest);
}

/// Takes one foot out from under the body, and brings it back.
class SideStep {
 public:
  SideStep(GroundTrack& ground, Side side) : ground_(ground), steps_(ground.steps[side]) {}

  bool may_lift(Time time) const {
    return ground_.seating_at(time).depth == 0 &&
           std::ranges::all_of(ground_.steps, [&](const std::vector<Step>& steps) {
             const auto next = std::ranges::upper_bound(steps, time, {}, &Step::lift);
             return (next == steps.end() || next->planted_from > time) &&
                    (next == steps.begin() || std::prev(next)->planted_until + stancing.swing < time);
           });
  }

  /// A walk that sets off before the foot is `back` takes it from wherever it is. On a live stage the walk
  /// is not known before it starts, so it changes nothing earlier.
  void take(Time lift, Time back, const Vector2& offset, float turn) {
    const Placement home = ground_.place_at(lift - lead);
    const Placement out{home.position + turned(offset, home.heading), home.heading + turn};
    const auto next = std::ranges::upper_bound(steps_, lift - lead, {}, &Step::lift);
    const bool walks = next != steps_.end();
    if (walks && next->lift <= lift) return;
    const bool returns = !walks || (back - lead < next->planted_from && back < next->lift);
    std::vector<Step> own = {step(lift, home, out, returns ? back : next->lift)};
    if (returns) own.push_back(step(back, out, home, back + stancing.swing));
    if (const Step& last = own.back(); walks && (!returns || next->planted_from < last.land))
      next->from = between(last.from, last.to, ease(progress(next->lift, last.lift, last.land)));
    steps_.insert(next, own.begin(), own.end());
  }

  /// The heel starts to rise so long before the foot is lifted.
  static constexpr Time lead = stancing.swing / 3;

 private:
  static Step step(Time lift, const Placement& from, const Placement& to, Time until) {
    return {.planted_from = lift - lead,
            .lift = lift,
            .land = lift + stancing.swing,
            .planted_until = until,
            .from = from,
            .to = to,
            .clearance = stancing.clearance,
            .roll = 0.15F,
            .first_aim = to};
  }

  GroundTrack& ground_;
  std::vector<Step>& steps_;
};

Footing footing_at(std::span<const Footing> footings, Time time) {
  const auto now = std::prev(std::ranges::upper_bound(footings.subspan(1), time, {}, &Footing::start));
  if (now == footings.begin()) return *now;
  const Footing& before = *std::prev(now);
  const float share = ease(progress(time, now->start, now->start + stancing.shifting));
  return {
      now->start,
      now->support,
      std::lerp(before.weight, now->weight, share),
      before.hips + share * (now->hips - before.hips),
      {std::lerp(before.turn.bow, now->turn.bow, share), std::lerp(before.turn.turn, now->turn.turn, share),
       std::lerp(before.turn.lean, now->turn.lean, share)}};
}

}  // namespace

void add_stances(const SharedBodyLanguage& self, const Cue& speech, const Skeleton& skeleton,
                 GroundTrack& ground, Layers& layers) {
  const std::vector<Time> thoughts = thoughts_of(speech);
  const Time planned_end = planned_end_of(speech);
  if (planned_end - speech.start < stancing.shifting / 2) return;
  const Time release =
      std::max(std::min(planned_end - stancing.anticipation, falls_silent(speech)), speech.start);
  const RandomStream random = self->stream("stances");
  const float leg = leg_length(skeleton);
  const float own = std::min(self->amount, 1.3F) * self->habit("shifting", 0.9F, 1.1F);
  std::vector<Footing> footings;
  Side support = self->idle.weight_at(speech.start) > 0 ? Side::left : Side::right;
  for (std::size_t i = 0; i < thoughts.size(); ++i) {
    const auto draw = [&, first = speech.start.count() + 8 * static_cast<std::int64_t>(i)](int which) {
      return random.uniform(first + which);
    };
    const Time start = thoughts[i];
    const social::Scores scores = self->affect.at(start).scores;
    const Temper temper = temper_of(scores);
    const float room = room_at(self->program.scenery.get(), ground.place_at(start).position);
    const float size = own * room * std::min(vigour_of(scores), 1.15F);
    const float ahead = (i % 2 == 0 ? 1 : -0.5F) * std::lerp(0.3F, 1.0F, draw(0));
    support = opposite(support);
    Footing& footing = footings.emplace_back(
        Footing{start,
                support,
                std::lerp(self->idle.weight_at(start),
                          size * stancing.weight * std::lerp(0.7F, 1.0F, draw(1)) * outward(support), room),
                {0, size * ahead * stancing.forward * leg},
                {size * ahead * stancing.trunk_bow, size * stancing.hips_turn * (2 * draw(2) - 1),
                 own * stancing.trunk_lean * -outward(support) * std::lerp(0.2F, 1.0F, draw(3))}});

    // The foot that is to take the weight steps first, and comes back once it is free again.
    const Time next = i + 1 < thoughts.size() ? thoughts[i + 1] : release;
    const float urge = own * vigour_of(scores) * self->habit("stepping", 0.8F, 1.2F) *
                       short_seconds(std::min(stancing.longest_thought, planned_end - start)) /
                       short_seconds(stancing.stepping_speech);

    SideStep step(ground, support);
    if (draw(4) >= urge || room < 1 || planned_end - start < stancing.shortest_thought ||
        self->tasks.left_at(start + milliseconds(1)) < 1 || !step.may_lift(start))
      continue;
    const float forward = std::lerp(std::lerp(0.2F, 1.0F, draw(5)) + 0.6F * temper.hostility, -1.2F,
                                    std::max(temper.dread, temper.dejection / 2));
    const Vector2 offset =
        leg * Vector2(outward(support) * stancing.step_out * std::lerp(1.4F, 0.6F, draw(5)),
                      stancing.step_ahead * forward);
    step.take(start + SideStep::lead, next + stancing.shifting / 2, offset,
              outward(support) * stancing.toes_out * draw(6));
    footing.hips = offset / 3;
  }
  const auto motion = [self, footings = std::move(footings)](const Moment& moment, const BodyMask&,
                                                             BodyPose& pose) {
    const Footing now = footing_at(footings, moment.time);
    const float free = self->freedom_at(moment);
    const float standing = free * (1 - moment.ground.seating_at(moment.time).depth);
    self->idle.shift_weight(standing * (now.weight - self->idle.weight_at(moment.time)), pose);
    pose[Bap::root_lateral] += standing * now.hips.x();
    pose[Bap::root_frontal] += standing * now.hips.y();
    bend_root({standing * now.turn.bow / 2, standing * now.turn.turn}, pose);
    bend_spine({free * now.turn.bow / 2, 0, free * now.turn.lean}, pose);
  };
  layers.add({Level::idle, 1.5},
             {speech.start, speech.start + stancing.shifting, release, release + stancing.shifting},
             ~legs_mask(), motion);
}

}  // namespace troupe
