#include <gmock/gmock.h>

#include "runtime/formats/program_file.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

class ProgramFiles : public ::testing::Test {
 protected:
  ProgramFiles() { stage.with("a.bap", constant_bap({Bap::l_elbow_flexion}, {30})); }

  std::string refusal_of(const std::string& json) const {
    const Result<Program> read = read_program(json, ".", stage.files());
    return read ? "accepted" : read.error().message;
  }

  Stage stage;
};

TEST_F(ProgramFiles, ACompiledProgramPerformsAsItsSourceDoes) {
  stage.options.seed = 7;
  const std::string cut =
      aml(body("<Settings><Duration>3.3</Duration></Settings>" +
               track("<Mask>arms</Mask>" + clip("a.bap", "<Speed>slow</Speed><Intensity>0.3</Intensity>") +
                     "<PostureAction><Name>offer</Name></PostureAction>") +
               track(walk({{0.1F, 7}})) +
               track("<AttitudeAction><Duration>3</Duration><Relaxation>0.1</Relaxation><Target>1 2 "
                     "3</Target></AttitudeAction>")) +
          face("<Settings><Duration>5</Duration></Settings>"));
  for (const Program& source :
       {stage.compile_file(source_folder() / "samples/tour.aml").program.value(), stage.program(cut)}) {
    const std::string json = write_program(source, "out");
    Result<Program> read = read_program(json, "out", stage.files());
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_EQ(write_program(*read, "out"), json);
    const Performance before(source);
    const Performance after(std::move(*read));
    for (Time time{}; time <= source.duration; time += std::chrono::milliseconds(40))
      ASSERT_EQ(after.pose_at(0, time), before.pose_at(0, time)) << to_seconds(time);
  }
}

TEST_F(ProgramFiles, AChangedClipADamagedFileAndANewerVersionAreRefused) {
  const std::string json = write_program(stage.program(aml(body(track(clip("a.bap"))))), ".");
  const auto edited = [&](std::string_view from, std::string_view to) {
    return std::string(json).replace(json.find(from), from.size(), to);
  };
  using ::testing::HasSubstr;
  EXPECT_EQ(refusal_of(json), "accepted");
  EXPECT_THAT(refusal_of(json.substr(0, 200)), HasSubstr("ends too early"));
  EXPECT_THAT(refusal_of("{}"), HasSubstr("not a compiled Troupe program"));
  EXPECT_THAT(refusal_of(edited("\"version\": 2", "\"version\": 3")), HasSubstr("version 3"));
  EXPECT_THAT(refusal_of(edited("\"clip\": 0", "\"clip\": 1")), HasSubstr("/actors/0/cues/0/action/clip"));
  EXPECT_THAT(refusal_of(edited("\"speed\": 1.0", "\"speed\": 0")), HasSubstr("from 0.01 to 100"));
  EXPECT_THAT(refusal_of(edited("\"track\":", "\"Mask\": \"1\", \"track\":")),
              HasSubstr("'/actors/0/cues/0': there is no field 'Mask'"));
  EXPECT_THAT(refusal_of(edited("\"speed\":", "\"sped\": 2, \"speed\":")), HasSubstr("no field 'sped'"));
  stage.with("a.bap", constant_bap({Bap::l_elbow_flexion}, {31}));
  EXPECT_THAT(refusal_of(json), HasSubstr("'a.bap' has changed"));
}

TEST_F(ProgramFiles, LimitsAreNamedBeforeAnythingIsParsed) {
  const auto objects = [](std::size_t count) {
    std::string list = "[{}";
    while (--count > 0) list += ",{}";
    return list + "]";
  };
  using ::testing::HasSubstr;
  EXPECT_THAT(refusal_of("{\"actors\":" + objects(1001)), HasSubstr("limit of 1,000 actors"));
  EXPECT_THAT(refusal_of("{\"actors\":" + objects(1000)), HasSubstr("ends too early"));
  EXPECT_THAT(refusal_of("{\"actors\":[{\"cues\":" + objects(500'000) + "},{\"cues\":" + objects(500'001)),
              HasSubstr("limit of 1,000,000 cues"));
  EXPECT_THAT(refusal_of(std::string(65, '[')), HasSubstr("64 deep"));
  EXPECT_THAT(refusal_of("\"\\\"" + std::string(65, '[') + "\""), HasSubstr("not a compiled Troupe program"));
}

}  // namespace
}  // namespace troupe::testing
