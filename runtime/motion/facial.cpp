#include "runtime/motion/facial.h"

#include "runtime/body/clip.h"
#include "runtime/figure/weeping.h"
#include "runtime/motion/face_blend.h"
#include "runtime/speech/lips.h"

namespace troupe {
namespace {

float shaped(Shape shape, float along) {
  switch (shape) {
    case Shape::log: return std::log10(1 + 9 * along);
    case Shape::exp: return (std::pow(10.0F, along) - 1) / 9;
    case Shape::linear: break;
  }
  return along;
}

/// What opens and closes the mouth. The corners of the lips are not among them, so a smile still shows.
FaceMask articulation_mask() {
  FaceMask mask;
  for (const Fap fap :
       {Fap::open_jaw,         Fap::lower_t_midlip,    Fap::raise_b_midlip,   Fap::lower_t_lip_lm,
        Fap::lower_t_lip_rm,   Fap::raise_b_lip_lm,    Fap::raise_b_lip_rm,   Fap::thrust_jaw,
        Fap::shift_jaw,        Fap::push_b_lip,        Fap::push_t_lip,       Fap::shift_tongue_tip,
        Fap::raise_tongue_tip, Fap::thrust_tongue_tip, Fap::raise_tongue,     Fap::tongue_roll,
        Fap::lower_t_midlip_o, Fap::raise_b_midlip_o,  Fap::lower_t_lip_lm_o, Fap::lower_t_lip_rm_o,
        Fap::raise_b_lip_lm_o, Fap::raise_b_lip_rm_o}) {
    mask.set(index_of(fap));
  }
  return mask;
}

void give_way(FacePose& face, const FaceMask& taken, float weight) {
  for (const Fap fap : all_faps) {
    if (taken[index_of(fap)]) face[fap] *= 1 - weight;
  }
}

}  // namespace

float intensity_at(std::span<const EnvelopePoint> envelope, Time time) {
  float intensity = 0;
  for (const EnvelopePoint& point : envelope) {
    if (time < point.duration)
      return std::lerp(intensity, point.intensity, shaped(point.shape, progress(time, {}, point.duration)));
    time -= point.duration;
    intensity = point.intensity;
  }
  return intensity;
}

FaceLayer expression_layer(const Cue& cue, const Library& library, Time replaced) {
  const auto& action = std::get<ExpressionAction>(cue.action);
  Fade fade{cue.start, cue.start, cue.end, cue.end};
  if (is_cut(cue)) {
    fade.release = Fade::within(cue.start, cue.end).release;
  } else if (!action.envelope.empty() && action.envelope.back().intensity != 0) {
    fade.release = std::max(cue.end, replaced);
    fade.end = fade.release + Fade::longest;
  }
  return {fade,
          [&action, &shape = library.expressions[action.expression].face, start = cue.start](Time time) {
            FacePose face{};
            add_scaled(face, shape, intensity_at(action.envelope, time - start));
            return face;
          }};
}

FaceLayer speech_layer(const Cue& cue, const Library& library) {
  const auto& speech = std::get<SpeechAction>(cue.action);
  if (speech.face_clip) {
    const Clip& clip = *library.clips[*speech.face_clip].clip;
    // Recorded frames are played as they are: the fade takes no more than one of them.
    const Fade fade = Fade::within(
        cue.start, cue.end, is_cut(cue) ? Fade::longest : std::min(Fade::longest, clip.rate.time_of(1)));
    return {fade, [&clip, start = cue.start](Time time) { return face_at(clip, time - start); },
            clip.face_mask & articulation_mask(), clip.face_mask};
  }
  // The lips are ruled in full by the first sound and until the last.
  const std::vector<TimedViseme>& visemes = speech.timing.visemes;
  const auto sounds = [](const TimedViseme& timed) { return timed.viseme != Viseme::sil; };
  const auto first = std::find_if(visemes.begin(), visemes.end(), sounds);
  const auto last = std::find_if(visemes.rbegin(), visemes.rend(), sounds);
  Fade fade = Fade::within(cue.start, cue.end, lip_lead);
  if (first != visemes.end()) {
    fade.full = std::min(cue.start + lip_lead, cue.start + first->start);
    if (!is_cut(cue)) fade.release = std::max(fade.release, cue.start + last->end - lip_lead / 4);
  }
  return {fade,
          [&visemes, &shapes = library.standard_faces.visemes, start = cue.start](Time time) {
            return lips_at(visemes, shapes, time - start);
          },
          articulation_mask()};
}

FacePose mix_face(std::span<const FaceLayer* const> layers, const IdleLife* idle, Time time) {
  FaceBlend expressions;
  FacePose spoken{};
  for (const FaceLayer* layer : layers) {
    const float weight = layer->fade.weight_at(time);
    layer->rules.any() ? add_scaled(spoken, layer->face_at(time), weight)
                       : expressions.add(layer->face_at(time), weight);
  }
  FacePose expressed = expressions.within(expression_range());
  FacePose unbidden = sobbing(weeping_of(expressed), time);
  if (idle != nullptr) add_scaled(unbidden, idle->face_at(time), 1);
  float blink = idle != nullptr ? idle->blink_at(time) : 0;
  for (const FaceLayer* layer : layers) {
    const float weight = layer->fade.weight_at(time);
    give_way(expressed, layer->rules, weight);
    give_way(unbidden, layer->rules | layer->stills, weight);
    if (layer->stills[index_of(Fap::close_t_l_eyelid)]) blink *= 1 - weight;
  }
  FaceBlend whole;
  whole.add(expressed, 1);
  whole.add(spoken, 1);
  FacePose face = whole.within(flesh_range());
  add_scaled(face, unbidden, 1);
  constexpr float shut = 1024;
  for (const Fap lid : {Fap::close_t_l_eyelid, Fap::close_t_r_eyelid})
    face[lid] = std::lerp(face[lid], shut, blink);
  return face;
}

}  // namespace troupe
