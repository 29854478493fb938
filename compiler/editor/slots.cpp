#include "compiler/editor/slots.h"

#include "compiler/source/allowance_comments.h"
#include "runtime/base/text.h"
#include "runtime/program/direction.h"

namespace troupe::editor {
namespace {

constexpr std::string_view word_delimiters = " \t\r\n,\"'<>=";

/// The schemas know these values only as names or text.
struct NamedValue {
  std::string_view where;  ///< Any of `Element`, `Parent/Element`, `Element@attribute` and `@attribute`.
  std::array<NameKind, 3> kinds;
  std::string_view variety;
  std::string_view keywords;
};

/// The first that fits is taken.
const NamedValue* named_value(const Element& element, std::string_view attribute) {
  using enum NameKind;
  static constexpr NamedValue table[] = {
      {"GestureAction/Name PostureAction/Name gesture@name Gesture@name Posture@name", {listed}, "gestures"},
      {"ExpressionName emotion@name Line@emotion Face@expression Mood@name MoodAction/Name Actor@mood",
       {listed},
       "expressions"},
      {"@voice", {listed}, "voices"},
      {"Mask", {listed}, "masks"},
      {"Set@name Use@set", {listed}, "sets"},
      {"Prop@kind", {listed}, "props"},
      {"Actor@auto Figure@auto", {listed}, "dials", "all none"},
      {"StartTime@at TTS@at", {point}},
      {"@gap @At", {}},
      {"Group/Role", {listed}, "roles"},
      {"Model@preset", {listed}, "presets"},
      {"Theories", {listed}, "theories"},
      {"Rule@After @Acts", {listed}, "acts", "Any Positive Task Negative Statements Questions"},
      {"Import@file", {file}, ".cast .siml .sedml .roles .demeanour"},
      {"Actor@profile", {listed}, "profiles", "none"},
      {"Profile@Arrangements", {}, "", "H N V L C I"},
      {"Interaction/Type", {listed}, "acts", "Positive Task Negative Statements Questions"},
      {"SEDisplay/File", {listed}, "gestures"},
      {"Line@to", {actor}, "", "all"},
      {"@by Touch@to Give@to Pair@a Pair@b Script@actor AML@body_id AML@face_id Shot@on Shot@over "
       "Prop@in_hand Caption@on "
       "TouchAction/Target",
       {actor}},
      {"Actor@at Prop@at Prop@on Put@on PuttingAction/Target Enter@from Exit@to From LeavingAction/Target",
       {place, prop}},
      {"Actor@sit SittingAction/Target Sit@on Posture@on", {seat}},
      {"Show@on Prop @prop", {prop}},
      {"WalkingAction/Target Walk@to Enter@to locomotion@target Shot@look", {actor, prop, place}},
      {"Target gaze@at @target Turn@to Look@at Point@at", {actor, prop, place}, "", "camera"},
      {"gesture@lexeme", {lexeme}, "gesture"},
      {"head@lexeme", {lexeme}, "head"},
      {"pose@lexeme", {lexeme}, "pose"},
      {"@lexeme", {lexeme}, "face"},
      {"locomotion@manner", {}, "", "WALK RUN BRISK SAD"},
      {"Hand@palm Hand@fingers", {}, "", "up down in out forward back free"},
      {"Script@file @input_file", {file}, ".aml .afml .abml .bml .xml"},
      {"Scene@file", {file}, ".scene"},
      {"Music@file Sound@file", {file}, ".wav .flac .ogg .mp3"},
      {"@file @avatar", {file}, ".glb .gltf .vrm .fbx"},
      {"@bones", {file}, ".bones"},
      {"@image", {file}, ".png .jpg .jpeg .webp .pdf"},
      {"@audio AudioFile", {file}, ".wav .flac .ogg .mp3"},
      {"@timings SpeechTrack/FileName",
       {file},
       ".textgrid .lab .pho .vis .tsv .json .jsonl .marks .srt .vtt .fap"},
      {"FileName", {file}, ".bap .fba .bvh .glb .gltf .fbx"},
      {"File", {file}, ".ex"},
  };
  const std::string name(element.name);
  const std::string wide = attribute.empty() ? name : std::string("@").append(attribute);
  const std::string narrow =
      !attribute.empty() ? name + wide
                         : std::string(element.parent != nullptr ? element.parent->name : "") + '/' + name;
  for (const NamedValue& entry : table) {
    for (const std::string_view where : split_words(entry.where)) {
      if (where == narrow || where == wide) return &entry;
    }
  }
  return nullptr;
}

std::optional<Slot> parameter_slot(const Query& query) {
  const Cursor& cursor = query.cursor();
  const TextSpan word = word_around(query.text(), cursor.span, cursor.offset, " \t\r\n\"'<>${}");
  const std::string_view before = query.text({cursor.span.begin, word.begin});
  if (!before.ends_with("${") || before.ends_with("$${")) return std::nullopt;
  return Slot{word, {NameKind::parameter}};
}

/// In `ID.POINT + 1s`, or BML's `ID:POINT + 1`.
std::optional<Slot> time_slot(const Query& query, bool bml) {
  const Cursor& cursor = query.cursor();
  constexpr std::string_view delimiters = " \t\r\n\"'<>+.:";
  const TextSpan word = word_around(query.text(), cursor.span, cursor.offset, delimiters);
  const std::string_view before = query.text({cursor.span.begin, word.begin});
  if (trim(before).empty()) {
    Slot slot{word, {NameKind::cue}};
    const std::string_view element = cursor.element->name;
    if (element == "StartTime" || element == "TTS") slot.keywords = {"autoafter", "autosynch"};
    return slot;
  }
  if (!before.ends_with(bml ? ':' : '.')) return std::nullopt;
  const TextSpan id = word_around(query.text(), cursor.span, word.begin - 1, delimiters);
  if (id.begin == id.end) return std::nullopt;
  return Slot{.word = word, .kinds = {NameKind::point}, .qualifier = std::string(query.text(id))};
}

std::optional<Slot> value_slot(const Query& query) {
  const Cursor& cursor = query.cursor();
  const Typing typing = query.typing_of(cursor.element);
  if (typing.rule == nullptr) return std::nullopt;
  const std::string_view attribute = cursor.attribute != nullptr ? query.text(cursor.attribute->name) : "";
  const AttributeRule* declared = rule_named(typing.rule->attributes, attribute);
  if (attribute.empty() ? !typing.rule->value : declared == nullptr) return std::nullopt;
  Slot slot{word_around(query.text(), cursor.span, cursor.offset, word_delimiters)};
  slot.keywords = (declared != nullptr ? declared->value : *typing.rule->value).keywords;
  if (const NamedValue* named = named_value(*cursor.element, attribute)) {
    slot.kinds = named->kinds;
    slot.variety = named->variety;
    for (const std::string_view keyword : split_words(named->keywords)) slot.keywords.emplace_back(keyword);
    if (slot.kinds[0] != NameKind::file) return slot;
    // A file's name may hold spaces.
    slot.word = word_around(query.text(), cursor.span, cursor.offset, "\t\r\n/\\");
    while (slot.word.begin < cursor.offset && is_space(query.text()[slot.word.begin])) ++slot.word.begin;
    slot.qualifier = trim(query.text({cursor.span.begin, slot.word.begin}));
    return slot;
  }
  const std::string type = attribute.empty()
                               ? typing.declaration.type
                               : query.tools().notes().attribute(typing.declaration, attribute).type;
  if (type == "Start" || type == "StartSyntax" || type == "bml:ReferenceSyntax")
    return time_slot(query, is_in_bml(*cursor.element));
  return slot;
}

std::optional<Slot> allowance_slot(const Query& query) {
  const Cursor& cursor = query.cursor();
  const std::string_view comment = query.text(cursor.span);
  if (!comment.starts_with("<!--")) return std::nullopt;
  const TextSpan inside{cursor.span.begin + 4, cursor.span.end - (comment.ends_with("-->") ? 3 : 0)};
  if (!inside.touches(cursor.offset)) return std::nullopt;
  Slot slot{word_around(query.text(), inside, cursor.offset, word_delimiters)};
  const std::vector<std::string_view> before = split_words(query.text({inside.begin, slot.word.begin}));
  if (before.size() < 2 || before[0] != "troupe" || before[1] != "allow") return std::nullopt;
  slot.keywords = warning_names();
  return slot;
}

/// In `KIND KEY, KEY -> MOVE, face NAME`. A rule runs on past a line that ends in a comma or an arrow.
std::optional<Slot> rule_slot(const Query& query) {
  const TextBuffer& buffer = *query.document().buffer;
  const std::size_t offset = query.cursor().offset;
  std::size_t line = buffer.position_of(offset).line;
  Slot slot{word_around(query.text(), buffer.line(line), offset, " \t,>#")};
  std::string_view before = query.text({buffer.line(line).begin, slot.word.begin});
  if (before.find('#') != std::string_view::npos) return std::nullopt;
  const std::string_view last = trim(before.substr(before.find_last_of(",>") + 1));
  bool continued = false;
  bool in_moves = before.find("->") != std::string_view::npos;
  while (!in_moves && line-- > 0) {
    before = query.text(buffer.line(line));
    before = trim(before.substr(0, before.find('#')));
    if (!before.empty() && !before.ends_with(',') && !before.ends_with("->")) break;
    continued = continued || !before.empty();
    in_moves = before.find("->") != std::string_view::npos;
  }
  if (in_moves && (last.empty() || last == "face")) {
    slot.kinds = {NameKind::listed};
    slot.variety = last.empty() ? "gestures" : "expressions";
    if (last.empty()) slot.keywords = {"face"};
  } else if (in_moves) {
    slot.keywords = {"size=", "weight=", "repeats=", "aim="};
  } else if (!continued &&
             trim(query.text({buffer.line(buffer.position_of(offset).line).begin, slot.word.begin}))
                 .empty()) {
    slot.keywords.assign(occasion_names.begin(), occasion_names.end());
  }
  return slot;
}

}  // namespace

bool is_in_bml(const Element& element) {
  return element.name == "bml" || (element.parent != nullptr && is_in_bml(*element.parent));
}

std::optional<Slot> slot_at(const Query& query) {
  const Cursor::Spot spot = query.cursor().spot;
  if (query.language() == Language::rules) return rule_slot(query);
  if (spot == Cursor::Spot::aside) return allowance_slot(query);
  if (spot != Cursor::Spot::value && spot != Cursor::Spot::text) return std::nullopt;
  if (std::optional<Slot> parameter = parameter_slot(query)) return parameter;
  return value_slot(query);
}

}  // namespace troupe::editor
