#pragma once

#include <functional>

#include "compiler/xml/element.h"
#include "runtime/program/cue.h"
#include "runtime/schedule/time_network.h"

namespace troupe {

/// What a behaviour occupies. Each is a track of cues.
enum class Channel : std::uint8_t {
  speech,
  ground,
  arms,
  head,
  posture,
  resting_posture,
  gaze,
  resting_gaze,
  face,
  resting_face,
  waiting
};
inline constexpr EnumNames<Channel, 11> channel_names = {{"speech", "ground", "arms", "head", "posture",
                                                          "resting posture", "gaze", "resting gaze", "face",
                                                          "resting face", "waiting"}};

/// An action whose `point` falls at `time`.
struct TimedAction {
  Action action;
  Time time{};
  Point point = Point::start;
};

struct SyncPoint {
  std::string_view name;
  Time time{};        ///< From the start of the file, once solved.
  bool tied = false;  ///< A reference or a constraint names it.
};

/// A behaviour as the solver sees it: sync points, and the phases between them.
struct Behaviour {
  const XmlElement* element = nullptr;
  bool required = false;
  bool dropped = false;
  Channel channel = Channel::waiting;
  bool travels = false;  ///< It walks, sits down or stands up.
  std::vector<SyncPoint> points;
  std::vector<PhaseLength> phases;  ///< One fewer than the points.
  std::vector<Mark> marks;          ///< Further points, each a fixed time after the start.

  std::optional<SpeechRequest> spoken;  ///< Of a speech that is synthesised.
  Id<Actor> speaker;

  /// Gives actions that fit the solved times. Empty where it cannot be performed, and only keeps time for
  /// others.
  std::function<std::vector<TimedAction>(const Behaviour&)> perform;

  std::string id() const { return element->text_or("id"); }
  Time start() const { return points.front().time; }
  Time end() const { return points.back().time; }
  Time length_of(std::size_t phase) const { return points[phase + 1].time - points[phase].time; }

  void name_points(std::initializer_list<std::string_view> names) {
    points.clear();
    for (const std::string_view name : names) points.push_back({name});
  }
};

/// A movement, which may take from a quarter to four times its own time.
inline PhaseLength moving_phase(Time usual) { return {usual / 4, usual, usual * 4, 1}; }

/// A stillness, which takes up spare time before any movement does.
inline PhaseLength holding_phase(Time usual) { return {Time(), usual, PhaseLength::unbounded, 3}; }

inline PhaseLength fixed_phase(Time length) { return {length, length, length}; }

}  // namespace troupe
