#include "runtime/figure/anatomy.h"
#include "runtime/figure/body_parts.h"
#include "runtime/figure/finishes.h"
#include "runtime/mesh/bones.h"

namespace troupe {
namespace {

TrunkSlice slice_between(const TrunkSlice& lower, const TrunkSlice& upper, float along) {
  return {std::lerp(lower.height, upper.height, along), std::lerp(lower.half_width, upper.half_width, along),
          std::lerp(lower.front, upper.front, along), std::lerp(lower.back, upper.back, along)};
}

TrunkSlice grown(TrunkSlice slice, float outward, float upward) {
  return {slice.height + upward, slice.half_width + outward, slice.front + outward, slice.back - outward};
}

/// From the hem up to the chest. Returns the top row.
Loop add_top_body(Cage& cage, const Proportions& body, const Finish& cloth) {
  const auto& trunk = body.skeleton.outline.trunk;
  const TrunkSlice& waist = trunk[TrunkLevel::waist];
  const TrunkSlice& chest = trunk[TrunkLevel::chest];
  const float s = body.scale;
  const TrunkSlice hem = grown(slice_between(trunk[TrunkLevel::hips], waist, 0.2F), 0.007F * s, 0);
  TrunkSlice ribs = slice_between(waist, chest, 0.5F);
  ribs.front -= 0.008F * s * body.feminine;
  TrunkSlice bust = grown(chest, 0, -0.012F * s);
  bust.front += 0.007F * s * body.feminine;

  Loop row;
  for (const TrunkSlice& slice :
       {grown(hem, -0.02F * s, 0.002F * s), grown(hem, 0, -0.002F * s), grown(hem, 0, 0.008F * s),
        grown(slice_between(trunk[TrunkLevel::hips], waist, 0.58F), 0.004F * s, 0), waist, ribs, bust}) {
    const Loop next = add_trunk_row(cage, body, slice, cloth);
    if (!row.empty()) join_rows(cage, row, next);
    row = next;
  }
  return row;
}

/// From the chest up to the neck. Returns the ring round the armhole, from its front over its top.
Loop add_yoke(Cage& cage, const Proportions& body, const Loop& chest_row, const Finish& cloth) {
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
  for (const auto [spread, rise] : {std::array{1.7F, -0.008F}, {1.2F, 0.006F}, {0.9F, 0.004F}}) {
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
  follow(low[3], 0.4F, 0.12F);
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

void add_sleeve(Cage& cage, const Appearance& looks, const Proportions& body, Loop ring) {
  const Finish cloth = cloth_finish(looks.top_colour);
  const auto extend = [&](float along, float ease, const Finish& finish) {
    const Loop next = add_arm_ring(cage, body, along, ease * body.scale, finish, 8, 0);
    join_rings(cage, next, ring);
    ring = next;
  };
  extend(0.13F, 0.003F, cloth);
  for (const VertexIndex index : ring) {
    // The first ring leans toward the armhole.
    Vertex& vertex = cage.vertices[index];
    const Vector3 centre = on_modelled_arm(
        body.skeleton, body.skeleton.centre[Joint::l_shoulder] - body.scale * Vector3(0.007F, 0.036F, 0));
    vertex.position = centre + turn_about(Vector3::UnitZ(), radians(18)) * (vertex.position - centre);
    vertex.skin = blend(vertex.skin, skin_on(Joint::l_acromioclavicular), 0.12F);
  }
  const float end = sleeve_end(looks.sleeves);
  const bool has_cuff = looks.top != Top::tshirt && looks.top != Top::jacket;
  const float cuff_top = end - (has_cuff ? 0.13F : 0.03F);
  for (const float along : {0.36F, 0.62F, 0.86F, 1.0F, 1.14F, 1.45F}) {
    if (along < cuff_top - 0.05F) extend(along, 0.004F, cloth);
  }
  extend(cuff_top, 0.005F, cloth);
  const Finish cuff = looks.top == Top::uniform ? white_cloth() : shaded(cloth, has_cuff ? 0.8F : 1);
  const float cuff_ease = looks.top == Top::sweater ? 0.003F : 0.007F;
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
  const Finish cloth = cloth_finish(looks.top_colour);
  Cage cage;
  const Loop chest_row = add_top_body(cage, body, cloth);
  add_sleeve(cage, looks, body, add_yoke(cage, body, chest_row, cloth));
  return smoothed(with_mirror_image(cage), detail_levels[detail].subdivisions);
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
