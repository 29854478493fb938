#include "player/window/gathering_panel.h"

#include "player/window/widgets.h"

namespace troupe::window {
namespace {

void show_relationship(const StagePageState& page_state, Id<Actor> other) {
  const std::vector<social::Standing>& standings = page_state.program().society->standings;
  const auto later = std::ranges::upper_bound(standings, page_state.now(), {}, &social::Standing::time);
  if (later == standings.begin()) return;
  const social::Standing& standing = later[-1];
  const auto place =
      static_cast<std::size_t>(std::ranges::find(standing.actors, other.index) - standing.actors.begin());
  if (place >= standing.with_user.size()) return;
  const auto& [own, theirs] = standing.with_user[place];
  const std::string& name = shown_name(page_state.program().actors[other.index]);
  heading("You toward " + name);
  meter("Liking", own.liking);
  meter("Familiarity", own.familiarity);
  meter("Trust", own.trust);
  meter("Commitment", own.commitment);
  heading(name + " toward you");
  meter("Liking", theirs.liking);
}

}  // namespace

void GatheringPanel::choose_act(StagePageState& page_state, Id<Actor> from) {
  std::vector<Id<Actor>> others = page_state.playable().members;
  std::erase(others, from);
  if (const auto clicked = std::ranges::find(others, page_state.actor);
      std::exchange(followed_, page_state.actor) != page_state.actor && clicked != others.end())
    receiver_ = static_cast<std::size_t>(clicked - others.begin());
  ImGui::SetNextItemWidth(-1);
  choice("##to", receiver_, others.size() + 1, [&](std::size_t i) {
    return "To " +
           (i < others.size() ? shown_name(page_state.program().actors[others[i].index]) : "everyone");
  });
  const std::optional<Id<Actor>> to =
      receiver_ < others.size() ? std::optional(others[receiver_]) : std::nullopt;
  if (const std::optional<social::Category> category = act_buttons())
    page_state.attempt(preview::Acted{from, to, *category});
  if (to && page_state.playable().user) show_relationship(page_state, *to);
}

void GatheringPanel::draw(StagePageState& page_state) {
  if (const std::optional<Id<Actor>> user = page_state.playable().user) {
    paragraph("Click the floor, or press W, A, S or D, to walk. Click someone to address them.");
    choose_act(page_state, *user);
    ImGui::Spacing();
    if (ImGui::Button("Leave", {-1, 0})) page_state.attempt(preview::Joined{false});
    return;
  }
  if (page_state.state.can_join) {
    if (lit_button("Join the gathering", true, "You come in now, as one more member", -1))
      page_state.attempt(preview::Joined{true});
    heading("Or have a member act");
  }
  ImGui::SetNextItemWidth(-1);
  choose_actor("##from", page_state);
  if (std::ranges::count(page_state.playable().members, page_state.actor) == 0)
    return paragraph("This actor takes no part.");
  choose_act(page_state, page_state.actor);
}

}  // namespace troupe::window
