#include "player/export/motion_export.h"

#include "player/export/progress.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/bvh_file.h"
#include "runtime/formats/fap_file.h"
#include "runtime/speech/lips.h"

namespace troupe {

Result<> write_motion(const Take& take, OutputFormat format, OutputFile& file) {
  const Dialect dialect = take.request.dialect;
  const Skeleton& skeleton = take.performance.skeleton(take.actor);
  const ParameterHeader header{take.performance.program().name, take.rate, take.frames};
  file.write(format == OutputFormat::bap   ? bap_header(dialect, header)
             : format == OutputFormat::fap ? fap_header(header)
                                           : bvh_header(skeleton, take.rate, take.frames));
  ProgressBar progress(take.request.show_progress, file.path().filename(), take.frames);
  for (std::int64_t frame = 0; frame < take.frames && file.status(); ++frame) {
    const Pose pose = take.performance.pose_at(take.actor, take.time_of(frame));
    file.write(format == OutputFormat::bap   ? bap_frame(dialect, frame, pose.body)
               : format == OutputFormat::fap ? fap_frame(dialect, frame, pose.face)
                                             : bvh_frame(skeleton, pose));
    progress.advance();
  }
  return file.status();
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
