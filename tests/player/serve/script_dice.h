#pragma once

#include <random>

#include "tests/player/serve/live_stage.h"

namespace troupe::testing {

/// Scripts of every kind of cue, at any speed and priority.
class ScriptDice {
 public:
  ScriptDice(unsigned seed, const ScratchFolder& folder) : random_(seed) {
    folder.write("arm.bap", constant_bap({Bap::l_shoulder_abduct, Bap::l_elbow_flexion}, {40, 50}, 1));
    folder.write("elbow.bap", constant_bap({Bap::l_elbow_flexion}, {90}, 2));
    folder.write("slide.bap", bap_text({Bap::root_frontal}, {{0}, {0.1}, {0.2}, {0.3}}, 2));
    std::filesystem::copy(source_folder() / "samples/assets/phew.fap", folder.path());
  }

  std::size_t below(std::size_t count) { return random_() % count; }

  std::string script(std::uint32_t actor) {
    other_ = actor == 0 ? "ben" : "ana";
    switch (below(8)) {
      case 0:
        return fmt::format(
            R"(<Dialogue><Line by="{}" emotion="joy">Well, is this a big one?</Line></Dialogue>)",
            actor == 0 ? "ana" : "ben");
      case 1:
        return fmt::format(
            R"(<AFML><ExpressionsTrack name="{}"><Expression><ExpressionName>{}</ExpressionName>
            <Envelope><Point><Duration>{}</Duration><Intensity>1</Intensity></Point>
            <Point><Duration>1</Duration><Intensity>{}</Intensity></Point></Envelope></Expression></ExpressionsTrack></AFML>)",
            one_of({"a", "b"}), one_of({"joy", "anger"}), one_of({"0", "0.4", "3"}), below(2));
      default: return moves(action() + (below(2) == 0 ? action() : ""));
    }
  }

 private:
  std::string one_of(const std::vector<std::string>& words) { return words[below(words.size())]; }
  float coordinate() { return static_cast<float>(below(60)) / 10 - 3; }

  std::string action() {
    const std::string manner =
        tag("Priority", one_of({"1", "1", "2"})) + tag("Speed", one_of({"1", "1", "slow", "fast"}));
    const Vector3 point{coordinate(), 1.2F, coordinate()};
    const std::string partner = tag("Target", other_);
    switch (below(14)) {
      case 0: return walk({on_floor(point)}, manner + tag("Style", one_of({"normal", "sad", "run"})));
      case 1: return tag("WalkingAction", manner + partner);
      case 2: return aimed("FacingAction", point, manner);
      case 3: return aimed("PointingAction", point, manner);
      case 4: return tag("GazeAction", manner + partner);
      case 5:
        return tag("PostureAction",
                   manner + tag("Name", one_of({"arms_crossed", "slumped", "hands_on_hips"})));
      case 6: return tag(one_of({"SittingAction", "StandingAction"}), manner);
      case 7: return tag("ResettingAction", manner);
      case 8:
      case 9:
        return clip(one_of({"arm.bap", "elbow.bap", "slide.bap", "phew.fap"}), manner,
                    one_of({"", R"(hold="false")"}));
      case 10:
        return tag("TouchAction", manner + partner +
                                      one_of({"<Kind>handshake</Kind>",
                                              "<Kind>give</Kind><Prop>box</Prop><Hand>left</Hand>"}));
      case 11: return tag("AttitudeAction", partner + tag("Duration", "4"));
      default: return tag("GestureAction", manner + tag("Name", one_of({"wave", "bow", "nod", "shrug"})));
    }
  }

  std::mt19937 random_;
  std::string other_;
};

}  // namespace troupe::testing
