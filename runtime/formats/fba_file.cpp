#include "runtime/formats/fba_file.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/time_text.h"
#include "runtime/fba/frame_cache.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/fap_file.h"

namespace troupe {
namespace {

/// Translations are millimetres in every dialect: in centimetres, the standard's step would be 64 cm.
double stream_unit(Dialect dialect, Bap bap) {
  return is_translation(bap) ? 0.001 : fba::rotation_unit(fba_steps(dialect));
}

ClipFrame frame_of_values(const fba::Values& values, Dialect dialect, const StandardFaces& faces) {
  ClipFrame frame;
  WrittenFace& written = frame.written;
  // A coarse quantiser can round a full weight up past 63.
  const auto field = [&](fba::Channel channel) {
    return std::min(static_cast<float>(values[channel]), full_face_weight);
  };
  for (std::size_t i = 0; i < written.viseme.size(); ++i) written.viseme[i] = field(i);
  for (std::size_t i = 0; i < written.expression.size(); ++i)
    written.expression[i] = field(fba::first_expression_channel + i);
  for (const Fap fap : std::span(all_faps).subspan(2))
    written.low_level[fap] = static_cast<float>(values[fba::channel_of(fap)]);
  frame.pose.face = shown_face(written, faces);
  for (const Bap bap : all_baps)
    frame.pose.body[bap] = static_cast<float>(values[fba::channel_of(bap)] * stream_unit(dialect, bap));
  frame.pose.body = on_standard_axes(dialect, frame.pose.body);
  return frame;
}

/// Gathers what a clip must know of a whole stream, one plane at a time.
class StreamSurvey {
 public:
  explicit StreamSurvey(std::optional<Dialect> dialect)
      : guessed_(!dialect), reading_{.dialect = dialect.value_or(Dialect::visage)} {}

  Result<> add(const fba::Decoder& decoder, const ClipFrame& frame) {
    if (reading_.clip.times.empty()) first_ = frame;
    note_content(decoder, frame);
    return note_time(decoder);
  }

  Result<ClipReading> finish(std::size_t stream_bytes, std::size_t bytes_after) {
    Clip& clip = reading_.clip;
    if (clip.times.empty()) return Error{"byte 4: the stream holds no frame"};
    if (bytes_after > 0) {
      warn(ClipWarning::Kind::content,
           fmt::format("byte {}: the stream ends here, and the {} bytes that follow are not played",
                       stream_bytes - bytes_after, bytes_after));
    }
    clip.times.shrink_to_fit();
    FaceMask marked;
    for (const Fap fap : all_faps) marked[index_of(fap)] = driven_[fba::channel_of(fap)];
    for (const Bap bap : all_baps) clip.body_mask[index_of(bap)] = driven_[fba::channel_of(bap)];
    clip.body_mask = on_standard_axes(reading_.dialect, clip.body_mask);
    clip.face_mask |= marked >> 2 << 2;
    if (marked != marked >> 2 << 2) {
      clip.written_mask = marked;
      clip.written = {first_.written};
    }
    // A part that codes nothing is left out, unless that would leave the clip with neither.
    if (clip.body_mask.any() || (has_body_ && marked.none())) clip.body = {first_.pose.body};
    if (marked.any() || clip.body.empty()) clip.face = {first_.pose.face};
    return std::move(reading_);
  }

 private:
  void warn(ClipWarning::Kind kind, std::string message) {
    reading_.warnings.push_back({kind, 0, std::move(message)});
  }

  void note_content(const fba::Decoder& decoder, const ClipFrame& frame) {
    driven_ |= decoder.driven();
    has_body_ = has_body_ || decoder.header().has[fba::Part::body];
    for (const Fap fap : all_faps) {
      if (frame.pose.face[fap] != 0) reading_.clip.face_mask.set(index_of(fap));
    }
    const auto extensions = std::span(decoder.values()).subspan(fba::first_extension_channel);
    if (!has_extensions_ && std::ranges::any_of(extensions, [](double value) { return value != 0; })) {
      has_extensions_ = true;
      warn(ClipWarning::Kind::content, fmt::format("byte {}: {}", decoder.plane_offset(), extension_warning));
    }
    if (guessed_ && bends_backward(frame.pose.body)) {
      guessed_ = false;
      warn(ClipWarning::Kind::dialect,
           fmt::format("byte {}: read as the visage dialect, an elbow or a knee bends backward at {}; the "
                       "stream may use greta's axes",
                       decoder.plane_offset(), format_time(reading_.clip.length)));
    }
  }

  Result<> note_time(const fba::Decoder& decoder) {
    Clip& clip = reading_.clip;
    if (clip.times.empty() || decoder.rate() != rate_) {
      rate_ = decoder.rate();
      clip.rate = clip.times.empty() ? rate_ : std::max(clip.rate, rate_);
      rate_start_ = clip.length;
      periods_ = 0;
    }
    clip.times.push_back(clip.length);
    periods_ += 1 + decoder.header().skip.value_or(0);
    clip.length = rate_start_ + rate_.time_of(periods_);
    if (clip.length <= limits::performance) return {};
    return Error{fmt::format("byte {}: this frame is past the limit of 24 hours", decoder.plane_offset())};
  }

  bool guessed_;  ///< The dialect, and no warning has said so yet.
  ClipReading reading_;
  ClipFrame first_;
  fba::ChannelMask driven_;
  bool has_body_ = false;
  bool has_extensions_ = false;
  FrameRate rate_;
  Time rate_start_{};
  std::int64_t periods_ = 0;  ///< Since the rate last changed.
};

}  // namespace

Result<ClipReading> read_fba(std::string bytes, std::optional<Dialect> dialect, const StandardFaces& faces) {
  const Dialect read_as = dialect.value_or(Dialect::visage);
  const std::size_t size = bytes.size();
  const auto cache = std::make_shared<fba::FrameCache>(
      std::move(bytes), fba_steps(read_as),
      [read_as, faces](const fba::Values& values) { return frame_of_values(values, read_as, faces); });
  StreamSurvey survey(dialect);
  const Result<std::size_t> bytes_after = cache->scan(
      [&](const fba::Decoder& decoder, const ClipFrame& frame) { return survey.add(decoder, frame); });
  if (!bytes_after) return bytes_after.error();
  Result<ClipReading> reading = survey.finish(size, *bytes_after);
  if (reading) reading->clip.store = cache;
  return reading;
}

fba::BodySteps fba_steps(Dialect dialect) {
  return dialect == Dialect::epfl || dialect == Dialect::vreng ? fba::BodySteps::standard
                                                               : fba::BodySteps::visage;
}

double fba_reach(Dialect dialect, const fba::Quantisers& quantisers) {
  const fba::Coding widest =
      fba::Scale(fba::Part::body, quantisers)
          .coding(fba::channel_of(Bap::root_lateral), fba_steps(dialect), fba::widest_limits);
  return widest.intra.highest * widest.step * stream_unit(dialect, Bap::root_lateral);
}

fba::Values fba_values(Dialect dialect, const BodyPose& body, const WrittenFace& face) {
  fba::Values values{};
  std::ranges::copy(face.viseme, values.begin());
  std::ranges::copy(face.expression, values.begin() + fba::first_expression_channel);
  for (const Fap fap : std::span(all_faps).subspan(2)) values[fba::channel_of(fap)] = face.low_level[fap];
  const BodyPose angles = on_axes_of(dialect, body);
  for (const Bap bap : all_baps) values[fba::channel_of(bap)] = angles[bap] / stream_unit(dialect, bap);
  return values;
}

}  // namespace troupe
