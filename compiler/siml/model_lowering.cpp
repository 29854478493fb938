#include "compiler/siml/model_lowering.h"

#include <fmt/core.h>

#include "compiler/siml/model_changes.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe::siml {
namespace {

class PresetStack {
 public:
  PresetStack(const FrontEnd& front_end, Path first_file)
      : front_end_(front_end), first_file_(std::move(first_file)) {}

  /// Applies a preset, after the one that it builds on. `name` has no span if it is from the command line.
  void apply_preset(const XmlValue& name) {
    if (applied_.size() > limits::import_depth || !applied_.insert(lower_case(name.text)).second) return;
    const FileSearch& search = front_end_.assets.search();
    const std::optional<Path> path =
        search.find(Path("groups") / (lower_case(name.text) + ".siml"), {}, name.span);
    if (!path) return report_unknown(name);
    SimlFiles files(front_end_);
    files.read(*path, name.span);
    const std::vector<const XmlElement*> changes = gather(files.roots(), "Model");
    if (const XmlValue* base = preset_named_in(changes)) apply_preset(*base);
    apply(changes);
  }

  void apply(std::span<const XmlElement* const> changes) {
    for (const XmlElement* change : changes) change_model(draft, *change, front_end_.diagnostics);
  }

  const XmlValue* preset_named_in(std::span<const XmlElement* const> changes) const {
    const XmlValue* first = nullptr;
    for (const XmlElement* change : changes) {
      const XmlValue* name = change->value("preset");
      if (first == nullptr) first = name;
      if (name == nullptr || lower_case(name->text) == lower_case(first->text)) continue;
      front_end_.diagnostics.report(Code::conflicting_values, name->span, "a model has only one preset")
          .note(first->span, "the other is named here");
    }
    return first;
  }

  ModelDraft draft;

 private:
  void report_unknown(const XmlValue& name) const {
    const std::vector<std::string> names = front_end_.assets.search().library_names("groups");
    const std::string message = fmt::format("there is no preset '{}'", excerpt(name.text));
    if (name.span.file != nullptr) {
      front_end_.diagnostics.report(Code::bad_value, name.span, message)
          .suggest(name.span, name.text, names)
          .hint("-I DIR adds those of DIR/groups");
    } else {
      front_end_.diagnostics.report(Code::bad_value, first_file_, message)
          .hint(fmt::format("--preset takes {}", list_words(names)));
    }
  }

  const FrontEnd& front_end_;
  Path first_file_;
  std::set<std::string> applied_;
};

}  // namespace

std::optional<social::GroupModel> lower_model(const Roots& roots, const FrontEnd& front_end) {
  const Path& first_file = roots.back()->name_span.file->path();
  PresetStack stack(front_end, first_file);
  const std::vector<const XmlElement*> changes = gather(roots, "Model");
  const XmlValue* named = stack.preset_named_in(changes);
  XmlValue preset = named != nullptr ? *named : XmlValue{"default"};
  if (front_end.options.preset) preset = {*front_end.options.preset};
  stack.apply_preset({"default"});
  stack.apply_preset(preset);
  stack.apply(changes);
  social::GroupModel& model = stack.draft.model;
  model.preset = lower_case(preset.text);
  if (!model.relationship_stages.empty() && !model.group_stages.empty()) return std::move(model);
  if (front_end.diagnostics.error_count() == 0) {
    front_end.diagnostics.report(Code::missing_element, first_file,
                                 "the group model needs <RelationshipStages> and <GroupStages>");
  }
  return std::nullopt;
}

}  // namespace troupe::siml
