#pragma once

#include <utility>

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

struct XmlToken {
  enum class Kind : std::uint8_t { start_tag, empty_tag, end_tag, text, end_of_file, abandoned };

  Kind kind = Kind::end_of_file;
  Span span;
  XmlElement element;  ///< A tag's name and attributes, or a text's content.
};

/// Cuts XML into tags and text with exact spans, and reads on past the slips that people make. It loads
/// nothing: a DOCTYPE is skipped, and entity declarations are refused.
class XmlScanner {
 public:
  XmlScanner(const SourceFile& file, Diagnostics& diagnostics);

  /// `abandoned` follows an error after which the rest cannot be made out.
  XmlToken next();

  /// The text of the `troupe allow` comments that were passed since the last call.
  std::vector<Span> take_allowances() { return std::exchange(allowances_, {}); }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  Span span(std::size_t begin, std::size_t end) const { return {&file_, begin, end}; }
  bool take(std::string_view expected);
  Span take_name();
  void skip_spaces();
  bool check_characters();
  void skip_code_fence();
  bool skip_past(std::string_view closing, std::string_view what);
  void skip_doctype();
  void skip_comment();
  void refuse_entity();
  XmlToken text_token();
  XmlToken tag_token();
  bool read_attribute(XmlElement& element);
  std::optional<Span> read_quoted_value(const Span& name);
  Span read_bare_value();
  bool can_follow_value(std::size_t offset) const;
  std::string unescape(std::size_t begin, std::size_t end);
  XmlToken abandon(Code code, const Span& where, std::string message);

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  std::string_view text_;
  std::size_t at_ = 0;
  bool readable_;
  std::vector<Span> allowances_;
};

}  // namespace troupe
