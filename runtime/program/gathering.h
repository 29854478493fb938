#pragma once

#include "runtime/program/action.h"
#include "runtime/social/groups/model.h"
#include "runtime/social/nonverbal/display.h"
#include "runtime/social/nonverbal/proxemics.h"

namespace troupe {

/// A member of the group, and who plays it.
struct CastMember {
  Id<social::Member> member;
  Id<Actor> actor;
  std::string voice;  ///< Empty where it only moves its lips.
};

/// Words for an act. `{you}` stands for the name of its receiver.
struct Phrase {
  social::Category category = social::Category::show_solidarity;
  std::string text;
};

enum class Mood : std::uint8_t { pleased, delighted, cold, hostile, uneasy };
inline constexpr EnumNames<Mood, 5> mood_faces = {{"smile", "happy", "unhappy", "angry", "worried"}};

/// A member whom the user plays. It goes only where it is sent, or where a meeting takes it.
struct PlayedMember {
  struct Outing {
    Time at{};
    Eigen::Vector2f goal;  ///< X and Z, in metres.
  };

  std::size_t person = 0;       ///< A place in the gathering's cast.
  std::vector<Outing> outings;  ///< By time.
};

/// A group of the program's society that the directors are to act out.
struct Gathering {
  std::uint32_t group = 0;  ///< A place in the society's groups.
  social::Mode mode = social::Mode::simulation;
  social::Spacing spacing = social::Spacing::measured;
  double tempo = 3;  ///< How many seconds of the group's life pass in one of the scene.
  Time start{};
  std::optional<Time> length;  ///< Where absent, it lasts as long as the scene.
  std::vector<CastMember> cast;
  std::vector<social::Display> displays;
  std::vector<Phrase> phrases;
  EnumArray<Mood, Id<Expression>, 5> faces{};
  std::optional<PlayedMember> user;  ///< It is never saved.
};

}  // namespace troupe
