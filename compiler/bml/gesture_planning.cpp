#include "compiler/bml/gesture_fitting.h"
#include "compiler/bml/repertoire.h"

namespace troupe {
namespace {

using std::chrono::milliseconds;

/// For a gesture that is not known, so that what is timed by it still has a time.
constexpr GestureLengths nominal_gesture{
    .preparation = milliseconds(400), .to_peak = milliseconds(200), .retraction = milliseconds(600)};

constexpr float usual_head_amount = 0.5F;

/// A phase that the gesture lacks takes time only where it is made to.
PhaseLength gesture_phase(Time usual) { return usual > Time() ? moving_phase(usual) : PhaseLength{}; }

std::optional<GestureAction> gesture_action_of(const Behaviour& behaviour, Repertoire& repertoire) {
  const XmlElement& element = *behaviour.element;
  const bool is_head = behaviour.channel == Channel::head;
  const std::optional<NamedGesture> named = repertoire.gesture_of(
      behaviour, is_head ? LexemeKind::head : LexemeKind::gesture, element.value("lexeme"));
  if (!named) return std::nullopt;
  const std::string mode = element.text_or("mode");
  GestureAction action{named->gesture, mode.empty()           ? named->hands
                                       : mode == "LEFT_HAND"  ? Hands::left
                                       : mode == "RIGHT_HAND" ? Hands::right
                                                              : Hands::both};
  action.manner.extent = element.number_or("amount", usual_head_amount) / usual_head_amount;
  if (const XmlValue* repetition = element.value("repetition"))
    action.manner.repeats = static_cast<int>(repetition->number());
  return action;
}

}  // namespace

void plan_gesture(Behaviour& behaviour, Repertoire& repertoire) {
  const bool is_head = behaviour.element->name == "head";
  behaviour.channel = is_head ? Channel::head : Channel::arms;
  behaviour.name_points({"start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"});
  Library& library = repertoire.lowering.assets.library();
  const std::optional<GestureAction> action = gesture_action_of(behaviour, repertoire);
  const GestureLengths usual = action ? lengths_of(*action, library) : nominal_gesture;
  PhaseLength waiting = holding_phase(Time());
  PhaseLength hold = holding_phase(usual.hold);
  // Hands wait for their stroke, or stay after it. A head that has time moves more slowly.
  waiting.give = is_head ? 0 : 2;
  if (is_head) hold.give = 1;
  behaviour.phases = {gesture_phase(usual.preparation), waiting, gesture_phase(usual.to_peak),
                      gesture_phase(usual.after_peak),  hold,    gesture_phase(usual.retraction)};
  if (!action) return;
  behaviour.perform = [action = *action, &library](const Behaviour& solved) {
    const GestureLengths lengths{solved.length_of(0), solved.length_of(1), solved.length_of(2),
                                 solved.length_of(3), solved.length_of(4), solved.length_of(5)};
    return std::vector<TimedAction>{{fit_gesture(action, lengths, library), solved.start()}};
  };
}

}  // namespace troupe
