#include <nlohmann/json.hpp>

#include "runtime/speech/installed_voices.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class SpokenScene : public Shell {
 protected:
  void write_scene(const std::string& lines, const std::string& before = R"(<Actor id="ana"/>)") const {
    work.write("a.scene", "<Scene>" + before + "<Dialogue>" + lines + "</Dialogue></Scene>");
  }

  std::vector<nlohmann::json> cues_of(const std::string& kind, const std::string& flags = "") const {
    const nlohmann::json program =
        nlohmann::json::parse(succeed("troupe compile a.scene --format json " + flags));
    std::vector<nlohmann::json> cues;
    for (const nlohmann::json& actor : program["actors"])
      std::ranges::copy_if(actor["cues"], std::back_inserter(cues),
                           [&](const auto& cue) { return cue["kind"] == kind; });
    return cues;
  }
};

TEST_F(SpokenScene, MarkdownIsFormattingAndSubtitlesKeepTheRest) {
  write_scene(R"(<Line by="ana">
      ## Summary
      - This is **very** good
      - It costs $5/month 🎉
    </Line>)");
  const nlohmann::json cue = cues_of("speech").at(0);
  EXPECT_EQ(cue["spoken"], "summary this is very good it costs five dollars a month");
  EXPECT_EQ(cue["action"]["request"]["emphases"], nlohmann::json::parse(R"([{"offset": 16, "length": 4}])"));
  EXPECT_EQ(cue["action"]["request"]["pauses"].size(), 2U);
  const std::string subtitles = succeed("troupe render --strict a.scene -o a.srt; cat a.srt");
  EXPECT_THAT(subtitles, ::testing::AllOf(HasSubstr("\nThis is very good\n"), HasSubstr("$5/month 🎉"),
                                          Not(HasSubstr("*")), Not(HasSubstr("#"))));
}

TEST_F(SpokenScene, AnEmojiIsActedOnItsSentenceAndMayStandAlone) {
  write_scene(
      R"(<Line by="ana">It is late. I lost it 😢 Never mind.</Line><Line by="ana">🙂</Line><Line by="ana">👍</Line>)");
  const std::vector<nlohmann::json> speeches = cues_of("speech");
  EXPECT_EQ(speeches.at(0)["action"]["request"]["emotions"][0]["offset"], 12);
  EXPECT_EQ(speeches.at(0)["action"]["request"]["emotions"][1],
            nlohmann::json::parse(R"({"offset": 27, "name": "neutral", "intensity": 1})"));
  EXPECT_FALSE(speeches.at(2)["action"].contains("request"));
  EXPECT_EQ(cues_of("expression").size(), 3U);
}

TEST_F(SpokenScene, PronunciationsAndDeliveryReachLinesProgramsAndLiveClients) {
  write_scene(R"(<Line by="ana">Is SQL's speed fine?</Line>)",
              R"(<Say text="SQL" as="sequel"/><Actor id="ana" rate="1.2" volume="-3"/>)");
  const nlohmann::json cue = cues_of("speech").at(0);
  EXPECT_EQ(cue["spoken"], "is sequel's speed fine");
  EXPECT_EQ(cue["action"]["request"]["delivery"]["rate"], 1.2);
  succeed(
      R"(troupe compile a.scene -o a.json; troupe render a.json -o a.wav; troupe render a.scene -o b.wav; cmp a.wav b.wav
    printf '%s\n' '{"type": "say", "text": "Use **SQL** 😀", "rate": 1.5}' '{"type": "advance", "by": 8}' \
      '{"type": "save", "file": "run.json"}' | troupe serve a.json --clock manual >replies)");
  EXPECT_THAT(bytes_of("run.json"), ::testing::AllOf(HasSubstr("use sequel"), HasSubstr("1.8")));
}

TEST_F(SpokenScene, AnEmphasisGetsAGestureOnItsWordAndMayHoldAMark) {
  write_scene(
      R"(<Line by="ana" id="l">Well, it was in <emphasis><mark name="m"/>my</emphasis> office all the time.</Line>)");
  const double word = cues_of("speech").at(0)["points"]["m"];
  for (const char* seed : {"0", "1", "2", "3"}) {
    const std::vector<nlohmann::json> gestures = cues_of("gesture", std::string("--bake --seed ") + seed);
    EXPECT_TRUE(std::ranges::any_of(gestures, [&](const auto& cue) {
      return std::abs(double(cue["points"]["stroke"]) - word) < 0.05;
    })) << seed;
  }
}

TEST_F(SpokenScene, ARolesLineIsReadAndActedAsAWrittenOneIs) {
  work.write("a.roles", R"(role seller
  behaviour warn, once
    say "SQL is **not** cheap."
    meanwhile show sad
)");
  write_scene(R"(<Line by="ana" start="8s">Yes.</Line>)",
              R"(<Import file="a.roles"/><Say text="SQL" as="sequel"/><Actor id="ana" roles="seller"/>)");
  const nlohmann::json cue = cues_of("speech", "--bake").at(1);
  EXPECT_EQ(cue["spoken"], "sequel is not cheap");
  EXPECT_EQ(cue["action"]["request"]["emphases"][0]["offset"], 7);
  EXPECT_EQ(cue["action"]["request"]["emotions"][0]["name"], "sad");
}

TEST_F(SpokenScene, SubtitlesKeepAnItemWithItsNumberAndADateWhole) {
  write_scene(
      "<Line by='ana'>To change the password that you set on Mar. 3, do this:\n\n1. Go to the settings\n2. "
      "✅ Choose another</Line>");
  EXPECT_THAT(succeed("troupe render a.scene -o a.srt; cat a.srt"),
              ::testing::AllOf(Not(HasSubstr("Mar.\n\n")), HasSubstr("\n1. Go to the settings\n\n"),
                               HasSubstr("\n2. ✅ Choose another\n")));
}

TEST_F(Drawing, EmojiAreLeftOutOfBurntSubtitles) {
  succeed(R"(for text in 'I like 😀 🫩 👨‍👩‍👧 ❤️ ✅ 🇺🇸 it.' 'I like it.'; do
      echo "<AML><FA><TTS><Text><emotion name='neutral'/><sub alias='I like it.'>$text</sub></Text></TTS></FA></AML>" >a.aml
      troupe render a.aml --subtitles burn --size 640x360 --at 0.3 -o ${#text}.png
    done; cmp *.png)");
}

TEST_F(SpokenScene, WhatCannotTakeEffectIsRefused) {
  write_scene(R"(<Line by="ana" rate="1.5" duration="2s">Hello there.</Line>
    <Line by="ana" duration="0.3s">This is far too long for that.</Line><Line by="ana" pitch="9">Hi.</Line>)");
  EXPECT_THAT(run("troupe check a.scene").out,
              ::testing::AllOf(HasSubstr("both a 'rate' and a 'duration'"), HasSubstr("cannot be said in"),
                               HasSubstr("'9'")));
}

TEST_F(SpokenScene, WithNoModelsTheBasicVoicesServeAndOneLineSaysSo) {
  write_scene(R"(<Line by="ana">One.</Line><Line by="ana">Two.</Line>)");
  const Outcome outcome =
      run("export TROUPE_MODELS=none; troupe render a.scene --voices natural -o a.wav && troupe render "
          "a.scene -o b.wav && cmp a.wav b.wav");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(
      outcome.err,
      "troupe: note: a basic voice speaks American English; 'troupe voices install' fetches natural ones\n");
  EXPECT_EQ(run("TROUPE_VOICES=best troupe check a.scene").status, 2);
}

class NaturalScene : public SpokenScene {
 protected:
  void SetUp() override {
    if (!installed.has(VoiceEngine::kokoro, "af_heart") ||
        !installed.has(VoiceEngine::piper, "en_US-ljspeech-medium"))
      GTEST_SKIP() << "the natural voices are not installed; scripts/test fetches them";
  }

  /// Gives the test a models folder of its own, of links to the real files.
  std::string own_models() const {
    return fmt::format("cp -rs '{}' models; export TROUPE_MODELS=$PWD/models TROUPE_VOICES=natural\n",
                       real_path(installed.folder()).string());
  }

  InstalledVoices installed{default_models_folder()};
};

TEST_F(NaturalScene, BytesRepeatWhateverTheJobsAndAProgramKeepsItsVoices) {
  write_scene(R"(<Line by="ana">Hi.</Line><Line by="ben">Yes?</Line>)",
              R"(<Actor id="ana" gender="female"/><Actor id="ben" gender="male"/>)");
  succeed(R"(troupe compile a.scene --voices natural --jobs 1 -o a.json
    test `du -sk $TROUPE_CACHE_DIR | cut -f1` -lt 30
    troupe render a.json -o a.wav
    TROUPE_CACHE_DIR=$PWD/other TROUPE_VOICES= troupe render a.scene --jobs 4 -o b.wav; cmp a.wav b.wav)");
  EXPECT_THAT(bytes_of("a.json"), ::testing::AllOf(HasSubstr("af_kore"), HasSubstr("am_fenrir")));
  const Outcome elsewhere = run("TROUPE_MODELS=none troupe render a.json -o c.wav");
  EXPECT_EQ(elsewhere.status, 3);
  EXPECT_THAT(elsewhere.err, HasSubstr("'troupe voices install' fetches it"));
}

TEST_F(NaturalScene, ASmallOverrunIsFittedAndALargeOneOffersTheBasicVoices) {
  const std::string first = R"(<Line by="ana" start="0s">The parcel came early this morning.</Line>)";
  write_scene(first);
  const double own = cues_of("speech", "--voices natural").at(0)["end"];
  const auto second_at = [&](double share) {
    write_scene(first + fmt::format(R"(<Line by="ana" start="{:.3f}s">Good.</Line>)", own * share));
  };
  second_at(0.9);
  EXPECT_NEAR(cues_of("speech", "--voices natural --strict").at(0)["end"], own * 0.9, 0.005);
  work.write(
      "a.bml",
      fmt::format(
          R"(<bml id="b"><required><speech id="s" start="0" end="{:.3f}"><text>The parcel came early this morning.</text></speech></required></bml>)",
          own * 0.9));
  EXPECT_THAT(succeed("troupe check --voices natural a.bml"), Not(HasSubstr("error")));
  second_at(0.6);
  EXPECT_THAT(run("troupe check --voices natural a.scene").out,
              ::testing::AllOf(HasSubstr("overlapping-speech"), HasSubstr("--voices basic")));
}

TEST_F(NaturalScene, ADamagedFileIsNamedAndNoOldEntryOfTheCacheHidesIt) {
  for (const auto& [voice, file] : {std::pair("af_heart", "kokoro/model.onnx"),
                                    {"af_heart", "kokoro/voices/af_heart.bin"},
                                    {"en_US-ljspeech-medium", "piper/en_US-ljspeech-medium.onnx"},
                                    {"en_US-ljspeech-medium", "piper/en_US-ljspeech-medium.onnx.json"}}) {
    write_scene(fmt::format(R"(<Line by="ana" voice="{}">Hi.</Line>)", voice));
    const Outcome outcome =
        run(fmt::format("rm -rf models; {0} troupe check a.scene && head -c 3000 models/{1} >cut && mv cut "
                        "models/{1} && troupe check a.scene",
                        own_models(), file));
    EXPECT_EQ(outcome.status, 3) << file;
    EXPECT_THAT(outcome.err, HasSubstr(fmt::format("{}' is damaged", file)));
  }
}

TEST_F(NaturalScene, InstallingKeepsOutAFileWithTheWrongChecksumAndTakesAUsersOwn) {
  work.write(
      "hub/rhasspy/piper-voices/resolve/main/voices.json",
      R"({"fi_FI-a-low": {"files": {"xx/a.onnx": {"md5_digest": "900150983cd24fb0d6963f7d28e17f72"}}}})");
  const auto install = [&](const char* bytes) {
    work.write("hub/rhasspy/piper-voices/resolve/main/xx/a.onnx", bytes);
    return run("rm -rf models;" + own_models() +
               "HF_ENDPOINT=file://$PWD/hub troupe voices install fi_FI-a-low");
  };
  EXPECT_THAT(install("ab").err, HasSubstr("checksum is wrong"));
  EXPECT_FALSE(std::filesystem::exists(work / "models/piper/fi_FI-a-low.onnx"));
  EXPECT_EQ(install("abc").status, 0);  // The digest is RFC 1321's for "abc".
  EXPECT_EQ(bytes_of("models/piper/fi_FI-a-low.onnx"), "abc");
  write_scene(R"(<Line by="ana" voice="granny">Hi.</Line>)");
  succeed(R"(export TROUPE_MODELS=$PWD/models
    for end in onnx onnx.json; do cp models/piper/en_US-ljspeech-medium.$end granny.$end; done
    troupe voices install granny.onnx; troupe render a.scene -o a.wav)");
}

}  // namespace
}  // namespace troupe::testing
