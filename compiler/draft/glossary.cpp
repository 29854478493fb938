#include "compiler/draft/glossary.h"

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {

Glossary::Glossary(const Path& path, const FileSystem& files) {
  const Result<std::string> text = files.read(path, limits::source_bytes);
  if (!text) return;
  DataLines lines(*text);
  while (const std::optional<TextLine> line = lines.next()) {
    const std::size_t sign = line->text.find('=');
    if (sign == std::string_view::npos) continue;
    const std::vector<std::string_view> words = split_words(line->text.substr(0, sign));
    for (std::size_t i = 1; i < words.size(); ++i)
      texts_[{std::string(words[0]), letters_of(words[i])}] = trim(line->text.substr(sign + 1));
  }
}

std::optional<std::string> Glossary::find(std::string_view kind, std::string_view word) const {
  const auto found = texts_.find({std::string(kind), letters_of(word)});
  return found != texts_.end() ? std::optional(found->second) : std::nullopt;
}

std::string letters_of(std::string_view word) {
  std::string letters = lower_case(word);
  std::erase_if(letters, [](char c) {
    return static_cast<unsigned char>(c) < 0x80 && !is_digit(c) && (c < 'a' || c > 'z');
  });
  return letters;
}

}  // namespace troupe
