#include <map>

#include "runtime/camera/addressing.h"
#include "runtime/camera/shot_analysis.h"
#include "runtime/motion/viewer.h"

namespace troupe {
namespace {

/// Stand-ins do not look at whom they talk with, so this says how the real cast will.
struct HeadTurning {
  float turned_head = radians(15);   ///< A stand-in's head that is turned farther has been told to look.
  float widest_look = radians(120);  ///< Nobody looks at a partner who is farther round.
  float look_share = 0.78F;
  float beside_the_lying = radians(45);
  float opposed = radians(115);  ///< No camera sees both of two faces that are turned so far apart.
  float earshot = 3.5F;          ///< Metres.
  float same_place = 0.15F;
  float same_heading = radians(8);
};

constexpr HeadTurning head_turning;

/// The face of one who lies is seen from the way of the feet, on the side from which company comes.
float facing_when_lying(const ShotAnalysis& analysis, const CastSample& sample, const Silhouette& body) {
  const Place* door = place_named(analysis.program.scenery.get(), "door");
  const std::optional<Id<Actor>>& partner = analysis.setup.partner;
  const Vector2 company = partner           ? sample.cast[partner->index].place.position
                          : door != nullptr ? door->stand.position
                                            : Vector2(on_floor(body.head.centre) + Vector2(0, 1));
  const float feet = heading_of(on_floor(body.trunk.front().centre - body.head.centre));
  return feet + std::copysign(head_turning.beside_the_lying,
                              wrap_angle(heading_of(company - on_floor(body.head.centre)) - feet));
}

float facing_of(const ShotAnalysis& analysis, const CastSample& sample, Id<Actor> actor,
                std::optional<Id<Actor>> toward) {
  const Silhouette& body = sample.cast[actor.index];
  const float heading = body.place.heading;
  if (body.recline > 0.5F) return facing_when_lying(analysis, sample, body);

  const float facing = heading_of(on_floor(body.facing));
  if (std::abs(wrap_angle(facing - heading)) > head_turning.turned_head) return facing;
  if (!toward || analysis.follows) return heading;
  const float bearing =
      wrap_angle(heading_of(on_floor(sample.cast[toward->index].head.centre - body.head.centre)) - heading);
  if (std::abs(bearing) > head_turning.widest_look) return heading;
  return heading + head_turning.look_share * std::clamp(bearing, -pi / 2, pi / 2);
}

/// Those whom the actor is then speaking to; nothing while it is silent.
std::optional<std::vector<Id<Actor>>> addressees_at(std::span<const Cue* const> cues, Id<Actor> id,
                                                    const CastSample& sample) {
  const auto cue = std::ranges::find_if(cues, [&](const Cue* each) {
    return each->start <= sample.time && sample.time < each->end &&
           std::holds_alternative<SpeechAction>(each->action);
  });
  if (cue == cues.end()) return std::nullopt;
  std::vector<Id<Actor>> found = std::get<SpeechAction>((*cue)->action).listeners;
  if (!found.empty()) return found;
  for (Id<Actor> other; other.index < sample.cast.size(); ++other.index) {
    const Silhouette& body = sample.cast[other.index];
    if (other != id && body.is_seen &&
        (body.place.position - sample.cast[id.index].place.position).norm() < head_turning.earshot)
      found.push_back(other);
  }
  return found;
}

void note_face(const WatchedFace& face, std::vector<WatchedFace>& faces) {
  const auto alike = std::ranges::find_if(faces, [&](const WatchedFace& other) {
    return other.is_busy == face.is_busy &&
           (other.position - face.position).norm() < head_turning.same_place &&
           std::abs(wrap_angle(other.heading - face.heading)) < head_turning.same_heading;
  });
  alike == faces.end() ? faces.push_back(face) : void(alike->weight += face.weight);
}

/// Whom a subject looks at while it neither speaks nor handles a thing.
std::optional<Id<Actor>> other_party(const ShotAnalysis& analysis, Id<Actor> actor) {
  const std::vector<Id<Actor>>& subjects = analysis.subjects;
  if (subjects.size() == 2) return subjects[subjects[0] == actor ? 1 : 0];
  return analysis.is_single() ? analysis.setup.partner : std::nullopt;
}

/// Of two who face each other: the one who speaks far more, or else the one who is touched. A handover is
/// seen from the side, where no back hides it.
std::optional<Id<Actor>> favoured_of(const ShotAnalysis& analysis, std::map<Id<Actor>, float>& speaking) {
  const std::vector<Id<Actor>>& two = analysis.subjects;
  if (two.size() != 2 || analysis.setup.shot.kind != ShotKind::two_shot || analysis.viewer ||
      std::abs(wrap_angle(analysis.facings[two[0].index] - analysis.facings[two[1].index])) <
          head_turning.opposed)
    return std::nullopt;
  const auto hands_over = [](const Cue* cue) {
    const auto* touch = std::get_if<TouchAction>(&cue->action);
    return touch != nullptr && touch->kind == TouchKind::give;
  };
  if (analysis.setup.is_on_business && std::ranges::any_of(analysis.cues[two[0].index], hands_over))
    return std::nullopt;
  const Id<Actor> talker = two[speaking[two[1]] > speaking[two[0]] ? 1 : 0];
  const Id<Actor> other = *other_party(analysis, talker);
  if (speaking[talker] > (analysis.setup.is_automatic ? 1.0F : 3.0F) * speaking[other]) return talker;
  for (const Cue* cue : analysis.cues[talker.index]) {
    if (const auto* touch = std::get_if<TouchAction>(&cue->action)) return touch->leads ? other : talker;
  }
  return analysis.setup.is_automatic && !analysis.setup.is_on_business ? std::optional(talker) : std::nullopt;
}

/// How one subject's face is turned through a shot.
struct FaceRecord {
  std::vector<WatchedFace> faces;
  Vector2 facing = Vector2::Zero();  ///< The sum of its directions.
  float speaking = 0;                ///< These two count samples.
  float at_lens = 0;
};

/// One who turns during the shot finds the viewer from where the turn ends.
float viewer_of(const ShotAnalysis& analysis, Id<Actor> actor) {
  return heading_of_viewer(analysis.samples.back().cast[actor.index].place.heading);
}

FaceRecord record_of(const ShotAnalysis& analysis, Id<Actor> actor) {
  FaceRecord record;
  const float viewer = viewer_of(analysis, actor);
  std::optional<Addressing> addressing;
  if (std::ranges::count(analysis.setup.lookers, actor) > 0)
    addressing.emplace(analysis.program.actors[actor.index]);
  for (const CastSample& sample : analysis.samples) {
    const Silhouette& body = sample.cast[actor.index];
    if (!body.is_seen) continue;
    const std::optional<Business> business = analysis.business_at(actor, sample.time);
    const auto addressees = addressees_at(analysis.cues[actor.index], actor, sample);
    const bool is_at_lens = addressing && ((addressees && addressees->empty()) ||
                                           addressing->within({sample.time, sample.time + Time(1)}) > Time());
    const auto face = [&](std::optional<Id<Actor>> toward, float weight) {
      const float heading =
          is_at_lens ? viewer : facing_of(analysis, sample, actor, business ? business->partner : toward);
      record.facing += weight * turned({0, 1}, heading);
      const bool is_busy = !addressees && (business || analysis.setup.is_on_business);
      if (addressees || business || is_at_lens || analysis.is_single())
        note_face({body.head.centre - sample.drift, heading, weight, is_busy}, record.faces);
    };
    record.speaking += addressees ? 1.0F : 0.0F;
    record.at_lens += is_at_lens ? 1.0F : 0.0F;
    if (!addressees || addressees->empty()) face(other_party(analysis, actor), addressees ? 1 : 0.5F);
    const std::vector<Id<Actor>> others = addressees.value_or(std::vector<Id<Actor>>());
    // Of several, the partner is looked at twice as much as any other.
    const auto looks =
        static_cast<float>(std::ssize(others) + std::ranges::count(others, analysis.setup.partner));
    for (const Id<Actor> other : others) face(other, (other == analysis.setup.partner ? 2.0F : 1.0F) / looks);
  }
  return record;
}

}  // namespace

void watch_faces(ShotAnalysis& analysis) {
  const CastSample& midway = analysis.midway();
  std::map<Id<Actor>, float> speaking;
  std::map<Id<Actor>, std::vector<WatchedFace>> faces;
  analysis.facings.resize(midway.cast.size());
  for (const Id<Actor> actor : analysis.subjects) {
    FaceRecord record = record_of(analysis, actor);
    analysis.facings[actor.index] = heading_of(record.facing);
    speaking[actor] = record.speaking;
    faces[actor] = std::move(record.faces);
    if (2 * record.at_lens > record.speaking &&
        4 * record.at_lens > static_cast<float>(analysis.samples.size()))
      analysis.viewer = viewer_of(analysis, actor);
  }
  analysis.favoured = favoured_of(analysis, speaking);
  for (const auto& [actor, own] : faces) {
    if (!analysis.favoured || actor == analysis.favoured)
      analysis.faces.insert(analysis.faces.end(), own.begin(), own.end());
  }
  const auto is_near = [&](const Silhouette& body) {
    return body.is_seen &&
           on_floor(body.head.centre - midway.drift - analysis.pivot).norm() < head_turning.earshot;
  };
  analysis.has_company = std::ranges::count_if(midway.cast, is_near) > 2 || analysis.setup.lines.size() > 1;
}

}  // namespace troupe
