#include "runtime/formats/fap_file.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t greta_fap_width = fap_count + 1;
constexpr float full_weight = 63;

template <std::size_t Size>
Result<> add_selected(const std::array<FacePose, Size>& shapes, std::string_view kind, float selected,
                      float weight, int line, FacePose& face) {
  if (selected < 0 || selected >= Size || weight < 0 || weight > full_weight) {
    return error_at(
        line,
        fmt::format("{0} {1:g} at weight {2:g} does not exist: {0}s go from 0 to {3}, and weights to 63",
                    kind, selected, weight, Size - 1));
  }
  add_scaled(face, shapes[static_cast<std::size_t>(selected)], weight / full_weight);
  return {};
}

/// The parameters as the frames so far have left them.
class FaceState {
 public:
  FaceState(const StandardFaces& faces, bool greta) : faces_(faces), greta_(greta) {}

  Result<> apply(const ParameterFrame& frame, FaceMask& driven) {
    // Greta gives the two high-level parameters one value each, where the standard has four and six.
    const std::size_t viseme_fields = frame.mask[0] ? (greta_ ? 1 : 4) : 0;
    const std::size_t emotion_fields = frame.mask[1] ? (greta_ ? 1 : 6) : 0;
    if (Result<> counted = expect_values(frame, (frame.mask >> 2).count() + viseme_fields + emotion_fields);
        !counted)
      return counted;
    const float* value = frame.values.data();
    if (viseme_fields > 0) {
      viseme_ = {};
      Result<> added = add_selected(faces_.visemes, "viseme", value[0], greta_ ? full_weight : value[2],
                                    frame.line, viseme_);
      if (added && !greta_)
        added = add_selected(faces_.visemes, "viseme", value[1], full_weight - value[2], frame.line, viseme_);
      if (!added) return added;
      value += viseme_fields;
    }
    if (emotion_fields > 0) {
      emotion_ = {};
      Result<> added = add_selected(faces_.emotions, "expression", value[0], greta_ ? full_weight : value[1],
                                    frame.line, emotion_);
      if (added && !greta_)
        added = add_selected(faces_.emotions, "expression", value[2], value[3], frame.line, emotion_);
      if (!added) return added;
      value += emotion_fields;
    }
    for (const Fap fap : std::span(all_faps).subspan(2)) {
      if (frame.mask[index_of(fap)]) low_level_[fap] = *value++;
      if (frame.mask[index_of(fap)] || viseme_[fap] != 0 || emotion_[fap] != 0) driven.set(index_of(fap));
    }
    return {};
  }

  void clear() { low_level_ = viseme_ = emotion_ = {}; }

  FacePose face() const {
    FacePose face = low_level_;
    add_scaled(face, viseme_, 1);
    add_scaled(face, emotion_, 1);
    return face;
  }

 private:
  const StandardFaces& faces_;
  bool greta_;
  FacePose low_level_{};
  FacePose viseme_{};
  FacePose emotion_{};
};

/// Names the value that is furthest out of range, if any is.
void warn_of_wild_values(ParameterText& text) {
  float worst = 1;
  std::optional<ClipWarning> warning;
  for (std::size_t i = 0; i < text.frames.size(); ++i) {
    for (const Fap fap : all_faps) {
      const float value = text.reading.clip.face[i][fap];
      const FapInfo& info = info_of(fap);
      if (std::abs(value) <= worst * static_cast<float>(info.highest)) continue;
      worst = std::abs(value) / static_cast<float>(info.highest);
      warning = {
          ClipWarning::Kind::content, text.frames[i].line,
          fmt::format("{} is {:g}, beyond the standard's range of {}; the file may use a unit of its own",
                      info.name, value, info.highest)};
    }
  }
  if (warning) text.reading.warnings.push_back(*warning);
}

}  // namespace

Result<ClipReading> read_fap(std::string_view file_text, const StandardFaces& faces) {
  Result<ParameterText> text = read_parameter_text(file_text);
  if (!text) return text.error();
  if (text->mask_width != fap_count && text->mask_width != greta_fap_width) {
    return error_at(text->frames[0].line - 1,
                    fmt::format("a mask of {} entries fits no dialect of .fap: visage has 68, and greta 69",
                                text->mask_width));
  }
  const bool greta = text->mask_width == greta_fap_width;
  // Xface, which signs its files, takes a parameter that a frame leaves out to be zero.
  const bool forgets = lower_case(text->name).starts_with("xface");
  Clip& clip = text->reading.clip;
  FaceState state(faces, greta);
  for (const ParameterFrame& frame : text->frames) {
    if (forgets) state.clear();
    if (const Result<> applied = state.apply(frame, clip.face_mask); !applied) return applied.error();
    clip.face.push_back(state.face());
  }
  warn_of_wild_values(*text);
  text->reading.dialect = greta ? Dialect::greta : Dialect::visage;
  return std::move(text->reading);
}

std::string fap_header(const ParameterHeader& header) { return header_line("2.1", header); }

std::string fap_frame(Dialect dialect, std::int64_t frame, const FacePose& face) {
  constexpr std::size_t first = index_of(Fap::open_jaw);
  std::array<double, fap_count - first> values;
  std::copy(face.begin() + first, face.end(), values.begin());
  return frame_lines(frame, dialect == Dialect::greta ? greta_fap_width : fap_count, first, values);
}

}  // namespace troupe
