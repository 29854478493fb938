#include <fmt/core.h>
#include <utility>

#include "runtime/base/hash.h"
#include "runtime/base/text.h"
#include "runtime/body/clip.h"
#include "runtime/formats/asset_loading.h"
#include "runtime/formats/program_fields.h"
#include "runtime/formats/program_file.h"
#include "runtime/formats/scenery_loading.h"
#include "runtime/formats/solid_row.h"
#include "runtime/json/json_view.h"

namespace troupe {
namespace {

using program_fields::Range;

struct ReadingContext {
  const Path& folder;
  const Library& library;
  std::size_t actors = 0;
  const FileSystem* files = nullptr;  ///< For the scenes of a film.
};

template <class T>
constexpr bool is_in_library =
    std::same_as<T, ClipAsset> || std::same_as<T, AvatarAsset> || std::same_as<T, Recording> ||
    std::same_as<T, Gesture> || std::same_as<T, Expression>;

/// Fills a struct from one JSON value, by the same `fields` that wrote it.
class FieldReader : public JsonView {
 public:
  FieldReader(JsonView value, const ReadingContext& context)
      : JsonView(std::move(value)), context_(context) {}

  bool has(const char* name) const { return json().contains(name); }

  /// The writer answers with `written`.
  bool has_or(const char* name, bool /*written*/) const { return has(name); }

  FieldReader member(const char* name) const {
    pass_over(name);
    return {required(name), context_};
  }

  /// For a field that is written only for people and other programs.
  void pass_over(const char* name) const { known_.emplace_back(name); }

  /// A misspelt field that is optional would otherwise change the performance in silence.
  void require_all_read() const {
    for (const std::string& key : keys()) {
      if (std::ranges::count(known_, key) == 0)
        fail(fmt::format("there is no field '{}' here", excerpt(key)));
    }
  }

  void for_each(auto visit) const {
    for (std::size_t i = 0; i < size(); ++i) visit(FieldReader(at(i), context_));
  }

  template <class T>
  void operator()(const char* name, T& field, Range range = {}) const {
    member(name).read(field, range);
  }

  template <class T>
  void operator()(const char* name, std::optional<T>& field, Range range = {}) const {
    if (has(name)) (*this)(name, field.emplace(), range);
  }

  template <class T>
  void operator()(const char* name, std::shared_ptr<const T>& field) const {
    if (has(name)) field = std::make_shared<const T>(member(name).value<T>());
  }

  template <class T>
  T value(Range range = {}) const {
    T result{};
    read(result, range);
    return result;
  }

  template <class T>
  void read(T& field, Range range) const {
    if constexpr (std::is_enum_v<T>) {
      field = choice(program_fields::names_of(T{}));
    } else if constexpr (std::is_arithmetic_v<T>) {
      require(std::is_floating_point_v<T> || json().is_number_unsigned(), "a number is expected");
      real_within(range.lowest, range.highest);
      field = json().get<T>();
    } else if constexpr (requires { field.begin(); }) {
      require(size() == static_cast<std::size_t>(field.size()),
              fmt::format("a list of {} is expected", field.size()));
      auto next = field.begin();
      for_each([&](const FieldReader& item) { item.read(*next++, range); });
    } else {
      require(json().is_object(), "an object is expected");
      program_fields::fields(*this, field);
      // A speech's marks stand among its points.
      if constexpr (!std::is_same_v<T, program_fields::CuePoints>) require_all_read();
    }
  }

  void read(bool& field, Range) const { field = flag(); }
  void read(std::string& field, Range) const { field = text(); }

  void read(Time& field, Range) const {
    // The last cues of a performance may run on past its end.
    const double seconds = value<double>({0, std::numeric_limits<double>::infinity()});
    require(seconds <= 4 * to_seconds(limits::performance), "the time is past the limit of 24 hours");
    field = from_seconds(seconds);
  }

  void read(Path& field, Range) const {
    field = (real_path(context_.folder) / value<std::string>())
                .lexically_normal()
                .lexically_proximate(real_path("."));
  }

  void read(FacePose& face, Range) const {
    std::size_t known = 0;
    for (const Fap fap : all_faps) {
      const std::string name(info_of(fap).name);
      if (!is_low_level(fap) || !has(name.c_str())) continue;
      (*this)(name.c_str(), face[fap]);
      ++known;
    }
    require(known == keys().size(), "face parameters are expected, by name");
  }

  void read(Solid& solid, Range) const {
    const std::optional<Solid> found = solid_from(text());
    require(found.has_value(), "this is not a solid");
    solid = *found;
  }

  void read(Traits& traits, Range) const {
    for (const std::string& key : keys()) (*this)(key.c_str(), traits[key]);
  }

  template <class T>
  void read(std::vector<T>& list, Range range) const {
    for_each([&](const FieldReader& item) { item.read(list.emplace_back(), range); });
  }

  template <class T>
  void read(std::optional<T>& item, Range range) const {
    if (!json().is_null()) read(item.emplace(), range);
  }

  void read(BodyMask& mask, Range) const {
    const auto bits = value<std::string>();
    require(bits.size() == bap_count && bits.find_first_not_of("01") == std::string::npos,
            "a mask is 186 zeros and ones");
    mask = BodyMask(std::string(bits.rbegin(), bits.rend()));
  }

  void action(Action& action) const;
  void read(Program& scene, Range) const;

  template <class T>
  void read(Table<T>& table, Range) const {
    for_each([&](const FieldReader& item) { table.add(item.value<T>()); });
  }

  void read(Id<Actor>& id, Range) const {
    id.index = value<std::uint32_t>();
    require(id.index < context_.actors, "the cast has no such actor");
  }

  template <class T>
  void read(Id<T>& id, Range) const {
    const Library& library = context_.library;
    id.index = value<std::uint32_t>();
    const auto tables =
        std::tie(library.clips, library.avatars, library.recordings, library.gestures, library.expressions);
    // The fields of whatever holds the other tables check their ids.
    if constexpr (is_in_library<T>)
      require(std::get<const Table<T>&>(tables).contains(id), "the library has no such entry");
  }

 private:
  const ReadingContext& context_;
  mutable std::vector<std::string> known_;
};

template <std::size_t Index = 0>
Action read_action(const FieldReader& cue, std::string_view kind) {
  if (std::variant_alternative_t<Index, Action>::traits.name == kind)
    return cue.member("action").value<std::variant_alternative_t<Index, Action>>();
  if constexpr (Index + 1 < std::variant_size_v<Action>) return read_action<Index + 1>(cue, kind);
  cue.fail(fmt::format("'{}' is not a kind of cue", excerpt(kind)));
}

void FieldReader::action(Action& action) const {
  action = read_action(*this, member("kind").value<std::string>());
  const auto* walk = std::get_if<WalkAction>(&action);
  require(walk == nullptr || walk->goal || walk->heading || !walk->points.empty(), "a walk needs a point");
  const auto* speech = std::get_if<SpeechAction>(&action);
  const Clip* lips = speech != nullptr && speech->face_clip
                         ? context_.library.clips[*speech->face_clip].clip.get()
                         : nullptr;
  require(lips == nullptr || !lips->face.empty(), "the clip moves no face");
}

Cue read_cue(const FieldReader& io) {
  Cue cue;
  io.action(cue.action);
  io("id", cue.id);
  io("track", cue.track);
  io("track_number", cue.track_number);
  io("priority", cue.priority, {0, 1e9});
  io("start", cue.start);
  io("end", cue.end);
  io("reason", cue.reason);
  io("anchor", cue.anchor);
  io("interruption", cue.interruption);
  io("feet_free", cue.feet_free);
  const auto points = io.member("points").value<program_fields::CuePoints>();
  const Time end = io.has("uncut_end") ? io.member("uncut_end").value<Time>() : cue.end;
  cue.phases = {{Time(), points.ready - cue.start, points.stroke - cue.start, points.relax - cue.start,
                 end - cue.start}};
  io.require(std::ranges::is_sorted(cue.phases) && cue.start <= cue.end, "the cue's times are out of order");
  io.require(
      !cue.interruption || (cue.interruption->time <= cue.end && cue.end <= cue.interruption->planned_end &&
                            cue.interruption->planned_end <= end),
      "the times of the interruption are out of order");
  if (io.has("mask")) io("mask", cue.mask);
  io.pass_over("summary");
  io.pass_over("spoken");
  io.require_all_read();
  return cue;
}

Actor read_actor(const FieldReader& io) {
  Actor actor;
  program_fields::actor_fields(io, actor);
  const Result<Appearance> appearance = appearance_from(io.member("figure").value<Traits>());
  io.require(static_cast<bool>(appearance), appearance ? "" : appearance.error().message);
  actor.appearance = *appearance;
  io.member("cues").for_each([&](const FieldReader& cue) { actor.cues.push_back(read_cue(cue)); });
  io.require_all_read();
  return actor;
}

/// `settled` are the choices that were made when it was compiled.
template <class Asset>
Result<> load_asset(Asset& asset, const Library& library, const FileSystem& files, auto... settled) {
  Result<std::string> bytes = read_asset(asset.file, files);
  if (!bytes) return bytes.error();
  for (const AssetFile& companion : asset.companions) {
    if (const Result<std::string> same = read_asset(companion, files); !same) return same.error();
  }
  AssetLoader loader{files, library.standard_faces};
  if (loader.load(asset, std::move(*bytes), settled...)) return {};
  const AssetProblem& problem = loader.problems.back();
  return Error{fmt::format("{}{}: {}", problem.file.string(),
                           problem.line > 0 ? fmt::format(":{}", problem.line) : "", problem.message)};
}

bool is_same_file(const AssetFile& a, const AssetFile& b) { return a.hash == b.hash && a.path == b.path; }

/// False where `earlier` does not have it.
template <class Asset>
bool take_loaded(Asset& asset, const Table<Asset>& earlier) {
  const auto found = std::ranges::find_if(earlier, [&](const Asset& other) {
    if constexpr (std::same_as<Asset, ClipAsset>) {
      if (asset.dialect != other.dialect || asset.animation != other.animation) return false;
    }
    return is_same_file(asset.file, other.file) && asset.bones == other.bones &&
           std::ranges::equal(asset.companions, other.companions, is_same_file);
  });
  if (found != earlier.end()) asset = *found;
  return found != earlier.end();
}

Result<> load_assets(Library& library, const FileSystem& files, const Library& earlier) {
  for (std::uint32_t i = 0; i < library.clips.size(); ++i) {
    ClipAsset& asset = library.clips[{i}];
    if (take_loaded(asset, earlier.clips)) continue;
    if (Result<> loaded = load_asset(asset, library, files, asset.dialect); !loaded) return loaded;
  }
  for (std::uint32_t i = 0; i < library.avatars.size(); ++i) {
    if (take_loaded(library.avatars[{i}], earlier.avatars)) continue;
    if (Result<> loaded = load_asset(library.avatars[{i}], library, files); !loaded) return loaded;
  }
  for (const Recording& recording : library.recordings) {
    const auto is_it = [&](const Recording& other) { return is_same_file(recording.file, other.file); };
    if (std::ranges::any_of(earlier.recordings, is_it)) continue;
    if (const Result<std::string> bytes = read_asset(recording.file, files); !bytes) return bytes.error();
  }
  return {};
}

/// On a live stage only the states of props change. While they do not, a viewer keeps the very same scenery.
Result<> load_scenery_after(Program& program, const FileSystem& files, const Program& earlier) {
  if (!program.scenery || !earlier.scenery || program.scenery->props.size() != earlier.scenery->props.size())
    return load_scenery(program, files);
  auto handed_on = std::make_shared<Scenery>(*earlier.scenery);
  bool has_changed = false;
  for (std::size_t i = 0; i < handed_on->props.size(); ++i) {
    const PropState& state = program.scenery->props[i];
    has_changed |= std::exchange<PropState>(handed_on->props[i], state) != state;
  }
  if (write_program({.scenery = handed_on}, "/") != write_program({.scenery = program.scenery}, "/"))
    return load_scenery(program, files);
  program.scenery = has_changed ? handed_on : earlier.scenery;
  return {};
}

Result<Program> read_program_object(const JsonView& root, const Path& folder, const FileSystem* files,
                                    const Program& earlier) {
  const nlohmann::json& json = root.json();
  if (!json.contains("format") || json["format"] != program_fields::format_name) {
    return Error{"this is JSON, but not a compiled Troupe program: its \"format\" is not \"troupe-program\""};
  }
  Program program;
  const ReadingContext context{folder, program.library, root["actors"].size(), files};
  const FieldReader io(root, context);
  if (const int version = io.member("version").value<int>();
      version < 1 || version > program_fields::format_version) {
    return Error{fmt::format(
        "the program has format version {}, and this Troupe reads up to version {}; use a newer Troupe",
        version, program_fields::format_version)};
  }
  io("name", program.name);
  io("duration", program.duration);
  io.require(program.duration <= limits::performance, "the duration is past the limit of 24 hours");
  io("seed", program.seed, {0, 2e19});
  program.rate =
      FrameRate(io.member("fps").value<double>({limits::lowest_frame_rate, limits::highest_frame_rate}));
  io("library", program.library);
  if (const Result<> loaded =
          files != nullptr ? load_assets(program.library, *files, earlier.library) : Result<>();
      !loaded)
    return loaded.error();
  program_fields::scene_fields(io, program);
  if (const Result<> loaded = files != nullptr ? load_scenery_after(program, *files, earlier) : Result<>();
      !loaded)
    return loaded.error();
  io.member("actors").for_each(
      [&](const FieldReader& actor) { program.actors.push_back(read_actor(actor)); });
  io.require(program.film || (!program.actors.empty() && program.actors.size() <= limits::actors),
             "there must be from 1 to 1,000 actors");
  io.require(!program.film || (program.actors.empty() &&
                               program.rate.time_of(first_frames(*program.film, program.rate).back()) <=
                                   limits::performance),
             "a film has no actors of its own, and lasts 24 hours at most");
  if (const Result<> loaded = files != nullptr ? load_finishing(program, *files) : Result<>(); !loaded)
    return loaded.error();
  if (!program_fields::has_what_it_gathers(program))
    io.member(program.society ? "society" : "direction")
        .fail("the gathering, the cast and the society do not fit each other");
  io.pass_over("format");
  io.require_all_read();
  return program;
}

void FieldReader::read(Program& scene, Range) const {
  require(json().is_object() && !has("film"), "a scene is expected");
  Result<Program> found = read_program_object(*this, context_.folder, context_.files, {});
  if (!found) fail(found.error().message);
  scene = std::move(*found);
}

Result<Program> parse_program(std::string_view json, const Path& folder, const FileSystem* files,
                              const Program& earlier) {
  constexpr std::size_t million_values = 64;
  constexpr std::array<JsonListLimit, 2> lists = {
      {{"actors", limits::actors, "1,000 actors"}, {"cues", limits::cues, "1,000,000 cues"}}};
  Result<nlohmann::json> document = parse_json(json, million_values, lists);
  if (!document) return document.error();
  try {
    return read_program_object(JsonView(std::move(*document)), folder, files, earlier);
  } catch (const JsonFault& fault) {
    return Error{fmt::format("the program is damaged at '{}': {}", fault.path, fault.problem)};
  }
}

}  // namespace

Result<std::string> read_asset(const AssetFile& asset, const FileSystem& files) {
  Result<std::string> bytes = files.read(asset.path, limits::asset_bytes);
  if (bytes && content_hash(*bytes) != asset.hash) {
    return Error{fmt::format("'{}' has changed since the program was compiled; compile it again",
                             asset.path.string())};
  }
  return bytes;
}

Result<Program> read_program(std::string_view json, const Path& folder, const FileSystem& files) {
  return parse_program(json, folder, &files, {});
}

Result<Program> read_program_alone(std::string_view json, const Path& folder) {
  return parse_program(json, folder, nullptr, {});
}

Result<Program> ProgramReader::read(std::string_view json, const Path& folder) {
  Result<Program> program = parse_program(json, folder, &files_, loaded_);
  if (program) loaded_ = {.library = program->library, .scenery = program->scenery};
  return program;
}

}  // namespace troupe
