#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

struct Aim {
  const char* measure;
  double least;
  double most;
};

// They lie below what captured performers do, who move more than people in everyday talk.
constexpr auto aims = std::to_array<Aim>({{"speaking: hands at rest %", 10, 25},
                                          {"speaking: unit median s", 1.5, 3.5},
                                          {"speaking: strokes a minute", 50, 100},
                                          {"speaking: head p50 deg/s", 10, 25},
                                          {"speaking: chest p50 deg/s", 8, 20},
                                          {"speaking: trunk sway deg", 1.5, 4},
                                          {"speaking: pelvis sway cm", 2, 6},
                                          {"speaking: a foot moving %", 2, 15},
                                          {"listening: head p50 deg/s", 5, 10},
                                          {"listening: head p90 deg/s", 0, 45},
                                          {"listening: head under 2 deg/s %", 0, 15},
                                          {"listening: pelvis sway cm", 0.6, 2}});

class ConversationalMotion : public Shell, public ::testing::WithParamInterface<const char*> {};

/// The tool that measured the captures measures the frames of five seeds together.
TEST_P(ConversationalMotion, LiesWithinTheAimsThatCapturedSpeakersGive) {
  const Path tool = corpus_folder() / "../tools/motion_stats.py";
  if (!std::filesystem::exists(tool)) GTEST_SKIP() << "the measuring tool is absent";
  const std::string table = succeed(fmt::format(R"(files=
    for seed in 0 1 2 3 4; do
      mkdir $seed
      troupe render "$S/{}" --seed $seed -o "$seed/{{actor}}.bvh" -o $seed/d.vtt --quiet
      for file in $seed/*.bvh; do
        name=$(basename $file .bvh)
        voice=$(grep -o -m 1 "<v ${{name^}}>" $seed/d.vtt || true)
        files+=+$file@$seed/d.vtt${{voice:+:${{name^}}}}
      done
    done
    python3 '{}' "all=${{files#+}}")",
                                                GetParam(), tool.string()));
  // One who is alone listens to nobody.
  const bool has_listeners = std::string_view(GetParam()).ends_with(".scene");
  for (const auto& [measure, least, most] : aims) {
    if (!has_listeners && std::string_view(measure).starts_with("listening")) continue;
    const std::size_t row = table.find(measure + std::string("\t"));
    ASSERT_NE(row, std::string::npos) << measure;
    const double value = std::stod(table.substr(table.find('\t', row)));
    fmt::print("{}: {}\n", measure, value);
    EXPECT_GE(value, least) << measure;
    EXPECT_LE(value, most) << measure;
  }
}

INSTANTIATE_TEST_SUITE_P(Talks, ConversationalMotion,
                         ::testing::Values("samples/dialogue.scene", "samples/lesson.aml",
                                           "tests/cli/conversations/work.scene",
                                           "tests/cli/conversations/trip.scene"));

}  // namespace
}  // namespace troupe::testing
