#include "compiler/scene/voice_casting.h"

#include <set>

#include "compiler/aml/voice_lowering.h"
#include "compiler/scene/wardrobe.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Of two who want one voice, the earlier of these has it, and then the one whose id sorts first.
enum class VoiceClaim : std::uint8_t { in_cast, has_lines, silent };

/// An actor who names no voice.
struct VoiceSeeker {
  std::string id;
  std::string kind;  ///< Its `voice`, which is empty or asks for a woman's, a man's or a child's.
  std::string language;
  VoicePart part;
  VoiceClaim claim = VoiceClaim::in_cast;
};

/// Hands out voices by setting the ranks of those who seek them.
class VoicePool {
 public:
  explicit VoicePool(const VoiceSettings& settings) : settings_(settings) {}

  /// False if somebody has it already.
  bool take(std::string_view voice) { return taken_.insert(identity_of_voice(voice)).second; }

  /// Among those that suit as well as the first. Later natural ones may have a foreign accent, or be an
  /// earlier speaker at another pitch.
  std::size_t rank_by_id(const VoiceSeeker& seeker) const {
    const auto fit_of = [&](std::size_t rank) {
      const std::optional<Voice> voice = find_voice(voice_at(seeker, rank));
      const NamedSpeaker* speaker = voice && voice->is_natural() ? find_speaker(voice->speaker) : nullptr;
      return speaker != nullptr ? std::optional(std::pair(speaker->language, voice->shade)) : std::nullopt;
    };
    const auto best = fit_of(0);
    std::size_t count = 1;
    while (count < most_distinct_voices && fit_of(count) == best) ++count;
    return choice_by_id(seeker.id, "voice", count);
  }

  /// Each starts with the rank that it would like.
  void share_out(std::span<VoiceSeeker> seekers) {
    std::vector<VoiceSeeker*> waiting;
    waiting.reserve(seekers.size());
    for (VoiceSeeker& seeker : seekers) waiting.push_back(&seeker);
    std::ranges::stable_sort(waiting, {},
                             [](const VoiceSeeker* each) { return std::tie(each->claim, each->id); });
    // Nobody is moved off its own voice by one who has been moved itself.
    std::erase_if(waiting, [&](const VoiceSeeker* each) { return take(voice_at(*each, each->part.rank)); });
    for (VoiceSeeker* seeker : waiting) {
      // The last step comes round to its own, which it shares if none is free.
      for (std::size_t step = 0; step < most_distinct_voices; ++step) {
        seeker->part.rank = (seeker->part.rank + 1) % most_distinct_voices;
        if (take(voice_at(*seeker, seeker->part.rank))) break;
      }
    }
  }

  std::string voice_at(const VoiceSeeker& seeker, std::size_t rank) const {
    VoicePart part = seeker.part;
    part.rank = rank;
    const Result<std::string> voice = choose_voice(seeker.kind, seeker.language, part, settings_);
    return voice ? *voice : "";
  }

 private:
  const VoiceSettings& settings_;
  std::set<std::string> taken_;
};

std::set<std::string> speakers_of_lines(const XmlElement& scene) {
  std::set<std::string> ids;
  for (const XmlElement& dialogue : scene.children_named("Dialogue")) {
    for (const XmlElement& line : dialogue.children_named("Line")) ids.insert(line.text_or("by"));
  }
  return ids;
}

}  // namespace

CastVoices voices_in(const CastFiles& casts, const std::string& language, const VoiceSettings& settings) {
  VoicePool pool(settings);
  std::vector<VoiceSeeker> seekers;
  CastVoices voices;
  for (const auto& [id, element] : casts.voiced()) {
    const Result<Appearance> looks = appearance_from(traits_of(*element));
    if (!looks) continue;
    const VoicePart part = voice_part_of(*looks, 0);
    if (!names_voice(*element)) {
      VoiceSeeker& seeker = seekers.emplace_back(
          VoiceSeeker{id, element->text_or("voice"), element->text_or("lang", language), part});
      seeker.part.rank = pool.rank_by_id(seeker);
    } else if (const Result<std::string> voice =
                   choose_voice(element->text_or("voice"), "", part, settings)) {
      pool.take(*voice);
      voices[id] = {*voice};
    }
  }
  pool.share_out(seekers);
  for (const VoiceSeeker& seeker : seekers)
    voices[seeker.id] = {pool.voice_at(seeker, seeker.part.rank), seeker.part.rank};
  for (const auto& [id, element] : casts.voiced()) {
    if (voices.contains(id)) voices[id].name = element->text_or("name", id);
  }
  return voices;
}

void give_voices(const XmlElement& scene, const CastFiles& casts, Lowering& lowering) {
  const std::vector<Pronunciation> pronunciations = pronunciations_in(scene, lowering.diagnostics);
  const std::string language = voice_of(scene, lowering).empty() ? "" : scene.text_or("lang");
  const CastVoices cast_voices = voices_in(casts, language, lowering.options.voices);
  const std::set<std::string> with_lines = speakers_of_lines(scene);
  VoicePool pool(lowering.options.voices);
  std::vector<VoiceSeeker> seekers;
  std::vector<Speaker*> speakers;
  std::uint32_t count = 0;
  for (const XmlElement& element : scene.children_named("Actor")) {
    lowering.actor = {count++};
    Actor& actor = lowering.performer();
    const bool is_named = names_voice(element);
    // Each wrong name is reported here, once, and not at every line.
    const std::string voice =
        is_named || element.value("lang") != nullptr ? voice_of(element, lowering) : "usual";
    if (!voice.empty()) {
      actor.speaker = is_named ? Speaker{voice}
                               : Speaker{lower_case(element.text_or("voice")),
                                         lower_case(element.text_or("lang", language))};
    }
    actor.speaker.delivery = delivery_of(element);
    actor.speaker.pronunciations = pronunciations;
    if (is_named) {
      pool.take(voice);
      continue;
    }
    VoiceSeeker& seeker = seekers.emplace_back(VoiceSeeker{
        actor.id, actor.speaker.voice, actor.speaker.language, voice_part_of(actor.appearance, 0)});
    speakers.push_back(&actor.speaker);
    if (const auto own = cast_voices.find(actor.id); own != cast_voices.end() && own->second.rank) {
      seeker.part.rank = *own->second.rank;
    } else {
      seeker.part.rank = pool.rank_by_id(seeker);
      seeker.claim = with_lines.contains(actor.id) ? VoiceClaim::has_lines : VoiceClaim::silent;
    }
  }
  pool.share_out(seekers);
  for (std::size_t i = 0; i < seekers.size(); ++i) speakers[i]->rank = seekers[i].part.rank;
}

}  // namespace troupe
