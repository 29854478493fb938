#include "compiler/driver/repair.h"

#include "compiler/source/printing.h"
#include "compiler/source/unified_diff.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"
#include "tests/support/tone_file.h"

namespace troupe::testing {
namespace {

struct Repaired {
  std::string text;
  std::string remaining;
  std::string diff;
};

Repaired repaired(const std::string& script, Stage& stage) {
  stage.with("main.aml", script);
  const MetronomeVoices voices;
  RepairedFiles view(stage.files(), [](const Path& path) { return path == "main.aml"; });
  const Compiler compiler(stage.options, view, voices);
  ScriptBatch batch({Path("main.aml")});
  batch.check(compiler);
  view.repair(batch, compiler);
  return {*view.read("main.aml", 1 << 20), codes_of(batch.compilations[0]),
          view.revisions().empty() ? "" : unified_diff(*view.revisions()[0])};
}

Repaired repaired(const std::string& script) {
  Stage stage;
  return repaired(script, stage);
}

/// `[typed|meant]` marks each place where the two forms of a script differ.
struct Slip {
  std::string code;
  std::string script;

  std::string form(bool meant) const {
    std::string text = script;
    for (std::size_t open = 0; (open = text.find('[')) != std::string::npos;) {
      const std::size_t bar = text.find('|', open);
      const std::size_t close = text.find(']', bar);
      text.replace(open, close + 1 - open,
                   meant ? text.substr(bar + 1, close - bar - 1) : text.substr(open + 1, bar - open - 1));
    }
    return text;
  }
};

std::string acting(const std::string& actions) { return aml(body(track(actions))); }
std::string staging(const std::string& lines) {
  return "<Scene><Actor id='ana'/><Actor id='ben'/><Dialogue>" + lines + "</Dialogue></Scene>";
}
std::string blocking(const std::string& behaviours) {
  return "<bml xmlns='http://www.bml-initiative.org/bml/bml-1.0' id='b'>" + behaviours + "</bml>";
}
std::string posing(const std::string& parts) {
  return "<Gesture><Stroke><Key duration='1'>" + parts + "</Key></Stroke></Gesture>";
}

std::vector<Slip> slips_of_syntax() {
  return {
      {"curly-quotes", "<AML name=[“a”|\"a\"]/>"},
      {"curly-quotes", "<AML name=[„Ana’s ‘bar’ here“|\"Ana’s ‘bar’ here\"]/>"},
      {"curly-quotes", "<AML name=[«a»|\"a\"]/>"},
      {"curly-quotes", "<AML name=\"a[”|\"] body_id=\"b\"/>"},
      {"curly-quotes", staging("<Line by=\"ana[”|\"]>Say \"hi\"</Line>")},
      {"curly-quotes", blocking("<head id=[‘h’|\"h\"] lexeme='NOD'/>")},
      {"curly-quotes", posing("<Head bow=[”5”|\"5\"]/>")},
      {"xml-syntax", "<AML name=[a|\"a\"] body_id='b'/>"},
      {"xml-syntax", "<AML><BA></BA[|>]\n</AML>"},
      {"code-fence", "[```xml\r\n|]<AML/>\r\n[```\r\n|]"},
      {"bare-ampersand", staging("<Line by='ana'>salt [&|&amp;] pepper</Line>")},
      {"bare-ampersand", blocking("<speech id='s'><text>R[&|&amp;]D</text></speech>")},
      {"bare-ampersand",
       "<Gesture meaning='a [&|&amp;] b'><Stroke><Key duration='1'><Head bow='1'/></Key></Stroke></Gesture>"},
      {"bad-end-tag", "<AML><[\\|/]AML>"},
      {"bad-end-tag", staging("<Line by='ana'>Hi<[\\|/]Line>")},
      {"bad-end-tag", blocking("<speech id='s'><text>Hi<[\\|/]text></speech>")},
      {"bad-end-tag", posing("<Head bow='5'[\\|/]>")},
      {"bad-end-tag", acting("<WaitingAction><Duration>1</[Duraton|Duration]></WaitingAction>")},
      {"bad-end-tag", acting("<WaitingAction><Duration>1<[|/]Duration></WaitingAction>")},
      {"bad-end-tag", acting("<WaitingAction><Duration>1</Duration><[|/]WaitingAction>" + wait("2"))},
      {"bad-end-tag", "<AML>\n<BA/>\n<[|/]AML>\n"},
  };
}

std::vector<Slip> slips_of_closing() {
  return {
      {"unclosed-element", acting("<FacingAction><XCoor>1[|</XCoor>] <ZCoor>2</ZCoor></FacingAction>")},
      {"unclosed-element", acting("<WaitingAction><Duration>1</Duration>[|</WaitingAction>]" + wait("2"))},
      {"unclosed-element",
       "<AML>\r\n  <FA>\r\n    <TTS><Text>a</Text></TTS>[|\r\n  </FA>]\r\n  <!-- c -->\r\n  <BA/>\r\n</AML>"},
      {"unclosed-element", "<AML>\n  <BA/>[|\n</AML>]\n"},
      {"unclosed-element", aml("<FA><TTS><Text>Hi <break/>[|</Text>]</TTS></FA>")},
      {"unclosed-element", aml("<FA><TTS><Text>Hi <break time='1'[|/]> you <break/> all</Text></TTS></FA>")},
      {"unclosed-element",
       "<AFML><ExpressionsFiles><File>smile[|</File>]\n<File>sad</File></ExpressionsFiles></AFML>"},
      {"unclosed-element",
       "<Scene><Actor id='a'[|/]>\n<Actor id='b'/><Dialogue><Line by='a' "
       "to='b'>Hi</Line></Dialogue></Scene>"},
      {"unclosed-element", staging("<Line by='ana'>Hi <break/> you[|</Line>]\n<Line by='ben'>Hi</Line>")},
      {"unclosed-element", blocking("<head id='h' lexeme='NOD'[|/]><wait id='w' duration='1'/>")},
      {"unclosed-element", posing("<Head bow='5'[|/]><Trunk lean='2'/>")},
  };
}

std::vector<Slip> slips_of_spelling() {
  return {
      {"unknown-language", "<[aml|AML]></[aml|AML]>"},
      {"unknown-language", "<[Scnee|Scene]><Actor id='a'/></[Scnee|Scene]>"},
      {"unknown-language", "<[blm|bml] xmlns='http://www.bml-initiative.org/bml/bml-1.0' id='b'/>"},
      {"unknown-language", "[|<ABML>\n]<BodyAnimationTrack/>\n<BodyAnimationTrack/>[|\n</ABML>]\n"},
      {"unknown-element",
       acting("<WaitingAction><[Duraton|Duration]>1</[Duraton|Duration]></WaitingAction>")},
      {"unknown-element", acting("<WaitingAction><[Duraton|Duration]>1</Duration></WaitingAction>")},
      {"unknown-element", staging("<[line|Line] by='ana'>Hi</[line|Line]>")},
      {"unknown-element", blocking("<[Head|head] id='h' lexeme='NOD'/>")},
      {"unknown-element", posing("<[Trunck|Trunk] lean='2'/>")},
      {"unknown-attribute", aml("<BA [strat_time|start_time]='1'/>")},
      {"unknown-attribute", staging("<Line [By|by]='ana'>Hi</Line>")},
      {"unknown-attribute", blocking("<head id='h' [lexem|lexeme]='NOD'/>")},
      {"unknown-attribute", posing("<Head [Bow|bow]='5'/>")},
      {"unknown-id", acting(wait("1", "", "id='w'") + wait("1", "<StartTime>[W|w].end</StartTime>"))},
      {"unknown-actor", staging("<Line by='[Ana|ana]'>Hi</Line>")},
      {"unknown-id", blocking("<head id='h' lexeme='NOD'/><wait id='w' start='[H|h]:end' duration='1'/>")},
      {"decimal-comma", acting(wait("1[,|.]5"))},
      {"bad-value", acting("<FacingAction><XCoor>-[\n|]1</XCoor><ZCoor>2</ZCoor></FacingAction>")},
      {"bad-value", posing("<Head bow='[−|-]5'/>")},
  };
}

TEST(Repair, OneSlipGivesOneMessageWhoseFixGivesWhatWasMeant) {
  for (const auto& slips : {slips_of_syntax(), slips_of_closing(), slips_of_spelling()}) {
    for (const Slip& slip : slips) {
      const Compilation compilation = Stage().compile(slip.form(false));
      SCOPED_TRACE(slip.script + "\n" + diagnostics_text(compilation.diagnostics));
      EXPECT_EQ(codes_of(compilation), slip.code);
      const Repaired result = repaired(slip.form(false));
      EXPECT_EQ(result.text, slip.form(true));
      EXPECT_EQ(result.remaining, "");
    }
  }
}

TEST(Repair, OffersButDoesNotMakeAFixThatIsInDoubt) {
  const std::vector<Slip> doubts = {
      {"unknown-element", acting("<TalkingAction><Target>1 0 1</Target></TalkingAction>")},
      {"unknown-element", acting("<FacingAction><ACoor>1</ACoor><ZCoor>1</ZCoor></FacingAction>")},
      {"unknown-element", acting(walk({{0, 1}}, "<Speed>1</Speed><Sped>2</Sped>"))},
      {"unknown-attribute", "<AML Name='a' name='b'/>"},
      {"unknown-actor", staging("<Line by='anna'>Hi</Line>")},
      {"unknown-actor",
       "<Scene><Actor id='ana'/><Actor id='ANA'/><Dialogue><Line by='Ana'>a</Line></Dialogue></Scene>"},
      {"bad-end-tag", acting("<FacingAction><XCoor>1</YCoor><ZCoor>1</ZCoor></FacingAction>")},
      {"unclosed-element", "<AML><FA><TTS><Text>The file ends he"},
      {"unclosed-element", staging("<Line by='ana'>The <sub alias='who'>WHO says so</Line>")},
      {"unclosed-element", blocking("<required><head id='h' lexeme='NOD'/><wait id='w' duration='1'/>")},
      {"bare-ampersand", staging("<Line by='ana'>a&nbsp;b</Line>")},
      {"bare-ampersand", staging("<Line by='ana'>a &amp b</Line>")},
      {"decimal-comma", acting(wait("1,500"))},
  };
  for (const Slip& slip : doubts) {
    const Compilation compilation = Stage().compile(slip.script);
    SCOPED_TRACE(slip.script + "\n" + diagnostics_text(compilation.diagnostics));
    EXPECT_EQ(codes_of(compilation), slip.code);
    EXPECT_TRUE(!compilation.diagnostics.empty() && !compilation.diagnostics[0].fixes.empty());
    EXPECT_EQ(repaired(slip.script).text, slip.script);
  }
}

TEST(Repair, LeavesAParameterWhoseValueIsAtFault) {
  const std::string script = aml("<Param name='t' default='1,5'/>" + body(track(wait("${t}"))));
  EXPECT_EQ(repaired(script).text, script);
}

TEST(Repair, WritesInTheFilesOwnEncoding) {
  const auto bytes = [](std::u16string_view text, bool big_endian) {
    std::string all;
    for (const char16_t unit : text) {
      const std::string pair = {static_cast<char>(unit), static_cast<char>(unit >> 8)};
      all += big_endian ? std::string(pair.rbegin(), pair.rend()) : pair;
    }
    return all;
  };
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(repaired(bytes(u"\uFEFF<AML Name=“é😀 & x”>\r\n<\\AML>", big_endian)).text,
              bytes(u"\uFEFF<AML name=\"é😀 &amp; x\">\r\n</AML>", big_endian));
  }
  EXPECT_EQ(repaired("\xEF\xBB\xBF<AML name=“é”>\r<\\AML>").text, "\xEF\xBB\xBF<AML name=\"é\">\r</AML>");
  const std::string latin1 = "<?xml version='1.0' encoding='ISO-8859-1'?>";
  EXPECT_EQ(repaired(latin1 + "<AML name=\x93\xE9\x92s\x94 Body_id='\xFC'/>").text,
            latin1 + "<AML name=\"\xE9\x92s\" body_id='\xFC'/>");
}

TEST(Repair, GoesOnPastTheErrorsThatOneRunShows) {
  std::string typed;
  std::string meant;
  for (int i = 0; i < 2500; ++i) {
    typed += "é& ";
    meant += "é&amp; ";
  }
  EXPECT_EQ(repaired("<AML name='" + typed + "'/>").text, "<AML name='" + meant + "'/>");
}

TEST(Repair, TheDiffHasThreeLinesOfContext) {
  const std::string six = "<FA/>\n<FA/>\n<FA/>\n<BA/>\n<BA/>\n<BA/>\n";
  EXPECT_EQ(repaired("<AML Name='a'>\n" + six + "<FA/>\n<BA>\n <ABML/>\n</AML>").diff,
            "--- a/main.aml\n+++ b/main.aml\n"
            "@@ -1,4 +1,4 @@\n-<AML Name='a'>\n+<AML name='a'>\n <FA/>\n <FA/>\n <FA/>\n"
            "@@ -8,4 +8,5 @@\n <FA/>\n <BA>\n  <ABML/>\n+</BA>\n </AML>\n\\ No newline at end of file\n");
}

TEST(Repair, MendsTheThesisFiguresAsPrinted) {
  const Path paper = corpus_folder().parent_path() / "papers/thesis.txt";
  if (!std::filesystem::exists(paper)) GTEST_SKIP() << "the thesis is absent";
  const std::string thesis = read_file(paper);
  const auto figure = [&](const std::string& caption, const std::string& element) {
    const std::size_t begin = thesis.rfind("<" + element, thesis.find(caption));
    return thesis.substr(begin, thesis.find("</" + element + ">", begin) + element.size() + 3 - begin);
  };
  const auto program_of = [](const std::string& printed) {
    std::string face = "2.1 speech 25 1\n0 0 1";
    for (int i = 3; i < 68; ++i) face += " 0";
    Stage stage;
    stage.with("speech1.fap", face + "\n0 10\n").with("speech1.wav", tone_file(0.04, 0, 0.04));
    stage.with("BAPFiles/charleston.bap", constant_bap({Bap::l_knee_flexion}, {-10}, 3));
    EXPECT_FALSE(stage.compile(printed).program);
    return stage.program(repaired(printed, stage).text);
  };
  const Cue smile = program_of(figure("Figure 20 An example", "ExpressionsTrack")).actors.at(0).cues.at(0);
  EXPECT_EQ(smile.start, from_seconds(0.8));
  EXPECT_EQ(std::get<ExpressionAction>(smile.action).envelope.size(), 3U);
  EXPECT_EQ(program_of(figure("Figure 21 An example", "SpeechTrack")).actors.at(0).cues.at(0).start,
            from_seconds(7.6));
  const Program dance = program_of(figure("Figure 23 ABML example", "ABML"));
  EXPECT_EQ(dance.duration, from_seconds(10));
  EXPECT_EQ(dance.actors.at(0).cues.at(1).track, "FaceAndPoint");
}

}  // namespace
}  // namespace troupe::testing
