#include "player/preview/retake.h"

#include <gmock/gmock.h>

#include "player/preview/playable.h"
#include "runtime/social/groups/model.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::preview {
namespace {

using namespace std::chrono_literals;
using social::Category;

class Trying : public ::testing::Test {
 protected:
  Playable playable_of(const Program& program, std::vector<Trial> trials, bool has_user = false) {
    if (has_user) trials.insert(trials.begin(), {Time(), Joined()});
    Result<Retake> taken = retake(program, trials, compiler);
    if (!taken) throw std::runtime_error(taken.error().message);
    refusal = taken->last.refusal;
    return {std::move(*taken), {}, compiler};
  }

  Program sample(const char* name) const {
    return *stage.compile_file(testing::source_folder() / "samples" / name).program;
  }

  static std::vector<std::string> said_by(const Playable& playable, std::uint32_t actor) {
    std::vector<std::string> lines;
    for (const Cue& cue : playable.program().actors[actor].cues) {
      if (const auto* speech = std::get_if<SpeechAction>(&cue.action))
        lines.push_back(speech->request ? speech->request->text : speech->act);
    }
    return lines;
  }

  static float apart(const Playable& playable, std::size_t a, std::size_t b, Time time) {
    return (playable.performance->place_at(a, time).position -
            playable.performance->place_at(b, time).position)
        .norm();
  }

  static float wrist_height(const Playable& playable, Time time) {
    return frames_of(playable.performance->skeleton(0),
                     playable.performance->pose_at(0, time))[Joint::l_wrist]
        .position.y();
  }

  testing::Stage stage;
  testing::MetronomeVoices voices;
  Compiler compiler{stage.options, stage.files(), voices};
  std::optional<std::string> refusal;
};

TEST_F(Trying, AGestureShowsFromItsTimeAndLengthensThePerformance) {
  const Program program = stage.program(testing::aml(testing::body(testing::track(testing::wait("2s")))));
  const Playable plain = playable_of(program, {});
  const Playable tried = playable_of(program, {{1500ms, tried_gesture({}, "wave", false, {Hands::left})}});
  EXPECT_EQ(wrist_height(tried, 1500ms), wrist_height(plain, 1500ms));
  EXPECT_GT(wrist_height(tried, 2500ms), wrist_height(plain, 2500ms) + 0.4);
  EXPECT_GT(tried.program().duration, 3500ms);
}

TEST_F(Trying, ALineIsNeverMarkupAndWaitsForTheActorsOwn) {
  const Program program = stage.program("<AML><FA><TTS><Text>One two three four</Text></TTS></FA></AML>");
  const Playable playable = playable_of(program, {{1s, tried_line({}, "actor", "Tom & ${x} <b>")}});
  EXPECT_THAT(said_by(playable, 0), ::testing::ElementsAre("One two three four", "Tom & ${x} <b>"));
  EXPECT_GE(playable.sounds[1].start, 2s);
}

TEST_F(Trying, ARefusalIsToldInTheCompilersWords) {
  playable_of(sample("tour.aml"), {{1s, tried_gesture({}, "wavv", false, {})}});
  EXPECT_THAT(refusal.value_or(""), ::testing::HasSubstr("wavv"));
}

TEST_F(Trying, ASliderAndASmileyChangeAttitudesFromThenOn) {
  const Program program = stage.program(R"(<Scene duration="10s"><Import file="attitudes.demeanour"/>
    <Actor id="jack" x="-0.7" heading="90"/><Actor id="jill" x="0.7" heading="-90"/>
    <Dialogue><Line by="jill">Hello</Line></Dialogue></Scene>)");
  const auto friendliness = [](const Playable& playable, Time time) {
    return std::ranges::find(playable.dials_at({}, time), "friendliness", &live::Dial::name)->value;
  };
  const Playable warm = playable_of(program, {{2s, Adjusted{{}, {"friendliness", 1}}}});
  const Playable cold = playable_of(program, {{2s, Adjusted{{}, {"friendliness", -1}}}});
  EXPECT_EQ(friendliness(warm, 1900ms), 0.2);
  EXPECT_EQ(friendliness(warm, 2s), 1);
  EXPECT_EQ(apart(warm, 0, 1, 2s), apart(cold, 0, 1, 2s));
  EXPECT_LT(apart(warm, 0, 1, 9s) + 0.3, apart(cold, 0, 1, 9s));

  const Playable smiling = playable_of(program, {{2s, tried_line({}, "jack", "Hello :-)")}});
  EXPECT_THAT(said_by(smiling, 0), ::testing::ElementsAre("Hello"));
  EXPECT_GT(friendliness(smiling, 5s), 0.2);
}

TEST_F(Trying, TheUserGoesWhereSentAndMakesOnlyItsOwnActs) {
  Program program = sample("bar.scene");
  program.duration = 40s;
  const Id<Actor> user{6};
  const Id<Actor> bruno{2};
  const std::vector<Trial> trials = {{1s, Sent{{2.5F, 2}}},
                                     {12s, Acted{user, bruno, Category::show_solidarity}}};
  const Playable playable = playable_of(program, trials, true);
  ASSERT_EQ(playable.user, user);
  const std::vector<Cue>& cues = playable.program().actors[6].cues;
  const auto walk =
      std::ranges::find(cues, "sent by the user", [](const Cue& cue) { return cue.reason.rule; });
  ASSERT_NE(walk, cues.end());
  EXPECT_LT(walk->start, 2s);
  EXPECT_LT((playable.performance->place_at(6, walk->end).position - Vector2(2.5F, 2)).norm(), 0.05);
  std::vector<std::string> acts;
  for (const Cue& cue : cues) {
    if (const auto* speech = std::get_if<SpeechAction>(&cue.action))
      acts.push_back(speech->request ? speech->act : "mouthed");
  }
  EXPECT_THAT(acts, ::testing::ElementsAre("ShowSolidarity"));
  const std::vector<social::Standing>& standings = playable.program().society->standings;
  EXPECT_EQ(standings.front().with_user[2][1].familiarity, 0);
  EXPECT_GT(standings.back().with_user[2][1].familiarity, 0);

  const Playable before_the_act = playable_of(program, {trials[0]}, true);
  for (Time time{}; time < 40s; time += 200ms) {
    for (std::size_t other = 0; other < 6; ++other) {
      EXPECT_GT(apart(playable, 6, other, time), 0.45);
      if (time <= 12s) EXPECT_EQ(apart(playable, 6, other, time), apart(before_the_act, 6, other, time));
    }
  }
}

TEST_F(Trying, TheUserJoinsAndLeavesAndTheGroupIsChangedWithNoRestart) {
  Program program = sample("bar.scene");
  program.duration = 60s;
  const Playable plain = playable_of(program, {});
  const Playable tried = playable_of(
      program,
      {{10s, Joined()}, {20s, Commanded{group_command::SetPresence{{0}, false}}}, {30s, Joined{false}}});
  for (std::size_t actor = 1; actor < 6; ++actor)
    EXPECT_EQ(apart(tried, 0, actor, 10s), apart(plain, 0, actor, 10s));
  const GroundTrack& user = tried.performance->ground(6);
  EXPECT_THAT((std::array{user.is_present_at(5s), user.is_present_at(20s), user.is_present_at(59s)}),
              ::testing::ElementsAre(false, true, false));
  EXPECT_TRUE(tried.groups.front().group->members[0].is_present);
  EXPECT_FALSE(tried.groups.back().group->members[0].is_present);
  EXPECT_TRUE(tried.is_endless);
}

TEST_F(Trying, TheUserPlaysAnOutsideMemberWhereThereIsOne) {
  stage.with("pair.siml", R"(<SIML><SocialAgent><Name>Ana</Name></SocialAgent>
    <SocialAgent><Name>Me</Name><Group><Outside>true</Outside></Group></SocialAgent></SIML>)");
  const Playable playable = playable_of(*stage.compile_file("pair.siml").program, {}, true);
  EXPECT_EQ(playable.program().actors.size(), 2);
  EXPECT_EQ(playable.program().actors[playable.user->index].id, "me");
}

}  // namespace
}  // namespace troupe::preview
