#include "runtime/formats/bap_file.h"

#include <fmt/core.h>

#include "runtime/base/curves.h"
#include "runtime/base/text.h"
#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/kinematics.h"
#include "runtime/formats/greta_axes.h"

namespace troupe {
namespace {

constexpr std::size_t old_greta_width = 169;
constexpr std::size_t greta_width = 295;

/// Radians or metres in one unit of a file.
double unit_of(Dialect dialect, Bap bap) {
  const bool epfl_units = dialect == Dialect::epfl || dialect == Dialect::vreng;
  if (is_translation(bap)) return epfl_units ? 0.01 : 0.001;
  return epfl_units ? std::numbers::pi * 1e-5 : 1e-5;
}

/// Fills the clip with the file's own numbers. A parameter that a frame leaves out keeps its value.
Result<> gather_body_frames(ParameterText& text) {
  Clip& clip = text.reading.clip;
  BodyPose pose{};
  int extension_line = 0;
  for (ParameterFrame& frame : text.frames) {
    if (Result<> counted = expect_values(frame, frame.mask.count()); !counted) return counted;
    auto value = frame.values.begin();
    for (std::size_t place = 0; place < text.mask_width; ++place) {
      if (!frame.mask[place]) continue;
      if (place < bap_count) {
        const Bap bap = text.mask_width == old_greta_width ? from_old_greta_number(place) : all_baps[place];
        pose[bap] = *value;
        clip.body_mask.set(index_of(bap));
      } else if (*value != 0 && extension_line == 0) {
        extension_line = frame.line;
      }
      ++value;
    }
    clip.body.push_back(pose);
    frame.values = std::vector<float>();
  }
  if (extension_line != 0) {
    text.reading.warnings.push_back(
        {ClipWarning::Kind::content, extension_line, std::string(extension_warning)});
  }
  return {};
}

bool bends_back_beyond(const BodyPose& pose, float allowed, float sign) {
  return std::ranges::any_of(both_sides, [&](Side side) {
    return sign * pose[on_side(side, Bap::l_elbow_flexion)] < -allowed ||
           sign * pose[on_side(side, Bap::l_knee_flexion)] > allowed;
  });
}

/// The first frame in which an elbow or a knee bends backward by more than `allowed`, if any.
std::optional<std::size_t> first_backward_bend(const Clip& clip, float allowed, float sign = 1) {
  for (std::size_t i = 0; i < clip.body.size(); ++i) {
    if (bends_back_beyond(clip.body[i], allowed, sign)) return i;
  }
  return std::nullopt;
}

constexpr float backward_bend = radians(20);

Dialect detect_dialect(ParameterText& text) {
  if (text.mask_width == old_greta_width || text.mask_width == greta_width) return Dialect::greta;
  if (text.version != "3.2") return Dialect::visage;
  if (lower_case(text.banner).find("epfl") != std::string::npos) return Dialect::epfl;
  const Clip& raw = text.reading.clip;
  constexpr float half_turn = 100'000;
  for (const BodyPose& pose : raw.body) {
    const auto joints = std::span(pose).first(index_of(Bap::root_vertical));
    if (std::ranges::any_of(joints, [](float value) { return std::abs(value) > half_turn; }))
      return Dialect::visage;
  }
  const float allowed = backward_bend / pi * half_turn;
  const bool reversed = first_backward_bend(raw, allowed) && !first_backward_bend(raw, allowed, -1);
  text.reading.warnings.push_back(
      {ClipWarning::Kind::dialect, text.header_line,
       reversed
           ? "elbows or knees would bend backward, so this is read as the vreng dialect: the epfl unit with "
             "Greta's signs. Its translations have no known unit, so the hips move to keep the feet in place"
           : "version 3.2 is written in two units, and nothing here tells which; it is read as the epfl "
             "dialect (100000 is 180 degrees), not as visage (1e-5 rad)"});
  return reversed ? Dialect::vreng : Dialect::epfl;
}

void keep_ankles_in_place(const Skeleton& skeleton, BodyPose& pose) {
  pose[Bap::root_lateral] = pose[Bap::root_vertical] = pose[Bap::root_frontal] = 0;
  Vector3 shift = Vector3::Zero();
  for (const Joint ankle : {Joint::l_ankle, Joint::r_ankle}) {
    shift += (skeleton.centre[ankle] - frame_of(skeleton, pose, ankle).position) / 2;
  }
  pose[Bap::root_lateral] = shift.x();
  pose[Bap::root_vertical] = shift.y();
  pose[Bap::root_frontal] = shift.z();
}

/// A heading that jumps by over half a turn has wrapped, unless it could really have turned that far.
void unwrap_heading(Clip& clip) {
  constexpr float fastest_turn = 4 * pi;
  float previous = clip.body.front()[Bap::root_turn];
  float added = 0;
  for (BodyPose& pose : clip.body) {
    const float heading = pose[Bap::root_turn];
    const float jump = heading - previous;
    const bool both_in_range = std::max(std::abs(heading), std::abs(previous)) <= pi + 1e-3F;
    if (std::abs(jump) > pi + 1e-3F &&
        (both_in_range || std::abs(jump) * clip.rate.per_second() > fastest_turn)) {
      added += wrap_angle(jump) - jump;
    }
    previous = heading;
    pose[Bap::root_turn] += added;
  }
}

void convert_body_frames(Dialect dialect, Clip& clip) {
  const Skeleton skeleton = hanim_skeleton();
  const BodyMask translation = mask_of({Bap::root_lateral, Bap::root_vertical, Bap::root_frontal});
  const bool translates = (clip.body_mask & translation).any();
  for (BodyPose& pose : clip.body) {
    for (const Bap bap : all_baps) pose[bap] = static_cast<float>(pose[bap] * unit_of(dialect, bap));
    pose = on_standard_axes(dialect, pose);
    if (dialect == Dialect::vreng && translates) keep_ankles_in_place(skeleton, pose);
  }
  clip.body_mask = on_standard_axes(dialect, clip.body_mask);
  if (dialect == Dialect::vreng && translates) clip.body_mask |= translation;
  unwrap_heading(clip);
}

}  // namespace

Result<ClipReading> read_bap(std::string_view file_text, std::optional<Dialect> dialect) {
  Result<ParameterText> text = read_parameter_text(file_text);
  if (!text) return text.error();
  const std::size_t width = text->mask_width;
  if (width != old_greta_width && width != bap_count && width != greta_width && width != widest_mask) {
    return error_at(
        text->frames[0].line - 1,
        fmt::format("a mask of {} entries fits no dialect of .bap: visage and epfl have 186 or 296, and "
                    "greta 295 or 169{}",
                    width,
                    width == fap_count || width == fap_count + 1 ? "; this looks like a .fap file" : ""));
  }
  if (const Result<> gathered = gather_body_frames(*text); !gathered) return gathered.error();
  ClipReading& reading = text->reading;
  reading.dialect = dialect ? *dialect : detect_dialect(*text);
  convert_body_frames(reading.dialect, reading.clip);
  if (const auto frame = dialect ? std::nullopt : first_backward_bend(reading.clip, backward_bend)) {
    reading.warnings.push_back(
        {ClipWarning::Kind::dialect, text->frames[*frame].line,
         fmt::format(
             "read as the {} dialect, an elbow or a knee bends backward here; the file may use {} axes",
             dialect_names[reading.dialect], reading.dialect == Dialect::greta ? "visage's" : "greta's")});
  }
  return std::move(reading);
}

std::string bap_header(Dialect dialect, const ParameterHeader& header) {
  if (dialect == Dialect::epfl)
    return "# EPFL units: 100000 is 180 degrees, and translations are in cm\n" + header_line("3.2", header);
  return header_line(dialect == Dialect::greta ? "2.1" : "3.1", header);
}

std::string bap_frame(Dialect dialect, std::int64_t frame, const BodyPose& pose, const BodyMask& driven) {
  const BodyPose angles = on_axes_of(dialect, pose);
  std::bitset<widest_mask> marked;
  std::vector<double> values;
  for_each_in(on_axes_of(dialect, driven), [&](Bap bap) {
    marked.set(index_of(bap));
    values.push_back(angles[bap] / unit_of(dialect, bap));
  });
  const std::size_t width = dialect == Dialect::greta  ? greta_width
                            : dialect == Dialect::epfl ? widest_mask
                                                       : bap_count;
  return frame_lines(frame, width, marked, values);
}

BodyPose on_standard_axes(Dialect dialect, const BodyPose& pose) {
  if (dialect == Dialect::vreng) return from_greta_signs(pose);
  return dialect == Dialect::greta ? from_greta_axes(pose) : pose;
}

BodyMask on_standard_axes(Dialect dialect, const BodyMask& mask) {
  return dialect == Dialect::greta ? from_greta_axes(mask) : mask;
}

BodyPose on_axes_of(Dialect dialect, const BodyPose& pose) {
  return dialect == Dialect::greta ? to_greta_axes(pose) : pose;
}

BodyMask on_axes_of(Dialect dialect, const BodyMask& mask) {
  return dialect == Dialect::greta ? to_greta_axes(mask) : mask;
}

bool bends_backward(const BodyPose& pose) { return bends_back_beyond(pose, backward_bend, 1); }

}  // namespace troupe
