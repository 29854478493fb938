#include "runtime/formats/csv_file.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Studies : public Shell {
 protected:
  void SetUp() override {
    work.write("a.scene", R"(<Scene duration="6s"><Param name="far" default="1"/>
      <Actor id="ana" name="Dr &lt;A&gt;" x="-1" z="0" heading="90" auto="none"/>
      <Actor id="ben" x="${far}" z="0.5" heading="-45" auto="none"/>
      <AML body_id="ben"><BA><ABML><BodyAnimationTrack name="eyes &amp; head">
        <GazeAction><Target>ana</Target><StartTime>hi.start</StartTime></GazeAction>
      </BodyAnimationTrack><BodyAnimationTrack name="arms">
        <GestureAction><Name>wave</Name><StartTime>3</StartTime></GestureAction>
      </BodyAnimationTrack><BodyAnimationTrack name="urgent">
        <GestureAction><Name>shrug</Name><StartTime>4</StartTime><Priority>2</Priority></GestureAction>
      </BodyAnimationTrack></ABML></BA></AML>
      <Dialogue><Line id="hi" by="ana" to="ben" act="Agree" emotion="joy">Good morning, Ben &amp; all.</Line></Dialogue>
    </Scene>)");
  }

  std::vector<std::string> row_of(const Path& name, std::size_t frame, std::size_t actor) const {
    return read_csv(bytes_of(name))->rows.at(2 * frame + actor).values;
  }

  void expect_refusal(const std::string& table, const std::string& output, int status,
                      const std::string& words) const {
    work.write("t.csv", table);
    const Outcome outcome = run("troupe render a.scene --each t.csv -o '" + output + "'");
    EXPECT_EQ(outcome.status, status) << table;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_THAT(Disk().list(work.path()), ElementsAre("a.scene", "t.csv"));
  }
};

TEST_F(Studies, MeasuresSayWhereEachActorStandsLooksAndSpeaks) {
  succeed("troupe render a.scene --no-idle -o a.csv");
  const CsvTable table = *read_csv(bytes_of("a.csv"));
  EXPECT_THAT(table.columns.values, ElementsAre("frame", "time", "actor", "x", "z", "heading", "gaze_target",
                                                "speaking", "expression", "intensity", "act", "partner",
                                                "scene", "present", "seated", "holds", "mood", "face_size"));
  EXPECT_EQ(table.rows.size(), 2U * 150);
  EXPECT_THAT(row_of("a.csv", 0, 1), ElementsAre("0", "0.000", "ben", "1.000", "0.500", "-45.0", "", "0", "",
                                                 "", "", "", "a", "1", "0", "", "", ::testing::_));
  EXPECT_EQ(row_of("a.csv", 50, 1)[6], "ana");
  const std::vector<std::string> speaking = row_of("a.csv", 50, 0);
  EXPECT_THAT((std::array{speaking[1], speaking[7], speaking[8], speaking[10], speaking[11]}),
              ElementsAre("2.000", "1", "joy", "Agree", "ben"));
}

TEST_F(Studies, EachRowIsARenderOfItsOwn) {
  work.write("t.csv", "\uFEFFid,far\r\n\"near, first\",0.5\r\n../../out,2\r\n");
  succeed(
      "mkdir in; troupe render a.scene --strict --no-idle --each t.csv -o 'in/{id}.csv'\n"
      "troupe render a.scene --no-idle -D far=2 -o alone.csv");
  EXPECT_THAT(Disk().list(work / "in"), ElementsAre(".._.._out.csv", "near, first.csv"));
  EXPECT_EQ(row_of("in/near, first.csv", 0, 1)[3], "0.500");
  EXPECT_EQ(bytes_of("in/.._.._out.csv"), bytes_of("alone.csv"));
}

TEST_F(Studies, VariantsInOtherVoicesKeepTheSameTimes) {
  work.write("b.scene", R"(<Scene><Param name="gender" default="female"/><Param name="far" default="1"/>
    <Actor id="ana" gender="${gender}"/><Actor id="ben"/><Pair a="ana" b="ben" distance="${far}"/>
    <Dialogue><Line by="ana" to="ben">I read your report last night, and we should talk about the second part.</Line>
      <Line by="ben" to="ana">Was something wrong with the figures?</Line></Dialogue></Scene>)");
  work.write("t.csv", "id,gender,far\na,female,1\nb,male,1\nc,male,1.8\n");
  succeed("troupe render b.scene --each t.csv -o '{id}.vtt'");
  EXPECT_EQ(bytes_of("a.vtt"), bytes_of("b.vtt"));
  EXPECT_EQ(bytes_of("b.vtt"), bytes_of("c.vtt"));
}

TEST_F(Studies, ABadTableWritesNothing) {
  expect_refusal("id,far\na,1\nb,\"2\n", "{id}.csv", 1, "t.csv:3:1: error: a quotation mark");
  expect_refusal("id,far\na,1\nb,wide\n", "{id}.csv", 1, "t.csv:3");
  expect_refusal("id,far\n", "{id}.csv", 1, "[malformed-file]");
  expect_refusal("id,far\na,1\na,2\n", "{id}.csv", 2, "lines 2 and 3 of the table would both write 'a.csv'");
  expect_refusal("id,far\na,1\n", "{name}.csv", 2, "no such column; it has id and far");
  expect_refusal("id,far\na,1\nt,2\n", "{id}.csv", 2, "'t.csv' is also an input");
  expect_refusal("id,far\n..,1\n", "{id}/a.csv", 2, "'__/a.csv': its folder does not exist");
}

TEST_F(Studies, AColumnThatNothingReadsIsReported) {
  work.write("t.csv", "id,fra\na,1\n");
  EXPECT_THAT(run("troupe render a.scene --each t.csv -o '{id}.vtt'").err,
              ::testing::ContainsRegex("t.csv:1:1: warning: the column 'fra' is not used.*unused-define]"));
}

TEST_F(Studies, SubtitlesNameTheSpeakerAndOnlyAVideoHoldsATrack) {
  succeed("troupe render a.scene -o a.vtt -o a.srt");
  EXPECT_THAT(bytes_of("a.vtt"), HasSubstr("<v Dr &lt;A&gt;>Good morning"));
  EXPECT_THAT(bytes_of("a.srt"), HasSubstr("A>: Good morning"));
  EXPECT_EQ(run("troupe render a.scene --subtitles track -o a.gif").status, 2);
  EXPECT_EQ(run("troupe render a.scene --subtitles track -o a.png").status, 2);
}

TEST_F(Studies, AScheduleShowsTracksOverridesAndWaits) {
  succeed("troupe compile a.scene --bake -o a.svg; if command -v xmllint; then xmllint --noout a.svg; fi");
  const std::string drawing = bytes_of("a.svg");
  EXPECT_THAT(drawing, HasSubstr(">eyes &amp; head</text>"));
  EXPECT_THAT(drawing, HasSubstr("overridden by shrug (priority 2)"));
  EXPECT_THAT(drawing, HasSubstr("the start of gaze ana waits for hi: Good morning, Ben &amp; all."));
  // Six seconds take 900 pixels, from 150.
  EXPECT_THAT(drawing, HasSubstr(R"(<rect class="overridden" x="750.0")"));
}

}  // namespace
}  // namespace troupe::testing
