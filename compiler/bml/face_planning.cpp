#include <fmt/core.h>

#include "compiler/bml/repertoire.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

struct FaceTiming {
  Time attack = std::chrono::milliseconds(300);
  Time sustain = std::chrono::seconds(1);
  Time decay = std::chrono::milliseconds(400);
  Time settling = std::chrono::milliseconds(200);  ///< From an overshoot to the held level.
  float usual_amount = 0.5F;
};

constexpr FaceTiming face_timing;

/// The face that one element's `lexeme` or `au` names.
std::optional<Expression> face_part_of(const XmlElement& part, const Behaviour& behaviour,
                                       Repertoire& repertoire) {
  const XmlValue* unit = part.value("au");
  const XmlValue* name = unit != nullptr ? unit : part.value("lexeme");
  if (name == nullptr) return std::nullopt;
  const std::optional<FacePose> face =
      unit != nullptr ? repertoire.lexicon.action_unit(
                            unit->text, find_name(side_names, lower_case(part.text_or("side"))))
                      : repertoire.lexicon.face(*name);
  if (face) return Expression{(unit != nullptr ? "au" : "") + lower_case(name->text), *face};
  Diagnostic& diagnostic =
      repertoire.refuse(behaviour, Code::unknown_expression, name->span,
                        fmt::format("there is no {} '{}'", unit != nullptr ? "action unit" : "face lexeme",
                                    excerpt(name->text)));
  if (unit == nullptr) {
    repertoire.lowering.assets.search().suggest(diagnostic, *name, "expressions",
                                                repertoire.lexicon.names(LexemeKind::face));
    diagnostic.hint(
        "a lexeme may also be any name from 'troupe list expressions', or an .ex file beside the script");
  }
  return std::nullopt;
}

std::optional<Expression> whole_face_of(const Behaviour& behaviour, Repertoire& repertoire) {
  const XmlElement& element = *behaviour.element;
  if (element.name == "faceLexeme" || element.name == "faceFacs")
    return face_part_of(element, behaviour, repertoire);
  Expression whole;
  for (const XmlElement& child : element.children) {
    const std::optional<Expression> part = face_part_of(child, behaviour, repertoire);
    if (!part) return std::nullopt;
    whole.name += (whole.name.empty() ? "" : "+") + part->name;
    add_scaled(whole.face, part->face, child.number_or("amount", 1));
  }
  if (whole.name.empty()) whole.name = "neutral";
  return whole;
}

std::vector<EnvelopePoint> envelope_of(const Behaviour& solved) {
  const float amount = solved.element->number_or("amount", face_timing.usual_amount);
  const float overshoot = solved.element->number_or("overshoot", 0);
  std::vector<EnvelopePoint> envelope = {{Shape::log, solved.length_of(0), amount * (1 + overshoot)}};
  if (solved.channel == Channel::resting_face) return envelope;
  const Time settling = overshoot > 0 ? std::min(face_timing.settling, solved.length_of(1)) : Time();
  if (settling > Time()) envelope.push_back({Shape::linear, settling, amount});
  if (solved.length_of(1) > settling)
    envelope.push_back({Shape::linear, solved.length_of(1) - settling, amount});
  envelope.push_back({Shape::linear, solved.length_of(2), 0});
  return envelope;
}

PhaseLength face_change(Time usual) { return {usual / 10, usual, PhaseLength::unbounded, 1}; }

}  // namespace

void plan_face(Behaviour& behaviour, Repertoire& repertoire) {
  if (behaviour.element->name == "faceShift") {
    behaviour.channel = Channel::resting_face;
    behaviour.name_points({"start", "end"});
    behaviour.phases = {face_change(face_timing.attack)};
  } else {
    behaviour.channel = Channel::face;
    behaviour.name_points({"start", "attackPeak", "relax", "end"});
    behaviour.phases = {face_change(face_timing.attack), holding_phase(face_timing.sustain),
                        face_change(face_timing.decay)};
  }
  const std::optional<Expression> face = whole_face_of(behaviour, repertoire);
  if (!face) return;
  behaviour.perform = [face = *face,
                       &library = repertoire.lowering.assets.library()](const Behaviour& solved) {
    return std::vector<TimedAction>{
        {ExpressionAction{library.expressions.add(face), envelope_of(solved)}, solved.start()}};
  };
}

}  // namespace troupe
