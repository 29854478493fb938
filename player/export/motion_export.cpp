#include "player/export/motion_export.h"

#include <fmt/core.h>

#include "player/export/progress.h"
#include "runtime/fba/encoder.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/bvh_file.h"
#include "runtime/formats/fap_file.h"
#include "runtime/formats/fba_file.h"
#include "runtime/speech/lips.h"

namespace troupe {
namespace {

Result<> write_stream(const MotionFrames& motion, const RenderRequest& request, ProgressBar& progress,
                      OutputFile& file) {
  const Dialect dialect = request.dialect;
  const auto values_at = [&](std::int64_t number) {
    ClipFrame frame = motion.at(number);
    frame.pose.body[Bap::root_lateral] -= motion.origin.x();
    frame.pose.body[Bap::root_frontal] -= motion.origin.y();
    return fba_values(dialect, frame.pose.body, frame.written);
  };
  const fba::Source source{
      .rate = motion.rate,
      .frames = motion.count,
      .frame_at = values_at,
      .has = {{motion.has_face && request.fba.parts != fba::Parts::body,
               motion.has_body && request.fba.parts != fba::Parts::face}},
      .driven = fba::channels_of(motion.face_mask, on_axes_of(dialect, motion.body_mask)),
      .steps = fba_steps(dialect),
      .male = motion.gender == Gender::male};
  const Result<> encoded = fba::encode(source, request.fba, [&](std::string_view bytes) {
    file.write(bytes);
    progress.advance();
    return file.status();
  });
  if (encoded || !file.status()) return file.status();
  return Error{fmt::format("cannot write '{}': {}", file.path().string(), encoded.error().message)};
}

}  // namespace

Result<> write_motion(const MotionFrames& motion, OutputFormat format, const RenderRequest& request,
                      OutputFile& file) {
  ProgressBar progress(request.show_progress, file.path().filename(), motion.count);
  if (format == OutputFormat::fba) return write_stream(motion, request, progress, file);
  const Dialect dialect = request.dialect;
  const ParameterHeader header{motion.name, motion.rate, motion.count};
  file.write(format == OutputFormat::bap   ? bap_header(dialect, header)
             : format == OutputFormat::fap ? fap_header(header)
                                           : bvh_header(motion.skeleton, motion.rate, motion.count));
  for (std::int64_t number = 0; number < motion.count && file.status(); ++number) {
    const ClipFrame frame = motion.at(number);
    file.write(format == OutputFormat::bap   ? bap_frame(dialect, number, frame.pose.body, motion.body_mask)
               : format == OutputFormat::fap ? fap_frame(dialect, number, frame.written, motion.face_mask)
                                             : bvh_frame(motion.skeleton, frame.pose));
    progress.advance();
  }
  return file.status();
}

Result<> write_motion(const Take& take, OutputFormat format, OutputFile& file) {
  const Performance& performance = take.performance;
  const auto frame_at = [&](std::int64_t number) {
    const Pose pose = performance.pose_at(take.actor, take.time_of(number));
    return ClipFrame{pose, {.low_level = pose.face}};
  };
  return write_motion({.name = performance.program().name,
                       .rate = take.rate,
                       .count = take.frames,
                       .skeleton = performance.skeleton(take.actor),
                       .gender = performance.program().actors[take.actor].appearance.gender,
                       .origin = performance.place_at(take.actor, take.time_of(0)).position,
                       .at = frame_at},
                      format, take.request, file);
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
