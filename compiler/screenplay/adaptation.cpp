#include "compiler/screenplay/adaptation.h"

#include <fmt/core.h>

#include "compiler/designs/workshop.h"
#include "compiler/screenplay/directing.h"
#include "compiler/source/allowance_comments.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/scenery/sets.h"

namespace troupe::screenplay {
namespace {

/// What a scene heading says.
struct Setting {
  std::string place;  ///< As it is written, without INT. or the time.
  std::string set = "studio";
  std::string light;
};

/// Looks that follow from names alone may well be the same for two, and the writer has no say in them.
void dress_apart(std::span<XmlElement> actors) {
  std::vector<std::string> colours = {"teal",  "orange", "navy", "yellow", "red",
                                      "green", "purple", "blue", "pink",   "brown"};
  const auto is_worn = [&](const std::string& colour) {
    return std::ranges::any_of(actors, [&](const XmlElement& each) {
      return each.text_or("top_colour") == colour || each.text_or("outfit_colour") == colour;
    });
  };
  std::erase_if(colours, is_worn);
  std::size_t next = 0;
  for (XmlElement& actor : actors) {
    if (next < colours.size() && actor.attribute("top_colour") == nullptr &&
        actor.attribute("outfit") == nullptr && actor.attribute("avatar") == nullptr)
      actor.set("top_colour", colours[next++]);
  }
}

/// Gives one who "loosens his tie" a tie, unless that might clash with what the actor has already.
void put_on(const XmlElement& worn, XmlElement& actor) {
  const std::string_view rivals = worn.value("glasses") != nullptr ? "avatar glasses"
                                  : worn.value("hat") != nullptr || worn.value("hair") != nullptr
                                      ? "avatar hat hair"
                                  : worn.value("outfit") != nullptr ? "avatar outfit top top_colour tie skirt"
                                                                    : "avatar outfit top tie";
  const auto clashes = [&](const XmlAttribute& own) {
    return is_among(own.name, rivals) && own.value.text != worn.text_or(own.name);
  };
  if (std::ranges::any_of(actor.attributes, clashes)) return;
  for (const XmlAttribute& trait : worn.attributes) {
    if (!is_among(trait.name, "by meanwhile")) actor.set(trait.name, trait.value.text);
  }
}

class Adapter {
 public:
  Adapter(const SourceFile& file, const FrontEnd& front_end)
      : file_(file),
        front_end_(front_end),
        screenplay_(read_fountain(file)),
        lexicon_(front_end),
        characters_(lexicon_),
        workshop_({front_end.assets, front_end.documents, front_end.diagnostics}),
        film_{.name = "Film", .name_span = file.line(1)} {}

  std::optional<XmlElement> run() {
    read_title_page();
    for (const Paragraph& each : screenplay_.paragraphs) {
      if (each.kind == Element::character && !is_narrators(each.text.text))
        characters_.named(name_in_cue(each.text.text), each.text.span());
    }
    for (const Text& note : screenplay_.notes) read_note(note);
    for (std::span<const Paragraph> rest = screenplay_.paragraphs; !rest.empty();)
      rest = rest.subspan(read_paragraphs(rest));
    close_scene();
    if (transition_ == "fade") film_.set("ending", "fade");
    add_cast();
    if (film_.child("Scene") != nullptr || film_.child("Card") != nullptr) return std::move(film_);
    front_end_.diagnostics.report(Code::missing_element, file_.path(),
                                  "the screenplay has no scene, action or dialogue");
    return std::nullopt;
  }

 private:
  const Text* title_page(const char* key) const {
    const auto found = screenplay_.title_page.find(key);
    return found != screenplay_.title_page.end() ? &found->second : nullptr;
  }

  XmlElement& add(const char* name, const Span& span) {
    return film_.children.emplace_back(XmlElement{.name = name, .name_span = span});
  }

  void read_title_page() {
    const Path beside = Path(file_.path().filename()).replace_extension(".cast");
    if (const Text* cast = title_page("cast"); cast != nullptr && extension_of(cast->text) == ".cast") {
      import_cast({cast->text, cast->span()});
    } else if (front_end_.assets.files().kind(file_.path().parent_path() / beside) == PathKind::file) {
      import_cast({beside, film_.name_span});
    }
    if (const Text* language = title_page("language"))
      film_.attributes.push_back({"lang", language->span(), {language->text, language->span()}});
    if (const Text* music = title_page("music"); music != nullptr && Path(music->text).has_extension())
      add("Music", music->span()).set("file", music->text);
    if (const Text* logo = title_page("logo")) add("Logo", logo->span()).set("image", logo->text);
    const Text* title = title_page("title");
    if (title == nullptr) return;
    std::string credits;
    for (const char* key : {"credit", "author", "authors"}) {
      if (const Text* line = title_page(key))
        credits += (credits.empty() ? "" : " ") + without_emphasis(line->text).text;
    }
    XmlElement& card =
        add("Card", title->span()).set("name", "title").set("title", without_emphasis(title->text).text);
    if (!credits.empty()) card.set("text", credits);
    names_.insert("title");
    transition_ = "fade";
  }

  void import_cast(const XmlValue& name) {
    add("Import", name.span).set("file", name.text);
    const std::optional<Path> path = front_end_.assets.find(name, {file_.path().parent_path()});
    std::optional<std::string> bytes =
        path ? front_end_.assets.read(*path, limits::source_bytes, name.span) : std::nullopt;
    const XmlElement* cast =
        bytes ? front_end_.documents.read(*path, std::move(*bytes), {"Cast"}, &front_end_.parameters)
              : nullptr;
    if (cast == nullptr) return;
    for (const XmlElement& actor : cast->children_named("Actor")) characters_.add_cast(actor);
  }

  /// An allowance covers the paragraph that it stands in, or else the next.
  void read_note(const Text& note) {
    if (characters_.take_note(note) || !is_allowance(note.text)) return;
    const auto covered =
        std::ranges::lower_bound(screenplay_.paragraphs, file_.line(file_.line_at(note.span().begin)).begin,
                                 {}, [](const Paragraph& each) { return each.text.span().end; });
    read_allowance(note.span(), covered != screenplay_.paragraphs.end() ? covered->text.span() : note.span(),
                   front_end_.diagnostics);
  }

  /// Returns how many it took.
  std::size_t read_paragraphs(std::span<const Paragraph> rest) {
    const Text& text = rest.front().text;
    std::size_t count = 1;
    switch (rest.front().kind) {
      case Element::heading: open_scene(text.span(), setting_of(text)); break;
      case Element::transition: read_transition(text); break;
      case Element::centred: add_card(text); break;
      case Element::action: direct_action(text, nullptr, reading(text.span())); break;
      case Element::character:
        while (count < rest.size() &&
               (rest[count].kind == Element::dialogue || rest[count].kind == Element::parenthetical))
          ++count;
        direct_speech(rest.first(count), reading(text.span()));
        break;
      default:
        front_end_.diagnostics
            .report(Code::unperformed_direction, text.span(), "this is left out: nobody sings it")
            .hint("under a character's name, lyrics are spoken");
    }
    return count;
  }

  void read_transition(const Text& text) {
    const std::vector<std::string> words = words_in(text.text);
    const auto says = [&](const char* word) { return std::ranges::count(words, word) > 0; };
    transition_ = says("dissolve") || says("crossfade") ? "dissolve"
                  : says("fade") || says("black")       ? "fade"
                                                        : "";
    if (transition_.empty() && !says("cut"))
      front_end_.diagnostics
          .report(Code::unperformed_direction, text.span(), "a cut is made in place of this")
          .hint("the transitions are CUT TO:, DISSOLVE TO: and FADE TO:");
  }

  Setting setting_of(const Text& heading) const {
    std::string_view text = heading.text;
    const std::string opening = letters_of(text.substr(0, text.find(' ')));
    const bool is_placed = lexicon_.is("headings", opening);
    if (is_placed) text = text.substr(std::min(text.find(' '), text.size()));
    Setting setting{.light = last_.light};
    std::vector<std::string> words;
    std::string parted(text);
    for (const std::string_view dash : {" -- ", " - ", "—", "–"}) {
      for (std::size_t at = 0; (at = parted.find(dash)) != std::string::npos;)
        parted.replace(at, dash.size(), "|");
    }
    for (const std::string& part : split_at(parted, '|')) {
      const std::vector<std::string> own = words_in(part);
      const std::optional<std::string> light =
          own.empty() || setting.place.empty() ? std::nullopt : lexicon_.meaning("light", own.back());
      if (light && *light != "same") setting.light = *light;
      if (light) continue;
      setting.place += (setting.place.empty() ? "" : ", ") + in_title_case(part);
      words.insert(words.end(), own.begin(), own.end());
    }
    // The last words name the nearest place, as in "SAM'S HOUSE - KITCHEN".
    for (std::size_t end = words.size(); end > 0; --end) {
      for (const std::size_t count : {2U, 1U}) {
        const std::optional<std::string> set =
            count <= end
                ? lexicon_.meaning("sets", identifier_from(std::span(words).subspan(end - count, count)))
                : std::nullopt;
        const auto names_a_set = [&](const std::string& word) {
          return lexicon_.meaning("sets", word).has_value();
        };
        if (!set || (words[end - 1] == "room" && count == 1 &&
                     std::ranges::any_of(std::span(words).first(end - 1), names_a_set)))
          continue;
        const bool is_outside_it = opening == "ext" && !lexicon_.is("outdoors", *set);
        setting.set = is_outside_it ? "street" : *set;
        return setting;
      }
    }
    const std::optional<std::string> near = words.empty() || words.back().size() < 5
                                                ? std::nullopt
                                                : nearest_name(words.back(), lexicon_.library_names("sets"));
    setting.set = near.value_or(!is_placed                             ? "studio"
                                : opening == "ext" || opening == "est" ? "street"
                                                                       : "living_room");
    front_end_.diagnostics
        .report(Code::unknown_setting, heading.span(),
                fmt::format("there is no set for '{}', so it is played in the {}", excerpt(setting.place),
                            setting.set))
        .hint("the sets are " + list_words(lexicon_.library_names("sets"), "and") +
              "; end the place with one of these words");
    return setting;
  }

  std::string unique_name(const std::string& plain) {
    std::string name = plain;
    for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}_{}", plain, number);
    return name;
  }

  XmlElement& add_part(const char* kind, const Span& span, const std::string& name) {
    close_scene();
    XmlElement& part = add(kind, span).set("name", unique_name(name));
    return transition_.empty() ? part : part.set("transition", std::exchange(transition_, ""));
  }

  void add_card(const Text& text) {
    const std::string words = without_emphasis(text.text).text;
    const std::size_t first_end = std::min(words.find('\n'), words.size());
    XmlElement& card = add_part("Card", text.span(), "card").set("title", words.substr(0, first_end));
    if (first_end < words.size()) card.set("text", words.substr(first_end + 1));
  }

  void open_scene(const Span& span, const Setting& setting) {
    XmlElement& scene =
        add_part("Scene", span, setting.place.empty() ? "scene" : identifier_from(words_in(setting.place)));
    if (!setting.place.empty()) scene.set("title", setting.place);
    XmlElement& set =
        scene.children.emplace_back(XmlElement{.name = "Set", .name_span = span}).set("name", setting.set);
    if (!setting.light.empty()) set.set("light", setting.light);
    if (!layouts_.contains(setting.set)) {
      Layout& layout = layouts_[setting.set];
      const XmlElement* file = workshop_.files().set({setting.set, span}, {});
      BuiltSet built = file != nullptr ? workshop_.build_set(*file, std::nullopt) : BuiltSet();
      layout = std::move(built.layout);
      for (const BuiltProp& each : built.props) {
        add_layout(each.layout, each.prop, layout);
        own_props_[setting.set].insert(each.prop.id);
      }
    }
    for (const Character& each : characters_.all() | std::views::drop(actor_ids_.size()))
      actor_ids_.insert(each.id);
    blocking_.emplace(Room(layouts_.at(setting.set), lexicon_, actor_ids_));
    blocking_->room.own_props = own_props_[setting.set];
    blocking_->room.is_outdoors = lexicon_.is("outdoors", setting.set);
    for (const std::string& word : words_in(setting.place)) {
      if (const std::optional<std::string> renaming = lexicon_.meaning("headed", word))
        blocking_->room.rename(*renaming);
    }
    last_ = setting;
  }

  /// What comes before any heading, or after a card, goes on where the film last was.
  SceneReading reading(const Span& span) {
    if (!blocking_) open_scene(span, Setting(last_));
    return {lexicon_, characters_, *blocking_, front_end_.diagnostics};
  }

  void close_scene() {
    if (blocking_) blocking_->finish(film_.children.back());
    blocking_.reset();
  }

  void add_cast() {
    std::vector<XmlElement> actors;
    for (Character& each : characters_.all()) {
      if (each.is_cast) continue;
      for (const XmlAttribute& noted : each.noted) {
        each.actor.remove(noted.name);
        each.actor.attributes.push_back(noted);
      }
      for (const XmlElement& worn : each.worn) put_on(worn, each.actor);
      actors.push_back(std::move(each.actor));
    }
    dress_apart(actors);
    const auto first_part = std::ranges::find_if(
        film_.children, [](const XmlElement& each) { return each.name == "Scene" || each.name == "Card"; });
    film_.children.insert(first_part, actors.begin(), actors.end());
  }

  const SourceFile& file_;
  const FrontEnd& front_end_;
  Screenplay screenplay_;
  Lexicon lexicon_;
  Characters characters_;
  Workshop workshop_;
  XmlElement film_;
  std::map<std::string, Layout> layouts_;
  std::map<std::string, std::set<std::string>> own_props_;  ///< Of each set.
  std::set<std::string> actor_ids_;
  std::set<std::string> names_;       ///< Of scenes and cards.
  std::optional<Blocking> blocking_;  ///< Of the last child of the film, while that is open.
  Setting last_;
  std::string transition_;  ///< To whatever comes next.
};

}  // namespace

std::optional<XmlElement> adapt(const SourceFile& file, const FrontEnd& front_end) {
  return Adapter(file, front_end).run();
}

}  // namespace troupe::screenplay
