#include "compiler/siml/society_additions.h"

#include <fmt/format.h>

#include "compiler/siml/markup_edits.h"
#include "compiler/siml/siml_files.h"

namespace troupe::siml {
namespace {

using namespace social;

template <class Value>
std::string leaf(std::string_view name, const Value& value) {
  return fmt::format("<{0}>{1}</{0}>", name, escaped(fmt::format("{}", value)));
}

Result<std::string> with_lines(const std::string& source, const Lines& lines, const Schemas& schemas) {
  if (lines.empty()) return source;
  Diagnostics diagnostics;
  Documents documents(schemas, diagnostics);
  Parameters parameters({});
  const XmlElement* root = documents.read("group.siml", source, {"SIML"}, &parameters);
  if (root == nullptr || diagnostics.error_count() > 0)
    return Error{"the program is damaged: the SIML that it holds cannot be read"};
  const SourceFile& file = *root->name_span.file;
  MarkupEdits edits(file);
  edits.append(*root, lines);
  return edits.apply(0, file.text().size());
}

}  // namespace

Result<std::string> with_member(const std::string& source, std::uint32_t group, const Member& member,
                                const Schemas& schemas) {
  const Person& person = member.person;
  Lines traits = {leaf("Name", person.name), leaf("Gender", gender_names[person.gender]),
                  leaf("AgeGroup", age_group_names[person.age])};
  if (!person.culture.empty()) traits.push_back(leaf("Culture", person.culture));
  for (const Trait trait : all_traits) traits.push_back(leaf(trait_names[trait], person.personality[trait]));
  Lines membership = {leaf("IdInGroup", member.number)};
  for (const std::string& role : member.roles) membership.push_back(leaf("Role", role));
  for (const StatusKind kind : all_status_kinds)
    membership.push_back(leaf(status_names[kind], member.status[kind]));
  if (member.is_outside) membership.push_back(leaf("Outside", true));
  add_within(traits, fmt::format(R"(<Group Id="{}">)", group), membership, "Group");
  Lines agent;
  add_within(agent, "<SocialAgent>", traits, "SocialAgent");
  return with_lines(source, agent, schemas);
}

Result<std::string> with_model_changes(const std::string& source, const GroupModel& written,
                                       const GroupModel& changed, const Schemas& schemas) {
  Lines parts;
  if (!std::ranges::equal(written.theories, changed.theories)) {
    std::vector<std::string_view> names;
    for (const Theory theory : all_theories) {
      if (changed.theories[theory]) names.push_back(theory_names[theory]);
    }
    parts.push_back(leaf("Theories", fmt::format("{}", fmt::join(names, " "))));
  }
  Lines values;
  const auto add_if_changed = [&](const auto& parameter) {
    if (changed.parameters.*parameter.field != written.parameters.*parameter.field)
      values.push_back(leaf(parameter.name, changed.parameters.*parameter.field));
  };
  std::ranges::for_each(number_parameters, add_if_changed);
  std::ranges::for_each(switch_parameters, add_if_changed);
  if (!values.empty()) add_within(parts, "<Parameters>", values, "Parameters");
  Lines model;
  if (!parts.empty()) add_within(model, "<Model>", parts, "Model");
  return with_lines(source, model, schemas);
}

}  // namespace troupe::siml
