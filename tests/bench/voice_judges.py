"""Other people's programs, which judge a sound for scripts/voice-figures. None of them shares code with Troupe."""

import functools
from typing import Any

import distillmos
import jiwer
import numpy
import parselmouth
import pocketsphinx
import pyloudnorm
import torch
import transformers

RATE = 16_000
Samples = Any  # A NumPy array at RATE.


@functools.cache
def whisper(size: str) -> tuple[Any, Any]:
    name = f"openai/whisper-{size}"
    transformers.logging.set_verbosity_error()
    return (
        transformers.WhisperProcessor.from_pretrained(name),
        transformers.WhisperForConditionalGeneration.from_pretrained(name),
    )


def word_error(
    texts: list[str], sounds: list[Samples], language: str, together: int
) -> tuple[float, list[str]]:
    """The share of wrong words, and the transcripts that hold them. Whisper hears `together` sentences at once."""
    processor, model = whisper("base" if language == "en" else "small")
    plain = processor.tokenizer.normalize if language == "en" else processor.tokenizer.basic_normalize
    said, heard = [], []
    for first in range(0, len(texts), together):
        joined = numpy.concatenate(
            [numpy.pad(sound, RATE // 4) for sound in sounds[first : first + together]]
        )
        features = processor(joined, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language=language, task="transcribe", max_new_tokens=160)
        said.append(" ".join(plain(" ".join(texts[first : first + together])).split()))
        heard.append(" ".join(plain(processor.batch_decode(tokens, skip_special_tokens=True)[0]).split()))
    return jiwer.wer(said, heard), [text for text, right in zip(heard, said) if text != right]


@functools.cache
def aligner() -> Any:
    return pocketsphinx.Decoder(samprate=RATE, lm=None, bestpath=False, loglevel="FATAL")


def word_starts(words: list[str], sound: Samples) -> list[float] | None:
    """By PocketSphinx's forced alignment, in seconds. None where it lacks a word, or finds no way through."""
    decoder = aligner()
    if not all(decoder.lookup_word(word) for word in words):
        return None
    lead = 0.25
    noise = numpy.random.default_rng(0).normal(0, 1e-4, len(sound) + int(2 * lead * RATE))
    decoder.set_align_text(" ".join(words))
    decoder.start_utt()
    padded = numpy.pad(sound, int(lead * RATE)) + noise
    decoder.process_raw((padded.clip(-1, 1) * 32767).astype("int16").tobytes(), full_utt=True)
    decoder.end_utt()
    starts = [each.start_frame / 100 - lead for each in decoder.seg() or [] if each.word[0] not in "<["]
    return starts if len(starts) == len(words) else None


@functools.cache
def predictor() -> Any:
    return distillmos.ConvTransformerSQAModel().eval()


def predicted_score(sounds: list[Samples]) -> float:
    """Microsoft's Distill-MOS, from 1 to 5, over stretches of three sentences."""
    stretches = [numpy.concatenate(sounds[first : first + 3]) for first in range(0, len(sounds), 3)]
    with torch.no_grad():
        return float(numpy.mean([predictor()(torch.tensor(each[None]).float()).item() for each in stretches]))


def semitones(sound: Samples) -> Any:
    """Praat's pitch in each voiced hundredth of a second. A first pass finds the speaker's range for the second."""
    lowest, highest = 55.0, 600.0
    for _ in range(2):
        hertz = parselmouth.Sound(sound, RATE).to_pitch(0.01, lowest, highest).selected_array["frequency"]
        hertz = hertz[hertz > 0]
        lowest, highest = 0.65 * numpy.median(hertz), 2 * numpy.median(hertz)
    return 12 * numpy.log2(hertz)


def loudness(sounds: list[Samples]) -> float:
    return float(pyloudnorm.Meter(RATE).integrated_loudness(numpy.concatenate(sounds)))
