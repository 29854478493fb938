#include <cstdlib>
#include <fstream>

#include "compiler/driver/compiler.h"
#include "compiler/siml/society_saving.h"
#include "compiler/source/printing.h"
#include "runtime/base/hash.h"
#include "runtime/base/text.h"
#include "runtime/formats/program_file.h"
#include "runtime/motion/performance.h"
#include "runtime/program/film.h"
#include "runtime/stage/directors.h"
#include "tests/fuzz/held_files.h"
#include "tests/fuzz/leaves.h"
#include "tests/support/places.h"

namespace troupe::fuzz {
namespace {

std::string from_environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

void perform(Program program) {
  // An hour of automatic cues would only time the fuzzer out.
  if (program.duration < std::chrono::minutes(2) && program.actors.size() <= 10) direct(program);
  const Performance performance(std::move(program));
  constexpr std::size_t moments = 6;
  for (std::size_t i = 0; i <= moments; ++i) {
    const Program& played = performance.program();
    const Pose pose = performance.pose_at(i % played.actors.size(),
                                          scaled(played.duration, static_cast<double>(i) / moments));
    const auto is_finite = [](float value) { return std::isfinite(value); };
    expect(std::ranges::all_of(pose.body, is_finite) && std::ranges::all_of(pose.face, is_finite),
           "what is accepted gives finite poses");
  }
}

/// Reads bytes as a file of the kind that $TROUPE_FUZZ_KIND names.
class FuzzedReader {
 public:
  void read(const std::string& bytes) {
    // Compiling is a hundred times as slow as most readers, so it gets a share of what they accept.
    constexpr std::uint64_t share = 64;
    if (leaf_ != nullptr && (!leaf_(bytes, held_) || hash_bytes(bytes) % share != 0)) return;
    const Path path = place(bytes);
    // A whole scene round a group takes fifty times as long as the group alone.
    Compilation compilation = kind_ == "siml" && hash_bytes(bytes) % share != 0
                                  ? compiler_.compile_society({&path, 1})
                                  : compiler_.compile(path);
    diagnostics_text(compilation.diagnostics);
    diagnostics_json(compilation.diagnostics);
    if (!compilation.program) return;
    if (compilation.program->society) run_groups(*compilation.program->society);
    for_each_scene(*compilation.program, [](Program& scene) {
      if (!scene.actors.empty()) perform(std::move(scene));
    });
  }

  /// Compiled programs are not kept in the tree, where they would go stale.
  void write_programs(const Path& folder) const {
    for (const Path& sources : {samples_, samples_ / "groups"}) {
      for (const std::string& name : held_.list(sources)) {
        if (const std::optional<Program> program = compiler_.compile(sources / name).program)
          std::ofstream(folder / (name + ".json")) << write_program(*program, samples_);
      }
    }
  }

 private:
  void run_groups(const social::Society& society) {
    for (const social::Group& group : society.groups | std::views::take(2)) {
      if (group.members.size() > 10) continue;
      social::GroupEngine engine(group, society.model, social::Mode::evolution, 0);
      for (int step = 0; step < 200; ++step) engine.step();
      engine.finish();
      expect(std::isfinite(engine.state().mean_of(&social::Bond::liking)), "a group's feelings stay finite");
      const Result<std::string> saved = siml::saved_society(society, engine, compiler_.schemas());
      if (kind_ == "json") continue;
      const Path path = add(samples_ / "saved.siml", saved ? *saved : "");
      expect(compiler_.compile_society({&path, 1}).program.has_value(), "a saved group opens again");
    }
  }

  Path add(const Path& path, std::string bytes) {
    files_.add(path, std::move(bytes));
    return path;
  }

  /// Two actors, who have the last two roles that the text declares or else its network.
  Path cast_for(const std::string& bytes) {
    std::array<std::string, 2> attributes;
    DataLines lines(bytes);
    while (const std::optional<TextLine> line = kind_ == "roles" ? lines.next() : std::nullopt) {
      const std::vector<std::string_view> words = split_words(line->text);
      if (words.size() > 1 && words[0] == "role")
        attributes = {"roles='" + std::string(words[1]) + "'", attributes[0]};
    }
    const std::string name = add(samples_ / ("fuzzed." + kind_), bytes).filename();
    return add(samples_ / "naming.scene",
               "<Scene duration='10s'><Set name='shop'/><Import file='" + name + "'/><Actor id='ida' " +
                   attributes[0] + "/><Actor id='sam' " + attributes[1] +
                   "/><Dialogue><Line by='sam'>Hello :-) *bow*</Line></Dialogue></Scene>");
  }

  /// Gives the file to compile. Some kinds are read only where a script names them, or beside a clip.
  Path place(const std::string& bytes) {
    if (kind_ == "bones") return add(samples_ / "assets/squat.bones", bytes).replace_extension(".bvh");
    if (kind_ == "rules") {
      add(samples_ / "dialogue/en.rules", bytes);
      return add(samples_ / "naming.scene",
                 "<Scene><Actor id='a'/><Actor id='b' x='1'/><Dialogue>"
                 "<Line by='a'>Hello, do you see it? No, I never did!</Line></Dialogue></Scene>");
    }
    if (kind_ == "sedml") {
      add(samples_ / "fuzzed.sedml", bytes);
      return add(samples_ / "naming.scene",
                 "<Scene duration='20s'><Import file='groups/friends.siml'/><Import "
                 "file='fuzzed.sedml'/><Simulate displays='own'/></Scene>");
    }
    if (kind_ == "cast") {
      add(samples_ / "fuzzed.cast", bytes);
      return add(samples_ / "naming.scene",
                 "<Scene><Import file='fuzzed.cast'/><Actor id='ben' outfit='apron'/><Dialogue>"
                 "<Line by='ana' to='ben noor'>Is it SQL?</Line></Dialogue></Scene>");
    }
    if (kind_ == "roles" || kind_ == "demeanour") return cast_for(bytes);
    if (kind_ == "lexemes") {
      add(stdlib_ / "bml/lexemes.txt", bytes);
      return samples_ / "guide.bml";
    }
    const std::string name = "fuzzed." + (kind_ == "draco" ? "glb" : kind_);
    Path path = add(samples_ / name, bytes);
    if (kind_ == "transcript")
      return add(samples_ / "naming.aml",
                 "<AML><FA><TTS audio='assets/morning.ogg' timings='" + name + "'/></FA></AML>");
    if (kind_ != "tsv" && kind_ != "rhubarb" && kind_ != "ogg") return path;
    return add(samples_ / "naming.aml", std::string("<AML><FA><TTS ") +
                                            (kind_ == "ogg" ? "audio" : "timings") + "='" + name +
                                            "'><Text>Good morning.</Text></TTS></FA></AML>");
  }

  std::string kind_ = from_environment("TROUPE_FUZZ_KIND", "aml");
  LeafReader leaf_ = leaf_reader_of(kind_);
  Path stdlib_ = real_path(testing::source_folder() / "stdlib");
  Path samples_ = real_path(testing::source_folder() / "samples");
  HeldFiles held_{{stdlib_, samples_}};
  OverlayFiles files_{held_};
  EstimatedVoices voices_;
  Compiler compiler_{{.stdlib = stdlib_, .jobs = 1}, files_, voices_};
};

FuzzedReader& fuzzed_reader() {
  static FuzzedReader reader;
  return reader;
}

}  // namespace
}  // namespace troupe::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const troupe::fuzz::FuzzedReader& reader = troupe::fuzz::fuzzed_reader();
  const std::string folder = troupe::fuzz::from_environment("TROUPE_FUZZ_PROGRAMS", "");
  if (!folder.empty()) reader.write_programs(folder);
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  troupe::fuzz::fuzzed_reader().read(std::string(data, size));
  return 0;
}
