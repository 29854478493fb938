#include <gmock/gmock.h>

#include "runtime/formats/depfile.h"
#include "runtime/formats/schedule_drawing.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;

Cue waiting_cue(Time start, Time end, std::string id) {
  return {.id = std::move(id),
          .action = WaitAction{end - start},
          .start = start,
          .end = end,
          .phases = {{Time(), Time(), Time(), end - start, end - start}}};
}

TEST(ScheduleDrawing, TextStaysText) {
  const std::string text = "</title><script>&\"\x01\xFF";
  Program program{.name = text, .duration = 2s, .actors = {{.id = text}}};
  Cue& cue = program.actors[0].cues.emplace_back(waiting_cue(0s, 2s, text));
  cue.track = text;
  cue.reason.file = text;
  const std::string svg = schedule_drawing(program, {.shots = {{{0s, 2s}, text}}});
  EXPECT_THAT(svg, ::testing::HasSubstr("&lt;/title&gt;&lt;script&gt;&amp;&quot;\uFFFD\uFFFD"));
  EXPECT_EQ(svg.find("<script"), std::string::npos);
  EXPECT_EQ(svg.find_first_of("\x01\xFF"), std::string::npos);
}

TEST(ScheduleDrawing, AutomaticCuesStopAtTheEndOfThePerformance) {
  Program program{.duration = 2s, .actors = {{.id = "a"}}};
  program.actors[0].cues = {waiting_cue(1s, 9s, "across"), waiting_cue(2s, 3s, "beyond")};
  for (Cue& cue : program.actors[0].cues) cue.reason.director = "idle";
  const std::string svg = schedule_drawing(program, {});
  // The 900 pixels of the performance start at 150.
  EXPECT_THAT(svg, ::testing::ContainsRegex(R"(class="bar" x="600.0" y="[0-9.]+" width="450.0")"));
  EXPECT_EQ(svg.find("beyond"), std::string::npos);
}

TEST(Depfiles, ANameIsNeverARuleARecipeOrAVariable) {
  const ScratchFolder scratch;
  const std::string folder = scratch.path();
  EXPECT_EQ(depfile_text("a b.json", {scratch.write("$(x) #1:2", ""), scratch.write("a=b;c|d\\\ne", "")}),
            "a\\ b.json: \\\n  " + folder + "/$$(x)\\ \\#1\\:2 \\\n  " + folder + "/a?b?c?d??e\n" + folder +
                "/$$(x)\\ \\#1\\:2:\n" + folder + "/a?b?c?d??e:\n");
}

}  // namespace
}  // namespace troupe::testing
