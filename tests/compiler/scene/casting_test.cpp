#include <fmt/core.h>
#include <gmock/gmock.h>
#include <set>

#include "compiler/scene/wardrobe.h"
#include "compiler/source/printing.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;

const std::vector<std::string> common_names = {
    "ana",  "ben", "maya", "tom", "li", "mia",    "alice",   "bob",     "sam",     "sara", "dan",
    "emma", "max", "a",    "b",   "c",  "doctor", "patient", "teacher", "student", "p1",   "p2"};

Actor actor_called(const Program& program, std::string_view id) {
  const auto found = std::ranges::find(program.actors, id, &Actor::id);
  if (found == program.actors.end()) throw std::runtime_error("no such actor");
  return *found;
}

const SpeechRequest& first_speech(const Actor& actor) {
  return *std::get<SpeechAction>(actor.cues.at(0).action).request;
}

std::string voice_in(const Program& program, std::string_view id) {
  return first_speech(actor_called(program, id)).voice;
}

std::vector<std::string> ids_in(const Program& program) {
  std::vector<std::string> ids;
  ids.reserve(program.actors.size());
  for (const Actor& actor : program.actors) ids.push_back(actor.id);
  return ids;
}

std::string actors_called(const std::vector<std::string>& ids) {
  std::string actors;
  for (const std::string& id : ids) actors += fmt::format("<Actor id='{}'/>", id);
  return actors;
}

std::string lines_by(const std::vector<std::string>& ids) {
  std::string lines;
  for (const std::string& id : ids) lines += fmt::format("<Line by='{}'>SQL</Line>", id);
  return tag("Dialogue", lines);
}

Compilation with_cast(const std::string& cast, const std::string& scene) {
  return Stage()
      .with("people/team.cast", tag("Cast", cast))
      .compile(tag("Scene", "<Import file='people/team.cast'/>" + scene));
}

Program cast_program(const std::string& cast, const std::string& scene) {
  const Compilation compilation = with_cast(cast, scene);
  EXPECT_EQ(codes_of(compilation), "");
  return compilation.program.value();
}

TEST(Casting, AnActorLooksAndSoundsTheSameInAnyOrderAndBesideSilentOthers) {
  const std::string lines = lines_by({"maya"});
  const Program alone = Stage().program(tag("Scene", actors_called({"maya"}) + lines));
  std::vector<std::string> ids = common_names;
  for (int turn = 0; turn < 3; ++turn) {
    std::ranges::rotate(ids, ids.begin() + 5);
    const Program among = Stage().program(tag("Scene", actors_called(ids) + lines));
    EXPECT_EQ(actor_called(among, "maya").appearance, alone.actors[0].appearance);
    EXPECT_EQ(voice_in(among, "maya"), voice_in(alone, "maya"));
  }
}

TEST(Casting, FourWomenShareOutFourVoicesWhateverTheirOrder) {
  std::vector<std::string> ids = {"alice", "anna", "li", "maya"};
  std::map<std::string, std::set<std::string>> voices;
  do {
    const Program program = Stage().program(tag("Scene", actors_called(ids) + lines_by(ids)));
    for (const std::string& id : ids) voices[voice_in(program, id)].insert(id);
  } while (std::ranges::next_permutation(ids).found);
  EXPECT_EQ(voices.size(), 4U);
  for (const auto& [voice, speakers] : voices) EXPECT_EQ(speakers.size(), 1U) << voice;
}

TEST(Casting, NamesThatOftenMeetDifferInWhatShowsFromAfar) {
  for (const auto& [one, other] : {std::pair("ana", "ben"),
                                   {"maya", "tom"},
                                   {"alice", "bob"},
                                   {"a", "b"},
                                   {"doctor", "patient"},
                                   {"teacher", "student"}}) {
    const Traits first = dressed_by_id(one, {});
    const Traits second = dressed_by_id(other, {});
    const auto differs = [&](const char* trait) { return first.at(trait) != second.at(trait); };
    EXPECT_GE(std::ranges::count_if(std::array{"top_colour", "top", "skin", "hair", "hair_colour"}, differs),
              3)
        << one;
  }
  std::set<Traits> people;
  for (const std::string& id : common_names) people.insert(dressed_by_id(id, {{"gender", "male"}}));
  EXPECT_EQ(people.size(), common_names.size());
  std::set<std::string> tops;
  for (int digit = 0; digit < 10; ++digit)
    tops.insert(dressed_by_id(fmt::format("guest{}", digit), {}).at("top_colour"));
  EXPECT_EQ(tops.size(), 10U);
}

TEST(Casting, WhatIsUnsaidGoesWithWhatIsSaid) {
  for (const std::string& id : common_names) {
    const auto looks = [&](const Traits& given) { return *appearance_from(dressed_by_id(id, given)); };
    EXPECT_NE(looks({}).top_colour, looks({}).trousers_colour);
    EXPECT_EQ(looks({}).tie, Necktie::none);
    EXPECT_EQ(looks({{"outfit", "suit"}}).outfit_colour, looks({{"outfit", "suit"}}).trousers_colour);
    EXPECT_EQ(looks({{"outfit", "dress"}}).outfit_colour, looks({{"outfit", "dress"}}).skirt_colour);
    EXPECT_NE(looks({{"outfit", "lab_coat"}}).outfit_colour, looks({{"outfit", "lab_coat"}}).top_colour);
    EXPECT_EQ(looks({{"tie", "bow"}}).top, Top::shirt);
    EXPECT_THAT(dressed_by_id(id, {{"age", "elder"}}).at("hair_colour"), ::testing::AnyOf("grey", "white"));
  }
}

TEST(Casting, ATraitThatCannotBeSeenIsAnError) {
  const std::map<std::string, std::string> cases = {
      {"hat_colour='red'", "missing-attribute"},
      {"outfit_colour='red'", "missing-attribute"},
      {"outfit='dress' top='shirt'", "conflicting-values"},
      {"outfit='scrubs' tie='bow'", "conflicting-values"},
      {"skirt='long' trousers='short'", "conflicting-values"},
      {"hat='none' hat_colour='red' outfit='dress' tie='none'", ""}};
  for (const auto& [traits, codes] : cases)
    EXPECT_EQ(codes_of(Stage().compile(tag("Scene", "<Actor id='a' " + traits + "/>"))), codes) << traits;
}

TEST(CastFiles, OnlyThoseWhomTheSceneNamesAreInIt) {
  const Program program = cast_program(actors_called({"ana", "ben", "cy", "di", "ed", "flo", "gus"}), R"(
      <Actor id="flo"/><Prop id="gift" kind="box" in_hand="di"/>
      <Dialogue><Line by="ben" to="ana flo">Hello gus</Line></Dialogue>
      <AML body_id="flo"><BA><ABML><BodyAnimationTrack><GazeAction><Target>ed</Target></GazeAction>
      </BodyAnimationTrack></ABML></BA></AML>)");
  EXPECT_THAT(ids_in(program), ElementsAre("flo", "ana", "ben", "di", "ed"));
}

TEST(CastFiles, TheScenesAttributesWin) {
  const std::string cast =
      "<Actor id='ana' name='Ana' hair='bun' top='sweater' outfit='suit' outfit_colour='#102030' x='3' "
      "z='1'/>";
  const Actor same = cast_program(cast, "<Actor id='ana' hair='bob'/>").actors.at(0);
  EXPECT_EQ(same.name, "Ana");
  EXPECT_EQ(same.appearance.hair, HairStyle::bob);
  EXPECT_EQ(same.appearance.outfit_colour.code, 0x102030U);
  EXPECT_EQ(same.start.position, Vector2(3, 1));
  const Actor changed =
      cast_program(cast, "<Set name='shop'/><Actor id='ana' outfit='scrubs' at='door'/>").actors.at(0);
  EXPECT_NE(changed.appearance.outfit_colour.code, 0x102030U);
  EXPECT_NE(changed.start.position, Vector2(3, 1));
}

TEST(CastFiles, TheScenesPronunciationsWin) {
  const std::string cast = "<Actor id='ana'/><Say text='SQL' as='sequel'/><Say text='GUI' as='gooey'/>";
  const Program program = cast_program(cast, "<Say text='SQL' as='squirrel'/>" + lines_by({"ana"}));
  EXPECT_EQ(program.actors.at(0).speaker.pronunciations,
            (std::vector<Pronunciation>{{"SQL", "squirrel"}, {"GUI", "gooey"}}));
}

TEST(CastFiles, ItsPeopleKeepTheirVoicesWhoeverElseSpeaks) {
  const std::vector<std::string> ids = {"alice", "anna", "li", "maya"};
  const Program together = cast_program(actors_called(ids), lines_by(ids));
  for (const std::string& id : ids) {
    const Program with_guests =
        cast_program(actors_called(ids), actors_called({"a", "b"}) + lines_by({"a", "b", id}));
    EXPECT_EQ(voice_in(with_guests, id), voice_in(together, id));
  }
}

TEST(CastFiles, AnAvatarIsFoundBesideTheCast) {
  Stage stage;
  stage.with("people/tin.gltf", read_file(source_folder() / "samples/assets/tin.gltf"))
      .with("tin.gltf", "not this one")
      .with("people/team.cast", "<Cast><Actor id='tin' avatar='tin.gltf'/></Cast>");
  EXPECT_TRUE(
      stage.program("<Scene><Import file='people/team.cast'/><Actor id='tin'/></Scene>").actors.at(0).avatar);
}

TEST(CastFiles, FaultsAreReportedOnceAndWhereTheyAre) {
  const Compilation wrong = with_cast("\n<Actor id='ana' hat='crown'/>", lines_by({"ana"}));
  EXPECT_EQ(codes_of(wrong), "bad-value");
  EXPECT_THAT(wrong.diagnostics.at(0).location.file.string(), ::testing::EndsWith("team.cast"));
  EXPECT_EQ(codes_of(with_cast(actors_called({"ana", "ana"}), lines_by({"ana"}))), "duplicate-id");
  EXPECT_EQ(codes_of(with_cast(actors_called({"ana"}), "")), "missing-element");
  EXPECT_EQ(codes_of(Stage().compile(tag("Scene", "<Import file='none.cast'/>" + lines_by({"ana"})))),
            "missing-file");

  const Compilation slip = with_cast(actors_called({"maya"}), lines_by({"mayya"}));
  EXPECT_EQ(codes_of(slip), "unknown-actor");
  EXPECT_EQ(slip.diagnostics.at(0).fixes.size(), 1U);

  std::string throng;
  for (int i = 0; i <= 1000; ++i) throng += fmt::format("<Actor id='p{}'/>", i);
  EXPECT_EQ(codes_of(with_cast(throng, lines_by({"p0"}))), "limit-exceeded");
}

TEST(CastFiles, OneIsCheckedAloneAsALineUp) {
  const auto alone = [](const std::string& cast) {
    return Stage().with("a.cast", tag("Cast", cast)).compile_file("a.cast");
  };
  EXPECT_THAT(ids_in(alone("<Actor id='ana' sit='chair1'/><Actor id='ben'/>").program.value()),
              ElementsAre("ana", "ben"));
  EXPECT_EQ(codes_of(alone("<Say text='a' as='b'/>")), "");
  EXPECT_EQ(codes_of(alone("<Actor id='ana' voice='nobody'/>")), "unknown-voice");
  EXPECT_EQ(codes_of(alone("<Actor id='ana'/><Dialogue/>")), "unknown-element");
}

}  // namespace
}  // namespace troupe::testing
