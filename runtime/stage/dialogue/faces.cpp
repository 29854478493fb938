#include "runtime/motion/posture.h"
#include "runtime/stage/dialogue/acting.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Facing {
  Interval ebb_lasts{milliseconds(5000), milliseconds(7000)};
  float ebb_from = 0.7F;  ///< Shares of the emotion.
  float ebb_to = 0.35F;
  float fleeting = 0.3F;  ///< Within so much of an ordinary immediacy, only a cold feeling lingers for long.
  Time crossing = milliseconds(500);
  Time rising = milliseconds(1200);     ///< A cold feeling shows so long before the line that has it.
  Time coolness = milliseconds(10000);  ///< Nobody looks friendly so near to one.
  float bystander = 0.75F;              ///< Of an addressee's reaction.
  float friendly_faces = 0.4F;          ///< The gain at a friendliness of 1.
  Interval reaction_delay{milliseconds(700), milliseconds(1200)};
  Interval reaction_stays{milliseconds(300), milliseconds(900)};
  Time reaction_onset = milliseconds(450);
  float neutral = -0.25F;  ///< The friendliness at which the face is blank.
  Time manner_onset = milliseconds(600);
  Interval manner_lasts{milliseconds(4000), milliseconds(8000)};
  Time manner_reach = milliseconds(10000);  ///< Before and after a line.
};

constexpr Facing facing;

/// An emotion that the author wrote, and for how long it may linger.
struct Ebb {
  const Cue* cue;
  const Affect* affect;
  Interval span;
};

class FaceDirector {
 public:
  explicit FaceDirector(Participant& participant)
      : self_(participant),
        library_(participant.talk.program.library),
        friendliness_(participant.actor.manner.friendliness),
        dice_(participant.stream("faces")),
        faces_(participant, "face choices") {}

  void run() {
    find_ebbs();
    std::vector<Interval> in_company;
    for (const Line& line : self_.talk.lines) {
      const bool hears = self_.talk.hears(self_.index, line);
      if (hears) react_to(line);
      if (!hears && line.speaker != self_.index) continue;
      const Time start = std::max(line.span.start - facing.manner_reach, Time());
      if (in_company.empty() || in_company.back().end < start) in_company.push_back({start, start});
      in_company.back().end = std::clamp(line.span.end + facing.manner_reach, in_company.back().end,
                                         std::max(self_.talk.program.duration, in_company.back().end));
    }
    for (const Ebb& ebb : ebbs_) linger(ebb);
    for (const Interval& span : in_company) wear_friendliness(span);
  }

 private:
  void find_ebbs() {
    Dice dice(self_.stream("ebbs"));
    for (const Cue& cue : self_.actor.cues) {
      const auto* shown = std::get_if<ExpressionAction>(&cue.action);
      const Affect* affect =
          shown != nullptr ? affect_of(library_.expressions[shown->expression], library_) : nullptr;
      if (affect == nullptr || shown->envelope.empty() || shown->envelope.back().intensity != 0) continue;
      if (affect->is_cold()) cool_.add({cue.start - facing.coolness, cue.end + facing.coolness});
      const bool lasts = affect->is_cold() || affect->scores.immediacy > 0.5 + facing.fleeting;
      const Time length = dice.between(facing.ebb_lasts) / (lasts ? 1 : 3);
      if (!is_cut(cue)) ebbs_.push_back({&cue, affect, {cue.end, cue.end + length}});
    }
    std::ranges::stable_sort(ebbs_, {}, [](const Ebb& ebb) { return ebb.span.start; });
  }

  /// What still lingers; null where nothing does.
  const Affect* lingering_at(Time time) const {
    const auto next =
        std::ranges::upper_bound(ebbs_, time, {}, [](const Ebb& ebb) { return ebb.cue->start; });
    return next != ebbs_.begin() && time < std::prev(next)->span.end ? std::prev(next)->affect : nullptr;
  }

  void react_to(const Line& line) {
    const float involvement = line.addresses(self_.index) ? 1 : facing.bystander;
    for (const ShownEmotion& emotion : line.emotions) {
      if (emotion.affect != nullptr && emotion.affect->is_cold() && line.addresses(self_.index))
        cool_.add({emotion.span.start, emotion.span.end + facing.coolness / 2});
      if (const DialogueRule* rule = self_.talk.rule_for_hearing(line, emotion))
        react(*rule, emotion.span, involvement, emotion.name, emotion.affect);
    }
    if (const DialogueRule* rule = self_.talk.rules.find(line.language, Occasion::hear, line.act))
      react(*rule, line.span, involvement, line.act,
            line.emotions.empty() ? nullptr : line.emotions.front().affect);
  }

  void react(const DialogueRule& rule, const Interval& shown, float involvement, const std::string& key,
             const Affect* heard) {
    const Time start = shown.start + dice_.between(facing.reaction_delay);
    const Time end = std::max(start, shown.end) + dice_.between(facing.reaction_stays);
    const RuleMove* face = faces_.face(rule);
    if (face == nullptr) return;
    // One who is upset stays so, but that another's sorrow softens anger.
    const Affect* own = lingering_at(start);
    if (own != nullptr && own->is_cold() &&
        (heard == nullptr || temper_of(heard->scores).dejection == 0 ||
         temper_of(own->scores).hostility == 0))
      return;
    const float intensity =
        face->size * involvement * (1 + facing.friendly_faces * friendliness_) * self_.dial(Automatic::faces);
    for (const Interval& free : showing_.gaps_in({start, end}, facing.reaction_onset)) {
      self_.show_face(*face->face, intensity, free, facing.reaction_onset, "hear '" + key + "'");
      showing_.add({free.start - facing.reaction_onset, free.end});
    }
  }

  void add_feeling(const Ebb& ebb, Time start, std::vector<EnvelopePoint> envelope, const char* rule) {
    const auto& shown = std::get<ExpressionAction>(ebb.cue->action);
    const float peak = std::ranges::max(shown.envelope, {}, &EnvelopePoint::intensity).intensity;
    for (EnvelopePoint& point : envelope) point.intensity *= peak * self_.dial(Automatic::faces);
    if (self_.dial(Automatic::faces) == 0 || start < Time() || start >= self_.talk.program.duration) return;
    const Cue& cue = self_.cues.emplace_back(
        self_.cue_for(Channel::feeling, ExpressionAction{shown.expression, std::move(envelope)}, Point::start,
                      start, rule));
    showing_.add({cue.start, cue.end - facing.crossing});
  }

  /// The first stretch of `span` that no other face has, if it begins with the span.
  std::optional<Interval> free_from_start(const Interval& span) const {
    const std::vector<Interval> unwritten = self_.authored.brows.gaps_in(span, Time(1));
    if (unwritten.empty() || unwritten.front().start != span.start) return std::nullopt;
    const std::vector<Interval> free = showing_.gaps_in(unwritten.front(), Time(1));
    return !free.empty() && free.front().start == span.start ? std::optional(free.front()) : std::nullopt;
  }

  /// An emotion comes up before its line, and crosses into a fainter one after it.
  void linger(const Ebb& ebb) {
    const auto& envelope = std::get<ExpressionAction>(ebb.cue->action).envelope;
    const Interval before{std::max(ebb.cue->start - facing.rising, Time()), ebb.cue->start};
    if (const auto free = free_from_start(before); free && free->end == before.end && ebb.affect->is_cold()) {
      add_feeling(ebb, before.start,
                  {{Shape::linear, before.end - before.start, facing.ebb_to},
                   {Shape::linear, envelope.front().duration, 0}},
                  "rise");
    }
    const std::optional<Interval> free = free_from_start(ebb.span);
    if (!free) return;
    const float left =
        std::lerp(facing.ebb_from, facing.ebb_to, progress(free->end, ebb.span.start, ebb.span.end));
    const Time decay = envelope.back().duration;
    add_feeling(ebb, free->start - decay,
                {{Shape::linear, decay, facing.ebb_from},
                 {Shape::linear, free->end - free->start, left},
                 {Shape::linear, facing.crossing * (free->end == ebb.span.end ? 3 : 1), 0}},
                "ebb");
  }

  /// The face of the actor's friendliness, wherever it shows nothing else.
  void wear_friendliness(const Interval& span) {
    const bool friendly = friendliness_ >= facing.neutral;
    const Occasion occasion = friendly ? Occasion::friendly : Occasion::unfriendly;
    const DialogueRule* rule = self_.talk.rules.find(self_.language, occasion);
    if (rule == nullptr) return;
    const float level = (friendliness_ - facing.neutral) / ((friendly ? 1.0F : -1.0F) - facing.neutral);
    for (const Interval& at_ease : friendly ? cool_.gaps_in(span, Time(1)) : std::vector{span}) {
      for (const Interval& free : showing_.gaps_in(at_ease, 2 * facing.manner_onset)) {
        for (Time start = free.start; start < free.end;) {
          Time end = start + dice_.between(facing.manner_lasts);
          if (end + facing.manner_lasts.start > free.end) end = free.end;
          if (const RuleMove* face = faces_.face(*rule); face != nullptr && dice_.chance(rule->chance)) {
            self_.show_face(*face->face,
                            face->size * level * dice_.between(0.7F, 1) * self_.dial(Automatic::faces),
                            {start + facing.manner_onset, end}, facing.manner_onset,
                            std::string(occasion_names[occasion]));
          }
          start = end;
        }
      }
    }
  }

  Participant& self_;
  const Library& library_;
  float friendliness_;
  Dice dice_;
  Chooser faces_;
  std::vector<Ebb> ebbs_;
  Spans showing_;
  Spans cool_;
};

}  // namespace

void direct_faces(Participant& participant) {
  FaceDirector(participant).run();
  participant.take_in_faces();
}

}  // namespace troupe::dialogue
