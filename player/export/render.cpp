#include "player/export/render.h"

#include <fmt/core.h>
#include <map>

#include "player/export/motion_export.h"
#include "player/export/outputs.h"
#include "player/export/speech_sounds.h"
#include "runtime/base/interval_index.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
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

Result<> choose_frames(Take& take) {
  const RenderRequest& request = take.request;
  const Time duration = take.performance.program().duration;
  if (duration == Time() && !request.at)
    return Error{"there is nothing to perform: the script has no cue that takes any time, and no duration"};
  // A time copied from the table of cues is rounded to the millisecond.
  const Time latest =
      std::max(take.rate.time_of(take.rate.frames_in(duration)), duration + std::chrono::milliseconds(1));
  for (const auto& [flag, time] :
       {std::pair("--from", request.from), {"--to", request.to}, {"--at", request.at}}) {
    if (time <= latest) continue;
    return usage_error(fmt::format("{} {} is outside the performance, which lasts {}", flag,
                                   format_time(*time), format_time(duration)));
  }
  take.first_frame = take.rate.frames_in(request.from.value_or(Time()));
  take.frames = take.rate.frames_in(std::min(request.to.value_or(duration), duration)) - take.first_frame;
  if (take.frames <= 0 && !request.at)
    return usage_error(fmt::format("no frame lies between --from and --to; the performance lasts {}",
                                   format_time(duration)));
  if (request.piece && request.piece->shard.count > take.frames) {
    return usage_error(fmt::format("--shard asks for {} pieces, but each needs a frame, and the video has {}",
                                   request.piece->shard.count, take.frames));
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

Result<> write_take(const Take& take, const OutputFormat& format, const RenderResources& resources,
                    OutputFile& file) {
  if (format.is_drawn()) return resources.write_pictures(take, format, file);
  if (format.write_take != nullptr) return format.write_take(take, file);
  return format.write_motion(
      motion_of(take.performance, take.actor, take.rate, take.first_frame, take.frames), take.request, file);
}

Result<> plan_requested(const Take& whole, const RenderResources& resources,
                        std::vector<PlannedOutput>& planned) {
  constexpr std::string_view placeholder = "{actor}";
  const Program& program = whole.performance.program();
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
      Take take = whole;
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
           [take, &format, &resources](OutputFile& file) {
             return write_take(take, format, resources, file);
           }});
      if (at == std::string::npos) break;
    }
  }
  return {};
}

std::vector<PlannedOutput> speech_outputs(const Take& take, const RenderResources& resources) {
  const Program& program = take.performance.program();
  std::vector<PlannedOutput> planned;
  // One of a video's shards is enough to write them.
  if (take.request.piece && take.request.piece->shard.number > 1) return planned;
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
  return planned;
}

}  // namespace

Result<> render(Program program, const RenderRequest& request, const RenderResources& resources) {
  for (Actor& actor : program.actors) actor.liveliness = request.liveliness.value_or(actor.liveliness);
  if (Result<> directed = direct(program, resources.voices); !directed) return directed;
  const Performance performance(std::move(program), request.performance);
  const std::vector<PlacedSound> sounds = sounds_of(performance.program(), resources.files, resources.voices);
  Take take{performance, request, sounds, request.rate.value_or(performance.program().rate)};
  if (Result<> chosen = choose_frames(take); !chosen) return chosen;
  std::vector<PlannedOutput> planned = speech_outputs(take, resources);
  const std::size_t own_outputs = planned.size();
  if (Result<> requested = plan_requested(take, resources, planned); !requested) return requested;
  if (Result<> written = write_all(planned, resources.inputs); !written) return written;
  for (std::size_t i = 0; request.names_own_outputs && i < own_outputs; ++i)
    fmt::print(stderr, "troupe: also wrote '{}', as the script asks\n", planned[i].path.string());
  return {};
}

}  // namespace troupe
