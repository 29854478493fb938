#include "compiler/scene/lone_society.h"

#include <fmt/core.h>

#include "compiler/aml/unused_names.h"
#include "compiler/scene/scene_lowering.h"
#include "compiler/siml/profiles.h"

namespace troupe {
namespace {

/// The parameters are those that a command line may want to set.
std::string scene_around(const social::Society& society) {
  const social::Group& group = society.groups.front();
  constexpr std::size_t most_at_a_table = 8;
  constexpr std::size_t most_in_a_bar = 12;
  return fmt::format(R"(<Scene duration="${{duration}}">
  <Param name="duration" default="60s"/>
  <Param name="set" default="{}"/>
  <Param name="group" default="{}"/>
  <Param name="speech" default="live"/>
  <Set name="${{set}}"/>
  <Simulate group="${{group}}" speech="${{speech}}"/>
</Scene>)",
                     society.model.parameters.one_floor
                         ? (group.members.size() <= most_at_a_table ? "meeting_room" : "studio")
                     : group.members.size() <= most_in_a_bar ? "bar"
                                                             : "studio",
                     group.number);
}

}  // namespace

std::optional<Draft> lower_lone_society(const XmlElement& root, const FrontEnd& front_end) {
  const Path& path = root.name_span.file->path();
  const Imports imports = imports_of_society(root, front_end);
  if (!imports.society || !imports.is_whole) return std::nullopt;
  std::optional<Draft> draft;
  if (imports.society->groups.empty()) {
    const siml::Profiles checked(imports.identities, front_end);
    draft = Draft{{.actors = {{.appearance = *appearance_from({})}}, .society = imports.society}};
  } else if (const XmlElement* scene =
                 front_end.documents.read(path.string() + " (as a scene)", scene_around(*imports.society),
                                          {"Scene"}, &front_end.parameters)) {
    draft = lower_scene(*scene, imports, front_end);
  }
  if (!draft) return std::nullopt;
  Lowering lowering{front_end, std::move(*draft)};
  lowering.draft.program.name = path.stem();
  review_unused_names(root, lowering);
  return std::move(lowering.draft);
}

}  // namespace troupe
