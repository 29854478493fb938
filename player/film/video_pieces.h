#pragma once

#include "player/export/piece_file.h"
#include "player/export/reel.h"
#include "player/video/video_format.h"

/// The format and the label of a piece: one shard's part of a video.
namespace troupe {

/// Every flag that can change a picture or the sound. The program comes last, since some of them change it.
std::vector<PieceSetting> settings_of(const Take& take, const Program& program);

/// The whole video's format narrowed to some frames, with the subtitles that they show.
VideoFormat part_of(const VideoFormat& whole, Portion frames);

/// The label of the piece that the take's request asks for.
PieceLabel label_of(const Reel& reel, const VideoFormat& whole);

}  // namespace troupe
