#pragma once

#include "runtime/sound/alignment.h"
#include "runtime/sound/audibility.h"

/// Labels of words, of which each may hold one word or a whole subtitle.
namespace troupe {

/// What is said, for a speech whose text is not written.
std::string text_of_labels(std::span<const Label> words);

/// Gives the last word an end if its file has none, and cuts short a subtitle that outlasts the recording a
/// little.
void end_with_recording(SpeechLabels& labels, const std::optional<SoundExtent>& recording);

/// Where labels put one word of a text.
struct WordLabel {
  TimeWindow window;   ///< That of its label, or of the several that it shares.
  bool opens = false;  ///< It is the first word in that window.
  bool closes = false;
  int line = 0;  ///< Of the timing file.
};

struct LabelledWords {
  std::vector<TimedWord> words;   ///< Spread over their labels, for want of any sound.
  std::vector<WordLabel> labels;  ///< One for each word.
  bool agree = false;             ///< Whether the labels spell at least half of the words.
};

/// `guess` has the words of `text`, at any times. There is at least one label.
LabelledWords label_words(std::string_view text, std::span<const TimedWord> guess,
                          std::span<const Label> labels);

/// A word with a label of its own keeps that label's times, less any silence. Others are where they are
/// heard.
std::vector<TimedWord> heard_within_labels(std::span<const TimedWord> heard,
                                           std::span<const WordLabel> labels);

}  // namespace troupe
