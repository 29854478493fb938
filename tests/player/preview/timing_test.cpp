#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <span>

#include "player/preview/pacer.h"
#include "player/preview/playhead.h"

namespace troupe::preview {
namespace {

using namespace std::chrono_literals;

Playhead playing_for(Time length) {
  Playhead head;
  head.fit(length, FrameRate(25));
  head.play();
  return head;
}

TEST(Playhead, StepsByWholeFramesAndStaysWithinThePerformance) {
  Playhead head = playing_for(1010ms);
  head.advance(95ms, std::nullopt);
  head.step(1);
  EXPECT_FALSE(head.is_playing());
  EXPECT_EQ(head.position(), 120ms);
  head.step(-25);
  EXPECT_EQ(head.position(), 0ms);
  head.step(99);
  EXPECT_EQ(head.frame(), 25);
}

TEST(Playhead, StopsOnTheLastFrameAndThenPlaysFromTheStart) {
  Playhead head = playing_for(1s);
  head.advance(2s, std::nullopt);
  EXPECT_FALSE(head.is_playing());
  EXPECT_EQ(head.position(), 960ms);
  head.play();
  EXPECT_EQ(head.position(), 0ms);
}

TEST(Playhead, LoopsAsANewRun) {
  Playhead head = playing_for(1s);
  head.loops = true;
  const std::uint64_t run = head.run();
  head.advance(1s, std::nullopt);
  EXPECT_TRUE(head.is_playing());
  EXPECT_EQ(head.position(), 0ms);
  EXPECT_NE(head.run(), run);
}

TEST(Playhead, KeepsItsMomentWhenTheLengthChanges) {
  Playhead head = playing_for(10s);
  head.seek(4s);
  head.fit(6s, FrameRate(50));
  EXPECT_EQ(head.frame(), 200);
  head.fit(2s, FrameRate(50));
  EXPECT_EQ(head.position(), 1980ms);
}

RC_GTEST_PROP(Playhead, KeepsToTheSoundHoweverTheClockRuns, ()) {
  Playhead head = playing_for(1h);
  Time heard{};
  for (int step = 0; step < 100; ++step) {
    const Time before = head.position();
    heard += 1ms * *rc::gen::inRange(0, 300);
    head.advance(1ms * *rc::gen::inRange(0, 300), heard);
    RC_ASSERT(head.position() >= std::max(before, heard));
    RC_ASSERT(head.position() <= heard + 20ms);
  }
}

TEST(Playhead, RunsWithALiveClockAndStopsWithIt) {
  Playhead head;
  head.follow(60s, 10ms);
  EXPECT_TRUE(head.is_playing());
  const std::uint64_t run = head.run();
  for (int frame = 1; frame <= 50; ++frame) {
    head.advance(40ms, std::nullopt);
    head.follow(60s + frame * 40ms, 40ms);
  }
  EXPECT_EQ(head.run(), run);
  head.advance(300ms, std::nullopt);
  head.follow(62s, 300ms);
  EXPECT_FALSE(head.is_playing());
  EXPECT_EQ(head.position(), 62s);
}

/// When each frame is ready, on a machine where drawing one takes `cost_of(n)`.
std::vector<std::pair<std::int64_t, Time>> paced(Pacer& pacer,
                                                 const std::function<Time(std::size_t)>& cost_of) {
  std::vector<std::pair<std::int64_t, Time>> frames;
  for (Time now{}; now < 10s;) {
    const std::optional<std::int64_t> frame = pacer.next_frame(now, FrameRate(25));
    const Time cost = frame ? cost_of(frames.size()) : 1ms;
    now += cost;
    if (!frame) continue;
    pacer.note_cost(cost);
    frames.emplace_back(*frame, now);
  }
  return frames;
}

TEST(Pacer, DropsNothingOnAFastMachine) {
  Pacer pacer;
  const auto frames = paced(pacer, [](std::size_t) -> Time { return 15ms; });
  for (std::size_t i = 0; i < frames.size(); ++i) EXPECT_EQ(frames[i].first, i);
  EXPECT_EQ(pacer.dropped(), 0);
}

TEST(Pacer, DrawsOneFrameInFiveWhereEachTakesAFifthOfASecond) {
  Pacer pacer;
  const auto frames = paced(pacer, [](std::size_t) -> Time { return 200ms; });
  ASSERT_EQ(frames.size(), 50);
  for (std::size_t i = 1; i < frames.size(); ++i) EXPECT_EQ(frames[i].first, 5 * (i + 1));
}

TEST(Pacer, RecoversAtOnceFromOneSlowFrame) {
  Pacer pacer;
  paced(pacer, [](std::size_t n) -> Time { return n == 50 ? 440ms : 10ms; });
  EXPECT_GE(pacer.dropped(), 9);
  EXPECT_LE(pacer.dropped(), 11);
}

RC_GTEST_PROP(Pacer, HasEachFrameReadyInTimeAtAnySpeed, ()) {
  const Time cost = 1ms * *rc::gen::inRange(1, 900);
  Pacer pacer;
  const auto frames = paced(pacer, [&](std::size_t) { return cost; });
  for (const auto& [frame, ready] : std::span(frames).subspan(1)) {
    RC_ASSERT(ready <= FrameRate(25).time_of(frame));
    RC_ASSERT(ready > FrameRate(25).time_of(frame - 2));
  }
}

}  // namespace
}  // namespace troupe::preview
