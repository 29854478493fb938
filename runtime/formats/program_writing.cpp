#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "runtime/base/text.h"
#include "runtime/formats/program_fields.h"
#include "runtime/formats/program_file.h"
#include "runtime/formats/solid_row.h"
#include "runtime/speech/prompt.h"

namespace troupe {
namespace {

using OrderedJson = nlohmann::ordered_json;

class FieldWriter {
 public:
  explicit FieldWriter(const Path& folder) : folder_(folder) {}

  template <class T>
  void operator()(const char* name, const T& field, program_fields::Range = {}) {
    object[name] = json_of(field);
  }

  template <class T>
  void operator()(const char* name, const std::optional<T>& field, program_fields::Range = {}) {
    if (field) (*this)(name, *field);
  }

  template <class T>
  void operator()(const char* name, const std::shared_ptr<const T>& field) {
    if (field) (*this)(name, *field);
  }

  static bool has_or(const char* /*name*/, bool written) { return written; }
  void require(bool, std::string_view) const {}

  template <class T>
  OrderedJson json_of(const T& value) const {
    if constexpr (std::is_enum_v<T>) {
      return program_fields::names_of(value)[value];
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      return value;
    } else if constexpr (requires { value.begin(); }) {
      OrderedJson list = OrderedJson::array();
      for (const auto& item : value) list.push_back(json_of(item));
      return list;
    } else {
      FieldWriter inner(folder_);
      program_fields::fields(inner, value);
      return std::move(inner.object);
    }
  }

  /// By its shortest spelling, which reads back as the same float.
  OrderedJson json_of(float value) const { return parse_number(fmt::format("{}", value)).value_or(0); }
  OrderedJson json_of(const Program& program) const;
  OrderedJson json_of(const Solid& solid) const { return row_of(solid); }
  OrderedJson json_of(Time time) const { return to_seconds(time); }
  OrderedJson json_of(const Path& path) const {
    return (real_path(path.parent_path()) / path.filename()).lexically_proximate(folder_).string();
  }

  template <class T>
  OrderedJson json_of(Id<T> id) const {
    return id.index;
  }

  template <class T>
  OrderedJson json_of(const std::optional<T>& item) const {
    return item ? json_of(*item) : OrderedJson();
  }

  OrderedJson json_of(const FacePose& face) const {
    OrderedJson named = OrderedJson::object();
    for (const Fap fap : all_faps) {
      if (face[fap] != 0) named[std::string(info_of(fap).name)] = json_of(face[fap]);
    }
    return named;
  }

  OrderedJson json_of(const BodyMask& mask) const {
    const std::string last_first = mask.to_string();
    return std::string(last_first.rbegin(), last_first.rend());
  }

  void action(const Action& action) {
    (*this)("kind", std::string(name_of(action)));
    std::visit([&](const auto& any) { (*this)("action", any); }, action);
  }

  OrderedJson object = OrderedJson::object();

 private:
  const Path& folder_;
};

OrderedJson cue_json(const Cue& cue, const Library& library, const Path& folder) {
  FieldWriter io(folder);
  io("id", cue.id);
  io("kind", std::string(name_of(cue.action)));
  io("summary", describe(cue, library));
  io("track", cue.track);
  io("track_number", cue.track_number);
  io("priority", cue.priority);
  io("start", cue.start);
  io("end", cue.end);
  if (is_cut(cue)) io("uncut_end", time_of(cue, Point::end));
  io("points", program_fields::CuePoints{time_of(cue, Point::ready), time_of(cue, Point::stroke),
                                         time_of(cue, Point::relax)});
  if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
    for (const Mark& mark : speech->marks) io.object["points"][mark.name] = to_seconds(cue.start + mark.time);
    if (const Result<Reading> reading = speech->request ? reading_of(*speech->request) : Error())
      io("spoken", reading->spoken());
  }
  if (!cue.mask.all()) io("mask", cue.mask);
  io("reason", cue.reason);
  io("anchor", cue.anchor);
  io("interruption", cue.interruption);
  io("feet_free", cue.feet_free);
  io.action(cue.action);
  return std::move(io.object);
}

OrderedJson FieldWriter::json_of(const Program& program) const {
  const Path& base = folder_;
  FieldWriter io(base);
  io("format", std::string(program_fields::format_name));
  io("version", program_fields::format_version);
  io("name", program.name);
  io("fps", program.rate.per_second());
  if (program.rate.thousandths() % 1000 == 0) io("fps", program.rate.thousandths() / 1000);
  io("duration", program.duration);
  io("seed", program.seed);
  OrderedJson actors = OrderedJson::array();
  for (const Actor& actor : program.actors) {
    OrderedJson cues = OrderedJson::array();
    for (const Cue& cue : actor.cues) cues.push_back(cue_json(cue, program.library, base));
    FieldWriter written(base);
    program_fields::actor_fields(written, actor);
    written.object["figure"] = traits_of(actor.appearance);
    written.object["cues"] = std::move(cues);
    actors.push_back(std::move(written.object));
  }
  io.object["actors"] = std::move(actors);
  program_fields::scene_fields(io, program);
  io("library", program.library);
  return std::move(io.object);
}

}  // namespace

std::string write_program(const Program& program, const Path& folder) {
  const Path base = real_path(folder);
  return FieldWriter(base).json_of(program).dump(1, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

}  // namespace troupe
