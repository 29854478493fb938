#include "compiler/rule_text/line_parsing.h"

namespace troupe::rule_text {

LineWatcher::LineWatcher(const Span& line) : line_(line) {
  for (std::string_view rest = text_of(line); !rest.empty(); take_code_point(rest))
    offsets_.push_back(line.end - rest.size());
  offsets_.push_back(line.end);
}

Span LineWatcher::span_of(const antlr4::Token& token) const {
  if (token.getType() == antlr4::Token::EOF) return {line_.file, line_.end, line_.end};
  return {line_.file, offsets_[token.getStartIndex()], offsets_[token.getStopIndex() + 1]};
}

void LineWatcher::syntaxError(antlr4::Recognizer* /*parser*/, antlr4::Token* token, std::size_t /*line*/,
                              std::size_t /*column*/, const std::string& /*message*/,
                              std::exception_ptr /*cause*/) {
  if (!fault_) fault_ = span_of(*token);
}

Node LineWatcher::node_of(antlr4::tree::ParseTree& tree, const std::vector<std::string>& rule_names) const {
  if (auto* terminal = dynamic_cast<antlr4::tree::TerminalNode*>(&tree))
    return {"'" + terminal->getText() + "'", span_of(*terminal->getSymbol())};
  Node node{rule_names[dynamic_cast<antlr4::RuleContext&>(tree).getRuleIndex()], line_};
  for (antlr4::tree::ParseTree* child : tree.children) {
    if (Node part = node_of(*child, rule_names); part.span.begin < part.span.end)
      node.parts.push_back(std::move(part));
  }
  if (!node.parts.empty())
    node.span = {line_.file, node.parts.front().span.begin, node.parts.back().span.end};
  return node;
}

Parsed LineWatcher::result(antlr4::tree::ParseTree& tree, const std::vector<std::string>& rule_names) const {
  return fault_ ? Parsed{.fault = fault_} : Parsed{node_of(tree, rule_names)};
}

}  // namespace troupe::rule_text
