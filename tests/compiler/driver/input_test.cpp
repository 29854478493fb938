#include <random>

#include "runtime/formats/cue_table.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

const std::string clean_script = R"(<AML name="café" root_path="assets"><BA><ABML>
<Settings><BAPLibPath>clips/old</BAPLibPath></Settings><BodyAnimationTrack>
<PredefinedAnimation><StartTime>1.5</StartTime><FileName>bend.bap</FileName><Speed>fast</Speed></PredefinedAnimation>
<GestureAction><StartTime>autosynch</StartTime><Name>wave</Name></GestureAction>
</BodyAnimationTrack></ABML></BA></AML>)";

Compilation compile_variant(const std::string& script) {
  return Stage()
      .with("assets/clips/old/bend.bap", constant_bap({Bap::l_knee_flexion}, {-10}, 3))
      .compile(script);
}

TEST(TypedInput, GivesTheSameProgramAsTheCleanForm) {
  const std::string expected = cue_table(*compile_variant(clean_script).program);
  const std::string latin1 = replaced(clean_script, "é", "\xE9");
  std::string utf16;
  for (const char c : latin1) (utf16 += '\0') += c;
  for (
      const std::string& variant :
      {"\xEF\xBB\xBF" + clean_script, "\xFE\xFF" + utf16, utf16,
       R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin1,
       R"(<!DOCTYPE AML SYSTEM "absent.dtd">)" + clean_script, replaced(clean_script, "\n", "\r\n"),
       replaced(clean_script, "\n", "\r"),
       replaced(replaced(replaced(clean_script, "fast", "FAST"), "autosynch", "AutoSynch"), ">wave<",
                ">Wave<"),
       replaced(clean_script, "bend.bap", "\xC2\xA0“bend.bap” "),
       replaced(clean_script, ">1.5<", "> '00:01:500' <"),
       replaced(clean_script, "clips/old", R"(.\clips\old\)"),
       replaced(clean_script, "BAPLibPath", "BALibPath"),
       replaced(clean_script, "bend.bap", "<![CDATA[bend]]><!-- c -->&#46;bap"),
       replaced(
           clean_script, "<AML ",
           R"(<AML xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="aml.xsd" )")}) {
    const Compilation compilation = compile_variant(variant);
    ASSERT_EQ(codes_of(compilation), "") << variant;
    EXPECT_EQ(cue_table(*compilation.program), expected) << variant;
  }
  EXPECT_EQ(cue_table(*compile_variant(replaced(clean_script, "1.5", "1,5")).program), expected);
}

TEST(Files, AreSoughtInLibraryPathsThenBesideTheScriptThenInIncludeFolders) {
  Stage stage;
  stage.options.include_folders = {"extra"};
  const std::string script =
      aml(body("<Settings><BAPLibPath>lib</BAPLibPath></Settings>" + track(clip("wave.bap"))));
  EXPECT_EQ(codes_of(stage.compile(script)), "library-fallback");
  int seconds = 0;
  for (const char* path : {"extra/wave.bap", "wave.bap", "lib/wave.bap"}) {
    stage.with(path, constant_bap({Bap::l_elbow_flexion}, {10}, ++seconds));
    EXPECT_EQ(stage.program(script).duration, from_seconds(seconds)) << path;
  }
}

TEST(Files, MapPathReplacesAnOldMachinesFolders) {
  Stage stage;
  stage.with(real_path("here") / "x/a.bap", constant_bap({Bap::l_elbow_flexion}, {10}, 4))
      .options.path_maps = {{R"(c:\Clips\)", "here"}};
  EXPECT_EQ(stage.program(aml(body(track(clip(R"(C:\clips\x\a.bap)"))))).duration, from_seconds(4));
}

TEST(Files, PartsComeFromInputFilesAndCompileAlone) {
  Stage stage;
  stage.with("parts/b.abml", tag("ABML", track(wait("${long}"))))
      .with("parts/f.afml", "<AFML><Settings><Duration>4</Duration></Settings></AFML>");
  const Program program =
      stage.program(R"(<AML root_path="parts" body_id="ana"><Param name="long" default="2"/>
      <FA input_file="f.afml"/><BA start_time="3" input_file="b.abml"/><BA input_file="none"/></AML>)");
  EXPECT_EQ(program.duration, from_seconds(5));
  EXPECT_EQ(program.actors[0].id, "ana");
  EXPECT_EQ(program.actors[0].cues.at(0).reason.file, "parts/b.abml");
  EXPECT_EQ(stage.compile_file("parts/f.afml").program->duration, from_seconds(4));
}

TEST(Parameters, AreTextAndNeverMarkup) {
  Stage stage;
  stage.options.defines = {{"who", "<b> & ${x}"}, {"spare", "1"}};
  const Compilation compilation =
      stage.compile(R"(<AML><Param name="who" default="you"/><Param name="at" default="2"/>
      <FA><TTS start_time="${at}s"><Text>Hi ${who} <mark name="m"/>$${who}</Text></TTS></FA></AML>)");
  ASSERT_EQ(codes_of(compilation), "");
  const Cue& cue = compilation.program->actors[0].cues.at(0);
  EXPECT_EQ(cue.start, from_seconds(2));
  EXPECT_EQ(std::get<SpeechAction>(cue.action).request->text, "Hi <b> & ${x} ${who}");
  EXPECT_EQ(std::get<SpeechAction>(cue.action).marks.at(0).time, from_seconds(2));
  EXPECT_EQ(compilation.unused_defines, std::vector<std::string>{"spare"});
}

TEST(DamagedInput, IsEitherReportedOrPerformed) {
  const std::string sample = read_file(source_folder() / "samples/welcome.aml");
  std::mt19937 random(1);
  int performed = 0;
  for (int round = 0; round < 300; ++round) {
    std::string script = sample;
    const std::size_t at = random() % script.size();
    const std::string piece = sample.substr(random() % sample.size(), random() % 30);
    script.replace(at, round % 3 == 0 ? 0 : random() % 12, round % 3 == 1 ? "" : piece);
    Compilation compilation = Stage().compile(script);
    EXPECT_EQ(compilation.program.has_value(), count(compilation.diagnostics, Severity::error) == 0);
    if (!compilation.program) continue;
    const Performance performance(std::move(*compilation.program));
    for (const float value : performance.pose_at(0, performance.program().duration / 2).body)
      ASSERT_TRUE(std::isfinite(value)) << script;
    ++performed;
  }
  EXPECT_GT(performed, 10);
}

}  // namespace
}  // namespace troupe::testing
