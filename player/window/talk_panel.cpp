#include "player/window/talk_panel.h"

#include "player/window/widgets.h"
#include "runtime/base/text.h"
#include "runtime/social/demeanour/network.h"

namespace troupe::window {

void TalkPanel::draw_dial(Desk& desk, live::Dial dial) {
  constexpr double kept_seconds = 1.5;
  constexpr double between_sendings = 0.5;
  const double now = ImGui::GetTime();
  const bool is_touched = touched_ && touched_->actor == desk.actor && touched_->dial.name == dial.name;
  if (is_touched && now < touched_->moved_at + kept_seconds) dial.value = touched_->dial.value;
  bool is_final = false;
  if (dial.choices.empty()) {
    // A parameter with no range of its own may be a thousand, but seldom is.
    const double reach = std::max(2.0, std::ceil(std::abs(dial.value)));
    slider(dial.name.c_str(), dial.value,
           dial.lowest > -demeanour::largest ? dial.lowest : std::min(-reach, dial.highest - reach),
           dial.highest < demeanour::largest ? dial.highest : std::max(reach, dial.lowest + reach));
    is_final = ImGui::IsItemDeactivatedAfterEdit();
    if (!is_final && !ImGui::IsItemActive()) return;
  } else {
    auto chosen = static_cast<std::size_t>(dial.value);
    is_final = choice(dial.name.c_str(), chosen, dial.choices.size(),
                      [&](std::size_t i) { return dial.choices[i]; });
    if (!is_final) return;
    dial.value = static_cast<double>(chosen);
  }
  touched_ = {desk.actor, dial, now, is_touched ? touched_->sent_at : now};
  if (!is_final && now < touched_->sent_at + between_sendings) return;
  touched_->sent_at = now;
  desk.attempt(preview::Adjusted{desk.actor, std::move(dial)});
}

void TalkPanel::draw(Desk& desk) {
  const std::span<const live::Dial> dials = desk.reel().dials_at(desk.actor, desk.now());
  ImGui::PushItemWidth(-1);
  choose_actor("##actor", desk);
  if (text_field("##line", dials.empty() ? "Type a line, then Enter" : "A line, :-) or *nod*, then Enter",
                 line_) &&
      !trim(line_).empty()) {
    desk.attempt(preview::tried_line(desk.actor, desk.program().actors[desk.actor.index].id,
                                     std::exchange(line_, "")));
    ImGui::SetKeyboardFocusHere(-1);
  }
  ImGui::PopItemWidth();
  heading("Attitudes");
  if (dials.empty())
    paragraph(
        R"(This actor has no demeanour. In a scene, <Import file="attitudes.demeanour"/> gives it sliders.)");
  ImGui::PushItemWidth(130);
  for (const live::Dial& dial : dials) draw_dial(desk, dial);
  ImGui::PopItemWidth();
}

}  // namespace troupe::window
