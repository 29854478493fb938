#include "runtime/motion/posture.h"
#include "runtime/motion/viewer.h"
#include "runtime/stage/dialogue/acting.h"
#include "runtime/stage/dialogue/eye_contact.h"
#include "runtime/stage/gaze_model.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

enum class Role : std::uint8_t { speaks, listens, presents, waits };

struct Looking {
  EnumArray<Role, float, 4> shares = {{{0.41F, 0.75F, 0.8F, 0.65F}}};
  Time step = milliseconds(100);
  std::size_t shortest_run = 7;  ///< In steps.
  float most_owed = 12;          ///< Steps of looking that are made up for in a later line.
  float unevenness = 7;          ///< Steps either way, so that two listeners do not look away together.
  float greeting = 16;  ///< Steps borrowed, at a share of 1, for a line that opens on a contact word.
  float turning = 3;    ///< Steps lost, at a share of 1, while the eyes are on their way to a new speaker.
  double wander_period = 1.1;  ///< Seconds.
  Time turn_edge = milliseconds(1000);
  Time around_contact_word = milliseconds(350);
  Interval noticing{milliseconds(100), milliseconds(350)};  ///< That someone else now speaks.
  Time pause = milliseconds(2000);        ///< Through a shorter silence, the last look stays.
  Time waiting = milliseconds(10000);     ///< Before and after a line, looks go on this long.
  Time shared_look = milliseconds(1000);  ///< The least for each of several addressees.
  Time long_aversion = milliseconds(1500);
  float third_person = 0.2F;   ///< How often a listener looks away to the addressee.
  float viewer_distance = 20;  ///< Metres.
  double speed = 0.8;
  float listening_head = 0.62F;  ///< One who listens to several leaves more of each turn to the eyes.
  float staring = 2.5F;          ///< Hostility divides the exponent of a share by up to 1 more than this.
  float avoiding = 2;            ///< Dejection multiplies it likewise, and dread half as much.
  float downcast = radians(26);
  float upward = 0.15F;  ///< Of a speaker's aversions.
};

constexpr Looking looking;

using Partner = std::optional<std::size_t>;  ///< With none, the camera.

/// A stretch in which one line has the actor's attention.
struct Floor {
  Interval span;
  const Line* line;
  Role role;
};

/// One's own line holds the attention, or else the latest that one hears.
std::vector<Floor> floors_of(const Participant& self) {
  std::multimap<Time, const Line*> changes;
  for (const Line& line : self.talk.lines) {
    if (line.speaker != self.index && !self.talk.hears(self.index, line)) continue;
    changes.emplace(line.span.start, &line);
    changes.emplace(line.span.end, nullptr);
  }
  std::vector<Floor> floors;
  std::vector<const Line*> heard;
  for (auto change = changes.begin(); change != changes.end(); ++change) {
    if (change->second != nullptr) heard.push_back(change->second);
    std::erase_if(heard, [&](const Line* line) { return line->span.end <= change->first; });
    if (heard.empty()) continue;
    const auto own = std::ranges::find(heard, self.index, &Line::speaker);
    const Line* line = own != heard.end() ? *own : heard.back();
    const Role role = own == heard.end()         ? Role::listens
                      : line->addressees.empty() ? Role::presents
                                                 : Role::speaks;
    if (floors.empty() || floors.back().line != line) floors.push_back({{change->first, {}}, line, role});
    floors.back().span.end = std::next(change)->first;
  }
  return floors;
}

class Looker {
 public:
  explicit Looker(Participant& participant)
      : self_(participant), dice_(participant.stream("gaze")), wander_(participant.stream("gaze wander")) {
    head_share_ = dice_.between(0.8F, 0.95F);
    leftward_ = dice_.between(0.2F, 0.8F);
  }

  void run() {
    const std::vector<Floor> floors = floors_of(self_);
    if (floors.empty()) return;
    const Time first = floors.front().span.start;
    attend({{std::max(first - looking.waiting, Time()), first}, floors.front().line, Role::waits}, nullptr);
    for (auto floor = floors.begin(); floor != floors.end(); ++floor) {
      const Floor* next = floor + 1 != floors.end() ? &floor[1] : nullptr;
      note_unseen_partners(*floor);
      attend(*floor, next);
      const Time silent = floor->span.end + looking.pause / 2;
      const Time until = next != nullptr ? next->span.start : self_.talk.program.duration;
      if (until - floor->span.end < looking.pause) continue;
      const Time tired = std::min(silent + looking.waiting, until);
      attend({{silent, tired}, floor->line, Role::waits}, nullptr);
      if (tired < until) track_.wish({tired});
    }
    track_.wish({self_.talk.program.duration + gaze_model.shortest_look});
    const std::size_t before = self_.cues.size();
    track_.write(self_.writer(Channel::gaze), {looking.speed * self_.style().gaze_speed, head_share_},
                 self_.authored.eyes, std::bind_front(&Looker::aim, this), self_.cues);
    for (Cue& cue : std::span(self_.cues).subspan(before)) {
      if (self_.talk.cast.size() > 2 && !self_.speaking.overlaps({cue.start, time_of(cue, Point::relax)}))
        std::get<GazeAction>(cue.action).head_share *= looking.listening_head;
    }
  }

 private:
  /// A speaker looks away to begin and back to hand over; a listener looks most at both ends.
  std::vector<float> urges_for(const Floor& floor, Time start) const {
    const bool own = floor.role == Role::speaks || floor.role == Role::presents;
    Spans contact;
    const std::span<const Word> words = own ? floor.line->words : std::span<const Word>();
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (self_.talk.rules.match(floor.line->language, Occasion::contact, words.subspan(i)).rule != nullptr)
        contact.add(
            {words[i].start - looking.around_contact_word, words[i].end + looking.around_contact_word});
    }
    std::vector<float> urges;
    for (Time time = start; time < floor.span.end; time += looking.step) {
      const float opening = 1 - progress(time, floor.span.start, floor.span.start + looking.turn_edge);
      const float closing = progress(time, floor.span.end - looking.turn_edge, floor.span.end);
      const float whim = wander_.wander(to_seconds(time) / looking.wander_period);
      urges.push_back((floor.role == Role::speaks ? whim / 2 + 4 * closing - 1.2F * opening
                                                  : whim + closing / 2 + 1.5F * opening) +
                      (contact.overlaps({time, time + looking.step}) ? 2.0F : 0));
    }
    return urges;
  }

  Temper temper_in(const Interval& span) const {
    return temper_of(self_.feeling_at((span.start + span.end) / 2).scores);
  }

  /// Steps of looking beyond a line's share, which later lines give back.
  float borrowed(const Floor& floor, float share) {
    if (floor.role == Role::listens)
      return dice_.between(-1, 1) * looking.unevenness * 4 * share * (1 - share);
    const bool greets =
        floor.role == Role::speaks &&
        self_.talk.rules.match(floor.line->language, Occasion::contact, floor.line->words).rule != nullptr;
    return greets ? looking.greeting * share : 0;
  }

  void attend(const Floor& floor, const Floor* next) {
    const Line& line = *floor.line;
    const std::vector<std::size_t> partners =
        line.speaker == self_.index ? line.addressees : std::vector{line.speaker};
    const bool notices =
        floor.role == Role::listens && track_.last() != nullptr && track_.last()->partner != line.speaker;
    const Time start = floor.span.start + (notices ? dice_.between(looking.noticing) : Time());
    const Temper temper = temper_in(floor.span);
    const float reluctance = (1 + looking.avoiding * (temper.dejection + temper.dread / 2)) /
                             (1 + looking.staring * temper.hostility);
    const float usual =
        std::pow(looking.shares[floor.role], reluctance / static_cast<float>(self_.style().gaze_duration));
    const float share = self_.actor.manner.gaze.value_or(usual) * self_.dial(Automatic::gaze);
    float& owed = owed_[floor.role];
    owed += share * short_seconds(floor.span.end - floor.span.start) / short_seconds(looking.step);
    if (notices) owed += share * looking.turning;
    const float wanted = share == 1 ? HUGE_VALF : owed + borrowed(floor, share);
    const std::vector<float> urges = urges_for(floor, start);
    for (const ContactRun& run :
         share_out_contact(urges, std::min(wanted, static_cast<float>(urges.size())), looking.shortest_run)) {
      const Time begins = start + looking.step * static_cast<int>(run.first);
      const Interval span{begins,
                          std::min(begins + looking.step * static_cast<int>(run.length), floor.span.end)};
      const bool last = span.end == floor.span.end;
      if (run.looks) {
        owed -= short_seconds(span.end - span.start) / short_seconds(looking.step);
        meet(floor, span, partners, last && next != nullptr ? Partner(next->line->speaker) : std::nullopt);
      } else {
        avert(floor, span, partners.empty() ? Partner() : partners[turn_ % partners.size()]);
      }
    }
    owed = std::clamp(owed, -looking.most_owed, looking.most_owed);
  }

  /// Looks at each partner in turn, and last at the one who speaks next.
  void meet(const Floor& floor, const Interval& span, std::span<const std::size_t> partners, Partner next) {
    const std::string_view rule = floor.role == Role::listens  ? "watch the speaker"
                                  : floor.role == Role::waits  ? "wait together"
                                  : span.end == floor.span.end ? "end the turn"
                                                               : "address";
    if (partners.empty()) return track_.wish({span.start, std::nullopt, Vector2::Zero(), rule});
    const auto count = std::max<std::int64_t>((span.end - span.start) / looking.shared_look, 1);
    for (std::int64_t i = 0; i < count; ++i) {
      const bool hands_over = i + 1 == count && next && std::ranges::find(partners, *next) != partners.end();
      track_.wish({span.start + (span.end - span.start) * i / count,
                   hands_over ? *next : partners[turn_ % partners.size()], Vector2::Zero(), rule});
      ++turn_;
    }
  }

  void avert(const Floor& floor, const Interval& span, Partner partner) {
    const std::vector<std::size_t>& addressees = floor.line->addressees;
    if (floor.role == Role::listens && span.start > floor.span.start + gaze_model.shortest_look &&
        !addressees.empty() && addressees.front() != self_.index && dice_.chance(looking.third_person))
      return track_.wish({span.start, addressees.front(), Vector2::Zero(), "watch the addressee"});
    const auto count = std::max<std::int64_t>((span.end - span.start) / (looking.long_aversion * 2 / 3), 1);
    const bool begins = floor.role == Role::speaks && span.start == floor.span.start;
    const float side = aversion_side(dice_, self_.talk.bearing(self_.index, partner, span.start), leftward_);
    for (std::int64_t i = 0; i < count; ++i) {
      const bool up = floor.role == Role::speaks && dice_.chance(looking.upward);
      const Vector2 usual = aversion(dice_, side, up, aversion_size(self_.style()));
      // The dejected look down, unless the author says how far a look turns.
      const float down = self_.style().aversion ? 0 : temper_in(span).dejection;
      const Vector2 offset = usual + down * (Vector2(usual.x() / 3, looking.downcast) - usual);
      track_.wish({span.start + (span.end - span.start) * i / count, partner, offset,
                   begins && i == 0 ? "begin the turn" : "look away"});
    }
  }

  std::optional<Target> aim(const GazeWish& wish, const Interval& span) const {
    const Conversation& talk = self_.talk;
    const Time midway = (span.start + span.end) / 2;
    if (span.start >= talk.program.duration) return std::nullopt;
    if (!wish.partner && to_camera_.overlaps(span)) return viewer_at(midway);
    if (!is_in_sight(talk.bearing(self_.index, wish.partner, midway), self_.authored.stepping.overlaps(span)))
      return std::nullopt;
    if (!wish.partner) return Target();
    const Vector3 eyes = talk.cast[*wish.partner].eyes_at(span.start);
    if (talk.is_present(*wish.partner, {span.start, midway}))
      return Target{eyes, Id<Actor>{static_cast<std::uint32_t>(*wish.partner)},
                    talk.program.actors[*wish.partner].id};
    // A voice from off the stage draws the eyes to the door, unless it is on the phone.
    if (!with_voices_off_.overlaps({midway, midway + Time(1)}) || self_.authored.calling.overlaps(span))
      return std::nullopt;
    return Target{eyes};
  }

  Target viewer_at(Time time) const {
    const Presence& own = self_.talk.cast[self_.index];
    const float heading = heading_of_viewer(own.ground.place_at(time).heading);
    if (heading == 0) return {};
    const Vector2 way = turned({0, looking.viewer_distance}, heading);
    return {own.eyes_at(time) + Vector3(way.x(), 0, way.y())};
  }

  void note_unseen_partners(const Floor& floor) {
    const Line& line = *floor.line;
    const auto is_away = [&](std::size_t other) { return !self_.talk.is_present(other, line.span); };
    if (line.speaker == self_.index && line.is_to_camera) to_camera_.add(floor.span);
    if (line.speaker == self_.index ? std::ranges::any_of(line.addressees, is_away) : line.is_off_screen)
      with_voices_off_.add({floor.span.start, floor.span.end + looking.pause / 2});
  }

  Participant& self_;
  Dice dice_;
  RandomStream wander_;
  float head_share_;
  float leftward_;
  EnumArray<Role, float, 4> owed_{};  ///< Steps by which looking has fallen short of its share.
  std::size_t turn_ = 0;              ///< Counts through the addressees.
  Spans to_camera_;
  Spans with_voices_off_;
  GazeTrack track_;
};

}  // namespace

void direct_gaze(Participant& participant) {
  if (participant.dial(Automatic::gaze) > 0) Looker(participant).run();
}

}  // namespace troupe::dialogue
