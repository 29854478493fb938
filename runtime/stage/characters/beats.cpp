#include "runtime/stage/characters/beats.h"

#include <fmt/core.h>

#include "runtime/base/overloaded.h"
#include "runtime/base/text.h"
#include "runtime/motion/mood.h"
#include "runtime/motion/travel.h"
#include "runtime/speech/formatting.h"
#include "runtime/speech/prompt.h"
#include "runtime/stage/act_emotions.h"
#include "runtime/stage/characters/settling.h"

namespace troupe::characters {
namespace {

Target* aim_of(Action& action) {
  return std::visit(Overloaded{[](WalkAction& walk) { return walk.goal ? &*walk.goal : nullptr; },
                               [](AttitudeAction& attitude) { return &attitude.partner; },
                               [](auto& any) -> Target* {
                                 if constexpr (requires { any.target; }) return &any.target;
                                 return nullptr;
                               }},
                    action);
}

/// One who is not present can still speak, wait, feel and come in.
bool can_be_done_while_away(std::span<const Move> moves) {
  for (const Move& move : moves) {
    const auto* presence = std::get_if<PresenceAction>(&move.action);
    if (presence != nullptr && presence->appears_at) return true;
    if (traits_of(move.action).occupies && !std::holds_alternative<SpeechAction>(move.action)) return false;
  }
  return true;
}

}  // namespace

BeatMaker::BeatMaker(const Characters& characters, const Character& character, const TimelineEditor& editor,
                     const Voices& voices)
    : characters_(characters),
      character_(character),
      editor_(editor),
      voices_(voices),
      chance_(editor.program().seed, editor.name(character.actor), "phrases") {}

std::string BeatMaker::filled_in(std::string text, const roles::Bindings& bindings) const {
  for (const auto& [variable, who] : bindings) {
    const std::optional<Target> target = editor_.target(who);
    std::string name = target && target->actor ? editor_.program().actors[target->actor->index].name : "";
    if (name.empty()) name = target ? target->name : who;
    std::ranges::replace(name, '_', ' ');
    const std::string gap = "{" + variable + "}";
    for (std::size_t at = 0; (at = text.find(gap, at)) != std::string::npos; at += name.size())
      text.replace(at, gap.size(), name);
  }
  return text;
}

Result<> BeatMaker::add_line(std::string text, const std::optional<Target>& to, std::string act,
                             Beat& beat) const {
  const std::vector<std::string> commands = demeanour::command_texts(characters_.network);
  std::vector<demeanour::FoundCommand> found = demeanour::take_commands(text, commands);
  SpeechAction speech{.timing = {wordless_line}, .act = std::move(act)};
  if (has_words(text, character_.voice, !found.empty())) {
    speech.request = editor_.program().actors[character_.actor.index].speaker.request_for(std::move(text),
                                                                                          character_.voice);
    const std::vector<std::size_t> places = read_formatting(*speech.request);
    for (demeanour::FoundCommand& each : found)
      each.offset = places[std::min(each.offset, places.size() - 1)];
    const std::optional<social::Category> category = find_name(social::category_names, speech.act);
    if (category && speech.request->emotions.empty()) speech.request->emotions = emotions_of_act(*category);
    if (beat.face) speech.request->emotions = {*beat.face};
    // A mood of the step before may start as late as the next tick.
    if (const std::optional<SpokenEmotion> mood =
            feeling_at(editor_.program().actors[character_.actor.index], editor_.program().library,
                       editor_.now() + director_tick))
      colour_by_mood(*mood, *speech.request);
    if (!editor_.is_voiced(*speech.request)) {
      beat.awaits_voice = true;
      return {};
    }
    Result<SpeechTiming> timing = voices_.time(*speech.request);
    if (!timing) return timing.error();
    speech.timing = std::move(*timing);
  }
  for (const demeanour::FoundCommand& each : found)
    speech.marks.push_back({commands[each.command], time_at_offset(speech.timing, each.offset, true)});
  if (to && to->actor) speech.listeners = {*to->actor};
  beat.speaks_for = std::max(beat.speaks_for, speech.timing.length);
  beat.moves.push_back({std::move(speech), "roles speech", role_priority});
  return {};
}

Result<> BeatMaker::add_act(const RoleStep& step, const std::optional<Target>& to, Beat& beat) {
  const social::Category category =
      find_name(social::category_names, step.words[0]).value_or(social::Category());
  const std::optional<Id<Actor>> receiver = to ? to->actor : std::nullopt;
  if (editor_.custody(character_.actor).is_gathered &&
      editor_.custody(receiver.value_or(character_.actor)).is_gathered) {
    beat.acts.push_back({receiver, category});
    return {};
  }
  std::vector<const Phrase*> phrases;
  for (const Phrase& phrase : characters_.phrases) {
    if (phrase.category == category && !(is_statement(category) && is_reply(phrase)) &&
        (receiver || phrase.text.find("{you}") == std::string::npos))
      phrases.push_back(&phrase);
  }
  if (phrases.empty()) return Error{"there is no phrase for this act"};
  const Phrase& chosen =
      *phrases[static_cast<std::size_t>(chance_.uniform(draws_++) * static_cast<float>(phrases.size()))];
  return add_line(filled_in(chosen.text, {{"you", receiver ? editor_.name(*receiver) : ""}}), to,
                  step.words[0], beat);
}

Result<> BeatMaker::add_moves(const RoleStep& step, const std::optional<Target>& target,
                              const roles::Bindings& bindings, Beat& beat) const {
  const auto first = static_cast<std::uint32_t>(beat.moves.size());
  Particulars about{character_.actor, target};
  for (const std::string& word : step.words)
    about.names.push_back(roles::meaning_of(word, bindings).value_or(word));
  for (Move move : step.moves) {
    if (move.after) move.after->index += first;
    if (Target* aim = aim_of(move.action); aim != nullptr && aim->name == step_target && target)
      *aim = *target;
    // A script's moves were settled when it was compiled.
    if (step.only_for) {
      beat.moves.push_back(std::move(move));
      continue;
    }
    Result<std::vector<Action>> actions = settled(move.action, about, editor_);
    if (!actions) return actions.error();
    add_in_turn(std::move(move), std::move(*actions), character_.actor, beat.moves);
  }
  for (const Move& move : std::span(beat.moves).subspan(first)) {
    if (const auto* touch = std::get_if<TouchAction>(&move.action); touch != nullptr && touch->leads)
      beat.touches = touch->partner;
    if (const auto* speech = std::get_if<SpeechAction>(&move.action))
      beat.speaks_for = std::max(beat.speaks_for, speech->timing.length);
    beat.travels |= is_travel(move.action);
  }
  return {};
}

Result<> BeatMaker::add(const RoleStep& step, const roles::Bindings& bindings, Beat& beat) {
  if (step.only_for && step.only_for != character_.actor) return {};
  const std::string name = roles::meaning_of(step.target, bindings).value_or(step.target);
  const std::optional<Target> target = editor_.target(name);
  if (!name.empty() && !target) return Error{fmt::format("{} is not on the stage", name)};
  if (target && target->actor == character_.actor) return Error{"an actor cannot be its own target"};
  switch (step.kind) {
    case StepKind::moves: return add_moves(step, target, bindings, beat);
    case StepKind::say: return add_line(filled_in(step.words[0], bindings), target, "", beat);
    case StepKind::act: return add_act(step, target, beat);
    case StepKind::tell: break;
  }
  if (!target || !target->actor) return Error{"only an actor can be told"};
  Message& message = beat.messages.emplace_back(Message{*target->actor});
  for (const std::string& word : step.words)
    message.words.push_back(roles::meaning_of(word, bindings).value_or(word));
  return {};
}

Result<Beat> BeatMaker::make(std::span<const RoleStep> steps, const roles::Bindings& bindings) {
  Beat beat;
  const std::int64_t drawn = draws_;
  for (const RoleStep& step : steps) {
    for (const Move& move : step.moves) {
      const auto* face = std::get_if<ExpressionAction>(&move.action);
      if (face != nullptr && move.track == face_track && !face->envelope.empty())
        beat.face = {0, editor_.move_library().expressions[face->expression].name,
                     face->envelope.front().intensity};
    }
  }
  for (const RoleStep& step : steps) {
    const Time speaking = std::exchange(beat.speaks_for, {});
    if (const Result<> added = add(step, bindings, beat); !added) return added.error();
    if (beat.awaits_voice) {
      draws_ = drawn;  // So that the same phrase is chosen again.
      return beat;
    }
    if (speaking > Time() && beat.speaks_for > Time()) return Error{"it would say two things at once"};
    beat.speaks_for += speaking;
  }
  // The step before may be an entrance or an exit that has up to a tick to go.
  const bool is_present =
      editor_.presence(character_.actor).ground.is_present_at(editor_.now() + director_tick);
  if (!is_present && !can_be_done_while_away(beat.moves)) return Error{"the actor is not present"};
  // A face that goes with a line stays until its end.
  for (Move& move : beat.moves) {
    auto* face = std::get_if<ExpressionAction>(&move.action);
    if (face != nullptr && move.track == face_track && face->envelope.size() > 1)
      face->envelope[1].duration = std::max(face->envelope[1].duration, beat.speaks_for);
  }
  return beat;
}

}  // namespace troupe::characters
