#include <random>

#include "runtime/formats/cue_table.h"
#include "runtime/formats/program_file.h"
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

/// In these, `{...}` is a keyword or a library name, `(...)` another value, and `[...]` a single number.
const std::vector<std::string> marked_scripts = {
    R"x(<AML name="(café)"><Figure gender="{male}" age="{elder}" height="[1.7]" top_colour="{teal}"/>
<FA start_time="[0.5]"><TTS id="(s)" voice="{slt}" mode="{annotated}"><Text>Un café,
<emotion name="{happy}"/>two <gesture name="{nod}" hand="{left}"/>lines <gaze at="{camera}"/>here</Text></TTS>
<AFML><ExpressionsTrack><Expression><ExpressionName>{smile}</ExpressionName><Envelope><Point><Shape>{log}</Shape>
<Duration>[0.5]</Duration></Point></Envelope></Expression></ExpressionsTrack></AFML></FA>
<BA input_file="{none}"><ABML><BodyAnimationTrack><Mask>{upper_body
legs}</Mask><GestureAction><StartTime at="{stroke}">s.end + [2.5]s</StartTime><Name>{wave}</Name></GestureAction>
<GazeAction><StartTime>{autosynch}</StartTime><Target>{camera}</Target></GazeAction></BodyAnimationTrack>
<BodyAnimationTrack><PredefinedAnimation hold="{false}"><FileName>(clips/bend.bap)</FileName></PredefinedAnimation>
</BodyAnimationTrack></ABML></BA></AML>)x",
    R"x(<Scene name="(café)"><Set name="{bar}"/><Prop id="(p)" kind="{chair}" x="[2.5]" z="2"/>
<Actor id="(ana)" gender="{female}" lang="{en}" auto="{gaze nods}" gaze="[0.5]"/><Actor id="ben" auto="{none}"/>
<Script actor="(ben)" file="(clips/part.abml)"/>
<Dialogue start="[1.5]"><Line id="l" by="(ana)" to="(ben)" act="{Agree}" emotion="{happy}">Un café,
s'il vous plaît</Line><Line by="ben" gap="-[0.25]s">Oui</Line></Dialogue>
<Shot kind="{close}" on="(ana)" start="(l.start)"/></Scene>)x",
    R"x(<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="(b)" composition="{MERGE}">
<speech id="(s)" start="[0.5]"><text>Un café,
<sync id="(m)"/>deux</text></speech><gesture id="g" lexeme="{BEAT}" mode="{LEFT_HAND}" stroke="s:m + [0.25]"/>
<head id="h" lexeme="{NOD}" amount="[0.5]" start="(s:end)"/><gesture id="w" lexeme="{wave}" start="6"/>
<faceLexeme id="f" lexeme="{RAISE_BROWS}"/><gaze id="z" target="{camera}" influence="{HEAD}"/>
<posture id="p" start="12"><pose part="{ARMS}" lexeme="{ARMS_CROSSED}"/></posture></bml>)x",
    R"x(<Gesture category="{greeting}" meaning="(café)">
<Stroke repeats="(2)"><Key duration="[0.5]"><Hand at="{shoulder}" out="[7.5]" palm="{forward}" fingers="{up
in}" shape="{open}"/><Face expression="{happy}"/></Key></Stroke></Gesture>)x"};

/// With each marked value in turn, or with none, written by `retype`.
std::vector<std::string> retypings(const std::string& script, std::string_view marks,
                                   const std::function<std::string(std::string)>& retype) {
  const auto unmarked = [](std::string text) {
    std::erase_if(text, [](char c) { return std::string_view("{}()[]").find(c) != std::string_view::npos; });
    return text;
  };
  if (marks.empty()) return {unmarked(script)};
  std::vector<std::string> all;
  for (std::size_t at = 0; (at = script.find_first_of(marks, at)) != std::string::npos;) {
    const std::size_t end = script.find_first_of("})]", ++at);
    all.push_back(unmarked(script.substr(0, at) + retype(script.substr(at, end - at)) + script.substr(end)));
  }
  return all;
}

/// The codes, and then the compiled program.
std::string outcome_of(const std::string& script) {
  Stage stage;
  stage.with("clips/bend.bap", constant_bap({Bap::l_knee_flexion}, {-10}, 3))
      .with("clips/part.abml", tag("ABML", track(wait("1"))));
  const Compilation compilation = stage.compile(script);
  return codes_of(compilation) + (compilation.program ? write_program(*compilation.program, ".") : "");
}

void expect_as_clean(const std::string& script, const std::vector<std::string>& variants,
                     const std::string& codes = "") {
  const std::string expected = outcome_of(retypings(script, "", {}).front());
  ASSERT_TRUE(expected.starts_with('{')) << script << expected.substr(0, 80);
  for (const std::string& variant : variants) {
    const std::string outcome = outcome_of(variant);
    EXPECT_TRUE(outcome == codes + expected) << variant << "\ngives " << outcome.substr(0, outcome.find('{'));
  }
}

TEST(TypedInput, EveryLanguageTakesEachEncodingAndLineEnd) {
  for (const std::string& script : marked_scripts) {
    const std::string clean = retypings(script, "", {}).front();
    const std::string latin1 = replaced(replaced(clean, "é", "\xE9"), "î", "\xEE");
    std::string big_endian;
    std::string little_endian;
    for (const char c : latin1) {
      (big_endian += '\0') += c;
      (little_endian += c) += '\0';
    }
    expect_as_clean(
        script, {"\xEF\xBB\xBF" + clean, "\xFE\xFF" + big_endian, "\xFF\xFE" + little_endian, little_endian,
                 "<?xml version='1.0' encoding='iso-8859-1'?>" + latin1, replaced(clean, "\n", "\r\n"),
                 replaced(clean, "\n", "\r"), replaced(clean, "clips/", ".\\clips\\"),
                 replaced(replaced(clean, ".bap", ".BAP"), ".abml", ".ABML"),
                 "<!doctype x SYSTEM 'a>b.dtd' [<!-- ] <!ENTITY --><!ELEMENT x ANY>]>" + clean});
    expect_as_clean(script, {"```xml " + clean + "\n```\n", "~~~~" + clean + "~~~~"}, "code-fence");
  }
}

TEST(TypedInput, EveryLanguageTakesKeywordsAndLibraryNamesInAnyCase) {
  const auto swap_case = [](std::string text) {
    for (char& c : text) c = std::isalpha(c) != 0 ? static_cast<char>(c ^ ('a' - 'A')) : c;
    return text;
  };
  for (const std::string& script : marked_scripts) expect_as_clean(script, retypings(script, "{", swap_case));
}

TEST(TypedInput, EveryLanguageTakesSpacesAndQuotesAroundAValue) {
  for (const std::string& script : marked_scripts) {
    expect_as_clean(
        script, retypings(script, "{(", [](const std::string& text) { return "\xC2\xA0“" + text + "” \t"; }));
  }
}

TEST(TypedInput, EveryLanguageTakesADecimalCommaOrAFileNamesCaseWithAWarning) {
  for (const std::string& script : marked_scripts) {
    expect_as_clean(script,
                    retypings(script, "[", [](const std::string& text) { return replaced(text, ".", ","); }),
                    "decimal-comma");
    if (script.find("clips/") != std::string::npos)
      expect_as_clean(script, {replaced(retypings(script, "", {}).front(), "clips/", "Clips/")},
                      "file-name-case");
  }
}

TEST(TypedInput, DecimalCommasInATimingFileGetOneWarning) {
  const Compilation compilation = Stage().with("a.vis", "0 0.5 aa\n0,5 1,5 oh\n").compile_file("a.vis");
  ASSERT_EQ(codes_of(compilation), "decimal-comma");
  EXPECT_EQ(compilation.diagnostics[0].location.begin.line, 2);
  EXPECT_TRUE(compilation.program);
}

TEST(TypedInput, NothingUnknownIsSkippedInSilence) {
  for (const std::string& script : marked_scripts) {
    const std::string clean = retypings(script, "", {}).front();
    for (std::size_t at = clean.find('>'); at != std::string::npos; at = clean.find('>', at + 1)) {
      EXPECT_FALSE(outcome_of(std::string(clean).insert(at + 1, "<Zork/>")).starts_with('{'))
          << clean.substr(0, at);
      const std::size_t end = clean[at - 1] == '/' ? at - 1 : at;
      EXPECT_FALSE(outcome_of(std::string(clean).insert(end, " xmlnsx='1'")).starts_with('{'))
          << clean.substr(0, at);
    }
  }
}

TEST(Limits, AreNamedBeforeATreeIsBuilt) {
  const auto repeated = [](std::string_view piece, std::size_t count) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {aml(body(track(repeated("<StandingAction/>", 1'000'001)))), "1,000,000 cues"},
      {aml(repeated("<a/>", 4'000'000)), "4,000,000 elements and attributes"},
      {"<AML" + repeated(" a=''", 4'000'000) + "/>", "4,000,000 elements and attributes"},
      {tag("bml", repeated("<a/>", 500'000)), "500,000 elements and attributes"},
      {tag("Scene", repeated("<Actor id='a'/>", 1001)), "1,000 actors"},
      {aml(body(track(wait(repeated("0", 10'001))))), "10,000 characters"},
      {repeated("<AML>", 65), "64 deep"},
      {"<!DOCTYPE AML [<!-- ] --><!ENTITY a 'b'>]><AML/>", "entity declarations are refused"}};
  for (const auto& [script, limit] : cases) {
    const Compilation compilation = Stage().compile(script);
    ASSERT_EQ(compilation.diagnostics.size(), 1U) << limit;
    EXPECT_NE(compilation.diagnostics[0].message.find(limit), std::string::npos)
        << compilation.diagnostics[0].message;
  }
  EXPECT_EQ(codes_of(Stage().compile(aml("<!--" + repeated("<Actor/>", 1001) + "-->"))), "");
}

TEST(Limits, PlacesFarAlongALineAreExact) {
  std::u16string wide = u"\uFEFF<AML name='";
  for (int i = 0; i < 1000; ++i) wide += u"aé😀";
  wide += u"' Body_id=''/>";
  const Compilation compilation =
      Stage().compile(std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size()));
  ASSERT_EQ(codes_of(compilation), "unknown-attribute");
  EXPECT_EQ(compilation.diagnostics[0].location.begin.column, 11 + 3000 + 2 + 1);
  EXPECT_EQ(compilation.diagnostics[0].fixes.at(0).edits.at(0).offset, 2U * (1 + 11 + 4000 + 2));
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
