#include "player/export/measures.h"

#include <fmt/format.h>
#include <map>
#include <ranges>

#include "player/export/progress.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/body/kinematics.h"
#include "runtime/camera/composition.h"
#include "runtime/camera/face_size.h"
#include "runtime/formats/csv_file.h"
#include "runtime/motion/carrying.h"
#include "runtime/motion/facial.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/mood.h"
#include "runtime/motion/viewer.h"
#include "runtime/program/cast.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

/// A gaze that comes this near to the middle of something is on it, however small it is.
constexpr float gaze_cone = radians(7);

/// Something that can be looked at.
struct Sight {
  std::string name;
  Vector3 point;
  float radius = 0;
  bool is_seen = true;
};

struct Bearing {
  Placement place;  ///< Of the root, which is over the origin when the actor stands there at rest.
  Sight face;
  Vector3 gaze;
};

Bearing bearing_of(const Performance& performance, std::size_t actor, const JointFrames& frames, Time time) {
  const Skeleton& skeleton = performance.skeleton(actor);
  const JointFrame& root = frames[Joint::root];
  const JointFrame& left = frames[Joint::l_eyeball_joint];
  const JointFrame& right = frames[Joint::r_eyeball_joint];
  // By the line of the hips, which bowing does not turn.
  const Vector3 across = root.rotation * Vector3::UnitX();
  const float heading = heading_of({-across.z(), across.x()});
  return {{on_floor(root.position) - turned(on_floor(skeleton.centre[Joint::root]), heading), heading},
          {performance.program().actors[actor].id, (left.position + right.position) / 2,
           skeleton.outline.head_radii.y(), performance.ground(actor).is_present_at(time)},
          (left.rotation * Vector3::UnitZ() + right.rotation * Vector3::UnitZ()).normalized()};
}

/// The props, and those parts of the set that someone is told to look or point at.
std::vector<Sight> things_of(const Program& program) {
  if (!program.scenery) return {};
  std::map<std::string, float> radii;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (const auto* gaze = std::get_if<GazeAction>(&cue.action)) radii[gaze->target.name] = 0;
      if (const auto* point = std::get_if<PointAction>(&cue.action)) radii[point->target.name] = 0;
    }
  }
  for (const Prop& prop : program.scenery->props) radii[prop.id] = std::min(prop.size.x(), prop.size.y()) / 2;
  std::vector<Sight> things;
  for (const Place& place : program.scenery->places) {
    if (const auto known = radii.find(place.name); known != radii.end())
      things.push_back({place.name, place.sight, known->second});
  }
  return things;
}

/// Of the sights that the eyes are on, the one that they point nearest to.
class GazeMeter {
 public:
  explicit GazeMeter(const Bearing& looker) : looker_(looker) {}

  void consider(const Sight& sight) {
    const Vector3 way = sight.point - looker_.face.point;
    const float angle = std::atan2(way.cross(looker_.gaze).norm(), way.dot(looker_.gaze));
    if (!sight.is_seen || angle >= nearest_ ||
        angle > std::max(gaze_cone, std::atan2(sight.radius, way.norm())))
      return;
    nearest_ = angle;
    name_ = sight.name;
  }

  const std::string& name() const { return name_; }

 private:
  const Bearing& looker_;
  float nearest_ = pi;
  std::string name_;
};

std::string gaze_target_of(const Bearing& looker, const std::vector<Bearing>& cast,
                           const std::vector<Sight>& things, float to_viewer, const Vector3& lens) {
  if (!looker.face.is_seen) return "";
  GazeMeter meter(looker);
  for (const Bearing& other : cast) {
    if (&other != &looker) meter.consider(other.face);
  }
  for (const Sight& thing : things) meter.consider(thing);
  if (meter.name().empty()) meter.consider({"camera", lens});
  if (meter.name().empty()) meter.consider({"camera", looker.face.point + along_heading(to_viewer)});
  return meter.name();
}

/// Never a negative zero.
std::string decimal(float value, int places) {
  const double scale = std::pow(10, places);
  return fmt::format("{:.{}f}", std::round(value * scale) / scale + 0.0, places);
}

/// What one actor says and shows.
class Conduct {
 public:
  Conduct(const Performance& performance, Id<Actor> actor, std::span<const Id<Actor>> cast)
      : performance_(performance),
        program_(performance.program()),
        actor_(actor),
        moods_(moods_of(program_.actors[actor.index], program_.library)) {
    if (cast.size() == 2) only_other_ = cast[cast[0] == actor ? 1 : 0];
    std::vector<const Cue*> cues;
    for (const Cue& cue : program_.actors[actor.index].cues) cues.push_back(&cue);
    std::ranges::stable_sort(cues, {}, &Cue::start);
    std::map<int, Time> next_in_track;
    std::vector<Interval> spans;
    for (const Cue* cue : cues | std::views::reverse) {
      Fade fade{cue->start, cue->start, cue->end, cue->end};
      if (std::holds_alternative<ExpressionAction>(cue->action)) {
        Time& next = next_in_track.try_emplace(cue->track_number, Fade::never).first->second;
        fade = expression_layer(*cue, program_.library, std::exchange(next, cue->start)).fade;
      }
      cues_.emplace_back(cue, fade);
      spans.push_back({fade.start, fade.end});
    }
    index_ = IntervalIndex(spans);
  }

  /// The columns from `speaking` to `partner`.
  std::string columns_at(Time time) const {
    const SpeechAction* speech = nullptr;
    const TouchAction* touch = nullptr;
    std::map<std::string, float> intensities;
    index_.for_each_at(time, [&](std::size_t i) {
      const auto& [cue, fade] = cues_[i];
      if (const auto* action = std::get_if<SpeechAction>(&cue->action)) speech = action;
      if (const auto* action = std::get_if<TouchAction>(&cue->action)) touch = action;
      if (const auto* face = std::get_if<ExpressionAction>(&cue->action)) {
        intensities[program_.library.expressions[face->expression].name] +=
            fade.weight_at(time) * intensity_at(face->envelope, time - cue->start);
      }
    });
    const auto strongest =
        std::ranges::max_element(intensities, {}, [](const auto& each) { return each.second; });
    const bool shows = strongest != intensities.end() && strongest->second >= 0.0005F;
    return fmt::format("{:d},{},{},{},{}", speech != nullptr, shows ? csv_field(strongest->first) : "",
                       shows ? decimal(strongest->second, 3) : "",
                       speech != nullptr ? csv_field(speech->act) : "",
                       csv_field(partners_of(speech, touch, time)));
  }

  /// The heading in which a look is one at the camera.
  float to_viewer(Time time) const {
    bool addresses_it = false;
    index_.for_each_at(time, [&](std::size_t i) {
      const auto* speech = std::get_if<SpeechAction>(&cues_[i].first->action);
      addresses_it |= speech != nullptr && speech->is_to_camera;
    });
    return addresses_it ? heading_of_viewer(performance_.ground(actor_.index).place_at(time).heading) : 0;
  }

  /// The columns from `present` to `mood`.
  std::string state_at(Time time) const {
    const GroundTrack& ground = performance_.ground(actor_.index);
    const Seating seating = ground.seating_at(time);
    const bool is_on_seat = seating.stance == Stance::sit || (seating.berth && seating.recline < 0.5F);
    std::vector<std::string_view> held;
    for (const Carried& each : performance_.presence(actor_.index).carried) {
      if (each.from <= time && time < each.until) held.push_back(each.prop);
    }
    const MoodSpell* mood = mood_at(moods_, time);
    return fmt::format(
        "{:d},{:d},{},{}", ground.is_present_at(time), is_on_seat && seating.depth >= 0.5F,
        csv_field(fmt::to_string(fmt::join(held, " "))),
        mood != nullptr ? csv_field(program_.library.expressions[mood->mood().expression].name) : "");
  }

 private:
  std::string partners_of(const SpeechAction* speech, const TouchAction* touch, Time time) const {
    if (speech == nullptr) return touch != nullptr ? program_.actors[touch->partner.index].id : "";
    if (speech->is_to_camera) return "camera";
    if (only_other_ && performance_.ground(only_other_->index).is_present_at(time))
      return program_.actors[only_other_->index].id;
    const auto id_of = [&](Id<Actor> listener) { return program_.actors[listener.index].id; };
    return fmt::to_string(fmt::join(speech->listeners | std::views::transform(id_of), " "));
  }

  const Performance& performance_;
  const Program& program_;
  Id<Actor> actor_;
  std::optional<Id<Actor>> only_other_;  ///< In a cast of two.
  std::vector<MoodSpell> moods_;
  std::vector<std::pair<const Cue*, Fade>> cues_;
  IntervalIndex index_;
};

void write_rows(const Take& take, std::int64_t frames_before, ProgressBar& progress, OutputFile& file) {
  const Performance& performance = take.performance;
  const Program& program = performance.program();
  const std::vector<Id<Actor>> actors = cast_of(program);
  const std::vector<Conduct> conducts =
      map_to_vector(actors, [&](Id<Actor> actor) { return Conduct(performance, actor, actors); });
  const std::string scene = program.scenery || program.shots ? csv_field(program.name) : "";
  std::vector<Sight> things = things_of(program);
  std::vector<Bearing> cast(program.actors.size());
  std::vector<Silhouette> bodies(cast.size());
  for (std::int64_t frame = 0; frame < take.frames && file.status(); ++frame) {
    const Time time = take.time_of(frame);
    const Camera camera = take.cameras().camera_at(time);
    for (Sight& thing : things) {
      const Prop* prop = prop_named(program.scenery.get(), thing.name);
      if (prop == nullptr || !prop->grip) continue;
      const PropPose pose = prop_pose(performance, *prop, time);
      thing.point = point_in(pose.frame, {0, prop->size.y() / 2, 0});
      thing.is_seen = pose.is_seen;
    }
    for (Id<Actor> actor; actor.index < cast.size(); ++actor.index) {
      const JointFrames frames =
          frames_of(performance.skeleton(actor.index), performance.pose_at(actor.index, time));
      cast[actor.index] = bearing_of(performance, actor.index, frames, time);
      bodies[actor.index] = silhouette_of(performance, actor, frames, time);
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
      const std::size_t actor = actors[i].index;
      if (take.singled_out && actor != take.actor) continue;
      const Placement& place = cast[actor].place;
      file.write(fmt::format(
          "{},{:.3f},{},{},{},{},{},{},{},{},{}\n", frames_before + take.first_frame + frame,
          to_seconds(take.time_of(frames_before + frame)), csv_field(program.actors[actor].id),
          decimal(place.position.x(), 3), decimal(place.position.y(), 3), decimal(degrees(place.heading), 1),
          csv_field(gaze_target_of(cast[actor], cast, things, conducts[i].to_viewer(time), camera.eye)),
          conducts[i].columns_at(time), scene, conducts[i].state_at(time),
          decimal(face_size(performance, bodies, actors[i], camera, aspect_of(take.request.size)), 3)));
    }
    progress.advance();
  }
}

}  // namespace

Result<> write_measures(const Reel& reel, OutputFile& file) {
  file.write(
      "frame,time,actor,x,z,heading,gaze_target,speaking,expression,intensity,act,partner,"
      "scene,present,seated,holds,mood,face_size\n");
  ProgressBar progress(reel.request.show_progress, file.path().filename(), reel.frames);
  for (const ReelScene& scene : reel.scenes) write_rows(scene.take, scene.frames.first, progress, file);
  return file.status();
}

}  // namespace troupe
