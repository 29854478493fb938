#include "runtime/figure/anatomy.h"
#include "runtime/figure/body_parts.h"
#include "runtime/figure/drapes.h"
#include "runtime/figure/finishes.h"
#include "runtime/figure/top_cut.h"
#include "runtime/mesh/bones.h"

namespace troupe {
namespace {

/// The rows of a coat below the waist, from its hem up. They part in front, so each side lies on its own
/// thigh.
std::vector<Loop> add_tails(Cage& cage, const Proportions& body, float end, const Finish& cloth) {
  std::vector<float> levels = {end, end - 0.03F};
  for (const float along : {0.6F, 0.32F, 0.11F, -0.06F, -0.24F}) {
    if (along < end - 0.08F) levels.push_back(along);
  }
  std::vector<Loop> rows;
  for (const float along : levels) {
    const float ease = graded({{-0.24F, 0.005F}, {-0.06F, 0.010F}, {0.32F, 0.011F}, {0.8F, 0.016F}}, along);
    const Loop& row = rows.emplace_back(add_drape_row(cage, body, {along, ease}, cloth, 7));
    cage.vertices[row.front()].position.x() =
        body.scale * graded({{-0.06F, 0}, {0.11F, 0.012F}, {0.8F, 0.036F}}, along);
  }
  return rows;
}

/// From the hem up to the chest. Returns the top row.
Loop add_top_body(Cage& cage, const Proportions& body, const TopCut& cut) {
  const auto& trunk = body.skeleton.outline.trunk;
  const TrunkSlice& hips = trunk[TrunkLevel::hips];
  const TrunkSlice& waist = trunk[TrunkLevel::waist];
  const TrunkSlice& chest = trunk[TrunkLevel::chest];
  const float s = body.scale;
  std::vector<Loop> rows;
  const auto extend = [&](const TrunkSlice& slice) {
    rows.push_back(add_trunk_row(cage, body, slice, cut.cloth));
  };
  if (cut.tails) {
    rows = add_tails(cage, body, *cut.tails, cut.cloth);
  } else if (cut.is_tucked_in) {
    extend(grown(slice_between(hips, waist, 0.8F), -0.012F * s, 0));
  } else {
    const TrunkSlice hem = grown(slice_between(hips, waist, 0.2F), 0.007F * s, 0);
    extend(grown(hem, -0.02F * s, 0.002F * s));
    extend(grown(hem, 0, -0.002F * s));
    extend(grown(hem, 0, 0.008F * s));
    extend(grown(slice_between(hips, waist, 0.58F), 0.004F * s, 0));
  }
  TrunkSlice ribs = slice_between(waist, chest, 0.5F);
  ribs.front -= 0.008F * s * body.feminine;
  TrunkSlice bust = grown(chest, 0, -0.012F * s);
  bust.front += 0.007F * s * body.feminine;
  extend(grown(waist, cut.looseness * s, 0));
  extend(grown(ribs, 0.6F * cut.looseness * s, 0));
  extend(bust);
  for (std::size_t row = 1; row < rows.size(); ++row) join_rows(cage, rows[row - 1], rows[row]);
  return rows.back();
}

/// From the chest up to the neck. Returns the ring round the armhole, from its front over its top.
Loop add_yoke(Cage& cage, const Proportions& body, const Loop& chest_row, const TopCut& cut) {
  const Finish& cloth = cut.cloth;
  const auto& trunk = body.skeleton.outline.trunk;
  const TrunkSlice& shoulders = trunk[TrunkLevel::shoulders];
  const float s = body.scale;
  const Neckline neck = neckline_of(body);
  TrunkSlice armpits = slice_between(trunk[TrunkLevel::chest], shoulders, 0.28F);
  armpits.half_width = trunk[TrunkLevel::chest].half_width;
  const Loop low = add_trunk_row(cage, body, armpits, cloth);
  Loop middle = add_trunk_row(cage, body, grown(shoulders, 0.008F * s, -0.018F * s), cloth);
  const Loop high = add_trunk_row(
      cage, body,
      {1.364F * s, shoulders.half_width, shoulders.front - 0.014F * s, shoulders.back + 0.012F * s}, cloth);
  cage.vertices[high[0]].position.y() -= 0.006F * s;
  cage.vertices[high[3]].position += s * Vector3(0.006F, 0.012F, 0);

  join_rows(cage, chest_row, low);
  for (const std::size_t first : {std::size_t{0}, std::size_t{4}}) {
    join_rows(cage, std::span(low).subspan(first, 3), std::span(middle).subspan(first, 3));
    join_rows(cage, std::span(middle).subspan(first, 3), std::span(high).subspan(first, 3));
  }
  Loop row = high;
  // Cloth turns in at the neck, but bare skin rises into it.
  const float lip = cut.opening ? 0.002F : 0.006F;
  const float innermost = cut.opening ? 0.024F : 0.004F;
  for (const auto [spread, rise] :
       {std::array{1.62F, -0.008F}, {cut.opening ? 1.1F : 1.2F, lip}, {0.9F, innermost}}) {
    Loop next;
    for (int i = 0; i <= 6; ++i) {
      const float angle = radians(30) * static_cast<float>(i);
      const Vector3 point = neck.centre + std::min(spread, 1.34F) * std::cos(angle) * neck.ahead +
                            spread * std::sin(angle) * neck.across + Vector3(0, rise * s, 0);
      next.push_back(add_vertex(cage, {point, cloth, skin_on(Joint::vt1)}));
    }
    join_rows(cage, row, next);
    row = next;
  }

  const auto follow = [&](VertexIndex index, float collarbone, float arm) {
    Skin& skin = cage.vertices[index].skin;
    skin = blend(blend(skin, skin_on(Joint::l_acromioclavicular), collarbone),
                 skin_on(TwistBone::upper_arm_top), arm);
  };
  follow(high[3], 1, 0.30F);
  follow(low[3], 0.4F, 0.18F);
  for (const auto [edge, inner] : {std::array<std::size_t, 2>{2, 1}, {4, 5}}) {
    follow(high[edge], 0.9F, 0.15F);
    follow(middle[edge], 0.8F, 0.22F);
    follow(low[edge], 0.4F, 0.10F);
    follow(high[inner], 0.4F, 0);
    follow(middle[inner], 0.3F, 0);
  }
  // The armhole's centre belongs to no quad, so the last vertex takes its place.
  const VertexIndex last = static_cast<VertexIndex>(cage.vertices.size() - 1);
  cage.vertices[middle[3]] = cage.vertices[last];
  cage.vertices.pop_back();
  for (auto& quad : cage.quads) std::ranges::replace(quad, last, middle[3]);
  return {middle[2], high[2], high[3], high[4], middle[4], low[4], low[3], low[2]};
}

void add_sleeve(Cage& cage, const Appearance& looks, const Proportions& body, const TopCut& cut, Loop ring) {
  const Finish& cloth = cut.cloth;
  const auto extend = [&](float along, float ease, const Finish& finish) {
    const Loop next = add_arm_ring(cage, body, along, ease * body.scale, finish, 8, 0);
    join_rings(cage, next, ring);
    ring = next;
  };
  extend(0.13F, 0.006F, cloth);
  for (const VertexIndex index : ring) {
    // The first ring leans toward the armhole.
    Vertex& vertex = cage.vertices[index];
    const Vector3 centre = on_modelled_arm(
        body.skeleton, body.skeleton.centre[Joint::l_shoulder] - body.scale * Vector3(0.007F, 0.036F, 0));
    vertex.position = centre + turn_about(Vector3::UnitZ(), radians(18)) * (vertex.position - centre);
    vertex.skin = blend(vertex.skin, skin_on(Joint::l_acromioclavicular), 0.12F);
  }
  const float end = sleeve_end(looks.sleeves);
  const bool has_cuff = cut.cuff.has_value();
  const float cuff_top = end - (has_cuff ? 0.13F : 0.03F);
  for (const float along : {0.36F, 0.62F, 0.86F, 1.0F, 1.14F, 1.45F}) {
    if (along < cuff_top - 0.05F) extend(along, 0.004F, cloth);
  }
  extend(cuff_top, 0.005F, cloth);
  const Finish cuff = cut.cuff.value_or(cloth);
  const float cuff_ease = has_cuff && looks.top == Top::sweater ? 0.003F : 0.007F;
  if (has_cuff) {
    extend(cuff_top + 0.008F, 0.004F, cloth);
    extend(cuff_top + 0.010F, cuff_ease, cuff);
    extend(end - 0.02F, cuff_ease, cuff);
  }
  extend(end, cuff_ease, cuff);
  extend(end - 0.005F, -0.008F, shaded(cuff, 0.6F));
}

}  // namespace

Mesh top_mesh(const Appearance& looks, const Proportions& body, Detail detail) {
  const TopCut cut = top_cut_of(looks, body);
  Cage cage;
  const Loop chest_row = add_top_body(cage, body, cut);
  add_sleeve(cage, looks, body, cut, add_yoke(cage, body, chest_row, cut));
  Mesh top = smoothed(with_mirror_image(cage), detail_levels[detail].subdivisions);
  if (!cut.opening) return top;
  Mesh bare = cut_out(top, cut.opening);
  for (Vertex& vertex : bare.vertices) vertex.finish = skin_finish(looks);
  append(bare, cut_out(top, [&](const Vector3& at) { return -cut.opening(at); }));
  return bare;
}

Mesh neck_mesh(const Appearance& looks, const Proportions& body, Detail detail) {
  const Neckline neck = neckline_of(body);
  const Vector3 nape = from_head(body, {0, -0.035F, -0.016F});
  const float base = neck.centre.y();
  const std::array<SkinStop, 3> stops = {{{base - 0.005F * body.scale, skin_on(Joint::vt1)},
                                          {std::lerp(base, nape.y(), 0.35F), skin_on(Joint::vc4)},
                                          {std::lerp(base, nape.y(), 0.8F), skin_on(Joint::skullbase)}}};
  Cage cage;
  Loop ring;
  for (const auto [along, spread] :
       {std::array{-0.12F, 1.2F}, {0.04F, 1.1F}, {0.26F, 0.97F}, {0.55F, 1.0F}, {1.0F, 1.3F}}) {
    const Vector3 centre = neck.centre + along * (nape - neck.centre);
    const Loop next = add_ring(cage, {centre, skin_finish(looks), skin_at(stops, centre.y())},
                               std::min(spread, 1.1F) * neck.ahead, spread * neck.across, 8);
    if (!ring.empty()) join_rings(cage, ring, next);
    ring = next;
  }
  return smoothed(cage, detail_levels[detail].subdivisions);
}

}  // namespace troupe
