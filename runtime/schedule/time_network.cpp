#include "runtime/schedule/time_network.h"

#include <algorithm>
#include <queue>

namespace troupe {
namespace {

/// The part of some spare time that falls to the first of the phases.
double share_of_spare(std::span<const PhaseLength> phases) {
  const int most = std::ranges::max(phases, {}, &PhaseLength::give).give;
  if (phases.front().give < most) return 0;
  Time total{};
  for (const PhaseLength& phase : phases) total += phase.give == most ? phase.preferred : Time();
  return total > Time() ? to_seconds(phases.front().preferred) / to_seconds(total) : 1;
}

}  // namespace

TimeNetwork::Node TimeNetwork::add_action(std::span<const PhaseLength> phases, Time earliest,
                                          std::size_t cause) {
  const Node first = nodes_.size();
  nodes_.push_back({earliest, first});
  keep({origin, first, earliest, cause});
  for (const PhaseLength& phase : phases) {
    const Node before = nodes_.size() - 1;
    nodes_.push_back({time_of(before) + phase.least, first});
    keep({before, before + 1, phase.least, cause});
    if (phase.greatest != PhaseLength::unbounded) keep({before + 1, before, -phase.greatest, cause});
  }
  return first;
}

void TimeNetwork::keep(const Bound& bound) {
  nodes_[bound.from].leaving.push_back(bounds_.size());
  nodes_[bound.to].arriving.push_back(bounds_.size());
  bounds_.push_back(bound);
}

TimeNetwork::Node TimeNetwork::group_of(Node node) {
  while (nodes_[node].group != node) {
    nodes_[node].group = nodes_[nodes_[node].group].group;
    node = nodes_[node].group;
  }
  return node;
}

// The present times meet every bound, so no slack is negative and Dijkstra's method serves.
void TimeNetwork::search(Node source, bool along, Time budget, Node group) {
  for (const Node node : reached_) nodes_[node].slack = Time::max();
  reached_ = {source};
  nodes_[source].slack = Time();
  using Entry = std::pair<Time, Node>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (queue.emplace(Time(), source); !queue.empty();) {
    const auto [slack, node] = queue.top();
    queue.pop();
    if (slack > nodes_[node].slack) continue;
    for (const std::size_t index : along ? nodes_[node].leaving : nodes_[node].arriving) {
      const Bound& bound = bounds_[index];
      const Node next = along ? bound.to : bound.from;
      if (node == origin && group_of(next) != group) continue;
      const Time total = slack + time_of(bound.to) - time_of(bound.from) - bound.gap;
      if (total >= std::min(budget, nodes_[next].slack)) continue;
      if (nodes_[next].slack == Time::max()) reached_.push_back(next);
      nodes_[next].slack = total;
      nodes_[next].by = index;
      queue.emplace(total, next);
    }
  }
}

std::vector<TimeNetwork::Bound> TimeNetwork::add(const Bound& bound) {
  const Node group = group_of(bound.to != origin ? bound.to : bound.from);
  if (bound.from != origin) nodes_[group_of(bound.from)].group = group;
  if (const Time delay = time_of(bound.from) + bound.gap - time_of(bound.to); delay > Time()) {
    search(bound.to, true, delay, group);
    if (nodes_[bound.from].slack < delay) {
      std::vector<Bound> circle;
      for (Node node = bound.from; node != bound.to; node = circle.back().from)
        circle.push_back(bounds_[nodes_[node].by]);
      circle.push_back(bound);
      std::ranges::reverse(circle);
      return circle;
    }
    for (const Node node : reached_) nodes_[node].time += delay - nodes_[node].slack;
  }
  keep(bound);
  return {};
}

Time TimeNetwork::choose_length(Node first, std::span<const PhaseLength> phases) {
  const PhaseLength& own = phases.front();
  const auto apart = [&](std::size_t count) { return time_of(first + count) - time_of(first); };

  // Each later moment of the action may be held away from this one, or held close to it.
  search(first, true, apart(phases.size()) + Time(1), group_of(first));
  const Time shortest = apart(1) - nodes_[first + 1].slack;
  Time length = own.preferred;
  Time preferred{};
  for (std::size_t count = 1; count <= phases.size(); ++count) {
    preferred += phases[count - 1].preferred;
    const Time spare = apart(count) - nodes_[first + count].slack - preferred;
    if (spare > Time())
      length = std::max(length, own.preferred + scaled(spare, share_of_spare(phases.first(count))));
  }

  search(first, false, length + preferred, group_of(first));
  Time least{};
  preferred = Time();
  for (std::size_t count = 1; count <= phases.size(); ++count) {
    least += phases[count - 1].least;
    preferred += phases[count - 1].preferred;
    if (nodes_[first + count].slack == Time::max()) continue;
    const Time room = apart(count) + nodes_[first + count].slack;
    if (count == 1) length = std::min(length, room);
    if (room >= preferred) continue;
    const double kept = to_seconds(room - least) / to_seconds(preferred - least);
    length = std::min(length, own.least + scaled(own.preferred - own.least, kept));
  }
  return std::max(length, shortest);
}

void TimeNetwork::settle(Node first, std::span<const PhaseLength> phases, std::size_t cause) {
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (phases[i].least == phases[i].greatest) continue;
    const Node from = first + i;
    const Time length = choose_length(from, phases.subspan(i));
    // The length lies within what the bounds allow, so neither can fail.
    static_cast<void>(add({from, from + 1, length, cause}));
    static_cast<void>(add({from + 1, from, -length, cause}));
  }
}

}  // namespace troupe
