#include "player/export/piece_file.h"
#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

/// `shards N EXTENSION ARGUMENT...` writes the pieces 1.EXTENSION to N.EXTENSION.
const std::string shards_function =
    "shards() { for i in $(seq $1); do troupe \"${@:3}\" --shard $i/$1 -o $i.$2; done; }\n";

/// Each line's number after `key`.
std::vector<double> numbers_after(const std::string& text, const std::string& key) {
  std::vector<double> numbers;
  for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1))
    numbers.push_back(std::strtod(text.c_str() + at + key.size(), nullptr));
  return numbers;
}

std::vector<double> picture_times(const Path& video) {
  return numbers_after(ffprobe(video, "-select_streams v -show_entries frame=pts_time"), "pts_time=");
}

std::string packet_hashes(const Path& video, std::string_view stream) {
  return ffprobe(
      video, fmt::format("-select_streams {} -show_data_hash md5 -show_entries packet=data_hash", stream));
}

void expect_refusal(const Outcome& outcome, int status, const std::string& message) {
  EXPECT_EQ(outcome.status, status) << message;
  EXPECT_THAT(outcome.err, HasSubstr(message));
}

/// As another program might have written it: with a seal that fits.
template <class Change>
void reseal(const Path& from, const Path& to, Change change) {
  Result<Piece> piece = open_piece(from);
  ASSERT_TRUE(piece);
  std::string content = read_file(from).substr(0, static_cast<std::size_t>(piece->content_bytes));
  change(piece->label, content);
  const Result<std::unique_ptr<OutputFile>> file = OutputFile::create(to);
  (*file)->write(content);
  ASSERT_TRUE(seal_piece(**file, piece->label) && (*file)->commit());
}

struct Cutting {
  std::string extension;
  int shards = 1;
  std::string flags;
};

std::ostream& operator<<(std::ostream& out, const Cutting& cutting) {
  return out << cutting.shards << " " << cutting.extension << " " << cutting.flags;
}

class JoinedVideo : public Drawing, public ::testing::WithParamInterface<Cutting> {};

TEST_P(JoinedVideo, HasTheFramesSoundAndSubtitlesOfTheWhole) {
  const auto& [extension, shards, flags] = GetParam();
  EXPECT_EQ(succeed(shards_function + fmt::format("set -- render $S/samples/welcome.aml --size 160x120 {2}\n"
                                                  "troupe \"$@\" -o whole.{0}; shards {1} {0} \"$@\"\n"
                                                  "troupe join $(ls -r [0-9].{0}) -o joined.{0}",
                                                  extension, shards, flags)),
            "");
  const Path whole = work / ("whole." + extension);
  const Path joined = work / ("joined." + extension);
  EXPECT_EQ(picture_times(joined), picture_times(whole));
  for (const char* entries :
       {"-show_entries "
        "format=duration,start_time:stream=codec_name,duration,start_time,color_space,color_range,"
        "color_transfer,chroma_location,sample_aspect_ratio,avg_frame_rate",
        "-select_streams a -show_data_hash md5 -show_entries packet=pts,duration,data_hash",
        "-select_streams s -show_data_hash md5 -show_entries packet=pts,duration,data_hash"})
    EXPECT_EQ(ffprobe(joined, entries), ffprobe(whole, entries));
  EXPECT_TRUE(decoded_samples(joined) == decoded_samples(whole));
  const std::vector<double> ratios = numbers_after(
      ffmpeg(joined, fmt::format("-i '{}' -lavfi psnr=f=- -f null -", whole.string())), "psnr_y:");
  ASSERT_FALSE(ratios.empty());
  EXPECT_GT(std::ranges::min(ratios), 33);

  std::string copied;
  std::size_t played = 0;
  for (int number = 1; number <= shards; ++number) {
    const Path piece = work / fmt::format("{}.{}", number, extension);
    EXPECT_EQ(ffmpeg(piece, "-f null - 2>&1"), "");
    copied += packet_hashes(piece, "v");
    played += picture_times(piece).size();
  }
  EXPECT_EQ(packet_hashes(joined, "v"), copied);
  EXPECT_EQ(played, picture_times(whole).size());
}

INSTANTIATE_TEST_SUITE_P(
    Cuttings, JoinedVideo,
    ::testing::Values(Cutting{"mp4", 3, "--to 4 --subtitles track"},
                      Cutting{"webm", 3, "--to 4 --subtitles track"},
                      Cutting{"mp4", 4, "--from 1.3 --to 3 --fps 29.97 --subtitles burn --camera close"},
                      Cutting{"webm", 4, "--from 1.3 --to 3 --fps 23.976 --subtitles burn"},
                      // Pieces of one or two frames, each shorter than a packet of sound.
                      Cutting{"mp4", 5, "--from 1.5 --to 1.53 --fps 240"},
                      Cutting{"webm", 5, "--from 1.5 --to 1.53 --fps 240"},
                      Cutting{"mp4", 2, "--to 3 --fps 1"}));

TEST_F(Drawing, APieceShowsTheWholesPicturesAndPlaysItsOwnSound) {
  // An encoder's first picture depends on nothing before it, so it tells exactly what the encoder was given.
  succeed(
      "r() { troupe render $S/samples/dialogue.scene --size 160x120 --subtitles burn --to 4 \"$@\"; }\n"
      "r --shard 3/4 -o quarter.webm; r --shard 2/2 -o half.webm; r --shard 2/2 -o half.mp4; r -o whole.wav");
  const auto first_picture = [&](const Path& name) {
    return ffmpeg(work / name, "-frames:v 1 -f rawvideo -");
  };
  EXPECT_TRUE(first_picture("quarter.webm") == first_picture("half.webm"));
  const std::vector<float> whole = decoded_samples(work / "whole.wav");
  const std::vector<float> half = decoded_samples(work / "half.mp4");
  // Two seconds of two channels.
  constexpr std::size_t length = std::size_t{4} * 48'000;
  ASSERT_GE(half.size(), length);
  double signal = 0;
  double noise = 0;
  for (std::size_t i = 0; i < length; ++i) {
    signal += std::pow(whole[length + i], 2);
    noise += std::pow(whole[length + i] - half[i], 2);
  }
  EXPECT_GT(signal, 30 * noise);
}

TEST_F(Drawing, PiecesFromOtherFoldersAndFromACompiledProgramMatch) {
  succeed(
      "r() { troupe render \"$@\" --size 64x64 --to 1; }\n"
      "mkdir -p a/b; cp -r $S/samples a/b/s; cp -r $S/samples t\n"
      "r $S/samples/robot.aml --shard 1/4 -o 1.mp4; (cd a/b/s; r robot.aml --shard 2/4 -o ../../../2.mp4)\n"
      "troupe compile t/robot.aml -o t/p.json; r t/p.json --shard 3/4 -o 3.mp4\n"
      "mv t/robot.aml t/other.aml; r t/other.aml --jobs 1 --shard 4/4 -o 4.mp4\n"
      "troupe join ?.mp4 -o joined.mp4");
}

TEST_F(Drawing, EachActorAndEachRowHasPiecesOfItsOwn) {
  work.write("two.scene",
             R"(<Scene duration="0.4s"><Actor id="a" name="${who}"/><Actor id="b" x="1"/></Scene>)");
  succeed(
      "printf 'who\\nIda\\nSam\\n' >rows.csv\n"
      "for i in 1 2; do troupe render two.scene --size 64x64 --each rows.csv --shard $i/2 "
      "-o {who}-{actor}-$i.mp4; done\n"
      "troupe join Sam-b-?.mp4 -o joined.mp4");
  expect_refusal(run("troupe join Ida-a-1.mp4 Ida-b-2.mp4 -o x.mp4"), 1,
                 "its actor is b, but that of 'Ida-a-1.mp4' is a");
  expect_refusal(run("troupe join Ida-a-1.mp4 Sam-a-2.mp4 -o x.mp4"), 1,
                 "'Sam-a-2.mp4': its compiled program is");
}

TEST_F(Drawing, JoinNamesAWrongPieceAndLeavesTheEarlierVideo) {
  succeed(shards_function +
          "set -- render $S/samples/welcome.aml --size 64x64 --to 1\n"
          "shards 3 mp4 \"$@\"; troupe \"$@\" -o whole.mp4; troupe \"$@\" --shard 1/2 -o count.mp4\n"
          "set -- \"$@\" --shard 1/3; troupe \"$@\" --seed 7 -o seed.mp4 -o kind.webm\n"
          "troupe \"$@\" --size 64x32 -o size.mp4; troupe \"$@\" --no-idle -o idle.mp4\n"
          "head -c -1 1.mp4 >short.mp4; : >empty.mp4; cp 2.mp4 copy.mp4; echo earlier >out.mp4\n"
          "cp 1.mp4 damaged.mp4; printf spoilt | dd of=damaged.mp4 bs=1 seek=1000 conv=notrunc");
  reseal(work / "1.mp4", work / "old.mp4", [](PieceLabel& label, std::string&) { label.version = "0.0.1"; });
  reseal(work / "1.mp4", work / "hollow.mp4",
         [](PieceLabel&, std::string& content) { content = "no video"; });
  reseal(work / "2.mp4", work / "halved.mp4", [](PieceLabel& label, std::string& content) {
    label.shard.number = 1;
    content.resize(content.find("mdat") + 200);
  });
  for (const auto& [first, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "piece 1 of 3 is missing"},
           {"1.mp4 copy.mp4", "piece 2 of 3 is given twice, also as 'copy.mp4'"},
           {"seed.mp4", "'seed.mp4': its --seed is 7, but that of '2.mp4' is 0"},
           {"size.mp4", "'size.mp4': its --size is 64x32"},
           {"idle.mp4", "'idle.mp4': its --no-idle is on"},
           {"count.mp4", "'count.mp4': its number of shards is 2"},
           {"kind.webm", "'kind.webm': its kind is webm"},
           {"old.mp4", "'old.mp4': it was made by version 0.0.1"},
           {"short.mp4", "'short.mp4': it is cut short"},
           {"whole.mp4", "is not a piece that --shard made"},
           {"empty.mp4", "'empty.mp4': it is empty"},
           {"damaged.mp4", "'damaged.mp4': it is damaged"},
           {"hollow.mp4", "'hollow.mp4': it does not hold a video"},
           {"halved.mp4", "'halved.mp4': it holds"},
           {"absent.mp4", "'absent.mp4': no such file"}})
    expect_refusal(run("troupe join " + first + " 2.mp4 3.mp4 -o out.mp4"), 1, message);
  expect_refusal(run("troupe join ?.mp4 -o out.webm"), 2, "-o must end in .mp4");
  expect_refusal(run("troupe join ?.mp4 -o a.mp4 -o b.mp4"), 2, "give -o once");
  expect_refusal(run("troupe join ?.mp4 -o 2.mp4"), 2, "is also an input");
  EXPECT_EQ(succeed("cat out.mp4; find . -name '*.part'"), "earlier\n");
}

TEST_F(Drawing, ShardIsRefusedWhereItMakesNoSense) {
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--shard 0/2 -o a.mp4", "with I from 1 to N"},
           {"--shard 3/2 -o a.mp4", "with I from 1 to N"},
           {"--shard 2 -o a.mp4", "takes I/N"},
           {"--shard 1/10001 -o a.mp4", "the limit of 10000"},
           {"--shard 1/2 -o a.mp4 -o a.wav", "'a.wav' is neither"},
           {"--shard 1/2 -o a.gif", "'a.gif' is neither"},
           {"--shard 1/2 --watch -o a.mp4", "excludes"},
           {"--shard 1/2 -o pipe.mp4", "must name an ordinary file"},
           {"--shard 1/26 --to 1 -o a.mp4", "each needs a frame, and the video has 25"}})
    expect_refusal(run("mkfifo pipe.mp4; troupe render $S/samples/welcome.aml " + flags), 2, message);
}

TEST_F(Shell, AJoinedStudyIsTheWholeByteForByte) {
  succeed(shards_function +
          "cp -r $S/samples/groups elsewhere\n"
          "set -- --duration 20min --runs 7 --seed 5 --interval 30s\n"
          "troupe simulate $S/samples/groups/committee.siml \"$@\" -o whole --format json >whole.json\n"
          "for count in 1 3 7; do\n"
          "  shards $count runs simulate $S/samples/groups/committee.siml \"$@\"\n"
          "  (cd elsewhere; troupe simulate committee.siml \"$@\" --jobs 1 --shard 1/$count -o ../1.runs)\n"
          "  troupe join $(ls -r ?.runs) -o joined --format json | cmp - whole.json; diff -r whole joined\n"
          "done");
}

TEST_F(Shell, JoinNamesAWrongPieceOfAStudy) {
  const std::string simulate = "simulate $S/samples/groups/friends.siml --duration 1min --runs 6 ";
  succeed(shards_function + "shards 6 runs " + simulate + "\ns() { troupe " + simulate +
          "--shard 1/6 \"$@\"; }\n" +
          "s --mode control -o mode.runs; s --duration 2min -o long.runs; head -c 900 1.runs >short.runs");
  reseal(work / "1.runs", work / "cut.runs", [](PieceLabel&, std::string& content) { content.pop_back(); });
  reseal(work / "2.runs", work / "moved.runs",
         [](PieceLabel& label, std::string&) { label.shard.number = 1; });
  expect_refusal(run("troupe join [15].runs -o out"), 1, "pieces 2-4 and 6 of 6 are missing");
  for (const auto& [first, message] : std::vector<std::pair<std::string, std::string>>{
           {"mode.runs", "'mode.runs': its --mode is control, but that of '2.runs' is evolution"},
           {"long.runs", "'long.runs': its --duration is 120s"},
           {"short.runs", "'short.runs': it is cut short"},
           {"cut.runs", "'cut.runs': its record at byte"},
           {"moved.runs", "'moved.runs': its record at byte 0 is malformed"},
           {".", "it is a folder"}})
    expect_refusal(run("troupe join " + first + " [2-6].runs -o out"), 1, message);
  EXPECT_EQ(succeed("find . -path './out/*'"), "");
  expect_refusal(run("troupe " + simulate + "--shard 1/7 -o x.runs"), 2, "each needs a run, and --runs is 6");
  expect_refusal(run("troupe " + simulate + "--shard 1/2 -o ."), 2, "must name an ordinary file");
}

}  // namespace
}  // namespace troupe::testing
