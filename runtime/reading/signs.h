#pragma once

#include "runtime/reading/phrase.h"

/// What the rules for signs share. A sign's meaning depends on what stands on either side of it.
namespace troupe::reading {

/// Says `word` for `length` tokens. Where a small lexicon has no word, the sign is listed as left out.
Phrase say_sign(const Passage& passage, std::string_view word, std::size_t at, std::size_t length = 1);
Phrase say_nothing(std::size_t at, std::size_t length = 1);

bool starts_quantity(const Passage& passage, std::size_t at);
bool is_variable(const Token& token);
bool is_between_operands(const Passage& passage, std::size_t at);

/// Whether a sign of arithmetic stands near, with no word between.
bool is_in_sum(const Tokens& tokens, std::size_t at);

/// A minus or a range. Gives nothing for a hyphen or a pause.
std::optional<Phrase> read_dash(const Passage& passage, std::size_t at);

/// A division, a score, a rate or a choice. Gives nothing for a pause.
std::optional<Phrase> read_slash(const Passage& passage, std::size_t at);

}  // namespace troupe::reading
