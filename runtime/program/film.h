#pragma once

#include <functional>

#include "runtime/base/result.h"
#include "runtime/program/finishing.h"
#include "runtime/program/program.h"

namespace troupe {

/// How a scene takes over from the one before. None changes the length of the film.
enum class Transition : std::uint8_t {
  cut,
  fade,      ///< Through black.
  dissolve,  ///< The earlier scene goes on for a moment beneath the later.
};
inline constexpr EnumNames<Transition, 3> transition_names = {{"cut", "fade", "dissolve"}};

/// A scene or a card, which goes by the name of its program.
struct FilmScene {
  Program program;
  std::string title;  ///< Of the chapter that it begins; empty where it begins none.
  Transition transition = Transition::cut;
};

struct Film {
  std::vector<FilmScene> scenes;  ///< At least one.
  bool fades_out = false;
};

/// The frame of the film at which each scene begins, and last the number of all frames.
std::vector<std::int64_t> first_frames(const Film& film, FrameRate rate);

/// Refuses a film. `needs` begins the message, as in "a live stage is".
Result<> check_one_scene(const Program& program, std::string_view needs);

/// Calls `visit` for each scene of a film, or else for the program itself, which it may change.
void for_each_scene(Program& program, const std::function<void(Program&)>& visit);

/// Calls `visit` for each picture of the scenery and the finishing.
void for_each_picture(const Program& program, const std::function<void(const PictureAsset&)>& visit);

}  // namespace troupe
