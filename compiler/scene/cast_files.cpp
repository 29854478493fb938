#include "compiler/scene/cast_files.h"

#include <fmt/core.h>
#include <set>

#include "compiler/aml/voice_lowering.h"
#include "compiler/scene/scene_lowering.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Attributes of any element that hold an actor, and those that may hold a prop or a place instead.
constexpr std::string_view actor_attributes = "by actor body_id face_id in_hand over a b";
constexpr std::string_view target_attributes = "to at on from look target";

/// An attribute of a cast's actor is left out where the scene's gives another value to one of `rivals`.
struct Superseded {
  std::string_view attributes;
  std::string_view rivals;
};

constexpr std::array<Superseded, 5> superseded = {{{"x z heading", "at sit"},
                                                   {"at sit", "x z at sit"},
                                                   {"bones", "avatar"},
                                                   {"outfit_colour", "outfit"},
                                                   {"hat_colour", "hat"}}};

/// These refer to a scene's set or to its other imports, so a cast alone cannot check them.
constexpr std::string_view scene_bound_attributes =
    "x z heading at sit present agent profile roles values demeanour";

bool is_listed(std::string_view list, std::string_view word) {
  return std::ranges::count(split_words(list), word) > 0;
}

bool is_superseded(std::string_view attribute, const XmlElement& shared, const XmlElement& own) {
  const auto is_changed = [&](std::string_view rival) {
    return own.value(rival) != nullptr && own.text_or(rival) != shared.text_or(rival);
  };
  return std::ranges::any_of(superseded, [&](const Superseded& rule) {
    return is_listed(rule.attributes, attribute) && std::ranges::any_of(split_words(rule.rivals), is_changed);
  });
}

/// The words by which a scene may name actors.
struct NamesInScene {
  std::set<std::string> actors;
  std::set<std::string> targets;

  void gather(const XmlElement& element) {
    const auto add = [](std::set<std::string>& names, std::string_view text) {
      for (const std::string_view word : split_words(text)) names.emplace(word);
    };
    for (const XmlAttribute& attribute : element.attributes) {
      if (is_listed(actor_attributes, attribute.name)) add(actors, attribute.value.text);
      if (is_listed(target_attributes, attribute.name)) add(targets, attribute.value.text);
    }
    if (element.name == "Target") add(targets, element.content.text);
    for (const XmlElement& child : element.children) gather(child);
  }
};

/// Those of `ids` whom the scene names without an `<Actor>`.
std::set<std::string> named_only_in_passing(const XmlElement& scene, std::span<const std::string> ids) {
  NamesInScene names;
  names.gather(scene);
  std::set<std::string> declared;
  for (const XmlElement& child : scene.children) {
    if (child.name == "Actor" || child.name == "Prop") declared.insert(child.text_or("id"));
  }
  std::set<std::string> named;
  for (const std::string& id : ids) {
    if (names.actors.erase(id) + names.targets.count(id) > 0) named.insert(id);
  }
  // Whoever a slip seems to mean comes too, so that its message can offer that name.
  constexpr std::size_t most_slips = 20;
  std::erase_if(names.actors,
                [&](const std::string& name) { return declared.contains(name) || name == "narrator"; });
  for (const std::string& slip : names.actors | std::views::take(most_slips)) {
    if (const std::optional<std::string> meant = nearest_name(slip, ids)) named.insert(*meant);
  }
  std::erase_if(named, [&](const std::string& id) { return declared.contains(id); });
  return named;
}

/// Stands the actors in rows that face +Z, free of all that needs a scene.
void line_up(XmlElement& scene) {
  constexpr std::ptrdiff_t longest_row = 8;
  constexpr double spacing = 0.8;
  const std::ptrdiff_t row = std::min(std::ranges::distance(scene.children_named("Actor")), longest_row);
  std::ptrdiff_t placed = 0;
  for (XmlElement& actor : scene.children) {
    if (actor.name != "Actor") continue;
    std::erase_if(actor.attributes,
                  [](const XmlAttribute& each) { return is_listed(scene_bound_attributes, each.name); });
    const std::ptrdiff_t rank = placed / row;
    const std::ptrdiff_t file = placed++ % row;
    const double x = static_cast<double>(2 * file + 1 - row + rank % 2) / 2;
    for (const auto& [name, steps] : {std::pair("x", x), {"z", static_cast<double>(-rank)}, {"heading", 0.0}})
      actor.attributes.push_back(
          {name, actor.name_span, {fmt::format("{:.2f}", spacing * steps), actor.name_span}});
  }
}

}  // namespace

void CastFiles::add(const XmlElement& cast, Diagnostics& diagnostics) {
  roots_.push_back(&cast);
  is_whole_ &= !cast.faulty;
  for (const XmlElement& actor : cast.children_named("Actor")) {
    const XmlValue* id = actor.value("id");
    if (id == nullptr) continue;
    if (actors_.size() == limits::actors) {
      diagnostics.report(Code::limit_exceeded, actor.name_span, "the cast is past the limit of 1,000 actors");
      is_whole_ = false;
      return;
    }
    add_voice(actor);
    if (const auto [first, is_new] = actors_.emplace(id->text, &actor); !is_new) {
      diagnostics.report(Code::duplicate_id, id->span, fmt::format("the id '{}' is already taken", id->text))
          .note(first->second->value("id")->span, "it is first given here");
    }
  }
}

void CastFiles::complete(XmlElement& actor) const {
  const auto found = actors_.find(actor.text_or("id"));
  if (found == actors_.end()) return;
  const XmlElement own = actor;
  for (const XmlAttribute& attribute : found->second->attributes) {
    if (own.attribute(attribute.name) == nullptr && !is_superseded(attribute.name, *found->second, own))
      actor.attributes.push_back(attribute);
  }
}

std::shared_ptr<const XmlElement> CastFiles::merged_into(const XmlElement& scene) const {
  if (roots_.empty() && is_whole_) return nullptr;
  const auto merged = std::make_shared<XmlElement>(scene);
  merged->faulty |= !is_whole_;
  std::set<std::string> pronounced;
  for (XmlElement& child : merged->children) {
    if (child.name == "Actor") complete(child);
    if (child.name == "Say") pronounced.insert(child.text_or("text"));
  }
  const auto keys = std::views::keys(actors_);
  std::set<std::string> wanted = named_only_in_passing(scene, std::vector(keys.begin(), keys.end()));
  for (const XmlElement* root : roots_) {
    for (const XmlElement& child : root->children) {
      if ((child.name == "Actor" && wanted.erase(child.text_or("id")) > 0) ||
          (child.name == "Say" && !pronounced.contains(child.text_or("text"))))
        merged->children.push_back(child);
    }
  }
  return merged;
}

std::optional<Draft> lower_lone_cast(const XmlElement& cast, const FrontEnd& front_end) {
  if (cast.child("Actor") == nullptr) {
    pronunciations_in(cast, front_end.diagnostics);
    return Draft{{.actors = {{.appearance = *appearance_from({})}}}};
  }
  const auto scene = std::make_shared<XmlElement>(cast);
  scene->name = "Scene";
  line_up(*scene);
  std::optional<Draft> draft = lower_scene(*scene, front_end);
  if (!draft) return std::nullopt;
  draft->duration = std::chrono::seconds(2);
  // The other reviews refer to its elements.
  draft->reviews.emplace_back([scene](const Program&) {});
  return draft;
}

}  // namespace troupe
