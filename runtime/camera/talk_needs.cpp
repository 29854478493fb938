#include <map>

#include "runtime/camera/needs.h"

namespace troupe {
namespace {

/// Chooses how each line is framed: nearer as feeling builds up, and by turns over the listener's shoulder.
class TalkCoverage {
 public:
  explicit TalkCoverage(std::vector<Need>& needs) : needs_(needs) {}

  /// `next` is null for the last turn.
  void add(const SpokenTurn& turn, const SpokenTurn* next) {
    heat_ = editing.kindling * turn.feeling + (turn.changes_circle ? 0 : editing.embers * heat_);
    need_place(turn);
    const Time end = std::min(
        turn.span.end, next != nullptr && next->cut < turn.span.end && next->span.start >= turn.span.end
                           ? next->cut
                           : Time::max());
    const Worth worth = worth_of(turn, end - turn.cut);
    const bool goes_on = last_ != nullptr && last_->speaker == turn.speaker &&
                         last_->is_to_camera == turn.is_to_camera &&
                         turn.cut - last_->span.end < editing.lingering;
    if (!goes_on) {
      begin_shot(first_framing(turn, next == nullptr), turn.cut);
    } else if (turn.cut - since_ >= editing.long_speech || turn.partner != last_->partner ||
               (heat_ >= editing.hot && framing_.kind != ShotKind::close && turn.feeling > last_->feeling)) {
      begin_shot(other_size(turn.speaker), turn.cut);
    }
    Time start = turn.cut;
    for (const Time pause : turn.pauses) {
      if (pause - since_ < editing.long_speech || end - pause < editing.left_of_speech) continue;
      needs_.push_back({{std::exchange(start, pause), pause}, framing_, worth, false, turn.partner});
      begin_shot(other_size(turn.speaker), pause);
      if (turn.partner && ++cuts_in_speeches_ % 2 == 0) need_listener(*turn.partner, pause, 2);
    }
    needs_.push_back({{start, end}, framing_, worth, false, turn.partner});
    const Time silence = next != nullptr ? next->cut - end : Time(std::chrono::hours(1));
    if (silence > Time())
      needs_.push_back({{end, end + std::min(silence, editing.lingering)}, framing_, editing.lingered});
    if (turn.partner && turn.feeling >= editing.strong_line && next != nullptr &&
        silence > editing.shortest / 2)
      need_listener(*turn.partner, end, 1);
    last_ = &turn;
  }

  bool is_hot() const { return heat_ >= editing.hot; }

 private:
  /// However short a line is, it is worth a whole shot.
  Worth worth_of(const SpokenTurn& turn, Time length) const {
    Worth worth = editing.speech;
    worth.weight += editing.for_feeling * turn.feeling;
    worth.weight *=
        std::clamp(short_seconds(editing.shortest) / std::max(short_seconds(length), 0.1F), 1.0F, 2.5F);
    if (shots_of_.contains(turn.speaker)) return worth;
    // The viewer meets each speaker alone, if that can be done.
    return {worth.weight * editing.for_first_line, editing.first_line_in_group, worth.in_wide};
  }

  /// A scene does not end on the back of a head.
  Framing first_framing(const SpokenTurn& turn, bool is_last) {
    const bool takes_shoulder =
        shots_of_[turn.speaker]++ % 2 == 0 && turn.partner && turn.hearers.size() == 1 && !is_last;
    // On coming to another circle, the viewer first sees who talks with whom.
    if (turn.changes_circle && turn.is_private && turn.partner)
      return {ShotKind::two_shot, {turn.speaker, *turn.partner}};
    return {is_hot()         ? ShotKind::close
            : takes_shoulder ? ShotKind::over_shoulder
                             : ShotKind::medium,
            {turn.speaker},
            !is_hot() && heat_ >= editing.warm,
            turn.is_to_camera};
  }

  /// Two pictures of one speaker must differ in size, or the cut jumps.
  Framing other_size(Id<Actor> speaker) const {
    Framing next = framing_;
    next.on = {speaker};
    next.kind = framing_.is_tight && heat_ >= editing.warm ? ShotKind::close : ShotKind::medium;
    next.is_tight = !framing_.is_tight;
    return next;
  }

  void begin_shot(Framing framing, Time time) {
    framing_ = std::move(framing);
    since_ = time;
  }

  void need_listener(Id<Actor> listener, Time start, float urgency) {
    Worth worth = editing.heard;
    worth.weight *= urgency;
    needs_.push_back({{start, start + editing.reaction},
                      {is_hot() ? ShotKind::close : ShotKind::medium, {listener}, !is_hot()},
                      worth});
  }

  /// The viewer is shown where people stand on coming to another circle, and at a calm line now and then.
  void need_place(const SpokenTurn& turn) {
    // A long silence has been shown wide, or has had its action.
    if (last_ == nullptr || turn.cut - last_->span.end > 2 * editing.lingering) established_ = turn.cut;
    const bool is_due =
        turn.cut - established_ > editing.long_without_wide && heat_ < editing.warm && turn.partner;
    if (!turn.changes_circle && !is_due) return;
    established_ = turn.cut;
    const Time end =
        turn.changes_circle ? turn.cut + editing.re_establishing / 2 : turn.cut + editing.re_establishing;
    needs_.push_back({{end - editing.re_establishing, end}, {}, editing.setting_off});
  }

  std::vector<Need>& needs_;
  std::map<Id<Actor>, std::size_t> shots_of_;
  const SpokenTurn* last_ = nullptr;
  Framing framing_;
  Time since_{};  ///< When `framing_` began.
  Time established_{};
  float heat_ = 0;
  int cuts_in_speeches_ = 0;
};

/// The opening wide shot takes more of the first line where there is much talk to come.
Time length_of_opening(const std::vector<SpokenTurn>& turns, Time start) {
  const auto [least, most] = editing.establishing;
  const auto first =
      std::ranges::find_if(turns, [&](const SpokenTurn& turn) { return turn.span.end > start; });
  if (first == turns.end() || first->span.start > start + most) return least;
  Time talk{};
  for (const SpokenTurn& turn : turns) talk += length_of(turn.span);
  const Time wished = std::min(first->span.start + scaled(talk, editing.establishing_share),
                               first->span.end - editing.shortest);
  return std::clamp(wished - start,
                    first->span.end - start < least + editing.shortest / 2 ? editing.shortest : least, most);
}

/// A wide shot is taken from the front, and so has the back of one who stands nearer to it than the other.
bool are_abreast(const Attendance& attendance, const SpokenTurn& turn) {
  const Vector2 between =
      attendance.position(turn.speaker, turn.span.end) - attendance.position(*turn.partner, turn.span.end);
  return std::abs(between.x()) > std::abs(between.y());
}

}  // namespace

std::vector<Need> needs_of_talk(const Attendance& attendance, const std::vector<SpokenTurn>& turns,
                                std::optional<Time> opening, Time duration) {
  std::vector<Need> needs = {{{Time(), duration}, {}, editing.place}};
  if (opening)
    needs.push_back({{*opening, *opening + length_of_opening(turns, *opening)}, {}, editing.opening});
  TalkCoverage coverage(needs);
  for (std::size_t i = 0; i < turns.size(); ++i)
    coverage.add(turns[i], i + 1 < turns.size() ? &turns[i + 1] : nullptr);
  // A conversation ends as it began, with everyone, unless its feeling is at its height.
  if (turns.size() > 2 && turns.back().partner && !coverage.is_hot() &&
      are_abreast(attendance, turns.back()) && duration - turns.back().span.end < editing.lingering)
    needs.push_back({{turns.back().span.end, duration}, {}, editing.closing});
  return needs;
}

}  // namespace troupe
