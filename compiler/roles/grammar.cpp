#include <RolesLexer.h>
#include <RolesParser.h>

#include "compiler/roles/role_draft.h"
#include "compiler/rule_text/line_parsing.h"

namespace troupe::roles {
namespace {

constexpr std::string_view conditions_hint =
    "CONDITION, such as: I see Someone; Someone is a customer; Someone is within 2m; "
    "Someone says \"no\"; Someone's honesty is above 0.5; it is after 9:00; I have waited 5s";

constexpr auto forms = std::to_array<rule_text::Form>({
    {"import", "\"FILE.roles\""},
    {"role", "NAME [is a PARENT and a PARENT]"},
    {"sequence", "NAME"},
    {"behaviour", "NAME [once | every 10s]"},
    {"behavior", "NAME [once | every 10s]"},
    {"rule", "NAME [once | every 10s]"},
    {"norm", "NAME [once | every 10s]"},
    {"type", "NAME"},
    {"values", "VALUE 0.8, VALUE 0.3"},
    {"goes", "with ROLE [by 2]"},
    {"stronger", "at PLACE [within 2m] [by 1]"},
    {"stronger", "from 9:00 to 17:00 [by 1]"},
    {"stronger", "at random by 0.5"},
    {"sees", "6m [within 120 degrees]"},
    {"refuses", "below 0.2"},
    {"remembers", "individuals"},
    {"forgets", "individuals"},
    {"knows", "FACT, in words alone"},
    {"includes", "NAME, NAME"},
    {"scores", "VALUE 0.8, VALUE -0.3"},
    {"when", conditions_hint},
    {"unless", conditions_hint},
    {"must", "BEHAVIOUR"},
    {"never", "BEHAVIOUR"},
    {"remember", "FACT, in words alone"},
    {"forget", "FACT, in words alone"},
    {"raise", "Someone's VALUE by 0.2"},
    {"lower", "Someone's VALUE by 0.2"},
    {"say", "\"TEXT\" [to Someone]"},
    {"gesture", "NAME [with left | right | both]"},
    {"posture", "NAME [for 5s]"},
    {"show", "EXPRESSION [0.7] [for 3s]"},
    {"mood", "EXPRESSION [0.7]"},
    {"walk", "to TARGET [sadly | briskly | slowly]"},
    {"run", "to TARGET"},
    {"turn", "to TARGET"},
    {"point", "at TARGET [for 2s]"},
    {"look", "at TARGET [for 2s]"},
    {"sit", "[on SEAT]"},
    {"kneel", "by itself"},
    {"lie", "down [on BED]"},
    {"stand", "by itself"},
    {"jump", "by itself"},
    {"relax", "by itself"},
    {"wait", "2s"},
    {"shake", "hands with Someone"},
    {"high", "five Someone"},
    {"touch", "Someone"},
    {"hug", "Someone"},
    {"give", "PROP to Someone"},
    {"take", "PROP"},
    {"put", "PROP [down | on TABLE]"},
    {"use", "PROP [for 5s]"},
    {"open", "PROP"},
    {"close", "PROP"},
    {"enter", "[from PLACE] [to TARGET]"},
    {"leave", "[by PLACE]"},
    {"play", "\"FILE.aml\" [for Someone]"},
    {"act", "CATEGORY [to Someone]"},
    {"tell", "Someone FACT"},
    {"do", "SEQUENCE"},
});

constexpr auto slips = std::to_array<rule_text::Slip>({
    {"if", "", "a condition begins with 'when'"},
    {"go", "", "write: walk to TARGET"},
    {"pick", "", "write: take PROP"},
    {"exit", "", "write: leave"},
    {"must", "not", "write: never BEHAVIOUR"},
    {"then", "", "'then' goes before remember, forget, raise or lower; actions follow each other without it"},
    {"unless", "and", "write an 'unless' line for each condition"},
    {"", "or", "write a behaviour for each case, and give them the same name"},
    {"", "pm", "times of day run from 0:00 to 24:00"},
    {"", "cm", "lengths are in metres"},
    {"", "the", "a name is one word, without 'the'"},
});

constexpr std::array<std::string_view, 2> prefixes = {"meanwhile", "then"};

}  // namespace

const rule_text::Language language = {".roles", forms, prefixes,
                                      rule_text::parse_line<RolesLexer, RolesParser>, slips};

}  // namespace troupe::roles
