#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"

namespace troupe::testing {
namespace {

class AvatarPictures : public Drawing {
 protected:
  void SetUp() override {
    Drawing::SetUp();
    work.write("stand.aml", aml(body(track(wait("1")))));
    sample = read_file(source_folder() / "samples/assets/tin.gltf");
  }

  /// The sample with what lies from `from` up to `until` replaced.
  std::string edited(std::string_view from, std::string_view until, std::string_view text) const {
    const std::size_t at = sample.find(from);
    return std::string(sample).replace(at, sample.find(until, at + from.size()) - at, text);
  }

  std::string picture_of(const std::string& avatar, const std::string& camera = "medium") const {
    succeed(fmt::format(
        "troupe render stand.aml --strict --no-idle --at 0 --size 160x160 --camera {} --avatar {} -o a.png",
        camera, avatar));
    return ffmpeg(work / "a.png", "-f rawvideo -pix_fmt rgb24 -");
  }

  static int count_where(const std::string& picture, const std::function<bool(int, int, int)>& matches) {
    int count = 0;
    const auto at = [&](std::size_t i) { return static_cast<unsigned char>(picture[i]); };
    for (std::size_t i = 0; i < picture.size(); i += 3) count += matches(at(i), at(i + 1), at(i + 2)) ? 1 : 0;
    return count;
  }

  static bool is_green(int red, int green, int blue) { return green > red + 60 && green > blue + 30; }

  std::string sample;
};

TEST_F(AvatarPictures, TexturesOfEachKindAreShownFromFilesBesideIt) {
  work.write("tin.gltf", sample);
  const int lamp = count_where(picture_of("tin.gltf"), is_green);
  EXPECT_GT(lamp, 20);
  for (const std::string kind : {"png", "jpg", "webp"}) {
    // The lamp is 2 of the panel's 64 texels, and an all-green texture covers the whole chest.
    succeed(fmt::format("ffmpeg -v error -f lavfi -i color=0x20c050:16x16 -frames 1 'all green.{}'", kind));
    work.write("plain.gltf", edited("data:image/png", "\"", "all%20green." + kind));
    EXPECT_NEAR(count_where(picture_of("plain.gltf"), is_green), 32 * lamp, 12 * lamp) << kind;
  }
  work.write("all green.webp", bytes_of("all green.webp").substr(0, 30));
  const Outcome damaged = run("troupe render stand.aml --avatar plain.gltf -o b.png");
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.err, ::testing::HasSubstr("is damaged"));
  work.write("all green.webp", "\xABKTX 20");
  EXPECT_THAT(run("troupe check plain.gltf").out, ::testing::ContainsRegex("KTX2.*avatar-content"));
}

TEST_F(AvatarPictures, TheEyesShowThroughABlendedVisorAndNotThroughASolidOne) {
  const auto dark_pixels = [&](const std::string& mode) {
    work.write("tin.gltf", edited("BLEND", "\"", mode));
    const std::string picture = picture_of("tin.gltf", "close");
    return std::pair(
        count_where(picture, [](int red, int, int blue) { return red < 75 && blue < 170 && blue > 100; }),
        count_where(picture, [](int red, int, int blue) { return red < 75 && blue <= 100; }));
  };
  const auto [tinted, bare] = dark_pixels("BLEND");
  EXPECT_GT(tinted, 40);
  EXPECT_LT(dark_pixels("OPAQUE").first, tinted / 2);
  EXPECT_GT(dark_pixels("MASK").second, bare + 40) << "at an alpha of 0.35 the visor is cut away";
}

TEST_F(AvatarPictures, AFileThatGltfpackCompressedLooksTheSame) {
  work.write("tin.gltf", sample);
  succeed("gltfpack -i tin.gltf -o packed.glb -cc -kn -km -ke; grep -q EXT_meshopt_compression packed.glb");
  const std::string plain = picture_of("tin.gltf", "wide");
  const std::string packed = picture_of("packed.glb", "wide");
  int differing = 0;
  for (std::size_t i = 0; i < plain.size(); ++i)
    differing +=
        std::abs(static_cast<unsigned char>(plain[i]) - static_cast<unsigned char>(packed[i])) > 40 ? 1 : 0;
  EXPECT_LT(differing, 100) << "of 76,800";
}

TEST_F(Shell, CheckTellsWhatAnAvatarHasAndLacks) {
  EXPECT_THAT(succeed("troupe check $S/samples/assets/tin.gltf"),
              ::testing::AllOf(::testing::ContainsRegex("leftLowerArm +leftLowerArm \\(by name\\)"),
                               ::testing::ContainsRegex("mouth +jawOpen"),
                               ::testing::ContainsRegex("Missing.*fingers")));
}

TEST_F(Shell, FilesAndFlagsThatHaveNoUseThereAreToldWhereTheyDo) {
  EXPECT_THAT(run("troupe check $S/samples/assets/morning.ogg").out, ::testing::HasSubstr("<TTS audio="));
  EXPECT_THAT(run("troupe check $S/samples/assets/squat.bones").out, ::testing::HasSubstr("--bones"));
  EXPECT_EQ(run("troupe check $S/samples/lesson.aml --bones x.bones").status, 2);
  EXPECT_EQ(run("troupe check $S/samples/assets/squat.bvh --animation wave").status, 2);
}

TEST_F(Shell, TroupesOwnBvhAndGlbComeBackAsTheyLeft) {
  succeed(
      "troupe render $S/samples/welcome.aml -o a.bvh -o a.glb; for k in bvh glb; do troupe convert --quiet "
      "a.$k -o $k.bvh; done");
  const auto numbers_of = [&](const Path& name) {
    const std::string text = bytes_of(name);
    std::istringstream rows(text.substr(text.find("Frame Time:") + 11));
    return std::vector<double>(std::istream_iterator<double>(rows), {});
  };
  const std::vector<double> written = numbers_of("a.bvh");
  for (const Path name : {"bvh.bvh", "glb.bvh"}) {
    const std::vector<double> read = numbers_of(name);
    ASSERT_EQ(read.size(), written.size()) << name;
    double worst = 0;
    for (std::size_t i = 0; i < read.size(); ++i) worst = std::max(worst, std::abs(read[i] - written[i]));
    EXPECT_LT(worst, 0.2) << name << ", in degrees or centimetres";
  }
}

}  // namespace
}  // namespace troupe::testing
