#pragma once

#include <set>

#include "compiler/draft/file_search.h"
#include "compiler/xml/documents.h"
#include "runtime/sound/audibility.h"
#include "runtime/speech/labels.h"

namespace troupe {

struct AssetLoader;

/// How a script asks for a clip to be read.
struct ClipChoices {
  std::optional<Dialect> dialect;
  std::optional<std::string> animation;
  std::optional<Path> bones;

  auto operator<=>(const ClipChoices&) const = default;
};

/// Loads what a script names into a library, each file once. Whatever goes wrong is reported, at the name
/// or in the file, and gives nothing.
class Assets {
 public:
  Assets(const CompileOptions& options, const FileSystem& files, Documents& documents,
         Diagnostics& diagnostics)
      : options_(options),
        files_(files),
        documents_(documents),
        diagnostics_(diagnostics),
        search_(options, files, diagnostics) {}

  const FileSearch& search() const { return search_; }
  const FileSystem& files() const { return files_; }
  Library& library() { return library_; }

  /// Every file that was read.
  const std::set<Path>& inputs() const { return inputs_; }

  /// The bytes of a file; a failure is reported at `named`, or on the file itself where that has none.
  std::optional<std::string> read(const Path& path, std::size_t limit, const Span& named);

  /// Finds a file, or reports that it is missing.
  std::optional<Path> find(const XmlValue& name, const SearchPath& folders) const;

  /// By a file's name or a library entry's.
  std::optional<Id<Expression>> expression(const XmlValue& name, const SearchPath& folders);
  std::optional<Id<Gesture>> gesture(const XmlValue& name, const SearchPath& folders);

  std::optional<Id<Expression>> expression_at(const Path& path, const Span& named);
  std::optional<Id<Gesture>> gesture_of(const XmlElement& root);
  std::optional<Id<ClipAsset>> clip_at(const Path& path, ClipChoices choices, const Span& named);
  std::optional<Id<AvatarAsset>> avatar_at(const Path& path, const std::optional<Path>& bones,
                                           const Span& named);
  std::optional<SpeechLabels> timings_at(const Path& path, const Span& named);

  struct LoadedRecording {
    Id<Recording> id;
    SoundExtent extent;
  };
  std::optional<LoadedRecording> recording_at(const Path& path, const Span& named);

  /// Loads the visemes and the six expressions that speech and `.fap` files need.
  void need_standard_faces(const Span& named);

 private:
  struct LibraryKind;

  std::optional<Path> find_entry(const XmlValue& name, const SearchPath& folders,
                                 const LibraryKind& kind) const;
  std::optional<FacePose> face_at(const Path& path, const Span& named);
  /// Unless one is given, a rig's `.bones` file is the one of the same stem beside it.
  std::optional<Path> bones_for(const Path& path, const std::optional<Path>& given) const;
  void report_loading(const AssetLoader& loader, std::span<const AssetFile> companions, const Span& named);
  void report_in(const SourceFile& file, Code code, const Error& problem, const Span& named,
                 std::string_view hint = "");

  const CompileOptions& options_;
  const FileSystem& files_;
  Documents& documents_;
  Diagnostics& diagnostics_;
  FileSearch search_;
  Library library_;
  std::set<Path> inputs_;
  std::map<Path, std::optional<Id<Expression>>> expressions_;
  std::map<Path, std::optional<Id<Gesture>>> gestures_;
  std::map<std::pair<Path, ClipChoices>, std::optional<Id<ClipAsset>>> clips_;
  std::map<std::pair<Path, std::optional<Path>>, std::optional<Id<AvatarAsset>>> avatars_;
  std::map<Path, std::optional<SpeechLabels>> timings_;
  std::map<Path, std::optional<LoadedRecording>> recordings_;
  bool has_standard_faces_ = false;
};

}  // namespace troupe
