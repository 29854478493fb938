#include "player/simulation/study_piece.h"

#include <fmt/core.h>
#include <algorithm>
#include <bit>
#include <istream>
#include <nlohmann/json.hpp>

#include "runtime/base/limits.h"
#include "runtime/json/json_view.h"

namespace troupe {
namespace {

/// Text has the number of its `ResultFile`.
enum class RecordTag : std::uint8_t { outline = 16, first_run, run };

constexpr std::size_t record_length_bytes = 4;
constexpr std::size_t most_record_bytes = limits::source_bytes;

void append_little_endian(std::string& bytes, std::uint64_t value, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
}

std::uint64_t take_little_endian(std::string_view& bytes, std::size_t count) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < count; ++i)
    value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
  bytes.remove_prefix(count);
  return value;
}

void write_record(OutputFile& piece, RecordTag tag, std::string_view bytes) {
  std::string head(1, static_cast<char>(tag));
  append_little_endian(head, bytes.size(), record_length_bytes);
  piece.write(head);
  piece.write(bytes);
}

std::string outline_json(const SimulationSummary& outline) {
  nlohmann::json json = {{"title", outline.title},
                         {"members", outline.members},
                         {"mode", social::mode_names[outline.mode]},
                         {"ticks", outline.duration.count()},
                         {"seed", outline.seed},
                         {"has_given_rates", outline.has_given_rates},
                         {"scaled", outline.scaled}};
  for (const auto& [name, estimate] : outline.measures) json["measures"].push_back(name);
  return json_line(json);
}

bool read_outline(std::string_view text, SimulationSummary& outline) {
  Result<nlohmann::json> parsed = parse_json(text);
  if (!parsed) return false;
  try {
    const JsonView json(std::move(*parsed));
    outline.mode = json["mode"].choice(social::mode_names);
    outline.duration = Time(json["ticks"].whole_within(0, INT64_MAX));
    outline.title = json.required("title").text();
    outline.members = json["members"].whole();
    outline.seed = json["seed"].whole_within(0, UINT64_MAX);
    outline.has_given_rates = json.required("has_given_rates").flag();
    for (const JsonView& cut : json.required("scaled").items())
      outline.scaled.emplace_back(cut.at(0).text(), cut.at(1).real());
    for (const JsonView& name : json["measures"].items())
      outline.measures.emplace_back(name.text(), Estimate());
  } catch (const JsonFault&) {
    return false;
  }
  return !outline.measures.empty();
}

/// The measures, then the curves at as many moments as every other run has.
bool read_run(std::string_view bytes, Findings& findings) {
  const std::size_t measure_bytes = findings.outline.measures.size() * sizeof(double);
  if (measure_bytes == 0 || bytes.size() < measure_bytes) return false;
  const std::size_t moments = findings.curves.empty()
                                  ? (bytes.size() - measure_bytes) / sizeof(GroupCurves<double>)
                                  : findings.curves.front().size();
  if (bytes.size() != measure_bytes + moments * sizeof(GroupCurves<double>)) return false;
  const auto take = [&] { return std::bit_cast<double>(take_little_endian(bytes, sizeof(double))); };
  std::ranges::generate(findings.values.emplace_back(findings.outline.measures.size()), take);
  for (GroupCurves<double>& moment : findings.curves.emplace_back(moments))
    std::ranges::generate(moment, take);
  return true;
}

bool take_record(RecordTag tag, const std::string& bytes, Findings& findings, const ResultWriter& write) {
  if (tag == RecordTag::run) return read_run(bytes, findings);
  // All else comes before the first run's figures.
  if (!findings.values.empty()) return false;
  if (tag == RecordTag::outline)
    return findings.outline.measures.empty() && read_outline(bytes, findings.outline);
  if (tag == RecordTag::first_run) {
    findings.first_run = bytes;
    return true;
  }
  if (index_of(tag) > index_of(ResultFile::society)) return false;
  write(static_cast<ResultFile>(tag), bytes);
  return true;
}

}  // namespace

void write_text_record(OutputFile& piece, ResultFile file, std::string_view text) {
  for (std::size_t start = 0; start < text.size(); start += most_record_bytes)
    write_record(piece, static_cast<RecordTag>(file), text.substr(start, most_record_bytes));
}

void write_findings(OutputFile& piece, const Findings& findings, Portion runs) {
  if (runs.first == 0) {
    write_record(piece, RecordTag::outline, outline_json(findings.outline));
    write_record(piece, RecordTag::first_run, findings.first_run);
  }
  for (std::size_t run = 0; run < findings.values.size(); ++run) {
    std::string bytes;
    const auto append = [&](double value) {
      append_little_endian(bytes, std::bit_cast<std::uint64_t>(value), sizeof value);
    };
    std::ranges::for_each(findings.values[run], append);
    for (const GroupCurves<double>& moment : findings.curves[run]) std::ranges::for_each(moment, append);
    write_record(piece, RecordTag::run, bytes);
  }
}

Result<> read_study_piece(std::istream& input, std::int64_t content_bytes, const PieceLabel& label,
                          Findings& findings, const ResultWriter& write) {
  if (label.total > std::int64_t{most_simulation_runs})
    return Error{fmt::format("its study is past the limit of {} runs", most_simulation_runs)};
  findings.outline.runs = static_cast<std::size_t>(label.total);
  const Portion runs = label.portion();
  std::string bytes;
  std::int64_t left = content_bytes;
  const auto read = [&](std::uint64_t count) {
    if (count > most_record_bytes || static_cast<std::int64_t>(count) > left) return false;
    bytes.resize(count);
    left -= std::ssize(bytes);
    return static_cast<bool>(input.read(bytes.data(), std::ssize(bytes)));
  };
  for (input.seekg(0); left > 0 && std::ssize(findings.values) < runs.end();) {
    const auto malformed = [start = content_bytes - left] {
      return Error{fmt::format("its record at byte {} is malformed", start)};
    };
    if (!read(1 + record_length_bytes)) return malformed();
    std::string_view head = bytes;
    const auto tag = static_cast<RecordTag>(take_little_endian(head, 1));
    if (!read(take_little_endian(head, record_length_bytes)) || !take_record(tag, bytes, findings, write))
      return malformed();
  }
  if (left == 0 && std::ssize(findings.values) == runs.end()) return {};
  return Error{fmt::format("it does not hold runs {} to {}, as its label says", runs.first + 1, runs.end())};
}

}  // namespace troupe
