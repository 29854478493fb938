// Has an actor greet someone, prints her right hand and her jaw as she does, and saves it all as FBA.
// Usage: hands NAME OUT.fba

#include <troupe/troupe.h>

#include <cstdio>
#include <fstream>

namespace {

constexpr std::string_view script = R"(
<AML body_id="guide">
  <FA><TTS start_time="0.5s"><Text><gesture name="wave"/>Hello, ${visitor}! I am your guide.</Text></TTS></FA>
</AML>)";

constexpr std::size_t open_jaw = 3 - 1;  // FAP 3

int greet(const char* visitor, const char* output) {
  troupe::CompileOptions options;
  options.defines["visitor"] = visitor;
  const troupe::Compilation compiled = troupe::compile_text(script, options);
  for (const troupe::Diagnostic& each : compiled.diagnostics) std::fputs(each.text.c_str(), stderr);
  if (!compiled.program) return 1;

  const troupe::Performance performance(*compiled.program);
  const std::size_t wrist = troupe::joint_index("r_wrist");
  std::puts("time  wrist   jaw");
  for (int step = 0; step * 0.25 < performance.program().duration(); ++step) {
    const troupe::Pose pose = performance.pose_at("guide", step * 0.25);
    std::printf("%4.2f  %5.2f  %4.0f\n", step * 0.25, pose.joints[wrist].position[1], pose.faps[open_jaw]);
  }

  const std::vector<std::uint8_t> stream = performance.encode_fba("guide");
  std::ofstream file(output, std::ios::binary);
  file.write(reinterpret_cast<const char*>(stream.data()), static_cast<std::streamsize>(stream.size()));
  if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + output);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: hands NAME OUT.fba\n", stderr);
    return 2;
  }
  try {
    return greet(argv[1], argv[2]);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "hands: %s\n", failure.what());
    return 3;
  }
}
