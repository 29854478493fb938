#include "runtime/social/groups/motivation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::social {
namespace {

std::int64_t cell_number(std::size_t receiver, Category category) {
  return static_cast<std::int64_t>(receiver * category_count + index_of(category));
}

}  // namespace

Motivation::Motivation(const GroupState& state, std::size_t member, std::uint64_t seed)
    : parameters_(&state.parameters()),
      member_(member),
      start_(seed, std::to_string(state.member(member).number), "first energy"),
      noise_(seed, std::to_string(state.member(member).number), "energy noise"),
      cells_(state.size() + 1) {}

void Motivation::set_rates(const RateTable& rates, const GroupState& state) {
  receivers_.clear();
  if (state.is_present(member_) && !state.member(member_).is_outside && state.present.size() > 1) {
    receivers_ = state.present;
    std::erase(receivers_, member_);
    receivers_.push_back(rates.everyone());
  }
  area_rates_.fill(0);
  for (const std::size_t receiver : receivers_) {
    Cells& cells = cells_[receiver];
    const bool is_new = !std::exchange(cells.has_begun, true);
    cells.rate = rates(member_, receiver);
    for (const Category category : all_categories) {
      area_rates_[area_of(category)] += cells.rate[category];
      if (is_new && cells.rate[category] > 0)
        cells.proactive[category] = parameters_->threshold * start_.uniform(cell_number(receiver, category));
    }
  }
  const double total = std::accumulate(area_rates_.begin(), area_rates_.end(), 0.0);
  double received = 0;
  for (const std::size_t other : state.present) {
    for (const std::size_t to : {member_, rates.everyone()}) {
      if (other != member_)
        received += std::accumulate(rates(other, to).begin(), rates(other, to).end(), 0.0);
    }
  }
  openness_ = received > total ? total / received : 1;
  for (const std::size_t receiver : receivers_) {
    Cells& cells = cells_[receiver];
    const double even =
        receiver == rates.everyone() ? 0 : 1 / static_cast<double>(category_count * (receivers_.size() - 1));
    for (const Category category : all_categories)
      cells.share[category] = !parameters_->pay_by_share ? even
                              : total > 0                ? cells.rate[category] / total
                                                         : 0;
  }
  draw_noise(interval_);
}

void Motivation::draw_noise(std::int64_t interval) {
  interval_ = interval;
  const std::int64_t first = interval * cell_number(cells_.size(), all_categories.front());
  const double per_step = parameters_->threshold * parameters_->step / rate_period;
  for (const std::size_t receiver : receivers_) {
    Cells& cells = cells_[receiver];
    for (const Category category : all_categories) {
      const double swing =
          2 * static_cast<double>(noise_.uniform(first + cell_number(receiver, category))) - 1;
      const double rate = cells.rate[category];
      cells.gain[category] =
          per_step * (rate + swing * (rate * parameters_->noise + parameters_->absolute_noise));
    }
  }
}

void Motivation::accumulate() {
  for (const std::size_t receiver : receivers_) {
    Cells& cells = cells_[receiver];
    for (std::size_t i = 0; i < category_count; ++i) cells.proactive[i] += cells.gain[i];
  }
  if (!is_reacting_) return;
  const double most = parameters_->reactive_decay * parameters_->step;
  PerCategory<double> faded{};
  PerCategory<double> left{};
  for (const std::size_t receiver : receivers_) {
    PerCategory<double>& reactive = cells_[receiver].reactive;
    for (std::size_t i = 0; i < category_count; ++i) {
      const double part = std::min(most, std::max(-most, reactive[i]));
      reactive[i] -= part;
      faded[i] += part;
      left[i] += std::abs(reactive[i]);
    }
  }
  spread(std::accumulate(faded.begin(), faded.end(), 0.0));
  is_reacting_ = std::ranges::max(left) > 0;
}

void Motivation::spread(double energy) {
  for (const std::size_t receiver : receivers_) {
    Cells& cells = cells_[receiver];
    for (std::size_t i = 0; i < category_count; ++i) cells.proactive[i] += cells.share[i] * energy;
  }
}

void Motivation::react(const Impulse& impulse, std::size_t partner) {
  const double most = parameters_->energy_cap * parameters_->threshold;
  double gained = 0;
  for (const std::size_t receiver : receivers_) {
    if (receiver + 1 == cells_.size()) continue;
    for (const Category category : all_categories) {
      double& reactive = cells_[receiver].reactive[category];
      const double amount =
          impulse.toward_everyone[category] + (receiver == partner ? impulse.toward_partner[category] : 0);
      const double before = std::exchange(reactive, std::clamp(reactive + amount, -most, most));
      gained += reactive - before;
    }
  }
  spread(-gained);
  is_reacting_ = true;
}

void Motivation::take_in_atmosphere(Area area) {
  if (area_rates_[area] == 0) return;
  const double energy = parameters_->atmosphere * parameters_->threshold * openness_;
  for (const std::size_t receiver : receivers_) {
    Cells& cells = cells_[receiver];
    for (const Category category : all_categories) {
      if (area_of(category) == area)
        cells.proactive[category] += energy * (cells.rate[category] / area_rates_[area]);
    }
  }
  spread(-energy);
}

void Motivation::drop(std::size_t receiver, Category category) {
  for (PerCategory<double>* energy : {&cells_[receiver].proactive, &cells_[receiver].reactive})
    (*energy)[category] = std::min((*energy)[category], 0.0);
}

void Motivation::take_energy_of(const Motivation& other) { cells_ = other.cells_; }

void Motivation::calm() {
  double energy = 0;
  for (Cells& cells : cells_) {
    for (double& reactive : cells.reactive) energy += std::exchange(reactive, 0);
  }
  spread(energy);
}

void Motivation::cap() {
  const double lowest = -parameters_->energy_debt * parameters_->threshold;
  const double highest = parameters_->energy_cap * parameters_->threshold;
  for (const std::size_t receiver : receivers_) {
    for (double& energy : cells_[receiver].proactive) energy = std::min(highest, std::max(lowest, energy));
  }
}

Motivation::Urge Motivation::strongest_toward(std::size_t receiver, double head_start) const {
  const Cells& cells = cells_[receiver];
  const double lead = head_start > 0 ? head_start / (std::ranges::max(cells.rate) + 1e-12) : 0;
  Urge strongest{all_categories.front(), -HUGE_VAL};
  for (const Category category : all_categories) {
    const double energy = cells.proactive[category] + cells.reactive[category] + lead * cells.rate[category];
    if (energy > strongest.energy) strongest = {category, energy};
  }
  return strongest;
}

void Motivation::pay_for(std::size_t receiver, Category category) {
  double& reactive = cells_[receiver].reactive[category];
  const double available = parameters_->keep_inhibition ? std::max(reactive, 0.0) : reactive;
  const double taken = std::min(parameters_->adaptation * parameters_->threshold, available);
  reactive -= taken;
  cells_[receiver].proactive[category] -= parameters_->threshold - taken;
}

}  // namespace troupe::social
