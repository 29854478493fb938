#include "compiler/source/catalogue.h"

#include "runtime/base/text.h"

namespace troupe {
namespace {

using enum Severity;

constexpr EnumArray<Code, CodeInfo, code_count> catalogue = {{{
    {"unreadable-file", error, "A file exists but cannot be read, or is larger than its limit."},
    {"missing-file", error, "A file that the script names is in none of the places searched."},
    {"outside-root", error, "A path leads outside the folder that the script is kept to."},
    {"unwritten-output", warning, "A compiled program names an output that it may not write."},
    {"file-name-case", warning, "A file was found under a name that differs only in letter case."},
    {"library-fallback", warning, "A file is missing, and the library entry of the same stem is used."},
    {"malformed-file", error, "A clip, expression, timing file, recording or compiled program is not valid."},
    {"unknown-language", error, "The file is of no kind that Troupe reads in that place."},
    {"limit-exceeded", error, "The input is past one of Troupe's limits."},
    {"bad-character", error, "The text is not valid in its encoding, or holds a character that XML forbids."},
    {"code-fence", warning, "A Markdown code fence surrounds the document."},
    {"xml-syntax", error, "The text is not well-formed XML."},
    {"curly-quotes", error, "An attribute's value is in curly quotes."},
    {"bad-end-tag", error, "An end tag is misspelt, lacks its slash, or closes nothing."},
    {"unclosed-element", error, "An element has no end tag."},
    {"bare-ampersand", error, "An `&` starts no known character reference."},
    {"entity-declaration", error, "The DOCTYPE declares entities, which are refused."},
    {"unknown-element", error, "An element is misspelt, or does not belong where it stands."},
    {"unknown-attribute", error, "An attribute is misspelt, or does not belong to its element."},
    {"missing-element", error, "A required child element is absent."},
    {"missing-attribute", error, "A required attribute is absent."},
    {"duplicate-element", error, "An element that may appear once appears again."},
    {"unexpected-text", error, "Text stands in an element that holds none."},
    {"bad-value", error, "A value is not of the kind, or not in the range, that its place takes."},
    {"decimal-comma", warning, "A number is written with a decimal comma."},
    {"unlikely-value", warning, "A value seems to be meant in another unit."},
    {"schema-violation", error, "The schema refuses a value for a reason that no other code covers."},
    {"conflicting-values", error, "Two things are given of which only one can hold."},
    {"unset-parameter", error, "A `${name}` has no `-D` and no `<Param>` default."},
    {"unused-define", warning, "A `-D` names no parameter that the script uses."},
    {"bad-time", error, "A time or a time expression cannot be read."},
    {"ambiguous-time", error, "A time with two colons lacks three digits in its last field."},
    {"bad-mask", error, "A mask has the wrong length or names no part of the body."},
    {"unknown-gesture", error, "No file or library entry has that gesture's name."},
    {"unknown-expression", error, "No file or library entry has that expression's name."},
    {"unknown-target", error, "A target names nothing that is on the stage."},
    {"unknown-voice", error, "No voice has that name or speaks that language."},
    {"unspeakable-text", error, "The voice cannot speak the text."},
    {"speech-failed", error, "The speech synthesiser could not be run."},
    {"tags-in-plain-text", warning, "Text declared as plain holds tags."},
    {"unknown-phone", warning, "A phone in a timing file has no viseme."},
    {"recording-mismatch", warning, "A recording does not fit its timings or its text."},
    {"clip-dialect", warning, "A clip's dialect is a guess, or gives joints that bend backward."},
    {"clip-frame-count", warning, "A clip's header counts other frames than it holds."},
    {"clip-content", warning, "A clip holds values that cannot be played as they are."},
    {"unusable-rig", error, "An avatar or a clip has no skeleton that Troupe can take for a person's."},
    {"avatar-content", warning, "Part of an avatar, a set or a prop cannot be shown as it was made."},
    {"assumed-fit", warning,
     "A set or a prop is not in metres, upright and on the floor, so Troupe has fitted it."},
    {"still-lips", warning, "An avatar speaks, but has no shapes that move its mouth."},
    {"duplicate-id", error, "Two cues, actors, marks, agents, members or roles share an id or a name."},
    {"unknown-id", error, "A time refers to an id that no cue has."},
    {"unknown-point", error, "A time refers to a point, mark or word that the cue lacks."},
    {"timing-cycle", error, "Cues wait for each other in a circle."},
    {"timing-unsettled", error, "Start times and the lengths of travel keep changing each other."},
    {"negative-start", error, "A cue would start before time zero."},
    {"overlapping-speech", error, "One actor would say two things at once."},
    {"travel-conflict", error, "Two walks or turns of equal priority overlap."},
    {"already-there", warning, "A walk, turn, sit or stand has nothing to do."},
    {"hidden-cue", warning, "A cue can never be seen."},
    {"cut-cue", warning, "`Settings/Duration`, or the turn of a point or gaze, cuts a cue short."},
    {"unknown-actor", error, "A name is not that of an actor of the scene."},
    {"unknown-place", error, "A set, a place, a seat or a prop does not exist."},
    {"bad-placing", error, "Actors cannot stand or sit as the scene asks."},
    {"no-way", error, "No way leads to where an actor must go."},
    {"blocked-path", warning, "A written place or path lies in furniture or in another actor."},
    {"bad-touch", error, "A touch cannot be made."},
    {"bad-handling", error, "A prop cannot be taken, put down, opened or used as it is written."},
    {"not-present", error, "An actor does something before entering, or after leaving."},
    {"bad-formula", error, "A formula in a set or a design has no value."},
    {"cut-speech", error, "A scene's duration cuts a speech."},
    {"unseen-shot", warning, "A shot is never seen, or cannot show its subject."},
    {"facing-away", warning, "A line is said with the back to all who are addressed."},
    {"bml-dialect", warning, "A file is in a dialect or a draft of BML."},
    {"unsupported-behaviour", warning, "A BML behaviour or attribute is not performed as written."},
    {"dropped-behaviour", warning, "A BML behaviour or constraint cannot be met, and is left out."},
    {"timing-conflict", error, "Required times cannot all be met."},
    {"empty-mask", warning, "A mask selects nothing that its cue moves."},
    {"unused-id", warning, "Nothing refers to an id or a mark."},
    {"unused-parameter", warning, "No value holds a parameter that `<Param>` declares."},
    {"bad-allowance", warning, "A `troupe allow` comment names no warning, or silences nothing."},
    {"stage-direction", warning, "A stage direction such as `(laughs)` would be spoken aloud."},
    {"wrong-language", warning, "Text seems to be in another language than that of its voice."},
    {"unspoken-sign", warning, "A sign in a text has no reading in its language, and is left out."},
    {"unknown-role", error, "No role of that name is declared or built in."},
    {"unknown-member", error, "An event or a scene names a group or an agent that does not exist."},
    {"no-partner", warning, "A relationship or an actor has nobody in the group to be with."},
    {"impossible-rates", warning, "A member's rates ask for more acts than there is time for."},
    {"bad-event", error, "Someone joins, leaves or acts at a time when they cannot."},
    {"rule-syntax", error, "A line of a `.roles` or `.demeanour` file cannot be read, or is out of place."},
    {"unknown-name", error, "A rule uses a name that nothing declares."},
    {"rule-cycle", error, "Roles, sequences or terms are made of each other in a circle."},
    {"unbound-variable", error, "No `when` line says who or what a variable is."},
    {"never-fires", warning, "A behaviour or a norm can never apply."},
    {"norm-conflict", error, "One norm forbids all that another obliges."},
    {"rule-loop", error, "Rules set each other off without end."},
    {"failed-action", warning, "An actor chooses a behaviour, and cannot carry it out."},
    {"type-mismatch", error, "A number stands where a choice is needed, or the other way round."},
    {"long-silence", warning, "Actions leave a long silence that nothing asks for."},
    {"unperformed-direction", warning, "A direction of a screenplay is left out, in whole or in part."},
    {"unknown-setting", warning, "A scene heading names a place that no set stands for."},
}}};

}  // namespace

const CodeInfo& info_of(Code code) { return catalogue[code]; }

std::optional<Code> code_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const Code code : all_codes) {
    if (catalogue[code].name == wanted) return code;
  }
  return std::nullopt;
}

}  // namespace troupe
