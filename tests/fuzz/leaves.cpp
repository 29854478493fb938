#include "tests/fuzz/leaves.h"

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "compiler/timing/time_expression.h"
#include "player/simulation/study_piece.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/figure/appearance.h"
#include "runtime/formats/asset_loading.h"
#include "runtime/formats/bvh_reading.h"
#include "runtime/formats/csv_file.h"
#include "runtime/formats/expression_file.h"
#include "runtime/formats/scenery_loading.h"
#include "runtime/formats/timing_file.h"
#include "runtime/gltf_in/gltf_file.h"
#include "runtime/reading/markdown.h"
#include "runtime/rig/bone_search.h"
#include "runtime/rig/retarget.h"
#include "runtime/sound/audibility.h"
#include "runtime/sound/sound_file.h"
#include "runtime/speech/synthesis.h"
#include "runtime/speech/voices.h"
#include "tests/support/places.h"

namespace troupe::fuzz {
namespace {

const StandardFaces blank_faces;

void expect_finite(std::span<const float> values) {
  expect(std::ranges::all_of(values, [](float value) { return std::isfinite(value); }), "numbers are finite");
}

void expect_playable(const Clip& clip) {
  expect(clip.length > Time() && std::ranges::is_sorted(clip.times), "a clip's frames are in order");
  for (const Time time : {Time(), clip.length / 2, clip.length}) {
    if (!clip.body.empty()) expect_finite(body_at(clip, time, clip.body_mask));
    if (!clip.face.empty()) expect_finite(face_at(clip, time));
  }
}

void expect_in_order(std::span<const TimedViseme> visemes) {
  Time reached{};
  for (const TimedViseme& timed : visemes) {
    expect(reached <= timed.start && timed.start <= timed.end, "visemes are in order");
    reached = timed.end;
  }
}

bool try_clip(const Path& name, const std::string& bytes, const FileSystem& files) {
  ClipAsset asset{{name}};
  if (!AssetLoader{files, blank_faces}.load(asset, bytes, std::nullopt)) return false;
  expect_playable(*asset.clip);
  return true;
}

/// Only the first frames, since a few bytes can ask for hours of them.
bool try_motion(RigMotion motion, const BoneTable& table, const BoneMap& declared) {
  static const Skeleton skeleton = skeleton_of(Appearance());
  const Result<BoneMap> bones = find_bones(motion.rig, table, declared);
  if (!bones) return false;
  const bool is_short = motion.frames < 100;
  motion.frames = std::min<std::size_t>(motion.frames, 3);
  if (table.up) motion.up = table.up;
  const Result<Retargeted> result = retarget(motion, *bones, skeleton);
  if (result) expect_playable(result->clip);
  return result && is_short;
}

bool try_bvh(const std::string& bytes, const FileSystem& /*files*/) {
  const Result<BvhReading> reading = read_bvh(decode_text(bytes).text);
  return reading && try_motion(reading->motion, {}, {});
}

bool try_bones(const std::string& bytes, const FileSystem& /*files*/) {
  static const RigMotion squat =
      read_bvh(testing::read_file(testing::source_folder() / "samples/assets/squat.bvh"))->motion;
  const Result<BoneTable> table = read_bone_table(decode_text(bytes).text);
  return table && try_motion(squat, *table, {});
}

bool try_gltf(const std::string& bytes, const FileSystem& files) {
  const Result<GltfFile> file =
      GltfFile::open(bytes, [](const std::string&) -> Result<std::string> { return Error{"it is missing"}; });
  if (!file) return false;
  bool is_short = true;
  if (!file->animation_names().empty()) {
    const Result<RigMotion> motion = file->animation(0);
    is_short = motion && try_motion(*motion, {}, file->declared_bones());
  }
  // As a prop or as an avatar, by turns.
  if (ModelAsset model; bytes.size() % 4 == 0) return load_model(model, bytes, files) && is_short;
  AvatarAsset avatar;
  return AssetLoader{files, blank_faces}.load(avatar, bytes) && is_short;
}

bool try_expression(const std::string& bytes, const FileSystem& /*files*/) {
  const Result<ExpressionFile> file = read_expression(decode_text(bytes).text);
  if (file) expect_finite(file->face);
  return static_cast<bool>(file);
}

bool try_timings(const Path& name, const std::string& bytes) {
  const Result<TimingReading> reading = read_timings(name, decode_text(bytes).text);
  if (!reading) return false;
  expect_in_order(reading->labels.visemes);
  Time reached{};
  for (const Label& word : reading->labels.words) {
    expect(reached <= word.start && word.start <= word.end, "words are in order");
    reached = word.end;
  }
  expect(reading->labels.length <= limits::performance, "timings are within the limit");
  return true;
}

bool try_table(const std::string& bytes, const FileSystem& /*files*/) {
  const Result<CsvTable> table = read_csv(bytes);
  if (!table) return false;
  for (const CsvRow& row : table->rows)
    expect(row.values.size() == table->columns.values.size(), "a row has a value for each column");
  return false;
}

bool try_time(const std::string& bytes, const FileSystem& /*files*/) {
  // The XML scanner lets only UTF-8 through.
  std::string text;
  for (std::string_view rest = bytes; !rest.empty();) append_utf8(text, take_code_point(rest).value_or(U'?'));
  const SourceFile file("fuzzed.time", text);
  const XmlValue value{std::string(file.text()), {&file, 0, file.text().size()}};
  if (file.text() != text) return false;
  Diagnostics diagnostics;
  const bool is_read = read_time_expression(value, diagnostics).has_value();
  expect(is_read == (diagnostics.error_count() == 0), "a time is either read or reported");
  read_point_name(value);
  return false;
}

/// A voice's name, a line end, and the text, which may be Markdown.
bool try_utterance(const std::string& bytes, const FileSystem& /*files*/) {
  const std::size_t line_end = bytes.find('\n');
  if (line_end == std::string::npos) return false;
  const PlainText plain = read_markdown(std::string_view(bytes).substr(line_end + 1));
  expect(std::ranges::is_sorted(plain.places) && plain.places.size() == bytes.size() - line_end &&
             plain.places.back() <= plain.text.size(),
         "each byte of Markdown has its place in the plain text");
  const Result<Utterance> utterance = EstimatedVoices().speak({.text = plain.text,
                                                               .pauses = plain.pauses,
                                                               .voice = bytes.substr(0, line_end),
                                                               .emphases = plain.emphases});
  if (utterance) expect_in_order(utterance->timing.visemes);
  return false;
}

/// An entry of the speech cache, less its first line and its checksum; or a question to the synthesiser.
bool try_synthesis(const std::string& bytes, const FileSystem& /*files*/) {
  std::ignore = decode_question(bytes);
  std::string entry = encode_synthesis({}, "");
  entry.replace(entry.find('\n') + 1, std::string::npos, bytes);
  const std::uint64_t checksum = hash_bytes(entry, hash_bytes(""));
  decode_synthesis(entry.append(reinterpret_cast<const char*>(&checksum), sizeof checksum), "");
  return false;
}

bool try_picture(const std::string& bytes, const FileSystem& /*files*/) {
  PictureAsset asset;
  std::ignore = load_picture(asset, bytes);
  return false;
}

bool try_recording(const std::string& bytes, const FileSystem& /*files*/) {
  const Result<Sound> sound = read_sound(bytes);
  return sound && extent_of(*sound).length < std::chrono::seconds(10);
}

/// A piece as `--shard` writes it, whatever its checksum. A video's content is left to FFmpeg.
bool try_piece(const std::string& bytes, const FileSystem& /*files*/) {
  std::istringstream input(bytes);
  const Result<PieceSeal> seal = read_piece_seal(input);
  const Result<PieceLabel> label = seal ? read_piece_label(seal->label) : seal.error();
  if (!label) return false;
  const Portion portion = label->portion();
  expect(portion.first >= 0 && portion.count > 0 && portion.end() <= label->total,
         "a piece lies within its whole");
  expect(static_cast<bool>(read_piece_label(write_piece_label(*label))), "a label can be written again");
  if (label->kind != PieceKind::runs) return false;
  Findings findings;
  const ResultWriter discard = [](ResultFile, std::string_view) {};
  if (!read_study_piece(input, seal->content_bytes, *label, findings, discard)) return false;
  expect(std::ssize(findings.values) == portion.end(), "a piece holds the runs that its label says");
  if (const Result<SimulationSummary> summary = conclude(findings, discard)) summary_text(*summary);
  return false;
}

}  // namespace

LeafReader leaf_reader_of(std::string_view kind) {
  using Bytes = const std::string&;
  using Files = const FileSystem&;
  const std::map<std::string_view, LeafReader> readers = {
      {"bap", +[](Bytes bytes, Files files) { return try_clip("a.bap", bytes, files); }},
      {"fap", +[](Bytes bytes, Files files) { return try_clip("a.fap", bytes, files); }},
      {"fba", +[](Bytes bytes, Files files) { return try_clip("a.fba", bytes, files); }},
      {"vis", +[](Bytes bytes, Files) { return try_timings("a.vis", bytes); }},
      {"pho", +[](Bytes bytes, Files) { return try_timings("a.pho", bytes); }},
      {"lab", +[](Bytes bytes, Files) { return try_timings("a.lab", bytes); }},
      {"TextGrid", +[](Bytes bytes, Files) { return try_timings("a.TextGrid", bytes); }},
      {"tsv", +[](Bytes bytes, Files) { return try_timings("a.tsv", bytes); }},
      {"rhubarb", +[](Bytes bytes, Files) { return try_timings("a.json", bytes); }},
      {"transcript", +[](Bytes bytes, Files) { return try_timings("a.json", bytes); }},
      {"srt", +[](Bytes bytes, Files) { return try_timings("a.srt", bytes); }},
      {"vtt", +[](Bytes bytes, Files) { return try_timings("a.vtt", bytes); }},
      {"bvh", try_bvh},
      {"bones", try_bones},
      {"gltf", try_gltf},
      {"glb", try_gltf},
      {"draco", try_gltf},
      {"fbx", try_gltf},
      {"ex", try_expression},
      {"csv", try_table},
      {"time", try_time},
      {"utterance", try_utterance},
      {"synthesis", try_synthesis},
      {"piece", try_piece},
      {"png", try_picture},
      {"ogg", try_recording}};
  const auto found = readers.find(kind);
  return found == readers.end() ? nullptr : found->second;
}

void expect(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "A promise is broken: %s\n", promise);
  std::abort();
}

}  // namespace troupe::fuzz
