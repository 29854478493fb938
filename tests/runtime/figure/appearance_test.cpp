#include "runtime/figure/appearance.h"

#include <gmock/gmock.h>

#include <set>

#include "tests/support/places.h"

namespace troupe {
namespace {

using ::testing::HasSubstr;

std::string complaint_about(const Traits& traits) {
  const Result<Appearance> looks = appearance_from(traits);
  return looks ? "" : looks.error().message;
}

/// Each stretch of `text` that follows `before` and runs up to `after`.
std::vector<std::string> stretches(const std::string& text, const std::string& before,
                                   const std::string& after) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
    at += before.size();
    found.push_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

TEST(Appearance, DefaultIsAnAdultWomanInUniform) {
  const Appearance looks = *appearance_from({});
  EXPECT_EQ(looks, Appearance{});
  EXPECT_EQ(looks.gender, Gender::female);
  EXPECT_EQ(looks.top, Top::uniform);
  EXPECT_FLOAT_EQ(looks.height, 1.70F);
}

TEST(Appearance, GivenTraitsOverrideTheUsualOnes) {
  const Appearance looks =
      *appearance_from({{"gender", "male"}, {"age", "elder"}, {"top", "tshirt"}, {"skin", "#A0b1c2"}});
  EXPECT_EQ(looks.hair, HairStyle::receding);
  EXPECT_EQ(looks.sleeves, Sleeves::upper_arm);
  EXPECT_EQ(looks.skin.code, 0xa0b1c2U);
}

TEST(Appearance, EachGenderAndAgeHasItsOwnLookAndSurvivesARoundTrip) {
  std::set<HairStyle> styles;
  std::set<std::uint32_t> tops;
  for (const char* gender : {"female", "male"}) {
    for (const char* age : {"child", "adolescent", "adult", "elder"}) {
      const Appearance looks =
          *appearance_from({{"gender", gender}, {"age", age}, {"height", "1.2345678"}, {"eyes", "#000102"}});
      styles.insert(looks.hair);
      tops.insert(looks.top_colour.code);
      EXPECT_EQ(*appearance_from(traits_of(looks)), looks);
    }
  }
  EXPECT_EQ(styles.size(), 8U);
  EXPECT_EQ(tops.size(), 8U);
}

TEST(Appearance, AnOutfitBringsWhatGoesWithIt) {
  const Appearance suit =
      *appearance_from({{"gender", "male"}, {"outfit", "suit"}, {"outfit_colour", "#102030"}});
  EXPECT_EQ(suit.trousers_colour.code, 0x102030U);
  EXPECT_EQ(suit.tie, Necktie::plain);
  EXPECT_EQ(appearance_from({{"gender", "male"}, {"outfit", "suit"}, {"tie", "none"}})->tie, Necktie::none);
  const Appearance dress = *appearance_from({{"outfit", "dress"}, {"top_colour", "#405060"}});
  EXPECT_EQ(dress.skirt, Skirt::knee);
  EXPECT_EQ(dress.skirt_colour.code, 0x405060U);
  for (const Appearance& looks : {suit, dress}) EXPECT_EQ(*appearance_from(traits_of(looks)), looks);
}

TEST(Appearance, AJacketHasADarkRedTieUnlessToldOtherwise) {
  const Appearance looks = *appearance_from({{"top", "jacket"}});
  EXPECT_EQ(looks.tie, Necktie::plain);
  EXPECT_EQ(looks.tie_colour.code, 0x9c3238U);
}

TEST(Appearance, ErrorsNameTheTraitAndWhatItTakes) {
  EXPECT_EQ(complaint_about({{"build", "huge"}}), "build is 'huge', but must be slim, average or heavy");
  EXPECT_EQ(complaint_about({{"height", "170"}}), "height is '170', but must be from 0.9 to 2.2 metres");
  EXPECT_THAT(complaint_about({{"height", "nan"}}), HasSubstr("height"));
  EXPECT_THAT(complaint_about({{"skin", "#12345g"}}), HasSubstr("dark or #rrggbb"));
  EXPECT_THAT(complaint_about({{"cape", "red"}}), HasSubstr("no trait 'cape'"));
}

TEST(Appearance, AgreesWithItsSchema) {
  const std::string schema = testing::read_file(testing::source_folder() / "schemas/figure.xsd");
  Traits unseen = traits_of({});
  for (const std::string& attribute : stretches(schema, "<xs:attribute name=\"", "</xs:attribute>")) {
    const std::string name = attribute.substr(0, attribute.find('"'));
    EXPECT_EQ(unseen.erase(name), 1U) << name;
    std::string values = attribute;
    for (const std::string& type : stretches(attribute, "type=\"", "\"")) {
      values = stretches(schema, "<xs:simpleType name=\"" + type, "</xs:union>").at(0);
    }
    for (const std::string& value : stretches(values, " value=\"", "\"")) {
      EXPECT_EQ(complaint_about({{name, value}}), "");
    }
  }
  EXPECT_THAT(unseen, ::testing::IsEmpty());
}

TEST(Colour, DecodesSrgb) {
  const Vector3 light = linear({0xff8000});
  EXPECT_FLOAT_EQ(light.x(), 1);
  EXPECT_NEAR(light.y(), 0.2159F, 1e-4F);
  EXPECT_EQ(light.z(), 0);
}

}  // namespace
}  // namespace troupe
