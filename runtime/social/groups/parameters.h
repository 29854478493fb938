#pragma once

#include <array>

namespace troupe::social {

/// The numbers of the group model. stdlib/groups/default.siml gives each a value, and says what it does.
struct GroupParameters {
  double step = 1;         ///< Seconds.
  double act_length = 10;  ///< Seconds.
  double busy_share = 0;
  double hierarchy = 1;
  double hierarchy_width = 1;
  double trait_strength = 0;
  double load_limit = 1;
  double success_spread = 0;

  double threshold = 1;
  double noise = 0;
  double absolute_noise = 0;
  double noise_interval = 60;  ///< Seconds.
  double reactivity = 0;
  double general_weight = 0;
  double reactive_decay = 0;  ///< Each second.
  double adaptation = 0;
  double atmosphere = 0;
  double energy_cap = 3;
  double energy_debt = 4;
  double nearness = 0;
  double company = 0;
  double interruption = 0;
  double interrupted_success = 0;
  double warm_up = 0;  ///< Acts for each cell.
  double going_on = 0.55;
  bool one_floor = false;
  bool pay_by_share = true;
  bool weigh_failure = true;
  bool keep_inhibition = true;

  double pace = 0;
  double liking_gain = 0;
  double familiarity_gain = 0;
  double trust_gain = 0;
  double decay_partners = 1;
  double liking_decay = 0;  ///< Each second, as are the next two.
  double familiarity_decay = 0;
  double trust_decay = 0;
  double stage_feedback = 0;
  double success_feedback = 0;
  double group_feedback = 0;
  double fall_back = 0;
  double impression = 0.7;
  bool coming_apart = false;

  double social_range = 3.6;  ///< Metres.
  double usual_distance = 1;  ///< Metres.
  double proactivity_strength = 0;
  double congruity_rate = 0;
  double impact_level = 1;
  double impact_on_activity = 0;
  double impact_on_tasks = 0;
  double attention_level = 0;
  double attention_strength = 0;
};

/// Names a parameter in SIML and in a compiled program.
struct NumberParameter {
  const char* name;
  double GroupParameters::*field;
  double lowest;
  double highest;
};

inline constexpr std::array<NumberParameter, 47> number_parameters = {{
    {"Step", &GroupParameters::step, 0.01, 60},
    {"ActLength", &GroupParameters::act_length, 0.1, 3600},
    {"BusyShare", &GroupParameters::busy_share, 0, 1},
    {"Hierarchy", &GroupParameters::hierarchy, 1, 10},
    {"HierarchyWidth", &GroupParameters::hierarchy_width, 0.001, 100},
    {"TraitStrength", &GroupParameters::trait_strength, 0, 1},
    {"LoadLimit", &GroupParameters::load_limit, 0.001, 1e6},
    {"SuccessSpread", &GroupParameters::success_spread, 0, 1},
    {"Threshold", &GroupParameters::threshold, 0.001, 100},
    {"Noise", &GroupParameters::noise, 0, 1},
    {"AbsoluteNoise", &GroupParameters::absolute_noise, 0, 1},
    {"NoiseInterval", &GroupParameters::noise_interval, 0.1, 3600},
    {"Reactivity", &GroupParameters::reactivity, 0, 100},
    {"GeneralWeight", &GroupParameters::general_weight, 0, 100},
    {"ReactiveDecay", &GroupParameters::reactive_decay, 0, 100},
    {"Adaptation", &GroupParameters::adaptation, 0, 1},
    {"Atmosphere", &GroupParameters::atmosphere, 0, 100},
    {"EnergyCap", &GroupParameters::energy_cap, 1.5, 1e6},
    {"EnergyDebt", &GroupParameters::energy_debt, 1.5, 1e6},
    {"Nearness", &GroupParameters::nearness, 0, 1},
    {"Company", &GroupParameters::company, 0, 1},
    {"Interruption", &GroupParameters::interruption, 0, 1},
    {"InterruptedSuccess", &GroupParameters::interrupted_success, 0, 1},
    {"WarmUp", &GroupParameters::warm_up, 0, 100},
    {"GoingOn", &GroupParameters::going_on, 0, 1},
    {"Pace", &GroupParameters::pace, 0, 1},
    {"LikingGain", &GroupParameters::liking_gain, 0, 1},
    {"FamiliarityGain", &GroupParameters::familiarity_gain, 0, 1},
    {"TrustGain", &GroupParameters::trust_gain, 0, 1},
    {"DecayPartners", &GroupParameters::decay_partners, 0, 100},
    {"LikingDecay", &GroupParameters::liking_decay, 0, 1},
    {"FamiliarityDecay", &GroupParameters::familiarity_decay, 0, 1},
    {"TrustDecay", &GroupParameters::trust_decay, 0, 1},
    {"StageFeedback", &GroupParameters::stage_feedback, 0, 100},
    {"SuccessFeedback", &GroupParameters::success_feedback, 0, 1},
    {"GroupFeedback", &GroupParameters::group_feedback, 0, 100},
    {"FallBack", &GroupParameters::fall_back, 0, 1},
    {"Impression", &GroupParameters::impression, 0, 1},
    {"SocialRange", &GroupParameters::social_range, 0.001, 100},
    {"UsualDistance", &GroupParameters::usual_distance, 0, 100},
    {"ProactivityStrength", &GroupParameters::proactivity_strength, 0, 1},
    {"CongruityRate", &GroupParameters::congruity_rate, 0, 1},
    {"ImpactLevel", &GroupParameters::impact_level, 0.001, 100},
    {"ImpactOnActivity", &GroupParameters::impact_on_activity, 0, 1},
    {"ImpactOnTasks", &GroupParameters::impact_on_tasks, 0, 1},
    {"AttentionLevel", &GroupParameters::attention_level, 0, 1},
    {"AttentionStrength", &GroupParameters::attention_strength, 0, 100},
}};

struct SwitchParameter {
  const char* name;
  bool GroupParameters::*field;
};

inline constexpr std::array<SwitchParameter, 5> switch_parameters = {{
    {"OneFloor", &GroupParameters::one_floor},
    {"ComingApart", &GroupParameters::coming_apart},
    {"PayByShare", &GroupParameters::pay_by_share},
    {"WeighFailure", &GroupParameters::weigh_failure},
    {"KeepInhibition", &GroupParameters::keep_inhibition},
}};

}  // namespace troupe::social
