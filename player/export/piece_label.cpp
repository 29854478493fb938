#include "player/export/piece_label.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "runtime/base/json_limits.h"
#include "runtime/base/limits.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

using LabelJson = nlohmann::json;

/// Rises when a label or a piece's content is laid out in another way.
constexpr int piece_layout = 1;

/// Takes fields from a label, and remembers the first that is missing or wrong.
class LabelFields {
 public:
  std::int64_t whole(const LabelJson& object, const char* name, std::int64_t lowest, std::int64_t highest) {
    const auto found = object.find(name);
    if (found != object.end() && found->is_number_integer()) {
      if (const auto value = found->get<std::int64_t>(); value >= lowest && value <= highest) return value;
    }
    reject(name);
    return lowest;
  }

  std::string text(const LabelJson& object, const char* name) {
    const auto found = object.find(name);
    if (found != object.end() && found->is_string()) return found->get<std::string>();
    reject(name);
    return {};
  }

  const LabelJson& list(const LabelJson& object, const char* name) {
    const auto found = object.find(name);
    if (found != object.end() && found->is_array()) return *found;
    reject(name);
    return empty_;
  }

  void reject(const char* name) {
    if (status_) status_ = Error{fmt::format("its label has no valid '{}'", name)};
  }

  const Result<>& status() const { return status_; }

 private:
  LabelJson empty_ = LabelJson::array();
  Result<> status_;
};

void read_video_fields(const LabelJson& json, LabelFields& fields, PieceLabel& label) {
  const std::int64_t thousandths =
      fields.whole(json, "frames_per_1000s", std::llround(limits::lowest_frame_rate * 1000),
                   std::llround(limits::highest_frame_rate * 1000));
  label.rate = FrameRate(static_cast<double>(thousandths) / 1000);
  if (label.total > label.rate.frames_in(limits::performance)) fields.reject("total");
  const Time length = label.rate.time_of(label.total);
  // A video that begins within a performance may round to one sample more.
  label.samples = fields.whole(json, "samples", sample_at(length), sample_at(length) + 1);
  const std::int64_t latest = (length + std::chrono::seconds(1)).count();
  for (const LabelJson& each : fields.list(json, "subtitles")) {
    const Time earliest = label.subtitles.empty() ? Time() : label.subtitles.back().end;
    const std::int64_t start = fields.whole(each, "start", earliest.count(), latest);
    label.subtitles.push_back(
        {Time(start), Time(fields.whole(each, "end", start, latest)), fields.text(each, "text")});
  }
}

}  // namespace

std::string write_piece_label(const PieceLabel& label) {
  LabelJson json = {
      {"layout", piece_layout},        {"version", label.version},   {"kind", piece_kind_names[label.kind]},
      {"number", label.shard.number},  {"count", label.shard.count}, {"total", label.total},
      {"settings", LabelJson::array()}};
  for (const PieceSetting& each : label.settings)
    json["settings"].push_back({{"name", each.name}, {"value", each.value}});
  if (label.kind != PieceKind::runs) {
    json["frames_per_1000s"] = label.rate.thousandths();
    json["samples"] = label.samples;
    json["subtitles"] = LabelJson::array();
    for (const PieceSubtitle& each : label.subtitles)
      json["subtitles"].push_back(
          {{"start", each.start.count()}, {"end", each.end.count()}, {"text", each.text}});
  }
  return json.dump(-1, ' ', false, LabelJson::error_handler_t::replace);
}

Result<PieceLabel> read_piece_label(std::string_view text) {
  if (const Result<> within = check_json_limits(text, 1); !within) return within.error();
  const LabelJson json = LabelJson::parse(text, nullptr, false);
  if (!json.is_object()) return Error{"its label is damaged"};
  LabelFields fields;
  if (fields.whole(json, "layout", 1, INT32_MAX) != piece_layout)
    return Error{"it was made by another version of Troupe"};
  PieceLabel label{.version = fields.text(json, "version")};
  const std::optional<PieceKind> kind = find_name(piece_kind_names, fields.text(json, "kind"));
  if (!kind) fields.reject("kind");
  label.kind = kind.value_or(PieceKind::runs);
  label.shard.count = fields.whole(json, "count", 1, most_shards);
  label.shard.number = fields.whole(json, "number", 1, label.shard.count);
  label.total = fields.whole(json, "total", label.shard.count, INT32_MAX);
  for (const LabelJson& each : fields.list(json, "settings"))
    label.settings.push_back({fields.text(each, "name"), fields.text(each, "value")});
  if (label.kind != PieceKind::runs) read_video_fields(json, fields, label);
  if (!fields.status()) return fields.status().error();
  return label;
}

}  // namespace troupe
