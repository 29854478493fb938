#include "player/preview/trial.h"

#include <fmt/core.h>

namespace troupe::preview {

Performed tried_gesture(Id<Actor> actor, const std::string& name, bool is_posture,
                        const GestureManner& manner) {
  // It outranks what scripts usually write, and a posture is let go again.
  return {{.name = "<palette>",
           .text = fmt::format(R"(<ABML><BodyAnimationTrack name="tried"><{0}><Name>${{name}}</Name>)"
                               "<Hand>{1}</Hand><Speed>{2:.2f}</Speed><Priority>100</Priority>{3}</{0}>"
                               "</BodyAnimationTrack></ABML>",
                               is_posture ? "PostureAction" : "GestureAction", hands_names[manner.hands],
                               manner.speed, is_posture ? "<Duration>3</Duration>" : ""),
           .actor = actor,
           .values = {{"name", name}}}};
}

Performed tried_expression(Id<Actor> actor, const std::string& name) {
  return {{.name = "<palette>",
           .text = R"(<AFML><ExpressionsTrack name="tried"><Expression>
  <ExpressionName>${name}</ExpressionName>
  <Envelope>
    <Point><Shape>log</Shape><Duration>0.4</Duration><Intensity>1</Intensity></Point>
    <Point><Shape>linear</Shape><Duration>1.6</Duration><Intensity>1</Intensity></Point>
    <Point><Shape>linear</Shape><Duration>0.5</Duration><Intensity>0</Intensity></Point>
  </Envelope>
</Expression></ExpressionsTrack></AFML>)",
           .actor = actor,
           .values = {{"name", name}}}};
}

Performed tried_line(Id<Actor> actor, const std::string& actor_id, const std::string& text) {
  return {{.name = "<chat>",
           .text = R"(<Dialogue><Line by="${by}">${text}</Line></Dialogue>)",
           .actor = actor,
           .values = {{"by", actor_id}, {"text", text}}}};
}

}  // namespace troupe::preview
