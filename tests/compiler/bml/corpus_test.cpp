#include <set>

#include "runtime/base/text.h"
#include "tests/compiler/bml/blocks.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

struct ExpectedTime {
  std::string id;
  Point point;
  double seconds;
};

struct CorpusFile {
  std::string name;
  int cues;           ///< -1 where it is refused.
  std::string codes;  ///< Each once, in alphabetical order.
  std::vector<ExpectedTime> times;
};

// Each word takes 0.5 s. A beat has its stroke after 0.57 s and lasts 1.32 s; a nod has its own after 0.42 s.
std::vector<CorpusFile> corpus_files() {
  using enum Point;
  const std::string dropped = "dropped-behaviour";
  const std::string unsupported = "unsupported-behaviour";
  const std::string dialect = "bml-dialect unsupported-behaviour";
  const std::string partly = "bml-dialect dropped-behaviour unsupported-behaviour";
  return {
      {"bml1/asap_blink_and_breathe.xml", 0, unsupported},
      {"bml1/asap_bml1.xml", 19, unsupported, {{"s1", start, 0.5}, {"gaze1", stroke, 0.5}, {"g1", ready, 1}}},
      {"bml1/asap_soundhappy.xml", 2, unsupported, {{"smile1", start, 0.5}, {"smile1", end, 1.8}}},
      {"bml1/parser_after_required.xml",
       3,
       "",
       {{"speech1", start, 0}, {"beat1", start, 0}, {"nod1", stroke, 1}}},
      // Its comment has the inequality the wrong way round; the reference parser's code is followed.
      {"bml1/parser_before.xml",
       3,
       "",
       {{"beat1", stroke, 0.57}, {"speech1", start, 1.57}, {"nod1", start, 0}}},
      {"bml1/parser_testinvalidxml2.xml", -1, "bad-time"},
      {"bml1/parser_testnod_unknownattributes.xml", 1, unsupported, {{"nod1", start, 0}}},
      {"bml1/parser_testrequiredbeh.xml",
       4,
       "",
       {{"h1", start, 4}, {"h2", start, 6}, {"h3", start, 8}, {"h4", start, 10}}},
      {"bml1/parser_testspeech_invalidtimesync.xml", 0, dropped},
      {"bml1/parser_waitdoublesync.xml",
       3,
       "",
       {{"speech1", start, 0}, {"w1", start, 0}, {"w1", end, 9}, {"speech2", start, 9}}},
      {"bml1/tester_bmlnoid.xml", -1, "missing-attribute"},
      {"bml1/tester_empty.xml", 0, ""},
      {"bml1/tester_replace.xml", 0, ""},
      {"bml1/tester_testface.xml", 1, "", {{"face1", start, 0}}},
      {"bml1/tester_testgazeoverlap.xml", 0, "bml-dialect dropped-behaviour"},
      {"bml1/tester_testgazeshift.xml", 0, "bml-dialect dropped-behaviour"},
      {"bml1/tester_testpoint.xml", 0, dropped},
      {"bml1/tester_testpose.xml", 1, "", {{"pose1", start, 5}, {"pose1", end, 8}}},
      {"bml1/tester_testshortbeh.xml", 0, dropped},
      {"bml1/tester_testspeech_nodtimedtosyncinverseorder.xml",
       2,
       "",
       {{"speech1", start, 6}, {"nod1", start, 7}, {"nod1", end, 9}}},
      {"bml1/tester_testspeechappend.xml", 1, "", {{"speech1", start, 0}}},
      // Its comment works with offsets of 1 s, where its markup has 2 s.
      {"bml1/tester_testspeechgestures.xml",
       4,
       "",
       {{"transleft", start, 0},
        {"transleft", end, 2},
        {"welkom", start, 2},
        {"g1", start, 2},
        {"g1", end, 4},
        {"relaxleft", start, 4.5},
        {"relaxleft", end, 6.8}}},
      {"bml1/tester_testspeechgesturesync2x.xml",
       4,
       "",
       {{"speech1", start, 0.57}, {"beatstop", start, 4.32}, {"speech2", start, 5.64}}},
      {"bml1/tester_testspeechinterrupt.xml", 0, unsupported},
      {"greta/cpp_gesture.xml",
       3,
       dialect,
       {{"gesture1", start, 2}, {"gesture1", end, 5.08}, {"gesture", stroke, 4.2}}},
      {"greta/cpp_official_bml.xml", 4, partly, {{"h1", start, 1}, {"h1", end, 4}, {"f1", end, 4}}},
      {"greta/java_entretien_termine.xml", 14, partly, {{"a2_0", start, 4.156}, {"p3_0", relax, 8.017}}},
      {"greta/java_nod_twice_fml.xml", 2, "bml-dialect", {{"head1", start, 0}, {"head1", end, 0.5}}},
      {"greta/java_welcome.xml", 6, dialect, {{"s1", start, 0}, {"b1_1", end, 2.125}}},
      {"greta/semaine_mary_phones.xml", 1, dialect, {{"speech_uap_1", end, 4.5}}},
      {"smartbody/gaze-jut-forward.xml", 1, dialect},
      {"smartbody/good_lips.bml", 1, dialect, {{"sp1", start, 0}, {"sp1", end, 1}}},
      {"smartbody/head-nod-missing-mark.xml", -1, "bml-dialect unknown-point unsupported-behaviour"},
      {"smartbody/test-events.xml", 6, dialect},
  };
}

std::string distinct_codes(const Compilation& compilation) {
  const std::string all = codes_of(compilation);
  const std::vector<std::string_view> words = split_words(all);
  std::string codes;
  for (const std::string_view code : std::set(words.begin(), words.end()))
    codes += (codes.empty() ? "" : " ") + std::string(code);
  return codes;
}

TEST(BmlCorpus, EveryFileHasItsTimingOrALocatedDiagnostic) {
  const Path folder = corpus_folder() / "bml";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no corpus";
  for (const CorpusFile& file : corpus_files()) {
    const Compilation compilation = Stage().compile_file(folder / file.name);
    SCOPED_TRACE(file.name + "\n" + diagnostics_text(compilation.diagnostics));
    EXPECT_EQ(distinct_codes(compilation), file.codes);
    for (const Diagnostic& diagnostic : compilation.diagnostics) EXPECT_GT(diagnostic.location.begin.line, 0);
    EXPECT_EQ(compilation.program ? std::ssize(compilation.program->actors[0].cues) : -1, file.cues);
    if (!compilation.program || std::ssize(compilation.program->actors[0].cues) != file.cues) continue;
    for (const ExpectedTime& time : file.times)
      EXPECT_NEAR(seconds_at(*compilation.program, time.id, time.point), time.seconds, 0.001) << time.id;
  }
  const auto is_file = [](const auto& entry) { return entry.is_regular_file(); };
  EXPECT_EQ(std::ranges::count_if(std::filesystem::recursive_directory_iterator(folder), is_file),
            std::ssize(corpus_files()));
}

TEST(BmlCorpus, FilesThatNeedATargetPlayInASceneThatHasIt) {
  const Path folder = corpus_folder() / "bml/bml1";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no corpus";
  const auto staged = [&](const char* name) {
    return Stage()
        .with("a.bml", read_file(folder / name))
        .compile(
            "<Scene><Prop id='bluebox' kind='table' x='1' z='2'/><Actor id='a' x='0' z='0' "
            "auto='none'/><Script actor='a' file='a.bml'/></Scene>");
  };
  const Compilation pointing = staged("tester_testpoint.xml");
  ASSERT_EQ(codes_of(pointing), "");
  EXPECT_NEAR(seconds_at(*pointing.program, "point1", Point::start), 1, 0.001);
  EXPECT_NEAR(seconds_at(*pointing.program, "point1", Point::end), 10, 0.001);
  const Compilation overlap = staged("tester_testgazeoverlap.xml");
  ASSERT_EQ(codes_of(overlap), "bml-dialect dropped-behaviour");
  EXPECT_NEAR(seconds_at(*overlap.program, "gaze1", Point::end), 10, 0.001);
  EXPECT_EQ(codes_of(staged("tester_testgazeshift.xml")), "bml-dialect");
}

}  // namespace
}  // namespace troupe::testing
