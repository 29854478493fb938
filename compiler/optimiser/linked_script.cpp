#include "compiler/optimiser/linked_script.h"

#include <fmt/core.h>
#include <map>
#include <utility>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// A mark or a word is a fixed time after its speech starts.
struct FoundPoint {
  Point point = Point::start;
  Time offset{};
};

class Linker {
 public:
  Linker(Draft& draft, Diagnostics& diagnostics) : draft_(draft), diagnostics_(diagnostics) {
    std::vector<std::uint32_t> counts(draft.program.actors.size());
    for (std::size_t i = 0; i < draft.cues.size(); ++i) {
      const DraftCue& cue = draft.cues[i];
      ids_.push_back({cue.actor, counts[cue.actor]++});
      if (cue.cue.id.empty()) continue;
      if (const auto [first, is_new] = by_name_.emplace(cue.cue.id, i); !is_new) {
        diagnostics
            .report(Code::duplicate_id, cue.id_span, fmt::format("the id '{}' is already taken", cue.cue.id))
            .note(draft.cues[first->second].id_span, "it is first given here");
      }
    }
  }

  Constraint constraint_for(DraftCue& cue) const {
    const Part& part = draft_.parts[cue.part];
    Constraint constraint{.offset = cue.start.offset, .may_be_late = cue.may_be_late};
    if (part.duration) constraint.cut_at = part.start + *part.duration;
    constraint.cut_at = std::min(constraint.cut_at, draft_.duration.value_or(Time::max()));
    const std::optional<FoundPoint> own = find_point(cue, cue.own_point);
    const bool linked = link_start(cue, constraint);
    if (!own || !linked) cue.broken = true;
    if (own) {
      constraint.own = own->point;
      constraint.offset -= own->offset;
    }
    return constraint;
  }

  /// Nothing where its reference is wrong.
  std::optional<Constraint> constraint_for(const DraftMoment& moment) const {
    Constraint constraint{.offset = moment.when.offset};
    if (moment.when.base != TimeExpression::Base::reference) return constraint;
    return link_start({.start = moment.when}, constraint) ? std::optional(constraint) : std::nullopt;
  }

 private:
  bool link_start(const DraftCue& cue, Constraint& constraint) const {
    using Base = TimeExpression::Base;
    const TimeExpression& start = cue.start;
    if (start.base == Base::part_start || (start.base != Base::reference && !cue.previous)) {
      constraint.offset += draft_.parts[cue.part].start;
      return true;
    }
    if (start.base != Base::reference) {
      constraint.after = ids_[*cue.previous];
      constraint.after_point = start.base == Base::autoafter ? Point::end : Point::start;
      return true;
    }
    const auto named = by_name_.find(start.id);
    if (named == by_name_.end()) {
      Diagnostic& diagnostic = diagnostics_.report(Code::unknown_id, start.id_span,
                                                   fmt::format("no cue has the id '{}'", start.id));
      constexpr std::size_t most_compared = 10'000;
      std::vector<std::string> names;
      for (auto each = by_name_.begin(); each != by_name_.end() && names.size() < most_compared; ++each)
        names.push_back(each->first);
      diagnostic.suggest(start.id_span, start.id, names);
      return false;
    }
    const std::optional<FoundPoint> point = find_point(draft_.cues[named->second], start.point);
    if (!point) return false;
    constraint.after = ids_[named->second];
    constraint.after_point = point->point;
    constraint.offset += point->offset;
    return true;
  }

  std::optional<FoundPoint> find_point(const DraftCue& of, const PointName& wanted) const {
    if (const auto point = find_name(point_names, lower_case(wanted.name))) return FoundPoint{*point};
    if (of.broken) return std::nullopt;
    const auto* speech = std::get_if<SpeechAction>(&of.cue.action);
    if (wanted.word) {
      const std::size_t words = speech != nullptr ? speech->timing.words.size() : 0;
      if (speech != nullptr && *wanted.word >= 1 && *wanted.word <= words)
        return FoundPoint{Point::start, speech->timing.words[*wanted.word - 1].start};
      diagnostics_.report(Code::unknown_point, wanted.span,
                          words == 0 ? fmt::format("this {} has no words", name_of(of.cue.action))
                                     : fmt::format("there is no word {}: that speech has words 1 to {}",
                                                   *wanted.word, words));
      return std::nullopt;
    }
    std::vector<std::string> names(point_names.begin(), point_names.end());
    for (const Mark& mark : speech != nullptr ? std::span(speech->marks) : std::span<const Mark>()) {
      if (mark.name == wanted.name) return FoundPoint{Point::start, mark.time};
      names.push_back(mark.name);
    }
    diagnostics_
        .report(Code::unknown_point, wanted.span,
                fmt::format("the {} has no point '{}'", name_of(of.cue.action), excerpt(wanted.name)))
        .suggest(wanted.span, wanted.name, names);
    return std::nullopt;
  }

  const Draft& draft_;
  Diagnostics& diagnostics_;
  std::vector<CueId> ids_;
  std::map<std::string, std::size_t> by_name_;
};

}  // namespace

std::string LinkedScript::name(CueId id) const {
  const Cue& named = cue(id);
  const std::string_view kind =
      std::holds_alternative<FaceAction>(named.action) ? "turn" : name_of(named.action);
  if (!named.id.empty()) return fmt::format("the {} '{}'", kind, named.id);
  if (const auto* touch = std::get_if<TouchAction>(&named.action)) {
    constexpr EnumNames<TouchKind, 4> nouns = {
        {"handshake", "high five", "touch on the shoulder", "handover"}};
    return fmt::format("the {}", nouns[touch->kind]);
  }
  const std::string summary = describe(named, script.program.library);
  const bool aimed = kind == "turn" || kind == "point" || kind == "gaze";
  return fmt::format("the {}{}{}", kind, summary.empty() ? "" : aimed ? " toward " : " ", summary);
}

LinkedScript link(Draft draft, Diagnostics& diagnostics) {
  const std::size_t actors = draft.program.actors.size();
  LinkedScript linked{{{}, std::vector<std::vector<Constraint>>(actors)},
                      draft.parts,
                      std::vector<std::vector<DraftCue>>(actors)};
  const Linker linker(draft, diagnostics);
  for (DraftCue& cue : draft.cues) linked.script.constraints[cue.actor].push_back(linker.constraint_for(cue));
  for (DraftMoment& moment : draft.moments) {
    if (const std::optional<Constraint> constraint = linker.constraint_for(moment))
      linked.moments.push_back({std::move(moment), *constraint});
  }
  Program& program = linked.script.program = std::move(draft.program);
  for (DraftCue& cue : draft.cues) {
    program.actors[cue.actor].cues.push_back(std::exchange(cue.cue, {}));
    linked.drafts[cue.actor].push_back(std::move(cue));
  }
  for (const Part& part : linked.parts) {
    if (part.duration) program.duration = std::max(program.duration, part.start + *part.duration);
  }
  linked.duration = draft.duration;
  linked.duration_span = draft.duration_span;
  program.duration = draft.duration.value_or(program.duration);
  return linked;
}

}  // namespace troupe
