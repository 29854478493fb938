#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/bml/behaviour.h"
#include "compiler/bml/lexicon.h"

namespace troupe {

/// What the present actor can do, and where its behaviours so far have left it.
struct Repertoire {
  Lowering& lowering;
  Lexicon lexicon;
  Placement place;
  bool seated = false;

  /// Says why a behaviour cannot be performed: as the error `code` if it is required, or else as a warning.
  Diagnostic& refuse(const Behaviour& behaviour, Code code, const Span& span, std::string_view why) const;

  /// Each refuses the behaviour if it finds nothing. With no `target` attribute, the target is the camera.
  std::optional<Target> target_of(const Behaviour& behaviour) const;
  std::optional<NamedGesture> gesture_of(const Behaviour& behaviour, LexemeKind kind, const XmlValue* lexeme);

  /// Warns that a sync point which the author has tied is performed more than a frame from its time.
  void check_kept(const Behaviour& behaviour, std::size_t point, Time performed) const;
};

/// Each gives a behaviour its channel, points and phases and, unless it is refused, the way to perform it.
void plan_gesture(Behaviour& behaviour, Repertoire& repertoire);
void plan_aim(Behaviour& behaviour, Repertoire& repertoire);
void plan_face(Behaviour& behaviour, Repertoire& repertoire);
void plan_posture(Behaviour& behaviour, Repertoire& repertoire);
void plan_locomotion(Behaviour& behaviour, Repertoire& repertoire);

/// All at once, so that they are synthesised side by side.
void plan_speeches(std::span<Behaviour* const> speeches, Lowering& lowering);

}  // namespace troupe
