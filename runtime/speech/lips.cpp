#include "runtime/speech/lips.h"

#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/speech/closures.h"

// Coarticulation by dominance, after Cohen and Massaro: each part of the mouth is the mean of the nearby
// shapes, weighted by how much each sound cares about that part and by how near it is.
namespace troupe {
namespace {

enum class MouthPart : std::uint8_t { opening, rounding, tongue };

template <class T>
using ForEachMouthPart = EnumArray<MouthPart, T, 3>;

constexpr auto all_mouth_parts = all_values<MouthPart, 3>();

struct DominanceModel {
  /// Seconds over which a sound makes itself felt before it starts, and after it ends.
  static constexpr ForEachMouthPart<float> anticipation = {{0.09F, 0.14F, 0.05F}};
  static constexpr ForEachMouthPart<float> carry_over = {{0.08F, 0.11F, 0.05F}};

  /// A sound or a silence that is shorter than this many seconds has less say, in proportion.
  static constexpr float full_sound = 0.06F;
  static constexpr float full_silence = 0.15F;

  static constexpr EnumArray<Viseme, ForEachMouthPart<float>, viseme_count> strength = {{{
      {{0.6F, 0.4F, 0.5F}},    // sil
      {{0.8F, 0.15F, 0.1F}},   // pp
      {{0.8F, 0.4F, 0.1F}},    // ff
      {{0.7F, 0.3F, 2.0F}},    // th
      {{0.45F, 0.15F, 1.5F}},  // dd
      {{0.25F, 0.1F, 1.0F}},   // kk
      {{1.0F, 1.0F, 1.0F}},    // ch
      {{1.2F, 0.35F, 1.0F}},   // ss
      {{0.35F, 0.15F, 1.5F}},  // nn
      {{0.5F, 0.7F, 0.8F}},    // rr
      {{1.3F, 0.7F, 0.5F}},    // aa
      {{1.0F, 0.7F, 0.5F}},    // e
      {{0.9F, 0.9F, 0.5F}},    // ih
      {{1.2F, 1.6F, 0.5F}},    // oh
      {{1.2F, 2.0F, 0.5F}},    // ou
  }}};
};

constexpr MouthPart part_moved_by(Fap fap) {
  if (fap >= Fap::shift_tongue_tip && fap <= Fap::tongue_roll) return MouthPart::tongue;
  switch (fap) {
    case Fap::stretch_l_cornerlip:
    case Fap::stretch_r_cornerlip:
    case Fap::stretch_l_cornerlip_o:
    case Fap::stretch_r_cornerlip_o: return MouthPart::rounding;
    // Pushed lips round too, but a closure needs them where it puts them.
    default: return MouthPart::opening;
  }
}

using VisemeWeights = EnumArray<Viseme, float, viseme_count>;

void add_dominance(const TimedViseme& timed, Time time, ForEachMouthPart<VisemeWeights>& weights) {
  if (timed.end <= timed.start) return;
  const float full = timed.viseme == Viseme::sil ? DominanceModel::full_silence : DominanceModel::full_sound;
  const float presence = std::min(1.0F, short_seconds(timed.end - timed.start) / full);
  const float until_start = short_seconds(timed.start - time);
  const float since_end = short_seconds(time - timed.end);
  for (const MouthPart part : all_mouth_parts) {
    const float nearness = ease(1 - std::max(until_start / DominanceModel::anticipation[part],
                                             since_end / DominanceModel::carry_over[part]));
    weights[part][timed.viseme] +=
        DominanceModel::strength[timed.viseme][part] * presence * nearness * nearness;
  }
}

/// For each part the share of each viseme. Time that no viseme covers is silence.
ForEachMouthPart<VisemeWeights> dominance_at(std::span<const TimedViseme> visemes, Time time) {
  constexpr Time long_silence = std::chrono::seconds(1);
  ForEachMouthPart<VisemeWeights> weights{};
  auto near = std::ranges::lower_bound(visemes, time - lip_lead, {}, &TimedViseme::end);
  Time covered_to = near == visemes.begin() ? time - long_silence : std::prev(near)->end;
  for (; near != visemes.end() && near->start < time + lip_lead; ++near) {
    add_dominance({Viseme::sil, covered_to, near->start}, time, weights);
    add_dominance(*near, time, weights);
    covered_to = near->end;
  }
  add_dominance({Viseme::sil, covered_to, near == visemes.end() ? time + long_silence : near->start}, time,
                weights);
  for (VisemeWeights& shares : weights) {
    float total = 0;
    for (const float share : shares) total += share;
    for (float& share : shares) share = total > 0 ? share / total : 0;
  }
  return weights;
}

}  // namespace

FacePose lips_at(std::span<const TimedViseme> visemes, const VisemeShapes& shapes, Time time) {
  ForEachMouthPart<VisemeWeights> weights = dominance_at(visemes, time);
  const Closure closure = closure_at(visemes, time);
  VisemeWeights& opening = weights[MouthPart::opening];
  for (float& share : opening) share *= 1 - closure.lips - closure.teeth;
  opening[Viseme::pp] += closure.lips;
  opening[Viseme::ff] += closure.teeth;

  FacePose face{};
  for (const Viseme viseme : all_values<Viseme, viseme_count>()) {
    if (std::ranges::all_of(weights, [&](const VisemeWeights& shares) { return shares[viseme] == 0; }))
      continue;
    for (const Fap fap : all_faps) face[fap] += weights[part_moved_by(fap)][viseme] * shapes[viseme][fap];
  }
  return face;
}

}  // namespace troupe
