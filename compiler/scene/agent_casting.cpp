#include "compiler/scene/agent_casting.h"

#include <fmt/core.h>

#include "compiler/draft/unknown_names.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

using social::Group;
using social::Member;

std::optional<std::uint32_t> simulated_group(const XmlElement& simulate, const Imports& imports,
                                             Diagnostics& diagnostics) {
  if (!imports.society || imports.society->groups.empty()) {
    if (imports.is_whole)
      diagnostics.report(Code::missing_element, simulate.name_span, "there is no group to simulate")
          .hint(R"(add <Import file="people.siml"/>)");
    return std::nullopt;
  }
  const std::vector<Group>& groups = imports.society->groups;
  const XmlValue* wanted = simulate.value("group");
  if (wanted == nullptr && groups.size() == 1) return 0;
  std::vector<std::string> choices;
  for (const Group& group : groups) {
    if (wanted != nullptr && group.is_called(wanted->text)) return static_cast<std::uint32_t>(choices.size());
    choices.push_back(group.name.empty() ? std::to_string(group.number)
                                         : fmt::format("{} ({})", group.number, excerpt(group.name)));
  }
  if (!imports.is_whole || simulate.faulty) return std::nullopt;
  (wanted != nullptr
       ? diagnostics.report(Code::unknown_member, wanted->span,
                            fmt::format("there is no group '{}'", excerpt(wanted->text)))
       : diagnostics.report(Code::missing_attribute, simulate.name_span,
                            "there are several groups, so <Simulate> needs the attribute 'group'"))
      .hint(fmt::format("it takes {}", list_words(choices)));
  return std::nullopt;
}

void fill_in(XmlElement& actor, std::string name, std::string text) {
  if (actor.attribute(name) == nullptr)
    actor.attributes.push_back({std::move(name), actor.name_span, {std::move(text), actor.name_span}});
}

/// An id from a name, which no other actor has.
std::string id_for(const Member& member, const XmlElement& scene) {
  std::string id = lower_case(member.person.name);
  std::ranges::replace_if(
      id, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_digit(c) && (c < 'a' || c > 'z'); },
      '_');
  const auto is_taken = [&] {
    return id == "camera" || std::ranges::any_of(scene.children, [&](const XmlElement& other) {
             return other.text_or("id") == id;
           });
  };
  if (id.empty() || is_digit(id.front())) id.insert(0, "member_");
  while (is_taken()) id += fmt::format("_{}", member.number);
  return id;
}

class AgentFinder {
 public:
  AgentFinder(const Imports& imports, std::vector<const Group*> simulated, Diagnostics& diagnostics)
      : imports_(imports), diagnostics_(diagnostics), simulated_(std::move(simulated)) {
    if (!imports.society) return;
    // An agent of several groups takes part in the first of them that is simulated.
    std::vector<const Group*> groups = simulated_;
    for (const Group& each : imports.society->groups) groups.push_back(&each);
    for (const Group* each : groups) {
      for (const Member& member : each->members) by_name_.emplace(member.person.name, &member);
    }
  }

  /// Whether it is as this member, and not as one of another group, that its agent is played.
  bool stands_for_agent(const Member& member) const { return by_name_.at(member.person.name) == &member; }

  const Member* member_for(const XmlElement& actor) {
    const XmlValue* agent = actor.value("agent");
    if (agent == nullptr) return namesake_of(actor);
    const auto found = by_name_.find(agent->text);
    if (found == by_name_.end()) {
      std::vector<std::string> names;
      names.reserve(by_name_.size());
      for (const auto& [name, member] : by_name_) names.push_back(name);
      if (imports_.is_whole)
        unknown_.report(Code::unknown_member, *agent,
                        fmt::format("no imported SIML has an agent '{}' in a group", excerpt(agent->text)),
                        names, diagnostics_);
      return nullptr;
    }
    if (const auto [first, is_new] = played_.emplace(found->second, agent->span); !is_new) {
      diagnostics_
          .report(Code::duplicate_id, agent->span,
                  fmt::format("'{}' is already played", excerpt(agent->text)))
          .note(first->second, "by this actor");
      return nullptr;
    }
    return found->second;
  }

 private:
  const Member* namesake_of(const XmlElement& actor) {
    for (const Group* group : simulated_) {
      for (const Member& member : group->members) {
        if (lower_case(member.person.name) == lower_case(actor.text_or("id")) &&
            played_.emplace(&member, actor.name_span).second)
          return &member;
      }
    }
    return nullptr;
  }

  const Imports& imports_;
  Diagnostics& diagnostics_;
  std::vector<const Group*> simulated_;
  std::map<std::string, const Member*> by_name_;
  std::map<const Member*, Span> played_;
  UnknownNames unknown_;
};

bool is_party_in(const XmlElement& element, const std::string& id) {
  return element.text_or("by") == id || element.text_or("to") == id ||
         std::ranges::any_of(element.children,
                             [&](const XmlElement& child) { return is_party_in(child, id); });
}

void review_parts(const AgentCast& cast, const XmlElement& simulate, const Group& group,
                  Diagnostics& diagnostics) {
  std::vector<std::string> unplayed;
  for (const Member& member : group.members) {
    if (std::ranges::count(cast.members, &member) == 0) unplayed.push_back(lower_case(member.person.name));
  }
  bool has_slip = false;
  auto part = cast.members.begin();
  for (const XmlElement& actor : cast.scene->children_named("Actor")) {
    const XmlValue* id =
        *part++ == nullptr && actor.attribute("agent") == nullptr ? actor.value("id") : nullptr;
    const std::optional<std::string> meant = id != nullptr ? nearest_name(id->text, unplayed) : std::nullopt;
    if (!meant) continue;
    has_slip = true;
    // A line for the member who was meant gets the message.
    if (is_party_in(*cast.scene, *meant)) continue;
    diagnostics
        .report(Code::no_partner, id->span,
                fmt::format("'{}' is no member, and takes no part", excerpt(id->text)))
        .offer(id->span, id->text, *meant, false);
  }
  if (!has_slip && !unplayed.empty() && group.members.size() == unplayed.size() + 1)
    diagnostics
        .report(Code::no_partner, simulate.name_span, "only one member is played, so it has no one to meet")
        .hint("add an <Actor> for each member who is to take part");
}

std::vector<std::optional<std::uint32_t>> simulated_groups(const XmlElement& scene, const Imports& imports,
                                                           Diagnostics& diagnostics) {
  std::vector<std::optional<std::uint32_t>> groups;
  for (const XmlElement& simulate : scene.children_named("Simulate")) {
    std::optional<std::uint32_t> group = simulated_group(simulate, imports, diagnostics);
    if (group && std::ranges::count(groups, group) > 0) {
      diagnostics.report(Code::duplicate_id, simulate.name_span, "this group is simulated already")
          .hint("written lines and actions can stand anywhere within one <Simulate>");
      group.reset();
    }
    groups.push_back(group);
  }
  return groups;
}

/// In a bar or a cafe that has been given no drinks, a few glasses wait on the counter.
void lay_out_drinks(XmlElement& scene, const XmlElement& simulate, std::size_t guests) {
  constexpr std::size_t most_glasses = 4;
  const XmlElement* set = scene.child("Set");
  const std::string name = set != nullptr ? set->text_or("name") : "";
  if ((name != "bar" && name != "cafe") || scene.child("Prop") != nullptr ||
      simulate.text_or("pastimes", "drinks").find("drinks") == std::string::npos)
    return;
  const Span span = simulate.name_span;
  for (std::size_t i = 0; i < std::min(guests, most_glasses); ++i) {
    XmlElement glass{.name = "Prop", .name_span = span};
    fill_in(glass, "id", fmt::format("drink_{}", i + 1));
    fill_in(glass, "kind", name == "cafe" ? "cup" : i % 2 == 0 ? "glass" : "wine_glass");
    fill_in(glass, "on", "counter");
    scene.children.push_back(std::move(glass));
  }
}

}  // namespace

std::optional<Id<Member>> part_of(const AgentCast& cast, std::size_t actor, const Group& group) {
  for (Id<Member> id; actor < cast.members.size() && id.index < group.members.size(); ++id.index) {
    if (&group.members[id.index] == cast.members[actor]) return id;
  }
  return std::nullopt;
}

AgentCast cast_agents(const XmlElement& written, const Imports& imports, Diagnostics& diagnostics) {
  const std::shared_ptr<const XmlElement> merged = imports.casts.merged_into(written);
  const XmlElement& scene = merged ? *merged : written;
  const std::size_t errors = diagnostics.error_count();
  AgentCast cast{&scene, merged, simulated_groups(scene, imports, diagnostics)};
  std::vector<const XmlElement*> simulations;
  std::vector<const Group*> simulated;
  auto group = cast.groups.begin();
  for (const XmlElement& simulate : scene.children_named("Simulate")) {
    if (const std::optional<std::uint32_t> place = *group++) {
      simulations.push_back(&simulate);
      simulated.push_back(&imports.society->groups[*place]);
    }
  }
  AgentFinder finder(imports, simulated, diagnostics);
  for (const XmlElement& actor : scene.children_named("Actor"))
    cast.members.push_back(finder.member_for(actor));
  if (cast.groups.empty() && !imports.society) return cast;
  for (std::size_t i = 0; i < simulated.size() && imports.is_whole && diagnostics.error_count() == errors;
       ++i)
    review_parts(cast, *simulations[i], *simulated[i], diagnostics);

  const auto copy = std::make_shared<XmlElement>(scene);
  cast.copy = copy;
  cast.scene = copy.get();
  for (std::size_t i = 0; i < simulated.size(); ++i) {
    const auto is_played = [&](const Member& member) {
      return std::ranges::count(cast.members, &member) > 0;
    };
    if (std::ranges::any_of(simulated[i]->members, is_played)) continue;
    for (const Member& member : simulated[i]->members) {
      if (!finder.stands_for_agent(member)) continue;
      XmlElement actor{.name = "Actor", .name_span = simulations[i]->name_span};
      fill_in(actor, "id", id_for(member, *copy));
      imports.casts.complete(actor);
      copy->children.push_back(std::move(actor));
      cast.members.push_back(&member);
    }
  }
  if (!simulated.empty() && !imports.society->model.parameters.one_floor)
    lay_out_drinks(*copy, *simulations.front(), cast.members.size());
  copy->faulty |= !imports.is_whole || diagnostics.error_count() > errors;
  auto member = cast.members.begin();
  for (XmlElement& actor : copy->children) {
    const Member* played = actor.name == "Actor" ? *member++ : nullptr;
    if (played == nullptr) continue;
    fill_in(actor, "name", played->person.name);
    fill_in(actor, "gender", lower_case(social::gender_names[played->person.gender]));
    fill_in(actor, "age", lower_case(social::age_group_names[played->person.age]));
  }
  return cast;
}

}  // namespace troupe
