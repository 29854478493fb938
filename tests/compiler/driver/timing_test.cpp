#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

std::string starting(std::string_view time, std::string_view id, std::string_view duration = "1") {
  return wait(duration, tag("StartTime", time), "id=\"" + std::string(id) + "\"");
}

double start_of(const Program& program, std::string_view id) {
  return to_seconds(cue_named(program, id).start);
}

TEST(Timing, AutosynchAndAutoafterFollowTheActionBeforeInTheSameTrack) {
  const Program program = Stage().program(
      aml(body(track(starting("2", "a", "3") + starting("autosynch", "b") + starting("autoafter", "c") +
                     wait("1", "", R"(id="d")") + starting("autoafter + 0.5s", "e")) +
               track(starting("autoafter", "f")) + track(starting("autosynch", "g")))));
  for (const auto& [id, start] :
       {std::pair("a", 2.0), {"b", 2}, {"c", 3}, {"d", 4}, {"e", 5.5}, {"f", 0}, {"g", 0}})
    EXPECT_EQ(start_of(program, id), start) << id;
  EXPECT_EQ(program.duration, from_seconds(6.5));
}

TEST(Timing, APartsStartShiftsItsTimesButNotReferences) {
  const Program program = Stage().program(aml(
      R"(<FA start_time="1"><TTS id="say" start_time="0.5s"><Text>a b</Text></TTS></FA>)" +
      tag("BA",
          tag("ABML",
              track(starting("autoafter", "first") + starting("2", "fixed") + starting("say.end", "tied"))),
          R"(start_time="00:10:000")")));
  EXPECT_EQ(start_of(program, "say"), 1.5);
  EXPECT_EQ(start_of(program, "first"), 10);
  EXPECT_EQ(start_of(program, "fixed"), 12);
  EXPECT_EQ(start_of(program, "tied"), 2.5);
}

TEST(Timing, ReferencesRunAcrossTracksInAnyOrder) {
  const Program program = Stage().program(
      aml(body(track(starting("step-2.end-250ms", "late")) +
               track(starting("early.start + 1s + 00:02", "step-2")) + track(starting("1", "early")))));
  EXPECT_EQ(start_of(program, "step-2"), 4);
  EXPECT_EQ(start_of(program, "late"), 4.75);
}

TEST(Timing, MarksAndWordsNameMomentsOfASpeech) {
  const Program program = Stage().program(aml(
      R"(<FA><TTS id="say" start_time="1"><Text>Look at <mark name="it"/>this. <mark name="gap"/><break time="2s"/><mark name="on"/><sub alias="you ess">US</sub><mark name="last"/></Text></TTS>
         <TTS id="next"><Text>More</Text></TTS></FA>)" +
      body(track(starting("say.it", "a") + starting("say.word(2)", "b") + starting("say.gap", "c") +
                 starting("say.on", "d") + starting("say.last", "e")))));
  for (const auto& [id, start] :
       {std::pair("a", 2.0), {"b", 1.5}, {"c", 2.5}, {"d", 4.5}, {"e", 5.5}, {"next", 5.5}})
    EXPECT_EQ(start_of(program, id), start) << id;
  EXPECT_EQ(std::get<SpeechAction>(cue_named(program, "say").action).request->text, "Look at this. you ess");
}

TEST(Timing, AtSaysWhichOfTheCuesOwnPointsFallsThere) {
  Stage stage;
  stage.with("dip.gesture", R"(<Gesture><Preparation><Key duration="0.5"><Head bow="-5"/></Key></Preparation>
      <Stroke hold="1"><Key duration="0.25"><Head bow="9"/></Key></Stroke><Retraction duration="0.5"/></Gesture>)");
  for (const auto& [point, start] :
       {std::pair("start", 5.0), {"ready", 4.5}, {"stroke", 4.25}, {"relax", 3.25}, {"END", 2.75}}) {
    const std::string gesture =
        tag("GestureAction", "<Name>dip</Name>" + tag("StartTime", "5", "at=\"" + std::string(point) + "\""),
            R"(id="g")");
    EXPECT_EQ(start_of(stage.program(aml(body(track(gesture)))), "g"), start) << point;
  }
  const Program tagged =
      stage.program(aml(R"(<FA><TTS><Text>a b c <gesture name="dip"/>d</Text></TTS></FA>)"));
  EXPECT_EQ(time_of(tagged.actors[0].cues[1], Point::stroke), from_seconds(1.5));
}

TEST(Timing, SpeedDividesLength) {
  Stage stage;
  stage.with("six.bap", constant_bap({Bap::l_elbow_flexion}, {1}, 6));
  for (const auto& [speed, length] : {std::pair("slow", 9.0), {"normal", 6}, {"fast", 4}, {"0.5", 12}}) {
    EXPECT_EQ(stage.program(aml(body(track(clip("six.bap", tag("Speed", speed)))))).duration,
              from_seconds(length))
        << speed;
  }
}

TEST(Timing, DurationPadsOrCutsItsOwnPart) {
  const std::string cues = track(wait("3", "", R"(id="cut")") + wait("1"));
  EXPECT_EQ(Stage().program(aml(body("<Settings><Duration>10</Duration></Settings>" + cues))).duration,
            from_seconds(10));
  const Compilation cut = Stage().compile(
      aml(tag("BA", tag("ABML", cues + "<Settings><Duration>2</Duration></Settings>"), R"(start_time="1")") +
          "<FA><TTS><Text>a b c d e f g</Text></TTS></FA>"));
  EXPECT_EQ(codes_of(cut), "cut-cue cut-cue");
  EXPECT_EQ(cue_named(*cut.program, "cut").end, from_seconds(3));
  EXPECT_EQ(cut.program->actors[0].cues.size(), 2U);
  EXPECT_EQ(cut.program->duration, from_seconds(3.5));
}

TEST(Timing, TheHighestRateWins) {
  EXPECT_EQ(Stage().program(aml(body(""))).rate, FrameRate(25));
  EXPECT_EQ(Stage().program(aml(body("<Settings><Fps>10</Fps></Settings>"))).rate, FrameRate(10));
  EXPECT_EQ(Stage()
                .program(aml(face("<Settings><Fps>30</Fps></Settings>") +
                             body("<Settings><Fps>12</Fps></Settings>")))
                .rate,
            FrameRate(30));
}

TEST(Timing, AWalksLengthDependsOnWhereTheActorThenStands) {
  const auto length_of_second = [](float first_z) {
    const Program program = Stage().program(aml(body(
        track(walk({{0, first_z}}) + walk({{0, 10}}, "", R"(id="on")") + starting("autoafter", "after")))));
    EXPECT_EQ(cue_named(program, "after").start, cue_named(program, "on").end);
    return to_seconds(cue_named(program, "on").phases[Point::end]);
  };
  // Six metres more, at about 1.15 m/s.
  EXPECT_NEAR(length_of_second(1) - length_of_second(7), 6 / 1.15, 0.3);
}

TEST(Timing, ALongChainOfWalksSettles) {
  std::string walks;
  for (int i = 1; i <= 40; ++i)
    walks += walk({{static_cast<float>(i % 3), static_cast<float>(i * i % 7)}}) +
             aimed("PointingAction", {0, 1, -9});
  const Compilation compilation = Stage().compile(aml(body(track(walks))));
  ASSERT_EQ(codes_of(compilation), "");
  const std::vector<Cue>& cues = compilation.program->actors[0].cues;
  for (std::size_t i = 1; i < cues.size(); ++i) EXPECT_EQ(cues[i].start, cues[i - 1].end);
}

TEST(Timing, AWalkCanBeTimedByItsArrival) {
  const Program program =
      Stage().program(aml(body(track(walk({{0, 3}}, R"(<StartTime at="end">10</StartTime>)", R"(id="w")")))));
  EXPECT_EQ(cue_named(program, "w").end, from_seconds(10));
}

TEST(Timing, ATargetWhereTheActorStandsTakesNoTime) {
  const Compilation compilation = Stage().compile(
      aml(body(track(walk({{0, 0}}) + aimed("FacingAction", {0, 1, 5}) + starting("autoafter", "a")))));
  EXPECT_EQ(codes_of(compilation), "already-there already-there");
  EXPECT_EQ(start_of(*compilation.program, "a"), 0);
}

TEST(Timing, AnEstimateNeverCausesAnError) {
  const std::string script =
      aml(R"(<FA><TTS><Text>a b c d</Text></TTS><TTS start_time="1"><Text>e</Text></TTS></FA>)");
  Stage stage;
  EXPECT_EQ(codes_of(stage.compile(script)), "overlapping-speech");
  stage.options.estimated_speech = true;
  EXPECT_EQ(codes_of(stage.compile(script)), "");
}

}  // namespace
}  // namespace troupe::testing
