#include "runtime/camera/framings.h"

namespace troupe {
namespace {

/// The shares of a need that another picture than its own earns.
struct Compromises {
  float other_size = 0.85F;
  float other_wide = 0.8F;
  float part_of_place = 0.6F;
  float off_the_lens = 0.6F;
  float thing_alone = 0.7F;  ///< Of the business with it.
  float without_thing = 0.4F;
  float without_hands = 0.35F;
  float other_party = 0.2F;
  float for_each_more = 0.15F;  ///< Lost for each beyond two in a group.
  float walked_out = -3;        ///< A weight, and no share.

  std::size_t largest_group = 3;
  float among = 0.85F;         ///< Metres from the middle of a group.
  float least_offered = 0.5F;  ///< The weight of a need that may have a shot of its own.
  Time leeway = from_seconds(2.5);
  Time quick_exchange = from_seconds(0.6);
};

constexpr Compromises compromises;

float share_in_wide(const Need& need, const Framing& picture) {
  const Framing& wanted = need.framing;
  const bool holds =
      picture.on.empty() || (!wanted.on.empty() && std::ranges::includes(picture.on, wanted.on));
  if (wanted.kind != ShotKind::wide) return holds ? need.worth.in_wide : 0;
  if (holds) return compromises.other_wide;
  return need.mover && !picture.on.contains(*need.mover) ? 0 : compromises.part_of_place;
}

float share_in_near(const Need& need, const Framing& picture) {
  const Framing& wanted = need.framing;
  if (picture.insert) return wanted.is_on_business ? compromises.thing_alone : 0;
  if (wanted.on.empty()) return wanted.thing == picture.thing && !wanted.insert ? compromises.other_size : 0;
  if (!std::ranges::includes(picture.on, wanted.on)) {
    const auto is_party = [&](Id<Actor> actor) {
      return actor == need.listener || wanted.on.contains(actor);
    };
    return std::ranges::any_of(picture.on, is_party) ? compromises.other_party : 0;
  }
  if (!wanted.thing.empty() && wanted.thing != picture.thing) return compromises.without_thing;
  const bool loses_hands = picture.kind == ShotKind::close || (picture.is_tight && !wanted.is_tight) ||
                           (picture.kind == ShotKind::over_shoulder && wanted.is_on_business);
  if (need.needs_hands && loses_hands) return compromises.without_hands;
  if (picture.on.size() > wanted.on.size() || picture.thing != wanted.thing)
    return need.worth.in_group - (picture.on.size() > 2 ? compromises.for_each_more : 0);
  return wanted.is_to_camera && !picture.is_to_camera ? compromises.off_the_lens : compromises.other_size;
}

/// Nothing where they are the same people, too many, too far apart, or have another among them.
std::optional<Offer> joined(const Offer& one, const Need& other, const Attendance& attendance) {
  Offer both{{one.span.start, std::max(one.span.end, other.span.end)},
             {.kind = ShotKind::two_shot,
              .on = one.framing.on,
              .is_on_business = one.framing.is_on_business || other.framing.is_on_business}};
  both.framing.on.insert(other.framing.on.begin(), other.framing.on.end());
  if (both.framing.on.size() < 2 || both.framing.on.size() > compromises.largest_group) return std::nullopt;
  Eigen::AlignedBox2f floor;
  for (const Id<Actor> actor : both.framing.on) floor.extend(attendance.position(actor, other.span.start));
  const auto stands_among_them = [&](Id<Actor> actor) {
    return !both.framing.on.contains(actor) &&
           (attendance.position(actor, other.span.start) - floor.center()).norm() < compromises.among;
  };
  if (floor.sizes().norm() > editing.together ||
      std::ranges::any_of(attendance.in_view_at(other.span.start), stands_among_them))
    return std::nullopt;
  return both;
}

void offer_groups(std::span<const Need* const> near, const Attendance& attendance,
                  std::vector<Offer>& offers) {
  for (std::size_t i = 0; i < near.size(); ++i) {
    const Offer own{near[i]->span, near[i]->framing};
    Offer all = own;
    for (std::size_t j = i + 1;
         j < near.size() && near[j]->span.start < own.span.end + compromises.quick_exchange; ++j) {
      if (std::optional<Offer> pair = joined(own, *near[j], attendance)) offers.push_back(std::move(*pair));
      if (std::optional<Offer> more = joined(all, *near[j], attendance))
        offers.push_back(all = std::move(*more));
    }
  }
}

}  // namespace

std::vector<Offer> offers_for(std::span<const Need* const> needs, const Interval& span,
                              const Attendance& attendance) {
  std::vector<Offer> all = {{span}};
  std::vector<const Need*> near;
  for (const Need* need : needs) {
    if (need->worth.weight < compromises.least_offered) continue;
    all.push_back({need->span, need->framing});
    if (need->framing.kind != ShotKind::wide && !need->framing.on.empty()) near.push_back(need);
  }
  offer_groups(near, attendance, all);
  std::ranges::sort(all, {}, [](const Offer& each) { return std::tie(each.framing, each.span.start); });
  std::vector<Offer> offers;
  for (Offer& offer : all) {
    const Time leeway = offer.framing.insert ? editing.into_move : compromises.leeway;
    offer.span = {offer.span.start - leeway, offer.span.end + leeway};
    if (offers.empty() || offers.back().framing != offer.framing || offers.back().span.end < offer.span.start)
      offers.push_back(offer);
    offers.back().span.end = std::max(offers.back().span.end, offer.span.end);
  }
  std::ranges::stable_sort(offers, {}, [](const Offer& each) { return each.span.start; });
  return offers;
}

float worth_to(const Need& need, const Framing& picture) {
  if (need.framing == picture) return need.worth.weight;
  if (picture.kind == ShotKind::wide) return need.worth.weight * share_in_wide(need, picture);
  if (need.framing.kind != ShotKind::wide) return need.worth.weight * share_in_near(need, picture);
  return need.mover && picture.on.contains(*need.mover) ? compromises.walked_out : 0;
}

}  // namespace troupe
