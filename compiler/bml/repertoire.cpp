#include "compiler/bml/repertoire.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {

Diagnostic& Repertoire::refuse(const Behaviour& behaviour, Code code, const Span& span,
                               std::string_view why) const {
  return lowering.diagnostics.report(behaviour.required ? code : Code::dropped_behaviour, span,
                                     fmt::format("'{}' is {} {}", excerpt(behaviour.id()),
                                                 behaviour.required ? "required, but" : "dropped:", why));
}

std::optional<Target> Repertoire::target_of(const Behaviour& behaviour) const {
  Target target;
  const XmlValue* name = behaviour.element->value("target");
  if (name == nullptr) return behaviour.element->faulty ? std::nullopt : std::optional(target);
  // An unknown target is an error in Troupe's own languages, but here it may only drop the behaviour.
  Diagnostics unreported;
  Lowering trial{{lowering.options, lowering.voices, lowering.assets, lowering.documents, lowering.parameters,
                  unreported, lowering.fits}};
  trial.actor = lowering.actor;
  if (const auto named = lowering.names.find(name->text); named != lowering.names.end())
    trial.names.insert(*named);
  if (trial.read_target(*name, target)) return target;
  Diagnostic& diagnostic =
      refuse(behaviour, Code::unknown_target, name->span, unreported.sorted().front().message);
  if (lowering.names.empty()) {
    diagnostic.hint(
        "a lone file's target is camera, or X, Y and Z in metres; a scene gives it props to name");
  } else if (trial.names.empty()) {
    std::vector<std::string> known = {"camera"};
    for (const auto& entry : lowering.names) known.push_back(entry.first);
    diagnostic.suggest(name->span, name->text, known);
  }
  return std::nullopt;
}

std::optional<NamedGesture> Repertoire::gesture_of(const Behaviour& behaviour, LexemeKind kind,
                                                   const XmlValue* lexeme) {
  if (lexeme == nullptr) return std::nullopt;
  const std::optional<NamedGesture> found = lexicon.gesture(kind, *lexeme);
  if (!found) {
    Diagnostic& diagnostic =
        refuse(behaviour, Code::unknown_gesture, lexeme->span,
               fmt::format("there is no {} lexeme '{}'", lexeme_kind_names[kind], excerpt(lexeme->text)));
    lowering.assets.search().suggest(diagnostic, *lexeme, "gestures", lexicon.names(kind));
    diagnostic.hint(
        "a lexeme may also be any name from 'troupe list gestures', or a .gesture file beside the script");
  }
  return found;
}

void Repertoire::check_kept(const Behaviour& behaviour, std::size_t point, Time performed) const {
  constexpr Time frame = std::chrono::milliseconds(40);
  const SyncPoint& wanted = behaviour.points[point];
  if (!wanted.tied || std::chrono::abs(performed - wanted.time) <= frame) return;
  lowering.diagnostics.report(
      behaviour.required && !lowering.options.estimated_speech ? Code::timing_conflict
                                                               : Code::unsupported_behaviour,
      behaviour.element->name_span,
      fmt::format("'{}' moves at one speed throughout, so its {} falls at {} and not at {}",
                  excerpt(behaviour.id()), wanted.name, format_time(performed), format_time(wanted.time)));
}

}  // namespace troupe
