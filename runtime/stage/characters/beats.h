#pragma once

#include "runtime/base/random.h"
#include "runtime/social/roles/beliefs.h"
#include "runtime/speech/voices.h"
#include "runtime/stage/timeline_editor.h"

namespace troupe::characters {

struct Message {
  Id<Actor> to;
  roles::Words words;
};

struct GroupAct {
  std::optional<Id<Actor>> to;
  social::Category category = social::Category::show_solidarity;
};

/// Steps that begin together, made ready for one actor.
struct Beat {
  std::vector<Move> moves;
  std::vector<Message> messages;
  std::vector<GroupAct> acts;         ///< For a gathering to act out.
  std::optional<SpokenEmotion> face;  ///< What is shown with a line is heard in it too.
  Time speaks_for{};
  std::optional<Id<Actor>> touches;
  bool travels = false;
  bool awaits_voice = false;  ///< Its line is still being synthesised, so it must be made again.
};

/// Turns steps into moves, once it is known whom they are about.
class BeatMaker {
 public:
  BeatMaker(const Characters& characters, const Character& character, const TimelineEditor& editor,
            const Voices& voices);

  Result<Beat> make(std::span<const RoleStep> steps, const roles::Bindings& bindings);

 private:
  Result<> add(const RoleStep& step, const roles::Bindings& bindings, Beat& beat);
  Result<> add_moves(const RoleStep& step, const std::optional<Target>& target,
                     const roles::Bindings& bindings, Beat& beat) const;
  Result<> add_line(std::string text, const std::optional<Target>& to, std::string act, Beat& beat) const;
  Result<> add_act(const RoleStep& step, const std::optional<Target>& to, Beat& beat);

  /// With a name for each `{Variable}`.
  std::string filled_in(std::string text, const roles::Bindings& bindings) const;

  const Characters& characters_;
  const Character& character_;
  const TimelineEditor& editor_;
  const Voices& voices_;
  RandomStream chance_;
  std::int64_t draws_ = 0;
};

}  // namespace troupe::characters
