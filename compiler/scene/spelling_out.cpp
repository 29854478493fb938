#include "compiler/scene/spelling_out.h"

#include <fmt/core.h>

#include "runtime/program/cast.h"

namespace troupe {
namespace {

constexpr std::string_view usual_screen = "slide";

bool is_timed_by_a_wait(const XmlElement& element) {
  return element.name == "Show" || element.name == "Sound" || element.name == "Caption";
}

bool borrows_a_voice(const XmlElement& element, const CastVoices& voices) {
  return element.text_or("by") == narrator_id && voices.contains(element.text_or("voice"));
}

/// A scene has one narrator, who takes the name of an actor whose voice says all of its lines.
void name_narrator(XmlElement& scene, const CastVoices& voices) {
  std::set<std::string> lenders;
  for (const XmlElement& dialogue : scene.children_named("Dialogue")) {
    for (const XmlElement& line : dialogue.children_named("Line")) {
      if (line.text_or("by") == narrator_id) lenders.insert(line.text_or("voice"));
    }
  }
  const auto has_a_body = [](const XmlElement& actor) { return actor.text_or("id") == narrator_id; };
  if (lenders.size() != 1 || !voices.contains(*lenders.begin()) ||
      std::ranges::any_of(scene.children_named("Actor"), has_a_body))
    return;
  const auto written = std::ranges::find(scene.children, "Narrator", &XmlElement::name);
  XmlElement& narrator =
      written != scene.children.end()
          ? *written
          : scene.children.emplace_back(XmlElement{.name = "Narrator", .name_span = scene.name_span});
  narrator.set("name", voices.at(*lenders.begin()).name);
}

/// Leaves a wait in the element's place, and returns the element, timed by that.
XmlElement exchange_for_wait(XmlElement& element, std::size_t number) {
  XmlElement wait{.name = "Wait", .name_span = element.name_span};
  for (const char* name : {"id", "start", "gap", "meanwhile"}) {
    if (const XmlAttribute* attribute = element.attribute(name)) wait.attributes.push_back(*attribute);
  }
  if (wait.value("id") == nullptr) wait.set("id", fmt::format("_between{}", number));
  wait.set("for", element.name == "Caption" ? "0.3s" : "0.7s");
  element.set("start", wait.text_or("id") + ".start").remove("id");
  return std::exchange(element, std::move(wait));
}

/// A shot of a slide as it comes.
XmlElement glance_at(const XmlElement& show) {
  const std::string start = show.text_or("start");
  return XmlElement{.name = "Shot", .name_span = show.name_span}
      .set("kind", "close")
      .set("on", show.text_or("on"))
      .set("start", start.empty() ? "0" : start)
      .set("end", start.empty() ? "2.5" : start + " + 2.5s");
}

class ScreenChooser {
 public:
  explicit ScreenChooser(XmlElement& scene) : scene_(scene) {}

  /// `is_short` is for one that stands between lines or names no screen, as in a lesson.
  void complete(XmlElement& show, bool is_short) {
    if (show.attribute("on") == nullptr) show.set("on", screen_for(show));
    const auto actors = std::ranges::distance(scene_.children_named("Actor"));
    const bool is_a_screen = std::ranges::none_of(scene_.children_named("Prop"), [&](const XmlElement& prop) {
      return prop.text_or("id") == show.text_or("on") && !is_large(prop);
    });
    if (is_short && is_a_screen && show.attribute("layout") == nullptr && actors < 2 &&
        scene_.child("Shot") == nullptr)
      show.set("layout", actors == 0 ? "full" : "beside");
    if (show.attribute("layout") == nullptr && is_short && is_a_screen && scene_.child("Shot") == nullptr)
      glanced_at.insert(show.name_span.begin);
    if (show.text_or("layout") != "beside" || actors != 1) return;
    XmlElement& presenter = *std::ranges::find(scene_.children, "Actor", &XmlElement::name);
    const auto enters = [](const XmlElement& dialogue) { return dialogue.child("Enter") != nullptr; };
    if (std::ranges::none_of(std::array{"at", "sit", "x", "z", "present"},
                             [&](const char* name) { return presenter.attribute(name) != nullptr; }) &&
        std::ranges::none_of(scene_.children_named("Dialogue"), enters))
      presenter.set("at", show.text_or("on"));
  }

  std::optional<XmlElement> added_screen;
  std::set<std::size_t> glanced_at;  ///< Where the slides are written that no shot would show.

 private:
  static bool is_large(const XmlElement& prop) {
    const std::string kind = prop.text_or("kind");
    return kind == "screen" || kind == "tv" || kind == "whiteboard";
  }

  std::string screen_for(const XmlElement& show) {
    for (const XmlElement& prop : scene_.children_named("Prop")) {
      if (is_large(prop)) return prop.text_or("id");
    }
    const XmlElement* set = scene_.child("Set");
    if (set != nullptr && (set->text_or("name") == "meeting_room" || set->text_or("name") == "news_studio"))
      return "screen";
    if (!added_screen)
      added_screen.emplace(XmlElement{.name = "Prop", .name_span = show.name_span})
          .set("id", std::string(usual_screen))
          .set("kind", "screen");
    return std::string(usual_screen);
  }

  XmlElement& scene_;
};

}  // namespace

void refuse_timing_by_lines(const XmlElement& element, Diagnostics& diagnostics) {
  for (const char* name : {"id", "gap", "meanwhile"}) {
    if (const XmlAttribute* attribute = element.attribute(name))
      diagnostics.report(Code::conflicting_values, attribute->name_span,
                         fmt::format("'{}' is for a <{}> that stands between lines; here, write 'start'",
                                     name, element.name));
  }
}

std::shared_ptr<const XmlElement> spelt_out(const XmlElement& scene, const CastVoices& voices,
                                            Diagnostics& diagnostics) {
  const auto is_short = [&](const XmlElement& each) {
    return is_timed_by_a_wait(each) || borrows_a_voice(each, voices);
  };
  if (std::ranges::none_of(scene.children, [&](const XmlElement& child) {
        return is_timed_by_a_wait(child) || std::ranges::any_of(child.children, is_short);
      }))
    return nullptr;
  const auto copy = std::make_shared<XmlElement>(scene);
  name_narrator(*copy, voices);
  ScreenChooser screens(*copy);
  std::vector<XmlElement> moved;
  bool has_begun = false;
  for (XmlElement& child : copy->children) {
    if (is_timed_by_a_wait(child)) refuse_timing_by_lines(child, diagnostics);
    if (child.name == "Show") screens.complete(child, child.attribute("on") == nullptr);
    if (child.name != "Dialogue") continue;
    for (XmlElement& beat : child.children) {
      if (borrows_a_voice(beat, voices)) beat.set("voice", voices.at(beat.text_or("voice")).voice);
      if (beat.name == "Show") screens.complete(beat, true);
      const bool is_untimed = std::ranges::none_of(std::array{"id", "start", "gap"}, [&](const char* name) {
        return beat.attribute(name) != nullptr;
      });
      if (beat.name == "Show" && is_untimed && !has_begun && child.attribute("start") == nullptr) {
        // The scene opens on it.
        moved.push_back(std::exchange(beat, {}));
        has_begun = true;
        continue;
      }
      has_begun = true;
      if (is_timed_by_a_wait(beat)) moved.push_back(exchange_for_wait(beat, moved.size()));
    }
    std::erase_if(child.children, [](const XmlElement& beat) { return beat.name.empty(); });
  }
  for (const XmlElement& show : std::vector(moved)) {
    if (screens.glanced_at.contains(show.name_span.begin)) moved.push_back(glance_at(show));
  }
  if (screens.added_screen) moved.push_back(std::move(*screens.added_screen));
  std::ranges::move(moved, std::back_inserter(copy->children));
  return copy;
}

}  // namespace troupe
