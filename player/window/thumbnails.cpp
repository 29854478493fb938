#include "player/window/thumbnails.h"

#include "player/film/staging.h"

namespace troupe::window {
namespace {

Camera portrait_of(const Performance& performance, const Pose& pose, bool is_face) {
  const JointFrames frames = frames_of(performance.skeleton(0), pose);
  const Vector3 head = frames[Joint::skullbase].position;
  if (is_face) return {head + Vector3(0.08F, 0.05F, 1.25F), head + Vector3(0, 0.035F, 0), 0.22F};
  const float top = std::max({head.y() + 0.24F, frames[Joint::l_middle3].position.y() + 0.06F,
                              frames[Joint::r_middle3].position.y() + 0.06F});
  const float bottom = frames[Joint::root].position.y() - 0.08F;
  const Vector3 middle(0, (top + bottom) / 2, 0.1F);
  return {middle + Vector3(0.25F, 0.05F, 1) * 3 * (top - bottom), middle, 0.33F};
}

}  // namespace

std::vector<Thumbnail> ThumbnailMaker::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(made_, {});
}

void ThumbnailMaker::work(const Compiler& compiler, const std::stop_token& closing) {
  const Compiler plain({.stdlib = compiler.options().stdlib}, compiler.files(), compiler.voices());
  std::vector<Word> words = words_of_kind("expressions", plain, plain.files()).words;
  for (Word& word : words) word.category = "expression";
  std::ranges::move(words_of_kind("gestures", plain, plain.files()).words, std::back_inserter(words));
  std::ranges::stable_sort(
      words, {}, [](const Word& word) { return std::pair(word.phases.has_value(), word.category); });
  const Result<std::unique_ptr<Renderer>> renderer =
      Renderer::create(Thumbnail::size, {.actors = {*appearance_from({})}}, Lane::second);
  for (Word& word : words) {
    const bool is_face = !word.phases;
    std::optional<Program> program =
        plain
            .compile(plain.options().stdlib / (is_face ? "expressions" : "gestures") /
                     (word.name + (is_face ? ".ex" : ".gesture")))
            .program;
    if (closing.stop_requested() || !renderer) break;
    if (!program) continue;
    const Performance performance(std::move(*program));
    const std::array poses = {
        performance.pose_at(0, time_of(performance.program().actors[0].cues[0], Point::stroke))};
    Thumbnail thumbnail{std::move(word)};
    (*renderer)->draw(portrait_of(performance, poses[0], is_face), poses, thumbnail.image);
    const std::scoped_lock lock(mutex_);
    made_.push_back(std::move(thumbnail));
  }
  is_done_ = true;
}

}  // namespace troupe::window
