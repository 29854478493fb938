#pragma once

#include <set>

#include "runtime/camera/turns.h"
#include "runtime/program/shots.h"

namespace troupe {

/// What a picture shows, apart from where its camera stands.
struct Framing {
  ShotKind kind = ShotKind::wide;
  std::set<Id<Actor>> on;  ///< With none, a wide shot is on everyone.
  bool is_tight = false;   ///< From the waist or the chest, and not from the hips.
  bool is_to_camera = false;
  bool is_on_business = false;
  std::string thing;           ///< A prop or a place that it holds as well, or alone.
  std::optional<Time> insert;  ///< The moment at which the thing alone fills the picture.

  auto operator<=>(const Framing&) const = default;
};

/// What a second of a need is worth, and the shares of that which a wider picture earns.
struct Worth {
  float weight = 0;
  float in_group = 0;
  float in_wide = 0;
};

/// What should be seen for a while. Needs overlap, and then compete.
struct Need {
  Interval span;
  Framing framing;
  Worth worth;
  bool needs_hands = false;
  std::optional<Id<Actor>> listener;  ///< Who may be seen for a moment in the speaker's place.
  std::optional<Id<Actor>> mover;     ///< Who would walk out of any nearer picture.
};

/// The editor's judgement.
struct Editing {
  Time shortest = from_seconds(1.25);
  Interval establishing{from_seconds(1.5), from_seconds(2.6)};  ///< The least and the most.
  double establishing_share = 0.06;                             ///< Of all speech, that it may take.
  Time long_without_wide = from_seconds(35);
  Time re_establishing = from_seconds(2);
  Time long_speech = from_seconds(4.5);  ///< Is cut at its next pause, if enough of it is left.
  Time left_of_speech = from_seconds(2);
  Time lingering = from_seconds(1.5);  ///< On one who has finished.
  Time reaction = from_seconds(1.5);
  Time before_reaction = from_seconds(0.3);  ///< The face is seen as it changes.
  Time into_move = from_seconds(0.25);  ///< A cut is hidden in a movement: after its start, before its end.
  Time long_way = from_seconds(1.5);    ///< To a prop or a partner. It is seen wide.
  Time before_grasp = from_seconds(0.45);
  Time doorway = from_seconds(1);  ///< Before and after the threshold.

  // Feeling builds up over lines. Their heat is the share `kindling` of the latest and `embers` of the last
  // heat.
  float kindling = 0.6F;
  float embers = 0.55F;
  float warm = 0.3F;          ///< From here a single is tight,
  float hot = 0.8F;           ///< and from here close.
  float strong_line = 0.65F;  ///< The feeling to which the listener's reaction is shown.

  // In metres.
  float together = 2.4F;  ///< Those who are farther apart share no two-shot.
  float company = 3;      ///< Those so near to where a walk starts or ends are in its wide shot.
  float long_step = 0.6F;
  float small_thing = 0.16F;

  Worth place{0.12F};  ///< Of the wide shot, at all times.
  Worth opening{20};
  Worth closing{0.9F};
  Worth speech{1.1F, 0.75F, 0.25F};
  float for_feeling = 0.4F;     ///< Added to that, at the strongest.
  float for_first_line = 1.4F;  ///< A factor of it.
  float first_line_in_group = 0.62F;
  Worth lingered{0.35F, 0.75F};
  Worth heard{1.3F, 0.5F};  ///< The listener, after a strong line or in a long one.
  Worth reacting{1.9F, 0.55F, 0.05F};
  Worth gesture{1.5F, 0.75F, 0.35F};
  Worth business{2, 0.75F, 0.3F};
  Worth insert{2};
  Worth setting_off{2};
  Worth going_on{0.6F};         ///< The rest of a walk, which gives way to another's line.
  Worth strolling{0.01F};       ///< A walk that nobody wrote.
  float in_background = 0.45F;  ///< A factor for the touches and errands of a gathering.
  float cut = 0.25F;            ///< What a cut costs, in seconds of a need of weight 1.
};

inline constexpr Editing editing;

inline Time length_of(const Interval& span) { return span.end - span.start; }

/// What the lines of a scene ask of the camera, with its close, and with the wide shot that shows the place
/// from `opening` on, if the scene needs one.
std::vector<Need> needs_of_talk(const Attendance& attendance, const std::vector<SpokenTurn>& turns,
                                std::optional<Time> opening, Time duration);

/// What all else that is done asks of it.
std::vector<Need> needs_of_actions(const Program& program, const Attendance& attendance,
                                   const std::vector<SpokenTurn>& turns);

}  // namespace troupe
