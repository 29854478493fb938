#include "player/export/render.h"

#include <fmt/core.h>
#include <deque>
#include <map>

#include "player/export/motion_export.h"
#include "player/export/named_times.h"
#include "player/export/outputs.h"
#include "player/export/sounds.h"
#include "runtime/base/interval_index.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/camera/slide_camera.h"
#include "runtime/program/cast.h"
#include "runtime/sound/sound_file.h"
#include "runtime/stage/directors.h"

namespace troupe {
namespace {

template <class Visit>
void for_each_audible_speech(const Program& program, Visit visit) {
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (is_audible(cue)) visit(cue, std::get<SpeechAction>(cue.action));
    }
  }
}

Result<> settle_named_times(RenderRequest& request, const Program& program, FrameRate rate) {
  for (const auto& [flag, text] : std::exchange(request.named_times, {})) {
    const Result<Time> time = named_time(text, program, rate);
    if (!time) return usage_error(fmt::format("{}: {}", flag, time.error().message));
    (flag == "--at" ? request.at : flag == "--from" ? request.from : request.to) = *time;
  }
  return {};
}

Result<> choose_frames(Reel& reel) {
  const RenderRequest& request = reel.request;
  const Time duration =
      reel.program.film ? reel.rate.time_of(reel.scenes.back().frames.end()) : reel.program.duration;
  if (duration == Time() && !request.at)
    return Error{"there is nothing to perform: the script has no cue that takes any time, and no duration"};
  // A time copied from the table of cues is rounded to the millisecond.
  const Time latest =
      std::max(reel.rate.time_of(reel.rate.frames_in(duration)), duration + std::chrono::milliseconds(1));
  for (const auto& [flag, time] :
       {std::pair("--from", request.from), {"--to", request.to}, {"--at", request.at}}) {
    if (time <= latest) continue;
    return usage_error(fmt::format("{} {} is outside the performance, which lasts {}", flag,
                                   format_time(*time), format_time(duration)));
  }
  reel.first_frame = reel.rate.frames_in(request.from.value_or(Time()));
  reel.frames = reel.rate.frames_in(std::min(request.to.value_or(duration), duration)) - reel.first_frame;
  if (reel.frames <= 0 && !request.at)
    return usage_error(fmt::format("no frame lies between --from and --to; the performance lasts {}",
                                   format_time(duration)));
  if (request.piece && request.piece->shard.count > reel.frames) {
    return usage_error(fmt::format("--shard asks for {} pieces, but each needs a frame, and the video has {}",
                                   request.piece->shard.count, reel.frames));
  }
  for (ReelScene& scene : reel.scenes) {
    const auto within = [&](std::int64_t frame) {
      return std::clamp(frame, scene.frames.first, scene.frames.end()) - scene.frames.first;
    };
    scene.take.first_frame = within(reel.first_frame);
    scene.take.frames = within(reel.first_frame + reel.frames) - scene.take.first_frame;
  }
  return {};
}

Result<std::vector<std::size_t>> chosen_actors(const Program& program,
                                               const std::optional<std::string>& wanted) {
  std::vector<std::size_t> chosen;
  std::vector<std::string> ids;
  for (const Id<Actor> actor : cast_of(program)) {
    ids.push_back(program.actors[actor.index].id);
    if (!wanted || ids.back() == *wanted) chosen.push_back(actor.index);
  }
  if (wanted && chosen.empty())
    return usage_error(fmt::format("there is no actor '{}'; the cast is {}", *wanted,
                                   ids.empty() ? "empty" : list_words(ids, "and")));
  return chosen;
}

Result<> write_reel(const Reel& reel, const OutputFormat& format, const RenderResources& resources,
                    OutputFile& file) {
  if (format.is_drawn()) return resources.write_pictures(reel, format, file);
  if (format.write_reel != nullptr) return format.write_reel(reel, file);
  const Take& take = reel.scenes.front().take;
  if (format.write_take != nullptr) return format.write_take(take, file);
  return format.write_motion(
      motion_of(take.performance, take.actor, take.rate, take.first_frame, take.frames), take.request, file);
}

constexpr std::string_view placeholder = "{actor}";

Result<> plan_for_film(const Reel& reel, const RenderResources& resources,
                       std::vector<PlannedOutput>& planned) {
  for (const Path& output : reel.request.outputs) {
    const OutputFormat& format = *format_of(output);
    const bool names_actor = reel.request.actor || output.native().find(placeholder) != std::string::npos;
    if (names_actor || (!format.is_drawn() && format.write_reel == nullptr))
      return usage_error(
          fmt::format("{} one scene, and this is a film; choose with --scene",
                      names_actor ? "an actor is chosen in" : fmt::format("'{}' holds", output.string())));
    planned.push_back({output, [&](OutputFile& file) { return write_reel(reel, format, resources, file); }});
  }
  return {};
}

Result<> plan_for_scene(const Reel& whole, const RenderResources& resources,
                        std::vector<PlannedOutput>& planned) {
  const Program& program = whole.program;
  const Result<std::vector<std::size_t>> actors = chosen_actors(program, whole.request.actor);
  if (!actors) return actors.error();
  std::map<std::pair<std::size_t, bool>, std::shared_ptr<std::optional<CameraPlan>>> camera_plans;
  for (const Path& output : whole.request.outputs) {
    const OutputFormat& format = *format_of(output);
    const std::size_t at = output.native().find(placeholder);
    if (format.content == Content::one_actor && actors->size() > 1 && at == std::string::npos) {
      return usage_error(fmt::format(
          "'{}' holds one actor; choose with --actor, or put {{actor}} in its name", output.string()));
    }
    if (actors->empty() && (format.content == Content::one_actor || at != std::string::npos))
      return usage_error(
          fmt::format("'{}' is for one actor, and this scene has only a narrator", output.string()));
    for (const std::size_t actor : actors->empty() ? std::vector<std::size_t>(1) : *actors) {
      Reel reel = whole;
      Take& take = reel.scenes.front().take;
      take.actor = actor;
      take.singled_out = whole.request.actor || at != std::string::npos;
      take.planned =
          camera_plans.try_emplace({actor, take.singled_out}, std::make_shared<std::optional<CameraPlan>>())
              .first->second;
      // An id comes from the script, so it must not be able to lead to another folder.
      std::string id = program.actors[actor].id;
      std::ranges::replace_if(
          id, [](char c) { return c == '/' || c == '.'; }, '_');
      planned.push_back(
          {at == std::string::npos ? output : Path(output.string().replace(at, placeholder.size(), id)),
           [reel, &format, &resources](OutputFile& file) {
             return write_reel(reel, format, resources, file);
           }});
      if (at == std::string::npos) break;
    }
  }
  return {};
}

void plan_speech_outputs(const Take& take, const RenderResources& resources,
                         std::vector<PlannedOutput>& planned) {
  const Program& program = take.performance.program();
  // One of a video's shards is enough to write them.
  if (take.request.piece && take.request.piece->shard.number > 1) return;
  for_each_audible_speech(program, [&](const Cue& cue, const SpeechAction& speech) {
    if (speech.output_fap)
      planned.push_back(
          {*speech.output_fap, [&](OutputFile& file) { return write_lips(take, speech, file); }});
    if (!speech.output_wav) return;
    planned.push_back({*speech.output_wav, [&](OutputFile& file) {
                         const PlacedSound sound =
                             sound_of(cue, program.library, resources.files, resources.voices);
                         Soundtrack alone({{Time(), speech.timing.length, sound.load}});
                         return write_wav(alone, Time(), speech.timing.length, file);
                       }});
  });
}

}  // namespace

Result<> render(Program program, const RenderRequest& asked, const RenderResources& resources) {
  const FrameRate rate = asked.rate.value_or(program.rate);
  RenderRequest request = asked;
  if (Result<> settled = settle_named_times(request, program, rate); !settled) return settled;
  std::deque<Performance> performances;
  std::vector<ReelScene> scenes;
  const auto add_scene = [&](FilmScene scene, Portion frames) -> Result<> {
    for (Actor& actor : scene.program.actors)
      actor.liveliness = request.liveliness.value_or(actor.liveliness);
    if (Result<> directed = direct(scene.program, resources.voices); !directed) return directed;
    aim_at_stacked_slides(scene.program, aspect_of(request.size));
    const Performance& performance = performances.emplace_back(std::move(scene.program), request.performance);
    if (frames.count == 0) frames.count = rate.frames_in(performance.program().duration);
    scenes.push_back({{performance, request, rate}, frames, std::move(scene.title), scene.transition});
    return {};
  };
  const std::shared_ptr<const Film> film = program.film;
  const std::vector<std::int64_t> firsts = film ? first_frames(*film, rate) : std::vector<std::int64_t>();
  for (std::size_t i = 0; i + 1 < firsts.size(); ++i) {
    if (Result<> added = add_scene(film->scenes[i], {firsts[i], firsts[i + 1] - firsts[i]}); !added)
      return added;
  }
  if (Result<> added = film ? Result<>() : add_scene({std::exchange(program, {})}, {}); !added) return added;
  Reel reel{film ? program : performances.front().program(),
            request,
            resources.files,
            resources.voices,
            rate,
            std::move(scenes)};
  if (Result<> chosen = choose_frames(reel); !chosen) return chosen;
  std::vector<PlannedOutput> planned;
  for (const ReelScene& scene : reel.scenes) plan_speech_outputs(scene.take, resources, planned);
  const std::size_t own_outputs = planned.size();
  if (Result<> requested = (film ? plan_for_film : plan_for_scene)(reel, resources, planned); !requested)
    return requested;
  if (Result<> written = write_all(planned, resources.inputs); !written) return written;
  for (std::size_t i = 0; request.names_own_outputs && i < own_outputs; ++i)
    fmt::print(stderr, "troupe: also wrote '{}', as the script asks\n", planned[i].path.string());
  return {};
}

}  // namespace troupe
