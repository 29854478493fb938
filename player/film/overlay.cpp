#include "player/film/overlay.h"

#include "player/video/lettering.h"
#include "runtime/base/unicode.h"
#include "runtime/camera/lens.h"
#include "runtime/social/groups/model.h"

namespace troupe {
namespace {

using Ink = std::array<float, 3>;

constexpr EnumArray<social::Area, Ink, social::area_count> area_inks = {
    {{{38, 140, 92}, {43, 108, 176}, {200, 56, 72}}}};
constexpr Ink panel_ink = {16, 20, 28};
constexpr Ink disc_ink = {205, 212, 222};

constexpr social::PerCategory<std::string_view> act_verbs = {
    {"supports", "jokes with", "agrees with", "advises", "gives a view to", "informs", "asks", "sounds out",
     "consults", "contradicts", "frets at", "attacks"}};

/// A line with round ends, in pixels.
void draw_stroke(Image& image, const Vector2& from, const Vector2& to, float radius, const Ink& ink,
                 float opacity) {
  const Vector2 low = from.cwiseMin(to) - Vector2::Constant(radius + 1);
  const Vector2 high = from.cwiseMax(to) + Vector2::Constant(radius + 1);
  const Vector2 span = to - from;
  const auto within = [](float value, int size) {
    return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(size)));
  };
  for (int y = within(low.y(), image.size.height); y < within(high.y(), image.size.height); ++y) {
    for (int x = within(low.x(), image.size.width); x < within(high.x(), image.size.width); ++x) {
      const Vector2 offset = Vector2(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F) - from;
      const float along = std::clamp(offset.dot(span) / (span.squaredNorm() + 1e-6F), 0.0F, 1.0F);
      const float cover = opacity * std::clamp(radius + 0.5F - (offset - along * span).norm(), 0.0F, 1.0F);
      std::uint8_t* pixel =
          &image.pixels[4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image.size.width) +
                             static_cast<std::size_t>(x))];
      for (std::size_t i = 0; i < ink.size(); ++i)
        pixel[i] = static_cast<std::uint8_t>(std::lerp(static_cast<float>(pixel[i]), ink[i], cover));
    }
  }
}

/// As wide as its text, and moved in where it would leave the picture. With an ink, it has a band behind it.
void draw_tag(Image& image, const Vector2& centre, float height, std::string_view text, const Ink* ink) {
  const Vector2 size(static_cast<float>(image.size.width), static_cast<float>(image.size.height));
  const Vector2 half =
      Vector2(height * (0.19F * static_cast<float>(count_code_points(text)) + 0.5F), height / 2)
          .cwiseMin(size / 2);
  const Vector2 middle = centre.cwiseMax(half).cwiseMin(size - half);
  const Vector2 reach(std::max(half.x() - half.y(), 0.0F), 0);
  if (ink != nullptr) draw_stroke(image, middle - reach, middle + reach, half.y(), *ink, 0.9F);
  const Eigen::Vector2i corner = (middle - half).cast<int>();
  draw_label(image,
             {corner.x(), corner.y(), {static_cast<int>(2 * half.x()), static_cast<int>(2 * half.y())}},
             text);
}

std::optional<Vector2> pixel_of(const Vector3& point, const Camera& camera, ImageSize size) {
  const Vector2 half(static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2);
  const std::optional<Vector2> place = Lens(camera).place_of(point);
  if (!place || std::abs(place->x()) * 2 * half.y() >= half.x()) return std::nullopt;
  return half + *place * 2 * half.y();
}

struct ActUnderWay {
  std::size_t speaker;
  const SpeechAction* speech;
  social::Category category;
};

std::vector<ActUnderWay> acts_at(const Program& program, Time time) {
  std::vector<ActUnderWay> acts;
  for (std::size_t actor = 0; actor < program.actors.size(); ++actor) {
    for (const Cue& cue : program.actors[actor].cues) {
      const auto* speech =
          cue.start <= time && time < cue.end ? std::get_if<SpeechAction>(&cue.action) : nullptr;
      if (const auto category =
              speech != nullptr ? find_name(social::category_names, speech->act) : std::nullopt)
        acts.push_back({actor, speech, *category});
    }
  }
  return acts;
}

/// Close friends would hide their own link and each other's names.
void part_neighbours(std::vector<Vector2>& places, float least) {
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vector2 apart = places[i] - places[j];
      const Vector2 push = apart.normalized() * std::max(0.0F, least - apart.norm()) / 2;
      places[i] += push;
      places[j] -= push;
    }
  }
}

void draw_sociogram(Image& image, const Program& program, std::span<const ActUnderWay> acts, Time time) {
  const std::vector<social::Standing>& standings = program.society->standings;
  const auto later = std::ranges::upper_bound(standings, time, {}, &social::Standing::time);
  if (later == standings.begin()) return;
  const social::Standing& now = later[-1];
  const float radius = 0.15F * static_cast<float>(std::min(image.size.width, image.size.height));
  // Faces are seldom down there.
  const Vector2 centre(static_cast<float>(image.size.width) - 1.1F * radius,
                       static_cast<float>(image.size.height) - 1.1F * radius);
  draw_stroke(image, centre, centre, radius, panel_ink, 0.78F);
  std::vector<Vector2> places;
  float reach = 0.3F;
  for (const auto& [x, y] : now.places)
    reach = std::max(reach, places.emplace_back(static_cast<float>(x), static_cast<float>(y)).norm());
  for (Vector2& place : places) place = centre + place * 0.68F * radius / reach;
  const std::size_t count = places.size();
  part_neighbours(places, radius * std::min(0.42F, 1 / std::sqrt(static_cast<float>(count))));
  const float dot = radius * 0.06F * std::min(1.0F, std::sqrt(8 / static_cast<float>(count)));
  for (std::size_t i = 0; i < count * count; ++i) {
    const auto rating = static_cast<float>(now.ratings[i]);
    const Vector2& from = places[i / count];
    if (i / count != i % count && std::abs(rating) > 0.15F)
      draw_stroke(image, from, (from + places[i % count]) / 2, 0.5F * dot * std::abs(rating),
                  area_inks[rating > 0 ? social::Area::positive : social::Area::negative], 1);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto act = std::ranges::find(acts, now.actors[i], &ActUnderWay::speaker);
    if (act != acts.end())
      draw_stroke(image, places[i], places[i], 1.9F * dot, area_inks[area_of(act->category)], 1);
    draw_stroke(image, places[i], places[i], dot, disc_ink, 1);
    if (count <= 10)
      draw_tag(image, places[i] + Vector2(0, places[i].y() < centre.y() ? -2.6F * dot : 2.6F * dot),
               0.17F * radius, shown_name(program.actors[now.actors[i]]), nullptr);
  }
}

}  // namespace

const std::string& shown_name(const Actor& actor) { return actor.name.empty() ? actor.id : actor.name; }

void draw_overlay(Image& image, const Performance& performance, const Camera& camera, Time time) {
  const Program& program = performance.program();
  const std::vector<ActUnderWay> acts = acts_at(program, time);
  if (program.society) draw_sociogram(image, program, acts, time);
  const float height = 0.042F * static_cast<float>(std::min(image.size.width, image.size.height));
  std::vector<Vector2> placed;
  for (const ActUnderWay& act : acts) {
    std::optional<Vector2> pixel =
        pixel_of(performance.presence(act.speaker).eyes_at(time) + Vector3(0, 0.2F, 0), camera, image.size);
    if (!pixel) continue;
    pixel->y() -= height;
    const auto hides = [&](const Vector2& other) {
      return std::abs(other.y() - pixel->y()) < height && std::abs(other.x() - pixel->x()) < 8 * height;
    };
    while (std::ranges::any_of(placed, hides)) pixel->y() -= height / 4;
    placed.push_back(*pixel);
    const std::vector<Id<Actor>>& listeners = act.speech->listeners;
    const std::string whom =
        listeners.size() == 1 ? shown_name(program.actors[listeners.front().index]) : "all";
    draw_tag(
        image, *pixel, height,
        shown_name(program.actors[act.speaker]) + " " + std::string(act_verbs[act.category]) + " " + whom,
        &area_inks[area_of(act.category)]);
  }
}

}  // namespace troupe
