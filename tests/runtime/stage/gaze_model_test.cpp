#include "runtime/stage/gaze_model.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

using std::chrono::milliseconds;

TEST(ContactBalance, LooksOnceInFourTurnsForAShareOfAQuarter) {
  ContactBalance balance(milliseconds(1500));
  std::string looks;
  for (int turn = 0; turn < 8; ++turn) {
    const bool is_due = balance.is_look_due(0.25);
    balance.spend(milliseconds(1000), 0.25, is_due);
    looks += is_due ? 'L' : '.';
  }
  EXPECT_EQ(looks, "L...L...");
}

TEST(GazeTrack, LeavesNoLookTooBriefAndKeepsOffTheAuthorsOwn) {
  GazeTrack track;
  track.wish({milliseconds(0), 1, Vector2::Zero(), "replaced"});
  track.wish({milliseconds(200), 2, Vector2::Zero(), "first"});
  track.wish({milliseconds(400), 1, Vector2::Zero(), "put off"});
  track.wish({milliseconds(5000)});
  dialogue::Spans taken;
  taken.add({milliseconds(2000), milliseconds(3000)});
  const Library library;
  std::vector<Cue> cues;
  track.write(
      {library, "gaze", "gaze"}, {}, taken, [](const GazeWish&, const Interval&) { return Target(); }, cues);
  std::vector<std::pair<std::string, Time>> starts;
  starts.reserve(cues.size());
  for (const Cue& cue : cues) starts.emplace_back(cue.reason.rule, cue.start);
  using ::testing::Pair;
  EXPECT_THAT(starts, ::testing::ElementsAre(Pair("first", Time()), Pair("put off", milliseconds(600)),
                                             Pair("put off", milliseconds(3000))));
}

}  // namespace
}  // namespace troupe
