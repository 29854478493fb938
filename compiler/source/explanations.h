#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/source/catalogue.h"

namespace troupe {

/// A file of an example, or its shell commands. Each line starts with `- ` if only the wrong form has it,
/// with `+ ` if only the mended form has it, and else with two spaces.
struct ExamplePart {
  std::string name;  ///< Empty for the commands.
  std::vector<std::string> lines;
};

/// What `explanations.txt` says of a code.
struct Explanation {
  std::string text;  ///< Markdown.
  std::vector<ExamplePart> parts;
};

struct ExampleFile {
  std::string name;
  std::string text;

  bool operator==(const ExampleFile&) const = default;
};

/// One form of an example.
struct Example {
  std::vector<ExampleFile> files;
  std::vector<std::string> commands;  ///< For a shell. The last one runs `troupe check`.
};

Explanation explanation_of(Code code);

Example wrong_example(const Explanation& explanation);
Example mended_example(const Explanation& explanation);

/// What `troupe explain` prints. With no code, the text lists all, and the JSON explains all.
std::string explanation_text(std::optional<Code> code);
std::string explanation_json(std::optional<Code> code);

}  // namespace troupe
