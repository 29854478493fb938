#pragma once

#include "compiler/screenplay/written_words.h"

namespace troupe::screenplay {

/// Puts plainer words in the place of each idiom, from the first word to the last. Of those that begin at one
/// word the longest is taken, and then the first.
std::vector<Written> without_idioms(std::vector<Written> words, const Lexicon& lexicon,
                                    Characters& characters);

}  // namespace troupe::screenplay
