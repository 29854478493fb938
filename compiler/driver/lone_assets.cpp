#include "compiler/driver/lone_assets.h"
#include "runtime/body/clip.h"

namespace troupe {
namespace {

Draft draft_of_action(Action action, const Span& span) {
  Draft draft{.parts = {Part()}};
  draft.program.name = span.file->path().stem();
  draft.program.actors.push_back({.appearance = *appearance_from({})});
  draft.cues.push_back({{.action = std::move(action), .reason = {span.file->path(), 1}}, span, span, span});
  return draft;
}

}  // namespace

bool is_lone_asset(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".bap" || extension == ".fap" || extension == ".ex" || extension == ".vis";
}

std::optional<Draft> draft_of_asset(const Span& whole, Assets& assets) {
  using std::chrono::milliseconds;
  const Path& path = whole.file->path();
  const std::string extension = extension_of(path);
  if (extension == ".ex") {
    const auto expression = assets.expression_at(path, whole);
    if (!expression) return std::nullopt;
    return draft_of_action(ExpressionAction{*expression,
                                            {{Shape::log, milliseconds(400), 1},
                                             {Shape::linear, milliseconds(1200), 1},
                                             {Shape::linear, milliseconds(400), 0}}},
                           whole);
  }
  if (extension == ".vis") {
    std::optional<SpeechTiming> timing = assets.visemes_at(path, whole);
    if (!timing) return std::nullopt;
    return draft_of_action(SpeechAction{.timing = std::move(*timing)}, whole);
  }
  const auto id = assets.clip_at(path, std::nullopt, whole);
  if (!id) return std::nullopt;
  const Clip& clip = *assets.library().clips[*id].clip;
  Draft draft = draft_of_action(
      clip.face.empty() ? Action(ClipAction{*id}) : SpeechAction{.timing = {clip.length}, .face_clip = id},
      whole);
  draft.program.rate = clip.rate;
  return draft;
}

std::optional<Draft> draft_of_gesture(const XmlElement& root, Assets& assets) {
  const auto gesture = assets.gesture_of(root);
  if (!gesture) return std::nullopt;
  return draft_of_action(GestureAction{*gesture}, root.name_span);
}

}  // namespace troupe
