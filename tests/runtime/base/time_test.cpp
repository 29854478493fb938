#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "runtime/base/interval_index.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

TEST(TimeText, ReadsEveryForm) {
  for (const auto& [text, seconds] : {std::pair("01:02:500", 62.5),
                                      {"01:02.25", 62.25},
                                      {"90:00", 5400},
                                      {"1.5", 1.5},
                                      {"1.5s", 1.5},
                                      {"250ms", 0.25},
                                      {"10min", 600},
                                      {"2H", 7200},
                                      {".5 s", 0.5},
                                      {"24h", 86400}}) {
    const Result<Time> time = parse_time(text);
    ASSERT_TRUE(time) << text;
    EXPECT_EQ(to_seconds(*time), seconds) << text;
  }
}

TEST(TimeText, RefusesWhatIsNoTime) {
  for (const char* text :
       {"", "s", "-1", "nan", "inf", "1e3", "1:60", "1:2:3:4", "00:00:0000", "1.2.3", "86401", "1 2"})
    EXPECT_FALSE(parse_time(text)) << text;
}

TEST(TimeText, OffersEachReadingOfAnAmbiguousTime) {
  EXPECT_EQ(readings_of_ambiguous_time("00:02:5"),
            (std::vector<std::string>{"00:02:005", "00:02:500", "02:05"}));
  EXPECT_EQ(readings_of_ambiguous_time("00:01:30"),
            (std::vector<std::string>{"00:01:030", "00:01:300", "01:30"}));
  EXPECT_FALSE(parse_time("00:01:30"));
}

TEST(FrameRates, APerformanceHasTheCeilingOfLengthTimesRate) {
  EXPECT_EQ(FrameRate(25).frames_in(from_seconds(10)), 250);
  EXPECT_EQ(FrameRate(25).frames_in(from_seconds(10) + Time(1)), 251);
  EXPECT_EQ(FrameRate(30).frames_in(from_seconds(0.1)), 3);
  EXPECT_EQ(FrameRate(29.97).frames_in(from_seconds(100)), 2997);
  EXPECT_EQ(FrameRate(240).frames_in(std::chrono::hours(24)), 20'736'000);
}

TEST(FrameRates, AClipOfAnyRateKeepsItsFrameCount) {
  EXPECT_TRUE(rc::check([] {
    const FrameRate rate(*rc::gen::inRange(1000, 240'001) / 1000.0);
    const std::int64_t frames = *rc::gen::inRange(0, 80'000);
    RC_ASSERT(rate.frames_in(rate.time_of(frames)) == frames);
  }));
}

TEST(Intervals, TheIndexAgreesWithAPlainSearch) {
  EXPECT_TRUE(
      rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& spans, std::uint8_t moment) {
        std::vector<Interval> intervals;
        std::set<std::size_t> expected;
        for (const auto& [start, length] : spans) {
          if (start <= moment && moment < start + length) expected.insert(intervals.size());
          intervals.push_back({Time(start), Time(start + length)});
        }
        std::set<std::size_t> found;
        IntervalIndex(intervals).for_each_at(Time(moment), [&](std::size_t place) { found.insert(place); });
        RC_ASSERT(found == expected);
      }));
}

}  // namespace
}  // namespace troupe
