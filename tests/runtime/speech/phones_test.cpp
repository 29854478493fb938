#include "runtime/speech/phones.h"

#include <gmock/gmock.h>

#include "runtime/base/text.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

TEST(Phones, FollowTheStandardsTable) {
  // MPEG-4's phonemes for visemes 1 to 14, in ARPAbet and in IPA.
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"p b m", "p b m"}, {"f v", "f v"}, {"th dh", "θ ð"},
      {"t d", "t d"},     {"k g", "k ɡ"}, {"ch jh sh", "tʃ dʒ ʃ"},
      {"s z", "s z"},     {"n l", "n l"}, {"r", "r ɹ"},
      {"aa", "ɑː"},       {"eh", "e"},    {"ih", "ɪ"},
      {"ao", "ɒ"},        {"uh", "ʊ"}};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto viseme = static_cast<Viseme>(row + 1);
    for (const std::string_view phone : split_words(rows[row].first)) {
      EXPECT_THAT(visemes_of_phone(phone, PhoneSet::arpabet), ElementsAre(viseme)) << phone;
    }
    for (const std::string_view phone : split_words(rows[row].second)) {
      EXPECT_THAT(visemes_of_phone(phone, PhoneSet::ipa), ElementsAre(viseme)) << phone;
    }
  }
}

TEST(Phones, ADiphthongIsTwoShapes) {
  EXPECT_THAT(visemes_of_phone("oy", PhoneSet::arpabet), ElementsAre(Viseme::oh, Viseme::ih));
  EXPECT_THAT(visemes_of_phone("ɐ̃ʊ̃", PhoneSet::ipa), ElementsAre(Viseme::aa, Viseme::ou));
  const std::vector<TimedPhone> phones = {{"ay", 0ms, 200ms}};
  EXPECT_THAT(visemes_of_phones(phones, PhoneSet::arpabet),
              ElementsAre(TimedViseme{Viseme::aa, 0ms, 120ms}, TimedViseme{Viseme::ih, 120ms, 200ms}));
}

TEST(Phones, AnHTakesTheShapeOfItsVowel) {
  const std::vector<TimedPhone> who = {{"hh", 0ms, 50ms}, {"uw", 50ms, 200ms}};
  EXPECT_THAT(visemes_of_phones(who, PhoneSet::arpabet), ElementsAre(TimedViseme{Viseme::ou, 0ms, 200ms}));
}

TEST(Phones, AnUnknownPhoneStillOpensTheMouth) {
  const std::vector<TimedPhone> click = {{"ǂ", 0ms, 50ms}};
  EXPECT_THAT(visemes_of_phones(click, PhoneSet::ipa), ElementsAre(TimedViseme{Viseme::e, 0ms, 50ms}));
}

}  // namespace
}  // namespace troupe
