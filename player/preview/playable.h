#pragma once

#include "player/export/subtitles.h"
#include "player/export/take.h"
#include "player/preview/cue_rows.h"
#include "player/preview/retake.h"
#include "runtime/sound/soundtrack.h"

namespace troupe::preview {

/// The cameras that a render of a performance would have.
class OwnCameras {
 public:
  static constexpr ImageSize shape{1280, 720};

  OwnCameras(std::shared_ptr<const Performance> performance, const RenderRequest& request);

  const CameraPlan& plan() const { return take_.cameras(); }

  const Take& take() const { return take_; }

 private:
  std::shared_ptr<const Performance> performance_;
  RenderRequest request_;
  Take take_;
};

/// The files that cues name, as they were when they were compiled.
using SourceTexts = std::map<Path, SourceFile>;

SourceTexts source_texts_of(const Program& program, const FileSystem& files);

/// One version of what is played. It never changes, so any thread may read it.
struct Playable {
  Playable(Retake taken, const RenderRequest& request, const Compiler& compiler);

  const Program& program() const { return performance->program(); }

  /// Makes it a scene of a film, whose music then plays on through it.
  void place_in(const Program& film, std::size_t place, const Compiler& compiler);

  /// None where the actor has no demeanour.
  std::span<const live::Dial> dials_at(Id<Actor> actor, Time time) const;

  std::shared_ptr<const Performance> performance;
  FrameRate rate;
  std::vector<PlacedSound> sounds;
  std::vector<Subtitle> subtitles;
  std::vector<CueRow> rows;
  std::vector<std::vector<DialReading>> readings;
  std::vector<Id<Actor>> members;
  std::optional<Id<Actor>> user;
  std::vector<GroupReading> groups;
  bool is_endless;
  std::shared_ptr<const OwnCameras> cameras;  ///< A live stage has none.
  std::shared_ptr<const SourceTexts> sources;
  std::vector<std::string> scenes;  ///< The names of all those of a film.
  std::size_t scene = 0;            ///< Which of them this is.
  std::uint64_t edition = 0;        ///< Playables of one edition have the same cast and set.
};

}  // namespace troupe::preview
