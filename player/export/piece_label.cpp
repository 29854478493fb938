#include "player/export/piece_label.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "runtime/base/limits.h"
#include "runtime/json/json_view.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

using LabelJson = nlohmann::json;

/// Rises when a label or a piece's content is laid out in another way.
constexpr int piece_layout = 2;

std::int64_t whole_of(const JsonView& json, std::int64_t lowest, std::int64_t highest) {
  return static_cast<std::int64_t>(
      json.whole_within(static_cast<std::uint64_t>(lowest), static_cast<std::uint64_t>(highest)));
}

void read_video_fields(const JsonView& json, PieceLabel& label) {
  const std::int64_t thousandths =
      whole_of(json["frames_per_1000s"], std::llround(limits::lowest_frame_rate * 1000),
               std::llround(limits::highest_frame_rate * 1000));
  label.rate = FrameRate(static_cast<double>(thousandths) / 1000);
  if (label.total > label.rate.frames_in(limits::performance))
    json["total"].fail("it is past the limit of 24 hours");
  const Time length = label.rate.time_of(label.total);
  // A video that begins within a performance may round to one sample more.
  label.samples = whole_of(json["samples"], sample_at(length), sample_at(length) + 1);
  label.language = json["language"].text();
  const std::int64_t latest = (length + std::chrono::seconds(1)).count();
  for (const auto& [name, list] : {std::pair("subtitles", &label.subtitles), {"chapters", &label.chapters}}) {
    for (const JsonView& each : json.required(name).items()) {
      const Time earliest = list->empty() ? Time() : list->back().end;
      const std::int64_t start = whole_of(each["start"], earliest.count(), latest);
      list->push_back(
          {Time(start), Time(whole_of(each["end"], start, latest)), each.required("text").text()});
    }
  }
}

Result<PieceLabel> label_of(const JsonView& json) {
  if (json["layout"].whole() != piece_layout) return Error{"it was made by another version of Troupe"};
  PieceLabel label{.version = json.required("version").text()};
  label.kind = json["kind"].choice(piece_kind_names);
  label.shard.count = whole_of(json["count"], 1, most_shards);
  label.shard.number = whole_of(json["number"], 1, label.shard.count);
  label.total = whole_of(json["total"], label.shard.count, INT32_MAX);
  for (const JsonView& each : json.required("settings").items())
    label.settings.push_back({each.required("name").text(), each.required("value").text()});
  if (label.kind != PieceKind::runs) read_video_fields(json, label);
  return label;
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
    json["language"] = label.language;
    for (const auto& [name, list] :
         {std::pair("subtitles", &label.subtitles), {"chapters", &label.chapters}}) {
      json[name] = LabelJson::array();
      for (const PieceSubtitle& each : *list)
        json[name].push_back({{"start", each.start.count()}, {"end", each.end.count()}, {"text", each.text}});
    }
  }
  return json_line(json);
}

Result<PieceLabel> read_piece_label(std::string_view text) {
  Result<LabelJson> json = parse_json(text);
  if (!json) return Error{"its label is damaged"};
  try {
    return label_of(JsonView(std::move(*json)));
  } catch (const JsonFault& fault) {
    return Error{fmt::format("its label is damaged at '{}': {}", fault.path, fault.problem)};
  }
}

}  // namespace troupe
