#include "runtime/speech/voice_choice.h"

#include <gmock/gmock.h>
#include <set>

#include "runtime/speech/utterance.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

std::string chosen(std::string_view voice, std::string_view language, VoiceKind kind = VoiceKind::woman) {
  const Result<std::string> name = choose_voice(voice, language, {kind});
  return name ? *name : name.error().message;
}

TEST(ChooseVoice, EnglishIsFlites) {
  EXPECT_EQ(chosen("", ""), "slt");
  EXPECT_EQ(chosen("", "en-US", VoiceKind::man), "rms");
  EXPECT_EQ(chosen("", "en-AU", VoiceKind::child), "slt+child");
  EXPECT_EQ(chosen(" AWB ", "en-GB"), "awb");
  EXPECT_EQ(chosen("man", ""), "rms");
}

TEST(ChooseVoice, OtherLanguagesFollowTheKind) {
  EXPECT_EQ(chosen("", "de"), "de+woman");
  EXPECT_EQ(chosen("", "de_AT", VoiceKind::man), "de+man");
  EXPECT_EQ(chosen("", "pt-BR", VoiceKind::child), "pt-br+child");
  EXPECT_EQ(chosen("", "en-GB"), "en-gb+woman");
  EXPECT_EQ(chosen("", "es-MX"), "es-419+woman");
  EXPECT_EQ(chosen("child", "fr"), "fr+child");
  EXPECT_EQ(chosen("FR+Man", "fr-CH"), "fr+man");
}

TEST(ChooseVoice, SuggestsTheNearestName) {
  EXPECT_THAT(chosen("stl", ""), HasSubstr("did you mean 'slt'"));
  EXPECT_THAT(chosen("de+womn", ""), HasSubstr("did you mean 'de+woman'"));
  EXPECT_THAT(chosen("Samantha", ""), HasSubstr("troupe list voices"));
  EXPECT_THAT(chosen("", "german"), HasSubstr("did you mean 'de' (German)"));
  EXPECT_THAT(chosen("", "de/../x"), HasSubstr("no voice speaks"));
  EXPECT_THAT(chosen("slt", "de"), HasSubstr("speaks American English, not German"));
}

/// The files are empty, which choosing never finds out.
class NaturalChoice : public ::testing::Test {
 protected:
  NaturalChoice() {
    for (const char* file : {"onnxruntime/libonnxruntime.so", "kokoro/model.onnx",
                             "piper/de_DE-thorsten-medium.onnx", "piper/Mine.onnx"})
      models.write(file, "");
    models.write("piper/Mine.onnx.json", R"({"espeak": {"voice": "pt-br"}})");
    models.write("piper/de_DE-thorsten-medium.card", "# Card\n* License: CC0\n");
    for (const NamedSpeaker& speaker : named_speakers())
      models.write("kokoro/voices/" + std::string(speaker.name) + ".bin", "");
    settings = {DefaultVoices::natural, InstalledVoices(models.path()),
                [&](const std::string& said) { advice = said; }};
  }

  std::string pick(std::string_view voice, std::string_view language, VoicePart part = {}) const {
    const Result<std::string> name = choose_voice(voice, language, part, settings);
    return name ? *name : name.error().message;
  }

  testing::ScratchFolder models;
  VoiceSettings settings;
  std::string advice;
};

TEST_F(NaturalChoice, SuitsLanguageGenderAndAge) {
  EXPECT_EQ(pick("", ""), "af_heart");
  EXPECT_EQ(pick("", "en-GB", {VoiceKind::man}), "bm_fable");
  EXPECT_EQ(pick("child", ""), "af_heart+child");
  EXPECT_EQ(pick("", "", {VoiceKind::man, 0, true}), "am_santa+elder");
  EXPECT_EQ(pick("", "es-MX"), "ef_dora+es-419");
  EXPECT_EQ(pick("", "fr", {VoiceKind::man}), "am_michael+fr");
  EXPECT_EQ(pick("", "de", {VoiceKind::man}), "de_DE-thorsten-medium");
  EXPECT_EQ(pick("", "de", {VoiceKind::man, 1}), "de_DE-thorsten-medium+low");
  EXPECT_EQ(pick("", "fi"), "fi+woman");
}

TEST_F(NaturalChoice, EightRanksAreEightPeopleInEachOfKokorosLanguages) {
  for (const char* language : {"en", "en-GB", "es", "fr", "hi", "it", "pt"}) {
    for (const VoiceKind kind : {VoiceKind::woman, VoiceKind::man, VoiceKind::child}) {
      std::set<std::string> people;
      for (std::size_t rank = 0; rank < 8; ++rank) {
        const std::string name = pick("", language, {kind, rank});
        people.insert(identity_of_voice(name));
        EXPECT_EQ(find_voice(name)->kind, kind) << name;
        EXPECT_EQ(find_voice(name)->name(), name);
      }
      EXPECT_EQ(people.size(), 8U) << language;
    }
  }
}

TEST_F(NaturalChoice, ANamedVoiceKeepsItsMeaning) {
  EXPECT_EQ(pick("slt", ""), "slt");
  EXPECT_EQ(pick("fr", ""), "fr+woman");
  settings.defaults = DefaultVoices::basic;
  EXPECT_EQ(pick("", ""), "slt");
  EXPECT_EQ(pick("AM_Puck", "it"), "am_puck+it");
  EXPECT_EQ(pick("mine+low", ""), "pt_br-Mine+low");
  EXPECT_THAT(pick("am_puck", "de"), HasSubstr("speaks American English, not German"));
  EXPECT_THAT(pick("pl_PL-gosia-medium", ""), HasSubstr("'troupe voices install pl_PL-gosia-medium'"));
  EXPECT_THAT(pick("af_haert", ""), HasSubstr("did you mean 'af_heart'"));
}

TEST_F(NaturalChoice, AStandInIsReportedOnlyWhereThereIsSomethingToInstall) {
  report_stand_in(pick("", "fi"), settings);
  report_stand_in(pick("", ""), settings);
  EXPECT_EQ(advice, "");
  report_stand_in(pick("", "de"), settings);
  EXPECT_EQ(advice, "a basic voice speaks German; 'troupe voices install de' fetches natural ones");
}

TEST_F(NaturalChoice, TheListGivesLicences) {
  const std::vector<VoiceEntry> entries = list_voices(settings.installed);
  const auto described = [&](const char* name) {
    return std::ranges::find(entries, name, &VoiceEntry::name)->description;
  };
  EXPECT_EQ(described("bf_emma"), "British English, a woman (Kokoro; Apache-2.0)");
  EXPECT_EQ(described("de_DE-thorsten-medium"), "German, a man (Piper; CC0)");
  EXPECT_EQ(described("pt_br-Mine"), "Brazilian Portuguese (Piper; licence unknown)");
}

TEST(TimeAtOffset, IsTheNextWordsStartOrTheLastOnesEnd) {
  // The text is: "Look at this."
  const SpeechTiming timing{.length = 3s,
                            .words = {{0, 5, 100ms, 400ms}, {6, 2, 1s, 1200ms}, {9, 6, 1500ms, 2s}}};
  EXPECT_EQ(time_at_offset(timing, 0, false), 100ms);
  EXPECT_EQ(time_at_offset(timing, 1, false), 100ms);
  EXPECT_EQ(time_at_offset(timing, 5, false), 1s);
  EXPECT_EQ(time_at_offset(timing, 6, false), 1s);
  EXPECT_EQ(time_at_offset(timing, 13, false), 2s);
  EXPECT_EQ(time_at_offset(timing, 99, false), 2s);
  EXPECT_EQ(time_at_offset(timing, 6, true), 400ms);
  EXPECT_EQ(time_at_offset(timing, 0, true), 0s);
  EXPECT_EQ(time_at_offset({}, 3, false), 0s);
}

TEST(TimeAtOffset, DividesALongRunByItsBytes) {
  EXPECT_EQ(time_at_offset({.words = {{0, 24, 1s, 3s}}}, 6, false), 1500ms);
}

}  // namespace
}  // namespace troupe
