#include "runtime/scenery/furniture.h"

#include "runtime/scenery/paints.h"

namespace troupe {
namespace {

constexpr double standing_room = 0.45;  ///< From the edge of a thing to the feet of one who stands at it.
constexpr double seat_share = 0.45 / chair_size.y;

void stand_before(const Carpenter& here, const std::string& name, Metres size, double sight_height) {
  const double away = size.z / 2 + standing_room;
  here.obstacle(name, {}, size);
  here.at({0, 0, away}, 180).place(name, {0, sight_height, away});
}

void add_table(const Carpenter& here, const std::string& name, Metres size) {
  const double top = std::min(0.04, size.y / 4);
  const double leg = std::min({0.055, size.x / 6, size.z / 6});
  here.block({0, size.y - top, 0}, {size.x, top, size.z}, paint::oak);
  here.block({0, size.y - 2.5 * top, 0}, {size.x - 2 * leg, 1.5 * top, size.z - 2 * leg}, paint::white);
  for (const double x : {-1, 1}) {
    for (const double z : {-1, 1}) {
      here.drum({x * (size.x / 2 - 1.5 * leg), 0, z * (size.z / 2 - 1.5 * leg)}, 0.6 * leg, size.y - top,
                paint::oak, 1.7);
    }
  }
  stand_before(here, name, size, size.y);
}

/// A parcel with a ribbon round it.
void add_box(const Carpenter& here, const std::string& name, Metres size) {
  const double ribbon = 0.14 * std::min(size.x, size.z);
  here.block({}, {0.96 * size.x, 0.9 * size.y, 0.96 * size.z}, paint::coral);
  here.block({0, 0.74 * size.y, 0}, {0.99 * size.x, 0.25 * size.y, 0.99 * size.z}, paint::coral);
  here.block({}, {ribbon, size.y, size.z}, paint::cream);
  here.block({}, {size.x, 0.998 * size.y, ribbon}, paint::cream);
  stand_before(here, name, size, size.y / 2);
}

/// `lift` is the height of its lower edge. A presenter stands beside it, facing the same way.
void add_screen(const Carpenter& here, const std::string& name, Metres size, double lift) {
  const double rim = 0.03 * std::min(size.x, size.y);
  here.block({0, -rim, 0}, {size.x + 2 * rim, size.y + 2 * rim, size.z}, {0x22262d});
  constexpr double narrowest_on_legs = 0.4;
  const double legs = size.x < narrowest_on_legs ? 0 : std::max(lift, 0.0);
  const double feet = legs > 0 ? std::max(0.4, size.z) : size.z;
  for (const double x : {-0.3 * size.x, 0.3 * size.x}) {
    if (legs <= rim) break;
    here.drum({x, -legs, 0}, 0.04, legs - rim, {0xb9bec6});
    here.block({x, -legs, 0}, {0.06, 0.03, feet}, paint::iron);
  }
  here.obstacle(name, {0, -legs, 0}, {size.x + 2 * rim, size.y + legs + rim, feet});
  const Metres beside{-size.x / 2 - standing_room, 0, feet / 2 + 0.2};
  here.at(beside).place(name, {-beside.x, size.y / 2, -beside.z});
}

}  // namespace

void add_counter(const Carpenter& here, const std::string& name, Metres size, Colour colour) {
  const double top = std::min(0.055, size.y / 6);
  const double lip = std::min({0.05, size.x / 8, size.z / 8});
  const double width = size.x - 2 * lip;
  here.block({}, {width - lip, 2 * top, size.z - 3 * lip}, paint::iron);
  here.block({0, 2 * top, 0}, {width, size.y - 3 * top, size.z - 2 * lip}, colour);
  here.block({0, size.y - top, 0}, {size.x, top, size.z}, paint::oak);
  const int panels = static_cast<int>(std::ceil(width / 0.6));
  for (int i = 0; i < panels; ++i) {
    here.block({width * ((i + 0.5) / panels - 0.5), 0.2 * size.y, size.z / 2 - lip},
               {0.8 * width / panels, 0.64 * size.y, lip}, colour);
  }
  stand_before(here, name, size, size.y);
}

void add_chair(const Carpenter& here, const std::string& name, Metres size, Colour colour) {
  const double seat = seat_share * size.y;
  const double leg = 0.08 * std::min(size.x, size.z);
  const double pad = 0.06 * size.y;
  here.block({0, seat - 1.6 * pad, 0}, {0.96 * size.x, 0.7 * pad, 0.96 * size.z}, paint::oak);
  here.block({0, seat - pad, 0}, {size.x, pad, size.z}, colour);
  for (const double x : {leg - size.x / 2, size.x / 2 - leg}) {
    for (const double z : {leg - size.z / 2, size.z / 2 - leg})
      here.drum({x, 0, z}, 0.7 * leg, seat - pad, paint::oak, 1.5);
  }
  const Carpenter back = here.at({0, seat - pad, leg / 2 - size.z / 2}).tipped(-8);
  const double rise = size.y - seat + pad;
  for (const double x : {1.5 * leg - size.x / 2, size.x / 2 - 1.5 * leg})
    back.drum({x, 0, -leg / 2}, leg, 0.9 * rise, paint::oak);
  back.block({0, 0.55 * rise, 0}, {size.x, 0.45 * rise, 1.2 * leg}, colour);
  here.obstacle(name, {}, size);
  here.place(name, {0, seat, 0}, seat);
}

void add_cafe_table(const Carpenter& here, const std::string& name, int first_chair, Colour seats) {
  constexpr Metres size{0.72, 0.74, 0.72};
  here.drum({}, 0.4, 0.04, paint::iron, 0.7);
  here.drum({}, 0.06, size.y - 0.03, paint::iron);
  here.drum({0, size.y - 0.035, 0}, size.x, 0.035, paint::oak);
  // The corners of a full square would leave no room to get to the chairs.
  stand_before(here, name, {0.6, size.y, 0.6}, size.y);
  for (const double heading : {75, -75, 0}) {
    add_chair(here.at({}, heading).at({0, 0, -1}), "chair" + std::to_string(first_chair++), chair_size,
              seats);
  }
}

Vector3 usual_size(PropKind kind, bool in_hand) {
  if (kind == PropKind::screen) return in_hand ? Vector3(0.24F, 0.15F, 0.012F) : Vector3(1.6F, 0.9F, 0.05F);
  if (kind == PropKind::counter) return {1.8F, 1, 0.6F};
  if (kind == PropKind::table) return {1.2F, 0.74F, 0.8F};
  if (kind == PropKind::chair) return Eigen::Vector3d(chair_size.x, chair_size.y, chair_size.z).cast<float>();
  return in_hand ? Vector3(0.12F, 0.08F, 0.12F) : Vector3(0.4F, 0.4F, 0.4F);
}

Structure structure_of(const Prop& prop) {
  Structure structure;
  const Carpenter here = Carpenter(structure).at({prop.position.x(), prop.position.y(), prop.position.z()},
                                                 degrees(prop.heading));
  const Metres size{prop.size.x(), prop.size.y(), prop.size.z()};
  switch (prop.kind) {
    case PropKind::model: stand_before(here, prop.id, size, size.y / 2); break;
    case PropKind::screen: add_screen(here, prop.id, size, prop.position.y()); break;
    case PropKind::counter: add_counter(here, prop.id, size, paint::teal); break;
    case PropKind::table: add_table(here, prop.id, size); break;
    case PropKind::chair: add_chair(here, prop.id, size, paint::teal); break;
    case PropKind::box: add_box(here, prop.id, size); break;
  }
  return structure;
}

}  // namespace troupe
