#include "runtime/sound/alignment.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/sound/time_warp.h"
#include "runtime/speech/retiming.h"

namespace troupe {
namespace {

struct AlignmentModel {
  static constexpr int adaptations = 2;
  static constexpr float own_voice_weight = 5;      ///< As much as about a second of the speaker.
  static constexpr float alike_share = 0.97F;       ///< Of the cost of the model played backward.
  static constexpr std::size_t least_judged = 150;  ///< States; a word or two may sound the same backward.
  static constexpr Time window_margin =
      std::chrono::milliseconds(300);  ///< Beyond it, sound is not the text's.
  static constexpr Time stray =
      std::chrono::milliseconds(200);          ///< Between a word and a window that it has left.
  static constexpr float rough_stiffness = 2;  ///< Of a window, which the sound can overrule by about 0.2 s.
  static constexpr float exact_stiffness = 40;
  static constexpr Time exact = std::chrono::milliseconds(30);  ///< Between most windows and their words.
  static constexpr Time most_correction = std::chrono::milliseconds(100);  ///< Of a word, by an exact window.
  static constexpr std::size_t least_strays = 3;
  static constexpr float stray_share = 0.8F;  ///< Of their cost within their windows, that they cost outside.
};

/// A model's frames of speech, with a silence allowed at each end, between words, and where it has one.
struct ModelStates {
  struct Piece {
    TimedViseme timed;
    std::size_t first = 0;  ///< Its states.
    std::size_t last = 0;
    std::size_t word = 0;
  };

  ModelStates(const SpeechTiming& timing, const SpeechFrames& frames) {
    auto word = timing.words.begin();
    for (const TimedViseme& timed : visemes_cut_at_words(timing)) {
      bool begins_word = false;
      for (; word != timing.words.end() && word->start <= timed.start; ++word) begins_word = true;
      const bool after_silence = pieces.empty() || pieces.back().timed.end < timed.start;
      if (begins_word || after_silence) states.push_back({.is_silence = true, .is_expected = after_silence});
      const std::size_t first = states.size();
      std::size_t frame = speech_frame_at(timed.start);
      do {
        states.push_back({frame < frames.size() ? frames[frame].sound : SpeechVector::Zero().eval()});
      } while (++frame < speech_frame_at(timed.end));
      const auto begun = static_cast<std::size_t>(word - timing.words.begin());
      pieces.push_back({timed, first, states.size() - 1, std::max<std::size_t>(begun, 1) - 1});
    }
    states.push_back({.is_silence = true, .is_expected = true});
  }

  std::vector<WarpState> states;
  std::vector<Piece> pieces;
};

/// When each state of speech is heard. Those that one frame passes over share it, so none is lost.
std::vector<std::pair<Time, Time>> state_times(std::span<const WarpState> states, const Warp& warp) {
  std::vector<std::pair<Time, Time>> times(states.size());
  std::size_t before = 0;
  Time start{};
  for (const std::size_t state : warp.states) {
    const auto passed = states.subspan(before + 1, state - before);
    const std::int64_t sharing = std::ranges::count(passed, false, &WarpState::is_silence);
    for (std::int64_t done = 0; before < state;) {
      if (states[++before].is_silence) continue;
      times[before].first = start + speech_frame_length * done / sharing;
      times[before].second = start + speech_frame_length * ++done / sharing;
    }
    start += speech_frame_length;
    times[state].second = start;
  }
  return times;
}

Alignment alignment_of(const SpeechTiming& timing, const ModelStates& model, const Warp& warp) {
  const auto times = state_times(model.states, warp);
  Alignment aligned{{.words = timing.words}};
  Time modelled{};
  Time spoken{};
  Time reached = times[model.pieces.front().first].first;
  auto piece = model.pieces.begin();
  for (TimedWord& word : aligned.timing.words) {
    const Time model_end = word.end;
    word.start = reached;
    for (bool first = true; piece != model.pieces.end() && piece->timed.start < model_end;
         ++piece, first = false) {
      const Time start = times[piece->first].first;
      reached = times[piece->last].second;
      if (first) word.start = start;
      append_viseme(aligned.timing.visemes, {piece->timed.viseme, start, reached});
      modelled += piece->timed.end - piece->timed.start;
      spoken += reached - start;
    }
    word.end = reached;
  }
  aligned.timing.length = reached;
  aligned.pace = modelled > Time() ? to_seconds(spoken) / to_seconds(modelled) : 1;
  return aligned;
}

/// Turns the model's voice toward the speaker's, by the linear map that best fits the frames which a first
/// warp has paired. A short recording shows little of its speaker, and changes little.
void adapt_to_speaker(std::vector<WarpState>& states, const SpeechFrames& frames, const Warp& warp) {
  constexpr Eigen::Index size = SpeechVector::RowsAtCompileTime;
  Eigen::MatrixXf own = Eigen::MatrixXf::Identity(size, size) * AlignmentModel::own_voice_weight;
  Eigen::MatrixXf paired = own;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const SpeechVector& sound = states[warp.states[i]].sound;
    own += sound.lazyProduct(sound.transpose());
    paired += sound.lazyProduct(frames[i].sound.transpose());
  }
  const Eigen::MatrixXf map = own.llt().solve(paired).transpose();
  for (WarpState& state : states) state.sound = map.lazyProduct(state.sound).normalized().eval();
}

/// The most that a way through the right text may cost. Backward, the model has the same voice and the same
/// sounds, and says something else.
float cost_of_unlike_speech(std::vector<WarpState> states, const SpeechFrames& frames) {
  constexpr float unknown = std::numeric_limits<float>::infinity();
  if (states.size() < AlignmentModel::least_judged) return unknown;
  std::ranges::reverse(states);
  for (WarpState& state : states)
    state.sound.tail<SpeechVector::RowsAtCompileTime / 2>() *= -1;  // The slopes.
  const std::optional<Warp> backward = warp_frames(frames, states);
  return backward ? AlignmentModel::alike_share * backward->cost : unknown;
}

/// A search for the way through a model's states, and the best that it has found.
struct WarpTrial {
  std::vector<WarpState> states;
  SpeechFrames frames;
  std::optional<Warp> warp = warp_frames(frames, states);

  /// Of the frames in which these states are heard.
  float mean_cost(const std::vector<bool>& counts) const {
    float total = 0;
    float count = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (!counts[warp->states[i]]) continue;
      total += frame_cost(frames[i], states[warp->states[i]],
                          short_seconds(speech_frame_length) * static_cast<float>(i));
      ++count;
    }
    return total / std::max(count, 1.0F);
  }
};

WarpTrial warp_in_windows(const ModelStates& model, SpeechFrames frames,
                          std::span<const TimeWindow> windows) {
  std::vector<WarpState> states = model.states;
  for (const ModelStates::Piece& piece : model.pieces) {
    for (std::size_t state = piece.first; state <= piece.last; ++state) {
      states[state].earliest = short_seconds(windows[piece.word].start);
      states[state].latest = short_seconds(windows[piece.word].end - speech_frame_length);
      states[state].stiffness = AlignmentModel::rough_stiffness;
    }
  }
  auto window = windows.begin();
  for (Time time{}; SpeechFrame & frame : frames) {
    while (window != windows.end() && window->end + AlignmentModel::window_margin < time) ++window;
    if (window == windows.end() || time < window->start - AlignmentModel::window_margin) frame.loudness = 0;
    time += speech_frame_length;
  }
  return {std::move(states), std::move(frames)};
}

/// Where most windows start just as their words are heard, as a synthesiser's do, they know better than the
/// sound.
void stiffen_exact_windows(std::span<const TimedWord> heard, const ModelStates& model,
                           std::span<const TimeWindow> windows, std::vector<WarpState>& states) {
  std::size_t exact = 0;
  for (std::size_t i = 0; i < heard.size(); ++i)
    exact += std::chrono::abs(windows[i].start - heard[i].start) <= AlignmentModel::exact ? 1U : 0U;
  if (2 * exact <= heard.size()) return;
  for (const ModelStates::Piece& piece : model.pieces) {
    const auto& [start, end] = windows[piece.word];
    if (std::max(start - heard[piece.word].start, heard[piece.word].end - end) >
        AlignmentModel::most_correction)
      continue;
    for (std::size_t state = piece.first; state <= piece.last; ++state)
      states[state].stiffness = AlignmentModel::exact_stiffness;
  }
}

/// Music or another speaker can lead a free search astray, so it is believed only where it fits much better.
std::optional<std::size_t> first_stray_word(std::span<const TimedWord> heard, const ModelStates& model,
                                            std::span<const TimeWindow> windows, const WarpTrial& free,
                                            const WarpTrial& held) {
  std::vector<bool> strays(heard.size());
  for (std::size_t i = 0; i < heard.size(); ++i)
    strays[i] =
        std::max(windows[i].start - heard[i].end, heard[i].start - windows[i].end) > AlignmentModel::stray;
  if (std::cmp_less(std::ranges::count(strays, true),
                    std::min(AlignmentModel::least_strays, (heard.size() + 1) / 2)))
    return std::nullopt;
  std::vector<bool> counts(model.states.size());
  for (const ModelStates::Piece& piece : model.pieces) {
    for (std::size_t state = piece.first; state <= piece.last; ++state) counts[state] = strays[piece.word];
  }
  if (free.mean_cost(counts) > AlignmentModel::stray_share * held.mean_cost(counts)) return std::nullopt;
  return static_cast<std::size_t>(std::ranges::find(strays, true) - strays.begin());
}

/// The start or end of a phone that is nearest to `time`.
Time nearest_edge(std::span<const Label> phones, Time Label::*edge, Time time) {
  const auto after = std::ranges::lower_bound(phones, time, {}, edge);
  if (after == phones.begin()) return phones.front().*edge;
  const Time before = (*std::prev(after)).*edge;
  return after == phones.end() || time - before <= (*after).*edge - time ? before : (*after).*edge;
}

}  // namespace

Result<std::optional<Alignment>> align_to_sound(const Utterance& model, const Sound& recording,
                                                std::span<const TimeWindow> windows) {
  Result<ComparableFrames> frames = frames_of_sounds(recording, model.sound);
  if (!frames) return frames.error();
  const ModelStates states(model.timing, frames->model);
  WarpTrial free{states.states, std::move(frames->recording)};
  if (!free.warp) return std::optional<Alignment>();
  WarpTrial held = windows.empty() ? WarpTrial() : warp_in_windows(states, free.frames, windows);
  const auto words_of = [&](const WarpTrial& trial) {
    return alignment_of(model.timing, states, *trial.warp).timing.words;
  };
  const float unlike = cost_of_unlike_speech(states.states, free.frames);
  const std::optional<std::size_t> stray = held.warp && free.warp->cost < unlike
                                               ? first_stray_word(words_of(free), states, windows, free, held)
                                               : std::nullopt;
  WarpTrial& best = held.warp && !stray ? held : free;
  const bool sounds_alike = best.warp->cost < unlike;
  if (&best == &held) stiffen_exact_windows(words_of(held), states, windows, held.states);
  for (int round = 0; round < AlignmentModel::adaptations; ++round) {
    std::vector<WarpState> adapted = best.states;
    adapt_to_speaker(adapted, best.frames, *best.warp);
    if (auto better = warp_frames_near(best.frames, adapted, best.warp->states))
      best.warp = std::move(better);
  }
  Alignment aligned = alignment_of(model.timing, states, *best.warp);
  aligned.sounds_alike = sounds_alike;
  aligned.stray_word = stray;
  return std::optional(std::move(aligned));
}

std::optional<Alignment> align_to_phones(const SpeechTiming& model, const SpeechLabels& labels) {
  // Frames take memory, and no recording is longer.
  constexpr Time longest = std::chrono::minutes(30);
  if (labels.phones.empty() || labels.spoken_end() > longest) return std::nullopt;
  const ModelStates states(model, frames_of_visemes(model.visemes, model.length));
  const std::optional<Warp> warp =
      warp_frames(frames_of_visemes(labels.visemes, labels.spoken_end()), states.states);
  if (!warp) return std::nullopt;
  Alignment aligned = alignment_of(model, states, *warp);
  Time reached{};
  for (TimedWord& word : aligned.timing.words) {
    word.start = std::max(reached, nearest_edge(labels.phones, &Label::start, word.start));
    word.end = reached = std::max(word.start, nearest_edge(labels.phones, &Label::end, word.end));
  }
  return aligned;
}

}  // namespace troupe
