#pragma once

#include "player/film/filming.h"

namespace troupe {

/// For which the scene before goes on beneath one that dissolves in.
inline constexpr Time dissolving = std::chrono::milliseconds(700);

/// Draws any frame of a reel, with the transitions between its scenes.
class Screening {
 public:
  /// A scene's renderer is made when it is first needed, and few are kept.
  Screening(const Reel& reel, ImageSize size, std::vector<Lane> lanes, bool has_alpha)
      : reel_(reel), size_(size), lanes_(std::move(lanes)), has_alpha_(has_alpha) {}

  /// By the film's clock. The picture lasts until the next is asked for.
  Result<const Image*> picture_at(Time time);

  /// Gives each of some frames of the film in turn, and draws the next ones meanwhile.
  Result<> show(Portion frames, const std::function<Result<>(const Image&)>& visit);

  bool fades_out(std::size_t scene) const;

 private:
  /// What is transparent is drawn on each, and told by the difference.
  enum class Ground : std::uint8_t { white, black };

  Result<Filming*> filming_of(std::size_t scene, Ground ground);
  Result<> begin_picture(std::size_t scene, Time time);
  Result<Image*> next_picture(std::size_t scene, Time time, Ground ground);
  Result<const Image*> next_picture(std::size_t scene, Time time);

  const Reel& reel_;
  ImageSize size_;
  std::vector<Lane> lanes_;
  bool has_alpha_;
  std::map<std::pair<std::size_t, Ground>, std::unique_ptr<Filming>> filmings_;
};

}  // namespace troupe
