#include "compiler/source/printing.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"
#include "tests/support/tone_file.h"

namespace troupe::testing {
namespace {

/// A script with one mistake, the code that it must get, and the text that must be underlined.
struct Mistake {
  std::string code;
  std::string marked;
  std::string script;
};

std::string in_track(const std::string& actions) { return aml(body(track(actions))); }
std::string at_time(std::string_view time) {
  return in_track(wait("1", tag("StartTime", time), R"(id="w")"));
}
std::string saying(std::string_view text, std::string_view attributes = "") {
  return aml(tag("FA", tag("TTS", tag("Text", text), attributes)));
}

std::vector<Mistake> markup_mistakes() {
  std::string deep;
  for (int i = 0; i < 65; ++i) deep += "<AML>";
  return {
      {"xml-syntax", "", ""},
      {"xml-syntax", "x", "<AML name=x/>"},
      {"xml-syntax", "<!", "<AML><!-- open"},
      {"xml-syntax", "<", saying("1 < 2")},
      {"xml-syntax", "name", R"(<AML name="a" name="b"/>)"},
      {"bad-character", "?", "<AML name=\"caf\xE9\"/>"},
      {"code-fence", "```xml", "```xml\n<AML/>\n```\n"},
      {"curly-quotes", "“a”", "<AML name=“a”/>"},
      {"bad-end-tag", "\\", "<AML><\\AML>"},
      {"bad-end-tag", "Ba", "<AML><BA></Ba></AML>"},
      {"bad-end-tag", "<Duration>", in_track("<WaitingAction><Duration>1<Duration></WaitingAction>")},
      {"unclosed-element", "XCoor", in_track("<FacingAction><XCoor>1<ZCoor>2</ZCoor></FacingAction>")},
      {"unclosed-element", "WaitingAction", in_track("<WaitingAction><Duration>1</Duration>" + wait("2"))},
      {"bare-ampersand", "&", saying("salt & pepper")},
      {"entity-declaration", "<!ENTITY", R"(<!DOCTYPE AML [<!ENTITY a "b">]><AML/>)"},
      {"limit-exceeded", "AML", deep},
      {"unknown-language", "html", "<html/>"},
      {"unknown-element", "Duraton", in_track("<WaitingAction><Duraton>1</Duraton></WaitingAction>")},
      {"unknown-element", "Dance", in_track("<Dance><Duration>1</Duration></Dance>")},
      {"unknown-attribute", "Name", R"(<AML Name="a"/>)"},
      {"missing-element", "WaitingAction", in_track("<WaitingAction/>")},
      {"missing-element", "FacingAction", in_track("<FacingAction><XCoor>1</XCoor></FacingAction>")},
      {"unknown-element", "WalkAction",
       in_track("<WalkAction><ControlPoint><XCoor>1</XCoor><ZCoor>1</ZCoor></ControlPoint></WalkAction>")},
      {"unknown-element", "TTS", "<AML><TTS><Text>a</Text></TTS></AML>"},
      {"unknown-attribute", "name", in_track(R"(<GestureAction name="wave"/>)")},
      {"unexpected-text", "Hello", "<AML><FA><TTS>Hello</TTS></FA></AML>"},
      {"missing-attribute", "mark", saying("a <mark/> b")},
      {"duplicate-element", "Speed", in_track(walk({{0, 1}}, "<Speed>1</Speed><Speed>2</Speed>"))},
      {"unexpected-text", "hello", "<AML>hello</AML>"},
      {"unset-parameter", "${who}", saying("Hello ${who}")},
      {"schema-violation", "StartTime",
       at_time("1 +\xC2\xA0"
               "2")},
  };
}

std::vector<Mistake> value_mistakes() {
  return {
      {"bad-value", "fsat", in_track(walk({{0, 1}}, "<Speed>fsat</Speed>"))},
      {"bad-value", "0", in_track(walk({{0, 1}}, "<Speed>0</Speed>"))},
      {"bad-value", "NaN", in_track(clip("a.bap", "<Intensity>NaN</Intensity>"))},
      {"bad-value", "-1", in_track(clip("a.bap", "<Priority>-1</Priority>"))},
      {"bad-value", "241", aml(body("<Settings><Fps>241</Fps></Settings>"))},
      {"bad-value", "a.mp3", saying("a", R"(output_wav="a.mp3")")},
      {"decimal-comma", "1,5", in_track(wait("1,5"))},
      {"conflicting-values", "b.abml", R"(<AML><BA input_file="b.abml"><ABML/></BA></AML>)"},
      {"bad-time", "-2", in_track(wait("-2"))},
      {"bad-time", "25h", in_track(wait("25h"))},
      {"bad-time", "autoaftr", at_time("autoaftr")},
      {"bad-time", "*", at_time("2 * 3")},
      {"ambiguous-time", "00:02:5", at_time("00:02:5")},
      {"ambiguous-time", "00:01:30", in_track(wait("00:01:30"))},
      {"bad-mask", "0 1 0", in_track("<Mask>0 1 0</Mask>")},
      {"bad-mask", "rigth_arm", in_track("<Mask>head rigth_arm</Mask>")},
      {"missing-file", "none.bap", in_track(clip("none.bap"))},
      {"file-name-case", "A.bap", in_track(clip("A.bap"))},
      {"library-fallback", "wave.bap", in_track(clip("wave.bap"))},
      {"malformed-file", "0 x", in_track(clip("bad.bap"))},
      {"clip-frame-count", "3.1 test 1 5", in_track(clip("miscounted.bap"))},
      {"clip-dialect", "3.2 test 1 2", in_track(clip("unsure.bap"))},
      {"unusable-rig", "head = Nose", aml(R"(<Figure avatar="tin.gltf" bones="wrong.bones"/>)")},
      {"avatar-content", "", aml(R"(<Figure avatar="wire.gltf"/>)")},
      {"still-lips", "TTS", aml(R"(<Figure avatar="mute.gltf"/><FA><TTS><Text>Hi</Text></TTS></FA>)")},
      {"clip-content", "0 9999", aml(face("<SpeechTrack><FileName>wild.fap</FileName></SpeechTrack>"))},
      {"unknown-phone", "zzz 80", aml(face("<SpeechTrack><FileName>odd.pho</FileName></SpeechTrack>"))},
      {"recording-mismatch", "silent.wav", saying("a", R"(audio="silent.wav")")},
      {"unknown-gesture", "wvae", in_track("<GestureAction><Name>wvae</Name></GestureAction>")},
      {"unknown-expression", "smlie", saying(R"(<emotion name="smlie"/>a)")},
      {"unknown-target", "ben", in_track("<GazeAction><Target>ben</Target></GazeAction>")},
      {"unknown-voice", "zorro", saying("a", R"(voice="zorro")")},
      {"unspeakable-text", "Text", saying("")},
      {"speech-failed", "crash", saying("crash")},
      {"tags-in-plain-text", "break", saying("a<break/>b", R"(mode="plain")")},
  };
}

std::vector<Mistake> timing_mistakes() {
  const std::string strong = "<Priority>2</Priority>";
  return {
      {"duplicate-id", "a", in_track(wait("1", "", R"(id="a")") + wait("1", "", R"(id="a")"))},
      {"duplicate-id", "end", saying(R"(a <mark name="end"/>b)")},
      {"unknown-id", "W", at_time("W.end")},
      {"unknown-point", "strok",
       in_track(wait("1", "", R"(id="a")") + wait("1", "<StartTime>a.strok</StartTime>"))},
      {"timing-cycle", "w.end", at_time("w.end")},
      {"negative-start", "-1s", in_track(wait("0.5", "<StartTime>-1s</StartTime>") + wait("1"))},
      {"limit-exceeded", "WaitingAction", in_track(wait("20h") + wait("20h"))},
      {"overlapping-speech", "0.2",
       aml(R"(<FA><TTS><Text>a</Text></TTS><TTS start_time="0.2"><Text>b</Text></TTS></FA>)")},
      {"travel-conflict", "WalkingAction",
       in_track(walk({{0, 5}}) + walk({{1, 1}}, "<StartTime>1</StartTime>"))},
      {"already-there", "StandingAction", in_track("<StandingAction/>")},
      {"hidden-cue", "PredefinedAnimation",
       in_track(clip("a.bap") + clip("a.bap", "<StartTime>0</StartTime>" + strong))},
      {"empty-mask", "PredefinedAnimation", in_track("<Mask>legs</Mask>" + clip("a.bap"))},
      {"hidden-cue", "WalkingAction",
       in_track(walk({{0, 5}}, strong) + walk({{1, 1}}, "<StartTime>1</StartTime>"))},
      {"hidden-cue", "GestureAction",
       in_track(tag("PostureAction", "<Name>arms_crossed</Name>" + strong) + wait("3") +
                "<GestureAction><Name>wave</Name></GestureAction>")},
      {"hidden-cue", "GestureAction",
       in_track(
           "<Mask>head right_arm</Mask><GestureAction><Name>offer</Name><Hand>left</Hand></GestureAction>")},
      {"cut-cue", "WalkingAction",
       in_track(walk({{0, 5}}) + aimed("PointingAction", {0, 1, -3}, "<StartTime>1</StartTime>" + strong))},
      {"cut-cue", "WaitingAction",
       aml(body("<Settings><Duration>1</Duration></Settings>" + track(wait("2"))))},
      // Starting before the clip's leap, the walk is short; starting after it, the walk is long.
      {"timing-unsettled", "WalkingAction",
       in_track(clip("leap.bap") + walk({{0, 1}}, R"(<StartTime at="end">12</StartTime>)"))},
  };
}

std::vector<Mistake> all_mistakes() {
  std::vector<Mistake> all = markup_mistakes();
  for (const auto& more : {value_mistakes(), timing_mistakes()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

Compilation compile_with_clips(const std::string& script) {
  const std::string good = constant_bap({Bap::l_elbow_flexion}, {10});
  const std::string frames = good.substr(good.find('\n'));
  std::string fap_mask = "0 0 1";
  for (int i = 3; i < 68; ++i) fap_mask += " 0";
  std::vector<std::vector<double>> leap(8, {0});
  leap.push_back({-9});
  Stage stage;
  const std::string tin = read_file(source_folder() / "samples/assets/tin.gltf");
  stage.with("tin.gltf", tin).with("wrong.bones", "head = Nose");
  stage.with("wire.gltf", std::string(tin).insert(tin.find(R"("material": 3)"), R"("mode": 1, )"));
  stage.with("mute.gltf", std::string(tin).replace(tin.find("jawOpen"), 3, "lid"));
  stage.with("odd.pho", "a 80\nzzz 80\n").with("silent.wav", tone_file(1, 0, 0));
  stage.with("a.bap", good)
      .with("miscounted.bap", "3.1 test 1 5" + frames)
      .with("unsure.bap", "3.2 test 1 2" + frames);
  stage.with("bad.bap", good.substr(0, good.find("\n0 17453")) + "\n0 x\n")
      .with("wild.fap", "2.1 w 25 1\n" + fap_mask + "\n0 9999\n");
  return stage.with("leap.bap", bap_text({Bap::root_frontal}, leap, 1)).compile(script);
}

TEST(Diagnostics, OneMistakeGivesOneMessageAtItsPlace) {
  for (const Mistake& mistake : all_mistakes()) {
    const Compilation compilation = compile_with_clips(mistake.script);
    SCOPED_TRACE(mistake.script + "\n" + diagnostics_text(compilation.diagnostics));
    EXPECT_EQ(codes_of(compilation), mistake.code);
    if (compilation.diagnostics.empty()) continue;
    const Diagnostic& first = compilation.diagnostics.front();
    EXPECT_EQ(first.location.marked, mistake.marked);
    EXPECT_EQ(compilation.program.has_value(), info_of(first.code).severity == Severity::warning);
  }
}

TEST(Diagnostics, ACertainFixMendsTheScript) {
  int mended = 0;
  for (const Mistake& mistake : all_mistakes()) {
    const Compilation compilation = compile_with_clips(mistake.script);
    if (compilation.diagnostics.empty() || compilation.diagnostics[0].fixes.empty() ||
        !compilation.diagnostics[0].fixes[0].certain)
      continue;
    std::string script = mistake.script;
    for (const Edit& edit : compilation.diagnostics[0].fixes[0].edits | std::views::reverse)
      script.replace(edit.offset, edit.length, edit.text);
    EXPECT_EQ(codes_of(compile_with_clips(script)).find(mistake.code), std::string::npos) << script;
    ++mended;
  }
  EXPECT_GE(mended, 10);
}

TEST(Diagnostics, OneRunReportsMistakesOfEveryStage) {
  const Compilation compilation = Stage().compile(R"(<AML nmae="x">
    <FA><TTS><Text>a & b</Text></TTS><TTS start_time="0.1"><Text>c</Text></TTS></FA>
    <BA><ABML><BodyAnimationTrack>
      <PredefinedAnimation><FileName>gone.bap</FileName></PredefinedAnimation>
      <WaitingAction id="a"><StartTime>c.end</StartTime><Duration>1</Duration></WaitingAction>
      <WaitingAction id="b"><Duration>1</Duration></WaitingAction>
      <WaitingAction id="c"><StartTime>b.start</StartTime><Duration>1</Duration></WaitingAction>
    </BodyAnimationTrack></ABML></BA></AML>)");
  ASSERT_EQ(codes_of(compilation),
            "unknown-attribute bare-ampersand overlapping-speech missing-file timing-cycle");
  const Diagnostic& cycle = compilation.diagnostics.back();
  ASSERT_EQ(cycle.notes.size(), 2U) << "every link is shown";
  EXPECT_EQ(std::vector({cycle.location.begin.line, cycle.notes[0].location.begin.line,
                         cycle.notes[1].location.begin.line}),
            std::vector({5, 7, 6}));
}

TEST(Diagnostics, ColumnsCountCodePointsAndOffsetsCountTheFilesBytes) {
  const std::u16string wide = u"\uFEFF<AML name=\"é😀\"\r\n\tface_id=\"ü\" Body_id=\"b\"/>";
  const Compilation compilation =
      Stage().compile(std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size()));
  ASSERT_EQ(codes_of(compilation), "unknown-attribute");
  const Diagnostic& found = compilation.diagnostics[0];
  EXPECT_EQ(std::vector({found.location.begin.line, found.location.begin.column, found.location.end.column}),
            std::vector({2, 14, 21}));
  EXPECT_EQ(found.fixes.at(0).edits.at(0).offset, 2 * wide.find(u"Body_id"));
  EXPECT_EQ(found.fixes.at(0).edits.at(0).length, 14U);
}

TEST(Diagnostics, TextShowsThePlaceTheCodeAndTheSource) {
  EXPECT_EQ(diagnostics_text(Stage().compile("<AML>\n  <BA strat_time=\"1\"/>\n</AML>").diagnostics),
            "main.aml:2:7: error: <BA> has no attribute 'strat_time'; did you mean 'start_time'? "
            "[unknown-attribute]\n"
            "    2 |   <BA strat_time=\"1\"/>\n"
            "      |       ^~~~~~~~~~\n");
}

}  // namespace
}  // namespace troupe::testing
