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

/// Each action as `Name value value` without its pace, once Sam and Nora have been seen in a kitchen.
std::vector<std::string> actions_of(std::string_view direction, std::string* codes = nullptr,
                                    std::string_view heading = "INT. KITCHEN") {
  const Compilation compilation =
      compile_screenplay(fmt::format("{}\n\nNORA\nHello.\n\nSAM\nHello.\n\n{}\n", heading, direction));
  EXPECT_TRUE(compilation.program) << direction << ": " << codes_of(compilation);
  if (codes != nullptr) *codes = codes_of(compilation);
  std::vector<std::string> actions;
  if (!compilation.film) return actions;
  for (const XmlElement& beat : compilation.film->child("Scene")->child("Dialogue")->children) {
    if (beat.name == "Line") continue;
    actions.push_back(beat.name);
    for (const XmlAttribute& each : beat.attributes) {
      if (each.name != "gap" && each.name != "speed") actions.back() += " " + each.value.text;
    }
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
       {"Sam almost sits.", "Sam can't wave.", "Sam takes the blame.", "Sam gives way.", "The toaster melts.",
        "Smoke curls.", "Nora scratches his head.", "The door opens.", "Sam sits on the fridge.",
        "Sam sits on the washer.", "Sam sticks a note on the fridge.", "The fridge is empty.", "One nods.",
        "Sam picks up the trombone."}) {
    std::string codes;
    EXPECT_THAT(actions_of(direction, &codes), ElementsAre()) << direction;
    EXPECT_EQ(codes, "unperformed-direction") << direction;
  }
  std::string codes;
  actions_of("Sam takes three cups.", &codes);
  EXPECT_EQ(codes, "unperformed-direction");
  EXPECT_THAT(actions_of("Sam picks a quince. He takes a bite."), ElementsAre());
  // "It" is the trombone.
  EXPECT_THAT(actions_of("Sam takes a cup. He sees a trombone. He puts it down."),
              ElementsAre("Take sam cup"));
}

struct Reading {
  const char* direction;
  const char* actions;  ///< With a semicolon between each two.
  const char* heading = "INT. KITCHEN";
};

void expect_readings(std::initializer_list<Reading> readings, std::string_view expected_codes = "") {
  for (const Reading& each : readings) {
    std::string codes;
    EXPECT_EQ(fmt::to_string(fmt::join(actions_of(each.direction, &codes, each.heading), "; ")), each.actions)
        << each.direction;
    EXPECT_EQ(codes, expected_codes) << each.direction;
  }
}

TEST(ScreenplayAction, AToolIsUsedByTheHandThatHoldsIt) {
  expect_readings({
      {"Sam wipes the table.", "Take sam cloth right; Walk sam table; Gesture sam wipe_table right"},
      {"Sam takes a book and shakes a jar.",
       "Take sam book right; Take sam jar left; Gesture sam rattle left"},
      {"Sam holds a jar. He shakes it.", "Gesture sam rattle left"},
      {"Sam pours some tea.",
       "Take sam teapot right; Take sam cup left; Gesture sam pour right; Put sam teapot"},
      {"Sam holds out his bowl.", "Take sam soup_bowl right; Gesture sam hold_out right"},
  });
}

TEST(ScreenplayAction, ANounIsTheThingThatLooksLikeIt) {
  expect_readings({
      {"Sam takes the bread and the cookies.", "Take sam bread; Take sam cookie"},
      {"Sam takes a watering can. He puts the can down.",
       "Take sam watering_can; Put sam watering_can floor"},
      {"Sam takes a carton of juice.", "Take sam carton"},
      {"Sam takes a bag of crisps.", "Take sam sachet"},
      {"Sam takes the photo.", "Take sam photo"},
      {"Sam takes two cups.", "Take sam cup; Take sam cup2"},
      {"Sam takes an apple, then takes another.", "Take sam apple; Take sam apple2"},
      {"Sam opens the fridge door.", "Open sam fridge"},
      {"Sam touches his hat.", "Gesture sam smooth_hair"},
      {"Sam opens a book.", "Open sam book"},
      {"Sam walks to the machine and opens the door.", "Walk sam washing_machine; Open sam washing_machine",
       "INT. LAUNDROMAT"},
      {"Sam takes a jar, opens the fridge and puts it inside.",
       "Take sam jar; Open sam fridge; Put sam jar fridge"},
      {"Sam raises his hand, then lowers it.", "Gesture sam raise_hand; Posture sam neutral"},
  });
  EXPECT_THAT(film_of("INT. KITCHEN\n\nSAM opens a drawer and takes out a lemon.\n"),
              HasSubstr(R"(kind="round_fruit" colour="yellow" on="drawers")"));
}

TEST(ScreenplayAction, APartOfTheSetCanBeWorkedAt) {
  expect_readings({
      {"Sam walks to the printer and presses a button.", "Walk sam printer; Gesture sam press",
       "INT. OFFICE"},
      {"Sam puts a book on the shelf.", "Put sam book shelves_ledge", "INT. OFFICE"},
      {"Sam stands behind the counter.", "Walk sam behind_counter", "INT. SHOP"},
      {"Sam glances at the clock.", "Look sam clock"},
      {"Sam knocks on the door.", "Walk sam floor_mark; Gesture sam knock; Sound sounds/knock.ogg true"},
  });
}

TEST(ScreenplayAction, AMoveDependsOnWhereOneIs) {
  expect_readings({
      {"Sam steps back.", "Walk sam floor_mark"},
      {"Sam comes back.", "Walk sam nora"},
      {"Nora leaves. Sam follows.", "Exit nora; Exit sam"},
      {"Sam goes inside.", "Exit sam", "EXT. GARDEN"},
      {"Sam sits on the bench. He scoots over.", "Sit sam bench; Sit sam bench2", "EXT. STREET"},
      {"Sam sits on the sofa and turns to Nora.", "Sit sam sofa; Look sam nora", "INT. LOUNGE"},
      {"Sam leaves, smiling.", "React sam smile; Exit sam"},
      {"Sam leaves to fetch a broom.", "Exit sam"},
      {"ZED (30) opens the door.", "Enter zed door"},
  });
}

TEST(ScreenplayAction, PhrasesOfMannerAndPlaceArePerformedOrNeedNothing) {
  expect_readings({
      {"Sam nods without looking up.", "Gesture sam nod"},
      {"With a sigh, Sam takes the jar with both hands.", "Gesture sam sigh; Take sam jar"},
      {"Sam yawns by the window.", "Walk sam window; Gesture sam yawn"},
      {"Sam hands over the keys.", "Give sam keys nora"},
      {"Nora puts her hands on her hips.", "Posture nora hands_on_hips"},
      {"Nora glances over her shoulder.", "Gesture nora look_back"},
      {"Nora peers over his shoulder.", "Walk nora sam; Posture nora attentive"},
      {"Sam looks at Nora, then at the door.", "Look sam nora; Look sam door"},
      {"Sam waits for her to finish.", "Wait 1.2s"},
  });
}

TEST(ScreenplayAction, IdiomsAreReadAsPlainerWords) {
  expect_readings({
      {"Sam nods, palms raised.", "Gesture sam nod; Gesture sam surrender"},
      {"Nora smiles, hands deep in her pockets.", "React nora smile; Posture nora hands_in_pockets"},
      {"Nora hands over her card.", "Give nora card sam"},
      {"They nod and head to the window.",
       "Gesture sam nod; Gesture nora nod true; Walk sam window; Walk nora window true"},
      {"Sam gives the fridge a hopeful slap.", "Walk sam fridge; Gesture sam tap"},
      {"Sam lets out a long, slow breath.", "Gesture sam sigh"},
      {"Nora raises an arm as far as it will go.", "Gesture nora reach_up"},
      {"Sam opens his mouth to answer.", "React sam surprise 0.6"},
      {"Sam reaches for the jar, then stops.",
       "Walk sam jar; Look sam jar; Gesture sam reach true; Wait 1.2s"},
  });
}

TEST(ScreenplayAction, WhatPlainlyDoesNotHappenNeedsNoShowing) {
  expect_readings(
      {{"Sam does not wave.", "Wait 1s"}, {"Nora nods, not really listening.", "Gesture nora nod"}});
  expect_readings({{"Nora gives him a letter. He doesn't take it.", "Give nora letter sam"}},
                  "unperformed-direction");
}

TEST(ScreenplayAction, EachClauseIsDoneByItsOwnSubject) {
  expect_readings({
      {"Sam waits until she nods, then sighs.", "Wait 1.2s; Gesture nora nod; Gesture sam sigh"},
      {"Sam watches her go, arms folded.", "Look sam nora; Exit nora true; Posture sam arms_crossed"},
      {"Sam offers his hand. She shakes it.", "Gesture sam handshake; Touch nora handshake sam"},
  });
}

TEST(ScreenplayAction, WhatIsTakenForGrantedWasSoFromTheStart) {
  const auto after_talk = [](std::string_view action) {
    return film_of(fmt::format("INT. KITCHEN\n\nNORA\nHello.\n\nSAM\nHello.\n\n{}\n", action));
  };
  EXPECT_THAT(after_talk("Sam shifts in his seat."), HasSubstr(R"(<Actor id="sam" sit=)"));
  EXPECT_THAT(after_talk("Sam loosens his tie."), HasSubstr(R"(tie="plain")"));
  EXPECT_THAT(after_talk("Sam loosens his tie. [[SAM: outfit=scrubs]]"), Not(HasSubstr("tie=")));
  EXPECT_THAT(after_talk("Sam walks to the table with a tray."), HasSubstr(R"(kind="tray" in_hand="sam")"));
  EXPECT_THAT(after_talk("Sam looks at the letter on the table."), HasSubstr(R"(kind="letter" on="table")"));
  expect_readings({
      {"They get up.", "Stand sam; Stand nora true"},
      {"Sam buttons his jacket.", "Gesture sam straighten_collar"},
      {"Sam pulls out a chair and slumps at the table.", "Sit sam chair1; Posture sam slumped"},
      {"Sam sits on the counter.", "Sit sam perch"},
  });
}

TEST(ScreenplayAction, OneWhoKnocksComesInBeforeSpeaking) {
  const std::string film = film_of("INT. OFFICE\n\nNORA sits. SAM knocks.\n\nNORA\nYes?\n\nSAM\nHello.\n");
  EXPECT_LT(film.find("Yes?"), film.find(R"(<Enter by="sam")"));
  EXPECT_LT(film.find(R"(<Enter by="sam")"), film.find("Hello."));
}

TEST(ScreenplayAction, WhatIsWrittenOnABoardIsShown) {
  expect_readings({{"Nora writes \"Fire drill\" on the board.", "Use nora write board; Show Fire drill board",
                    "INT. CLASSROOM"}});
}

TEST(ScreenplayAction, AnErrandBeginsOnTheLastWordsOfItsLine) {
  // Four words at 0.15 s each.
  EXPECT_THAT(film_of("INT. KITCHEN\n\nNORA\nHello.\n\nSAM\nThis is for you.\n\nHe gives her a book.\n"),
              HasSubstr(R"(to="nora" speed="1.3" gap="-0.60s"/>)"));
}

TEST(Screenplay, AVoiceOverKeepsItsName) {
  const Compilation compilation = compile_screenplay("INT. BAR\n\nNORA (V.O.)\nOne.\n\nSAM\nTwo.\n");
  ASSERT_TRUE(compilation.program);
  EXPECT_EQ(compilation.program->film->scenes[0].program.actors.back().name, "Nora");
}

TEST(ScreenplayAction, WhatNobodyDoesIsHeardOrSeen) {
  expect_readings({
      {"The doorbell rings.", "Sound sounds/doorbell.ogg -4; Wait 0.8s"},
      {"The phone on the table buzzes. Sam picks it up.",
       "Sound sounds/phone_buzz.ogg -6; Wait 0.6s; Take sam phone"},
      {"The door opens and ZED (30) comes in.", "Enter zed"},
  });
}

TEST(ScreenplayAction, WhatOnlyStandsForTheWordsGetsAWarning) {
  expect_readings(
      {
          {"Sam takes a helmet.", "Take sam cap"},
          {"Sam tosses her the keys.", "Give sam keys nora"},
          {"They lift the box.", "Take sam parcel"},
          {"Sam walks to the car and opens the door.", "Walk sam car", "EXT. STREET"},
      },
      "unperformed-direction");
}

TEST(ScreenplayAction, WhatCannotBeStagedDoesNotStopTheFilm) {
  std::string codes;
  EXPECT_THAT(actions_of("Sam leaves. Nora hugs Sam. She waves.", &codes),
              AllOf(::testing::Contains("Gesture nora wave"), Not(::testing::Contains(HasSubstr("Touch")))));
  EXPECT_THAT(codes, HasSubstr("unperformed-direction"));
}

/// The rules are shared out, since a film has a limit to its scenes.
class ScreenplayRules : public ::testing::TestWithParam<int> {
 public:
  static constexpr int shares = 8;
};

INSTANTIATE_TEST_SUITE_P(Share, ScreenplayRules, ::testing::Range(0, ScreenplayRules::shares));

TEST_P(ScreenplayRules, EachGivesAValidScene) {
  const std::string table = read_file(source_folder() / "stdlib/screenplay/verbs.txt");
  const std::map<std::string, std::string> fillers = {
      {"PERSON", "Nora"},     {"THING", "the cup"},  {"OBJECT", "the fridge"},
      {"PLACE", "the table"}, {"SEAT", "the chair"}, {"FEELING", "sad"},
      {"TOOL", "the cloth"},  {"TEXT", "HELLO"},     {"ANY", "a riddle"}};
  std::map<std::string, std::string> first_of_list;
  const auto first_of = [&](std::string_view words) {
    const std::string first(trim(words.substr(0, words.find_first_of(",|:?"))));
    return first_of_list.contains(first) ? first_of_list[first] : first;
  };
  DataLines lines(table);
  std::string screenplay;
  int count = 0;
  while (const std::optional<TextLine> line = lines.next()) {
    const std::string_view rule = line->text.substr(0, line->text.find("->"));
    if (const std::size_t sign = rule.find(" = "); sign != std::string_view::npos) {
      first_of_list[std::string(rule.substr(0, sign))] = first_of(rule.substr(sign + 3));
      continue;
    }
    if (rule.starts_with('-') || rule.starts_with('[') || ++count % shares != GetParam()) continue;
    std::string sentence = rule.starts_with('+') ? "Sam waits" : "Sam starts to " + first_of(rule);
    for (std::string_view word : split_words(rule.substr(std::min(rule.find(" : "), rule.size() - 2) + 2))) {
      if (word.ends_with('?')) continue;
      if (const std::size_t colon = word.find(':'); colon != std::string_view::npos) {
        const std::string preposition = first_of(word);
        if (preposition == "subject") {
          sentence =
              fmt::format("The {} starts to {}",
                          first_of(word.substr(std::max(colon + 1, word.find('=') + 1))), first_of(rule));
          continue;
        }
        sentence += " " + preposition;
        word.remove_prefix(colon + 1);
      }
      // A slot that is for some kinds only takes the first of them.
      const std::string first = first_of(word.substr(word.find('=') + 1));
      sentence += " " + (fillers.contains(first)                    ? fillers.at(first)
                         : word.find('=') != std::string_view::npos ? "the " + first
                                                                    : first);
    }
    screenplay += fmt::format("INT. KITCHEN\n\nNORA\nHello.\n\n{}.\n\nSAM\nHello.\n\n", sentence);
  }
  Stage stage;
  stage.options.estimated_speech = true;
  const Compilation compilation = stage.with("a.fountain", screenplay).compile_file("a.fountain");
  EXPECT_TRUE(compilation.program);
  for (const Diagnostic& each : compilation.diagnostics)
    EXPECT_NE(info_of(each.code).severity, Severity::error) << each.message;
  for (const Diagnostic& each : compilation.diagnostics)
    EXPECT_THAT(each.message, Not(::testing::AnyOf(HasSubstr("attribute"), HasSubstr("there is no gesture"),
                                                   HasSubstr("but takes"), HasSubstr("there is no kind"),
                                                   HasSubstr("sounds/"), HasSubstr("element"))));
}

}  // namespace
}  // namespace troupe::testing
