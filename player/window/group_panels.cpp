#include "player/window/group_panels.h"

#include <fmt/format.h>

#include "player/window/widgets.h"
#include "runtime/base/text.h"

namespace troupe::window {
namespace {

using namespace social;

void choose_member(const GroupSnapshot& group, Id<Member>& chosen) {
  std::size_t place = chosen.index;
  ImGui::SetNextItemWidth(-1);
  choice("##member", place, group.members.size(), [&](std::size_t i) {
    return group.members[i].person.name + (group.members[i].is_present ? "" : " (absent)");
  });
  chosen = {static_cast<std::uint32_t>(place)};
}

template <class Enum, std::size_t Size>
void choose_word(const char* name, Enum& value, const EnumNames<Enum, Size>& names) {
  std::size_t place = index_of(value);
  choice(name, place, Size, [&](std::size_t i) { return std::string(names[i]); });
  value = static_cast<Enum>(place);
}

void show_bonds(const GroupSnapshot& group, std::size_t own) {
  if (!ImGui::BeginTable("bonds", 5, ImGuiTableFlags_SizingStretchProp)) return;
  for (const char* name : {"Toward", "Likes", "Knows", "Trusts", "Stage"}) {
    ImGui::TableNextColumn();
    label(name, ink::faint);
  }
  for (std::size_t other = 0; other < group.members.size(); ++other) {
    if (other == own || !group.members[other].is_present) continue;
    const Bond& bond = group.bonds(own, other);
    for (const std::string& cell :
         {group.members[other].person.name, fmt::format("{:.2f}", bond.liking),
          fmt::format("{:.2f}", bond.familiarity), fmt::format("{:.2f}", bond.trust),
          group.relationship_stages[bond.stage.index]}) {
      ImGui::TableNextColumn();
      label(cell);
    }
  }
  ImGui::EndTable();
}

}  // namespace

void GroupPanels::draw_member(const GroupSnapshot& group, Id<Member>& chosen) {
  choose_member(group, chosen);
  const GroupSnapshot::Member& member = group.members[chosen.index];
  const Person& person = member.person;
  std::vector<std::string_view> facts = {gender_names[person.gender], age_group_names[person.age],
                                         person.culture, member.is_outside ? "outside participant" : ""};
  facts.insert(facts.end(), member.roles.begin(), member.roles.end());
  std::erase(facts, "");
  paragraph(fmt::format("{}", fmt::join(facts, ", ")), ink::text);
  paragraph(fmt::format("Acts made: {}; received: {}", member.acts_made, member.acts_received));
  if (lit_button(member.is_present ? "Remove from the group###move" : "Bring back###move", false,
                 member.is_present ? "Its relationships stay, and fade" : "", -1))
    show_.obey(group_command::SetPresence{chosen, !member.is_present});
  heading("Personality");
  for (const Trait trait : all_traits) meter(trait_names[trait], person.personality[trait]);
  heading("Status");
  for (const StatusKind kind : all_status_kinds) meter(status_names[kind], member.status[kind]);
  heading("Relationships");
  show_bonds(group, chosen.index);
}

void GroupPanels::draw_acts(const GroupSnapshot& group, Id<Member>& chosen) {
  choose_member(group, chosen);
  std::vector<Id<Member>> others;
  for (Id<Member> other; other.index < group.members.size(); ++other.index) {
    if (other != chosen && group.members[other.index].is_present) others.push_back(other);
  }
  const auto name_of = [&](std::optional<Id<Member>> member) {
    return member ? group.members[member->index].person.name : "everyone";
  };
  const auto other_at = [&](std::size_t i) {
    return i < others.size() ? std::optional(others[i]) : std::nullopt;
  };
  constexpr std::array<std::pair<const char*, std::optional<double>>, 3> outcomes = {
      {{"Left to chance", std::nullopt}, {"Succeeds", 1}, {"Fails", 0}}};
  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  choice("##to", receiver_, others.size() + 1, [&](std::size_t i) { return "To " + name_of(other_at(i)); });
  ImGui::SameLine();
  choice("##outcome", outcome_, outcomes.size(), [&](std::size_t i) { return outcomes[i].first; });
  ImGui::PopItemWidth();
  if (const std::optional<Category> category = act_buttons())
    show_.obey(group_command::InjectAct{chosen, other_at(receiver_), *category, outcomes[outcome_].second});

  heading("Latest acts");
  ImGui::BeginChild("log");
  for (const std::vector<Act>* acts : {&group.under_way, &group.recent}) {
    for (std::size_t i = acts->size(); i-- > 0;) {
      const Act& act = (*acts)[i];
      label(rough_clock(act.start), acts == &group.recent ? ink::faint : ink::text);
      ImGui::SameLine();
      paragraph(fmt::format("{} → {}: {}{}", name_of(act.initiator), name_of(act.receiver),
                            lower_case(words_of(act.category)),
                            act.interrupted     ? " (cut off)"
                            : act.success < 0.5 ? " (fails)"
                                                : ""),
                ink_of(act.category));
    }
  }
  ImGui::EndChild();
}

void GroupPanels::draw_newcomer() {
  Person& person = newcomer_.person;
  ImGui::PushItemWidth(165);
  text_field("Name", "Required", person.name);
  choose_word("Gender", person.gender, gender_names);
  choose_word("Age", person.age, age_group_names);
  text_field("Culture", "EastAsia", person.culture);
  text_field("Roles", "NewMember", newcomer_roles_);
  heading("Personality");
  for (const Trait trait : all_traits)
    slider(std::string(trait_names[trait]).c_str(), person.personality[trait]);
  heading("Status");
  for (const StatusKind kind : all_status_kinds)
    slider(std::string(status_names[kind]).c_str(), newcomer_.status[kind]);
  ImGui::PopItemWidth();
  ImGui::Checkbox("Outside participant", &newcomer_.is_outside);
  hint("It does only the acts that you give it");
  if (!lit_button("Add to the group", true, "", -1)) return;
  const std::vector<std::string_view> roles = split_words(newcomer_roles_);
  newcomer_.roles.assign(roles.begin(), roles.end());
  show_.obey(newcomer_);
}

void GroupPanels::draw_model(const GroupSnapshot& group) {
  heading("Theories");
  for (const Theory theory : all_theories) {
    if (bool is_on = group.theories[theory];
        ImGui::Checkbox(std::string(theory_names[theory]).c_str(), &is_on))
      show_.obey(group_command::SetTheory{theory, is_on});
  }
  heading("Parameters: type a value, then Enter");
  ImGui::PushItemWidth(110);
  for (const NumberParameter& parameter : number_parameters) {
    std::string text = fmt::format("{:g}", group.parameters.*parameter.field);
    if (text_field(parameter.name, "", text))
      show_.obey(group_command::SetParameter{parameter.name,
                                             parse_number(trim(text)).value_or(parameter.lowest - 1)});
    hint(fmt::format("From {:g} to {:g}", parameter.lowest, parameter.highest));
  }
  ImGui::PopItemWidth();
  for (const SwitchParameter& parameter : switch_parameters) {
    if (bool is_on = group.parameters.*parameter.field; ImGui::Checkbox(parameter.name, &is_on))
      show_.obey(group_command::SetParameter{parameter.name, is_on ? 1.0 : 0.0});
  }
}

void GroupPanels::draw(const GroupSnapshot& group, Id<Member>& chosen) {
  const bool has_come = group.members.size() > std::exchange(members_, group.members.size()) &&
                        group.members.back().person.name == trim(newcomer_.person.name);
  if (has_come) {
    newcomer_.person.name.clear();
    chosen = {static_cast<std::uint32_t>(members_ - 1)};
  }
  if (!ImGui::BeginTabBar("panels")) return;
  tab(
      "Member", [&] { draw_member(group, chosen); }, has_come);
  tab("Acts", [&] { draw_acts(group, chosen); });
  tab("Add", [&] { draw_newcomer(); });
  tab("Model", [&] { draw_model(group); });
  ImGui::EndTabBar();
}

}  // namespace troupe::window
