#include "runtime/scenery/carpenter.h"

#include "runtime/base/random.h"

namespace troupe {
namespace {

Vector3 as_vector(Metres metres) { return Eigen::Vector3d(metres.x, metres.y, metres.z).cast<float>(); }

Rotation turn_by(const Vector3& axis, double angle) {
  return turn_about(axis, radians(static_cast<float>(angle)));
}

}  // namespace

Carpenter Carpenter::at(Metres spot, double heading) const {
  Carpenter moved = *this;
  moved.origin_ = in_world(spot);
  moved.rotation_ *= turn_by(Vector3::UnitY(), heading);
  return moved;
}

Carpenter Carpenter::tipped(double angle) const {
  Carpenter leaning = *this;
  leaning.rotation_ *= turn_by(Vector3::UnitX(), angle);
  return leaning;
}

Carpenter Carpenter::rolled(double angle) const {
  Carpenter leaning = *this;
  leaning.rotation_ *= turn_by(Vector3::UnitZ(), angle);
  return leaning;
}

Carpenter Carpenter::glowing(double glow) const {
  Carpenter lit = *this;
  lit.glow_ = static_cast<float>(glow);
  return lit;
}

Carpenter Carpenter::wall() const {
  Carpenter on_wall = *this;
  on_wall.wall_ = structure_->walls.size();
  structure_->walls.emplace_back(rotation_ * Vector3::UnitZ(), origin_);
  return on_wall;
}

void Carpenter::block(Metres base, Metres size, Colour colour) const {
  add(SolidForm::block, base, size, colour);
}

void Carpenter::drum(Metres base, double width, double height, Colour colour, double taper) const {
  add(SolidForm::drum, base, {width, height, width}, colour).taper = static_cast<float>(taper);
}

void Carpenter::ball(Metres base, Metres size, Colour colour) const {
  add(SolidForm::ball, base, size, colour);
}

void Carpenter::sheet(Metres base, double width, double height, Colour colour) const {
  add(SolidForm::sheet, base, {width, height, 0}, colour);
}

void Carpenter::lamp(Metres spot, double reach) const {
  structure_->lamps.push_back({in_world(spot), static_cast<float>(reach)});
}

void Carpenter::place(std::string name, Metres sight, std::optional<double> seat_height) const {
  structure_->places.push_back({std::move(name), placement({}), in_world(sight)});
  if (seat_height) structure_->places.back().seat_height = in_world({0, *seat_height, 0}).y();
}

void Carpenter::obstacle(std::string name, Metres base, Metres size) const {
  const float bottom = in_world(base).y();
  structure_->obstacles.push_back({std::move(name), placement(base), on_floor(as_vector(size)) / 2, bottom,
                                   bottom + as_vector(size).y()});
}

double Carpenter::chance() const {
  return RandomStream(0, "", "scenery").uniform(static_cast<std::int64_t>(structure_->solids.size()));
}

Vector3 Carpenter::in_world(Metres spot) const { return origin_ + rotation_ * as_vector(spot); }

Placement Carpenter::placement(Metres spot) const {
  return {on_floor(in_world(spot)), heading_of(on_floor(rotation_ * Vector3::UnitZ()))};
}

Solid& Carpenter::add(SolidForm form, Metres base, Metres size, Colour colour) const {
  return structure_->solids.emplace_back(Solid{.form = form,
                                               .centre = in_world({base.x, base.y + size.y / 2, base.z}),
                                               .rotation = rotation_,
                                               .half_size = as_vector(size) / 2,
                                               .colour = colour,
                                               .glow = glow_,
                                               .wall = wall_});
}

}  // namespace troupe
