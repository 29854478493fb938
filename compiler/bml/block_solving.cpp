#include <fmt/core.h>
#include <numeric>
#include <utility>

#include "compiler/bml/block.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

using Circle = std::vector<TimeNetwork::Bound>;

/// While the actor can do nothing else of the kind: says, looks at or goes to one thing.
std::pair<Time, Time> exclusive_span(const Behaviour& behaviour) {
  if (behaviour.channel != Channel::gaze) return {behaviour.start(), behaviour.end()};
  // A look whose end is left open gives way to the next.
  const bool held = behaviour.points[2].tied || behaviour.points[3].tied;
  return {behaviour.points[1].time, held ? behaviour.points[2].time : behaviour.points[1].time + Time(1)};
}

bool clash(const Behaviour& one, const Behaviour& other) {
  const bool rivals =
      (one.travels && other.travels) ||
      (one.channel == other.channel && (one.channel == Channel::speech || one.channel == Channel::gaze));
  if (!rivals || one.dropped || other.dropped || !one.perform || !other.perform) return false;
  return exclusive_span(one).first < exclusive_span(other).second &&
         exclusive_span(other).first < exclusive_span(one).second;
}

class BlockSolver {
 public:
  BlockSolver(Block& block, std::span<const Block> earlier, const Lowering& lowering)
      : block_(block),
        earlier_(earlier),
        estimated_speech_(lowering.options.estimated_speech),
        fits_(lowering.fits),
        diagnostics_(lowering.diagnostics),
        dependents_(block.behaviours.size()) {}

  void solve() {
    find_dependents();
    for (std::size_t i = 0; i < block_.demands.size(); ++i) {
      if (block_.demands[i].dropped) drop(i);
    }
    do {
      for (Circle circle = build(); !circle.empty(); circle = build()) resolve_conflict(circle);
      settle();
    } while (drop_clashes());
    block_.end = block_.start;
    for (const Behaviour& behaviour : block_.behaviours) {
      if (!behaviour.dropped && behaviour.perform) block_.end = std::max(block_.end, behaviour.end());
    }
  }

 private:
  /// What a bound stands for: a tie of a demand, or else the phases of its behaviour.
  struct Cause {
    std::size_t demand;
    const Tie* tie = nullptr;
  };

  /// What a required demand is timed by is required too.
  void find_dependents() {
    std::vector<std::size_t> pending(block_.demands.size());
    std::iota(pending.begin(), pending.end(), 0);
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const Demand& demand = block_.demands[pending[next]];
      for (const Tie& tie : demand.ties) {
        for (const std::optional<std::size_t> named : {tie.earlier.behaviour, tie.later.behaviour}) {
          if (!named || named == demand.behaviour) continue;
          if (next < block_.demands.size()) dependents_[*named].emplace_back(next, tie.span);
          if (demand.required && !std::exchange(block_.demands[*named].required, true))
            pending.push_back(*named);
        }
      }
    }
  }

  void drop(std::size_t first) {
    block_.demands[first].dropped = true;
    for (std::vector<std::size_t> pending = {first}; !pending.empty();) {
      const Demand& demand = block_.demands[pending.back()];
      pending.pop_back();
      if (!demand.behaviour) continue;
      block_.behaviours[*demand.behaviour].dropped = true;
      for (const auto& [index, span] : dependents_[*demand.behaviour]) {
        if (std::exchange(block_.demands[index].dropped, true)) continue;
        pending.push_back(index);
        // After an error nothing is performed, so what else is lost needs no telling.
        if (diagnostics_.error_count() > 0) continue;
        diagnostics_.report(Code::dropped_behaviour, span,
                            fmt::format("{} is dropped: it is timed by {}, which was dropped",
                                        name_of(block_.demands[index]), name_of(demand)));
      }
    }
  }

  TimeNetwork::Node node_of(const SyncTime& time) const {
    return time.behaviour ? first_nodes_[*time.behaviour] + time.point : TimeNetwork::origin;
  }

  /// Puts all that is not dropped into a new network, or gives the first conflict.
  Circle build() {
    network_ = {};
    causes_.clear();
    first_nodes_.clear();
    for (Behaviour& behaviour : block_.behaviours) {
      for (SyncPoint& point : behaviour.points) point.tied = false;
      first_nodes_.push_back(behaviour.dropped
                                 ? TimeNetwork::origin
                                 : network_.add_action(behaviour.phases, block_.start, causes_.size()));
      causes_.push_back({causes_.size()});
    }
    for (std::size_t i = 0; i < block_.demands.size(); ++i) {
      if (block_.demands[i].dropped) continue;
      for (const Tie& tie : block_.demands[i].ties) {
        for (const SyncTime* time : {&tie.earlier, &tie.later}) {
          if (time->behaviour) block_.behaviours[*time->behaviour].points[time->point].tied = true;
        }
        const Time gap = tie.earlier.offset - tie.later.offset;
        const std::size_t cause = causes_.size();
        causes_.push_back({i, &tie});
        Circle circle = network_.add({node_of(tie.earlier), node_of(tie.later), gap, cause});
        if (circle.empty() && tie.equal)
          circle = network_.add({node_of(tie.later), node_of(tie.earlier), -gap, cause});
        if (!circle.empty()) return circle;
      }
    }
    return {};
  }

  /// Channels are in order of how much their own timing matters: a face or a wait fits itself to a gesture.
  void settle() {
    std::vector<std::size_t> order(block_.behaviours.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return block_.behaviours[i].dropped; });
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return block_.behaviours[i].channel; });
    for (const std::size_t i : order) network_.settle(first_nodes_[i], block_.behaviours[i].phases, i);
    for (const std::size_t i : order) {
      TimeNetwork::Node node = first_nodes_[i];
      for (SyncPoint& point : block_.behaviours[i].points) point.time = network_.time_of(node++);
    }
  }

  bool is_speech(std::optional<std::size_t> behaviour) const {
    return behaviour && block_.behaviours[*behaviour].channel == Channel::speech;
  }

  /// Of the demands in a conflict: one that is not required, then one that is no speech, then the last
  /// written.
  std::size_t weakest_in(const Circle& circle) const {
    std::vector<std::size_t> demands;
    std::set<std::size_t> behaviours;
    for (const TimeNetwork::Bound& bound : circle) {
      const auto [demand, tie] = causes_[bound.cause];
      if (tie == nullptr) continue;
      demands.push_back(demand);
      for (const std::optional<std::size_t> named : {tie->earlier.behaviour, tie->later.behaviour}) {
        if (named) behaviours.insert(*named);
      }
    }
    // A constraint that one behaviour cannot meet even alone is as much its own as an attribute would be.
    if (demands.size() == 1 && behaviours.size() == 1 && !block_.demands[*behaviours.begin()].required)
      return *behaviours.begin();
    return std::ranges::max(demands, {}, [&](std::size_t i) {
      const Demand& demand = block_.demands[i];
      return std::tuple(!demand.required, !is_speech(demand.behaviour), demand.element->name_span.begin);
    });
  }

  Diagnostic& report(std::size_t index, bool rests_on_speech, std::string_view why) {
    const Demand& demand = block_.demands[index];
    const bool fatal = demand.required && !(estimated_speech_ && rests_on_speech);
    return diagnostics_.report(
        fatal ? Code::timing_conflict : Code::dropped_behaviour, demand.element->name_span,
        fmt::format("{} is {} {}", name_of(demand), fatal ? "required, but" : "dropped:", why));
  }

  /// Those that the circle runs through from start to end, so that it would close if they were shorter.
  std::vector<SpeechFits::Speech> speeches_too_long_in(const Circle& circle) const {
    std::vector<SpeechFits::Speech> speeches;
    for (const TimeNetwork::Bound& bound : circle) {
      const auto [demand, tie] = causes_[bound.cause];
      const std::optional<std::size_t> behaviour = block_.demands[demand].behaviour;
      if (tie != nullptr || bound.gap <= Time() || !is_speech(behaviour)) continue;
      const Behaviour& speech = block_.behaviours[*behaviour];
      const Span& element = speech.element->name_span;
      if (speech.spoken && (speeches.empty() || speeches.back().element.begin != element.begin))
        speeches.push_back({element, speech.speaker.index, &*speech.spoken, speech.phases.front().preferred});
    }
    return speeches;
  }

  void resolve_conflict(const Circle& circle) {
    Time excess{};
    bool rests_on_speech = false;
    for (const TimeNetwork::Bound& bound : circle) {
      excess += bound.gap;
      const Tie* tie = causes_[bound.cause].tie;
      rests_on_speech |=
          tie != nullptr && (is_speech(tie->earlier.behaviour) || is_speech(tie->later.behaviour));
    }
    const std::size_t weakest = weakest_in(circle);
    Diagnostic& diagnostic =
        report(weakest, rests_on_speech, fmt::format("its times miss each other by {}", format_time(excess)));
    explain(circle, diagnostic);
    fits_.absorb(speeches_too_long_in(circle), excess, diagnostic);
    drop(weakest);
  }

  /// One note for each tie, and one for each run through a behaviour's own phases.
  void explain(const Circle& circle, Diagnostic& diagnostic) const {
    constexpr std::size_t most_notes = 20;
    for (std::size_t i = 0; i < circle.size() && diagnostic.notes.size() < most_notes; ++i) {
      TimeNetwork::Bound run = circle[i];
      if (const Tie* tie = causes_[run.cause].tie) {
        diagnostic.note(tie->span, fmt::format("{} must fall {} {}", tie->earlier.text,
                                               tie->equal ? "at" : "no later than", tie->later.text));
        continue;
      }
      const Behaviour& behaviour = block_.behaviours[run.cause];
      const std::string id = excerpt(behaviour.id());
      if (run.from == TimeNetwork::origin) {
        diagnostic.note(behaviour.element->name_span,
                        fmt::format("'{}' cannot start before its block does", id));
        continue;
      }
      for (; i + 1 < circle.size() && circle[i + 1].cause == run.cause; ++i) {
        run.to = circle[i + 1].to;
        run.gap += circle[i + 1].gap;
      }
      const auto point = [&](TimeNetwork::Node node) {
        return behaviour.points[node - first_nodes_[run.cause]].name;
      };
      diagnostic.note(
          behaviour.element->name_span,
          fmt::format("'{}' takes at {} {} from {} to {}", id, run.from < run.to ? "least" : "most",
                      format_time(std::chrono::abs(run.gap)), point(std::min(run.from, run.to)),
                      point(std::max(run.from, run.to))));
    }
  }

  /// An earlier block wins, then what is required, then what is written first.
  bool drop_clashes() {
    std::vector<const Behaviour*> kept;
    for (const Block& block : earlier_) {
      for (const Behaviour& behaviour : block.behaviours) kept.push_back(&behaviour);
    }
    std::vector<std::size_t> order(block_.behaviours.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t i) { return block_.demands[i].required; });
    const bool has_speech = std::ranges::count(block_.behaviours, Channel::speech, &Behaviour::channel) > 0;
    bool any = false;
    for (const std::size_t i : order) {
      const Behaviour& behaviour = block_.behaviours[i];
      const auto rival =
          std::ranges::find_if(kept, [&](const Behaviour* other) { return clash(behaviour, *other); });
      if (rival == kept.end()) {
        kept.push_back(&behaviour);
        continue;
      }
      const std::string_view doing = behaviour.travels ? "moving" : is_speech(i) ? "speaking" : "looking";
      report(i, has_speech,
             fmt::format("it would start at {}, and the actor is {} for '{}'", format_time(behaviour.start()),
                         doing, excerpt((*rival)->id())))
          .note((*rival)->element->name_span,
                fmt::format("this lasts from {} to {}", format_time((*rival)->start()),
                            format_time((*rival)->end())))
          .hint("what nothing times starts with its block; to follow another, write start=\"ID:end\"");
      drop(i);
      any = true;
    }
    return any;
  }

  Block& block_;
  std::span<const Block> earlier_;
  bool estimated_speech_;
  SpeechFits& fits_;
  Diagnostics& diagnostics_;
  std::vector<std::vector<std::pair<std::size_t, Span>>>
      dependents_;  ///< The demands that name each behaviour.
  TimeNetwork network_;
  std::vector<Cause> causes_;  ///< Those of the behaviours come first.
  std::vector<TimeNetwork::Node> first_nodes_;
};

}  // namespace

void solve_block(Block& block, std::span<const Block> earlier, const Lowering& lowering) {
  BlockSolver(block, earlier, lowering).solve();
}

}  // namespace troupe
