#include "compiler/aml/aml_lowering.h"

#include <fmt/core.h>

#include "compiler/aml/trait_checks.h"
#include "compiler/aml/unused_names.h"
#include "compiler/aml/voice_lowering.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

std::optional<Id<AvatarAsset>> avatar_of(const XmlElement* figure, Lowering& lowering) {
  const CompileOptions& options = lowering.options;
  if (options.avatar) return lowering.assets.avatar_at(*options.avatar, options.bones, {});
  const XmlValue* name = figure != nullptr ? figure->value("avatar") : nullptr;
  if (name == nullptr || name->text.empty()) return std::nullopt;
  const auto find = [&](const XmlValue& file) {
    // What a cast names lies beside the cast, wherever the scene is.
    const Path& source = file.span.file->path();
    return lowering.assets.find(file, extension_of(source) == ".cast" ? SearchPath{source.parent_path()}
                                                                      : lowering.search_path(*figure));
  };
  const XmlValue* bones_name = figure->value("bones");
  const std::optional<Path> path = find(*name);
  const std::optional<Path> bones = bones_name != nullptr ? find(*bones_name) : std::nullopt;
  if (!path || (bones_name != nullptr && !bones)) return std::nullopt;
  return lowering.assets.avatar_at(*path, bones, name->span);
}

/// The `<AFML>` or `<ABML>` of a part: its own child, or the root of its `input_file`.
const XmlElement* content_of(const XmlElement& part, const std::string& language, Lowering& lowering) {
  const XmlElement* inline_content = part.child(language);
  const XmlValue* file = part.value("input_file");
  if (file == nullptr || file->text.empty() || lower_case(file->text) == "none") return inline_content;
  if (inline_content != nullptr) {
    lowering.diagnostics.report(
        Code::conflicting_values, file->span,
        fmt::format(R"(<{}> has both an input_file and its own <{}>; remove one, or write input_file="none")",
                    part.name, language));
    return inline_content;
  }
  const std::optional<Path> path = lowering.assets.find(*file, lowering.search_path(part));
  std::optional<std::string> bytes =
      path ? lowering.assets.read(*path, limits::source_bytes, file->span) : std::nullopt;
  const XmlElement* root =
      bytes ? lowering.documents.read(*path, std::move(*bytes), {language}, &lowering.parameters) : nullptr;
  lowering.draft.lacks_a_file |= root == nullptr;
  return root;
}

void lower_part(const XmlElement& part, Lowering& lowering) {
  const bool face = part.name == "FA" || part.name == "AFML";
  const bool whole_file = part.name == "AFML" || part.name == "ABML";
  lowering.draft.parts.push_back({part.time("start_time").value_or(Time())});
  const XmlElement* content = whole_file ? &part : content_of(part, face ? "AFML" : "ABML", lowering);
  if (face) lower_tts(part, lowering);
  if (content == nullptr) return;
  lowering.apply_settings(content->child("Settings"));
  face ? lower_afml(*content, lowering) : lower_abml(*content, lowering);
}

}  // namespace

Traits traits_of(const XmlElement& figure) {
  Traits traits;
  for (const auto& [name, usual] : traits_of(Appearance())) {
    if (const XmlValue* value = figure.value(name)) traits[name] = value->text;
  }
  return traits;
}

Actor figure_of(const XmlElement* figure, const Traits& traits, Lowering& lowering) {
  Actor actor;
  if (figure != nullptr) actor.liveliness = figure->number_or("liveliness", actor.liveliness);
  const Result<Appearance> appearance = appearance_from(traits);
  if (appearance) {
    actor.appearance = *appearance;
    if (figure != nullptr) check_traits(*figure, *appearance, lowering.diagnostics);
  } else if (figure != nullptr) {
    lowering.diagnostics.report(Code::bad_value, figure->name_span, appearance.error().message);
  }
  actor.avatar = avatar_of(figure, lowering);
  return actor;
}

void lower_script(const XmlElement& root, Id<Actor> face, Id<Actor> body, Lowering& lowering) {
  lowering.root_folder =
      root.name_span.file->path().parent_path() / lowering.assets.search().path_of(root.text_or("root_path"));
  const auto lower = [&](const XmlElement& part) {
    lowering.actor = part.name == "FA" || part.name == "AFML" ? face : body;
    lower_part(part, lowering);
  };
  lowering.pronunciations = pronunciations_in(root, lowering.diagnostics);
  if (root.name != "AML") lower(root);
  for (const XmlElement& part : root.children) {
    if (part.name == "FA" || part.name == "BA") lower(part);
  }
  lowering.pronunciations.clear();
}

void lower_aml(const XmlElement& root, Lowering& lowering) {
  const Path& path = root.name_span.file->path();
  lowering.root_folder = path.parent_path() / lowering.assets.search().path_of(root.text_or("root_path"));
  Program& program = lowering.draft.program;
  program.name = root.text_or("name", path.stem().string());
  const XmlElement* figure = root.child("Figure");
  Actor& actor = program.actors.emplace_back(
      figure_of(figure, figure != nullptr ? traits_of(*figure) : Traits(), lowering));
  if (std::string id = root.text_or("body_id"); !id.empty()) actor.id = std::move(id);
  lower_script(root, {}, {}, lowering);
  review_unused_names(root, lowering);
  program.rate = lowering.rate.value_or(FrameRate());
}

}  // namespace troupe
