#include "compiler/editor/completion.h"
#include "compiler/editor/hover.h"
#include "compiler/editor/names.h"
#include "tests/compiler/editor/bench.h"

namespace troupe::editor {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

class Asking : public Bench {
 protected:
  std::vector<std::string> offers(std::string text, const Path& name = "a.scene") {
    std::vector<std::string> labels;
    for (const CompletionItem& item : completions_at(ask(name, std::move(text))))
      labels.push_back(item.label);
    return labels;
  }

  /// The text once that offer is taken.
  std::string taking(const std::string& label, std::string text) {
    const Query query = ask("a.scene", std::move(text));
    for (const CompletionItem& item : completions_at(query)) {
      if (item.label != label) continue;
      return std::string(query.text())
          .replace(item.replaced.begin, item.replaced.end - item.replaced.begin,
                   item.snippet.empty() ? item.text : item.snippet);
    }
    return "not offered";
  }

  std::string hovering(std::string text, const Path& name = "a.scene") {
    const std::optional<Hover> hover = hover_at(ask(name, std::move(text)));
    return hover ? hover_text(*hover, false) : "";
  }

  const std::string cast =
      R"(<Scene><Param name="who" default="Ben"/><Set name="shop"/><Prop id="stool" kind="chair"/>
    <Actor id="ana"/><Actor id="ben"/>
    <Dialogue><Line id="hi" by="ana">Hello <mark name="there"/>there</Line>)";
  const std::string block = R"(<bml id="b"><speech id="s"><text>Hi <sync id="you"/>you</text></speech>)";
};

TEST_F(Asking, ElementsAreThoseThatTheParentStillTakes) {
  EXPECT_THAT(offers("<|"), ElementsAre("Scene"));
  EXPECT_THAT(offers(in_track("<WaitingAction><|\n<StartTime>0</StartTime></WaitingAction>")),
              ElementsAre("Duration"));
  EXPECT_THAT(offers("<AML><FA><|"), ElementsAre("TTS", "AFML", "/FA"));
  EXPECT_THAT(offers(cast + R"(<Line by="ben">So <ma| long</Line>)"), Contains("mark"));
  EXPECT_THAT(offers(cast + R"(<Line by="ben">So | long</Line>)"), IsEmpty());
  EXPECT_THAT(offers(block + "<|"), IsSupersetOf({"gesture", "ext:faceFacs"}));
  EXPECT_THAT(offers("<Scene><!-- <| -->"), IsEmpty());
  EXPECT_THAT(offers("<project><|", "pom.xml"), IsEmpty());
  EXPECT_EQ(taking("Actor", "<Scene><Ac|</Scene>"), R"(<Scene><Actor id="$1"/></Scene>)");
  EXPECT_EQ(taking("Actor", R"(<Scene><Ac|r id="a"/>)"), R"(<Scene><Actor id="a"/>)");
  EXPECT_EQ(taking("Dialogue", "<Scene> Di| </Scene>"), "<Scene> <Dialogue>$0</Dialogue> </Scene>");
}

TEST_F(Asking, EndTagsCloseTheInnermostElement) {
  EXPECT_EQ(taking("FA", "<AML><FA><TTS/></|</AML>"), "<AML><FA><TTS/></FA></AML>");
  EXPECT_EQ(taking("FA", "<AML><FA></F|x>"), "<AML><FA></FA>");
}

TEST_F(Asking, AttributesAreThoseNotYetGiven) {
  EXPECT_THAT(offers(R"(<Scene><Pair a="x" | distance="1"/>)"), ElementsAre("b"));
  EXPECT_THAT(offers("<Scene><Actor id=\"a\">\n<Pair |\n</Scene>"), ElementsAre("a", "b", "distance"));
  EXPECT_THAT(offers(R"(<Scene><Pair a="x"|/>)"), IsEmpty());
  EXPECT_EQ(taking("distance", "<Scene><Pair dis|/>"), R"(<Scene><Pair distance="$1"/>)");
}

TEST_F(Asking, ValuesComeFromTheSchemaAndTheLibrary) {
  folder.write("mine.gesture", "");
  folder.write("art/a & b.png", "");
  EXPECT_THAT(offers(in_track("<GestureAction><Hand>|")), ElementsAre("left", "right", "both"));
  EXPECT_THAT(offers(in_track("<GestureAction><Name>wa|")), IsSupersetOf({"wave", "mine"}));
  EXPECT_THAT(offers(in_track("<Mask>head |</Mask>")), Contains("right_arm"));
  EXPECT_THAT(offers(cast + R"(<Line emotion="|)"), Contains("smile"));
  EXPECT_THAT(offers("<Scene><Actor voice='|'/>"), Contains("slt"));
  EXPECT_THAT(offers("<Scene><Set name=\"|\n<Actor id=\"a\"/>"), Contains("bar"));
  EXPECT_THAT(offers(block + R"(<head lexeme="|)"), Contains("NOD"));
  EXPECT_THAT(offers("<Scene><!-- troupe allow |-->"),
              AllOf(Contains("hidden-cue"), Not(Contains("bad-time"))));
  EXPECT_EQ(taking("a & b.png", R"(<Scene><Show image="art/a|"/>)"),
            R"(<Scene><Show image="art/a &#38; b.png"/>)");
}

TEST_F(Asking, NamesComeFromTheSceneItself) {
  EXPECT_THAT(offers(cast + R"(<Line by="|>Yes</Line>)"), ElementsAre("ana", "ben"));
  EXPECT_THAT(offers(cast + R"(</Dialogue><Actor at="|"/>)"), IsSupersetOf({"door", "stool"}));
  EXPECT_THAT(offers(cast + R"(</Dialogue><Actor sit="|"/>)"),
              AllOf(Contains("stool"), Not(Contains("door"))));
  EXPECT_THAT(offers(cast + R"(<Line by="ben"><gaze at="|)"),
              IsSupersetOf({"ana", "stool", "door", "camera"}));
  EXPECT_THAT(offers(cast + R"(<Line by="ben">To ${|)"), ElementsAre("who", "shop"));
  EXPECT_THAT(offers(cast + R"(<Line by="ben">To $${|)"), IsEmpty());
  EXPECT_EQ(taking("shop", "<Scene name='${s|'>"), "<Scene name='${shop}'>");
}

TEST_F(Asking, TimesTakeCuesAndThenTheirPoints) {
  EXPECT_THAT(offers(cast + R"(<Line id="own" start="|)"), ElementsAre("hi"));
  EXPECT_THAT(offers(cast + R"(<Line start="hi.| + 1s")"),
              ElementsAre("start", "ready", "stroke", "relax", "end", "word(1)", "there"));
  EXPECT_THAT(offers(cast + R"(<Line start="hi.end + 1.|)"), IsEmpty());
  EXPECT_THAT(
      offers(in_track("<WaitingAction><StartTime>|</StartTime></WaitingAction><GazeAction id='later'/>")),
      ElementsAre("later", "autoafter", "autosynch"));
  EXPECT_THAT(offers(in_track("<GazeAction><StartTime at='|")), Contains("stroke"));
  EXPECT_THAT(offers(block + R"(<gesture stroke="s:|)"), ElementsAre("start", "end", "you"));
}

TEST_F(Asking, ASceneAndItsScriptsShareTheirNames) {
  folder.write("part.abml", in_track("<WaitingAction id='pause'><Duration>1</Duration></WaitingAction>"));
  const std::string scene =
      cast + R"(</Dialogue><Script actor="ben" file="part.abml"/><Shot start="pau|se.end"/></Scene>)";
  EXPECT_THAT(offers(scene), ElementsAre("hi", "pause"));
  EXPECT_EQ(definition_at(ask("a.scene", scene)), (FileRange{uri("part.abml"), {{0, 45}, {0, 50}}}));
  project.check();
  EXPECT_THAT(offers(in_track("<TouchAction><Target>|"), "part.abml"), ElementsAre("ana", "ben"));
}

TEST_F(Asking, RulesTakeKindsAndMoves) {
  EXPECT_THAT(offers("# a\nop|", "a.rules"), Contains("opening"));
  EXPECT_THAT(offers("word big, |", "a.rules"), IsEmpty());
  EXPECT_THAT(offers("word big -> nod,\n  |", "a.rules"), IsSupersetOf({"wave", "palm_up", "face"}));
  EXPECT_THAT(offers("word big -> face |", "a.rules"), Contains("smile"));
}

TEST_F(Asking, DefinitionsAreOfActorsMarksParametersAndFiles) {
  const auto line_of = [&](const std::string& more) {
    return definition_at(ask("a.scene", cast + more)).value().range.start.line;
  };
  EXPECT_EQ(line_of("\n<Line by='b|en'/>"), 1U);
  EXPECT_EQ(line_of("\n<Line start='hi.the|re'/>"), 2U);
  EXPECT_EQ(line_of("\n<Line>${w|ho}"), 0U);
  EXPECT_THAT(definition_at(ask("a.abml", in_track("<GestureAction><Name>Wa|ve"))).value().uri,
              HasSubstr("gestures/wave.gesture"));
  EXPECT_FALSE(definition_at(ask("a.scene", cast + "<Line by='nob|ody'/>")));
}

TEST_F(Asking, HoverGivesTheSchemasDocumentation) {
  EXPECT_THAT(hovering(in_track("<Gaze|Action/>")),
              AllOf(HasSubstr("Looks at a target"), HasSubstr("Holds StartTime")));
  EXPECT_THAT(hovering(in_track("<GazeAction><Spe|ed>")),
              HasSubstr("Takes slow, normal, fast or a number from 0.01 to 100."));
  EXPECT_THAT(hovering("<Scene><Actor hei|ght='1'/>"), HasSubstr("to the crown"));
  EXPECT_THAT(hovering(block + "<gaze st|art='1'/>"), HasSubstr("[BLOCK:]ID:POINT"));
  EXPECT_THAT(hovering(block + "<ext:face|Facs/>"), HasSubstr("action unit"));
  EXPECT_EQ(hovering("<Scene><Dan|ce/>"), "");
  EXPECT_EQ(hover_text({{}, "<a>", {"", "*[b](c)"}}, true), "**\\<a>**\n\n\\*\\[b\\](c)");
}

TEST_F(Asking, HoverGivesAGesturesMeaningAndACuesTimes) {
  folder.write("mine.gesture",
               R"(<Gesture meaning="My own"><Stroke><Key duration="1"><Head bow="9"/></Key></Stroke>
    <Retraction duration="0.5"/></Gesture>)");
  EXPECT_THAT(hovering(in_track("<GestureAction><Name>wa|ve")),
              AllOf(HasSubstr("Hello or goodbye"), HasSubstr("s long")));
  EXPECT_THAT(hovering(in_track("<GestureAction><Name>mi|ne")),
              AllOf(HasSubstr("My own"), HasSubstr("1.5s long")));
  const std::string text =
      in_track(R"(<WaitingAction id="a"><StartTime>1</StartTime><Duration>2</Duration></WaitingAction>
    <WaitingAction><StartTime>a.end + 0.5s</StartTime><Duration>1</Duration></WaitingAction>)");
  const auto at = [&](std::size_t offset) {
    return hovering(std::string(text).insert(offset, "|"), "a.abml");
  };
  EXPECT_THAT(at(text.find("a\"")), HasSubstr("from 1s to 3s"));
  EXPECT_THAT(at(text.find("a.end")), HasSubstr("from 1s to 3s"));
  EXPECT_THAT(at(text.find("<WaitingAction>") + 2), HasSubstr("from 3.5s to 4.5s"));
  EXPECT_THAT(hovering(cast + "</Dialogue><Shot start='hi.the|re'/></Scene>"),
              AllOf(HasSubstr("there at"), HasSubstr("estimated")));
}

TEST_F(Asking, EveryPlaceOfEveryHalfTypedTextHasAnAnswer) {
  const std::string text =
      "<?xml?><Scene a=b 'c><!--x--><Line by='a' start=\"q.w\">\xC3\xA9${p}<></ "
      "></Line></x><![CDATA[<]]><Set/>";
  for (std::size_t length = 0; length <= text.size(); ++length) {
    const Document& document = open("a.scene", text.substr(0, length));
    for (std::size_t column = 0; column <= length + 1; ++column) {
      const Query query(project, document, {0, column});
      for (const CompletionItem& item : completions_at(query))
        ASSERT_TRUE(item.replaced.touches(query.cursor().offset) && item.replaced.end <= length);
      hover_at(query);
      definition_at(query);
    }
  }
}

}  // namespace
}  // namespace troupe::editor
