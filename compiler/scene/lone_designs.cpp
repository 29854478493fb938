#include "compiler/scene/lone_designs.h"

#include "compiler/designs/workshop.h"
#include "compiler/scene/scene_lowering.h"
#include "runtime/base/text.h"
#include "runtime/scenery/sets.h"

namespace troupe {

bool is_design_file(const Path& path) {
  return extension_of(path) == ".set" || extension_of(path) == ".design";
}

std::optional<Draft> lower_lone_design(const Span& whole, const FrontEnd& front_end) {
  const Path& path = whole.file->path();
  const auto element = [&](const char* name,
                           std::initializer_list<std::pair<const char*, std::string>> attributes) {
    XmlElement made{.name = name, .name_span = whole};
    for (const auto& [attribute, text] : attributes)
      made.attributes.push_back({attribute, whole, {text, whole}});
    return made;
  };
  const auto scene = std::make_shared<XmlElement>(element("Scene", {{"duration", "2s"}}));
  // A design that holds a prop, as a doorway does, can only be a part of a set.
  const bool is_set =
      extension_of(path) != ".design" || whole.file->text().find("<Prop") != std::string_view::npos;
  scene->children = {
      is_set ? element("Set", {{"file", path.filename()}})
             : element("Prop", {{"id", "design"}, {"file", path.filename()}, {"x", "0"}, {"z", "0"}}),
      element("Actor", {{"id", "actor"}})};
  std::optional<Draft> draft = lower_scene(*scene, front_end);
  if (draft) draft->reviews.emplace_back([scene](const Program&) {});
  return draft;
}

void add_library_shapes(Program& program, const Span& named, const FrontEnd& front_end) {
  if (!program.scenery) return;
  Scenery scenery = *program.scenery;
  Workshop workshop({front_end.assets, front_end.documents, front_end.diagnostics});
  const auto in_library = [&](std::string_view shelf, const std::string& name, std::string_view extension) {
    const std::optional<Path> path = front_end.assets.search().find_in_library(shelf, name, extension);
    return path ? std::optional(XmlValue{std::filesystem::absolute(*path), named}) : std::nullopt;
  };
  for (Prop& prop : scenery.props) {
    const auto kind = prop.structure.solids.empty() && !prop.model ? in_library("props", prop.kind, ".design")
                                                                   : std::nullopt;
    if (const XmlElement* design = kind ? workshop.files().design(*kind, {}) : nullptr) {
      Prop built = workshop
                       .build_prop(*design, {.id = prop.id,
                                             .size = prop.size,
                                             .is_handy = prop.holder.has_value(),
                                             .lift = prop.position.y()})
                       .prop;
      prop.structure = std::move(built.structure);
      prop.page = built.page;
    }
    if (prop.holder && !prop.grip) prop.grip = usual_grip(prop.size, GripStyle::side);
  }
  const auto name = !scenery.structure && !scenery.set_model && scenery.set != "studio"
                        ? in_library("sets", scenery.set, ".set")
                        : std::nullopt;
  if (const XmlElement* set = name ? workshop.files().set(*name, {}) : nullptr) {
    BuiltSet built = workshop.build_set(*set, std::nullopt);
    scenery.structure = std::make_shared<const Structure>(std::move(built.structure));
    scenery.lighting = built.lighting;
    for (BuiltProp& each : built.props) {
      each.prop.id.insert(0, "the set's ");
      scenery.props.push_back(std::move(each.prop));
    }
  }
  program.scenery = std::make_shared<const Scenery>(std::move(scenery));
}

}  // namespace troupe
