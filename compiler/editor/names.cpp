#include "compiler/editor/names.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe::editor {
namespace {

template <class Words = std::initializer_list<std::string_view>>
bool is_among(std::string_view name, const Words& words) {
  return std::ranges::find(words, name) != words.end();
}

bool lies_within(const Element* inner, const Element& outer) {
  return inner != nullptr && (inner == &outer || lies_within(inner->parent, outer));
}

class NameGatherer {
 public:
  NameGatherer(const Slot& slot, const Query& query) : slot_(slot), query_(query) {}

  std::vector<Name> gather() {
    for (const NameKind kind : slot_.kinds) {
      if (kind == NameKind::listed) add_listed();
      if (kind == NameKind::lexeme) add_lexemes();
      if (kind == NameKind::place || kind == NameKind::seat || kind == NameKind::prop) add_places(kind);
      if (kind == NameKind::point) add_points();
      if (kind == NameKind::file) add_files();
      for (const Sheet& sheet : query_.sheets()) {
        for (const Element& element : sheet.outline.elements) add_defined(kind, sheet, element);
      }
      if (kind != NameKind::parameter) continue;
      for (const auto& [name, value] : query_.tools().options().defines)
        add({name, kind, "parameter", fmt::format("-D gives '{}'.", value)});
    }
    for (const std::string& keyword : slot_.keywords) add({keyword});
    return std::move(names_);
  }

 private:
  void add(Name name) {
    if (!name.text.empty() && seen_.insert(name.text).second) names_.push_back(std::move(name));
  }

  void add_attribute(NameKind kind, const Sheet& sheet, const Element& element, std::string_view attribute,
                     std::string_view detail, std::string_view meaning = "") {
    const TextSpan span = sheet.outline.value_span(element, attribute);
    add({std::string(part_of(sheet.outline.text, span)),
         kind,
         std::string(detail),
         std::string(meaning),
         {},
         &sheet,
         span});
  }

  void add_defined(NameKind kind, const Sheet& sheet, const Element& element) {
    const Outline& outline = sheet.outline;
    if (kind == NameKind::actor && element.name == "Actor") {
      add_attribute(kind, sheet, element, "id", "actor", outline.value(element, "name"));
    } else if (element.name == "Prop" &&
               (kind == NameKind::prop ||
                (kind == NameKind::seat && outline.value(element, "kind") == "chair"))) {
      add_attribute(kind, sheet, element, "id", "prop", outline.value(element, "kind"));
    } else if (kind == NameKind::cue && is_cue(element)) {
      // Only in BML can a cue be timed by itself.
      if (is_in_bml(element) || !lies_within(query_.cursor().element, element))
        add_attribute(kind, sheet, element, "id", element.name);
    } else if (kind == NameKind::parameter && element.name == "Param") {
      const std::string_view value = outline.value(element, "default");
      add_attribute(kind, sheet, element, "name", "parameter",
                    value.empty() ? "" : fmt::format("The default is '{}'.", value));
    }
  }

  std::vector<Path> folders() const {
    std::vector<Path> all = query_.tools().options().include_folders;
    all.insert(all.begin(), query_.document().path.parent_path());
    return all;
  }

  void add_listed() {
    Toolchain& tools = query_.tools();
    const std::string extension = slot_.variety == "gestures"      ? ".gesture"
                                  : slot_.variety == "expressions" ? ".ex"
                                                                   : "";
    std::vector<Path> own = extension.empty() ? std::vector<Path>() : folders();
    if (query_.language() == Language::rules) own.push_back(tools.options().stdlib / "dialogue");
    for (const Path& folder : own) {
      for (const std::string& name : tools.files().list(folder)) {
        if (extension_of(name) == extension)
          add({Path(name).stem(), NameKind::listed, name, "", folder / name});
      }
    }
    for (const Word& word : tools.words(slot_.variety)) {
      add({word.name, NameKind::listed, word.phases ? gesture_detail(word.category, *word.phases) : "",
           word.meaning,
           extension.empty() ? Path() : tools.options().stdlib / slot_.variety / (word.name + extension)});
    }
  }

  void add_lexemes() {
    const std::vector<Word>& library =
        query_.tools().words(slot_.variety == "face" ? "expressions" : "gestures");
    for (std::string& lexeme : query_.tools().lexemes(slot_.variety)) {
      const Word* word = rule_named(library, lexeme);
      add({std::move(lexeme), NameKind::lexeme,
           word != nullptr && word->phases ? gesture_detail(word->category, *word->phases) : "lexeme",
           word != nullptr ? word->meaning : ""});
    }
  }

  void add_places(NameKind kind) {
    for (const Sheet& sheet : query_.sheets()) {
      const std::deque<Element>& elements = sheet.outline.elements;
      if (elements.empty() || elements.front().name != "Scene") continue;
      const auto set = std::ranges::find(elements, "Set", &Element::name);
      const std::string name =
          set == elements.end() ? "studio" : lower_case(sheet.outline.value(*set, "name"));
      const Word* word = rule_named(query_.tools().words("sets"), name);
      if (word == nullptr) continue;
      for (const Place& place : word->places) {
        if (kind == NameKind::seat && !place.seat_height) continue;
        if (kind == NameKind::prop && std::ranges::count(word->props, place.name) == 0) continue;
        add({place.name, kind, fmt::format("{} of the {}", place.seat_height ? "seat" : "place", name),
             fmt::format("At x {:.2f} m, z {:.2f} m.", place.stand.position.x() + 0.0F,
                         place.stand.position.y() + 0.0F)});
      }
    }
  }

  void add_points_of(const Sheet& sheet, const Element& cue) {
    const std::string detail = fmt::format("point of {}", cue.name);
    if (!is_in_bml(*query_.cursor().element)) {
      for (const std::string_view point : point_names)
        add({std::string(point), NameKind::point, detail, "", {}, &sheet, cue.name_span});
      if (is_speech(cue)) add({"word(1)", NameKind::point, "a word, counted from 1"});
    } else if (const ElementRule* rule = query_.typing_of(&cue).rule) {
      for (const char* point :
           {"start", "ready", "attackPeak", "strokeStart", "stroke", "strokeEnd", "relax", "end"}) {
        if (rule_named(rule->attributes, point) != nullptr)
          add({point, NameKind::point, detail, "", {}, &sheet, cue.name_span});
      }
    }
    for (const Element& inner : sheet.outline.elements) {
      if (is_among(inner.name, {"mark", "sync"}) && lies_within(&inner, cue))
        add_attribute(NameKind::point, sheet, inner, inner.name == "mark" ? "name" : "id", "mark");
    }
  }

  /// With no qualifier, those of the cue that the cursor is in.
  void add_points() {
    if (slot_.qualifier.empty()) {
      const Element* own = query_.cursor().element;
      add_points_of(query_.sheets().front(),
                    own->name == "StartTime" && own->parent != nullptr ? *own->parent : *own);
      return;
    }
    for (const Sheet& sheet : query_.sheets()) {
      for (const Element& element : sheet.outline.elements) {
        if (!is_cue(element) || sheet.outline.value(element, "id") != slot_.qualifier) continue;
        add_points_of(sheet, element);
        return;
      }
    }
  }

  void add_files() {
    std::string inner = slot_.qualifier;
    std::ranges::replace(inner, '\\', '/');
    const FileSystem& files = query_.tools().files();
    const std::vector<std::string_view> extensions = split_words(slot_.variety);
    for (const Path& folder : folders()) {
      for (const std::string& name : files.list(folder / inner)) {
        const Path path = folder / inner / name;
        if (is_among(extension_of(name), extensions)) {
          add({name, NameKind::file, "", "", path});
        } else if (!name.starts_with('.') && files.kind(path) == PathKind::folder) {
          add({name + '/', NameKind::file});
        }
      }
    }
  }

  const Slot& slot_;
  const Query& query_;
  std::vector<Name> names_;
  std::set<std::string> seen_;
};

}  // namespace

bool is_cue(const Element& element) {
  return !is_among(element.name, {"Actor", "Prop", "bml", "sync", "constraint"});
}

bool is_speech(const Element& element) {
  return is_among(element.name, {"TTS", "Line", "SpeechTrack", "speech"});
}

std::string gesture_detail(std::string_view category, const Phases& phases) {
  return fmt::format("{}{}{} long, stroke at {}", category, category.empty() ? "" : ", ",
                     format_time(phases[Point::end]), format_time(phases[Point::stroke]));
}

std::vector<Name> names_for(const Slot& slot, const Query& query) {
  return NameGatherer(slot, query).gather();
}

std::optional<Name> name_in(const Slot& slot, const Query& query) {
  const std::vector<Name> names = names_for(slot, query);
  const std::string_view word = trim(query.text(slot.word));
  auto found = std::ranges::find(names, word, &Name::text);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [wanted = lower_case(word)](const Name& name) {
      return name.sheet == nullptr &&
             (lower_case(name.text) == wanted ||
              (!name.file.empty() && lower_case(name.file.filename().native()) == wanted));
    });
  }
  return found == names.end() ? std::nullopt : std::optional(*found);
}

std::optional<FileRange> definition_at(const Query& query) {
  const std::optional<Slot> slot = slot_at(query);
  const std::optional<Name> name = slot ? name_in(*slot, query) : std::nullopt;
  if (name && name->sheet != nullptr)
    return FileRange{name->sheet->file.uri, name->sheet->file.buffer->range_of(name->span)};
  if (name && !name->file.empty()) return FileRange{query.project().text_of_file(name->file).uri};
  return std::nullopt;
}

}  // namespace troupe::editor
