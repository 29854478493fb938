#include "compiler/draft/assets.h"

#include <fmt/core.h>
#include <utility>

#include "compiler/draft/load_once.h"
#include "compiler/draft/settled_files.h"
#include "compiler/gesture/gesture_lowering.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/formats/expression_file.h"
#include "runtime/formats/timing_file.h"
#include "runtime/motion/affect.h"
#include "runtime/sound/sound_file.h"

namespace troupe {

struct Assets::LibraryKind {
  std::string_view noun;
  std::string_view folder;
  std::string_view extension;
  Code unknown;
};

std::optional<std::string> Assets::read(const Path& path, std::size_t limit, const Span& named) {
  Result<std::string> bytes = files_.read(path, limit);
  if (bytes) {
    inputs_.insert(path);
    return std::move(*bytes);
  }
  const Code code = !files_.permits(path)                    ? Code::outside_root
                    : files_.kind(path) == PathKind::missing ? Code::missing_file
                                                             : Code::unreadable_file;
  named.file != nullptr ? diagnostics_.report(code, named, bytes.error().message)
                        : diagnostics_.report(code, path, bytes.error().message);
  return std::nullopt;
}

void Assets::report_in(const SourceFile& file, Code code, const Error& problem, const Span& named,
                       std::string_view hint) {
  Diagnostic& diagnostic = problem.line > 0
                               ? diagnostics_.report(code, file.line(problem.line), problem.message)
                               : diagnostics_.report(code, file.path(), problem.message);
  if (!hint.empty()) diagnostic.hint(std::string(hint));
  if (named.file != nullptr && named.file->path() != file.path())
    diagnostic.note(named, "the file is used here");
}

std::optional<Path> Assets::find(const XmlValue& name, const SearchPath& folders) const {
  std::optional<Path> path = search_.find(search_.path_of(name.text), folders, name.span);
  if (!path) search_.report_missing(name, folders);
  return path;
}

std::optional<Path> Assets::find_entry(const XmlValue& name, const SearchPath& folders,
                                       const LibraryKind& kind) const {
  const Path typed = search_.path_of(name.text);
  const bool bare = !typed.has_extension();
  if (bare || extension_of(typed) == kind.extension) {
    if (auto path = search_.find(bare ? Path(typed) += kind.extension : typed, folders, name.span))
      return path;
  }
  const bool permitted = files_.permits(folders.back() / typed);
  if (auto entry = permitted ? search_.find_in_library(kind.folder, typed, kind.extension) : std::nullopt) {
    if (!bare || typed.has_parent_path()) {
      diagnostics_
          .report(Code::library_fallback, name.span,
                  fmt::format("there is no file '{}', so the library's {} '{}' is used", excerpt(name.text),
                              kind.noun, entry->stem().string()))
          .fix(name.span, entry->stem(), false);
    }
    return entry;
  }
  if (!bare || typed.has_parent_path()) {
    search_.report_missing(name, folders);
    return std::nullopt;
  }
  Diagnostic& diagnostic = diagnostics_.report(
      kind.unknown, name.span, fmt::format("there is no {} '{}'", kind.noun, excerpt(name.text)));
  search_.suggest(diagnostic, name, kind.folder, search_.library_names(kind.folder));
  if (search_.find_in_library("expressions", typed, ".ex")) {
    diagnostic.hint(fmt::format(R"(for the face alone, write <emotion name="{}"/>)", name.text));
  } else if (search_.find_in_library("gestures", typed, ".gesture")) {
    diagnostic.hint(fmt::format(R"(for the gesture, write <gesture name="{}"/>)", name.text));
  }
  diagnostic.hint(fmt::format("'troupe list {}' names them all", kind.folder));
  return std::nullopt;
}

std::optional<FacePose> Assets::face_at(const Path& path, const Span& named) {
  std::optional<std::string> bytes = read(path, limits::source_bytes, named);
  if (!bytes) return std::nullopt;
  const SourceFile file(path, std::move(*bytes));
  const Result<ExpressionFile> expression = read_expression(file.text());
  if (expression) return expression->face;
  report_in(file, Code::malformed_file, expression.error(), named);
  return std::nullopt;
}

std::optional<Id<Expression>> Assets::expression_at(const Path& path, const Span& named) {
  return load_once(expressions_, path, [&]() -> std::optional<Id<Expression>> {
    const std::optional<FacePose> face = face_at(path, named);
    if (!face) return std::nullopt;
    // An author's own expression is felt as the standard emotion that it resembles.
    if (affect_named(path.stem().string()) == nullptr) need_standard_faces(named);
    return library_.expressions.add({path.stem(), *face});
  });
}

std::optional<Id<Expression>> Assets::expression(const XmlValue& name, const SearchPath& folders) {
  const std::optional<Path> path =
      find_entry(name, folders, {"expression", "expressions", ".ex", Code::unknown_expression});
  return path ? expression_at(*path, name.span) : std::nullopt;
}

std::optional<Id<Gesture>> Assets::gesture_of(const XmlElement& root) {
  const Path& path = root.name_span.file->path();
  const auto find_face = [&](const XmlValue& name) -> std::optional<FacePose> {
    const auto found = expression(name, {path.parent_path()});
    return found ? std::optional(library_.expressions[*found].face) : std::nullopt;
  };
  std::optional<Gesture> lowered = lower_gesture(root, path.stem(), find_face, diagnostics_);
  return lowered ? std::optional(library_.gestures.add(std::move(*lowered))) : std::nullopt;
}

std::optional<Id<Gesture>> Assets::gesture(const XmlValue& name, const SearchPath& folders) {
  if (const auto* settled = dynamic_cast<const SettledFiles*>(&files_)) {
    // One with anything to report is read anew for each script, whose own allowances apply to it.
    const auto load_alone = [&]() -> std::optional<SettledFiles::CleanGesture> {
      Diagnostics found;
      Documents documents(documents_.schemas(), found);
      Assets alone(options_, settled->beneath(), documents, found);
      const std::optional<Id<Gesture>> id = alone.gesture(name, folders);
      if (id) documents.validate();
      if (!id || !found.sorted().empty() || !found.allowances().all().empty()) return std::nullopt;
      return {{alone.gestures_.begin()->first, alone.library_.gestures[*id], alone.inputs_}};
    };
    if (const auto& clean = settled->gesture(name.text, folders, load_alone)) {
      return load_once(gestures_, clean->path, [&] {
        inputs_.insert(clean->inputs.begin(), clean->inputs.end());
        return library_.gestures.add(clean->gesture);
      });
    }
  }
  const std::optional<Path> path =
      find_entry(name, folders, {"gesture", "gestures", ".gesture", Code::unknown_gesture});
  if (!path) return std::nullopt;
  return load_once(gestures_, *path, [&]() -> std::optional<Id<Gesture>> {
    std::optional<std::string> bytes = read(*path, limits::source_bytes, name.span);
    const XmlElement* root =
        bytes ? documents_.read(*path, std::move(*bytes), {"Gesture"}, nullptr) : nullptr;
    return root != nullptr ? gesture_of(*root) : std::nullopt;
  });
}

void Assets::need_standard_faces(const Span& named) {
  if (std::exchange(has_standard_faces_, true)) return;
  const auto load = [&](std::string_view folder, std::span<const std::string_view> names,
                        std::span<FacePose> faces) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::optional<FacePose> face =
          face_at(options_.stdlib / folder / fmt::format("{}.ex", names[i]), named);
      if (!face) return;
      faces[i] = *face;
    }
  };
  load("visemes", viseme_names, library_.standard_faces.visemes);
  load("expressions", emotion_names, library_.standard_faces.emotions);
}

std::optional<SpeechLabels> Assets::timings_at(const Path& path, const Span& named) {
  return load_once(timings_, path, [&]() -> std::optional<SpeechLabels> {
    std::optional<std::string> bytes = read(path, limits::source_bytes, named);
    if (!bytes) return std::nullopt;
    need_standard_faces(named);
    const SourceFile file(path, std::move(*bytes));
    Result<TimingReading> reading = read_timings(path, file.text());
    if (!reading) {
      report_in(file, Code::malformed_file, reading.error(), named);
      return std::nullopt;
    }
    if (reading->decimal_comma) report_in(file, Code::decimal_comma, *reading->decimal_comma, named);
    for (const Error& phone : reading->unknown_phones) {
      report_in(file, Code::unknown_phone, phone, named,
                "the mouth takes a neighbour's shape; write phones in ARPAbet, IPA or SAMPA, one to a label");
    }
    return std::move(reading->labels);
  });
}

std::optional<Assets::LoadedRecording> Assets::recording_at(const Path& path, const Span& named) {
  return load_once(recordings_, path, [&]() -> std::optional<LoadedRecording> {
    const std::optional<std::string> bytes = read(path, limits::asset_bytes, named);
    if (!bytes) return std::nullopt;
    const Result<Sound> sound = read_sound(*bytes);
    if (!sound) {
      diagnostics_.report(Code::malformed_file, named,
                          fmt::format("'{}': {}", path.string(), sound.error().message));
      return std::nullopt;
    }
    return LoadedRecording{library_.recordings.add({{path, content_hash(*bytes)}}), extent_of(*sound)};
  });
}

}  // namespace troupe
