#include "player/window/sociogram_view.h"

#include "player/window/solids.h"

namespace troupe::window {
namespace {

/// Lengths are in the picture's own space, where the farthest member is 1 from the middle.
struct Looks {
  float floor = -1.1F;
  float radius = 0.105F;  ///< Of a member, in a group of up to eight.
  float stripe = 0.075F;
  float stripes_a_second = 3;
  double afterglow_seconds = 0.5;  ///< Real ones, for which an act that has ended still shows.
  double least_leadership = 0.7;
  std::size_t most_names = 40;
  std::size_t most_act_names = 6;
  ImU32 male = IM_COL32(86, 156, 255, 255);
  ImU32 female = IM_COL32(92, 214, 138, 255);
};

constexpr Looks looks;

/// One frame of the picture. Its strokes are gathered, and then painted from the back.
class Sketch {
 public:
  Sketch(const Lens& lens, const Area& area) : lens_(lens), area_(area), list_(*ImGui::GetWindowDrawList()) {}

  const Lens& lens() const { return lens_; }
  ImDrawList& list() const { return list_; }
  bool sees(const Vector3& point) const { return lens_.place_of(point).has_value(); }
  float pixels(const Vector3& point, float length) const {
    return length * lens_.scale_at(point) * area_.size.y();
  }
  Vector2 pixel_of(const Vector3& point) const {
    return area_.middle() + area_.size.y() * lens_.place_of(point).value_or(Vector2::Zero());
  }

  void add(const Vector3& place, std::function<void()> paint) {
    if (sees(place)) strokes_.emplace_back(lens_.depth_of(place), std::move(paint));
  }

  void add_line(const Vector3& from, const Vector3& to, ImU32 colour, float width) {
    if (sees(from) && sees(to))
      add((from + to) / 2,
          [=, this] { list_.AddLine(to_imgui(pixel_of(from)), to_imgui(pixel_of(to)), colour, width); });
  }

  void trace_circle(const Vector3& centre, float radius) const {
    constexpr int sides = 48;
    for (int side = 0; side < sides; ++side) {
      const Vector2 rim = turned({0, radius}, -2 * pi * static_cast<float>(side) / sides);
      const Vector3 point = centre + Vector3(rim.x(), 0, rim.y());
      if (sees(point)) list_.PathLineTo(to_imgui(pixel_of(point)));
    }
  }

  void paint() {
    std::ranges::stable_sort(strokes_, std::greater(), &Stroke::first);
    for (const Stroke& stroke : strokes_) stroke.second();
  }

 private:
  using Stroke = std::pair<float, std::function<void()>>;

  Lens lens_;
  Area area_;
  ImDrawList& list_;
  std::vector<Stroke> strokes_;
};

struct Atom {
  Vector3 place;
  float radius = 0;
};

void add_floor(const Sketch& sketch, std::span<const Atom> atoms) {
  for (const float radius : {0.4F, 0.8F, 1.2F}) {
    sketch.trace_circle({0, looks.floor, 0}, radius);
    sketch.list().PathStroke(ink::field, ImDrawFlags_Closed, 1);
  }
  for (const Atom& atom : atoms) {
    const Vector3 foot(atom.place.x(), looks.floor, atom.place.z());
    if (atom.radius == 0 || !sketch.sees(foot) || !sketch.sees(atom.place)) continue;
    sketch.trace_circle(foot, 0.7F * atom.radius);
    sketch.list().PathFillConvex(faded(ink::field, 0.8F));
    sketch.list().AddLine(to_imgui(sketch.pixel_of(foot)), to_imgui(sketch.pixel_of(atom.place)),
                          faded(ink::field, 0.7F));
  }
}

void add_stripes(Sketch& sketch, const Atom& from, const Atom& to, ImU32 colour, float width) {
  const Vector3 way = (to.place - from.place).normalized();
  const float last = (to.place - from.place).norm() - to.radius - 0.02F;
  const auto at = [&](float along) -> Vector3 {
    return from.place + std::clamp(along, from.radius, last) * way;
  };
  if (last <= from.radius) return;
  const auto phase = static_cast<float>(std::fmod(ImGui::GetTime() * looks.stripes_a_second, 1));
  for (int stripe = -1; static_cast<float>(stripe) * looks.stripe < last; ++stripe) {
    const float along = (static_cast<float>(stripe) + phase) * looks.stripe;
    sketch.add_line(at(along), at(along + 0.62F * looks.stripe), colour, width);
  }
  sketch.add(at(last), [&sketch, tip = at(last), tail = from.place, colour, width] {
    const Vector2 point = sketch.pixel_of(tip);
    const Vector2 back = (sketch.pixel_of(tail) - point).normalized() * (6 + 2 * width);
    const Vector2 side = Vector2(back.y(), -back.x()) / 2;
    sketch.list().AddTriangleFilled(to_imgui(point - back / 4), to_imgui(point + back - side),
                                    to_imgui(point + back + side), colour);
  });
}

void add_act(Sketch& sketch, const social::Act& act, std::span<const Atom> atoms, float opacity) {
  const Atom& from = atoms[act.initiator.index];
  for (std::size_t to = 0; to < atoms.size(); ++to) {
    if (to == act.initiator.index || atoms[to].radius == 0 || (act.receiver && act.receiver->index != to))
      continue;
    add_stripes(sketch, from, atoms[to], faded(ink_of(act.category), opacity), act.receiver ? 3.5F : 1.8F);
  }
}

/// How the chosen member feels toward each of the others.
void add_feelings(Sketch& sketch, const GroupSnapshot& group, std::size_t own, std::span<const Atom> atoms) {
  for (std::size_t other = 0; other < atoms.size() && atoms[own].radius > 0; ++other) {
    if (other == own || atoms[other].radius == 0) continue;
    const Vector3 way = (atoms[other].place - atoms[own].place).normalized();
    const auto liking = static_cast<float>(group.bonds(own, other).liking);
    sketch.add_line(atoms[own].place + atoms[own].radius * way,
                    atoms[other].place - atoms[other].radius * way,
                    faded(ink::faint, 0.8F * std::sqrt(liking)), 1 + 3 * liking);
  }
}

struct Tag {
  Vector2 middle;
  std::string text;
  ImU32 colour;
};

void add_act_tags(const Sketch& sketch, const GroupSnapshot& group, std::span<const Atom> atoms,
                  std::vector<Tag>& tags) {
  // At speed, they would only flicker.
  if (group.under_way.size() > looks.most_act_names || group.speed > 10) return;
  for (const social::Act& act : group.under_way) {
    const Vector3& from = atoms[act.initiator.index].place;
    const Vector3 middle = (from + (act.receiver ? atoms[act.receiver->index].place : Vector3::Zero())) / 2;
    if (sketch.sees(middle))
      tags.push_back(
          {sketch.pixel_of(middle) + Vector2(0, 18), words_of(act.category), ink_of(act.category)});
  }
}

/// Each moves up until it hides none of those before it.
void draw_apart(ImDrawList& list, std::span<const Tag> tags) {
  std::vector<Eigen::AlignedBox2f> taken;
  for (const Tag& each : tags) {
    const Vector2 half = from_imgui(ImGui::CalcTextSize(each.text.c_str())) / 2 + Vector2(6, 2);
    Eigen::AlignedBox2f box(Vector2(each.middle - half), Vector2(each.middle + half));
    while (std::ranges::any_of(taken, [&](const auto& other) { return box.intersects(other); }))
      box.translate(Vector2(0, -2));
    tag(list, taken.emplace_back(box).center(), each.text, each.colour);
  }
}

}  // namespace

SociogramView::SociogramView(const Display& display) {
  ball_.show(display, ball_image(), Texture::Alpha::shown);
}

void SociogramView::settle(const GroupSnapshot& group, float seconds) {
  const std::size_t count = group.members.size();
  if (count < places_.size()) springs_ = social::SpatialSociogram(0);
  const bool has_new = count != places_.size();
  springs_.grow_to(count);
  std::vector<std::size_t> present;
  for (std::size_t i = 0; i < count; ++i) {
    if (group.members[i].is_present) present.push_back(i);
  }
  // Settling takes time by the square of the group's size.
  unsettled_seconds_ += seconds;
  if (has_new || unsettled_seconds_ > 2e-6F * static_cast<float>(count * count)) {
    springs_.settle(present, group.bonds);
    unsettled_seconds_ = 0;
  }
  const auto settled = [&](std::size_t i) -> Vector3 {
    return Eigen::Vector3d(springs_.places()[i].data()).cast<float>();
  };
  // Not quite filling the picture, a group that draws together is seen to.
  float farthest = 0.45F;
  for (const std::size_t i : present) farthest = std::max(farthest, settled(i).norm());
  const float share = places_.empty() ? 1 : 1 - std::exp(-4 * seconds);
  reach_ = std::lerp(reach_, farthest, farthest > reach_ || places_.empty() ? share : share / 20);
  for (std::size_t i = places_.size(); i < count; ++i) places_.push_back(settled(i));
  places_.resize(count);
  presence_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    places_[i] += share * (settled(i) - places_[i]);
    presence_[i] =
        std::clamp(presence_[i] + (group.members[i].is_present ? 3.0F : -3.0F) * seconds, 0.0F, 1.0F);
  }
}

void SociogramView::steer(const Area& area, float seconds) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vector2 move = from_imgui(io.MouseDelta) / area.size.y();
  if (ImGui::IsItemActivated()) has_dragged_ = false;
  if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(0) || ImGui::IsMouseDragging(1))) {
    has_dragged_ = true;
    ImGui::IsMouseDown(0) && !io.KeyShift ? orbit_.turn(move) : orbit_.slide(move);
  }
  if (ImGui::IsItemHovered()) orbit_.zoom(io.MouseWheel);
  if (turns && !ImGui::IsItemActive()) orbit_.heading += 0.15F * seconds;
}

void SociogramView::draw(const GroupSnapshot& group, const Area& area, float seconds,
                         Id<social::Member>& chosen) {
  const bool is_released = ImGui::InvisibleButton(
      "sociogram", to_imgui(area.size), ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  steer(area, seconds);
  settle(group, seconds);
  Sketch sketch(Lens(orbit_.camera()), area);
  const std::size_t count = group.members.size();
  const float usual = looks.radius * std::min(1.0F, std::cbrt(8 / static_cast<float>(count)));
  std::vector<Atom> atoms;
  for (std::size_t i = 0; i < count; ++i) {
    const social::Status& status = group.members[i].status;
    const auto standing =
        static_cast<float>(status[social::StatusKind::power] + status[social::StatusKind::prestige]) / 2;
    atoms.push_back(
        {places_[i] / reach_, usual * ease(presence_[i]) * (is_enriched ? 0.45F + 1.1F * standing : 1)});
  }
  std::vector<Tag> tags;
  add_floor(sketch, atoms);
  add_feelings(sketch, group, chosen.index, atoms);
  for (const social::Act& act : group.under_way) add_act(sketch, act, atoms, 1);
  const double afterglow = looks.afterglow_seconds * group.speed;
  for (const social::Act& act : group.recent) {
    if (const double age = to_seconds(group.time - act.end); age < afterglow)
      add_act(sketch, act, atoms, 0.8F * static_cast<float>(1 - age / afterglow));
  }
  for (Id<social::Member> id; id.index < count; ++id.index) {
    if (atoms[id.index].radius == 0) continue;
    sketch.add(atoms[id.index].place, [&, id, was_chosen = chosen] {
      const GroupSnapshot::Member& member = group.members[id.index];
      const Vector2 middle = sketch.pixel_of(atoms[id.index].place);
      const float radius = sketch.pixels(atoms[id.index].place, atoms[id.index].radius);
      const ImU32 colour = member.person.gender == Gender::male ? looks.male : looks.female;
      if (is_enriched && member.status[social::StatusKind::leadership] >= looks.least_leadership) {
        draw_dodecahedron(sketch.list(), sketch.lens(), middle, 1.1F * radius, colour);
      } else {
        const Vector2 half = Vector2::Constant(radius);
        sketch.list().AddImage(ball_.id(), to_imgui(middle - half), to_imgui(middle + half), {0, 0}, {1, 1},
                               colour);
      }
      if (id == was_chosen) sketch.list().AddCircle(to_imgui(middle), 1.1F * radius + 4, ink::mark, 48, 1.5F);
      if (id == was_chosen || count <= looks.most_names)
        tags.push_back({middle - Vector2(0, 1.1F * radius + 16), member.person.name, ink::text});
      if (is_released && !has_dragged_ && (from_imgui(ImGui::GetIO().MousePos) - middle).norm() < radius + 6)
        chosen = id;
    });
  }
  sketch.paint();
  std::ranges::reverse(tags);
  add_act_tags(sketch, group, atoms, tags);
  draw_apart(sketch.list(), tags);
}

}  // namespace troupe::window
