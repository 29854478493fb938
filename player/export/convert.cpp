#include "player/export/convert.h"

#include <fmt/core.h>

#include "player/export/output_formats.h"
#include "player/export/outputs.h"
#include "runtime/base/text.h"
#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/formats/fba_file.h"

namespace troupe {
namespace {

/// The one clip that has a part, if any has.
template <class Frames>
Result<std::shared_ptr<const Clip>> clip_with(const std::vector<ClipAsset>& clips, Frames Clip::*part,
                                              std::string_view noun) {
  const ClipAsset* found = nullptr;
  for (const ClipAsset& asset : clips) {
    if (((*asset.clip).*part).empty()) continue;
    if (found != nullptr) {
      return usage_error(fmt::format(
          "'{}' and '{}' both move the {}; convert joins one face and one body, and a script mixes more",
          found->file.path.string(), asset.file.path.string(), noun));
    }
    found = &asset;
  }
  return found != nullptr ? found->clip : nullptr;
}

bool is_stream(const Path& output) { return extension_of(output) == ".fba"; }

/// Zero, unless an I plane cannot say where the motion begins.
Vector2 stream_origin(const MotionFrames& motion, const RenderRequest& request) {
  const BodyPose first = motion.at(0).pose.body;
  const Vector2 start(first[Bap::root_lateral], first[Bap::root_frontal]);
  const bool streams = std::ranges::any_of(request.outputs, is_stream);
  const bool far = start.cwiseAbs().maxCoeff() > fba_reach(request.dialect, request.fba.quantisers);
  return streams && far && request.fba.parts != fba::Parts::face ? start : Vector2::Zero();
}

Result<> check_parts(const MotionFrames& motion, const Path& output, const RenderRequest& request) {
  const std::optional<fba::Parts> asked = is_stream(output) ? request.fba.parts : format_of(output)->part;
  if (!asked || (motion.has_face && motion.has_body) ||
      asked == (motion.has_face ? fba::Parts::face : fba::Parts::body))
    return {};
  return Error{fmt::format("'{0}' is to hold a {1}, and no input moves the {1}", output.string(),
                           motion.has_face ? "body" : "face")};
}

}  // namespace

Result<> check_conversion(const std::vector<Path>& inputs, const RenderRequest& request) {
  const std::vector<std::string> read = {".fap",  ".bap", ".fba",  ".bvh", ".glb",
                                         ".gltf", ".vrm", ".vrma", ".fbx"};
  std::vector<std::string> written;
  for (const OutputFormat& format : output_formats()) {
    if (format.write_motion != nullptr) written.emplace_back(format.extension);
  }
  const auto check = [](const std::vector<Path>& paths, const std::vector<std::string>& known,
                        std::string_view verb) -> Result<> {
    for (const Path& path : paths) {
      const OutputFormat* format = format_of(path);
      if (std::ranges::count(known, format != nullptr ? format->extension : extension_of(path)) > 0) continue;
      return usage_error(
          fmt::format("convert {} {} files, and '{}' is none of them; for scripts, pictures and sound use "
                      "'troupe render'",
                      verb, list_words(known, "and"), path.string()));
    }
    return {};
  };
  const Result<> readable = check(inputs, read, "reads");
  return readable ? check(request.outputs, written, "writes") : readable;
}

Result<MotionFrames> joined_clips(const std::vector<ClipAsset>& clips, const RenderRequest& request) {
  const Result<std::shared_ptr<const Clip>> face = clip_with(clips, &Clip::face, "face");
  if (!face) return face.error();
  const Result<std::shared_ptr<const Clip>> body = clip_with(clips, &Clip::body, "body");
  if (!body) return body.error();
  MotionFrames motion{.name = clips.front().file.path.stem(),
                      .rate = clips.front().clip->rate,
                      .skeleton = skeleton_of(Appearance{}),
                      .has_face = *face != nullptr,
                      .has_body = *body != nullptr};
  Time length{};
  for (const ClipAsset& asset : clips) {
    motion.rate = std::max(motion.rate, asset.clip->rate);
    length = std::max(length, asset.clip->length);
  }
  motion.rate = request.rate.value_or(motion.rate);
  motion.count = motion.rate.frames_in(length);
  // Greta's files have no room for the blend of two visemes.
  const bool selects = *face && (*face)->written_mask.any() && request.dialect != Dialect::greta;
  if (*face) motion.face_mask = selects ? (*face)->written_mask : (*face)->face_mask;
  const BodyMask left_out = request.performance.in_place ? travel_mask() : BodyMask();
  if (*body) motion.body_mask = (*body)->body_mask & ~left_out;
  motion.at = [face = *face, body = *body, selects, left_out, rate = motion.rate,
               legs = leg_length(motion.skeleton)](std::int64_t number) {
    const Time time = rate.time_of(number);
    ClipFrame frame;
    if (face) {
      frame.pose.face = face_at(*face, time);
      frame.written = selects ? written_face_at(*face, time) : WrittenFace{.low_level = frame.pose.face};
    }
    if (body) {
      frame.pose.body = body_at(*body, time, ~BodyMask());
      fit_to_legs(*body, legs, frame.pose.body);
      for_each_in(left_out, [&](Bap bap) { frame.pose.body[bap] = 0; });
    }
    return frame;
  };
  motion.origin = stream_origin(motion, request);
  return motion;
}

Result<> convert(const MotionFrames& motion, const RenderRequest& request, const std::vector<Path>& inputs) {
  std::vector<PlannedOutput> planned;
  for (const Path& output : request.outputs) {
    if (Result<> checked = check_parts(motion, output, request); !checked) return checked;
    planned.push_back(
        {output, [&](OutputFile& file) { return format_of(output)->write_motion(motion, request, file); }});
  }
  return write_all(planned, inputs);
}

}  // namespace troupe
