#include "compiler/screenplay/clauses.h"

#include <SentenceLexer.h>
#include <SentenceParser.h>

#include "compiler/screenplay/written_words.h"

namespace troupe::screenplay {
namespace {

class ClauseBuilder {
 public:
  explicit ClauseBuilder(std::span<const Token> tokens) : tokens_(tokens) {}

  std::span<const Token> tokens_in(const antlr4::ParserRuleContext& rule) const {
    if (rule.children.empty()) return {};
    return tokens_.subspan(rule.start->getTokenIndex(),
                           rule.stop->getTokenIndex() + 1 - rule.start->getTokenIndex());
  }

  Clause build(SentenceParser::ClauseContext& parsed) const {
    const std::span<const Token> own = tokens_in(parsed);
    Clause clause{.span = span_of(own), .verb_span = span_of(own)};
    if (own.data() != tokens_.data()) clause.link = own.data()[-1].word;
    if (parsed.subject() != nullptr) clause.subject = phrase_of(tokens_in(*parsed.subject()));
    if (parsed.people() != nullptr) clause.subject = phrase_of(tokens_in(*parsed.people()));
    for (const Token& token : own) {
      if (token.kind == WordClass::verb)
        std::tie(clause.verb, clause.verb_span) = std::pair(token.word, token.span);
      if (token.kind == WordClass::manner) clause.manners.push_back(token.word);
      if (token.kind == WordClass::particle) clause.particles.push_back(token.word);
      if (token.kind == WordClass::negation) clause.negations.push_back(token.word);
      clause.is_denied |= token.kind == WordClass::negation;
    }
    for (SentenceParser::PhraseContext* each : parsed.phrase()) {
      const std::span<const Token> words = tokens_in(*each);
      Phrase phrase = phrase_of(words);
      const bool names_something = !phrase.people.empty() || !phrase.words.empty();
      // A preposition that leads to nothing is a particle, as in "comes in with a tray".
      for (std::size_t i = 0; i < each->PREPOSITION().size(); ++i) {
        if (!names_something || i + 1 < each->PREPOSITION().size()) clause.particles.push_back(words[i].word);
      }
      if (names_something) clause.phrases.push_back(std::move(phrase));
    }
    return clause;
  }

  static Span span_of(std::span<const Token> tokens) {
    Span whole = tokens.front().span;
    for (const Token& token : tokens) whole = covering(whole, token.span);
    return whole;
  }

 private:
  static Phrase phrase_of(std::span<const Token> tokens) {
    Phrase phrase{.span = span_of(tokens)};
    for (const Token& token : tokens) {
      if (token.kind == WordClass::preposition) phrase.preposition = token.word;
      if (token.kind == WordClass::person) phrase.people.push_back(token);
      if (token.kind == WordClass::owner) phrase.owner = token;
      if (token.kind == WordClass::determiner) phrase.determiner = token.word;
      if (token.kind == WordClass::word) phrase.words.push_back(token.word);
    }
    // As in "takes one" or "takes Sam's".
    if (const WordClass last = tokens.back().kind; last == WordClass::determiner || last == WordClass::owner)
      phrase.words = {"one"};
    return phrase;
  }

  std::span<const Token> tokens_;
};

}  // namespace

std::vector<Clause> clauses_of(std::span<const Token> sentence) {
  std::string letters;
  for (const Token& token : sentence) letters += static_cast<char>(token.kind);
  antlr4::ANTLRInputStream input(letters);
  SentenceLexer lexer(&input);
  antlr4::CommonTokenStream tokens(&lexer);
  SentenceParser parser(&tokens);
  parser.removeErrorListeners();
  // Where a sentence can be read in two ways, the first will do.
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  SentenceParser::SentenceContext* parsed = parser.sentence();
  const ClauseBuilder builder(sentence);
  if (parser.getNumberOfSyntaxErrors() > 0) {
    const Span whole = ClauseBuilder::span_of(sentence);
    return {{.phrases = {{.words = {""}, .span = whole}}, .span = whole, .verb_span = whole}};
  }
  std::vector<Clause> clauses;
  for (SentenceParser::ClauseContext* each : parsed->clause()) {
    if (!builder.tokens_in(*each).empty()) clauses.push_back(builder.build(*each));
  }
  return clauses;
}

}  // namespace troupe::screenplay
