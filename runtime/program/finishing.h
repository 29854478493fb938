#pragma once

#include "runtime/program/prop.h"

namespace troupe {

/// A piece of music, which loops and gives way to speech, or a sound that is played once.
struct SoundCue {
  Id<Recording> recording;
  bool is_music = false;
  Time start{};
  Time end{};
  float decibels = 0;  ///< From the usual level of its kind.
};

/// Words over the picture.
struct Caption {
  std::optional<Id<Actor>> on;  ///< Whose name stands above the text.
  std::string text;
  Time start{};
  Time end{};
};

/// A page that is seen in place of the stage.
struct Card {
  std::string title;
  std::string text;
  std::optional<PictureAsset> image;
  Colour background{0x16263c};
};

/// What is added to a performance once it has been filmed. A film has only sounds.
struct Finishing {
  std::vector<SoundCue> sounds;
  std::vector<Caption> captions;
  std::optional<PictureAsset> logo;
  std::optional<Card> card;
  bool has_foley = true;  ///< Footsteps and doors are heard.
};

}  // namespace troupe
