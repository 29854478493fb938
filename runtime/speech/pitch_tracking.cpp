#include "runtime/speech/pitch_tracking.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

struct PitchModel {
  static constexpr int rate = 8000;  ///< About; the lower harmonics are enough.
  static constexpr float lowest = 55;
  static constexpr float highest = 600;
  static constexpr double hop_seconds = 0.01;
  static constexpr double window_seconds = 0.02;
  static constexpr float least_likeness = 0.5F;  ///< Of one period to the next, in a voiced sound.
  static constexpr float silence = 1e-4F;        ///< A share of the loudest frame's energy.
  static constexpr float octave_cost =
      0.06F;                                ///< Two periods are as alike as one, so the shorter is favoured.
  static constexpr float jump_cost = 0.7F;  ///< For each octave between frames.
  static constexpr float voicing_cost = 0.25F;  ///< For the voice starting or stopping.
  static constexpr std::size_t candidates = 5;
};

struct PitchCandidate {
  float hertz = 0;
  float score = PitchModel::least_likeness;  ///< Its own, and then that of the best path to it.
  std::size_t previous = 0;
};

/// Averaged under a triangle, at one sample in `factor`, with `margin` zeros at each end.
Eigen::VectorXf decimated(const std::vector<float>& samples, Eigen::Index factor, Eigen::Index margin) {
  Eigen::VectorXf thin = Eigen::VectorXf::Zero(std::ssize(samples) / factor + 2 * margin + 2);
  for (Eigen::Index i = 0; i < std::ssize(samples); ++i) {
    const float share = static_cast<float>(i % factor) / static_cast<float>(factor);
    thin[margin + i / factor] += (1 - share) * samples[static_cast<std::size_t>(i)];
    thin[margin + i / factor + 1] += share * samples[static_cast<std::size_t>(i)];
  }
  return thin;
}

/// The peaks of the normalised cross-correlation around `centre`, after the candidate for no voice.
std::vector<PitchCandidate> candidates_at(const Eigen::VectorXf& thin, Eigen::Index centre,
                                          Eigen::Index window, float rate) {
  const auto shortest = static_cast<Eigen::Index>(rate / PitchModel::highest);
  Eigen::VectorXf likeness = Eigen::VectorXf::Zero(static_cast<Eigen::Index>(rate / PitchModel::lowest) + 2);
  for (Eigen::Index lag = std::max<Eigen::Index>(shortest - 1, 1); lag < likeness.size(); ++lag) {
    const auto early = thin.segment(centre - (window + lag) / 2, window);
    const auto late = thin.segment(centre - (window + lag) / 2 + lag, window);
    likeness[lag] = early.dot(late) / (std::sqrt(early.squaredNorm() * late.squaredNorm()) + 1e-12F);
  }
  std::vector<PitchCandidate> found(1);
  for (Eigen::Index lag = std::max<Eigen::Index>(shortest, 1); lag + 1 < likeness.size(); ++lag) {
    const float before = likeness[lag - 1];
    const float here = likeness[lag];
    const float after = likeness[lag + 1];
    if (here <= before || here < after || here < PitchModel::least_likeness / 2) continue;
    const float offset = (before - after) / (2 * (before - 2 * here + after));
    const float hertz = rate / (static_cast<float>(lag) + offset);
    found.push_back({hertz, here - (before - after) * offset / 4 -
                                PitchModel::octave_cost * std::log2(PitchModel::highest / 3 / hertz)});
  }
  std::ranges::stable_sort(found.begin() + 1, found.end(), std::greater(), &PitchCandidate::score);
  found.resize(std::min(found.size(), PitchModel::candidates + 1));
  return found;
}

void link_to_best(PitchCandidate& candidate, const std::vector<PitchCandidate>& before) {
  float best = -HUGE_VALF;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const int voiced = (candidate.hertz > 0 ? 1 : 0) + (before[i].hertz > 0 ? 1 : 0);
    const float cost = voiced == 2
                           ? PitchModel::jump_cost * std::abs(std::log2(candidate.hertz / before[i].hertz))
                       : voiced == 1 ? PitchModel::voicing_cost
                                     : 0;
    if (before[i].score - cost > best)
      std::tie(best, candidate.previous) = std::pair(before[i].score - cost, i);
  }
  candidate.score += best;
}

}  // namespace

PitchTrack track_pitch(const Sound& sound) {
  const Eigen::Index factor = std::max(sound.rate / PitchModel::rate, 1);
  const float rate = static_cast<float>(sound.rate) / static_cast<float>(factor);
  const auto hop = std::max<Eigen::Index>(std::lround(rate * PitchModel::hop_seconds), 1);
  const auto window = std::max<Eigen::Index>(std::lround(rate * PitchModel::window_seconds), 1);
  const Eigen::Index margin = 2 * window;
  const Eigen::VectorXf thin = decimated(sound.samples, factor, margin);
  Eigen::VectorXf energies(std::ssize(sound.samples) / (hop * factor));
  const auto centre_of = [&](Eigen::Index frame) { return margin + frame * hop + hop / 2; };
  for (Eigen::Index frame = 0; frame < energies.size(); ++frame)
    energies[frame] = thin.segment(centre_of(frame) - window / 2, window).squaredNorm();
  const float quiet = energies.size() > 0 ? energies.maxCoeff() * PitchModel::silence : 0;

  // The best path through the candidates, by Viterbi's algorithm.
  std::vector<std::vector<PitchCandidate>> frames = {{PitchCandidate()}};
  for (Eigen::Index frame = 0; frame < energies.size(); ++frame) {
    std::vector<PitchCandidate> found = energies[frame] > quiet
                                            ? candidates_at(thin, centre_of(frame), window, rate)
                                            : std::vector<PitchCandidate>(1);
    for (PitchCandidate& candidate : found) link_to_best(candidate, frames.back());
    frames.push_back(std::move(found));
  }
  PitchTrack track{static_cast<std::size_t>(hop * factor), std::vector<float>(frames.size() - 1)};
  const PitchCandidate* chosen = &*std::ranges::max_element(frames.back(), {}, &PitchCandidate::score);
  for (std::size_t frame = track.hertz.size(); frame-- > 0; chosen = &frames[frame][chosen->previous])
    track.hertz[frame] = chosen->hertz;
  return track;
}

}  // namespace troupe
