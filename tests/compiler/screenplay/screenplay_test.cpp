#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compiler/xml/markup.h"
#include "runtime/base/text.h"
#include "runtime/program/film.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Compilation compile_screenplay(std::string text) {
  return Stage().with("a.fountain", std::move(text)).compile_file("a.fountain");
}

std::string film_of(std::string text) {
  const Compilation compilation = compile_screenplay(std::move(text));
  EXPECT_TRUE(compilation.program) << codes_of(compilation);
  return compilation.film ? markup_of(*compilation.film) : "";
}

/// Each action as `Name value value`, once Sam and Nora have been seen in a kitchen.
std::vector<std::string> actions_of(std::string_view direction, std::string* codes = nullptr) {
  const Compilation compilation =
      compile_screenplay(fmt::format("INT. KITCHEN - DAY\n\nNORA\nHello.\n\nSAM\nHello.\n\n{}\n", direction));
  EXPECT_TRUE(compilation.program) << direction << ": " << codes_of(compilation);
  if (codes != nullptr) *codes = codes_of(compilation);
  std::vector<std::string> actions;
  if (!compilation.film) return actions;
  for (const XmlElement& beat : compilation.film->child("Scene")->child("Dialogue")->children) {
    if (beat.name == "Line") continue;
    actions.push_back(beat.name);
    for (const XmlAttribute& each : beat.attributes) actions.back() += " " + each.value.text;
  }
  return actions;
}

std::vector<std::string> lines_of(const Compilation& compilation) {
  std::vector<std::string> lines;
  for (const XmlElement& scene : compilation.film->children_named("Scene")) {
    for (const XmlElement& line : scene.child("Dialogue")->children_named("Line")) {
      std::string text = line.content.text;
      for (const XmlElement& tag : line.children | std::views::reverse)
        text.insert(tag.text_offset, tag.content.text);
      lines.push_back(fmt::to_string(fmt::join(split_words(text), " ")));
    }
  }
  return lines;
}

TEST(Screenplay, AHeadingChoosesTheSetAndTheLight) {
  const auto set_of = [](std::string_view heading) {
    return film_of(fmt::format("{}\n\nSAM\nHello.\n", heading));
  };
  EXPECT_THAT(set_of("INT. SAM'S HOUSE - KITCHEN - NIGHT"),
              HasSubstr(R"(<Set name="kitchen" light="night"/>)"));
  EXPECT_THAT(set_of("EXT. PUB - DUSK"), HasSubstr(R"(<Set name="street" light="evening"/>)"));
  EXPECT_THAT(set_of("INT. CLINIC TREATMENT ROOM - DAY #12#"),
              HasSubstr(R"(<Set name="clinic" light="day"/>)"));
  EXPECT_EQ(codes_of(compile_screenplay("INT. SUBMARINE - DAY\n\nSAM\nHello.\n")), "unknown-setting");
}

TEST(Screenplay, OnlyDialogueIsSpoken) {
  const Compilation compilation = compile_screenplay(
      "\xEF\xBB\xBFTitle: One\r\nAuthor: Two\r\n\r\n# Act\r\n\r\n= Synopsis\r\n\r\n.KITCHEN\r\n\r\n/* "
      "SAM\r\nCut. */\r\n\r\n"
      "SAM\r\n(juggling)\r\nFirst [[note]]<b> & *second*.\r\n  \r\nThird.\r\n\r\n===\r\n\r\n!SHOUTS ARE "
      "HEARD\r\nfar off.\r\n\r\n"
      "@McCoy\r\nFourth.\r\n\r\n> CUT TO:\r\n");
  ASSERT_TRUE(compilation.program);
  EXPECT_THAT(fmt::to_string(fmt::join(lines_of(compilation), " ")), "First <b> & second. Third. Fourth.");
}

TEST(Screenplay, TheCorpusGivesItsDialogueWholeAndInOrder) {
  const Path folder = corpus_folder() / "fountain";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "the corpus is not here";
  // Read off the files by Fountain's specification. The others have no dialogue.
  const std::map<std::string, std::string> spoken = {
      {"dialogue-character-extension", "What was it you said?"},
      {"dialogue-with-blank-line", "Dealer gets a seven. Hit or stand sir?"},
      {"dual-dialogue", "Hey! Hello!"},
      {"parenthetical", "Hello!!!"},
      {"utf-8-bom", "So what's up? Nothing much. Just thinking. And you? Nothing."}};
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const Compilation compilation = compile_screenplay(read_file(entry.path()));
    const auto expected = spoken.find(entry.path().stem());
    EXPECT_EQ(compilation.film ? fmt::to_string(fmt::join(lines_of(compilation), " ")) : "",
              expected != spoken.end() ? expected->second : "")
        << entry.path();
  }
}

TEST(Screenplay, ParentheticalsAndExtensionsSayHowAndToWhom) {
  EXPECT_THAT(film_of("INT. OFFICE\n\nSAM\n(angry, to Nora)\nOne.\n\nNORA ^\nTwo.\n\nBEN "
                      "(O.S.)\nThree.\n\nNORA (V.O.)\nFour.\n"),
              AllOf(HasSubstr(R"(<Line by="sam" to="nora" emotion="angry">One.)"),
                    HasSubstr(R"(<Line by="nora" meanwhile="true">Two.)"),
                    HasSubstr(R"(<Actor id="ben" present="false"/>)"),
                    HasSubstr(R"(<Line by="narrator" voice="nora">Four.)")));
}

TEST(Screenplay, TraitsComeFromTheTextANoteOrACastFile) {
  EXPECT_THAT(film_of("INT. OFFICE\n\nHer grandfather, KIM, enters. ROBIN (9) waves.\n\n[[ZED: "
                      "hair=bald]]\n\nKIM\nOne.\n\nZED\nTwo.\n"),
              AllOf(HasSubstr(R"(name="Kim" gender="male" age="elder")"),
                    HasSubstr(R"(name="Robin" age="child")"), HasSubstr(R"(name="Zed" hair="bald")")));
  const Compilation cast = Stage()
                               .with("a.cast", "<Cast><Actor id='doc' name='Sam' hair='bald'/></Cast>")
                               .with("a.fountain", "INT. OFFICE\n\nSAM\nHello.\n")
                               .compile_file("a.fountain");
  ASSERT_TRUE(cast.program);
  EXPECT_EQ(cast.program->film->scenes[0].program.actors[0].id, "doc");
}

TEST(Screenplay, OneWhoSitsAtADeskHasItsOwnChair) {
  EXPECT_THAT(film_of("INT. OFFICE\n\nNORA\u00A0sits at her desk.\n\nNORA\nHello.\n"),
              HasSubstr(R"(<Actor id="nora" sit="chair1"/>)"));
}

TEST(Screenplay, NoTwoAreDressedAlike) {
  EXPECT_THAT(film_of("INT. BAR\n\nNORA\nOne.\n\nSAM\nTwo.\n"),
              AllOf(HasSubstr(R"(top_colour="teal")"), HasSubstr(R"(top_colour="orange")")));
}

TEST(ScreenplayAction, PlainSentencesArePerformed) {
  EXPECT_THAT(actions_of("He picks up the cup and drinks."),
              ElementsAre("Take sam cup", "Use sam cup drink"));
  EXPECT_THAT(actions_of("Nora takes a book and hands it to him."),
              ElementsAre("Take nora book", "Give nora book sam"));
  EXPECT_THAT(actions_of("Without turning around, she points at the window."),
              ElementsAre("Point nora window"));
  EXPECT_THAT(actions_of("At last the two of them hug."), ElementsAre(HasSubstr("Touch")));
  EXPECT_THAT(actions_of("Sam walks to the end of the table."), ElementsAre("Walk sam table"));
}

TEST(ScreenplayAction, PronounsAndRolesFindTheRightPerson) {
  EXPECT_THAT(actions_of("Nora leaves. A moment later she returns."), ElementsAre("Exit nora", "Enter nora"));
  EXPECT_THAT(actions_of("DR. LUND enters. Sam nods. The doctor shrugs."),
              ElementsAre("Enter dr_lund", "Gesture sam nod", "Gesture dr_lund shrug"));
  EXPECT_THAT(actions_of("ZED (30) enters. She waves."), ElementsAre("Enter zed", "Gesture nora wave"));
  EXPECT_THAT(actions_of("Sam walks into the hall."), ElementsAre("Exit sam"));
  EXPECT_THAT(actions_of("Sam pats her on the shoulder."), ElementsAre("Touch sam shoulder nora"));
  EXPECT_THAT(actions_of("Nora stares after him, hands on her hips."),
              ElementsAre("Look nora sam", "Posture nora hands_on_hips"));
  EXPECT_THAT(actions_of("Sam looks up from his book."), ElementsAre("Look sam nora"));
}

TEST(ScreenplayAction, WhatIsNotDoneOrNotUnderstoodIsLeftOutWithAWarning) {
  for (const char* direction :
       {"Sam almost sits.", "Sam does not wave.", "Sam takes the blame.", "Sam gives up.",
        "The toaster pops.", "Smoke curls.", "Sam taps on the glass.", "Nora peers over his shoulder.",
        "One nods.", "Sam picks up the trombone."}) {
    std::string codes;
    EXPECT_THAT(actions_of(direction, &codes), ElementsAre()) << direction;
    EXPECT_EQ(codes, "unperformed-direction") << direction;
  }
  std::string codes;
  actions_of("Sam takes two cups.", &codes);
  EXPECT_EQ(codes, "unperformed-direction");
  EXPECT_THAT(actions_of("Sam picks a tomato. He takes a bite."), ElementsAre());
  // "It" is the trombone.
  EXPECT_THAT(actions_of("Sam takes a cup. He sees a trombone. He puts it down."),
              ElementsAre("Take sam cup"));
}

TEST(ScreenplayAction, WhatCannotBeStagedDoesNotStopTheFilm) {
  std::string codes;
  EXPECT_THAT(actions_of("Sam leaves. Nora hugs Sam. She waves.", &codes),
              AllOf(::testing::Contains("Gesture nora wave"), Not(::testing::Contains(HasSubstr("Touch")))));
  EXPECT_THAT(codes, HasSubstr("unperformed-direction"));
}

TEST(ScreenplayAction, EachRuleOfTheVerbsGivesAValidScene) {
  const std::string table = read_file(source_folder() / "stdlib/screenplay/verbs.txt");
  const std::map<std::string, std::string> fillers = {{"PERSON", "Nora"},       {"THING", "the cup"},
                                                      {"OBJECT", "the fridge"}, {"PLACE", "the table"},
                                                      {"SEAT", "the chair"},    {"FEELING", "sad"}};
  DataLines lines(table);
  std::string screenplay;
  while (const std::optional<TextLine> line = lines.next()) {
    const std::string_view rule = line->text.substr(0, line->text.find("->"));
    if (rule.starts_with('-') || rule.starts_with('[')) continue;
    std::string sentence = "Sam starts to " + std::string(trim(rule.substr(0, rule.find_first_of(",:"))));
    for (std::string_view word : split_words(rule.substr(std::min(rule.find(" : "), rule.size() - 2) + 2))) {
      if (word.ends_with('?')) continue;
      if (const std::size_t colon = word.find(':'); colon != std::string_view::npos) {
        sentence += " " + std::string(word.substr(0, word.find_first_of("|:")));
        word.remove_prefix(colon + 1);
      }
      const std::string first(word.substr(0, word.find('|')));
      sentence += " " + (fillers.contains(first) ? fillers.at(first) : first);
    }
    screenplay += fmt::format("INT. KITCHEN\n\nNORA\nHello.\n\n{}.\n\nSAM\nHello.\n\n", sentence);
  }
  Stage stage;
  stage.options.estimated_speech = true;
  const Compilation compilation = stage.with("a.fountain", screenplay).compile_file("a.fountain");
  EXPECT_TRUE(compilation.program);
  for (const Diagnostic& each : compilation.diagnostics)
    EXPECT_THAT(each.message, Not(::testing::AnyOf(HasSubstr("attribute"), HasSubstr("there is no gesture"),
                                                   HasSubstr("but takes"))));
}

}  // namespace
}  // namespace troupe::testing
