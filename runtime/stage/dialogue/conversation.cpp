#include "runtime/stage/dialogue/conversation.h"

#include "runtime/base/text.h"
#include "runtime/motion/travel.h"
#include "runtime/program/gathering_cues.h"

namespace troupe::dialogue {
namespace {

struct Hearing {
  float earshot = 5;               ///< Metres.
  std::size_t most_addressed = 6;  ///< Of a crowd, the nearest.
  Time same_exchange = std::chrono::seconds(3);
  Time short_word = std::chrono::milliseconds(150);
  Time long_word = std::chrono::milliseconds(500);
  float least_stress = 0.3F;   ///< Of a word that is not weak.
  float length_stress = 0.4F;  ///< Added for a long one.
  float accent_stress = 0.3F;  ///< Added for one whose pitch stands out.
  float unemphasised = 0.99F;  ///< So that an emphasis is the strongest of its sentence.
};

constexpr Hearing hearing;

float distance_between(const Conversation& talk, std::size_t actor, std::size_t other, Time time) {
  return (talk.cast[actor].ground.place_at(time).position - talk.cast[other].ground.place_at(time).position)
      .norm();
}

std::vector<std::size_t> addressees_of(const Conversation& talk, const Line& line,
                                       const SpeechAction& speech) {
  std::vector<std::size_t> found;
  for (const Id<Actor> listener : speech.listeners) {
    if (listener.index != line.speaker) found.push_back(listener.index);
  }
  if (!found.empty() || line.is_to_camera) return found;
  std::vector<std::pair<float, std::size_t>> others;
  for (std::size_t other = 0; other < talk.cast.size(); ++other) {
    if (other != line.speaker && talk.is_present(other, line.span))
      others.emplace_back(distance_between(talk, line.speaker, other, line.span.start), other);
  }
  std::ranges::sort(others);
  for (const auto& [distance, other] : others) {
    if (found.empty() || (distance < hearing.earshot && found.size() < hearing.most_addressed))
      found.push_back(other);
  }
  return found;
}

/// Voices lengthen and raise the words that they stress. Where the pitch is not known, the last full word of
/// a phrase is taken to carry its accent.
void mark_stress(const Rulebook& rules, Line& line) {
  bool nuclear = true;
  for (auto word = line.words.rbegin(); word != line.words.rend(); ++word) {
    nuclear = nuclear || word->closes_phrase;
    if (word->is_emphasised) word->stress = 1;
    if (word->is_emphasised || word->end - word->start < hearing.short_word ||
        rules.match(line.language, Occasion::weak, {&*word, 1}).rule != nullptr) {
      continue;
    }
    word->stress =
        hearing.least_stress +
        hearing.length_stress * progress(word->end - word->start, hearing.short_word, hearing.long_word) +
        hearing.accent_stress * word->accent.value_or(std::exchange(nuclear, false) ? 1 : 0);
    word->stress = std::min(word->stress, hearing.unemphasised);
  }
}

void add_lines(Conversation& talk, std::size_t speaker) {
  const std::vector<Cue>& cues = talk.program.actors[speaker].cues;
  std::multimap<Time, ShownEmotion> emotions;  // By when each is at its height.
  for (const Cue& cue : cues) {
    talk.first_free_track = std::max(talk.first_free_track, cue.track_number + 1);
    if (const auto* shown = std::get_if<ExpressionAction>(&cue.action);
        shown != nullptr && !is_of_gathering(cue)) {
      const Expression& face = talk.program.library.expressions[shown->expression];
      emotions.emplace(
          time_of(cue, Point::stroke),
          ShownEmotion{{cue.start, cue.end}, lower_case(face.name), affect_of(face, talk.program.library)});
    }
  }
  for (const Cue& cue : cues) {
    const auto* speech = std::get_if<SpeechAction>(&cue.action);
    if (speech == nullptr || cue.end <= cue.start || is_of_gathering(cue) ||
        !talk.program.actors[speaker].has_body)
      continue;
    Line& line =
        talk.lines.emplace_back(Line{.speaker = speaker,
                                     .span = {cue.start, cue.end},
                                     .is_to_camera = speech->is_to_camera,
                                     .is_off_screen = !talk.is_present(speaker, {cue.start, cue.end}),
                                     .act = lower_case(speech->act)});
    line.addressees = addressees_of(talk, line, *speech);
    for (auto shown = emotions.lower_bound(cue.start); shown != emotions.end() && shown->first < cue.end;
         ++shown)
      line.emotions.push_back(shown->second);
    if (!speech->request) continue;
    line.language = language_of_voice(speech->request->voice);
    line.words = words_of(*speech->request, speech->timing, cue.start);
    std::erase_if(line.words, [&](const Word& word) { return word.start >= cue.end; });
    if (talk.program.direction->is_matched) time_nominally(line.words, line.span);
    mark_stress(talk.rules, line);
  }
}

/// One who is alone, and speaks just before or after a voice from off the stage, is talking to that voice.
void address_voices_off(std::vector<Line>& lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Line& line = lines[i];
    for (const std::size_t near : {i - 1, i + 1}) {
      if (near >= lines.size() || !line.addressees.empty() || line.is_to_camera) continue;
      const Line& other = lines[near];
      const Time between = std::max(other.span.start - line.span.end, line.span.start - other.span.end);
      if (other.speaker == line.speaker || between > hearing.same_exchange) continue;
      if (other.is_off_screen) line.addressees = {other.speaker};
    }
    const bool goes_on = i > 0 && lines[i - 1].speaker == line.speaker && !line.is_to_camera &&
                         line.span.start - lines[i - 1].span.end < hearing.same_exchange;
    if (goes_on && line.addressees.empty()) line.addressees = lines[i - 1].addressees;
  }
}

}  // namespace

Conversation::Conversation(const Program& scheduled) : program(scheduled), rules(*scheduled.direction) {
  for (const Actor& actor : program.actors) {
    Presence& presence = cast.emplace_back();
    presence.skeleton = skeleton_of(actor, program.library);
    presence.ground = plan_travel(actor, program.library, presence.skeleton).ground;
  }
  for (std::size_t speaker = 0; speaker < cast.size(); ++speaker) add_lines(*this, speaker);
  std::ranges::stable_sort(lines, {}, [](const Line& line) { return line.span.start; });
  address_voices_off(lines);
}

bool Conversation::hears(std::size_t actor, const Line& line) const {
  return actor != line.speaker && is_present(actor, line.span) &&
         (line.addresses(actor) || line.is_off_screen ||
          distance_between(*this, actor, line.speaker, line.span.start) < hearing.earshot);
}

const DialogueRule* Conversation::rule_for_hearing(const Line& line, const ShownEmotion& emotion) const {
  const DialogueRule* rule = rules.find(line.language, Occasion::hear, emotion.name);
  if (rule != nullptr || emotion.affect == nullptr) return rule;
  return rules.find(line.language, Occasion::hear, std::string(emotion.affect->name));
}

bool Conversation::is_present(std::size_t actor, const Interval& span) const {
  const GroundTrack& ground = cast[actor].ground;
  return ground.is_present_at(span.start) || ground.next_presence_change(span.start) < span.end;
}

float Conversation::bearing(std::size_t actor, std::optional<std::size_t> other, Time time) const {
  const Placement place = cast[actor].ground.place_at(time);
  const Vector2 way =
      other ? Vector2(on_floor(cast[*other].eyes_at(time) - cast[actor].eyes_at(time))) : Vector2(0, 1);
  return wrap_angle(heading_of(way) - place.heading);
}

}  // namespace troupe::dialogue
