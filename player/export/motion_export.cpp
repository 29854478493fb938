#include "player/export/motion_export.h"

#include <fmt/format.h>

#include "player/export/progress.h"
#include "runtime/avatar/arkit.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/bvh_file.h"
#include "runtime/formats/fap_file.h"
#include "runtime/speech/lips.h"

namespace troupe {
namespace {

Result<> write_lines(const MotionFrames& motion, const RenderRequest& request, OutputFile& file,
                     std::string_view header,
                     const std::function<std::string(std::int64_t, const ClipFrame&)>& text_of) {
  ProgressBar progress(request.show_progress, file.path().filename(), motion.count);
  file.write(header);
  for (std::int64_t number = 0; number < motion.count && file.status(); ++number) {
    file.write(text_of(number, motion.at(number)));
    progress.advance();
  }
  return file.status();
}

}  // namespace

Result<> write_fba(const MotionFrames& motion, const RenderRequest& request, OutputFile& file) {
  ProgressBar progress(request.show_progress, file.path().filename(), motion.count);
  const fba::Source source = fba_source(motion, request.dialect, request.fba.parts);
  const Result<> encoded = fba::encode(source, request.fba, [&](std::string_view bytes) {
    file.write(bytes);
    progress.advance();
    return file.status();
  });
  if (encoded || !file.status()) return file.status();
  return Error{fmt::format("cannot write '{}': {}", file.path().string(), encoded.error().message)};
}

Result<> write_bap(const MotionFrames& motion, const RenderRequest& request, OutputFile& file) {
  return write_lines(motion, request, file,
                     bap_header(request.dialect, {motion.name, motion.rate, motion.count}),
                     [&](std::int64_t number, const ClipFrame& frame) {
                       return bap_frame(request.dialect, number, frame.pose.body, motion.body_mask);
                     });
}

Result<> write_fap(const MotionFrames& motion, const RenderRequest& request, OutputFile& file) {
  return write_lines(motion, request, file, fap_header({motion.name, motion.rate, motion.count}),
                     [&](std::int64_t number, const ClipFrame& frame) {
                       return fap_frame(request.dialect, number, frame.written, motion.face_mask);
                     });
}

Result<> write_bvh(const MotionFrames& motion, const RenderRequest& request, OutputFile& file) {
  return write_lines(
      motion, request, file, bvh_header(motion.skeleton, motion.rate, motion.count),
      [&](std::int64_t, const ClipFrame& frame) { return bvh_frame(motion.skeleton, frame.pose); });
}

Result<> write_arkit(const MotionFrames& motion, const RenderRequest& request, OutputFile& file) {
  return write_lines(motion, request, file, fmt::format("time,{}\n", fmt::join(arkit_shapes, ",")),
                     [&](std::int64_t number, const ClipFrame& frame) {
                       return fmt::format("{:.4f},{:.4f}\n", to_seconds(motion.rate.time_of(number)),
                                          fmt::join(fit_arkit_shapes(frame.pose.face), ","));
                     });
}

Result<> write_lips(const Take& take, const SpeechAction& speech, OutputFile& file) {
  const std::int64_t frames = take.rate.frames_in(speech.timing.length);
  const VisemeShapes& shapes = take.performance.program().library.standard_faces.visemes;
  file.write(fap_header({file.path().stem(), take.rate, frames}));
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    file.write(fap_frame(take.request.dialect, frame,
                         lips_at(speech.timing.visemes, shapes, take.rate.time_of(frame))));
  }
  return file.status();
}

}  // namespace troupe
