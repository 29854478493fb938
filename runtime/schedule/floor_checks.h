#pragma once

#include <map>

#include "runtime/schedule/cast_plan.h"
#include "runtime/schedule/hindrance.h"

namespace troupe {

/// Adds the paths of control points that go through furniture, each with the first thing that it meets.
void find_blocked_walks(const CastPlan& plan, std::vector<Hindrance>& hindrances);

/// Adds each sitting down on a seat that someone else has, in place of what hinders the walk that leads
/// there.
void find_taken_seats(const CastPlan& plan, std::vector<Hindrance>& hindrances);

/// Adds what keeps each touch whose ways are found from being made, unless it has a hindrance already.
/// `followers` has the partner's cue for each leader's.
void find_faulty_touches(const CastPlan& plan, const std::map<CueId, CueId>& followers,
                         std::vector<Hindrance>& hindrances);

/// Actions of those who are not present, and entrances of those who are.
void find_absences(const CastPlan& plan, std::vector<Hindrance>& hindrances);

/// Lying down on the floor where furniture is in the way.
void find_cramped_floors(const CastPlan& plan, std::vector<Hindrance>& hindrances);

}  // namespace troupe
