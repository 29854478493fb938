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
  AgentFinder(const Imports& imports, std::optional<std::uint32_t> group, Diagnostics& diagnostics)
      : imports_(imports), diagnostics_(diagnostics) {
    if (!imports.society) return;
    if (group) simulated_ = &imports.society->groups[*group];
    for (const Group& each : imports.society->groups) {
      for (const Member& member : each.members) {
        if (!by_name_.contains(member.person.name) || &each == simulated_)
          by_name_[member.person.name] = &member;
      }
    }
  }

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
    if (simulated_ == nullptr) return nullptr;
    for (const Member& member : simulated_->members) {
      if (lower_case(member.person.name) == lower_case(actor.text_or("id")) &&
          played_.emplace(&member, actor.name_span).second)
        return &member;
    }
    return nullptr;
  }

  const Imports& imports_;
  Diagnostics& diagnostics_;
  const Group* simulated_ = nullptr;
  std::map<std::string, const Member*> by_name_;
  std::map<const Member*, Span> played_;
  UnknownNames unknown_;
};

void review_parts(const AgentCast& cast, const Group& group, Diagnostics& diagnostics) {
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
    diagnostics
        .report(Code::no_partner, id->span,
                fmt::format("'{}' is no member, and takes no part", excerpt(id->text)))
        .offer(id->span, id->text, *meant, false);
  }
  if (!has_slip && !unplayed.empty() && group.members.size() == unplayed.size() + 1)
    diagnostics
        .report(Code::no_partner, cast.scene->child("Simulate")->name_span,
                "only one member is played, so it has no one to meet")
        .hint("add an <Actor> for each member who is to take part");
}

}  // namespace

AgentCast cast_agents(const XmlElement& written, const Imports& imports, Diagnostics& diagnostics) {
  const std::shared_ptr<const XmlElement> merged = imports.casts.merged_into(written);
  const XmlElement& scene = merged ? *merged : written;
  const XmlElement* simulate = scene.child("Simulate");
  const std::size_t errors = diagnostics.error_count();
  AgentCast cast{&scene, merged,
                 simulate != nullptr ? simulated_group(*simulate, imports, diagnostics) : std::nullopt};
  AgentFinder finder(imports, cast.group, diagnostics);
  for (const XmlElement& actor : scene.children_named("Actor"))
    cast.members.push_back(finder.member_for(actor));
  if (simulate == nullptr && !imports.society) return cast;
  if (cast.group && imports.is_whole && diagnostics.error_count() == errors)
    review_parts(cast, imports.society->groups[*cast.group], diagnostics);
  const auto copy = std::make_shared<XmlElement>(scene);
  cast.copy = copy;
  cast.scene = copy.get();
  if (cast.group && simulate != nullptr) {
    const std::vector<Member>& members = imports.society->groups[*cast.group].members;
    const auto is_played = [&](const Member& member) {
      return std::ranges::count(cast.members, &member) > 0;
    };
    for (const Member& member :
         std::ranges::none_of(members, is_played) ? std::span(members) : std::span<const Member>()) {
      XmlElement actor{.name = "Actor", .name_span = simulate->name_span};
      fill_in(actor, "id", id_for(member, *copy));
      imports.casts.complete(actor);
      copy->children.push_back(std::move(actor));
      cast.members.push_back(&member);
    }
  }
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
