#include "compiler/source/explanations.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::string_view all_explanations =
#include "explanations.inc"
    ;

std::vector<std::string_view> lines_of_entry(std::string_view name) {
  const std::string heading = fmt::format("\n## {}\n", name);
  const std::size_t at = all_explanations.find(heading);
  std::string_view entry = at == std::string_view::npos ? "" : all_explanations.substr(at + heading.size());
  entry = entry.substr(0, entry.find("\n## "));
  std::vector<std::string_view> lines;
  while (!entry.empty()) {
    lines.push_back(entry.substr(0, entry.find('\n')));
    entry.remove_prefix(std::min(lines.back().size() + 1, entry.size()));
  }
  return lines;
}

Example example_without(const Explanation& explanation, char sign) {
  Example example;
  for (const ExamplePart& part : explanation.parts) {
    ExampleFile file{part.name};
    for (const std::string& line : part.lines) {
      if (line.front() == sign) continue;
      const std::string kept = line.substr(std::min<std::size_t>(2, line.size()));
      part.name.empty() ? example.commands.push_back(kept) : void(file.text += kept + "\n");
    }
    if (!file.text.empty()) example.files.push_back(std::move(file));
  }
  if (example.commands.empty() && !example.files.empty())
    example.commands = {"troupe check " + example.files.front().name};
  return example;
}

/// Leaves out the files that `before` has shown.
std::string example_text(const Example& example, const Example& before) {
  std::string text;
  for (const ExampleFile& file : example.files) {
    if (std::ranges::count(before.files, file) > 0) continue;
    text += fmt::format("  {}:\n    ", file.name);
    for (const char c : std::string_view(file.text).substr(0, file.text.size() - 1))
      text += c == '\n' ? "\n    " : std::string(1, c);
    text += '\n';
  }
  for (const std::string& command : example.commands) text += fmt::format("  $ {}\n", command);
  return text;
}

nlohmann::ordered_json example_json(const Example& example) {
  nlohmann::ordered_json files = nlohmann::ordered_json::array();
  for (const ExampleFile& file : example.files) files.push_back({{"name", file.name}, {"text", file.text}});
  return {{"files", files}, {"commands", example.commands}};
}

nlohmann::ordered_json code_json(Code code) {
  const CodeInfo& info = info_of(code);
  const Explanation explanation = explanation_of(code);
  return {{"code", info.name},
          {"severity", severity_names[info.severity]},
          {"meaning", info.meaning},
          {"explanation", explanation.text},
          {"wrong", example_json(wrong_example(explanation))},
          {"mended", example_json(mended_example(explanation))}};
}

}  // namespace

Explanation explanation_of(Code code) {
  Explanation explanation;
  for (const std::string_view line : lines_of_entry(info_of(code).name)) {
    if (line.starts_with('@')) {
      explanation.parts.push_back({std::string(trim(line.substr(1)))});
    } else if (explanation.parts.empty()) {
      (explanation.text += line) += '\n';
    } else if (!line.empty()) {
      explanation.parts.back().lines.emplace_back(line);
    }
  }
  explanation.text = std::string(trim(explanation.text));
  return explanation;
}

Example wrong_example(const Explanation& explanation) { return example_without(explanation, '+'); }

Example mended_example(const Explanation& explanation) { return example_without(explanation, '-'); }

std::string explanation_text(std::optional<Code> code) {
  if (!code) {
    std::string text;
    for (const Code each : all_codes) {
      const CodeInfo& info = info_of(each);
      text += fmt::format("{:<22} {:<8} {}\n", info.name, severity_names[info.severity], info.meaning);
    }
    return text;
  }
  const CodeInfo& info = info_of(*code);
  const Explanation explanation = explanation_of(*code);
  const Example wrong = wrong_example(explanation);
  return fmt::format("{} ({}): {}\n\n{}\n\nWrong:\n{}\nMended:\n{}", info.name, severity_names[info.severity],
                     info.meaning, explanation.text, example_text(wrong, {}),
                     example_text(mended_example(explanation), wrong));
}

std::string explanation_json(std::optional<Code> code) {
  if (code) return code_json(*code).dump(2) + "\n";
  nlohmann::ordered_json codes = nlohmann::ordered_json::array();
  for (const Code each : all_codes) codes.push_back(code_json(each));
  return nlohmann::ordered_json{{"codes", std::move(codes)}}.dump(2) + "\n";
}

}  // namespace troupe
