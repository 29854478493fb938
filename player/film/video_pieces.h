#pragma once

#include "player/export/piece_file.h"
#include "player/export/take.h"
#include "player/video/video_format.h"

/// What a piece of a video has that a whole one has not.
namespace troupe {

/// The whole's format narrowed to some frames, with the subtitles that they show.
VideoFormat part_of(const VideoFormat& whole, Portion frames);

/// Of the piece that the take's request asks for.
PieceLabel label_of(const Take& take, const VideoFormat& whole);

}  // namespace troupe
