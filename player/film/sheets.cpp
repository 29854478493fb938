#include "player/film/sheets.h"

#include <fmt/core.h>

#include "player/film/overlay.h"
#include "player/video/contact_sheet.h"
#include "runtime/camera/business.h"
#include "runtime/camera/sheet_frames.h"

namespace troupe {
namespace {

constexpr std::size_t most_storyboard_pictures = 400;

/// By the film's clock.
using LabelledMoments = std::multimap<Time, std::string>;

std::string words_for(const Cue& cue, const Program& program) {
  // Sitting may be kneeling or lying down, and a touch a hug or a gift.
  const auto* sit = std::get_if<SitAction>(&cue.action);
  const bool named = traits_of(cue.action).label == CueLabel::detail ||
                     std::holds_alternative<TouchAction>(cue.action) ||
                     (sit != nullptr && sit->stance != Stance::sit);
  return named ? describe(cue, program.library) : std::string(name_of(cue.action));
}

/// The written cues under way: the latest first, but in a scene what is said.
std::string cues_at(const Take& take, Time time) {
  const Program& program = take.performance.program();
  std::vector<const Cue*> active;
  std::map<const Cue*, std::string> owners;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.start > time || time >= cue.end || !cue.reason.director.empty()) continue;
      if (const auto* touch = std::get_if<TouchAction>(&cue.action); touch != nullptr && !touch->leads)
        continue;
      if (program.shots && std::holds_alternative<WaitAction>(cue.action)) continue;
      active.push_back(&cue);
      if (program.actors.size() > 1) owners[&cue] = actor.id + " ";
    }
  }
  std::ranges::stable_sort(active, std::greater(), &Cue::start);
  if (program.actors.size() > 1)
    std::ranges::stable_partition(
        active, [](const Cue* cue) { return std::holds_alternative<SpeechAction>(cue->action); });
  std::string label;
  for (const Cue* cue : active) {
    label += (cue == active.front() ? "" : ", ") + owners[cue] + words_for(*cue, program);
  }
  return label;
}

LabelledMoments contact_moments(const Reel& reel) {
  const std::int64_t count = std::int64_t{reel.request.sheet_columns} * reel.request.sheet_rows;
  std::vector<std::int64_t> frames;
  if (!reel.program.film)
    frames =
        sheet_frames(reel.program, reel.rate, reel.first_frame, reel.first_frame + reel.frames - 1, count);
  for (std::int64_t i = 0, tiles = std::min(count, reel.frames); reel.program.film && i < tiles; ++i)
    frames.push_back(reel.first_frame + (2 * i + 1) * reel.frames / (2 * tiles));
  LabelledMoments moments;
  for (const std::int64_t frame : frames) {
    const ReelScene& scene = reel.scenes[reel.scene_at(frame)];
    const std::string cues = cues_at(scene.take, reel.rate.time_of(frame - scene.frames.first));
    moments.emplace(reel.rate.time_of(frame), fmt::format("{:.2f}s{}{}", to_seconds(reel.rate.time_of(frame)),
                                                          cues.empty() ? "" : "  ", cues));
  }
  return moments;
}

/// The moment that shows best what a written action does. Speech is seen in the shots.
std::optional<Time> telling_moment(const Cue& cue) {
  constexpr Time before_rest = std::chrono::milliseconds(150);
  const auto* touch = std::get_if<TouchAction>(&cue.action);
  const bool is_mood = std::holds_alternative<MoodAction>(cue.action);
  if (is_automatic(cue) || (cue.end <= cue.start && !is_mood) || cue.track == "dialogue" ||
      (touch != nullptr && !touch->leads) || std::holds_alternative<SpeechAction>(cue.action) ||
      std::holds_alternative<WaitAction>(cue.action) || std::holds_alternative<PresenceAction>(cue.action) ||
      (std::holds_alternative<ExpressionAction>(cue.action) && cue.track != "actions"))
    return std::nullopt;
  if (const std::optional<Business> business = business_of(cue)) return business->telling;
  if (is_mood) return cue.start + std::chrono::seconds(1);
  if (std::holds_alternative<SitAction>(cue.action)) return cue.end - before_rest;
  return traits_of(cue.action).has_stroke ? std::min(time_of(cue, Point::stroke), cue.end)
                                          : (cue.start + cue.end) / 2;
}

std::string words_during(const Program& program, const Interval& span) {
  std::string words;
  for (const Subtitle& subtitle : subtitles_of(program, span.start, span.end)) {
    // One that only lingers into the shot is not said in it.
    if (subtitle.start == Time() && subtitle.end < std::chrono::milliseconds(700)) continue;
    if (words.find(subtitle.speaker + ": ") == std::string::npos && !subtitle.speaker.empty())
      words += subtitle.speaker + ": ";
    words += subtitle.text + ' ';
  }
  std::ranges::replace(words, '\n', ' ');
  return words;
}

LabelledMoments storyboard_moments(const Reel& reel) {
  LabelledMoments moments;
  for (const ReelScene& scene : reel.scenes) {
    const Program& program = scene.take.performance.program();
    const Interval shown{scene.take.time_of(0), scene.take.time_of(scene.take.frames)};
    if (scene.take.frames == 0) continue;
    const auto add = [&](Time own, std::string_view kind, std::string_view what) {
      const Time time = reel.start_of(scene) + own;
      if (own >= shown.start && own < shown.end)
        moments.emplace(time, fmt::format("{:.1f}s  {}{}\n{}", to_seconds(time),
                                          reel.program.film ? program.name + (kind.empty() ? "" : ", ") : "",
                                          kind, what));
    };
    const bool is_card = program.finishing && program.finishing->card;
    std::vector<Time> cuts = is_card ? std::vector{Time()} : scene.take.cameras().cuts();
    cuts.push_back(program.duration);
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
      const Interval span{std::max(cuts[i], shown.start), std::min(cuts[i + 1], shown.end)};
      if (span.start < span.end)
        add((span.start + span.end) / 2, is_card ? "" : fmt::format("shot {}", i + 1),
            words_during(program, span));
    }
    for (const Actor& actor : program.actors) {
      for (const Cue& cue : actor.cues) {
        const std::string_view kind = name_of(cue.action);
        std::string what = describe(cue, program.library);
        // The picture says more than coordinates do.
        if (what.starts_with("to (")) what.clear();
        const bool says_all =
            std::holds_alternative<HandleAction>(cue.action) || std::holds_alternative<UseAction>(cue.action);
        if (const std::optional<Time> moment = telling_moment(cue))
          add(*moment, "action",
              fmt::format("{}: {}", shown_name(actor), says_all ? what : fmt::format("{} {}", kind, what)));
      }
    }
  }
  return moments;
}

}  // namespace

ImageSize tile_size_for(const RenderRequest& request) {
  return request.is_storyboard ? storyboard_tile_size(request.size, request.sheet_columns)
                               : contact_tile_size(request.size, request.sheet_columns, request.sheet_rows);
}

Result<Image> draw_sheet(const Reel& reel, Screening& screening) {
  const RenderRequest& request = reel.request;
  const LabelledMoments moments = request.is_storyboard ? storyboard_moments(reel) : contact_moments(reel);
  if (request.is_storyboard && (moments.empty() || moments.size() > most_storyboard_pictures))
    return usage_error(
        fmt::format("a storyboard holds from 1 to 400 pictures, and this has {}; choose a part with --scene, "
                    "or --from and --to",
                    moments.size()));
  std::vector<Tile> tiles;
  for (const auto& [time, label] : moments) {
    const Result<const Image*> picture = screening.picture_at(time);
    if (!picture) return picture.error();
    tiles.push_back({**picture, label});
  }
  return request.is_storyboard ? storyboard_sheet(tiles, request.sheet_columns)
                               : contact_sheet(tiles, request.sheet_columns, request.size);
}

}  // namespace troupe
