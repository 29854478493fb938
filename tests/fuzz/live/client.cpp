#include "player/assistant/mcp.h"
#include "player/serve/session.h"
#include "runtime/base/text.h"
#include "tests/fuzz/held_files.h"
#include "tests/support/places.h"

// An input is all that one client says. Each line goes to the live server, or to the assistant's if it is
// JSON-RPC. NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace troupe;
  static const Path stdlib = real_path(testing::source_folder() / "stdlib");
  static const Path samples = real_path(testing::source_folder() / "samples");
  static const fuzz::HeldFiles files({stdlib, samples});
  static const EstimatedVoices voices;
  static const Compiler compiler({.stdlib = stdlib, .jobs = 1}, files, voices);
  const auto compiled = [](const char* name) {
    return compiler.compile(samples / name).program.value_or(Program());
  };
  static const Program plain = compiled("live.scene");
  static const Program characters = compiled("attitudes.scene");
  static const Program friends = compiled("groups/friends.siml");
  static const testing::ScratchFolder root;
  constexpr std::size_t most_bytes_heard = 200'000;

  // A comment on the first line chooses the stage.
  const std::string_view text(data, size);
  const bool runs_group = text.starts_with("# group");
  live::Stage stage(
      runs_group || text.starts_with("# gathering") ? friends
      : text.starts_with("# attitudes")             ? characters
                                                    : plain,
      compiler,
      runs_group ? std::move(*LiveGroup::create(friends, {}, social::Mode::evolution, compiler)) : nullptr);
  const live::Settings settings{root.path(), live::Clock::manual};
  // A day of frames would only time the fuzzer out.
  struct Limit final : live::FrameReceiver {
    void show(const live::StageFrame& frame) override { stopping = frame.number > 200; }
    void catch_up() override {}
    std::atomic<bool> stopping = false;
  };
  const auto limit = std::make_shared<Limit>();
  stage.admit(limit);
  std::size_t heard = 0;
  live::Session session(
      stage, settings, [&](std::string_view lines) { return (heard += lines.size()) < most_bytes_heard; },
      limit->stopping);
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    if (line->text.find("jsonrpc") != std::string_view::npos) {
      assistant::answer_message(std::string(line->text), {compiler, samples, nullptr}, "0");
    } else if (const std::optional<live::Request> request = session.read(std::string(line->text))) {
      session.answer(*request);
    }
  }
  return 0;
}
