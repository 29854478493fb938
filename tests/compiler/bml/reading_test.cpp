#include "compiler/driver/script_search.h"
#include "tests/compiler/bml/blocks.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

struct Slip {
  std::string codes;
  std::string marked;  ///< What the first diagnostic points at.
  std::string script;
  std::string says;
};

std::string required(std::string_view content) { return block(tag("required", content)); }

std::string many_waits(int count) {
  std::string waits;
  for (int i = 0; i < count; ++i) waits += fmt::format("<wait id='w{}'/>", i);
  return waits;
}

std::vector<Slip> slips() {
  const std::string nod = "<head id='h' lexeme='NOD'/>";
  return {
      {"unknown-element", "gestrue", block("<gestrue id='g' lexeme='BEAT'/>"), "did you mean 'gesture'"},
      {"unknown-element", "BML", "<BML xmlns='http://www.bml-initiative.org/bml/bml-1.0' id='b'/>",
       "lower case"},
      {"unknown-element", "AML", block("") + "<AML/>"},
      {"unknown-element", "x:blink", required("<x:blink xmlns:x='urn:x' id='e'/>"), "required"},
      {"unknown-attribute", "strok", block("<head id='h' lexeme='NOD' strok='1'/>"), "did you mean 'stroke'"},
      {"missing-attribute", "head", block("<head lexeme='NOD'/>")},
      {"missing-element bml-dialect", "act", "<act/>"},
      {"bad-value", "LEFT_HND", block("<gesture id='g' lexeme='BEAT' mode='LEFT_HND'/>"),
       "did you mean 'LEFT_HAND'"},
      {"bad-value", "LYING", required("<postureShift id='p'><stance type='LYING'/></postureShift>")},
      {"bad-time", "h.end", block(nod + "<wait id='w' start='h.end'/>")},
      {"bad-time", "2", block(nod + "<wait id='w' start='h:stroke:2'/>")},
      {"unknown-id", "hh", block(nod + "<wait id='w' start='hh:end'/>")},
      {"unknown-id", "gone", required("<wait id='w' start='gone:h:end'/>")},
      {"unknown-point", "strok", block(nod + "<wait id='w' start='h:strok + 1'/>"), "did you mean 'stroke'"},
      {"unknown-point", "end", block("<wait id='w' start='bml:end'/>")},
      {"duplicate-id", "h", block(nod + nod)},
      {"duplicate-id", "bml", block("<wait id='bml'/>")},
      {"duplicate-id", "m", block("<speech id='s'><text><sync id='m'/>a <sync id='m'/></text></speech>")},
      {"conflicting-values", "ARMS",
       block("<posture id='p'><pose part='ARMS' lexeme='ARMS_OPEN'/><pose part='ARMS' "
             "lexeme='ARMS_AKIMBO'/></posture>")},
      {"unknown-gesture", "BAET", required("<gesture id='g' lexeme='BAET'/>"), "did you mean 'BEAT'"},
      {"unknown-expression", "RAISE_BROW", required("<faceLexeme id='f' lexeme='RAISE_BROW'/>"),
       "did you mean 'RAISE_BROWS'"},
      {"unknown-target", "door", required("<gaze id='g' target='door'/>")},
      {"timing-conflict", "speech",
       required("<speech id='s'><text>a</text></speech><speech id='t'><text>b</text></speech>")},
      {"limit-exceeded", "1e9", block("<wait id='w' start='1e9'/>")},
      {"limit-exceeded", "bml", block("<wait id='w' start='86000' duration='86000'/>"), "24 hours"},
      {"limit-exceeded", "bml", block(many_waits(1'000)), "1,000"},
      {"dropped-behaviour", "door", block("<pointing id='p' target='door'/>")},
      {"dropped-behaviour", "locomotion", block("<locomotion id='l' target='camera'/>")},
      {"dropped-behaviour", "99", block("<ext:faceFacs id='f' au='99'/>")},
      {"dropped-behaviour", "gone", block("<wait id='w' start='gone:h:end'/>")},
      {"dropped-behaviour", "gaze",
       block("<gaze id='a' start='1' end='5'/><gaze id='b' start='2' end='4'/>")},
      {"dropped-behaviour", "ben",
       block("", "id='a' characterId='ana'") + block("", "id='b' characterId='ben'")},
      {"unsupported-behaviour dropped-behaviour", "x:blink",
       block("<x:blink xmlns:x='urn:x' id='e'/><wait id='w' start='e:end'/>")},
      {"unsupported-behaviour", "x:y", block("<wait id='w' x:y='1'/>")},
      {"unsupported-behaviour", "description",
       block("<wait id='w'><description priority='1' type='t'><a/></description></wait>")},
      {"unsupported-behaviour", "STRAFE", block("<locomotion id='l' target='1 0 1' manner='STRAFE'/>")},
      {"unsupported-behaviour", "BOTH_HANDS", block("<pointing id='p' target='camera' mode='BOTH_HANDS'/>")},
      {"unsupported-behaviour", "HEAD",
       block("<posture id='p'><pose part='HEAD' lexeme='ARMS_OPEN'/></posture>")},
      {"unsupported-behaviour", "lab_shrug_7", block("<gesture id='g' lexeme='lab_shrug_7'/>"),
       "'shrug' stands in"},
      {"bml-dialect", "stroke_start", block("<gesture id='g' lexeme='BEAT' stroke_start='1'/>")},
      {"bml-dialect", "stroke-end", block(nod + "<wait id='w' start='h:stroke-end'/>")},
      {"decimal-comma", "1,5", block("<wait id='w' start='1,5'/>")},
  };
}

TEST(BmlReading, EachSlipIsNamedWhereItIs) {
  for (const Slip& slip : slips()) {
    const Compilation compilation = Stage().compile(slip.script);
    EXPECT_EQ(codes_of(compilation), slip.codes) << diagnostics_text(compilation.diagnostics);
    if (compilation.diagnostics.empty()) continue;
    EXPECT_EQ(compilation.diagnostics[0].location.marked, slip.marked) << slip.codes;
    EXPECT_THAT(compilation.diagnostics[0].message, ::testing::HasSubstr(slip.says));
  }
}

TEST(BmlReading, AFaultInTheTableIsLocated) {
  Stage stage;
  const Compilation compilation =
      stage.with(stage.options.stdlib / "bml/lexemes.txt", "# A note\nhead NOD nod\n").compile(block(""));
  ASSERT_EQ(codes_of(compilation), "malformed-file");
  EXPECT_EQ(compilation.diagnostics[0].location.begin.line, 2);
}

TEST(BmlReading, NamespacesCountAndPrefixesDoNot) {
  Stage stage;
  stage.options.defines["when"] = "2";
  const Program program = stage.program(R"(<b:bml xmlns:b='http://www.bml-initiative.org/bml/bml-1.0' id='b'>
    <faceFacs xmlns='http://www.bml-initiative.org/bml/coreextensions-1.0' id='f' au='1' side='left' start='${when}'/>
    <wait xmlns='urn:other' id='w'/></b:bml>)");
  ASSERT_EQ(program.actors[0].cues.size(), 1U);
  EXPECT_NEAR(seconds_at(program, "f", Point::start), 2, 1e-6);
}

Program in_dialect(std::string script) {
  Compilation compilation = Stage().compile(std::move(script));
  EXPECT_THAT(codes_of(compilation),
              ::testing::MatchesRegex("bml-dialect( bml-dialect| unsupported-behaviour)*"))
      << diagnostics_text(compilation.diagnostics);
  return std::move(compilation.program.value());
}

TEST(BmlReading, GretasDialect) {
  const Program program = in_dialect(R"(<fml-apml><bml character='Poppy' composition='blend'>
    <speech id='s' start='1' language='english' voice='other'><tm id='a'/>Mind the <tm id='b'/>step.
      <pitchaccent id='p' start='s:b'/></speech>
    <gesture id='g' stroke='s:b'><description type='gretabml'><reference>emblem=stop</reference></description></gesture>
    <face id='f' type='affect=fear' start='-0.5' attack='0.2'/></bml><fml/></fml-apml>)");
  EXPECT_EQ(program.actors[0].id, "Poppy");
  EXPECT_EQ(describe(cue_named(program, "s"), program.library), "\"Mind the step.\"");
  EXPECT_EQ(describe(cue_named(program, "g"), program.library), "stop");
  EXPECT_NEAR(seconds_at(program, "g", Point::stroke), 2, 1e-6);
  EXPECT_THAT(times_of(program, "f"), are_near({0, 0.2, 0.2, 1.2, 1.6}));
}

TEST(BmlReading, SmartBodysDialect) {
  const Program program = in_dialect(R"(<act><bml>
    <speech id='s' start='1'>Come <emphasis><mark name='T1'/>right</emphasis> in</speech>
    <head type='NOD' repeats='1.5' stroke='s:T1'/><face type='facs' au='12' ready='s:ready' relax='s:relax'/>
    <gaze target='camera:lens'/></bml></act>)");
  const std::vector<Cue>& cues = program.actors[0].cues;
  ASSERT_EQ(cues.size(), 4U);
  EXPECT_EQ(describe(cues[0], program.library), "\"Come right in\"");
  EXPECT_EQ(time_of(cues[1], Point::stroke), from_seconds(1.5));
  EXPECT_EQ(as_gesture(cues[1].action)->manner.repeats, 2);
  EXPECT_EQ(time_of(cues[2], Point::relax), from_seconds(2.5));
}

TEST(BmlReading, FoldersYieldOnlyTheXmlThatIsAScript) {
  const ScratchFolder folder;
  const std::vector<Path> scripts = {
      folder.write("a.xml", "<?xml version='1.0'?><!-- <html> -->" + block("")),
      folder.write("b.XML", "<!DOCTYPE act><act/>"), folder.write("c.xml", "<AML/>")};
  folder.write("pom.xml", "<project><bml/></project>");
  folder.write("empty.xml", "");
  EXPECT_EQ(*find_scripts({folder.path()}, Disk()), scripts);
}

}  // namespace
}  // namespace troupe::testing
