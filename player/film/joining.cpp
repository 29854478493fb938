#include "player/film/joining.h"

#include "player/video/video_joiner.h"

namespace troupe {

Result<> join_video(std::span<const Piece> pieces, OutputFile& file) {
  const PieceLabel& first = pieces.front().label;
  VideoFormat whole{.rate = first.rate,
                    .container = first.kind == PieceKind::mp4 ? Container::mp4 : Container::webm,
                    .language = first.language};
  for (const Piece& piece : pieces) {
    for (const PieceSubtitle& subtitle : piece.label.subtitles)
      whole.subtitles.push_back({subtitle.start, subtitle.end, subtitle.text});
  }
  for (const PieceSubtitle& chapter : first.chapters)
    whole.chapters.push_back({chapter.start, chapter.end, chapter.text});
  VideoJoiner joiner(file, std::move(whole), first.total, first.samples);
  for (const Piece& piece : pieces) {
    const Portion frames = piece.label.portion();
    if (Result<> added = joiner.add(piece.path, {frames.first, frames.count}); !added)
      return added.error().fault == Fault::input ? piece_error(piece.path, added.error().message) : added;
  }
  return joiner.finish();
}

}  // namespace troupe
