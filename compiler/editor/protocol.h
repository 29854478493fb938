#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler/editor/completion.h"
#include "compiler/editor/hover.h"

/// The Language Server Protocol's JSON for each thing that is sent or read.
namespace troupe::editor {

using Json = nlohmann::json;

/// What the editor said that it can do.
struct Abilities {
  bool snippets = false;
  bool markdown = false;
  bool watches_files = false;
};

/// The member at the end of that path, or null. Nothing is copied.
const Json& member_at(const Json& json, std::initializer_list<const char*> path);

Abilities abilities_of(const Json& capabilities);

/// These two throw `Json::exception` for a wrong shape.
TextPosition position_of(const Json& json);
TextRange range_of(const Json& json);

Json capabilities_json();
Json file_watching_json();
Json place_json(const FileRange& place);
Json publication_json(const Publication& publication);
Json code_actions_json(std::span<const Problem> problems);
Json completions_json(std::span<const CompletionItem> items, const TextBuffer& buffer,
                      const Abilities& abilities);
Json hover_json(const Hover& hover, const TextBuffer& buffer, const Abilities& abilities);

}  // namespace troupe::editor
