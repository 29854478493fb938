#include "player/window/guest_panel.h"

#include "player/window/widgets.h"

namespace troupe::window {
namespace {

void show_relationship(const Desk& desk, Id<Actor> other) {
  const std::vector<social::Standing>& standings = desk.program().society->standings;
  const auto later = std::ranges::upper_bound(standings, desk.now(), {}, &social::Standing::time);
  if (later == standings.begin()) return;
  const social::Standing& standing = later[-1];
  const auto place =
      static_cast<std::size_t>(std::ranges::find(standing.actors, other.index) - standing.actors.begin());
  if (place >= standing.with_user.size()) return;
  const auto& [own, theirs] = standing.with_user[place];
  const std::string& name = shown_name(desk.program().actors[other.index]);
  heading("You toward " + name);
  meter("Liking", own.liking);
  meter("Familiarity", own.familiarity);
  meter("Trust", own.trust);
  meter("Commitment", own.commitment);
  heading(name + " toward you");
  meter("Liking", theirs.liking);
}

void start_again(Desk& desk, bool has_user) {
  desk.show.start_over(has_user);
  desk.playback.head.seek(Time());
  desk.plays_when_ready = true;
}

}  // namespace

void GuestPanel::choose_act(Desk& desk, Id<Actor> from) {
  std::vector<Id<Actor>> others = desk.reel().members;
  std::erase(others, from);
  if (const auto clicked = std::ranges::find(others, desk.actor);
      std::exchange(followed_, desk.actor) != desk.actor && clicked != others.end())
    receiver_ = static_cast<std::size_t>(clicked - others.begin());
  ImGui::SetNextItemWidth(-1);
  choice("##to", receiver_, others.size() + 1, [&](std::size_t i) {
    return "To " + (i < others.size() ? shown_name(desk.program().actors[others[i].index]) : "everyone");
  });
  const std::optional<Id<Actor>> to =
      receiver_ < others.size() ? std::optional(others[receiver_]) : std::nullopt;
  if (const std::optional<social::Category> category = act_buttons())
    desk.attempt(preview::Acted{from, to, *category});
  if (to && desk.reel().user) show_relationship(desk, *to);
}

void GuestPanel::draw(Desk& desk) {
  if (const std::optional<Id<Actor>> user = desk.reel().user) {
    paragraph("Click the floor, or press W, A, S or D, to walk. Click someone to address them.");
    choose_act(desk, *user);
    ImGui::Spacing();
    if (ImGui::Button("Leave", {-1, 0})) start_again(desk, false);
    return;
  }
  if (desk.state.can_join) {
    if (lit_button("Join the gathering", true, "The scene starts again, with you as one more member", -1))
      start_again(desk, true);
    heading("Or have a member act");
  }
  ImGui::SetNextItemWidth(-1);
  choose_actor("##from", desk);
  if (std::ranges::count(desk.reel().members, desk.actor) == 0) return paragraph("This actor takes no part.");
  choose_act(desk, desk.actor);
}

}  // namespace troupe::window
