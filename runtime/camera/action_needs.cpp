#include "runtime/base/map_to_vector.h"
#include "runtime/body/body_masks.h"
#include "runtime/camera/addressing.h"
#include "runtime/camera/business.h"
#include "runtime/camera/needs.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/travel.h"
#include "runtime/program/cast.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/scenery/screens.h"

namespace troupe {
namespace {

/// Whether a thing cannot be made out beside a whole person: it is small, or has words that are read. One
/// that is handed over is between two bodies, and is best seen with both.
bool wants_insert(const Cue& cue, const Prop& prop) {
  if (!prop.grip) return false;
  if (const auto* use = std::get_if<UseAction>(&cue.action))
    return use->purpose == Purpose::read && !prop.hinge && !prop.showings.empty();
  const auto* handle = std::get_if<HandleAction>(&cue.action);
  const bool tells_itself = prop.purpose == Purpose::drink || prop.purpose == Purpose::call;
  return prop.size.maxCoeff() <= editing.small_thing && !tells_itself && handle != nullptr &&
         handle->kind == Handling::take && !handle->is_implied;
}

class ActionCoverage {
 public:
  ActionCoverage(const Program& program, const Attendance& attendance, const std::vector<SpokenTurn>& turns)
      : program_(program),
        attendance_(attendance),
        turns_(turns),
        talk_(map_to_vector(turns, &SpokenTurn::span)) {}

  std::vector<Need> run() && {
    for (const Id<Actor> actor : cast_of(program_)) {
      const Addressing addressing(program_.actors[actor.index]);
      for (const Cue& cue : program_.actors[actor.index].cues) {
        if (!attendance_.is_in_view(actor, {cue.start, cue.end})) continue;
        const std::size_t first = needs_.size();
        add(cue, actor, addressing);
        if (is_automatic(cue)) defer_to_author(std::span(needs_).subspan(first), is_of_gathering(cue));
      }
    }
    for (const ThresholdCrossing& each : attendance_.crossings()) {
      const Interval doorway{each.time - editing.doorway, each.time + editing.doorway};
      needs_.push_back({{doorway.start, until_outburst(each.actor, doorway)}, {}, editing.setting_off});
    }
    for (const Prop& prop : props_of(program_.scenery.get())) need_showings(prop);
    // A thing is shown by itself only the first time.
    std::ranges::stable_sort(inserts_, {}, [](const Need& need) { return need.span.start; });
    std::set<std::string> shown;
    for (Need& insert : inserts_) {
      if (shown.insert(insert.framing.thing).second) needs_.push_back(std::move(insert));
    }
    return std::move(needs_);
  }

 private:
  void add(const Cue& cue, Id<Actor> actor, const Addressing& addressing) {
    if (std::holds_alternative<MoodAction>(cue.action) && cue.start > Time())
      return need_reaction(cue, actor, {ShotKind::close, {actor}});
    if (cue.end <= cue.start || (is_of_gathering(cue) && std::holds_alternative<UseAction>(cue.action)))
      return;
    if (const std::optional<Business> business = business_of(cue))
      return need_business(cue, *business, actor);
    const auto* point = std::get_if<PointAction>(&cue.action);
    const bool is_display = is_automatic(cue) && std::holds_alternative<ClipAction>(cue.action);
    if (walk_of(cue.action) != nullptr ||
        (traits_of(cue.action).needs_wide_shot && point == nullptr && !is_display))
      return need_move(cue, {cue.start, cue.end}, actor);
    if (is_automatic(cue)) return;
    if (point != nullptr) return need_pointing(cue, point->target, actor);
    if (as_gesture(cue.action) != nullptr) return need_gesture(cue, actor, addressing);
    if (std::holds_alternative<ExpressionAction>(cue.action))
      return need_reaction(cue, actor, {ShotKind::close, {actor}});
    // The rest of a look that was split at a cut may not move the feet, and asks for nothing new.
    if (addressing.seeks_lens(cue) && (cue.mask & travel_mask()).any())
      need_reaction(cue, actor, {ShotKind::medium, {actor}, true, true});
  }

  /// What a director adds never takes the picture from a written line, and a gathering's doings are
  /// background.
  void defer_to_author(std::span<Need> needs, bool is_background) const {
    for (Need& need : needs) {
      if (is_background) need.worth.weight *= editing.in_background;
      for (const SpokenTurn* turn : turns_within(turns_, need.span)) {
        if (!turn->is_automatic) need.worth.weight = std::min(need.worth.weight, editing.strolling.weight);
      }
    }
  }

  bool speaks(Id<Actor> actor, Time time) const {
    bool does = false;
    for (const Time moment : {time, time + editing.reaction / 3})
      talk_.for_each_at(moment, [&](std::size_t i) { does = does || turns_[i].speaker == actor; });
    return does;
  }

  /// What a speaker's face does is seen with the line.
  void need_reaction(const Cue& cue, Id<Actor> actor, Framing framing) {
    // One who is being cut off reacts once the line is over.
    const bool is_written = cue.track == "actions" && std::holds_alternative<ExpressionAction>(cue.action);
    Time start = cue.start;
    while (is_written && speaks(actor, start) && start + editing.shortest < cue.end)
      start += editing.before_reaction;
    if (speaks(actor, start)) return;
    const Time arrived = framing.is_to_camera ? time_of(cue, Point::stroke) : start;
    needs_.push_back({{start - editing.before_reaction, arrived + editing.reaction},
                      std::move(framing),
                      editing.reacting});
  }

  void need_gesture(const Cue& cue, Id<Actor> actor, const Addressing& addressing) {
    const GestureAction& gesture = *as_gesture(cue.action);
    const BodyMask driven = mask_of(last_key(program_.library.gestures[gesture.gesture]), gesture.hands);
    const Interval span{cue.start + editing.into_move / 2,
                        std::min(cue.end, time_of(cue, Point::stroke) + editing.shortest)};
    const bool is_to_camera = 2 * addressing.within(span) > length_of(span);
    if ((driven & arms_mask()).none())
      return need_reaction(cue, actor, {ShotKind::medium, {actor}, true, is_to_camera});
    needs_.push_back({span, {ShotKind::medium, {actor}, false, is_to_camera}, editing.gesture, true});
  }

  /// What is pointed at is in the picture if it is near enough to share it.
  void need_pointing(const Cue& cue, const Target& target, Id<Actor> actor) {
    Framing framing{ShotKind::medium, {actor}, false, is_lens(target)};
    const Vector2 here = attendance_.position(actor, cue.start);
    if (target.actor) {
      if ((attendance_.position(*target.actor, cue.start) - here).norm() < editing.company)
        framing = {ShotKind::two_shot, {actor, *target.actor}};
    } else if (!is_lens(target) && (on_floor(*target.point) - here).norm() < editing.company) {
      const std::optional<ScreenSpot> spot = spot_named(target.name);
      framing.thing = spot ? spot->screen : target.name;
    }
    needs_.push_back(
        {{cue.start + editing.into_move, std::min(cue.end, time_of(cue, Point::stroke) + editing.reaction)},
         std::move(framing),
         editing.gesture,
         true});
  }

  /// A move is seen wide until its end, or until one who comes in speaks with strong feeling.
  Time until_outburst(Id<Actor> actor, const Interval& move) const {
    const std::span<const ThresholdCrossing> crossings = attendance_.crossings();
    const auto entrance =
        std::find_if(std::ranges::lower_bound(crossings, move.start, {}, &ThresholdCrossing::time),
                     crossings.end(), [&](const ThresholdCrossing& each) {
                       return each.time > move.end || (each.actor == actor && each.is_entrance);
                     });
    if (entrance == crossings.end() || entrance->time > move.end) return move.end;
    for (const SpokenTurn* turn : turns_within(turns_, move)) {
      const Time cut = std::max(turn->cut, entrance->time + editing.into_move);
      if (turn->speaker == actor && turn->feeling >= editing.strong_line &&
          turn->span.end - cut > editing.shortest / 2)
        return std::min(cut, move.end);
    }
    return move.end;
  }

  /// The whole body, with those whom it leaves and comes to.
  void need_move(const Cue& cue, const Interval& whole, Id<Actor> actor) {
    const Vector2 from = attendance_.position(actor, whole.start);
    const Vector2 to = attendance_.position(actor, whole.end);
    const Vector2 midway = attendance_.position(actor, (whole.start + whole.end) / 2);
    const Interval span{whole.start + editing.into_move,
                        until_outburst(actor, {whole.start, whole.end - editing.into_move})};
    const bool is_walk = walk_of(cue.action) != nullptr;
    if (is_walk && is_automatic(cue)) {
      if ((midway - from).norm() + (to - midway).norm() > editing.long_step)
        needs_.push_back({.span = span, .worth = editing.strolling, .mover = actor});
      return;
    }
    Framing framing{ShotKind::wide, {actor}};
    bool has_everyone = true;
    for (const Id<Actor> other : attendance_.in_view_at(whole.end)) {
      const bool is_near = (attendance_.position(other, whole.start) - from).norm() < editing.company ||
                           (attendance_.position(other, whole.end) - to).norm() < editing.company;
      is_near ? void(framing.on.insert(other)) : void(has_everyone = false);
    }
    if (has_everyone || !attendance_.is_in_view(actor, whole.start) ||
        !attendance_.is_in_view(actor, whole.end))
      framing.on.clear();
    const Time under_way = is_walk ? std::min(span.start + editing.long_way, span.end) : span.end;
    needs_.push_back(
        {.span = {span.start, under_way}, .framing = framing, .worth = editing.setting_off, .mover = actor});
    needs_.push_back(
        {.span = {under_way, span.end}, .framing = framing, .worth = editing.going_on, .mover = actor});
  }

  /// A long way there is seen wide, and then what is done from near enough to see the thing.
  void need_business(const Cue& cue, const Business& business, Id<Actor> actor) {
    const bool is_far = business.span.start - cue.start >= editing.long_way;
    if (is_far &&
        (attendance_.position(actor, business.span.start) - attendance_.position(actor, cue.start)).norm() >
            editing.long_step)
      need_move(cue, {cue.start, business.span.start + editing.into_move}, actor);
    const auto* touch = std::get_if<TouchAction>(&cue.action);
    if (touch != nullptr && !touch->leads) return;
    Framing framing{
        .kind = business.partner ? ShotKind::two_shot : ShotKind::medium,
        .on = {actor},
        .is_tight = touch != nullptr && (touch->kind == TouchKind::hug || touch->kind == TouchKind::shoulder),
        .is_on_business = true};
    if (business.partner) framing.on.insert(*business.partner);
    const Interval span{is_far ? business.span.start : cue.start + editing.into_move / 2,
                        business.span.end - editing.into_move};
    needs_.push_back({span, framing, editing.business, true});
    needs_.push_back({{span.end, span.end + editing.lingering / 2}, framing, editing.lingered});
    const Prop* prop = prop_named(program_.scenery.get(), business.prop);
    if (prop == nullptr || !wants_insert(cue, *prop)) return;
    const bool is_read = std::holds_alternative<UseAction>(cue.action);
    // A hand covers what it grasps, so the thing is seen as the hand comes, and the cut falls on the grasp.
    const Time moment = business.telling - (is_read ? Time() : editing.before_grasp);
    const Time end = business.telling + (is_read ? editing.shortest : editing.into_move / 2);
    inserts_.push_back({{end - (is_read ? editing.reaction : editing.shortest), end},
                        {.kind = ShotKind::close, .thing = prop->id, .insert = moment},
                        editing.insert});
  }

  /// A screen or a board is seen when what it shows changes.
  void need_showings(const Prop& prop) {
    for (const Showing& showing : prop.showings) {
      if (showing.start > editing.establishing.start && !prop.grip)
        needs_.push_back({{showing.start, showing.start + editing.re_establishing},
                          {.kind = ShotKind::medium, .thing = prop.id},
                          editing.gesture});
    }
  }

  const Program& program_;
  const Attendance& attendance_;
  const std::vector<SpokenTurn>& turns_;
  IntervalIndex talk_;
  std::vector<Need> needs_;
  std::vector<Need> inserts_;
};

}  // namespace

std::vector<Need> needs_of_actions(const Program& program, const Attendance& attendance,
                                   const std::vector<SpokenTurn>& turns) {
  return ActionCoverage(program, attendance, turns).run();
}

}  // namespace troupe
