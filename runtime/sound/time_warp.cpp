#include "runtime/sound/time_warp.h"

#include <algorithm>
#include <array>
#include <limits>

namespace troupe {
namespace {

struct WarpSearch {
  static constexpr std::size_t whole_cells = 4'000'000;  ///< Past this, a coarse search goes first.
  static constexpr std::size_t coarse_cells = 32'000'000;
  static constexpr std::size_t coarse_step = 4;   ///< Frames in a coarse one.
  static constexpr std::size_t fine_reach = 100;  ///< States to each side of the coarse way.
};

constexpr double no_way = std::numeric_limits<double>::infinity();

/// By how many states back the step comes from. Three of speech may have a silence among them.
using StepCosts = std::array<double, 5>;

/// Beside the distance between two frames, which is about 1 for unlike sounds.
struct WarpCosts {
  static constexpr StepCosts pace = {0.15, 0, 0.3, 0.75, no_way};  ///< By the states of speech moved on.
  static constexpr float silence = 0.05F;  ///< For each frame, and its loudness on top.
  static constexpr double pause = 3;       ///< For one that the model lacks, so a stop's closure is not one.
};

std::vector<StepCosts> step_costs(std::span<const WarpState> states) {
  std::vector<StepCosts> costs(states.size(), {no_way, no_way, no_way, no_way, no_way});
  for (std::size_t to = 0; to < states.size(); ++to) {
    if (states[to].is_silence) {
      costs[to][0] = 0;
      if (to > 0) costs[to][1] = states[to].is_expected ? 0 : WarpCosts::pause;
      continue;
    }
    for (std::size_t back = 0, spoken = 0; back < WarpCosts::pace.size() && back <= to; ++back) {
      costs[to][back] = WarpCosts::pace[spoken];
      if (!states[to - back].is_silence) ++spoken;
    }
  }
  return costs;
}

/// Looks only within `reach` states of each frame's entry in `middles`, which never fall.
std::optional<Warp> warp_in_band(std::span<const SpeechFrame> frames, std::span<const WarpState> states,
                                 std::span<const std::size_t> middles, std::size_t reach,
                                 Time frame_length = speech_frame_length) {
  const auto seconds_at = [step = short_seconds(frame_length)](std::size_t frame) {
    return static_cast<float>(frame) * step;
  };
  const std::size_t width = std::min(2 * reach + 1, states.size());
  const auto first_at = [&](std::size_t frame) {
    return std::min(middles[frame] - std::min(middles[frame], reach), states.size() - width);
  };
  const std::vector<StepCosts> steps = step_costs(states);
  std::vector<std::uint8_t> came_by(frames.size() * width);
  // Before the first frame, the way stands in the first silence.
  std::vector<double> before = {0};
  std::vector<double> now;
  std::size_t first_before = 0;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const std::size_t first = first_at(frame);
    now.assign(width, no_way);
    for (std::size_t i = 0; i < width; ++i) {
      const std::size_t state = first + i;
      double best = no_way;
      std::uint8_t best_step = 0;
      for (std::uint8_t back = 0; back < std::tuple_size_v<StepCosts>; ++back) {
        const std::size_t from = state - back - first_before;  // Wraps round below the band.
        const double cost = from < before.size() ? before[from] + steps[state][back] : no_way;
        best_step = cost < best ? back : best_step;
        best = std::min(best, cost);
      }
      came_by[frame * width + i] = best_step;
      if (best < no_way) now[i] = best + frame_cost(frames[frame], states[state], seconds_at(frame));
    }
    before.swap(now);
    first_before = first;
  }

  if (frames.empty() || first_before + width < states.size()) return std::nullopt;
  // A recording may end with no silence.
  const bool ends_in_silence = before[width - 1] <= before[width - 2];
  if (before[width - (ends_in_silence ? 1 : 2)] == no_way) return std::nullopt;
  Warp warp{std::vector<std::size_t>(frames.size())};
  float spoken = 0;
  for (std::size_t frame = frames.size(), state = states.size() - (ends_in_silence ? 1 : 2); frame-- > 0;) {
    warp.states[frame] = state;
    if (!states[state].is_silence) {
      warp.cost += frame_cost(frames[frame], states[state], seconds_at(frame));
      ++spoken;
    }
    state -= came_by[frame * width + state - first_at(frame)];
  }
  warp.cost /= std::max(spoken, 1.0F);
  return warp;
}

/// Where each frame would be if the speech went on evenly whenever it is heard.
std::vector<std::size_t> even_progress(std::span<const SpeechFrame> frames, std::size_t states) {
  constexpr double trickle = 0.01;
  double total = 0;
  for (const SpeechFrame& frame : frames) total += frame.loudness + trickle;
  std::vector<std::size_t> middles;
  double heard = 0;
  for (const SpeechFrame& frame : frames) {
    heard += frame.loudness + trickle;
    middles.push_back(static_cast<std::size_t>(heard / total * static_cast<double>(states)));
  }
  return middles;
}

/// Where each frame lies by a search of a quarter the detail; empty if that finds no way.
std::vector<std::size_t> coarse_progress(std::span<const SpeechFrame> frames,
                                         std::span<const WarpState> states) {
  constexpr std::size_t step = WarpSearch::coarse_step;
  SpeechFrames few_frames((frames.size() + step - 1) / step);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    few_frames[i / step].sound += frames[i].sound;
    few_frames[i / step].loudness += frames[i].loudness / step;
  }
  std::vector<WarpState> few_states;
  std::vector<std::size_t> origins;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].is_silence || few_states.back().is_silence || i == origins.back() + step) {
      few_states.push_back(states[i]);
      origins.push_back(i);
    } else {
      few_states.back().sound += states[i].sound;
    }
  }
  for (SpeechFrame& frame : few_frames) frame.sound.normalize();
  for (WarpState& state : few_states) state.sound.normalize();
  const std::optional<Warp> warp = warp_in_band(
      few_frames, few_states, even_progress(few_frames, few_states.size()),
      WarpSearch::coarse_cells / few_frames.size() / 2 + 1, speech_frame_length * std::int64_t{step});
  std::vector<std::size_t> middles;
  for (std::size_t i = 0; warp && i < frames.size(); ++i) middles.push_back(origins[warp->states[i / step]]);
  return middles;
}

}  // namespace

float frame_cost(const SpeechFrame& frame, const WarpState& state, float seconds) {
  if (state.is_silence) return WarpCosts::silence + frame.loudness;
  return 1 - frame.sound.dot(state.sound) +
         state.stiffness * std::max({state.earliest - seconds, seconds - state.latest, 0.0F});
}

std::optional<Warp> warp_frames(std::span<const SpeechFrame> frames, std::span<const WarpState> states) {
  if (states.size() < 3) return std::nullopt;
  if (frames.size() * states.size() <= WarpSearch::whole_cells)
    return warp_in_band(frames, states, std::vector<std::size_t>(frames.size()), states.size());
  const std::vector<std::size_t> middles = coarse_progress(frames, states);
  return middles.empty() ? std::nullopt : warp_frames_near(frames, states, middles);
}

std::optional<Warp> warp_frames_near(std::span<const SpeechFrame> frames, std::span<const WarpState> states,
                                     std::span<const std::size_t> way) {
  return warp_in_band(frames, states, way, WarpSearch::fine_reach);
}

}  // namespace troupe
