#include "runtime/social/groups/group_state.h"

#include <algorithm>

#include "runtime/social/groups/development.h"

namespace troupe::social {

GroupState::GroupState(const Group& of, const GroupModel& by)
    : group(&of), model(&by), present(size()), bonds(size()), ties(size()) {
  std::iota(present.begin(), present.end(), 0);
  for (std::uint32_t from = 0; from < size(); ++from) {
    for (const Tie& tie : member(from).ties) {
      ties(Id<Member>{from}, tie.with) = &tie;
      bonds(Id<Member>{from}, tie.with) = tie.bond;
    }
  }
}

bool GroupState::is_present(std::size_t index) const { return std::ranges::binary_search(present, index); }

void GroupState::set_present(std::size_t index, bool is_there) {
  std::erase(present, index);
  if (is_there) present.insert(std::ranges::upper_bound(present, index), index);
}

std::optional<double> GroupState::given_distance(std::size_t a, std::size_t b) const {
  if (bodies != nullptr) return bodies->distance(a, b);
  const std::optional<double> there = ties(a, b) != nullptr ? ties(a, b)->distance : std::nullopt;
  const std::optional<double> back = ties(b, a) != nullptr ? ties(b, a)->distance : std::nullopt;
  return there && back ? (*there + *back) / 2 : there ? there : back;
}

double GroupState::distance(std::size_t a, std::size_t b) const {
  return given_distance(a, b).value_or(parameters().usual_distance);
}

double GroupState::mean_of(double Bond::*dimension) const {
  double sum = 0;
  for_each_pair([&](std::size_t from, std::size_t to) { sum += bonds(from, to).*dimension; });
  return present.size() < 2 ? 0 : sum / static_cast<double>(present.size() * (present.size() - 1));
}

void take_moved_bonds(const Society& society, std::uint32_t group, GroupState& state) {
  for (const MovedBond& moved : society.moved) {
    if (moved.group == group) state.bonds(moved.from, moved.to) = moved.bond;
  }
}

void note_moved_bonds(const GroupState& state, std::uint32_t group, Society& society) {
  const GroupState written(society.groups[group], society.model);
  std::erase_if(society.moved, [&](const MovedBond& moved) { return moved.group == group; });
  for (Id<Member> from; from.index < written.size(); ++from.index) {
    for (Id<Member> to; to.index < written.size(); ++to.index) {
      if (state.bonds(from, to) != written.bonds(from, to))
        society.moved.push_back({group, from, to, state.bonds(from, to)});
    }
  }
}

GroupState state_at_start(const Group& group, const GroupModel& model) {
  GroupState state(group, model);
  std::vector<bool> is_settled(state.size());
  for (const Event& event : group.events) {
    const std::size_t member = event.member.index;
    if (event.kind == EventKind::act) continue;
    if (event.at == Time()) {
      state.set_present(member, event.kind == EventKind::join);
    } else if (!is_settled[member]) {
      state.set_present(member, event.kind == EventKind::leave);
    }
    is_settled[member] = true;
  }
  settle_group_stage(state);
  return state;
}

}  // namespace troupe::social
