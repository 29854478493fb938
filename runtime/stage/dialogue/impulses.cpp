#include "runtime/stage/dialogue/impulses.h"

#include "runtime/motion/posture.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Urges {
  Time meaning_room =
      milliseconds(1150);  ///< No other stroke of the hands comes as near to one with a meaning.
  Time beat_room = milliseconds(800);
  Time hand_beat_room = milliseconds(900);  ///< At an ordinary vigour.
  Time same_rule_room = milliseconds(4000);
  Time around_written = milliseconds(800);  ///< A stroke needs so long after a gesture in the words.
  float least_energy = 0.85F;
  float emphasis = 10;
  float full_feeling = 0.6F;      ///< The strength from which a feeling's rule has its whole chance.
  std::size_t negated_words = 3;  ///< After a negation, within its phrase.
};

constexpr Urges urges;

const Word* strongest(std::span<const Word> words) {
  return &*std::ranges::max_element(words, {}, &Word::stress);
}

std::string reason_for(Occasion occasion, std::string_view key) {
  return std::string(occasion_names[occasion]) + " '" + std::string(key) + "'";
}

class ImpulseFinder {
 public:
  explicit ImpulseFinder(const Participant& participant)
      : self_(participant),
        rules_(participant.talk.rules),
        energy_(Dice(participant.stream("energy")).between(urges.least_energy, 1)) {}

  std::vector<Impulse> run() {
    Dice meanings(self_.stream("meanings"));
    Dice beats(self_.stream("beats"));
    for (const Line& line : self_.talk.lines) {
      if (line.speaker != self_.index) continue;
      find_meanings(line, meanings);
      find_beats(line, beats);
    }
    thin_out();
    Dice feelings(self_.stream("feelings"));
    for (Impulse& impulse : impulses_) colour(impulse, feelings);
    return std::move(impulses_);
  }

 private:
  /// Whether a negation turns a match into its opposite: "not very big", or "of course not".
  bool is_negated(const Line& line, std::size_t first, const WordMatch& match) const {
    const std::span<const Word> words = line.words;
    const auto negates = [&](std::size_t i) {
      return rules_.match(line.language, Occasion::negation, words.subspan(i)).rule != nullptr;
    };
    if (negates(first)) return false;
    for (std::size_t i = first; i + urges.negated_words > first && i > 0 && !words[i].opens_phrase;) {
      if (negates(--i)) return true;
    }
    const std::size_t after = first + match.length;
    return after < words.size() && !words[after].opens_phrase && negates(after) &&
           (match.rule->occasion == Occasion::opening || words[after].closes_phrase);
  }

  void find_meanings(const Line& line, Dice& dice) {
    const auto wish = [&](const DialogueRule* rule, const Word* word, const std::string& key) {
      if (rule == nullptr || !dice.chance(rule->chance * self_.dial(Automatic::gestures))) return;
      // A rule that nearly always applies is for a word that matters more than I or you.
      impulses_.push_back(
          {&line, word, rule, 2 + rule->chance + 0.25F * dice.roll(), reason_for(rule->occasion, key)});
    };
    const std::span<const Word> words = line.words;
    if (!words.empty() && !line.act.empty())
      wish(rules_.find(line.language, Occasion::act, line.act), strongest(words), line.act);
    for (std::size_t i = 0; i < words.size();) {
      WordMatch match = rules_.match(line.language, Occasion::word, words.subspan(i));
      if (words[i].opens_phrase) {
        WordMatch opening = rules_.match(line.language, Occasion::opening, words.subspan(i));
        if (opening.length >= match.length) match = std::move(opening);
      }
      if (match.rule != nullptr && !is_negated(line, i, match))
        wish(match.rule, strongest(words.subspan(i, match.length)), match.key);
      i += std::max<std::size_t>(match.length, 1);
    }
    for (std::size_t first = 0, last = 0; last < words.size(); ++last) {
      if (!words[last].closes_sentence) continue;
      const Word* peak = strongest(words.subspan(first, last + 1 - first));
      if (peak->in_question) wish(rules_.find(line.language, Occasion::question), peak, peak->text);
      first = last + 1;
    }
  }

  float vigour_at(const Word& word) const { return vigour_of(self_.feeling_at(word.start).scores); }

  void find_beats(const Line& line, Dice& dice) {
    for (const Occasion occasion : {Occasion::beat, Occasion::accent}) {
      const DialogueRule* rule = rules_.find(line.language, occasion);
      if (rule == nullptr) continue;
      const bool manual = occasion == Occasion::beat;
      const float rate = rule->chance * self_.dial(Automatic::beats) * (manual ? energy_ : 1);
      for (const Word& word : line.words) {
        // The hands keep a phrase going on any full word, and the head marks only the strong ones.
        const float liking = manual ? std::sqrt(std::sqrt(word.stress)) : word.stress;
        // An emphasis is the author's, so it is not left to chance, and outweighs what the words suggest.
        if (dice.chance(rate * liking * vigour_at(word)) || (word.is_emphasised && rate > 0))
          impulses_.push_back({&line, &word, rule, word.is_emphasised ? urges.emphasis : word.stress,
                               reason_for(occasion, word.text)});
      }
    }
  }

  bool needs_hands(const DialogueRule& rule) const {
    return std::ranges::any_of(rule.moves, [&](const RuleMove& move) {
      return move.gesture && uses_hands(self_.talk.program.library.gestures[*move.gesture]);
    });
  }

  void thin_out() {
    std::ranges::stable_sort(impulses_, std::greater(), &Impulse::urge);
    Spans hands;
    Spans head;
    std::map<const DialogueRule*, Spans> used;
    std::vector<Impulse> kept;
    for (Impulse& impulse : impulses_) {
      const Time time = impulse.word->start;
      const bool means =
          impulse.rule->occasion != Occasion::beat && impulse.rule->occasion != Occasion::accent;
      const bool manual = needs_hands(*impulse.rule);
      Spans& taken = manual ? hands : head;
      if (taken.overlaps({time, time + Time(1)}) || used[impulse.rule].overlaps({time, time + Time(1)}))
        continue;
      if (manual &&
          self_.authored.strokes.overlaps({time - urges.around_written, time + urges.around_written / 2}))
        continue;
      const Time room = manual ? std::max(scaled(means ? urges.meaning_room : urges.hand_beat_room,
                                                 1 / std::sqrt(vigour_at(*impulse.word))),
                                          urges.beat_room)
                               : urges.beat_room;
      taken.add({time - room, time + room});
      if (means) used[impulse.rule].add({time - urges.same_rule_room, time + urges.same_rule_room});
      kept.push_back(std::move(impulse));
    }
    std::ranges::stable_sort(kept, {}, [](const Impulse& impulse) { return impulse.word->start; });
    impulses_ = std::move(kept);
  }

  /// A feeling puts its own gestures in place of beats, and a cold one in place of those of the words too.
  void colour(Impulse& impulse, Dice& dice) const {
    const Feeling feeling = self_.feeling_at(impulse.word->start + milliseconds(400));
    const DialogueRule* felt = self_.rule_for(Occasion::feel, feeling);
    const float roll = dice.roll();
    if (felt == nullptr || !needs_hands(*impulse.rule)) return;
    if ((has_keys(impulse.rule->occasion) && !feeling.strongest->is_cold()) ||
        roll >= felt->chance * std::min(feeling.strength / urges.full_feeling, 1.0F))
      return;
    impulse.rule = felt;
    impulse.reason = reason_for(Occasion::feel, feeling.strongest->name);
  }

  const Participant& self_;
  const Rulebook& rules_;
  float energy_;
  std::vector<Impulse> impulses_;
};

}  // namespace

std::vector<Impulse> impulses_of(const Participant& participant) { return ImpulseFinder(participant).run(); }

}  // namespace troupe::dialogue
