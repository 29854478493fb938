#include "runtime/social/groups/engine.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/social/groups/development.h"
#include "runtime/social/groups/reactions.h"
#include "runtime/social/groups/theories.h"

namespace troupe::social {
namespace {

Id<Member> member_id(std::size_t index) { return {static_cast<std::uint32_t>(index)}; }

double authority_of(const Member& member) {
  return (member.status[StatusKind::leadership] + member.status[StatusKind::power]) / 2;
}

}  // namespace

GroupEngine::GroupEngine(const Group& group, const GroupModel& model, Mode mode, std::uint64_t seed)
    : state_(state_at_start(group, model)),
      mode_(mode),
      step_(from_seconds(model.parameters.step)),
      asked_(asked_rates(state_)),
      turns_(seed) {
  for (std::size_t member = 0; member < state_.size(); ++member) equip(member, seed);
  if (mode != Mode::control && model.parameters.warm_up > 0) warm_up(seed);
  admit_and_dismiss();
  refresh_rates();
}

void GroupEngine::equip(std::size_t member, std::uint64_t seed) {
  const std::string key = std::to_string(state_.member(member).number);
  motivations_.emplace_back(state_, member, seed);
  streams_.push_back({{seed, key, "success"}, {seed, key, "interruption"}});
  engaged_.push_back(nullptr);
}

/// Energy that is drawn evenly is far above where reactions keep it, most of all in rare cells, which would
/// all fire in the first hour. So the whole group first talks unseen, and only its energy is kept.
void GroupEngine::warm_up(std::uint64_t seed) {
  Group group = *state_.group;
  group.events.clear();
  GroupModel model = *state_.model;
  model.theories[Theory::congruity] = false;
  model.parameters.warm_up = 0;
  GroupEngine rehearsal(group, model, Mode::simulation, ~seed);
  const auto count = static_cast<double>(state_.size());
  // A step takes time by the square of the group's size.
  constexpr double most_work = 3e7;
  const double acts = state_.parameters().warm_up * category_count * count * (count - 1);
  for (double work = 0; static_cast<double>(rehearsal.begun_) < acts && work < most_work;
       work += count * count + 100) {
    rehearsal.step();
    while (rehearsal.take_act()) {
    }
  }
  for (std::size_t member = 0; member < state_.size(); ++member) {
    rehearsal.motivations_[member].calm();
    motivations_[member].take_energy_of(rehearsal.motivations_[member]);
  }
}

void GroupEngine::embody(const Bodies& bodies) {
  state_.bodies = &bodies;
  next_move_ = next_supplied_ = state_.group->events.size();
}

void GroupEngine::take_moved_bonds(const Society& society, std::uint32_t group) {
  social::take_moved_bonds(society, group, state_);
  settle_group_stage(state_);
  follow_model();
}

void GroupEngine::feel(const Act& act, std::span<const std::size_t> hearers, bool is_pointed) {
  Encounter& encounter = encounters_.emplace_back();
  encounter.act = act;
  encounter.act.start = now_ - std::min(now_, act.end - act.start);
  encounter.act.end = now_;
  encounter.is_performed = encounter.has_ended = true;
  turns_.note(act);
  for (const std::size_t hearer : hearers) take_effect(act, hearer, is_pointed);
}

void GroupEngine::abandon(std::size_t member) {
  Encounter& encounter = *engaged_[member];
  for (const std::size_t hearer : std::exchange(encounter.hearers, {})) engaged_[hearer] = nullptr;
  encounter.is_performed = false;
  end(encounter);
}

std::vector<Act> GroupEngine::under_way() const {
  std::vector<Act> acts;
  for (const Encounter& encounter : encounters_) {
    if (!encounter.has_ended) acts.push_back(encounter.act);
  }
  return acts;
}

void GroupEngine::follow_model() {
  asked_ = asked_rates(state_);
  refresh_rates();
}

void GroupEngine::set_mode(Mode mode) {
  mode_ = mode;
  if (mode == Mode::control) std::ranges::for_each(motivations_, &Motivation::calm);
  refresh_rates();
}

void GroupEngine::set_present(std::size_t member, bool is_there) {
  release(member);
  state_.set_present(member, is_there);
  settle_group_stage(state_);
  follow_model();
}

void GroupEngine::grow_into(const Group& larger, std::uint64_t seed) {
  const std::size_t newcomer = state_.size();
  GroupState grown(larger, *state_.model);
  for (std::size_t from = 0; from <= newcomer; ++from) {
    for (std::size_t to = 0; to <= newcomer; ++to)
      grown.bonds(from, to) = from < newcomer && to < newcomer ? state_.bonds(from, to) : Bond();
  }
  grown.present = state_.present;
  grown.stage = state_.stage;
  grown.bodies = state_.bodies;
  state_ = std::move(grown);
  std::ranges::for_each(motivations_, &Motivation::make_room_for_newcomer);
  equip(newcomer, seed);
  motivations_.back().draw_noise(noise_interval_);
  set_present(newcomer, true);
}

void GroupEngine::step() {
  step_ = from_seconds(state_.parameters().step);
  for (Motivation& motivation : motivations_) motivation.accumulate();
  for (const std::size_t member : state_.present) {
    if (engaged_[member] != nullptr && engaged_[member]->act.end <= now_) end(*engaged_[member]);
  }
  if (mode_ == Mode::evolution) decay(state_, state_.parameters().step);
  for (Motivation& motivation : motivations_) motivation.cap();
  start_supplied_acts();
  state_.parameters().one_floor ? give_out_floor() : negotiate();
  now_ += step_;
  admit_and_dismiss();
  for (std::optional<std::size_t> outcast;
       std::exchange(has_rift_changed_, false) && (outcast = next_to_depart(state_));) {
    set_present(*outcast, false);
    has_rift_changed_ = true;
  }
  if (mode_ == Mode::evolution) are_rates_stale_ |= settle_group_stage(state_);
  if (const std::int64_t interval = now_ / from_seconds(state_.parameters().noise_interval);
      interval != noise_interval_) {
    noise_interval_ = interval;
    for (Motivation& motivation : motivations_) motivation.draw_noise(interval);
    // The traits' rates and the theories read relationships, which change a little with every act.
    const bool follows_feelings = mode_ == Mode::evolution && state_.parameters().trait_strength > 0;
    if (follows_feelings) asked_ = asked_rates(state_);
    are_rates_stale_ |= follows_feelings || std::ranges::count(state_.model->theories, true) > 0;
  }
  if (are_rates_stale_) refresh_rates();
}

void GroupEngine::finish() {
  for (Encounter* encounter : engaged_) {
    if (encounter != nullptr) end(*encounter);
  }
  if (mode_ == Mode::evolution) settle_group_stage(state_);
}

std::optional<Act> GroupEngine::take_act() {
  while (!encounters_.empty() && encounters_.front().has_ended && !encounters_.front().is_performed)
    encounters_.pop_front();
  if (encounters_.empty() || !encounters_.front().has_ended) return std::nullopt;
  const Act act = encounters_.front().act;
  encounters_.pop_front();
  return act;
}

void GroupEngine::refresh_rates() {
  working_ = mode_ == Mode::evolution ? developed_rates(asked_, state_) : asked_.rates;
  apply_theories(working_, state_);
  apply_inclinations(working_, state_);
  turns_.set_rates(working_, state_);
  load_scales_ = limit_load(working_, state_);
  for (Motivation& motivation : motivations_) motivation.set_rates(working_, state_);
  are_rates_stale_ = false;
  ++rates_revision_;
}

void GroupEngine::admit_and_dismiss() {
  const std::vector<Event>& events = state_.group->events;
  bool has_changed = false;
  for (; next_move_ < events.size() && events[next_move_].at <= now_; ++next_move_) {
    const Event& event = events[next_move_];
    if (event.kind == EventKind::act) continue;
    release(event.member.index);
    state_.set_present(event.member.index, event.kind == EventKind::join);
    has_changed = true;
  }
  if (!has_changed) return;
  asked_ = asked_rates(state_);
  settle_group_stage(state_);
  are_rates_stale_ = true;
}

void GroupEngine::start_supplied_acts() {
  const std::vector<Event>& events = state_.group->events;
  for (; next_supplied_ < events.size() && events[next_supplied_].at <= now_; ++next_supplied_) {
    if (events[next_supplied_].kind == EventKind::act) supply(events[next_supplied_]);
  }
}

void GroupEngine::supply(const Event& act) {
  const std::size_t from = act.member.index;
  const std::size_t to = act.receiver ? act.receiver->index : working_.everyone();
  if (from == to || !state_.is_present(from)) return;
  if (act.receiver ? !state_.is_present(to) : state_.present.size() < 2) return;
  for (const std::size_t member : state_.present) {
    if (member == from || member == to || !act.receiver) release(member);
  }
  Encounter& encounter = begin(from, to, act.category);
  encounter.is_supplied = true;
  encounter.act.success = act.success.value_or(encounter.act.success);
}

void GroupEngine::negotiate() {
  const GroupParameters& parameters = state_.parameters();
  proposals_.clear();
  for (const std::size_t from : state_.present) {
    if (engaged_[from] != nullptr) continue;
    for (const std::size_t to : motivations_[from].receivers()) {
      const auto [category, energy] =
          motivations_[from].strongest_toward(to, head_start(from, to) * parameters.threshold);
      if (energy > parameters.threshold) proposals_.push_back({energy, from, to, category});
    }
  }
  std::ranges::sort(proposals_, {},
                    [](const Proposal& each) { return std::tuple(-each.energy, each.from, each.to); });
  for (const Proposal& proposal : proposals_) {
    if (engaged_[proposal.from] != nullptr || !clear_the_way(proposal)) continue;
    Motivation& motivation = motivations_[proposal.from];
    Encounter& encounter = begin(proposal.from, proposal.to, proposal.category);
    encounter.proactive = motivation.proactive(proposal.to, proposal.category);
    encounter.reactive = motivation.reactive(proposal.to, proposal.category);
    encounter.head_start = proposal.energy - encounter.proactive - encounter.reactive;
    motivation.pay_for(proposal.to, proposal.category);
  }
}

void GroupEngine::give_out_floor() {
  if (std::ranges::any_of(engaged_, [](const Encounter* each) { return each != nullptr; })) return;
  const std::optional<TurnTaking::Turn> turn =
      turns_.next(working_, state_, motivations_, std::bind_front(&GroupEngine::can_address, this));
  if (!turn) return;
  motivations_[turn->from].pay_for(turn->to, turn->category);
  begin(turn->from, turn->to, turn->category).reason = turn->reason;
}

bool GroupEngine::can_address(std::size_t from, std::size_t to) const {
  if (to == working_.everyone())
    return audience_of(from).size() >= std::min<std::size_t>(2, state_.present.size() - 1);
  return contact_between(state_, from, to) > 0 &&
         (state_.bodies == nullptr || state_.bodies->can_address(from, to));
}

double GroupEngine::head_start(std::size_t from, std::size_t to) const {
  const GroupParameters& parameters = state_.parameters();
  if (mode_ == Mode::control || to == working_.everyone()) return 0;
  if (state_.bodies != nullptr && state_.bodies->are_together(from, to)) return parameters.company;
  return state_.given_distance(from, to).value_or(parameters.social_range) < parameters.social_range
             ? parameters.nearness
             : 0;
}

/// Whether the receivers are free, or can be made so.
bool GroupEngine::clear_the_way(const Proposal& proposal) {
  if (!can_address(proposal.from, proposal.to)) return false;
  if (proposal.to == working_.everyone()) return true;
  const Bodies* bodies = state_.bodies;
  Encounter* busy = engaged_[proposal.to];
  if (busy == nullptr) return true;
  if (!busy->act.receiver || busy->is_supplied || busy->act.start == now_) return false;
  if (bodies != nullptr && !bodies->are_together(proposal.from, proposal.to)) return false;
  const std::size_t partner =
      busy->hearers.front() == proposal.to ? busy->act.initiator.index : busy->hearers.front();
  const double chance = state_.parameters().interruption *
                        (authority_of(state_.member(proposal.from)) - authority_of(state_.member(partner)));
  // The draw is looked up by the act, so asking again at every step gives no second chance.
  if (streams_[proposal.from].interruption.uniform(busy->serial) >= chance) return false;
  interrupt(*busy);
  return true;
}

std::vector<std::size_t> GroupEngine::audience_of(std::size_t from) const {
  std::vector<std::size_t> free;
  std::ranges::copy_if(state_.present, std::back_inserter(free),
                       [&](std::size_t member) { return member != from && engaged_[member] == nullptr; });
  return state_.bodies != nullptr ? state_.bodies->audience(from, std::move(free)) : free;
}

GroupEngine::Encounter& GroupEngine::begin(std::size_t from, std::size_t to, Category category) {
  const GroupParameters& parameters = state_.parameters();
  Encounter& encounter = encounters_.emplace_back();
  encounter.serial = begun_++;
  encounter.is_performed = state_.bodies == nullptr;
  const double luck = 2 * static_cast<double>(streams_[from].success.uniform(encounter.serial)) - 1;
  encounter.act = {
      .start = now_,
      .end = state_.bodies != nullptr ? Time::max() : now_ + from_seconds(parameters.act_length),
      .initiator = member_id(from),
      .category = category,
      .success = std::clamp(
          mean_success(state_, from, to, category, mode_) + luck * parameters.success_spread, 0.0, 1.0)};
  engaged_[from] = &encounter;
  if (to == working_.everyone()) {
    encounter.hearers = audience_of(from);
    encounter.act.success *=
        static_cast<double>(encounter.hearers.size()) / static_cast<double>(state_.present.size() - 1);
  } else {
    encounter.act.receiver = member_id(to);
    encounter.hearers = {to};
  }
  for (const std::size_t hearer : encounter.hearers) engaged_[hearer] = &encounter;
  return encounter;
}

/// Takes a member out of whatever it is doing. An act toward the group goes on without one hearer.
void GroupEngine::release(std::size_t member) {
  Encounter* encounter = engaged_[member];
  if (encounter == nullptr) return;
  if (encounter->is_supplied || encounter->act.end <= now_) {
    end(*encounter);
  } else if (encounter->act.initiator.index == member || encounter->hearers.size() <= 1) {
    interrupt(*encounter);
  } else {
    std::erase(encounter->hearers, member);
    engaged_[member] = nullptr;
  }
}

void GroupEngine::interrupt(Encounter& encounter) {
  encounter.act.interrupted = true;
  encounter.act.success *= state_.parameters().interrupted_success;
  end(encounter);
}

void GroupEngine::end(Encounter& encounter) {
  encounter.has_ended = true;
  encounter.act.end = now_;
  engaged_[encounter.act.initiator.index] = nullptr;
  for (const std::size_t hearer : encounter.hearers) {
    engaged_[hearer] = nullptr;
    if (encounter.is_performed)
      take_effect(encounter.act, hearer, encounter.is_supplied && state_.bodies != nullptr);
  }
  if (encounter.is_performed) turns_.note(encounter.act);
}

void GroupEngine::take_effect(const Act& act, std::size_t receiver, bool is_pointed) {
  const GroupModel& model = *state_.model;
  const std::size_t initiator = act.initiator.index;
  if (is_pointed && mode_ != Mode::control) {
    impress(state_, act, receiver);
    asked_ = asked_rates(state_);
    are_rates_stale_ = true;
  }
  if (mode_ != Mode::control) {
    const auto regulation = [&](std::size_t member) {
      return model.theories[Theory::reactive_attention] ? self_regulation(state_, member) : 1;
    };
    motivations_[receiver].react(reaction_to(act, &Reaction::receiver, model, regulation(receiver)),
                                 initiator);
    motivations_[initiator].react(reaction_to(act, &Reaction::initiator, model, regulation(initiator)),
                                  receiver);
    motivations_[receiver].take_in_atmosphere(area_of(act.category));
  }
  // Where acts are spoken, nobody agrees with an agreement, or goes on with small talk after an insult.
  for (const Category category : all_categories) {
    if (state_.bodies == nullptr) break;
    const bool is_insult = is_pointed && act.category == Category::show_antagonism;
    if (is_insult ? area_of(category) == Area::negative
                  : act.category != Category::agree || category != Category::agree)
      continue;
    motivations_[receiver].drop(initiator, category);
    motivations_[initiator].drop(receiver, category);
  }
  if (model.theories[Theory::congruity]) restore_congruity(state_, act, receiver);
  if (mode_ != Mode::evolution) return;
  develop(state_, act, receiver);
  const auto look_for_stages = [&](std::size_t from, std::size_t to) {
    are_rates_stale_ |= enter_stages(state_.bonds(from, to), model);
  };
  look_for_stages(initiator, receiver);
  look_for_stages(receiver, initiator);
  for (Bond* bond : {&state_.bonds(initiator, receiver), &state_.bonds(receiver, initiator)})
    has_rift_changed_ |= follow_decline(*bond, area_of(act.category), model);
  are_rates_stale_ |= has_rift_changed_;
  if (!model.theories[Theory::congruity]) return;
  for (const std::size_t witness : state_.present) {
    look_for_stages(witness, initiator);
    look_for_stages(witness, receiver);
  }
}

}  // namespace troupe::social
