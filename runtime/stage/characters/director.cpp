#include "runtime/stage/characters/director.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/motion/travel.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/stage/perception.h"

namespace troupe::characters {
namespace {

/// Lengths are metres.
struct Attention {
  Time lingers = std::chrono::seconds(6);          ///< After an exchange, however far apart the two are.
  Time readying = std::chrono::milliseconds(600);  ///< Arms unfold so long before they are needed.
  float conversing = 3;
  float near = 3.6F;
  /// What an act adds to the rapport with whoever made it.
  social::PerCategory<double> rapport = {{{0.3, 0.2, 0.1, 0, 0, 0, 0, 0, 0, -0.15, -0.3, -0.8}}};
};

constexpr Attention attention;

/// Those who are together at the start have already adjusted to each other.
constexpr int settling_rounds = 20;

RuleFault fault_of(const roles::Decision& decision, const roles::RoleBook& book, const std::string& actor,
                   Time now) {
  const std::vector<std::string> names =
      map_to_vector(decision.runaway, [&](auto id) { return fmt::format("'{}'", book.behaviours[id].name); });
  return {{fmt::format("for '{}' at {}, {} {}", actor, format_time(now), list_words(names, "and"),
                       decision.is_overwhelmed ? "is past the limit of a million tries at matching"
                                               : "set each other off without end")},
          decision.runaway};
}

}  // namespace

Director::Director(TimelineEditor& editor, roles::Trace& trace, const Voices& voices, Time end_time)
    : opening_(editor.opening()),
      characters_(*opening_.direction->characters),
      editor_(editor),
      trace_(trace) {
  for (Id<Actor> actor; actor.index < opening_.actors.size(); ++actor.index)
    players_.emplace_back().actor = actor;
  for (const Character& character : characters_.cast) {
    CharacterState& player = players_[character.actor.index];
    const std::string& id = opening_.actors[character.actor.index].id;
    if (!character.personality.roles.empty()) {
      player.mind.emplace(characters_.book, character.personality, id, opening_.seed, trace_);
      player.runner.emplace(characters_, character, editor_, voices, end_time);
    }
    if (!character.profile) continue;
    player.controller.emplace(characters_.network, *character.profile,
                              RandomStream(opening_.seed, id, "demeanour"));
    player.demeanour_director.emplace(characters_, character, opening_.library, editor_);
  }
}

roles::TraceEntry& Director::note(const CharacterState& player, roles::Happening kind, std::string what) {
  return trace_.emplace_back(roles::TraceEntry{
      editor_.now(), opening_.actors[player.actor.index].id, kind,
      player.mind ? characters_.book.roles[player.mind->role()].name : "", std::move(what)});
}

void Director::introduce(CharacterState& sender, CharacterState& receiver) {
  receiver.partner = sender.actor;
  receiver.last_exchange = sender.last_exchange = editor_.now();
  if (sender.mind && receiver.mind)
    receiver.mind->learn_role(editor_.name(sender.actor), sender.mind->role());
}

void Director::obey(CharacterState& player, const std::string& text) {
  const std::vector<demeanour::Command>& commands = characters_.network.commands;
  const auto command = std::ranges::find(commands, text, &demeanour::Command::text);
  if (!player.controller || command == commands.end()) return;
  player.controller->obey(*command);
  behaviour_results_.busy_until =
      std::max(behaviour_results_.busy_until, player.demeanour_director->perform(*command));
  std::vector<std::string> changes;
  for (const demeanour::Setting& setting : command->settings) {
    const demeanour::Term& term = characters_.network.terms[setting.parameter];
    changes.push_back(
        fmt::format("{} is now {}", term.name,
                    demeanour::value_text(term, player.controller->values()[setting.parameter.index])));
  }
  note(player, roles::Happening::obeys, text).why = list_words(changes, "and");
}

void Director::take_in_act(const Stimulus& stimulus, CharacterState& other, bool is_addressed) {
  Custody& custody = editor_.custody(other.actor);
  const bool is_in_gathering = editor_.custody(stimulus.actor).is_gathered;
  // Between two members of a gathering, its group keeps the account.
  if (is_addressed && stimulus.is_stated && !(is_in_gathering && custody.is_gathered)) {
    double& rapport = custody.rapport[stimulus.actor];
    rapport = std::clamp(rapport + attention.rapport[*stimulus.act], -1.0, 1.0);
  }
  // A show of feeling in a gathering is noticed by those nearby too.
  const bool is_witness = is_in_gathering && area_of(*stimulus.act) != social::Area::task &&
                          *stimulus.act != social::Category::agree &&
                          editor_.distance(stimulus.actor, other.actor) < earshot;
  if (other.mind && (is_addressed || is_witness) &&
      (stimulus.is_stated || is_in_gathering || custody.is_gathered))
    other.mind->notice(
        {editor_.name(stimulus.actor), "does", lower_case(social::category_names[*stimulus.act])});
}

void Director::notice(const Stimulus& stimulus) {
  using Kind = Stimulus::Kind;
  CharacterState& sender = players_[stimulus.actor.index];
  const std::string& who = editor_.name(stimulus.actor);
  if (stimulus.kind == Kind::command) return obey(sender, stimulus.what);
  if (!opening_.actors[stimulus.actor.index].has_body) return;
  std::optional<Id<Actor>> nearest;
  for (CharacterState& other : players_) {
    const bool is_reached =
        stimulus.kind == Kind::gesture ? std::ranges::count(other.seen, stimulus.actor.index) > 0
        : stimulus.to.empty()
            ? editor_.is_present(other.actor) && editor_.is_in_earshot(stimulus.actor, other.actor)
            : std::ranges::count(stimulus.to, other.actor) > 0;
    if (&other == &sender) continue;
    if (stimulus.act && !is_reached) take_in_act(stimulus, other, false);
    if (!is_reached) continue;
    if (stimulus.kind != Kind::gesture) {
      introduce(sender, other);
      if (!nearest ||
          editor_.distance(stimulus.actor, other.actor) < editor_.distance(stimulus.actor, *nearest))
        nearest = other.actor;
    }
    if (other.mind && stimulus.kind == Kind::has_spoken) other.mind->hear(who, stimulus.what);
    if (other.mind && (stimulus.kind == Kind::gesture || stimulus.kind == Kind::touch))
      other.mind->notice({who, "does", stimulus.what});
    if (stimulus.act) take_in_act(stimulus, other, true);
  }
  if (nearest && stimulus.kind != Kind::has_spoken) sender.partner = nearest;
}

void Director::deliver_messages() {
  for (const auto& [from, message] : std::exchange(behaviour_results_.messages, {})) {
    CharacterState& receiver = players_[message.to.index];
    introduce(players_[from.index], receiver);
    roles::Words fact = {editor_.name(from), "tells", editor_.name(message.to)};
    fact.insert(fact.end(), message.words.begin(), message.words.end());
    if (receiver.mind) receiver.mind->notice(std::move(fact));
  }
}

void Director::look_round(CharacterState& player) {
  if (player.partner && editor_.now() > player.last_exchange + attention.lingers &&
      editor_.distance(player.actor, *player.partner) > attention.conversing)
    player.partner.reset();
  if (player.partner && !(editor_.is_present(player.actor) && editor_.is_present(*player.partner)))
    player.partner.reset();
  if (!player.mind) return;
  player.seen = editor_.seen_by(player.actor, player.mind->sight());
  // One knows who is talking to one, even from behind.
  if (player.partner && std::ranges::count(player.seen, player.partner->index) == 0)
    player.seen.push_back(player.partner->index);
}

std::optional<RuleFault> Director::act(CharacterState& player) {
  const Time now = editor_.now();
  const Custody& custody = editor_.custody(player.actor);
  player.runner->go_on(*player.mind, behaviour_results_);
  const roles::Decision decision = player.mind->think(
      {now, (characters_.time_of_day + now) % std::chrono::hours(24), editor_.things(), player.seen,
       player.partner ? editor_.name(*player.partner) : "",
       custody.is_driven ? roles::Reach::thought : editor_.freedom(player.actor), custody.is_with_group});
  if (decision.stops || !decision.runaway.empty()) player.runner->stop();
  if (decision.starts) {
    last_chosen_ = player.mind->intention()->behaviour;
    player.runner->go_on(*player.mind, behaviour_results_);
  }
  if (decision.runaway.empty()) return std::nullopt;
  RuleFault fault = fault_of(decision, characters_.book, opening_.actors[player.actor.index].id, now);
  note(player, roles::Happening::fails, "its roles").why = fault.error.message;
  player.mind.reset();
  return fault;
}

DemeanourDirector::Situation Director::situation_of(const CharacterState& player) const {
  const Time now = editor_.now();
  const auto keeps_feet = [&](const Cue& cue) {
    return cue.end > now && (is_travel(cue.action) ? !is_automatic(cue)
                                                   : is_deliberate(cue) && cue.start <= now + director_tick &&
                                                         as_gesture(cue.action) != nullptr);
  };
  DemeanourDirector::Situation situation{player.partner, player.partner.has_value(),
                                         std::ranges::none_of(editor_.cues(player.actor), keeps_feet) &&
                                             !(player.mind && player.mind->intention())};
  situation.has_free_hands = std::ranges::none_of(editor_.cues(player.actor), [&](const Cue& cue) {
    const GestureAction* gesture = as_gesture(cue.action);
    return (is_deliberate(cue) || gathering_track_of(cue) == GatheringTrack::errands) && cue.end > now &&
           cue.start <= now + attention.readying &&
           (gesture != nullptr ? dialogue::uses_hands(editor_.program().library.gestures[gesture->gesture])
                               : traits_of(cue.action).has_stroke);
  });
  for (const CharacterState& other : players_) {
    const float to_beat =
        situation.partner ? editor_.distance(player.actor, *situation.partner) : attention.near;
    if (!situation.is_conversing && &other != &player &&
        editor_.distance(player.actor, other.actor) < to_beat)
      situation.partner = other.actor;
  }
  return situation;
}

demeanour::Context Director::context_of(const CharacterState& player) const {
  const Time now = editor_.now();
  const auto is_saying = [&](const Cue& cue) {
    return std::holds_alternative<SpeechAction>(cue.action) && cue.start <= now && now < cue.end;
  };
  demeanour::Context context{.now = now, .situation = characters_.situation};
  context.is_talking = std::ranges::any_of(editor_.cues(player.actor), is_saying);
  for (const roles::Ancestor& each : player.mind ? player.mind->lineage() : std::vector<roles::Ancestor>())
    context.roles.push_back(characters_.book.roles[each.role].name);
  if (const std::optional<Id<Actor>> partner = player.situation.partner) {
    context.partner = editor_.name(*partner);
    context.apart = editor_.distance(player.actor, *partner);
    const std::map<Id<Actor>, double>& rapport = editor_.custody(player.actor).rapport;
    if (const auto found = rapport.find(*partner); found != rapport.end()) context.rapport = found->second;
  }
  return context;
}

void Director::update_networks() {
  std::vector<std::vector<double>> values;
  values.reserve(players_.size());
  for (const CharacterState& player : players_)
    values.push_back(player.controller ? player.controller->values() : std::vector<double>());
  for (CharacterState& player : players_) {
    const std::optional<Id<Actor>> partner = player.situation.partner;
    if (player.controller)
      player.controller->update(context_of(player),
                                partner ? values[partner->index] : std::span<const double>());
  }
}

Disposition Director::disposition_of(const CharacterState& player) const {
  const demeanour::Network& network = characters_.network;
  const std::vector<double>& values = player.controller->values();
  Disposition disposition;
  for (Id<demeanour::Term> id; network.terms.contains(id); ++id.index) {
    if (network.terms[id].name == "affiliation")
      disposition.affiliation = std::clamp(values[id.index], -1.0, 1.0);
    if (network.terms[id].name == "status") disposition.status = std::clamp(values[id.index], -1.0, 1.0);
  }
  for (const demeanour::Output& output : network.outputs) {
    const double value = values[output.term.index];
    if (output.kind == demeanour::OutputKind::gaze) disposition.gaze = std::clamp(value, 0.0, 1.0);
    if (output.kind == demeanour::OutputKind::distance) disposition.distance = std::max(value, 0.0);
  }
  return disposition;
}

void Director::carry(CharacterState& player) {
  std::vector<double> weights = player.controller->weights();
  Custody& custody = editor_.custody(player.actor);
  DemeanourDirector::Situation situation = player.situation;
  custody.disposition = disposition_of(player);
  if (custody.is_gathered) {
    // The gathering has the eyes and the feet, and follows the disposition with them.
    situation.is_conversing = false;
    situation.has_free_hands &=
        std::ranges::none_of(editor_.presence(player.actor).carried,
                             [&](const Carried& each) { return each.until > editor_.now(); });
    for (Id<demeanour::Output> id; custody.is_heated && id.index < weights.size(); ++id.index) {
      if (characters_.network.outputs[id].kind == demeanour::OutputKind::face) weights[id.index] = 0;
    }
  }
  const std::vector<std::string> news = player.demeanour_director->show(weights, situation);
  if (news.empty()) return;
  roles::TraceEntry& entry = note(player, roles::Happening::shows, list_words(news, "and"));
  for (Id<demeanour::Term> id; characters_.network.terms.contains(id); ++id.index) {
    const demeanour::Term& term = characters_.network.terms[id];
    const double value = player.controller->values()[id.index];
    if (value != 0 && !term.name.empty())
      entry.beliefs.push_back(
          fmt::format("{} is {}", term.name, demeanour::value_text(term, std::round(value * 100) / 100)));
  }
}

void Director::note_custody() {
  for (const CharacterState& player : players_) editor_.custody(player.actor).is_awaited = false;
  for (const CharacterState& player : players_) {
    const roles::Intention* intention =
        player.mind && player.mind->intention() ? &*player.mind->intention() : nullptr;
    editor_.custody(player.actor).is_intent =
        intention != nullptr && characters_.book.behaviours[intention->behaviour].needs > roles::Reach::acts;
    if (const std::optional<Id<Actor>> other = intention != nullptr ? player.runner->awaited() : std::nullopt)
      editor_.custody(*other).is_awaited = true;
  }
}

std::optional<RuleFault> Director::step(std::span<const Stimulus> stimuli) {
  const Time now = editor_.now();
  for (const Stimulus& stimulus : stimuli) notice(stimulus);
  deliver_messages();
  std::optional<RuleFault> fault;
  for (CharacterState& player : players_) {
    look_round(player);
    if (std::optional<RuleFault> own = player.mind ? act(player) : std::nullopt) fault = std::move(own);
    if (player.controller) player.situation = situation_of(player);
  }
  for (int round = 0; round < (now == Time() ? settling_rounds : 1); ++round) update_networks();
  for (CharacterState& player : players_) {
    if (player.controller) carry(player);
  }
  note_custody();
  return fault;
}

void Director::drive(Id<Actor> actor, bool is_driven) {
  CharacterState& player = players_[actor.index];
  if (editor_.custody(actor).is_driven && player.mind) player.mind->forget_news();
  if (!is_driven || !player.mind || !player.mind->intention()) return;
  player.mind->give_up(editor_.now(), roles::Happening::stops, "a client drives the actor");
  player.runner->stop();
}

bool Director::adjust(Id<Actor> actor, const demeanour::Setting& setting) {
  std::optional<demeanour::Controller>& controller = players_[actor.index].controller;
  if (controller) controller->obey({.settings = {setting}});
  return controller.has_value();
}

std::span<const double> Director::attitudes_of(Id<Actor> actor) const {
  const std::optional<demeanour::Controller>& controller = players_[actor.index].controller;
  return controller ? controller->values() : std::span<const double>();
}

std::string Director::changed_profiles(demeanour::ProfileLevel into) const {
  std::string text;
  for (const CharacterState& player : players_) {
    if (!player.controller) continue;
    text += text.empty() ? "" : "\n";
    text += profile_text(characters_.network, player.controller->changed_profile(into),
                         editor_.name(player.actor));
  }
  return text;
}

}  // namespace troupe::characters
