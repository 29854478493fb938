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
  std::string topic;                  ///< Empty where it suits any.
  social::PerCategory<bool> after{};  ///< The acts that it replies to; with none, it stands by itself.
};

inline bool is_reply(const Phrase& phrase) { return std::ranges::count(phrase.after, true) > 0; }

/// What people do at a gathering besides talking.
enum class Pastime : std::uint8_t { touch, seats, drinks };
inline constexpr EnumNames<Pastime, 3> pastime_names = {{"touch", "seats", "drinks"}};

enum class Mood : std::uint8_t { pleased, delighted, cold, hostile, uneasy };
inline constexpr EnumNames<Mood, 5> mood_faces = {{"smile", "happy", "unhappy", "angry", "worried"}};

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
  EnumArray<Pastime, bool, 3> pastimes{};
  bool is_aloud_only_live = false;  ///< In a render its people only move their lips, though they have voices.
};

}  // namespace troupe
