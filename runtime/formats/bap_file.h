#pragma once

#include "runtime/formats/parameter_text.h"

namespace troupe {

/// Reads a `.bap` file into the standard's axes, radians and metres. With no dialect given, it is detected.
Result<ClipReading> read_bap(std::string_view text, std::optional<Dialect> dialect);

std::string bap_header(Dialect dialect, const ParameterHeader& header);
std::string bap_frame(Dialect dialect, std::int64_t frame, const BodyPose& pose,
                      const BodyMask& driven = BodyMask().set());

/// From a dialect's axes to the standard's, in radians and metres.
BodyPose on_standard_axes(Dialect dialect, const BodyPose& pose);
BodyMask on_standard_axes(Dialect dialect, const BodyMask& mask);

/// From the standard's axes to those of a dialect that is written.
BodyPose on_axes_of(Dialect dialect, const BodyPose& pose);
BodyMask on_axes_of(Dialect dialect, const BodyMask& mask);

/// Whether an elbow or a knee bends so far backward that the dialect is in doubt.
bool bends_backward(const BodyPose& pose);

inline constexpr std::string_view extension_warning =
    "parameters 187 to 296 have no standard meaning, and are not played";

}  // namespace troupe
