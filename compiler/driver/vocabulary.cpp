#include "compiler/driver/vocabulary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "compiler/designs/workshop.h"
#include "compiler/draft/glossary.h"
#include "compiler/xml/documents.h"
#include "runtime/base/limits.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/body/body_masks.h"
#include "runtime/formats/expression_file.h"
#include "runtime/motion/plan.h"
#include "runtime/program/shots.h"
#include "runtime/scenery/sets.h"
#include "runtime/social/groups/model.h"

namespace troupe {
namespace {

std::optional<Word> library_word(const Path& path, const Compiler& compiler, const FileSystem& files) {
  if (extension_of(path) == ".gesture") {
    const std::optional<Program> program = compiler.compile(path).program;
    if (!program) return std::nullopt;
    const Gesture& gesture = *program->library.gestures.begin();
    return Word{gesture.name, gesture.meaning, gesture.category, program->actors[0].cues[0].phases};
  }
  const Result<std::string> text = files.read(path, limits::source_bytes);
  const Result<ExpressionFile> expression = text ? read_expression(*text) : text.error();
  return expression ? std::optional(Word{path.stem(), expression->meaning}) : std::nullopt;
}

/// To the millimetre, and never minus zero.
double tidy(float measure) { return std::round(1000.0 * measure) / 1000 + 0.0; }

nlohmann::ordered_json place_json(const Place& place) {
  nlohmann::ordered_json entry{{"name", place.name},
                               {"x", tidy(place.stand.position.x())},
                               {"z", tidy(place.stand.position.y())},
                               {"heading", std::round(tidy(degrees(place.stand.heading))) + 0.0}};
  if (place.seat_height) entry["seat_height"] = tidy(*place.seat_height);
  return entry;
}

/// A line of the places to stand at, and one of the seats.
std::string places_text(std::span<const Place> places, std::size_t indent) {
  std::string text;
  for (const bool seats : {false, true}) {
    std::string names;
    for (const Place& place : places) {
      if (place.seat_height.has_value() == seats) names += " " + place.name;
    }
    if (!names.empty()) text += fmt::format("{:{}}{}:{}\n", "", indent, seats ? "seats" : "places", names);
  }
  return text;
}

/// Indented lines of what a word takes.
std::string details_text(const Word& word, std::size_t indent) {
  std::string text = places_text(word.places, indent);
  for (const auto& [label, names] : {std::pair("values", &word.values),
                                     {"takes", &word.parts},
                                     {"tops", &word.tops},
                                     {"props", &word.props},
                                     {"uses", &word.uses}}) {
    if (!names->empty()) text += fmt::format("{:{}}{}: {}\n", "", indent, label, fmt::join(*names, " "));
  }
  return text;
}

template <class Names>
std::vector<Word> words_named(const Names& names) {
  return map_to_vector(names, [](std::string_view name) { return Word{std::string(name)}; });
}

const ElementRule& rule_at(const Schemas& schemas, std::initializer_list<std::string_view> path) {
  const ElementRule* rule = schemas.root(*path.begin());
  for (const std::string_view name : std::span(path).subspan(1))
    rule = std::ranges::find(rule->children, name, &ChildRule::name)->rule;
  return *rule;
}

const std::vector<std::string>& keywords_of(const ElementRule& rule, std::string_view attribute) {
  return std::ranges::find(rule.attributes, attribute, &AttributeRule::name)->value.keywords;
}

/// The kinds whose names the schemas hold.
std::vector<Word> schema_words(std::string_view kind) {
  const Schemas schemas;
  const ElementRule& line = rule_at(schemas, {"Scene", "Dialogue", "Line"});
  if (kind == "acts") return words_named(keywords_of(line, "act"));
  std::vector<Word> words;
  if (kind == "traits") {
    const Traits traits = traits_of(Appearance());
    for (const AttributeRule& attribute : rule_at(schemas, {"Scene", "Actor"}).attributes) {
      if (traits.contains(attribute.name))
        words.push_back({.name = attribute.name, .values = attribute.value.keywords});
    }
    return words;
  }
  for (const ChildRule& child :
       (kind == "tags" ? line : rule_at(schemas, {"ABML", "BodyAnimationTrack"})).children) {
    if (child.name == "Mask") continue;
    Word& word = words.emplace_back(Word{child.name});
    for (const ChildRule& part : child.rule->children) word.parts.push_back(part.name);
    if (kind != "tags") continue;
    for (const AttributeRule& attribute : child.rule->attributes) word.parts.push_back(attribute.name);
  }
  return words;
}

/// The built-in roles or profiles, or the presets of the group model.
std::vector<Word> social_words(std::string_view kind, const Compiler& compiler, const FileSystem& files) {
  std::vector<Word> words;
  if (kind == "presets") {
    for (const std::string& name : files.list(compiler.options().stdlib / "groups"))
      words.push_back({Path(name).stem()});
    return words;
  }
  const Path path = compiler.options().stdlib / kind / "built_in.siml";
  Result<std::string> bytes = files.read(path, limits::source_bytes);
  Diagnostics diagnostics;
  Documents documents(compiler.schemas(), diagnostics);
  if (const XmlElement* root = bytes ? documents.read(path, std::move(*bytes), {"SIML"}, nullptr) : nullptr) {
    for (const XmlElement& entry : root->children) words.push_back({entry.text_or("Name")});
  }
  return words;
}

Word word_of_set(const XmlElement& file, Workshop& workshop) {
  BuiltSet built = workshop.build_set(file, std::nullopt);
  Word word;
  for (const BuiltProp& each : built.props) {
    add_layout(each.layout, each.prop, built.layout);
    word.props.push_back(each.prop.id);
  }
  for (const Tabletop& table : built.layout.tabletops) {
    if (!table.name.empty() && std::ranges::count(word.tops, table.name) == 0)
      word.tops.push_back(table.name);
  }
  word.places = std::move(built.layout.places);
  return word;
}

Word word_of_prop(const XmlElement& file, Workshop& workshop) {
  const auto [prop, layout] = workshop.build_prop(file, {.id = "prop"});
  Word word{.size = prop.size};
  const auto has = [&](auto member) {
    return std::ranges::any_of(layout.places,
                               [&](const Place& place) { return (place.*member).has_value(); });
  };
  for (const auto& [can, deed] : {std::pair(prop.grip.has_value(), "take"),
                                  {prop.hinge.has_value(), "open"},
                                  {has(&Place::seat_height), "sit"},
                                  {has(&Place::berth), "lie"},
                                  {prop.tray_height || !layout.tabletops.empty(), "put_on"},
                                  {prop.page.has_value(), "text"}}) {
    if (can) word.uses.emplace_back(deed);
  }
  if (prop.purpose) word.uses.emplace_back(purpose_names[*prop.purpose]);
  return word;
}

/// The library's sets or props.
std::vector<Word> scenery_words(std::string_view kind, const Compiler& compiler, const FileSystem& files) {
  Diagnostics diagnostics;
  Documents documents(compiler.schemas(), diagnostics);
  Assets assets(compiler.options(), files, documents, diagnostics);
  Workshop workshop({assets, documents, diagnostics});
  const SourceFile asking("troupe list", "");
  const SearchPath shelf = {compiler.options().stdlib / kind};
  std::vector<Word> words;
  for (const std::string& name : assets.search().library_names(kind)) {
    const XmlValue value{name, asking.line(1)};
    const XmlElement* file =
        kind == "sets" ? workshop.files().set(value, shelf) : workshop.files().design(value, shelf);
    if (file == nullptr) continue;
    Word& word =
        words.emplace_back(kind == "sets" ? word_of_set(*file, workshop) : word_of_prop(*file, workshop));
    word.name = name;
    word.meaning = file->text_or("meaning");
  }
  return words;
}

/// With no meanings yet.
std::vector<Word> built_in_words(std::string_view kind) {
  if (kind == "masks") return words_named(mask_names());
  if (kind == "shots") return words_named(shot_names);
  if (kind == "walks") return words_named(walk_style_names);
  if (kind == "points") return words_named(point_names);
  if (kind == "dials") return words_named(automatic_names);
  if (kind == "theories") return words_named(social::theory_names);
  std::vector<Word> words;
  if (kind == "touches") {
    for (const TouchKind touch : all_values<TouchKind, touch_kind_names.size()>()) {
      words.push_back({.name = std::string(touch_kind_names[touch]),
                       .category = "touch",
                       .phases = phases_of(TouchAction{touch}, Library(), Time())});
    }
  } else {
    words = schema_words(kind);
  }
  return words;
}

}  // namespace

WordList words_of_kind(std::string_view kind, const Compiler& compiler, const FileSystem& files) {
  WordList list{kind};
  if (kind == "voices") {
    for (VoiceEntry& voice : list_voices(compiler.options().voices.installed))
      list.words.push_back({std::move(voice.name), std::move(voice.description)});
  } else if (kind == "sets" || kind == "props") {
    list.words = scenery_words(kind, compiler, files);
  } else if (kind == "postures") {
    list.words = words_of_kind("gestures", compiler, files).words;
    std::erase_if(list.words, [](const Word& word) { return word.category != "posture"; });
  } else if (kind == "gestures" || kind == "expressions" || kind == "visemes") {
    const Path folder = compiler.options().stdlib / kind;
    for (const std::string& name : files.list(folder)) {
      if (std::optional<Word> word = library_word(folder / name, compiler, files))
        list.words.push_back(std::move(*word));
    }
  } else {
    const Glossary meanings(compiler.options().stdlib / "meanings.txt", files);
    list.words = kind == "roles" || kind == "profiles" || kind == "presets"
                     ? social_words(kind, compiler, files)
                     : built_in_words(kind);
    for (Word& word : list.words) word.meaning = meanings.find(kind, word.name).value_or("");
  }
  return list;
}

std::string vocabulary_text(std::span<const WordList> lists) {
  std::string text;
  for (const WordList& list : lists) {
    if (lists.size() > 1) text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", list.kind);
    for (const Word& word : list.words) {
      const std::string detail =
          word.phases ? fmt::format("{:<12} {:.2f}s  ", word.category, to_seconds((*word.phases)[Point::end]))
                      : "";
      text += fmt::format("{}{:<19} {}{}\n", lists.size() > 1 ? "  " : "", word.name, detail, word.meaning);
      text += details_text(word, lists.size() > 1 ? 22 : 20);
    }
  }
  return text;
}

std::string vocabulary_json(std::span<const WordList> lists) {
  nlohmann::ordered_json object;
  for (const WordList& list : lists) {
    nlohmann::ordered_json& entries = object[std::string(list.kind)] = nlohmann::ordered_json::array();
    for (const Word& word : list.words) {
      nlohmann::ordered_json& entry =
          entries.emplace_back(nlohmann::ordered_json{{"name", word.name}, {"meaning", word.meaning}});
      for (const Place& place : word.places) entry["places"].push_back(place_json(place));
      if (!word.values.empty()) entry["values"] = word.values;
      if (!word.parts.empty()) entry["takes"] = word.parts;
      if (!word.tops.empty()) entry["tops"] = word.tops;
      if (!word.props.empty()) entry["props"] = word.props;
      if (!word.uses.empty()) entry["uses"] = word.uses;
      if (word.size) entry["size"] = {tidy(word.size->x()), tidy(word.size->y()), tidy(word.size->z())};
      if (!word.phases) continue;
      entry["category"] = word.category;
      entry["duration"] = to_seconds((*word.phases)[Point::end]);
      entry["stroke"] = to_seconds((*word.phases)[Point::stroke]);
    }
  }
  return object.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace troupe
