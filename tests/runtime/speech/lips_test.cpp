#include "runtime/speech/lips.h"

#include <gtest/gtest.h>
#include <random>

namespace troupe {
namespace {

using namespace std::chrono_literals;

/// The jaw is shut only for `pp`, and only `ff` raises the lower lip.
VisemeShapes telling_shapes() {
  VisemeShapes shapes{};
  for (const Viseme viseme : all_values<Viseme, viseme_count>()) {
    if (viseme > Viseme::ff) shapes[viseme][Fap::open_jaw] = 200;
  }
  shapes[Viseme::aa][Fap::open_jaw] = 500;
  shapes[Viseme::pp][Fap::lower_t_midlip] = 100;
  shapes[Viseme::ff][Fap::raise_b_midlip] = 100;
  shapes[Viseme::ou][Fap::stretch_l_cornerlip] = -100;
  shapes[Viseme::ih][Fap::stretch_l_cornerlip] = 100;
  return shapes;
}

/// Quick speech: sounds of 20 to 120 ms, a third of them closures, with a gap now and then.
std::vector<TimedViseme> babble(unsigned seed, int count) {
  std::mt19937 random(seed);
  std::vector<TimedViseme> visemes;
  for (Time time{}; std::ssize(visemes) < count; time = visemes.back().end) {
    if (random() % 10 == 0) time += std::chrono::milliseconds(random() % 300);
    const auto viseme = static_cast<Viseme>(1 + random() % (random() % 4 == 0 ? 2 : 14));
    visemes.push_back({viseme, time, time + std::chrono::milliseconds(20 + random() % 100)});
  }
  return visemes;
}

TEST(Lips, RestOutsideTheSpeechAndInALongGap) {
  const std::vector<TimedViseme> visemes = {{Viseme::pp, 0ms, 10ms}, {Viseme::ou, 1s, 1200ms}};
  for (const Time time : {-lip_lead, Time(500ms), 1200ms + lip_lead, Time(24h)}) {
    EXPECT_EQ(lips_at(visemes, telling_shapes(), time), FacePose{});
  }
  EXPECT_EQ(lips_at({}, telling_shapes(), 0s), FacePose{});
}

TEST(Lips, ALongVowelReachesItsShape) {
  const std::vector<TimedViseme> visemes = {{Viseme::aa, 0ms, 400ms}};
  EXPECT_EQ(lips_at(visemes, telling_shapes(), 200ms), telling_shapes()[Viseme::aa]);
}

TEST(Lips, AConsonantTakesTheRoundingOfItsVowel) {
  for (const Viseme consonant : {Viseme::dd, Viseme::pp}) {
    const auto width_before = [&](Viseme vowel) {
      const std::vector<TimedViseme> visemes = {{consonant, 0ms, 80ms}, {vowel, 80ms, 250ms}};
      return lips_at(visemes, telling_shapes(), 40ms)[Fap::stretch_l_cornerlip];
    };
    EXPECT_LT(width_before(Viseme::ou), -50);
    EXPECT_GT(width_before(Viseme::ih), 50);
  }
}

TEST(Lips, TheJawOpensBetweenTwoClosures) {
  const std::vector<TimedViseme> visemes = {
      {Viseme::pp, 0ms, 80ms}, {Viseme::aa, 80ms, 200ms}, {Viseme::pp, 200ms, 280ms}};
  EXPECT_GT(lips_at(visemes, telling_shapes(), 140ms)[Fap::open_jaw], 400);
}

TEST(Lips, EveryClosureShowsAt25FramesASecond) {
  const VisemeShapes shapes = telling_shapes();
  const std::vector<TimedViseme> visemes = babble(1, 2000);
  for (const TimedViseme& timed : visemes) {
    if (timed.viseme != Viseme::pp && timed.viseme != Viseme::ff) continue;
    const Fap closing = timed.viseme == Viseme::pp ? Fap::lower_t_midlip : Fap::raise_b_midlip;
    for (Time phase{}; phase < 40ms; phase += 3ms) {
      bool shown = false;
      for (Time time = timed.start - 60ms + phase; time < timed.end + 60ms; time += 40ms) {
        const FacePose face = lips_at(visemes, shapes, time);
        shown = shown || (face[closing] == 100 && face[Fap::open_jaw] == 0);
      }
      ASSERT_TRUE(shown) << "at " << to_seconds(timed.start);
    }
  }
}

TEST(Lips, NeverJump) {
  const VisemeShapes shapes = telling_shapes();
  const std::vector<TimedViseme> visemes = babble(2, 150);
  FacePose before{};
  for (Time time = -lip_lead; time < visemes.back().end + lip_lead; time += from_seconds(0.0001)) {
    const FacePose face = lips_at(visemes, shapes, time);
    for (const Fap fap : {Fap::open_jaw, Fap::lower_t_midlip, Fap::stretch_l_cornerlip}) {
      ASSERT_NEAR(face[fap], before[fap], 4) << "at " << to_seconds(time);
    }
    before = face;
  }
}

TEST(Lips, AreTheSameLateInALongSpeech) {
  const std::vector<TimedViseme> early = {{Viseme::pp, 0ms, 50ms}, {Viseme::aa, 50ms, 150ms}};
  const std::vector<TimedViseme> late = {{Viseme::pp, 23h, 23h + 50ms},
                                         {Viseme::aa, 23h + 50ms, 23h + 150ms}};
  EXPECT_EQ(lips_at(early, telling_shapes(), 77ms), lips_at(late, telling_shapes(), 23h + 77ms));
}

}  // namespace
}  // namespace troupe
