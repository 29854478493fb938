#pragma once

#include <variant>

#include "runtime/social/groups/indicators.h"

namespace troupe {

inline constexpr std::size_t most_recent_acts = 200;
inline constexpr double fastest_group = 1000;

/// All that a viewer shows of a running group at one moment.
struct GroupSnapshot {
  struct Member {
    social::Person person;
    std::uint32_t number = 1;
    std::vector<std::string> roles;
    social::Status status{};
    bool is_outside = false;
    bool is_present = true;
    std::int64_t acts_made = 0;
    std::int64_t acts_received = 0;
  };

  std::string title;
  Time time{};
  double speed = 1;  ///< Seconds of its life in a real one; 0 while it is paused.
  social::Mode mode = social::Mode::evolution;
  std::vector<Member> members;  ///< A member keeps its place, which is its id, even when it has left.
  social::PairTable<social::Bond> bonds;
  social::Indicators indicators;
  std::vector<std::string> relationship_stages;
  std::vector<std::string> group_stages;
  social::GroupParameters parameters;
  EnumArray<social::Theory, bool, social::theory_count> theories{};
  std::vector<social::Act> under_way;
  std::vector<social::Act> recent;  ///< The latest that have ended, by their start.
};

namespace group_command {

struct SetSpeed {
  double speed = 1;
};

struct SetMode {
  social::Mode mode = social::Mode::evolution;
};

struct SetParameter {
  std::string name;  ///< As in SIML. A switch is 0 or 1.
  double value = 0;
};

struct SetTheory {
  social::Theory theory = social::Theory::proactivity;
  bool is_on = true;
};

/// A stranger to all.
struct AddMember {
  social::Person person;
  social::Status status = {{0.5, 0.5, 0.5}};
  std::vector<std::string> roles;
  bool is_outside = false;
};

/// Has a member leave, or come back.
struct SetPresence {
  Id<social::Member> member;
  bool is_present = false;
};

/// It begins at once, even while the group is paused, and interrupts its parties.
struct InjectAct {
  Id<social::Member> from;
  std::optional<Id<social::Member>> to;  ///< None stands for the whole group.
  social::Category category = social::Category::show_solidarity;
  std::optional<double> success;  ///< With none, it is drawn.
};

}  // namespace group_command

using GroupCommand =
    std::variant<group_command::SetSpeed, group_command::SetMode, group_command::SetParameter,
                 group_command::SetTheory, group_command::AddMember, group_command::SetPresence,
                 group_command::InjectAct>;

}  // namespace troupe
