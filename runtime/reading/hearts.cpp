#include "runtime/reading/characters.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

bool is_heart(const Token& token) {
  constexpr std::u32string_view hearts = U"❤♥♡❣🧡💛💚💙💜🖤🤍🤎🩷🩵💕💖💗💓💞";
  return token.kind == TokenKind::emoji &&
         (token.text == "<3" || hearts.find(first_code_point(token.text)) != std::u32string_view::npos);
}

/// By the subject.
Glossary forms_of_love(Grammar grammar) {
  switch (grammar) {
    case Grammar::english: return "i=love|you=love|we=love|they=love|he=loves|she=loves";
    case Grammar::german: return "ich=liebe|du=liebst|er=liebt|wir=lieben|ihr=liebt";
    case Grammar::french:
      return "je=j'aime|j=j'aime|tu=aimes|il=aime|elle=aime|on=aime|nous=aimons|vous=aimez|ils=aiment|"
             "elles=aiment";
    case Grammar::spanish:
      return "yo=amo|tú=amas|él=ama|ella=ama|nosotros=amamos|nosotras=amamos|ellos=aman|ellas=aman";
    default: return {};
  }
}

}  // namespace

std::optional<Phrase> read_heart(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  // French "je" becomes one word with its verb, so the phrase starts there.
  const bool is_elided = passage.is(Grammar::french) && is_among(tokens[at].lower, "je j");
  std::size_t end = is_elided ? at + (tokens.glued(at + 1, "'") ? 2 : 1) : at;
  if (!is_heart(tokens[end])) return std::nullopt;
  const std::size_t subject = is_elided ? at : at - 1;
  const std::string_view verb = look_up(tokens[subject].lower, forms_of_love(passage.lexicon.grammar));
  // These are objects too: "thank you ❤ see you soon".
  const bool may_be_object =
      is_among(tokens[subject].lower, "you ihr elle elles nous vous él ella nosotros nosotras ellos ellas");
  if (verb.empty() || (may_be_object && !passage.starts_sentence(subject))) return std::nullopt;
  const std::size_t last = end + 8;
  while (end < last && is_heart(tokens[end])) ++end;
  if (!tokens[end].is_alphanumeric() && !is_among(tokens[end].text, "# @ \"")) return std::nullopt;
  return Phrase{.end = end}.say(verb, at);
}

}  // namespace troupe::reading
