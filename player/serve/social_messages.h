#pragma once

#include "player/serve/messages.h"

/// What the server says of groups and attitudes.
namespace troupe::live {

inline constexpr std::array<std::pair<const char*, double social::Bond::*>, 4> bond_fields = {
    {{"liking", &social::Bond::liking},
     {"familiarity", &social::Bond::familiarity},
     {"trust", &social::Bond::trust},
     {"commitment", &social::Bond::commitment}}};

inline constexpr std::array<std::pair<const char*, double social::Indicators::*>, 4> indicator_fields = {
    {{"cohesion", &social::Indicators::cohesion},
     {"familiarity", &social::Indicators::familiarity},
     {"trust", &social::Indicators::trust},
     {"performance", &social::Indicators::performance}}};

inline constexpr std::array<std::pair<const char*, social::Spread social::Indicators::*>, 3> spread_fields = {
    {{"status", &social::Indicators::status},
     {"power", &social::Indicators::power},
     {"prestige", &social::Indicators::prestige}}};

Json act_json(const NamedAct& named);

/// The fields that a member in `group` and the request `add` have in common.
Json newcomer_json(const group_command::AddMember& newcomer);

Json group_message(const GroupSnapshot& group, const Json& id = nullptr);

/// `dials` is null where no actor has a demeanour.
Json words_wanted_message(const gatherings::WordsWanted& wanted, const Program& program);
Json attitudes_message(const Dials* dials, const Program& program, const Json& id = nullptr);

}  // namespace troupe::live
