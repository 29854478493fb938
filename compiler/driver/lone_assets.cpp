#include "compiler/driver/lone_assets.h"

#include "compiler/aml/speech_files.h"
#include "compiler/scene/lone_designs.h"
#include "runtime/base/limits.h"
#include "runtime/body/clip.h"
#include "runtime/formats/asset_loading.h"
#include "runtime/formats/timing_file.h"

namespace troupe {
namespace {

Draft draft_of_action(Action action, const Span& span) {
  Draft draft{.parts = {ScriptPart()}};
  draft.program.name = span.file->path().stem();
  draft.program.actors.push_back({.appearance = *appearance_from({})});
  draft.cues.push_back({{.action = std::move(action), .reason = {span.file->path(), 1}}, span, span, span});
  return draft;
}

std::optional<Draft> draft_of_clip(const Span& whole, const FrontEnd& front_end) {
  const CompileOptions& options = front_end.options;
  const auto id = front_end.assets.clip_at(
      whole.file->path(), {std::nullopt, options.animation, options.avatar ? std::nullopt : options.bones},
      whole);
  if (!id) return std::nullopt;
  const Clip& clip = *front_end.assets.library().clips[*id].clip;
  Draft draft = draft_of_action(
      clip.body.empty() ? SpeechAction{.timing = {clip.length}, .face_clip = id} : Action(ClipAction{*id}),
      whole);
  draft.program.rate = clip.rate;
  return draft;
}

/// The file's own body, if it has one, plays its own animation, or else stands at ease. A model that is
/// no body is a set.
std::optional<Draft> draft_of_gltf(const Span& whole, const FrontEnd& front_end) {
  const Path& path = whole.file->path();
  const CompileOptions& options = front_end.options;
  std::optional<std::string> bytes = front_end.assets.read(path, limits::asset_bytes, {});
  const GltfSummary summary = summarise_gltf(std::move(bytes).value_or("")).value_or(GltfSummary());
  if (summary.is_scenery && !options.avatar && !options.bones && !options.animation &&
      front_end.assets.files().kind(Path(path).replace_extension(".bones")) == PathKind::missing)
    return lower_lone_design(whole, front_end);
  std::optional<Id<AvatarAsset>> avatar;
  if (summary.has_meshes && !options.avatar) {
    avatar = front_end.assets.avatar_at(path, options.bones, whole);
    if (!avatar) return std::nullopt;
  }
  std::optional<Draft> draft = avatar && summary.animations.empty() && !options.animation
                                   ? draft_of_action(WaitAction{std::chrono::seconds(3)}, whole)
                                   : draft_of_clip(whole, front_end);
  if (draft) draft->program.actors[0].avatar = avatar;
  return draft;
}

}  // namespace

bool is_lone_asset(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".ex" || is_clip_file(path) || is_timing_file(path);
}

std::optional<Draft> draft_of_asset(const Span& whole, const FrontEnd& front_end) {
  Assets& assets = front_end.assets;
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
  if (is_timing_file(path)) {
    const SpeechFiles files{{.labels = assets.timings_at(path, whole)}, std::nullopt, whole};
    if (!files.speech.labels) return std::nullopt;
    const auto speech = speech_of_labels(files, *choose_voice("", "", {}), front_end);
    return speech ? std::optional(draft_of_action(*speech, whole)) : std::nullopt;
  }
  return is_gltf_file(path) ? draft_of_gltf(whole, front_end) : draft_of_clip(whole, front_end);
}

std::optional<std::string_view> advice_for_other_kind(const Path& path, std::string_view bytes) {
  const auto is_one_of = [extension = extension_of(path)](std::initializer_list<std::string_view> kinds) {
    return std::ranges::find(kinds, extension) != kinds.end();
  };
  constexpr std::size_t opening = 16;
  if (is_one_of({"", ".aml", ".afml", ".abml", ".scene", ".film", ".cast", ".bml", ".xml", ".gesture",
                 ".siml", ".sedml"}) ||
      bytes.substr(0, opening).find_first_of("<`") != std::string_view::npos)
    return std::nullopt;
  if (is_one_of({".wav", ".flac", ".ogg", ".mp3"}))
    return R"(a script names a recording, as in <TTS audio="FILE"><Text>its words</Text></TTS>)";
  if (is_one_of({".tsv"})) return R"(a script names timings, as in <TTS audio="..." timings="FILE">)";
  if (is_one_of({".bones"})) return "give it with --bones, beside the clip or the avatar that it is for";
  if (is_one_of({".dae", ".obj", ".blend"})) return "export it as glTF 2.0, which Blender can do";
  return "Troupe takes XML scripts and scenes, compiled .json, .bap, .fap, .fba, .bvh, glTF, VRM and FBX, "
         ".ex, "
         "and timings";
}

std::optional<Draft> draft_of_gesture(const XmlElement& root, Assets& assets) {
  const auto gesture = assets.gesture_of(root);
  if (!gesture) return std::nullopt;
  return draft_of_action(GestureAction{*gesture}, root.name_span);
}

}  // namespace troupe
