#include "player/window/talk_panel.h"

#include "player/window/widgets.h"
#include "runtime/base/text.h"
#include "runtime/social/demeanour/network.h"

namespace troupe::window {

void TalkPanel::draw_dial(StagePageState& page_state, live::Dial dial) {
  constexpr double kept_seconds = 1.5;
  constexpr double between_sendings = 0.5;
  const double now = ImGui::GetTime();
  const bool is_touched = touched_ && touched_->actor == page_state.actor && touched_->dial.name == dial.name;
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
  touched_ = {page_state.actor, dial, now, is_touched ? touched_->sent_at : now};
  if (!is_final && now < touched_->sent_at + between_sendings) return;
  touched_->sent_at = now;
  page_state.attempt(preview::Adjusted{page_state.actor, std::move(dial)});
}

void TalkPanel::draw(StagePageState& page_state) {
  const std::span<const live::Dial> dials =
      page_state.playable().dials_at(page_state.actor, page_state.now());
  ImGui::PushItemWidth(-1);
  choose_actor("##actor", page_state);
  if (text_field("##line", dials.empty() ? "Type a line, then Enter" : "A line, :-) or *nod*, then Enter",
                 line_) &&
      !trim(line_).empty()) {
    page_state.attempt(preview::tried_line(
        page_state.actor, page_state.program().actors[page_state.actor.index].id, std::exchange(line_, "")));
    ImGui::SetKeyboardFocusHere(-1);
  }
  ImGui::PopItemWidth();
  heading("Attitudes");
  if (dials.empty())
    paragraph(
        R"(This actor has no demeanour. In a scene, <Import file="attitudes.demeanour"/> gives it sliders.)");
  ImGui::PushItemWidth(130);
  for (const live::Dial& dial : dials) draw_dial(page_state, dial);
  ImGui::PopItemWidth();
}

}  // namespace troupe::window
