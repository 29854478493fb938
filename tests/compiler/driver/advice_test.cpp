#include <gmock/gmock.h>
#include <set>

#include "compiler/driver/vocabulary.h"
#include "compiler/source/printing.h"
#include "runtime/base/text.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

std::string line_by(std::string_view actor, std::string_view text, const std::string& more = "") {
  return tag("Line", text, "by='" + std::string(actor) + "' " + more) + "\n";
}

std::string talk(const std::string& lines, const std::string& more = "") {
  return "<Scene>\n<Actor id='ana'/><Actor id='ben'/>\n<Dialogue>\n" + lines + "</Dialogue>" + more +
         "</Scene>";
}

std::string advice_for(const std::string& script) {
  return diagnostics_text(Stage().compile(script).diagnostics);
}

/// After the one fix of its one diagnostic.
std::string after_fix(std::string script) {
  const std::vector<Diagnostic> found = Stage().compile(script).diagnostics;
  if (found.size() != 1 || found[0].fixes.size() != 1) return diagnostics_text(found);
  for (const Edit& edit : found[0].fixes[0].edits | std::views::reverse)
    script.replace(edit.offset, edit.length, edit.text);
  return script;
}

TEST(Advice, ASynonymIsOfferedTheLibrarysName) {
  const auto making = [](const std::string& name) {
    return talk(line_by("ana", "a b <gesture name='" + name + "'/>c"));
  };
  for (const auto& [typed, meant] : {std::pair("shake_head", "no"),
                                     {"Thumbs-Up", "good"},
                                     {"clap", "applause"},
                                     {"point", "you"},
                                     {"angry", "anger"},
                                     {"come here", "come_here"}})
    EXPECT_EQ(after_fix(making(typed)), making(meant));
  EXPECT_THAT(advice_for(making("point")), HasSubstr("<PointingAction>"));
  EXPECT_THAT(advice_for(making("angry")), HasSubstr(R"(<emotion name="angry"/>)"));
  EXPECT_EQ(after_fix(talk(line_by("ana", "a", "emotion='scared'"))),
            talk(line_by("ana", "a", "emotion='fear'")));
  EXPECT_EQ(after_fix(talk(line_by("ana", "a", "voice='sltt'"))), talk(line_by("ana", "a", "voice='slt'")));
}

TEST(Advice, AValueInAnotherUnitIsOfferedTheRightOne) {
  for (const auto& [typed, meant] :
       {std::pair("<emotion name='sad' intensity='80'/>", "<emotion name='sad' intensity='0.8'/>"),
        {"<break time='500'/>", "<break time='500ms'/>"}})
    EXPECT_EQ(after_fix(talk(line_by("ana", typed + std::string("a")))),
              talk(line_by("ana", meant + std::string("a"))));
  EXPECT_EQ(advice_for(talk(line_by("ana", "<emotion name='sad' intensity='2'/>a <break time='60s'/>b"))),
            "");
}

TEST(Advice, MarkupOfAnotherShapeIsToldItsOwn) {
  const auto acting = [](const char* action) {
    return aml(body(track(tag(action, tag("Target", "1 0 0")))));
  };
  EXPECT_EQ(after_fix(acting("TurnAction")), acting("FacingAction"));
  EXPECT_EQ(after_fix(acting("LookAction")), acting("GazeAction"));
  EXPECT_THAT(advice_for(aml(body(track("<GestureAction name='wave'/>")))), HasSubstr("<Name>wave</Name>"));
  EXPECT_THAT(advice_for(aml("<FA><TTS>Hello</TTS></FA>")), HasSubstr("put the words in <Text>"));
  EXPECT_THAT(advice_for(talk(line_by("ana", "<emotion name='sad'>a</emotion> b"))),
              HasSubstr("<emotion .../>"));
}

TEST(Advice, EverySynonymLeadsToTheLibraryAndIsGivenOnce) {
  const Stage stage;
  const MetronomeVoices voices;
  const Compiler compiler(stage.options, stage.files(), voices);
  std::map<std::string_view, std::set<std::string>> library;
  for (const std::string_view kind : {"gestures", "expressions", "sets"}) {
    for (const Word& word : words_of_kind(kind, compiler, stage.files()).words)
      library[kind].insert(word.name);
  }
  const std::string table = read_file(source_folder() / "stdlib/synonyms.txt");
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (DataLines lines(table); const std::optional<TextLine> line = lines.next();) {
    const std::vector<std::string_view> words = split_words(line->text.substr(0, line->text.find('=')));
    const std::string text(trim(line->text.substr(line->text.find('=') + 1)));
    const auto names = library.find(words[0]);
    for (const std::string_view word : std::span(words).subspan(1)) {
      EXPECT_TRUE(seen.emplace(words[0], word).second) << word;
      EXPECT_FALSE(names != library.end() && names->second.contains(std::string(word))) << word;
    }
    EXPECT_TRUE(names == library.end() || names->second.contains(text)) << text;
    if (words[0] == "directions" && text != "-") {
      EXPECT_EQ(advice_for(talk(line_by("ana", "a b " + text + "c"))), "");
    }
  }
}

TEST(Advice, AStageDirectionIsOfferedItsTag) {
  for (const auto& [typed, meant] :
       {std::pair("(laughs) No.", R"(<laugh/> No.)"),
        {"Well <break/>*sighs* no.", R"(Well <break/><gesture name="sigh"/> no.)"},
        {"No. **She smiles** Yes.", R"(No. <emotion name="smile"/> Yes.)"},
        {"No [door slams] more.", "No  more."},
        {"(to Ben) No.", " No."}})
    EXPECT_EQ(after_fix(talk(line_by("ana", typed))), talk(line_by("ana", meant)));
  for (const char* spoken :
       {"It is big (or so they say).", "I *really* mean it.", "See note [12].", "2 * 3 * 4", "(a) First."})
    EXPECT_EQ(advice_for(talk(line_by("ana", spoken))), "");
}

TEST(Advice, TextInAnotherLanguageNeedsItsLang) {
  const auto german = [](const std::string& lang) {
    return talk("<Line" + lang + " by='ana'>Guten Morgen!</Line><Line" + lang +
                " by='ben'>Wie geht es dir?</Line>");
  };
  EXPECT_EQ(after_fix(german("")), german(R"( lang="de")"));
  EXPECT_THAT(advice_for(talk(line_by("ana", "Bonjour, je suis Ana."))), HasSubstr("French"));
  for (const std::string& meant :
       {german(" lang='de'"), german(" lang='en'"), german(" voice='slt'"),
        talk(line_by("ana", "The Germans say guten Morgen.")), talk(line_by("ana", "Hallo! Die, war, die."))})
    EXPECT_EQ(advice_for(meant), "");
}

TEST(Advice, AWrongNameHasOneMessageAndOneFixForAllItsUses) {
  const auto scene = [](const std::string& actor, const std::string& id) {
    return talk(
        line_by("ben", "a", "id='hello' to='" + actor + "'") + line_by(actor, "b", "start='" + id + ".end'"),
        "<Shot on='" + actor + "' start='" + id + ".start'/>");
  };
  EXPECT_EQ(after_fix(scene("anna", "hello")), scene("ana", "hello"));
  EXPECT_EQ(after_fix(scene("ana", "helo")), scene("ana", "hello"));
  EXPECT_THAT(advice_for(scene("anna", "hello")), HasSubstr("main.aml:2:12: note: 'ana' is declared here"));
  EXPECT_THAT(advice_for(scene("ana", "ben")), HasSubstr("that is an actor"));
}

TEST(Advice, WhatAnErrorLeftOutIsNotMissedAgain) {
  const std::string shot = "<Shot start='w.end'/>";
  const std::string walker =
      "<AML body_id='a'>" + body(track(tag("WalkingAction", tag("Target", "counter")))) + "</AML>";
  for (const auto& [content, code] : std::vector<std::pair<std::string, std::string>>{
           {"<Set name='kitchen'/><Actor id='a' at='door'/><Actor id='b' sit='sofa'/>" + walker,
            "unknown-place"},
           {"<Set file='gone.glb'/><Actor id='a' at='door'/>" + walker, "missing-file"},
           {"<Actor id='a'/><Script actor='a' file='gone.aml'/>" + shot, "missing-file"},
           {"<Actor id='a'/><Dance id='w'/>" + shot, "unknown-element"},
           {"<Actor id='a'/><AML body_id='zoe'>" + body(track(wait("1", "", "id='w'"))) + "</AML>" + shot,
            "unknown-actor"},
           {"<Actor/><Dialogue><Line by='ana'>a</Line></Dialogue>", "missing-attribute"}})
    EXPECT_EQ(codes_of(Stage().compile(tag("Scene", content))), code) << content;
}

TEST(Advice, ANegativeStartShowsItsChain) {
  EXPECT_THAT(
      advice_for(
          aml(body(track(wait("1", "", "id='a'") + wait("2", "<StartTime>a.end + 0.5</StartTime>", "id='b'") +
                         wait("1", "<StartTime>b.end - 4</StartTime>", "id='c'"))))),
      ::testing::AllOf(
          HasSubstr("the wait 'c' would start at -0.5s"),
          HasSubstr("the start of the wait 'c' is 4s before the end of the wait 'b', which is at 3.5s"),
          HasSubstr("the start of the wait 'b' is 0.5s after the end of the wait 'a', which is at 1s")));
}

TEST(Advice, AMaskThatSelectsNothingNamesWhatIsNeeded) {
  const auto masked = [](const std::string& mask, const std::string& actions) {
    return aml(body(track(tag("Mask", mask) + actions)));
  };
  const std::string wave = tag("GestureAction", tag("Name", "wave"));
  EXPECT_EQ(codes_of(Stage().compile(masked(std::string(186, '0'), wave + wave + walk({{0, 1}})))),
            "empty-mask");
  EXPECT_THAT(advice_for(masked("legs", wave)), HasSubstr("add right_arm to the mask"));
  EXPECT_THAT(advice_for(masked("arms", walk({{0, 1}}))), HasSubstr("add travel to the mask"));
  EXPECT_THAT(advice_for(masked("legs", tag("PostureAction", tag("Name", "arms_crossed")))),
              HasSubstr("[empty-mask]"));
  EXPECT_EQ(advice_for(masked("legs", wait("1"))), "");
}

TEST(Advice, UnusedNamesAreReportedOnRequestWhereThereIsNoError) {
  Stage checking;
  checking.options.reports_unused = true;
  const std::string unused =
      talk(line_by("ana", "a", "id='spare'") + line_by("ben", "b <mark name='m'/>c", "id='used'"),
           "<Param name='p' default='1'/><Shot start='used.start'/>");
  const Compilation found = checking.compile(unused);
  ASSERT_EQ(codes_of(found), "unused-id unused-id unused-parameter");
  EXPECT_EQ(found.diagnostics[0].fixes.at(0).edits.at(0).length, std::string(" id='spare'").size());
  EXPECT_EQ(found.diagnostics[1].location.marked, "m");
  EXPECT_EQ(advice_for(unused), "");
  EXPECT_EQ(codes_of(checking.compile(talk(line_by("zoe", "a", "id='spare'")))), "unknown-actor");
  checking.with("shared.aml", aml(body(track(wait("1", "", "id='w'")))));
  checking.with("a.bml",
                "<bml id='b' xmlns='http://www.bml-initiative.org/bml/bml-1.0'><wait id='v'/></bml>");
  EXPECT_EQ(codes_of(checking.compile(
                talk("",
                     "<Prop id='desk' kind='table' x='3'/><Script actor='ana' file='shared.aml'/>"
                     "<Script actor='ben' file='a.bml'/>"))),
            "");
}

}  // namespace
}  // namespace troupe::testing
