#include "runtime/motion/mood.h"

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/motion/facial.h"

namespace troupe {
namespace {

bool is_blank(const FacePose& face) {
  return std::ranges::all_of(face, [](float value) { return value == 0; });
}

/// A face to which a mood gives way.
struct RivalFace {
  Fade fade;
  const ExpressionAction* expression = nullptr;  ///< With none, the fade alone tells how far it shows.
  FaceMask taken = FaceMask().set();

  float share_at(Time time) const {
    if (expression == nullptr) return fade.weight_at(time);
    float peak = 0;
    for (const EnvelopePoint& point : expression->envelope) peak = std::max(peak, point.intensity);
    return peak > 0 ? fade.weight_at(time) * intensity_at(expression->envelope, time - fade.start) / peak : 0;
  }
};

class RivalFaces {
 public:
  RivalFaces(std::span<const MadeFace> faces, const Library& library, const Layers& layers) {
    for (const auto& [cue, layer] : faces) {
      const auto* speech = std::get_if<SpeechAction>(&cue->action);
      if (speech != nullptr && !speech->face_clip) continue;
      RivalFace& rival = rivals_.emplace_back(
          RivalFace{layers.face[layer].fade, std::get_if<ExpressionAction>(&cue->action)});
      if (rival.expression == nullptr) continue;
      const FacePose& face = library.expressions[rival.expression->expression].face;
      if (!spares_mouth(face)) continue;
      for (const Fap fap : all_faps) rival.taken[index_of(fap)] = face[fap] != 0;
    }
    index_ = IntervalIndex(map_to_vector(rivals_, [](const RivalFace& rival) { return rival.fade.span(); }));
  }

  FacePose what_is_left(FacePose face, Time time) const {
    FacePose yielded{};
    index_.for_each_at(time, [&](std::size_t i) {
      const float share = rivals_[i].share_at(time);
      for (const Fap fap : all_faps) yielded[fap] += rivals_[i].taken[index_of(fap)] ? share : 0;
    });
    for (const Fap fap : all_faps) face[fap] *= 1 - std::clamp(yielded[fap], 0.0F, 1.0F);
    return face;
  }

 private:
  std::vector<RivalFace> rivals_;
  IntervalIndex index_;
};

}  // namespace

std::vector<MoodSpell> moods_of(const Actor& actor, const Library& library) {
  std::vector<MoodSpell> moods;
  for (const Cue& cue : actor.cues) {
    if (std::holds_alternative<MoodAction>(cue.action)) moods.push_back({&cue, {cue.start, Fade::never}});
  }
  std::ranges::stable_sort(moods, {}, [](const MoodSpell& each) { return each.span.start; });
  for (std::size_t i = 1; i < moods.size(); ++i) moods[i - 1].span.end = moods[i].span.start;
  std::erase_if(moods, [&](const MoodSpell& each) {
    return each.span.start == each.span.end || each.mood().intensity == 0 ||
           is_blank(library.expressions[each.mood().expression].face);
  });
  return moods;
}

const MoodSpell* mood_at(std::span<const MoodSpell> moods, Time time) {
  const auto found =
      std::ranges::upper_bound(moods, time, {}, [](const MoodSpell& each) { return each.span.end; });
  return found != moods.end() && found->span.start <= time ? &*found : nullptr;
}

std::optional<SpokenEmotion> feeling_at(const Actor& actor, const Library& library, Time time) {
  const std::vector<MoodSpell> moods = moods_of(actor, library);
  const MoodSpell* found = mood_at(moods, time);
  if (found == nullptr) return std::nullopt;
  return SpokenEmotion{0, library.expressions[found->mood().expression].name, found->mood().intensity};
}

void colour_by_mood(const SpokenEmotion& mood, SpeechRequest& request) {
  const std::string name = lower_case(mood.name);
  if (name == "neutral" || (!request.emotions.empty() && request.emotions.front().offset == 0)) return;
  request.emotions.insert(request.emotions.begin(), {0, name, mood_feel.in_voice * mood.intensity});
}

bool spares_mouth(const FacePose& face) {
  constexpr std::array mouth = {Fap::open_jaw,
                                Fap::raise_l_cornerlip,
                                Fap::raise_r_cornerlip,
                                Fap::stretch_l_cornerlip,
                                Fap::stretch_r_cornerlip,
                                Fap::lower_t_midlip};
  return !is_blank(face) && std::ranges::all_of(mouth, [&](Fap fap) { return face[fap] == 0; });
}

void add_moods(const Actor& actor, const Library& library, std::span<const MadeFace> faces, Layers& layers) {
  const std::vector<MoodSpell> moods = moods_of(actor, library);
  if (moods.empty()) return;
  const auto rivals = std::make_shared<const RivalFaces>(faces, library, layers);
  for (const MoodSpell& each : moods) {
    const auto [start, end] = each.span;
    FacePose face{};
    add_scaled(face, library.expressions[each.mood().expression].face,
               mood_feel.in_face * each.mood().intensity);
    // The first moment of a performance has nothing before it to ease from.
    const Fade fade{start, start == Time() ? start : start + mood_feel.easing, end, end + mood_feel.easing};
    layers.face.push_back({fade, [rivals, face](Time time) { return rivals->what_is_left(face, time); }});
  }
}

}  // namespace troupe
