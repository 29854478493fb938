#include "runtime/formats/program_file.h"
#include "runtime/motion/gesture_timing.h"
#include "tests/runtime/stage/talks.h"

namespace troupe::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr std::uint64_t seeds = 6;

std::string ana_says(std::string_view text, std::string_view attributes = "") {
  return fmt::format(R"(<Dialogue><Line by="ana" to="ben" {}>{}</Line></Dialogue>)", attributes, text);
}

std::string talk_with(std::string_view anas_actions) {
  return two_talk(script_of("ana", anas_actions) + std::string(long_talk));
}

std::size_t count_over_seeds(const std::string& scene, std::size_t actor, std::string_view rule) {
  std::size_t total = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    for (const std::string& choice : choices_of(directed(scene, seed), actor))
      total += choice.starts_with(rule) ? 1U : 0U;
  }
  return total;
}

TEST(Acting, EveryStrokeFallsOnTheWordThatItsReasonNames) {
  std::size_t strokes = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Program program = directed(two_talk(), seed);
    std::map<Time, std::string> words;
    for (const Cue& cue : speeches_of(program, 0)) {
      const auto& speech = std::get<SpeechAction>(cue.action);
      for (const TimedWord& word : speech.timing.words)
        words[cue.start + word.start] = speech.request->text.substr(word.offset, word.length);
    }
    for (const char* director : {"hands", "head"}) {
      for (const Cue& cue : cues_by(program, 0, director)) {
        const bool stressed = cue.reason.rule.starts_with("beat") || cue.reason.rule.starts_with("accent");
        if (!stressed && cue.reason.director == "head") continue;
        ++strokes;
        ASSERT_TRUE(words.contains(time_of(cue, Point::stroke))) << cue.reason.rule;
        if (!stressed) continue;
        const std::string& word = words[time_of(cue, Point::stroke)];
        EXPECT_THAT(cue.reason.rule, HasSubstr(word.substr(1, word.size() - 2)));
        EXPECT_THAT(word, Not(::testing::AnyOf("a", "the", "and", "in", "have")));
      }
    }
  }
  EXPECT_GT(strokes, 10 * seeds);
}

TEST(Acting, WordsDrawTheirGesturesInEnglishAndGerman) {
  const auto choices = [](const char* text, const char* language) {
    return choices_of(directed(two_talk(ana_says(text, language))), 0);
  };
  EXPECT_THAT(choices("It was BIG!", ""), Contains("word 'big': big"));
  EXPECT_THAT(choices("“No,” he said.", ""), Contains("opening 'no': no"));
  EXPECT_THAT(choices("I don’t know.", ""), Contains("word 'don't know': shrug"));
  EXPECT_THAT(choices("There is no bread.", ""), Not(Contains("opening 'no': no")));
  EXPECT_THAT(choices("Ein GRÖßERES Haus.", "lang=\"de\""), Contains("word 'größeres': big"));
  EXPECT_THAT(choices("Nein, leider.", "lang=\"de-AT\""), Contains("opening 'nein': no"));
  EXPECT_GT(count_over_seeds(two_talk(ana_says("Where is the bread?")), 0, "question"), 0U);
}

TEST(Acting, ThePartnersSideChoosesTheHand) {
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 3 * seeds; ++seed) {
    const Program program = directed(two_talk(), seed);
    for (const std::size_t actor : {0U, 1U}) {
      for (const Cue& cue : cues_by(program, actor, "hands")) {
        const GestureAction& gesture = *as_gesture(cue.action);
        if (program.library.gestures[gesture.gesture].name != "toward") continue;
        EXPECT_EQ(gesture.hands, actor == 0 ? Hands::left : Hands::right);
        ++found;
      }
    }
  }
  EXPECT_GT(found, 0U);
}

TEST(Acting, GesturesAreUnhurriedAndVaried) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const std::vector<Cue> cues = cues_by(directed(two_talk(), seed), 0, "hands");
    for (std::size_t i = 1; i < cues.size(); ++i) {
      EXPECT_GE(time_of(cues[i], Point::stroke) - time_of(cues[i - 1], Point::stroke), from_seconds(0.8));
      if (cues[i].reason.rule.starts_with("beat")) {
        EXPECT_NE(as_gesture(cues[i].action)->gesture, as_gesture(cues[i - 1].action)->gesture);
      }
    }
  }
}

TEST(Acting, ListenersAnswerEmotionsAndActs) {
  EXPECT_THAT(choices_of(directed(two_talk(ana_says("The oven works again.", "emotion=\"happy\""))), 1),
              Contains("hear 'happy': smile"));
  EXPECT_THAT(choices_of(directed(two_talk(ana_says("The oven is cold.", "act=\"Disagree\""))), 1),
              Contains("hear 'disagree': skeptical"));
}

TEST(Acting, FriendlinessColoursNodsAndFaces) {
  const std::string warm = two_talk(long_talk, "", "friendliness=\"1\"");
  const std::string cold = two_talk(long_talk, "", "friendliness=\"-1\"");
  EXPECT_GT(count_over_seeds(warm, 1, "nod"), count_over_seeds(cold, 1, "nod"));
  EXPECT_THAT(choices_of(directed(warm), 1), Contains("friendly: smile"));
  EXPECT_THAT(choices_of(directed(cold), 1), Contains(::testing::StartsWith("unfriendly")));
}

TEST(Acting, DialsTurnEachKindDownOrOff) {
  const Program still = directed(two_talk(long_talk, "auto=\"none\""));
  EXPECT_EQ(cues_by(still, 0, "").size(), still.actors[0].cues.size());
  const std::map<std::string, std::string> rules = {
      {"beats", "beat"}, {"gestures", "word"}, {"nods", "nod"}, {"faces", "friendly"}, {"idle", "rest"}};
  for (const auto& [kind, rule] : rules) {
    EXPECT_GT(count_over_seeds(two_talk(long_talk, fmt::format("auto=\"{}\"", kind)), 0, rule), 0U) << kind;
    EXPECT_EQ(count_over_seeds(two_talk(long_talk, fmt::format("auto=\"all {}=0\"", kind)), 0, rule), 0U)
        << kind;
  }
  EXPECT_THAT(cues_by(directed(two_talk(long_talk, "auto=\"all gaze=0\"")), 0, "gaze"), IsEmpty());
  EXPECT_LT(2 * count_over_seeds(two_talk(long_talk, "auto=\"beats=0.2\""), 0, "beat"),
            count_over_seeds(two_talk(long_talk, "auto=\"beats\""), 0, "beat"));
}

TEST(Acting, NothingAutomaticPlaysAgainstWhatTheAuthorWrote) {
  const std::string scene = talk_with(R"(
    <GestureAction id="wave"><Name>wave</Name><StartTime>2</StartTime></GestureAction>
    <PointingAction id="point"><Target>ben</Target><StartTime>11</StartTime></PointingAction>
    <PostureAction id="fold"><Name>arms_crossed</Name><StartTime>21</StartTime></PostureAction>)");
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Program program = directed(scene, seed);
    const auto expect_clear = [&](const char* director, Time start, Time end) {
      for (const Cue& cue : cues_by(program, 0, director))
        EXPECT_TRUE(cue.end <= start || cue.start >= end) << cue.reason.rule;
    };
    for (const char* director : {"hands", "head", "stance"}) {
      for (const char* id : {"wave", "point"})
        expect_clear(director, cue_named(program, id).start, cue_named(program, id).end);
    }
    for (const char* director : {"hands", "stance"})
      expect_clear(director, from_seconds(21), program.duration);
    for (const Cue& cue : cues_by(program, 0, "")) {
      if (std::holds_alternative<ExpressionAction>(cue.action)) expect_clear("face", cue.start, cue.end);
    }
  }
}

TEST(Acting, AHandThatHoldsAPropIsLeftAlone) {
  const Program program =
      directed(two_talk(R"(<Prop id="box" kind="box" in_hand="ana"/>)" + std::string(long_talk)));
  EXPECT_THAT(cues_by(program, 0, "stance"), IsEmpty());
  ASSERT_THAT(cues_by(program, 0, "hands"), Not(IsEmpty()));
  for (const Cue& cue : cues_by(program, 0, "hands")) {
    const GestureAction& gesture = *as_gesture(cue.action);
    EXPECT_FALSE(hand_key(last_key(program.library.gestures[gesture.gesture]), gesture.hands, Side::left));
  }
}

TEST(Acting, MovesSmoothlyStandingSeatedAndWalkingAndLeavesTheFeetAlone) {
  for (const std::string& scene :
       {two_talk(), talk_with("<SittingAction/>"), talk_with(walk({{-0.6F, 9}, {-3, 9}, {-3, 1}}))}) {
    const Performance plain(Stage().program(scene));
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      const Performance acted(directed(scene, seed));
      EXPECT_EQ(acted.program().duration, plain.program().duration);
      EXPECT_THAT(cues_by(acted.program(), 0, "hands"), Not(IsEmpty()));
      BodyPose before = acted.pose_at(0, {}).body;
      for (Time time{}; time < acted.program().duration; time += from_seconds(0.04)) {
        const BodyPose now = acted.pose_at(0, time).body;
        for (const Joint joint : all_joints)
          ASSERT_LT(degrees(rotation_of(joint, now).angularDistance(rotation_of(joint, before))), 45)
              << to_seconds(time);
        before = now;
        ASSERT_EQ(acted.place_at(0, time).position, plain.place_at(0, time).position);
        ASSERT_EQ(acted.place_at(0, time).heading, plain.place_at(0, time).heading);
      }
    }
  }
}

TEST(Acting, AGestureShowsOverAWalk) {
  const Performance performance(
      directed(two_talk(script_of("ana", walk({{-0.6F, 9}})) + ana_says("It was a big one"))));
  const auto wrist = [&](Joint joint) { return joint_at(performance, 2.5, joint); };
  EXPECT_GT((wrist(Joint::l_wrist) - wrist(Joint::r_wrist)).norm(), 0.5F);
  EXPECT_GT(wrist(Joint::l_wrist).y(), 1.0F);
}

TEST(Acting, ABakedProgramPlaysAsItsSourceDoesAlsoThroughJson) {
  Stage stage;
  const auto reread = [&](const Program& program) {
    return *read_program(write_program(program, "."), ".", stage.files());
  };
  const Program baked = directed(two_talk());
  EXPECT_FALSE(baked.direction);
  const Performance expected(baked);
  for (Program program : {baked, reread(baked), reread(stage.program(two_talk()))}) {
    direct(program);
    const Performance performance(std::move(program));
    for (Time time{}; time < baked.duration; time += from_seconds(0.12)) {
      for (const std::size_t actor : {0U, 1U}) {
        ASSERT_EQ(performance.pose_at(actor, time).body, expected.pose_at(actor, time).body);
        ASSERT_EQ(performance.pose_at(actor, time).face, expected.pose_at(actor, time).face);
      }
    }
  }
}

TEST(RuleTables, AUsersTableReplacesOrAddsALanguage) {
  const auto choices = [](const char* file, const char* text, const char* language) {
    Stage stage;
    stage.with(file, "# Mine\r\nWORD Été, big ->\r\n  salute size=0.9 # Smartly\r\n");
    return choices_of(directed(two_talk(ana_says(text, language)), 0, std::move(stage)), 0);
  };
  EXPECT_THAT(choices("dialogue/en.rules", "It was big.", ""), Contains("word 'big': salute"));
  EXPECT_THAT(choices("dialogue/fr.rules", "Un bel été.", "lang=\"fr\""), Contains("word 'été': salute"));
}

TEST(RuleTables, FaultsAreLocated) {
  struct Fault {
    std::string rule;
    std::string_view code;
    int column;
  };
  std::string crowded = "beat -> nod";
  for (int i = 0; i < 32; ++i) crowded += ", nod";
  for (const Fault& fault : std::vector<Fault>{{"wrod big -> big", "bad-value", 1},
                                               {"word 120% big -> big", "bad-value", 6},
                                               {"word ?! -> big", "bad-value", 6},
                                               {"word big", "malformed-file", 1},
                                               {"word -> big", "malformed-file", 1},
                                               {"word big ->", "malformed-file", 10},
                                               {"weak the -> big", "malformed-file", 10},
                                               {"beat loud -> beat", "malformed-file", 6},
                                               {"word big -> big round", "malformed-file", 17},
                                               {"word big -> bgi", "unknown-gesture", 13},
                                               {"word big -> face glee", "unknown-expression", 18},
                                               {"word big -> big sise=1", "bad-value", 17},
                                               {"word big -> big size=nan", "bad-value", 22},
                                               {"word big -> big aim=up", "bad-value", 21},
                                               {"word big, Big -> big", "conflicting-values", 11},
                                               {"word a b c d e -> big", "limit-exceeded", 6},
                                               {crowded, "limit-exceeded", 6}}) {
    const Compilation compilation = Stage().with("dialogue/en.rules", "\n" + fault.rule).compile(two_talk());
    ASSERT_EQ(codes_of(compilation), fault.code) << fault.rule;
    EXPECT_EQ(compilation.diagnostics[0].location.begin.line, 2) << fault.rule;
    EXPECT_EQ(compilation.diagnostics[0].location.begin.column, fault.column) << fault.rule;
  }
}

}  // namespace
}  // namespace troupe::testing
