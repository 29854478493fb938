#include <DemeanourLexer.h>
#include <DemeanourParser.h>

#include "compiler/demeanour/network_draft.h"
#include "compiler/rule_text/line_parsing.h"

namespace troupe::demeanour {
namespace {

constexpr auto forms = std::to_array<rule_text::Form>({
    {"import", "\"FILE.demeanour\""},
    {"parameter", "NAME = 0.5 [, from -1 to 1]"},
    {"parameter", "NAME = yes | no"},
    {"parameter", "NAME = calm, one of calm, cross"},
    {"term", "NAME = a * b + 0.5 * their c [, from 0 to 1]; there are no brackets"},
    {"switch", "NAME on TERM: CHOICE gives SUM, otherwise SUM"},
    {"share", "TERM among NAME, NAME worth 0.5 [, every 6s]"},
    {"export", "TERM, TERM"},
    {"posture", "NAME [= SUM]"},
    {"gesture", "NAME [= SUM]"},
    {"face", "NAME [= SUM]"},
    {"gaze", "= SUM"},
    {"distance", "= SUM"},
    {"never", "together POSTURE, POSTURE"},
    {"command", "\":-)\""},
    {"adjective", "NAME"},
    {"profile", "NAME"},
    {"situation", "NAME"},
    {"with", "PERSON"},
    {"as", "ROLE"},
    {"in", "SITUATION"},
    {"is", "ADJECTIVE [0.5], ADJECTIVE"},
    {"set", "PARAMETER to VALUE"},
    {"raise", "PARAMETER by 0.3"},
    {"lower", "PARAMETER by 0.3"},
});

constexpr auto slips = std::to_array<rule_text::Slip>({
    {"show", "", "write: face EXPRESSION"},
    {"is", "very", "say how much with a number, as in: is shy 0.9"},
});

}  // namespace

const rule_text::Language language = {
    ".demeanour", forms, {}, rule_text::parse_line<DemeanourLexer, DemeanourParser>, slips};

}  // namespace troupe::demeanour
