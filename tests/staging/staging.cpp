#include "tests/staging/staging.h"

#include <fmt/core.h>

#include "compiler/source/printing.h"
#include "runtime/base/text.h"
#include "tests/support/places.h"

namespace troupe::testing {

Result<Utterance> MetronomeVoices::utter(const SpeechRequest& request, SpeechNeed /*need*/,
                                         const std::stop_token& /*stop*/) const {
  if (request.text == "crash") return machine_error("the synthesiser is missing");
  if (request.text.empty()) return Error{"there is nothing to say"};
  constexpr Time beat = std::chrono::milliseconds(500);
  SpeechTiming timing;
  auto pause = request.pauses.begin();
  for (const std::string_view word : split_words(request.text)) {
    const auto offset = static_cast<std::size_t>(word.data() - request.text.data());
    for (; pause != request.pauses.end() && pause->offset <= offset; ++pause) timing.length += pause->length;
    timing.words.push_back({offset, word.size(), timing.length, timing.length + beat});
    timing.visemes.push_back({Viseme::aa, timing.length, timing.length + beat});
    timing.length += beat;
  }
  return Utterance{timing};
}

Stage::Stage() { options.stdlib = source_folder() / "stdlib"; }

Stage& Stage::with(const Path& path, std::string bytes) {
  files_.add(path, std::move(bytes));
  return *this;
}

Compilation Stage::compile(std::string script) {
  return with("main.aml", std::move(script)).compile_file("main.aml");
}

Compilation Stage::compile_file(const Path& path) const {
  return Compiler(options, files_, voices_).compile(path);
}

Program Stage::program(std::string script) {
  Compilation compilation = compile(std::move(script));
  if (!compilation.program) throw std::runtime_error(diagnostics_text(compilation.diagnostics));
  return std::move(*compilation.program);
}

Performance Stage::perform(std::string script, const PerformanceOptions& how) {
  return Performance(program(std::move(script)), how);
}

std::string tag(std::string_view name, std::string_view content, std::string_view attributes) {
  return fmt::format("<{0}{1}{2}>{3}</{0}>", name, attributes.empty() ? "" : " ", attributes, content);
}

std::string aml(std::string_view content) { return tag("AML", content); }
std::string body(std::string_view tracks) { return tag("BA", tag("ABML", tracks)); }
std::string face(std::string_view tracks) { return tag("FA", tag("AFML", tracks)); }
std::string track(std::string_view actions) { return tag("BodyAnimationTrack", actions); }

std::string clip(std::string_view file, std::string_view more, std::string_view attributes) {
  return tag("PredefinedAnimation", tag("FileName", file) + std::string(more), attributes);
}

std::string walk(const std::vector<Vector2>& points, std::string_view more, std::string_view attributes) {
  std::string content(more);
  for (const Vector2& point : points)
    content +=
        fmt::format("<ControlPoint><XCoor>{}</XCoor><ZCoor>{}</ZCoor></ControlPoint>", point.x(), point.y());
  return tag("WalkingAction", content, attributes);
}

std::string wait(std::string_view duration, std::string_view more, std::string_view attributes) {
  return tag("WaitingAction", tag("Duration", duration) + std::string(more), attributes);
}

std::string aimed(std::string_view action, const Vector3& target, std::string_view more) {
  return tag(action, fmt::format("<XCoor>{}</XCoor><YCoor>{}</YCoor><ZCoor>{}</ZCoor>{}", target.x(),
                                 target.y(), target.z(), more));
}

std::string bap_text(const std::vector<Bap>& baps, const std::vector<std::vector<double>>& frames, int rate) {
  std::string text = fmt::format("3.1 test {} {}\n", rate, frames.size());
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    std::string values = std::to_string(frame);
    for (const Bap bap : all_baps) {
      const auto place = static_cast<std::size_t>(std::ranges::find(baps, bap) - baps.begin());
      text += place < baps.size() ? "1 " : "0 ";
      if (place < baps.size())
        values += fmt::format(
            " {:.0f}", frames[frame][place] * (is_translation(bap) ? 1000 : std::numbers::pi / 180 * 1e5));
    }
    text += "\n" + values + "\n";
  }
  return text;
}

std::string constant_bap(const std::vector<Bap>& baps, const std::vector<double>& values, int seconds) {
  return bap_text(baps, std::vector(static_cast<std::size_t>(seconds), values), 1);
}

std::string codes_of(const Compilation& compilation) {
  std::string codes;
  for (const Diagnostic& diagnostic : compilation.diagnostics)
    (codes += codes.empty() ? "" : " ") += info_of(diagnostic.code).name;
  return codes;
}

const Cue& cue_named(const Program& program, std::string_view id) {
  for (const Actor& actor : program.actors) {
    if (const auto found = std::ranges::find(actor.cues, id, &Cue::id); found != actor.cues.end())
      return *found;
  }
  throw std::runtime_error("no cue is called " + std::string(id));
}

float degrees_at(const Performance& performance, double seconds, Bap bap) {
  return degrees(performance.pose_at(0, from_seconds(seconds)).body[bap]);
}

Vector3 joint_at(const Performance& performance, double seconds, Joint joint) {
  return frame_of(performance.skeleton(0), performance.pose_at(0, from_seconds(seconds)).body, joint)
      .position;
}

}  // namespace troupe::testing
