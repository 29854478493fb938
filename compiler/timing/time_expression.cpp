#include "compiler/timing/time_expression.h"

#include <TimingLexer.h>
#include <TimingParser.h>
#include <fmt/core.h>

#include "compiler/source/time_report.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

constexpr std::size_t longest_expression = 1000;

std::optional<TimeExpression::Base> keyword_base(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == "autoafter") return TimeExpression::Base::autoafter;
  if (lower == "autosynch") return TimeExpression::Base::autosynch;
  return std::nullopt;
}

std::optional<std::size_t> word_number(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < 0 || *number > 1e9 || *number != std::floor(*number)) return std::nullopt;
  return static_cast<std::size_t>(*number);
}

class ExpressionReader : public antlr4::BaseErrorListener {
 public:
  ExpressionReader(const XmlValue& value, Diagnostics& diagnostics)
      : value_(value), diagnostics_(diagnostics) {}

  std::optional<TimeExpression> read() {
    const std::size_t errors_before = diagnostics_.error_count();
    antlr4::ANTLRInputStream input(value_.text);
    TimingLexer lexer(&input);
    lexer.removeErrorListeners();
    antlr4::CommonTokenStream tokens(&lexer);
    TimingParser parser(&tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(this);
    TimingParser::ExpressionContext* tree = parser.expression();
    if (failed_) return std::nullopt;
    read_base(*tree->base());
    for (TimingParser::ShiftContext* shift : tree->shift())
      add_time(shift->sign, *shift->TIME()->getSymbol());
    return diagnostics_.error_count() == errors_before ? std::optional(expression_) : std::nullopt;
  }

  void syntaxError(antlr4::Recognizer* /*parser*/, antlr4::Token* token, std::size_t /*line*/,
                   std::size_t /*column*/, const std::string& /*message*/,
                   std::exception_ptr /*cause*/) override {
    if (std::exchange(failed_, true)) return;
    const bool ended = token->getType() == antlr4::Token::EOF;
    diagnostics_
        .report(Code::bad_time, ended ? value_.span : span_of(*token),
                ended ? fmt::format("the time '{}' is incomplete", excerpt(value_.text))
                      : fmt::format("'{}' does not belong in this time", excerpt(token->getText())))
        .hint(forms);
  }

 private:
  static constexpr const char* forms =
      "write a time such as 1.5s, autoafter, autosynch, or ID.POINT, each with an optional + or - and a time";

  /// ANTLR counts code points.
  Span span_of(const antlr4::Token& token) const {
    std::string_view rest = value_.text;
    for (std::size_t i = 0; i < token.getStartIndex(); ++i) take_code_point(rest);
    return value_.part(value_.text.size() - rest.size(), token.getText().size());
  }

  void add_time(const antlr4::Token* sign, const antlr4::Token& token) {
    const Time time = read_time(token.getText(), span_of(token), diagnostics_).value_or(Time());
    constexpr double least_milliseconds = 100;
    if (expression_.base != TimeExpression::Base::part_start &&
        parse_number(token.getText()) >= least_milliseconds) {
      diagnostics_
          .report(Code::unlikely_value, span_of(token),
                  fmt::format("this shifts the time by {0} seconds; did you mean {0}ms?", token.getText()))
          .fix(span_of(token), token.getText() + "ms", false);
    }
    expression_.offset += sign != nullptr && sign->getText() == "-" ? -time : time;
  }

  void read_base(TimingParser::BaseContext& base) {
    if (base.REFERENCE() != nullptr) {
      read_reference(base);
    } else if (base.KEYWORD() == nullptr) {
      expression_.base = TimeExpression::Base::part_start;
      add_time(base.sign, *base.TIME()->getSymbol());
    } else if (const auto keyword = keyword_base(base.KEYWORD()->getText())) {
      expression_.base = *keyword;
    } else {
      const std::string word = base.KEYWORD()->getText();
      const Span span = span_of(*base.KEYWORD()->getSymbol());
      const std::vector<std::string> keywords = {"autoafter", "autosynch"};
      Diagnostic& diagnostic =
          diagnostics_.report(Code::bad_time, span, fmt::format("'{}' is not a time", excerpt(word)));
      if (nearest_name(word, keywords)) {
        diagnostic.suggest(span, word, keywords);
        return;
      }
      diagnostic.hint(fmt::format("{0}; after a cue with this id is {1}.end, and a mark is SPEECH.{1}", forms,
                                  excerpt(word)));
      if (text_of(span) == word) diagnostic.fix(span, word + ".end", false);
    }
  }

  void read_reference(TimingParser::BaseContext& base) {
    const std::string text = base.REFERENCE()->getText();
    const XmlValue reference{text, span_of(*base.REFERENCE()->getSymbol())};
    const std::size_t dot = text.find('.');
    expression_.base = TimeExpression::Base::reference;
    expression_.id = text.substr(0, dot);
    expression_.id_span = reference.part(0, dot);
    expression_.point = {text.substr(dot + 1), std::nullopt, reference.part(dot + 1, text.size() - dot - 1)};
    if (base.TIME() == nullptr) return;
    expression_.point.word = word_number(base.TIME()->getText());
    if (!expression_.point.word || lower_case(expression_.point.name) != "word") {
      diagnostics_.report(Code::bad_time, value_.span,
                          "only word takes brackets, with a whole number in them, as in offer.word(3)");
    }
  }

  const XmlValue& value_;
  Diagnostics& diagnostics_;
  TimeExpression expression_;
  bool failed_ = false;
};

}  // namespace

std::optional<TimeExpression> read_time_expression(const XmlValue& value, Diagnostics& diagnostics) {
  // Most starts are a lone keyword or time, and need no parser.
  if (const auto keyword = keyword_base(value.text)) return TimeExpression{*keyword};
  if (const Result<Time> time = parse_time(value.text))
    return TimeExpression{TimeExpression::Base::part_start, *time};
  if (value.text.size() > longest_expression) {
    diagnostics.report(Code::limit_exceeded, value.span,
                       "a time expression is past the limit of 1,000 characters");
    return std::nullopt;
  }
  return ExpressionReader(value, diagnostics).read();
}

PointName read_point_name(const XmlValue& value) {
  const std::string lower = lower_case(value.text);
  const bool is_word = lower.starts_with("word(") && lower.ends_with(')');
  return {value.text,
          is_word ? word_number(trim(std::string_view(lower).substr(5, lower.size() - 6))) : std::nullopt,
          value.span};
}

}  // namespace troupe
