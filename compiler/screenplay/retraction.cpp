#include "compiler/screenplay/retraction.h"

namespace troupe::screenplay {
namespace {

/// Returns where the words stand that gave what it took out, if it took any.
std::optional<Span> take_out(XmlElement& scene, const std::function<bool(const Span&)>& is_blamed) {
  std::optional<Span> taken;
  const auto goes = [&](const Span& span) {
    const bool does = is_blamed(span);
    if (does && !taken) taken = span;
    return does;
  };
  for (XmlElement& child : scene.children) {
    if (child.name == "Set") continue;
    // A thing or an actor is first tried in another place.
    std::erase_if(child.attributes, [&](const XmlAttribute& each) {
      const std::string& name = each.name;
      return (name == "sit" || name == "at" || name == "on" || name == "in_hand" || name == "in_pocket") &&
             goes(each.name_span);
    });
    std::erase_if(child.children, [&](const XmlElement& beat) {
      return beat.name != "Line" && beat.name != "Wait" && goes(beat.name_span);
    });
    if (child.name != "Dialogue") continue;
    if (child.children.empty())
      child.children.push_back(XmlElement{.name = "Wait", .name_span = child.name_span}.set("for", "1s"));
    child.children.front().remove("meanwhile");
  }
  if (!taken)
    std::erase_if(scene.children,
                  [&](const XmlElement& child) { return child.name == "Prop" && goes(child.name_span); });
  return taken;
}

/// Two who cannot do things at once may well do them in turn.
bool part_actions(XmlElement& scene, const std::function<bool(const Span&)>& is_blamed) {
  bool has_parted = false;
  for (XmlElement& dialogue : scene.children) {
    for (XmlElement& beat : dialogue.children) {
      if (!is_blamed(beat.name_span) ||
          (beat.attribute("meanwhile") == nullptr && beat.attribute("gap") == nullptr))
        continue;
      beat.remove("meanwhile");
      beat.remove("gap");
      has_parted = true;
    }
  }
  return has_parted;
}

/// A thing that cannot be got at may only have been guessed to be there, which no words then stand for.
bool forget_guess(XmlElement& scene, const std::function<bool(const Span&)>& is_blamed) {
  std::set<std::string> props;
  for (const XmlElement& dialogue : scene.children_named("Dialogue")) {
    for (const XmlElement& beat : dialogue.children) {
      if (is_blamed(beat.name_span)) props.insert(beat.text_or("prop"));
    }
  }
  std::size_t count = 0;
  for (XmlElement& prop : scene.children) {
    if (prop.name != "Prop" || !props.contains(prop.text_or("id"))) continue;
    count += std::erase_if(
        prop.attributes, [](const XmlAttribute& each) { return each.name_span.begin == each.name_span.end; });
  }
  return count > 0;
}

/// Has whoever an error says is in the way walk off before the action, unless they just have.
bool clear_the_way(XmlElement& scene, const Diagnostic& error,
                   const std::function<bool(const Span&)>& is_blamed) {
  const auto is_named = [&](const XmlElement& each) {
    return each.name == "Actor" && error.message.ends_with("'" + each.text_or("id") + "' is in the way");
  };
  const auto actor = std::ranges::find_if(scene.children, is_named);
  if (error.code != Code::no_way || actor == scene.children.end()) return false;
  for (XmlElement& dialogue : scene.children) {
    const auto beat = std::ranges::find_if(dialogue.children, is_blamed, &XmlElement::name_span);
    if (beat == dialogue.children.end() || beat->name == "Line" ||
        beat->text_or("by") == actor->text_or("id"))
      continue;
    dialogue.children.insert(beat, XmlElement{.name = "Walk", .name_span = beat->name_span}
                                       .set("by", actor->text_or("id"))
                                       .set("to", "middle"));
    return true;
  }
  return false;
}

}  // namespace

bool Retraction::leave_out(std::span<const Diagnostic> found, XmlElement& scene, XmlElement& copy) {
  // One fault often brings others on, so at first they are taken one at a time.
  constexpr int careful_rounds = 12;
  constexpr int most_rounds = 40;
  bool has_changed = false;
  ++rounds_;
  for (const Diagnostic& error : found) {
    if (info_of(error.code).severity != Severity::error || error.code == Code::speech_failed) continue;
    const auto is_blamed = [&](const Span& span) {
      return rounds_ > most_rounds || (span.file->path() == error.location.file &&
                                       span.file->position_at(span.begin) == error.location.begin);
    };
    if (part_actions(scene, is_blamed)) {
      has_changed = part_actions(copy, is_blamed);
    } else if (rounds_ <= careful_rounds && clear_the_way(scene, error, is_blamed)) {
      has_changed = clear_the_way(copy, error, is_blamed);
    } else if (error.code == Code::bad_handling && forget_guess(scene, is_blamed)) {
      has_changed = forget_guess(copy, is_blamed);
    } else if (const std::optional<Span> taken = take_out(scene, is_blamed)) {
      has_changed = take_out(copy, is_blamed).has_value();
      if (taken->end > taken->begin && warned_.insert(taken->begin).second)
        diagnostics_.report(Code::unperformed_direction, *taken, "this is left out: " + error.message);
    }
    if (has_changed && rounds_ <= careful_rounds) break;
  }
  return has_changed;
}

void reword_for_screenplay(std::vector<Diagnostic>& found, const Path& screenplay) {
  constexpr std::array for_markup = {Code::already_there, Code::long_silence, Code::unused_id,
                                     Code::stage_direction, Code::tags_in_plain_text};
  std::erase_if(found, [&](const Diagnostic& each) {
    return each.location.file == screenplay && std::ranges::count(for_markup, each.code) > 0;
  });
  for (Diagnostic& each : found) {
    if (each.location.file != screenplay) continue;
    each.fixes.clear();
    std::erase_if(each.notes,
                  [](const Note& note) { return note.message.find_first_of("<=") != std::string::npos; });
    if (each.code == Code::wrong_language)
      each.hint("name the language on the title page, as in 'Language: de'");
  }
}

}  // namespace troupe::screenplay
