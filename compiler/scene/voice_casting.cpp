#include "compiler/scene/voice_casting.h"

#include <set>

#include "compiler/aml/voice_lowering.h"
#include "compiler/scene/wardrobe.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Gives the present actor that rank, and returns its voice.
std::string voice_at_rank(std::size_t rank, Lowering& lowering) {
  lowering.performer().speaker.rank = rank;
  return voice_of(XmlElement(), lowering);
}

/// How many ranks suit the present actor as well as the first does. Later natural ones may have a foreign
/// accent, or be an earlier speaker at another pitch.
std::size_t well_suited_ranks(Lowering& lowering) {
  const auto fit_of = [&](std::size_t rank) {
    const std::optional<Voice> voice = find_voice(voice_at_rank(rank, lowering));
    const NamedSpeaker* speaker = voice && voice->is_natural() ? find_speaker(voice->speaker) : nullptr;
    return speaker != nullptr ? std::optional(std::pair(speaker->language, voice->shade)) : std::nullopt;
  };
  const auto best = fit_of(0);
  std::size_t count = 1;
  while (count < most_distinct_voices && fit_of(count) == best) ++count;
  return count;
}

/// Where two want one voice, it goes to the id that sorts first.
void share_out_voices(std::vector<Id<Actor>> waiting, std::set<std::string> taken, Lowering& lowering) {
  const std::vector<Actor>& actors = lowering.draft.program.actors;
  std::ranges::stable_sort(waiting, {}, [&](Id<Actor> actor) { return actors[actor.index].id; });
  const auto takes = [&](std::size_t rank) {
    return taken.insert(identity_of_voice(voice_at_rank(rank, lowering))).second;
  };
  // Nobody is moved off its own voice by one who has been moved itself.
  std::erase_if(waiting, [&](Id<Actor> actor) {
    lowering.actor = actor;
    return takes(choice_by_id(lowering.performer().id, "voice", well_suited_ranks(lowering)));
  });
  for (const Id<Actor> actor : waiting) {
    lowering.actor = actor;
    const std::size_t own = lowering.performer().speaker.rank;
    // The last step comes round to its own, which it shares if none is free.
    for (std::size_t step = 1; step <= most_distinct_voices; ++step) {
      if (takes((own + step) % most_distinct_voices)) break;
    }
  }
}

}  // namespace

void give_voices(const XmlElement& scene, Lowering& lowering) {
  std::vector<Id<Actor>> waiting;
  std::set<std::string> taken;
  const std::vector<Pronunciation> pronunciations = pronunciations_in(scene, lowering.diagnostics);
  const std::string language = voice_of(scene, lowering).empty() ? "" : scene.text_or("lang");
  std::uint32_t count = 0;
  for (const XmlElement& element : scene.children_named("Actor")) {
    lowering.actor = {count++};
    const bool is_named = element.value("voice") != nullptr && !is_voice_kind(element.text_or("voice"));
    // Each wrong name is reported here, once, and not at every line.
    const std::string voice =
        is_named || element.value("lang") != nullptr ? voice_of(element, lowering) : "usual";
    Speaker& speaker = lowering.performer().speaker;
    if (!voice.empty()) {
      speaker = is_named ? Speaker{voice}
                         : Speaker{lower_case(element.text_or("voice")),
                                   lower_case(element.text_or("lang", language))};
    }
    speaker.delivery = delivery_of(element);
    speaker.pronunciations = pronunciations;
    if (is_named && !voice.empty()) {
      taken.insert(identity_of_voice(voice));
    } else {
      waiting.push_back(lowering.actor);
    }
  }
  share_out_voices(std::move(waiting), std::move(taken), lowering);
}

}  // namespace troupe
