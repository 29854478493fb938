#include "runtime/formats/fap_file.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t greta_fap_width = fap_count + 1;

Result<> check_selection(std::string_view kind, std::size_t choices, float selected, float weight, int line) {
  if (selected >= 0 && selected <= static_cast<float>(choices - 1) && weight >= 0 &&
      weight <= full_face_weight)
    return {};
  return error_at(
      line, fmt::format("{0} {1:g} at weight {2:g} does not exist: {0}s go from 0 to {3}, and weights to 63",
                        kind, selected, weight, choices - 1));
}

/// Sets the parameters that a frame marks.
Result<> apply_face_frame(const ParameterFrame& frame, bool greta, WrittenFace& face) {
  auto& [viseme, expression, low_level] = face;
  // Greta gives the two high-level parameters one value each, where the standard has four and six.
  const std::size_t viseme_fields = frame.mask[0] ? (greta ? 1 : viseme.size()) : 0;
  const std::size_t expression_fields = frame.mask[1] ? (greta ? 1 : expression.size()) : 0;
  if (Result<> counted = expect_values(frame, (frame.mask >> 2).count() + viseme_fields + expression_fields);
      !counted)
    return counted;
  std::copy_n(frame.values.data(), viseme_fields, viseme.begin());
  std::copy_n(frame.values.data() + viseme_fields, expression_fields, expression.begin());
  if (viseme_fields == 1) viseme[2] = full_face_weight;
  if (expression_fields == 1) expression[1] = full_face_weight;
  for (const Result<>& checked :
       {check_selection("viseme", viseme_count, viseme[0], viseme[2], frame.line),
        check_selection("viseme", viseme_count, viseme[1], full_face_weight - viseme[2], frame.line),
        check_selection("expression", emotion_count, expression[0], expression[1], frame.line),
        check_selection("expression", emotion_count, expression[2], expression[3], frame.line)}) {
    if (!checked) return checked;
  }
  const float* value = frame.values.data() + viseme_fields + expression_fields;
  for (const Fap fap : std::span(all_faps).subspan(2)) {
    if (frame.mask[index_of(fap)]) low_level[fap] = *value++;
  }
  return {};
}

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
  FaceMask marked;
  WrittenFace written;
  const bool selects = std::ranges::any_of(
      text->frames, [](const ParameterFrame& frame) { return frame.mask[0] || frame.mask[1]; });
  for (const ParameterFrame& frame : text->frames) {
    if (forgets) written = {};
    if (const Result<> applied = apply_face_frame(frame, greta, written); !applied) return applied.error();
    const FacePose& face = clip.face.emplace_back(shown_face(written, faces));
    if (selects) clip.written.push_back(written);
    for (const Fap fap : all_faps) {
      if (frame.mask[index_of(fap)]) marked.set(index_of(fap));
      if (is_low_level(fap) && (frame.mask[index_of(fap)] || face[fap] != 0))
        clip.face_mask.set(index_of(fap));
    }
  }
  if (selects) clip.written_mask = marked;
  warn_of_wild_values(*text);
  text->reading.dialect = greta ? Dialect::greta : Dialect::visage;
  return std::move(text->reading);
}

FacePose shown_face(const WrittenFace& written, const StandardFaces& faces) {
  FacePose face = written.low_level;
  const auto add = [&](std::span<const FacePose> shapes, float selected, float weight) {
    add_scaled(face, shapes[static_cast<std::size_t>(selected)], weight / full_face_weight);
  };
  add(faces.visemes, written.viseme[0], written.viseme[2]);
  add(faces.visemes, written.viseme[1], full_face_weight - written.viseme[2]);
  add(faces.emotions, written.expression[0], written.expression[1]);
  add(faces.emotions, written.expression[2], written.expression[3]);
  return face;
}

std::string fap_header(const ParameterHeader& header) { return header_line("2.1", header); }

std::string fap_frame(Dialect dialect, std::int64_t frame, const FacePose& face) {
  return fap_frame(dialect, frame, {.low_level = face}, ~FaceMask() << 2);
}

std::string fap_frame(Dialect dialect, std::int64_t frame, const WrittenFace& face, const FaceMask& marked) {
  std::bitset<widest_mask> mask;
  std::vector<double> values;
  for (const Fap fap : all_faps) {
    if (!marked[index_of(fap)]) continue;
    mask.set(index_of(fap));
    if (fap == Fap::viseme) values.insert(values.end(), face.viseme.begin(), face.viseme.end());
    if (fap == Fap::expression) values.insert(values.end(), face.expression.begin(), face.expression.end());
    if (is_low_level(fap)) values.push_back(face.low_level[fap]);
  }
  return frame_lines(frame, dialect == Dialect::greta ? greta_fap_width : fap_count, mask, values);
}

}  // namespace troupe
