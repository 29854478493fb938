#include "compiler/scene/direction_lowering.h"

#include <fmt/core.h>

#include "compiler/aml/aml_lowering.h"
#include "compiler/draft/faceless.h"
#include "compiler/scene/rule_table_reading.h"
#include "compiler/xml/listed_words.h"
#include "runtime/base/text.h"
#include "runtime/program/characters.h"
#include "runtime/stage/dialogue/wording.h"

namespace troupe {
namespace {

constexpr std::size_t most_table_bytes = std::size_t{1} << 20;
constexpr std::string_view tables_folder = "dialogue";

/// The shared table's, which is empty, and those of all that is said.
std::set<std::string> languages_spoken(const Draft& draft, const Characters* characters) {
  std::set<std::string> languages = {""};
  for (const Character& character : characters != nullptr ? characters->cast : std::vector<Character>()) {
    if (!character.voice.empty()) languages.insert(dialogue::language_of_voice(character.voice));
  }
  for (const DraftCue& drafted : draft.cues) {
    const auto* speech = std::get_if<SpeechAction>(&drafted.cue.action);
    if (speech != nullptr && speech->request)
      languages.insert(dialogue::language_of_voice(speech->request->voice));
  }
  return languages;
}

/// A gesture's own face would show against the author's, and past the dial for faces.
void strip_faces(Direction& direction, Library& library) {
  std::map<Id<Gesture>, Id<Gesture>> stripped;
  for (RuleTable& table : direction.tables) {
    for (DialogueRule& rule : table.rules) {
      for (RuleMove& move : rule.moves) {
        if (!move.gesture) continue;
        if (!stripped.contains(*move.gesture)) stripped[*move.gesture] = without_face(*move.gesture, library);
        move.gesture = stripped[*move.gesture];
      }
    }
  }
}

void read_dials(const XmlValue& value, Manner& manner, Diagnostics& diagnostics) {
  manner.dials.fill(0);
  for (const XmlValue& listed : listed_words(&value)) {
    const std::string word = lower_case(listed.text);
    const std::size_t sign = word.find('=');
    const Span& span = listed.span;
    const std::optional<Automatic> kind = find_name(automatic_names, word.substr(0, sign));
    const std::optional<double> level =
        sign == std::string_view::npos ? 1 : parse_number(word.substr(sign + 1));
    if (word == "all") {
      manner.dials.fill(1);
    } else if (!kind && word != "none") {
      std::vector<std::string> names(automatic_names.begin(), automatic_names.end());
      names.insert(names.end(), {"all", "none"});
      diagnostics
          .report(Code::bad_value, span, fmt::format("'{}' is no kind of automatic behaviour", excerpt(word)))
          .suggest(span, word.substr(0, sign), names);
    } else if (!level || *level < 0 || *level > 1) {
      diagnostics.report(Code::bad_value, span, "a dial runs from 0 to 1, as in beats=0.5");
    } else if (kind) {
      manner.dials[*kind] = static_cast<float>(*level);
    }
  }
}

void read_aversions(const XmlElement& scene, Direction& direction, const Lowering& lowering) {
  std::size_t place = 0;
  for (const XmlElement& actor : scene.children_named("Actor")) {
    if (const XmlValue* aversion = actor.value("aversion")) {
      direction.styles.resize(lowering.draft.program.actors.size());
      direction.styles[place].aversion = static_cast<float>(aversion->number());
    }
    ++place;
  }
}

}  // namespace

void lower_direction(const XmlElement& scene, Direction direction, Lowering& lowering) {
  const auto acts = [](const Actor& actor) { return std::ranges::max(actor.manner.dials) > 0; };
  if (direction.gatherings.empty() && !direction.characters &&
      std::ranges::none_of(lowering.draft.program.actors, acts))
    return;
  read_aversions(scene, direction, lowering);
  direction.is_matched = !lowering.options.matched_speech.empty();
  Assets& assets = lowering.assets;
  for (const std::string& language : languages_spoken(lowering.draft, direction.characters.get())) {
    const Path name = Path(tables_folder) / ((language.empty() ? "common" : language) + ".rules");
    const std::optional<Path> path = assets.search().find(name, lowering.search_path(scene), scene.name_span);
    std::optional<std::string> bytes =
        path ? assets.read(*path, most_table_bytes, scene.name_span) : std::nullopt;
    if (!bytes) continue;
    const SourceFile file(*path, std::move(*bytes));
    direction.tables.push_back(
        {language, read_rule_table(file, {path->parent_path(), lowering.options.stdlib / tables_folder},
                                   assets, lowering.diagnostics)});
  }
  strip_faces(direction, assets.library());
  lowering.draft.program.direction = std::make_shared<const Direction>(std::move(direction));
}

void read_automatic(const XmlElement& element, Actor& actor, Diagnostics& diagnostics) {
  if (const XmlValue* kept = element.value("auto")) read_dials(*kept, actor.manner, diagnostics);
  actor.liveliness *= actor.manner.dials[Automatic::idle];
}

Draft lower_lone_script(const XmlElement& root, const FrontEnd& front_end) {
  Lowering lowering{front_end};
  lower_aml(root, lowering);
  if (const XmlElement* figure = root.child("Figure");
      figure != nullptr && figure->value("auto") != nullptr) {
    read_automatic(*figure, lowering.draft.program.actors.front(), lowering.diagnostics);
    lower_direction(root, {}, lowering);
  }
  return std::move(lowering.draft);
}

}  // namespace troupe
