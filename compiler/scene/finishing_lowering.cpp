#include "compiler/scene/finishing_lowering.h"

#include <fmt/core.h>

#include "compiler/scene/scenery_assets.h"
#include "runtime/base/interval_index.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

struct Captioning {
  Time lasting = std::chrono::seconds(4);
  Time into_scene = std::chrono::milliseconds(500);
  std::size_t longest_text = 400;  ///< In characters, of a caption or a card.
};

constexpr Captioning captioning;

/// An element whose times are known once all cues have theirs.
struct TimedElement {
  const XmlElement* element;
  std::optional<Time> start;
  std::optional<Time> end;
};

std::shared_ptr<TimedElement> await_times(const XmlElement& element, Lowering& lowering) {
  const auto timed = std::make_shared<TimedElement>(TimedElement{&element});
  if (const XmlValue* start = element.value("start"))
    lowering.add_moment(*start, [timed](Time time) { timed->start = time; });
  if (const XmlValue* end = element.value("end"))
    lowering.add_moment(*end, [timed](Time time) { timed->end = time; });
  return timed;
}

void warn_if_left_out(const XmlElement& element, const Interval& span, Time duration,
                      const FrontEnd& front_end) {
  if (front_end.options.estimated_speech || front_end.diagnostics.error_count() > 0 ||
      span.start < std::min(span.end, duration))
    return;
  front_end.diagnostics.report(
      Code::unseen_shot, element.name_span,
      fmt::format("this <{}> is left out: it starts at {}, and {} at {}", element.name,
                  format_time(span.start), span.start < duration ? "ends" : "all is over",
                  format_time(span.start < duration ? span.end : duration)));
}

std::string lettering_of(const XmlElement& element, const char* name, Diagnostics& diagnostics) {
  const XmlValue* text = element.value(name);
  if (text != nullptr && count_code_points(text->text) > captioning.longest_text)
    diagnostics.report(Code::limit_exceeded, text->span, "this text is past the limit of 400 characters");
  return element.text_or(name);
}

Time first_line_of(const Actor& actor) {
  Time first = Time::max();
  for (const Cue& cue : actor.cues) {
    if (std::holds_alternative<SpeechAction>(cue.action)) first = std::min(first, cue.start);
  }
  return first != Time::max() ? first : Time();
}

void lower_caption(const XmlElement& element, const std::shared_ptr<Finishing>& finishing,
                   Lowering& lowering) {
  const XmlValue* on = element.value("on");
  if (!element.faulty && on == nullptr && element.value("text") == nullptr)
    lowering.diagnostics.report(Code::missing_attribute, element.name_span,
                                "<Caption> needs an 'on' or a 'text'");
  const Caption written{on != nullptr ? lowering.find_actor(*on) : std::nullopt,
                        lettering_of(element, "text", lowering.diagnostics)};
  lowering.draft.reviews.emplace_back([written, finishing, timed = await_times(element, lowering),
                                       front_end = FrontEnd(lowering)](const Program& program) {
    Caption& caption = finishing->captions.emplace_back(written);
    caption.start = timed->start.value_or(caption.on ? first_line_of(program.actors[caption.on->index]) +
                                                           captioning.into_scene
                                                     : captioning.into_scene);
    caption.end = std::min(timed->end.value_or(caption.start + captioning.lasting), program.duration);
    warn_if_left_out(*timed->element, {caption.start, caption.end}, program.duration, front_end);
  });
}

Card card_of(const XmlElement& element, Lowering& lowering) {
  Card card{lettering_of(element, "title", lowering.diagnostics),
            lettering_of(element, "text", lowering.diagnostics)};
  if (const XmlValue* image = element.value("image"))
    card.image = SceneryAssets(element, lowering).picture(*image);
  if (const XmlValue* colour = element.value("background"))
    card.background = read_background(*colour, lowering.diagnostics).value_or(card.background);
  return card;
}

}  // namespace

std::optional<SoundCue> read_sound_cue(const XmlElement& element, Assets& assets) {
  const XmlValue* file = element.value("file");
  const std::optional<Path> path =
      file != nullptr ? assets.find(*file, {element.name_span.file->path().parent_path()}) : std::nullopt;
  const std::optional<Assets::LoadedRecording> recording =
      path ? assets.recording_at(*path, file->span) : std::nullopt;
  if (!recording) return std::nullopt;
  return SoundCue{recording->id, element.name == "Music", Time(), recording->extent.length,
                  element.number_or("volume", 0)};
}

void time_sound_cue(SoundCue& sound, const XmlElement& element, Time start, std::optional<Time> end,
                    Time duration, const FrontEnd& front_end) {
  const Time own_end = sound.is_music ? duration : start + sound.end;
  sound.start = start;
  sound.end = std::min(end.value_or(own_end), own_end);
  warn_if_left_out(element, {sound.start, sound.end}, duration, front_end);
}

void lower_finishing(const XmlElement& scene, Lowering& lowering) {
  const auto finishing = std::make_shared<Finishing>();
  lowering.draft.program.finishing = finishing;
  finishing->has_foley = scene.text_or("foley") != "false";
  for (const XmlElement& element : scene.children) {
    if (element.name == "Caption") lower_caption(element, finishing, lowering);
    if (element.name == "Card") finishing->card = card_of(element, lowering);
    if (const XmlValue* image = element.name == "Logo" ? element.value("image") : nullptr)
      finishing->logo = SceneryAssets(element, lowering).picture(*image);
    const std::optional<SoundCue> sound = element.name == "Music" || element.name == "Sound"
                                              ? read_sound_cue(element, lowering.assets)
                                              : std::nullopt;
    if (!sound) continue;
    lowering.draft.reviews.emplace_back([written = *sound, finishing, timed = await_times(element, lowering),
                                         front_end = FrontEnd(lowering)](const Program& program) {
      time_sound_cue(finishing->sounds.emplace_back(written), *timed->element, timed->start.value_or(Time()),
                     timed->end, program.duration, front_end);
    });
  }
}

}  // namespace troupe
