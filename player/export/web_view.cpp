#include "player/export/web_view.h"

#include "player/export/glb_export.h"
#include "runtime/base/base64.h"
#include "runtime/base/limits.h"
#include "runtime/camera/lights.h"
#include "runtime/gltf_out/rig.h"
#include "runtime/program/finishing.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

using WebJson = nlohmann::ordered_json;

/// Four places are a tenth of a millimetre, and keep a still camera's numbers the same.
double rounded(float value) { return std::round(static_cast<double>(value) * 1e4) / 1e4; }

WebJson listed(const Vector3& vector) {
  return {rounded(vector.x()), rounded(vector.y()), rounded(vector.z())};
}

std::string css_colour(Colour colour) { return fmt::format("#{:06x}", colour.code); }

WebJson lamps_of(const Scenery& scenery) {
  WebJson lamps = WebJson::array();
  for (const Lamp& lamp : scenery.structure ? std::span(scenery.structure->lamps) : std::span<const Lamp>())
    lamps.push_back(
        {{"position", listed(lamp.position)}, {"reach", lamp.reach}, {"light", listed(lamp.light)}});
  return lamps;
}

WebJson surroundings_of(const Program& program) {
  const Scenery bare;
  const Scenery& scenery = program.scenery ? *program.scenery : bare;
  WebJson made{{"has_set", scenery.structure || scenery.set_model}, {"lamps", lamps_of(scenery)}};
  if (scenery.lighting)
    made["backdrop"] = {css_colour(scenery.lighting->zenith), css_colour(scenery.lighting->horizon)};
  if (scenery.background) made["background"] = css_colour(*scenery.background);
  if (scenery.is_transparent) made["background"] = "transparent";
  if (program.finishing && program.finishing->card) {
    const Card& card = *program.finishing->card;
    made["card"] = {{"title", card.title}, {"text", card.text}};
    made["background"] = css_colour(card.background);
  }
  return made;
}

}  // namespace

struct WebModel::Parts {
  Parts(const Performance& performance, FrameRate rate, std::int64_t first_frame, std::int64_t frames)
      : take(Take{performance, request, rate, first_frame, frames}),
        filmed(*take, Walls::all),
        rig(filmed.scene) {}

  RenderRequest request;
  std::optional<Take> take;  ///< The scene reads its poses from whichever take is put here.
  TakeScene filmed;
  gltf::Rig rig;
  WebJson surroundings = surroundings_of(take->performance.program());
};

WebModel::WebModel(const Performance& performance, FrameRate rate, std::int64_t first_frame,
                   std::int64_t frames)
    : parts_(std::make_unique<Parts>(performance, rate, first_frame, frames)) {}

WebModel::~WebModel() = default;

Result<WebJson> WebModel::description() const {
  Result<WebJson> made = parts_->rig.description();
  if (made) made->update(parts_->surroundings);
  return made;
}

std::string WebModel::row_of(const Performance& performance, std::int64_t frame) {
  parts_->take.emplace(Take{performance, parts_->request, parts_->filmed.scene.rate, frame, 1});
  return to_base64(parts_->rig.packed_row());
}

WebJson web_shot(const Camera& camera, const Program& program) {
  const Lights lights(program.scenery ? program.scenery->lighting : std::nullopt, View(camera, ImageSize()));
  const PeopleLight& people = lights.people;
  return {{"eye", listed(camera.eye)},
          {"target", listed(camera.target)},
          {"field_of_view", rounded(camera.field_of_view)},
          {"set",
           {{"sky", listed(lights.set.sky)},
            {"bounce", listed(lights.set.bounce)},
            {"key", listed(lights.set.key)},
            {"to_key", listed(lights.set.to_key)}}},
          {"people",
           {{"sky", listed(people.sky)},
            {"bounce", listed(people.bounce)},
            {"key", listed(people.key)},
            {"to_key", listed(people.to_key)},
            {"fill", listed(people.fill)},
            {"to_fill", listed(people.to_fill)},
            {"rim", listed(people.rim)},
            {"to_rim", listed(people.to_rim)}}}};
}

WebJson web_captions(std::span<const Subtitle> subtitles, Time time) {
  WebJson captions = WebJson::array();
  for (const Subtitle& each : subtitles) {
    if (each.start <= time && time < each.end)
      captions.push_back(each.needs_name && !each.speaker.empty() ? each.speaker + ": " + each.text
                                                                  : each.text);
  }
  return captions;
}

Result<std::string> web_file(std::string_view name) {
  const Path path = program_folder() / "../share/troupe/web" / name;
  if (Disk().kind(path) != PathKind::file)
    return machine_error("this Troupe was built without its web player; install npm and build it again");
  return Disk().read(path, limits::asset_bytes);
}

}  // namespace troupe
