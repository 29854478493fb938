#pragma once

#include "runtime/reading/markdown.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// An emoji tells how the sentence that it follows was meant. The sentence after that is `neutral` again.
std::vector<SpokenEmotion> emotions_of_faces(const Reading& reading);

/// Takes the Markdown out of a request that is so far only a text, and gives it the pauses, emphases and
/// emotions that the markup and its emoji stand for. Returns where each byte of the text has gone.
std::vector<std::size_t> read_formatting(SpeechRequest& request);

}  // namespace troupe
