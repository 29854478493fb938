#include "compiler/driver/redaction.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

class Redactor {
 public:
  Redactor(std::span<const Path> inputs, const GivenFolders& given, const FileSystem& files)
      : given_(given), files_(files) {
    for (const Path& input : inputs) {
      if (is_outside(input)) outside_.push_back({input, text_of(input)});
    }
    for (const Path& input : outside_.empty() ? std::span<const Path>() : inputs) {
      if (!is_outside(input)) inside_text_ += text_of(input);
    }
  }

  void redact(Diagnostic& diagnostic) const {
    const bool lies_outside = is_outside(diagnostic.location.file);
    const Path* source = lies_outside ? &diagnostic.location.file : source_of(diagnostic.message);
    if (lies_outside) hide_line(diagnostic.location);
    std::erase_if(diagnostic.notes, [&](const Note& note) {
      return source_of(note.message) != nullptr || (source != nullptr && note.location.file.empty());
    });
    for (Note& note : diagnostic.notes) {
      if (is_outside(note.location.file)) hide_line(note.location);
      if (lies_outside || is_outside(note.location.file)) note.message = "see also here";
    }
    std::erase_if(diagnostic.fixes, [&](const Fix& fix) {
      return source != nullptr || source_of(fix.title) != nullptr ||
             std::ranges::any_of(fix.edits, [&](const Edit& edit) { return is_outside(edit.file); });
    });
    if (source == nullptr) return;
    const std::string_view meaning = info_of(diagnostic.code).meaning;
    diagnostic.message = lower_case(meaning.substr(0, 1)).append(meaning.substr(1, meaning.size() - 2));
    diagnostic.notes.push_back(
        {fmt::format("'{}' is hidden or outside the folders that you gave, so it is not quoted or fixed; "
                     "give its folder with -I",
                     source->lexically_normal().string())});
  }

 private:
  struct OutsideFile {
    Path path;
    std::string text;
  };

  static void hide_line(Location& location) { location.before = location.marked = location.after = ""; }

  bool is_outside(const Path& path) const {
    return !path.empty() && files_.kind(path) == PathKind::file && !given_.hold(path);
  }

  std::string text_of(const Path& path) const {
    // A pipe cannot be read twice.
    if (std::error_code absent; std::filesystem::is_other(path, absent)) return {};
    Result<std::string> bytes = files_.read(path, limits::asset_bytes);
    return bytes ? lower_case(decode_text(std::move(*bytes)).text) : std::string();
  }

  /// The outside file that a message is about, or from which alone one of its quoted names can come.
  const Path* source_of(std::string_view message) const {
    for (const OutsideFile& file : outside_) {
      if (message.find(file.path.string()) != std::string_view::npos) return &file.path;
      for (std::size_t begin = message.find('\''), end = 0; begin != std::string_view::npos; begin = end) {
        end = message.find('\'', begin + 1);
        std::string quoted = lower_case(message.substr(begin + 1, end - begin - 1));
        if (quoted.ends_with("...")) quoted.resize(quoted.size() - 3);
        const bool is_opening = begin == 0 || message[begin - 1] == ' ';
        if (is_opening && file.text.find(quoted) != std::string::npos &&
            inside_text_.find(quoted) == std::string::npos)
          return &file.path;
      }
    }
    return nullptr;
  }

  const GivenFolders& given_;
  const FileSystem& files_;
  std::vector<OutsideFile> outside_;
  std::string inside_text_;  ///< Like the texts of the outside files, in lower case.
};

}  // namespace

void redact(std::vector<Diagnostic>& diagnostics, std::span<const Path> inputs, const CompileOptions& options,
            const FileSystem& files) {
  if (diagnostics.empty() || !options.given) return;
  const Redactor redactor(inputs, *options.given, files);
  for (Diagnostic& diagnostic : diagnostics) redactor.redact(diagnostic);
}

}  // namespace troupe
