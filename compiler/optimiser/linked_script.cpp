#include "compiler/optimiser/linked_script.h"

#include <fmt/core.h>
#include <map>
#include <utility>

#include "compiler/draft/unknown_names.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/program/scenery.h"
#include "runtime/schedule/schedule.h"

namespace troupe {
namespace {

/// A mark or a word is a fixed time after its speech starts.
struct FoundPoint {
  Point point = Point::start;
  Time offset{};
};

/// A cue keeps no places for its marks, so this looks in the text that follows its start tag.
std::optional<Span> span_of_mark(const DraftCue& speech, const std::string& name) {
  constexpr std::size_t farthest = 100'000;
  const std::string_view text = speech.span.file->text().substr(speech.span.end, farthest);
  const std::size_t at =
      std::min(text.find(fmt::format("name=\"{}\"", name)), text.find(fmt::format("name='{}'", name)));
  if (at == std::string_view::npos) return std::nullopt;
  const std::size_t begin = speech.span.end + at + std::string_view("name='").size();
  return Span{speech.span.file, begin, begin + name.size()};
}

class Linker {
 public:
  Linker(Draft& draft, Diagnostics& diagnostics)
      : draft_(draft), diagnostics_(diagnostics), follows_errors_(diagnostics.error_count() > 0) {
    if (draft.lacks_a_file) unknown_.excuse_the_rest();
    std::vector<std::uint32_t> counts;
    counts.reserve(draft.program.actors.size());
    for (const Actor& actor : draft.program.actors)
      counts.push_back(static_cast<std::uint32_t>(actor.cues.size()));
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

  Constraint constraint_for(DraftCue& cue) {
    const ScriptPart& part = draft_.parts[cue.part];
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
  std::optional<Constraint> constraint_for(const DraftMoment& moment) {
    Constraint constraint{.offset = moment.when.offset};
    if (moment.when.base != TimeExpression::Base::reference) return constraint;
    return link_start({.start = moment.when}, constraint) ? std::optional(constraint) : std::nullopt;
  }

 private:
  bool link_start(const DraftCue& cue, Constraint& constraint) {
    using Base = TimeExpression::Base;
    const TimeExpression& start = cue.start;
    if (start.base == Base::part_start || (start.base != Base::reference && !cue.previous)) {
      constraint.offset += draft_.parts[cue.part].start;
      return true;
    }
    if (start.base != Base::reference) {
      constraint.after = ids_[*cue.previous];
      constraint.after_point = start.base == Base::autoafter ? Point::end : Point::start;
      constraint.also_after = map_to_vector(cue.also_after, [&](std::size_t other) { return ids_[other]; });
      return true;
    }
    const auto named = by_name_.find(start.id);
    if (named == by_name_.end()) {
      report_unknown({start.id, start.id_span});
      return false;
    }
    const std::optional<FoundPoint> point = find_point(draft_.cues[named->second], start.point);
    if (!point) return false;
    constraint.after = ids_[named->second];
    constraint.after_point = point->point;
    constraint.offset += point->offset;
    return true;
  }

  bool is_on_stage(const std::string& id) const {
    const Program& program = draft_.program;
    return std::ranges::count(program.actors, id, &Actor::id) > 0 ||
           (program.scenery && std::ranges::count(program.scenery->props, id, &Prop::id) > 0);
  }

  /// Whether the id is that of an element which an earlier error has left out.
  bool was_left_out(const XmlValue& id) {
    constexpr int most_searches = 100;
    if (!follows_errors_ || ++searches_ > most_searches) return false;
    const std::string_view text = id.span.file->text();
    return text.find(fmt::format("id=\"{}\"", id.text)) != std::string_view::npos ||
           text.find(fmt::format("id='{}'", id.text)) != std::string_view::npos;
  }

  void report_unknown(const XmlValue& id) {
    constexpr std::size_t most_compared = 10'000;
    if (unknown_.repeats(id) || (!is_on_stage(id.text) && was_left_out(id))) return;
    if (names_.empty()) {
      for (auto each = by_name_.begin(); each != by_name_.end() && names_.size() < most_compared; ++each) {
        names_.push_back(each->first);
        const Span& span = draft_.cues[each->second].id_span;
        if (span.file != nullptr) unknown_.declare(each->first, span);
      }
    }
    // Many wrong ids among many right ones would take time as their product.
    compared_ += names_.size();
    const std::span offered(names_.data(), compared_ <= 10 * most_compared ? names_.size() : 0);
    Diagnostic* diagnostic = unknown_.report(
        Code::unknown_id, id, fmt::format("no cue has the id '{}'", id.text), offered, diagnostics_);
    if (diagnostic != nullptr && is_on_stage(id.text))
      diagnostic->hint("that is an actor or a prop; a time needs the id of a line or an action");
  }

  std::optional<FoundPoint> find_point(const DraftCue& of, const PointName& wanted) {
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
    UnknownNames& unknown = unknown_points_[&of];
    if (unknown.repeats({wanted.name, wanted.span})) return std::nullopt;
    if (const std::optional<std::string> meant = nearest_name(wanted.name, names)) {
      if (const std::optional<Span> mark =
              find_name(point_names, *meant) ? std::nullopt : span_of_mark(of, *meant))
        unknown.declare(*meant, *mark);
    }
    unknown.report(Code::unknown_point, {wanted.name, wanted.span},
                   fmt::format("the {} has no point '{}'", name_of(of.cue.action), excerpt(wanted.name)),
                   names, diagnostics_);
    return std::nullopt;
  }

  const Draft& draft_;
  Diagnostics& diagnostics_;
  std::vector<CueId> ids_;
  std::map<std::string, std::size_t> by_name_;
  std::vector<std::string> names_;  ///< The ids to offer, once one is needed.
  std::size_t compared_ = 0;
  UnknownNames unknown_;
  std::map<const DraftCue*, UnknownNames> unknown_points_;
  bool follows_errors_;
  int searches_ = 0;
};

}  // namespace

std::string LinkedScript::name(CueId id) const {
  const Cue& named = cue(id);
  const std::string_view kind =
      std::holds_alternative<FaceAction>(named.action) ? "turn" : name_of(named.action);
  if (!named.id.empty()) return fmt::format("the {} '{}'", kind, named.id);
  if (const auto* touch = std::get_if<TouchAction>(&named.action)) {
    constexpr EnumNames<TouchKind, 5> nouns = {
        {"handshake", "high five", "touch on the shoulder", "handover", "hug"}};
    return fmt::format("the {}", nouns[touch->kind]);
  }
  if (const auto* handle = std::get_if<HandleAction>(&named.action)) {
    constexpr EnumNames<Handling, 6> nouns = {
        {"taking of", "putting down of", "opening of", "closing of", "pulling out of", "walk to"}};
    return fmt::format("the {} '{}'", nouns[handle->kind], handle->prop);
  }
  if (const auto* use = std::get_if<UseAction>(&named.action))
    return fmt::format("the use of '{}'", use->prop);
  if (const auto* presence = std::get_if<PresenceAction>(&named.action))
    return presence->appears_at ? "the entrance" : "the exit";
  const std::string summary = describe(named, script.program.library);
  const bool aimed = kind == "turn" || kind == "point" || kind == "gaze";
  return fmt::format("the {}{}{}", kind, summary.empty() ? "" : aimed ? " toward " : " ", summary);
}

void LinkedScript::note_chain(CueId id, Diagnostic& diagnostic) const {
  constexpr int most_links = 4;
  for (int links = 0; links < most_links; ++links) {
    const Constraint& constraint = script.constraints[id.actor][id.cue];
    if (!constraint.after) return;
    const CueId other = *constraint.after;
    const Time offset = constraint.offset;
    diagnostic.note(
        draft(other).start_span,
        fmt::format("the {} of {} is {} the {} of {}, which is at {}", point_names[constraint.own], name(id),
                    offset == Time() ? "at"
                                     : fmt::format("{} {}", format_time(std::chrono::abs(offset)),
                                                   offset < Time() ? "before" : "after"),
                    point_names[constraint.after_point], name(other),
                    format_time(time_of(cue(other), constraint.after_point))));
    id = other;
  }
}

LinkedScript link(Draft draft, Diagnostics& diagnostics) {
  const std::size_t actors = draft.program.actors.size();
  for (ScriptPart& part : draft.parts) part.start += draft.origin;
  LinkedScript linked{{{}, std::vector<std::vector<Constraint>>(actors), draft.origin},
                      draft.parts,
                      std::vector<std::vector<DraftCue>>(actors)};
  int line = 0;
  for (std::uint32_t actor = 0; actor < actors; ++actor) {
    for (const Cue& kept : draft.program.actors[actor].cues) {
      const Span span = draft.kept_cues->line(++line);
      linked.script.constraints[actor].push_back(keeping(kept));
      linked.drafts[actor].push_back({.span = span, .start_span = span, .actor = actor, .is_kept = true});
    }
  }
  Linker linker(draft, diagnostics);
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
  for (const ScriptPart& part : linked.parts) {
    if (part.duration) program.duration = std::max(program.duration, part.start + *part.duration);
  }
  linked.duration = draft.duration;
  linked.duration_span = draft.duration_span;
  program.duration = draft.duration.value_or(program.duration);
  return linked;
}

}  // namespace troupe
