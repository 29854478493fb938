#pragma once

#include <antlr4-runtime.h>

#include "compiler/rule_text/syntax.h"
#include "runtime/base/text.h"

namespace troupe::rule_text {

/// Follows one parse, and gives its result with no trace of ANTLR.
class LineWatcher : public antlr4::BaseErrorListener {
 public:
  explicit LineWatcher(const Span& line);

  void syntaxError(antlr4::Recognizer* parser, antlr4::Token* token, std::size_t line, std::size_t column,
                   const std::string& message, std::exception_ptr cause) override;

  Parsed result(antlr4::tree::ParseTree& tree, const std::vector<std::string>& rule_names) const;

 private:
  Span span_of(const antlr4::Token& token) const;
  Node node_of(antlr4::tree::ParseTree& tree, const std::vector<std::string>& rule_names) const;

  Span line_;
  std::vector<std::size_t> offsets_;  ///< In the file, by code point, which is what ANTLR counts.
  std::optional<Span> fault_;
};

/// By the grammar's rule `line`. The lexer is given lower case, so that keywords may be in any.
template <class Lexer, class Parser>
Parsed parse_line(const Span& line) {
  antlr4::ANTLRInputStream input(lower_case(text_of(line)));
  Lexer lexer(&input);
  lexer.removeErrorListeners();
  antlr4::CommonTokenStream tokens(&lexer);
  LineWatcher watcher(line);
  Parser parser(&tokens);
  parser.removeErrorListeners();
  parser.addErrorListener(&watcher);
  return watcher.result(*parser.line(), parser.getRuleNames());
}

}  // namespace troupe::rule_text
