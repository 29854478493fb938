#include "compiler/scene/lone_society.h"

#include "compiler/aml/unused_names.h"
#include "compiler/siml/society_lowering.h"

namespace troupe {

std::optional<Draft> lower_lone_society(const XmlElement& root, const FrontEnd& front_end) {
  siml::SimlFiles files(front_end);
  files.add(root);
  Lowering lowering{front_end};
  Program& program = lowering.draft.program;
  program.name = root.name_span.file->path().stem();
  program.society = siml::lower_society(files, front_end);
  if (!program.society) return std::nullopt;
  program.actors.push_back({.appearance = *appearance_from({})});
  review_unused_names(root, lowering);
  return std::move(lowering.draft);
}

}  // namespace troupe
