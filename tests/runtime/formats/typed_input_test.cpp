#include <fmt/core.h>
#include <gmock/gmock.h>
#include <clocale>

#include "compiler/source/printing.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/bvh_reading.h"
#include "runtime/formats/cue_table.h"
#include "runtime/formats/program_file.h"
#include "runtime/formats/scenery_loading.h"
#include "runtime/formats/schedule_drawing.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

const std::vector<std::string> text_samples = {"look_around.bap", "phew.fap",  "squat.bvh",
                                               "squint.ex",       "hello.vis", "morning.pho",
                                               "morning.lab",     "tin.gltf",  "morning.TextGrid"};

std::string sample_text(const std::string& name) {
  return read_file(source_folder() / "samples/assets" / name);
}

std::string with_each(std::string_view text, char from, std::string_view to) {
  std::string changed;
  for (const char& c : text) changed += c == from ? to : std::string_view(&c, 1);
  return changed;
}

std::string in_capitals(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

std::string ascii_as_utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char c : text) bytes += {c, '\0'};
  return bytes;
}

/// The codes of what is reported, and the poses at a few moments.
using Played = std::pair<std::string, std::vector<Pose>>;

Played played_alone(const Path& name, std::string bytes, std::string bones = sample_text("squat.bones")) {
  Compilation compilation =
      Stage().with(name, std::move(bytes)).with("squat.bones", std::move(bones)).compile_file(name);
  Played played{codes_of(compilation), {}};
  if (!compilation.program) return played;
  const Performance performance(std::move(*compilation.program), {.idle = false});
  for (int i = 1; i < 8; ++i)
    played.second.push_back(performance.pose_at(0, performance.program().duration * i / 8));
  return played;
}

TEST(TypedFiles, EncodingsLineEndsAndTheCaseOfAnExtensionChangeNothing) {
  for (const std::string& name : text_samples) {
    const std::string text = sample_text(name);
    const Played clean = played_alone(name, text);
    ASSERT_FALSE(clean.second.empty()) << name;
    for (const std::string& bytes : {"\uFEFF" + text, ascii_as_utf16(text), with_each(text, '\n', "\r"),
                                     with_each(text, '\n', " \r\n\r\n")})
      EXPECT_TRUE(played_alone(name, bytes) == clean) << name << '\n' << bytes.substr(0, 60);
    const Path shouted = Path(name).replace_extension(in_capitals(Path(name).extension()));
    EXPECT_TRUE(played_alone(shouted, text) == clean) << shouted;
    if (name == "tin.gltf") continue;
    EXPECT_TRUE(played_alone(name, with_each(text, ' ', "\u00A0")) == clean) << name;
  }
}

TEST(TypedFiles, KeywordsMayBeInAnyCase) {
  const std::string bones = sample_text("squat.bones");
  for (const char* name : {"squat.bvh", "squint.ex", "hello.vis", "morning.lab", "morning.TextGrid"}) {
    const std::string text = sample_text(name);
    EXPECT_TRUE(played_alone(name, in_capitals(text), ascii_as_utf16(in_capitals(bones))) ==
                played_alone(name, text))
        << name;
  }
}

TEST(TypedFiles, ADecimalCommaIsWarnedOfOrNamed) {
  const std::string motion = sample_text("squat.bvh");
  EXPECT_TRUE(played_alone("squat.bvh", with_each(motion, '.', ",")) ==
              Played("clip-content", played_alone("squat.bvh", motion).second));
  const std::string clip = constant_bap({Bap::l_elbow_flexion}, {30});
  const Result<ClipReading> reading = read_bap("3,1 a 12,5 2" + clip.substr(clip.find('\n')), std::nullopt);
  ASSERT_TRUE(reading);
  EXPECT_EQ(reading->clip.rate, FrameRate(12.5));
  EXPECT_THAT(reading->warnings.back().message, HasSubstr("'12,5' has a decimal comma"));
  EXPECT_THAT(diagnostics_text(Stage().with("a.ex", "\nopen_jaw 1,5").compile_file("a.ex").diagnostics),
              ::testing::AllOf(HasSubstr("a.ex:2"), HasSubstr("decimal comma")));
}

TEST(ClipLimits, AreNamed) {
  const auto motion_of = [](std::string_view frame_time, std::size_t frames) {
    return fmt::format(
        "HIERARCHY ROOT a {{ OFFSET 0 0 0 CHANNELS 1 Xrotation }}\nMOTION Frames: 1\n"
        "Frame Time: {}\n{}",
        frame_time, with_each(std::string(frames, '\n'), '\n', "0\n"));
  };
  EXPECT_TRUE(read_bvh(motion_of("1", 86'400)));
  EXPECT_THAT(read_bvh(motion_of("1", 86'401)).error().message, HasSubstr("limit of 24 hours"));
  EXPECT_THAT(read_bvh(motion_of("0.01", 432'001)).error().message, HasSubstr("limit of 432,000 frames"));
  const std::string endless(2 << 20, '0');
  EXPECT_THAT(read_bvh(endless).error().message, HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(read_bap("3.1 a 25 1\n" + endless, std::nullopt).error().message, HasSubstr("limit of 1 MiB"));
  for (const std::string& padding : {std::string(), std::string(17 << 20, ' ')}) {
    const Error error = read_bap("3.1 a 1 2\n1\n0 0\n1\n86400 0\n" + padding, std::nullopt).error();
    EXPECT_EQ(fmt::format("{}: {}", error.line, error.message),
              "5: this frame is past the limit of 24 hours");
  }
}

TEST(ModelLimits, AreNamed) {
  const auto refusal_of = [](std::string_view accessor, std::string_view more) {
    ModelAsset asset;
    return load_model(asset,
                      fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}],
                        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
                        "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
                        "textures": [{{"source": 0}}], "accessors": [{{"componentType": 5126, {}}}], {}}})",
                                  accessor, more),
                      Disk())
        .error()
        .message;
  };
  const std::string triangle = R"("type": "VEC3", "count": 3)";
  // The header of a PNG of 9000 by 1.
  const std::string wide = R"("images": [{"uri": "data:,iVBORw0KGgoAAAANSUhEUgAAIygAAAAB"}])";
  EXPECT_THAT(refusal_of(triangle, wide), HasSubstr("limit of 8192 pixels"));
  EXPECT_THAT(refusal_of(R"("type": "MAT4", "count": 16000000)", wide), HasSubstr("limit of 512 MiB"));
  EXPECT_THAT(refusal_of(triangle, "\"extras\": " + std::string(64, '[')), HasSubstr("64 deep"));
}

TEST(TypedFiles, NumbersReadAndWriteAlikeInALocaleWithADecimalComma) {
  const ScratchFolder scratch;
  const std::string make =
      fmt::format("localedef -i de_DE -f ISO-8859-1 '{}' 2>/dev/null", (scratch / "comma").string());
  if (std::system(make.c_str()) != 0) GTEST_SKIP() << "no sources of locales";
  const auto results = [] {
    const Stage stage;
    const Program program = stage.compile_file(source_folder() / "samples/tour.aml").program.value();
    const std::string json = write_program(program, ".");
    std::vector<Played> all = {{json + write_program(*read_program(json, ".", stage.files()), ".") +
                                    cue_table(program) + schedule_drawing(program, {}),
                                {}}};
    for (const std::string& name : text_samples) all.push_back(played_alone(name, sample_text(name)));
    return all;
  };
  const std::vector<Played> plain = results();
  setenv("LOCPATH", scratch.path().c_str(), 1);
  std::locale::global(std::locale("comma"));
  const char point = *std::localeconv()->decimal_point;
  const std::vector<Played> german = results();
  std::locale::global(std::locale::classic());
  unsetenv("LOCPATH");
  EXPECT_EQ(point, ',');
  EXPECT_TRUE(german == plain);
}

}  // namespace
}  // namespace troupe::testing
