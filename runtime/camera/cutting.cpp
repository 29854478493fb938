#include "runtime/camera/cutting.h"

#include "runtime/base/map_to_vector.h"
#include "runtime/camera/framings.h"

namespace troupe {
namespace {

/// Thousandths of a weight times milliseconds. Whole numbers make ties exact.
using Score = std::int64_t;

constexpr Score unreached = std::numeric_limits<Score>::min();

Score score_of(float weight, const Interval& span) {
  const auto whole = [](Time time) { return std::chrono::floor<std::chrono::milliseconds>(time).count(); };
  return std::lround(1000 * weight) * (whole(span.end) - whole(span.start));
}

/// Where a cut may fall: at either end of a need, or a shortest shot away from that.
std::vector<Time> cutting_points(std::span<const Need* const> needs, const Interval& span) {
  std::set<Time> points = {span.start, span.end};
  const auto add = [&](Time edge) {
    for (const Time time : {edge - editing.shortest, edge, edge + editing.shortest}) {
      if (span.start < time && time < span.end) points.insert(time);
    }
  };
  add(span.start);
  add(span.end);
  for (const Need* need : needs) {
    add(need->span.start);
    add(need->span.end);
  }
  return {points.begin(), points.end()};
}

/// A framing that is on offer, while the points are gone through in order.
struct Contender {
  const Offer* offer = nullptr;
  std::size_t first = 0;            ///< The point at which it was first on offer.
  std::vector<Score> earned = {0};  ///< From then until each point.
  std::size_t tried = 0;            ///< How many of those points are far enough back to cut to it.
  Score lead = unreached;           ///< The best score at one of them, less what it had earned by then.
  std::size_t from = 0;
};

/// The best film that ends with a cut at one point.
struct BestSoFar {
  Score score = unreached;
  std::size_t from = 0;  ///< Where its last picture begins.
  const Framing* framing = nullptr;
};

/// Viterbi's method, with a least time in each state.
std::vector<BestSoFar> best_at_each(const std::vector<Time>& points, const std::vector<Offer>& offers,
                                    std::span<const Need* const> needs, const IntervalIndex& index) {
  const Time shortest = std::min(editing.shortest, points.back() - points.front());
  const Score cut = score_of(editing.cut, {Time(), from_seconds(1)});
  std::vector<BestSoFar> best(points.size());
  best.front().score = 0;
  std::vector<Contender> contenders;
  std::vector<const Need*> pressing;
  auto offer = offers.begin();
  for (std::size_t at = 1; at < points.size(); ++at) {
    const Interval step{points[at - 1], points[at]};
    for (; offer != offers.end() && offer->span.start <= step.start; ++offer)
      contenders.push_back({&*offer, at - 1});
    std::erase_if(contenders, [&](const Contender& each) { return each.offer->span.end < step.end; });
    pressing.clear();
    index.for_each_at(step.start, [&](std::size_t i) { pressing.push_back(needs[i]); });
    for (Contender& each : contenders) {
      float weight = 0;
      for (const Need* need : pressing) weight += worth_to(*need, each.offer->framing);
      each.earned.push_back(each.earned.back() + score_of(weight, step));
      for (; points[each.first + each.tried] + shortest <= step.end; ++each.tried) {
        const Score before = best[each.first + each.tried].score;
        if (before == unreached || before - each.earned[each.tried] < each.lead) continue;
        each.lead = before - each.earned[each.tried];
        each.from = each.first + each.tried;
      }
      if (each.lead != unreached && each.lead + each.earned.back() - cut > best[at].score)
        best[at] = {each.lead + each.earned.back() - cut, each.from, &each.offer->framing};
    }
  }
  return best;
}

int size_of(const Framing& framing) { return framing.kind == ShotKind::close ? 2 : framing.is_tight ? 1 : 0; }

/// Two pictures of the same people at the same size would jump. One comes nearer, or else they are one.
std::vector<FramedSpan> without_jumps(std::vector<FramedSpan> pieces) {
  std::vector<FramedSpan> kept;
  for (FramedSpan& piece : pieces) {
    Framing* before = kept.empty() ? nullptr : &kept.back().framing;
    Framing& now = piece.framing;
    const bool are_wide = before != nullptr && before->kind == ShotKind::wide && now.kind == ShotKind::wide;
    const bool jumps = before != nullptr && before->kind != ShotKind::wide && now.kind != ShotKind::wide &&
                       before->on == now.on && before->thing == now.thing && size_of(*before) == size_of(now);
    if (are_wide && (kept.size() > 1 || *before == now)) {
      before->on.empty() || now.on.empty() ? before->on.clear() : before->on.merge(now.on);
    } else if (jumps && (piece.needs_hands || size_of(now) == 2)) {
      before->is_on_business = before->is_on_business && now.is_on_business;
      before->kind = before->kind == now.kind ? now.kind : ShotKind::medium;
      kept.back().needs_hands = kept.back().needs_hands || piece.needs_hands;
    } else {
      if (jumps && now.is_tight && now.on.size() == 1) now.kind = ShotKind::close;
      if (jumps) now.is_tight = !now.is_tight;
      kept.push_back(std::move(piece));
      continue;
    }
    kept.back().span.end = piece.span.end;
  }
  return kept;
}

}  // namespace

std::vector<FramedSpan> best_cut(std::span<const Need* const> needs, const Interval& span,
                                 const Attendance& attendance) {
  if (span.end <= span.start) return {{span}};
  const std::vector<Time> points = cutting_points(needs, span);
  const std::vector<Offer> offers = offers_for(needs, span, attendance);
  const IntervalIndex index(map_to_vector(needs, &Need::span));
  const std::vector<BestSoFar> best = best_at_each(points, offers, needs, index);
  std::vector<FramedSpan> pieces;
  for (std::size_t at = points.size() - 1; at > 0; at = best[at].from) {
    FramedSpan& piece =
        pieces.emplace_back(FramedSpan{{points[best[at].from], points[at]}, *best[at].framing});
    for (std::size_t point = best[at].from; point < at; ++point) {
      index.for_each_at(points[point], [&](std::size_t i) {
        piece.needs_hands |=
            needs[i]->needs_hands && std::ranges::includes(piece.framing.on, needs[i]->framing.on);
      });
    }
  }
  std::ranges::reverse(pieces);
  return without_jumps(std::move(pieces));
}

}  // namespace troupe
