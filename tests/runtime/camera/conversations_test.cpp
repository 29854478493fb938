#include "runtime/base/random.h"
#include "runtime/camera/face_size.h"
#include "runtime/program/scenery.h"
#include "tests/runtime/camera/filmed.h"

namespace troupe::testing {
namespace {

constexpr std::array every_set = {
    "bar",         "bedroom", "cafe", "classroom", "clinic", "kitchen", "living_room", "meeting_room",
    "news_studio", "office",  "park", "reception", "shop",   "square",  "street",      "studio"};

/// Writes a seeded conversation of eight lines, each of 1 to 12 words.
class Conversation {
 public:
  Conversation(std::string_view set, std::size_t people, bool is_seated)
      : set_(fmt::format(R"(<Set name="{}"/>)", set)),
        people_(people),
        random_(people, set, is_seated ? "seated" : "standing") {
    for (std::size_t i = 0; i < people; ++i) {
      constexpr std::array builds = {"", R"(gender="male")", R"(gender="male" height="1.92")",
                                     R"(age="child")"};
      looks_.emplace_back(builds[pick(builds.size())]);
    }
    seats_.resize(people);
    if (is_seated) find_seats();
  }

  std::string scene() {
    constexpr std::array emotions = {"happy", "sad", "angry", "worried"};
    std::string lines;
    std::size_t speaker = 0;
    for (int line = 0; line < 8; ++line) {
      const std::size_t next = (speaker + 1 + pick(people_ - 1)) % people_;
      std::string attributes = fmt::format(R"(by="p{}")", speaker);
      if (pick(2) == 0) attributes += fmt::format(R"( to="p{}")", next);
      if (pick(3) == 0) attributes += fmt::format(R"( emotion="{}")", emotions[pick(emotions.size())]);
      std::string words = "well";
      for (std::size_t more = pick(12); more > 0; --more) words += pick(4) == 0 ? ", maybe" : " this";
      lines += tag("Line", words, attributes);
      speaker = next;
    }
    return scene_of(cast(), "", tag("Dialogue", lines));
  }

 private:
  std::size_t pick(std::size_t count) {
    return static_cast<std::size_t>(random_.uniform(drawn_++) * static_cast<float>(count));
  }

  std::string cast() const {
    std::string text = set_;
    for (std::size_t i = 0; i < people_; ++i)
      text += fmt::format(R"(<Actor id="p{}" {} {}/>)", i, looks_[i], seats_[i]);
    return text;
  }

  /// The set's own, where it has enough together; or else chairs behind where the cast would stand.
  void find_seats() {
    const Program standing = Stage().program(scene_of(cast(), "", ""));
    std::vector<const Place*> own;
    for (const Place& place : standing.scenery->places) {
      if (place.seat_height && (own.empty() || (place.stand.position - own[0]->stand.position).norm() < 2.5F))
        own.push_back(&place);
    }
    for (std::size_t i = 0; i < people_; ++i) {
      const bool has_enough = own.size() >= people_;
      seats_[i] = fmt::format(R"(sit="{}")", has_enough ? own[i]->name : fmt::format("extra{}", i));
      if (has_enough) continue;
      const Placement& start = standing.actors[i].start;
      const Vector2 spot = start.position - turned({0, 0.3F}, start.heading);
      set_ += fmt::format(R"(<Prop id="extra{}" kind="chair" x="{:.2f}" z="{:.2f}" heading="{:.0f}"/>)", i,
                          spot.x(), spot.y(), degrees(start.heading));
    }
  }

  std::string set_;
  std::size_t people_;
  RandomStream random_;
  std::int64_t drawn_ = 0;
  std::vector<std::string> looks_;
  std::vector<std::string> seats_;
};

/// The share of all speech for which the speaker's `face_size` is at least 0.12.
double share_seen_well(const Filmed& film, ImageSize size) {
  const Performance& performance = film.performance;
  double well = 0;
  double all = 0;
  film.through_lines([&](std::size_t speaker, double seconds) {
    const Time time = from_seconds(seconds);
    std::vector<Silhouette> cast;
    for (Id<Actor> id; id.index < performance.program().actors.size(); ++id.index)
      cast.push_back(silhouette_of(
          performance, id, frames_of(performance.skeleton(id.index), performance.pose_at(id.index, time)),
          time));
    const Id<Actor> id{static_cast<std::uint32_t>(speaker)};
    well += face_size(performance, cast, id, film.camera(seconds), aspect_of(size)) >= 0.12F ? 1 : 0;
    ++all;
  });
  return well / all;
}

double shortest_shot(const Filmed& film) {
  std::vector<Time> cuts = film.framing.cuts();
  cuts.push_back(film.performance.program().duration);
  double least = film.length();
  for (std::size_t i = 1; i < cuts.size(); ++i) least = std::min(least, to_seconds(cuts[i] - cuts[i - 1]));
  return least;
}

/// Checks every `stride`th of the 128 conversations, at 16:9 and 9:16, and prints the figures.
void check_conversations(std::size_t stride) {
  double worst = 1;
  double sum = 0;
  double films = 0;
  double shortest = 60;
  for (std::size_t i = 0; i < 8 * every_set.size(); i += stride) {
    const std::string scene = Conversation(every_set[i / 8], 2 + i % 4, i % 8 >= 4).scene();
    const Program program = directed(scene);
    for (const ImageSize size : {picture_shapes[0], picture_shapes[1]}) {
      const Filmed film(program, size);
      const double share = share_seen_well(film, size);
      EXPECT_GE(share, 0.75) << size.width << " wide: " << scene;
      EXPECT_GE(shortest_shot(film), 1.2) << scene;
      worst = std::min(worst, share);
      shortest = std::min(shortest, shortest_shot(film));
      sum += share;
      ++films;
    }
  }
  fmt::print("{} films: worst {:.3f}, mean {:.3f}, shortest shot {:.2f} s\n", films, worst, sum / films,
             shortest);
}

TEST(Conversations, TheSpeakerIsSeenWellAndNoShotIsShort) { check_conversations(9); }

TEST(Conversations, DISABLED_InEverySet) { check_conversations(1); }

}  // namespace
}  // namespace troupe::testing
