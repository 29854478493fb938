"""Prints the figures of docs/voices.md. Run by scripts/voice-figures, with a work folder and the parts to measure."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import numpy
import soundfile
import soxr
import voice_judges as judges

EMOTIONS = ["anger", "disgust", "joy", "fear", "sadness", "surprise"]
CAST = [f'gender="{gender}"' for gender in ["female", "male"] * 4]
PIPER_CAST = ['voice="en_US-ljspeech-medium"', 'voice="en_US-john-medium"']
DATA = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local/share"))
MODELS = Path(os.environ.get("TROUPE_MODELS", DATA / "troupe/models"))


@dataclass
class Line:
    text: str
    spoken: list[str]
    starts: list[float]  # Of the written words.
    sound: judges.Samples


def sentences(language: str) -> list[str]:
    return (Path(__file__).parent / "sentences" / f"{language}.txt").read_text().splitlines()


def scene_of(texts: list[str], cast: list[str], language: str = "en", emotion: str = "") -> str:
    actors = "".join(f'<Actor id="a{i}" {traits}/>' for i, traits in enumerate(cast))
    felt = f' emotion="{emotion}"' if emotion else ""
    lines = "".join(
        f'<Line by="a{i % len(cast)}"{felt}>{escape(text)}</Line>' for i, text in enumerate(texts)
    )
    return f'<Scene lang="{language}">{actors}<Dialogue>{lines}</Dialogue></Scene>'


def perform(
    texts: list[str], voices: str, cast: list[str], language: str = "en", emotion: str = ""
) -> list[Line]:
    """Cuts each line out of the finished soundtrack."""
    Path("a.scene").write_text(scene_of(texts, cast, language, emotion))
    subprocess.run(
        ["troupe", "compile", "a.scene", "--quiet", "--voices", voices, "-o", "a.json"], check=True
    )
    subprocess.run(["troupe", "render", "a.json", "--quiet", "-o", "a.wav"], check=True)
    track = soxr.resample(*soundfile.read("a.wav"), judges.RATE)
    actors = json.loads(Path("a.json").read_text())["actors"]
    cues = sorted(
        (c for actor in actors for c in actor["cues"] if c["kind"] == "speech"),
        key=lambda c: float(c["start"]),
    )
    return [
        Line(
            text,
            cue["spoken"].split(),
            [word["start"] for word in cue["action"]["words"]],
            track[int(cue["start"] * judges.RATE) : int(cue["end"] * judges.RATE)],
        )
        for text, cue in zip(texts, cues, strict=True)
    ]


def report(name: str, lines: list[Line], language: str = "en") -> None:
    sounds = [line.sound for line in lines]
    error, wrong = judges.word_error([line.text for line in lines], sounds, language, together=5)
    Path(f"{name}.heard.txt").write_text("\n".join(wrong))
    misses = []
    for line in lines if language == "en" else []:
        starts = judges.word_starts(line.spoken, line.sound) if len(line.spoken) == len(line.starts) else None
        misses += [ours - theirs for ours, theirs in zip(line.starts, starts or [])]
    apart = f"{1000 * numpy.median(numpy.abs(misses)):.0f} ms over {len(misses)} words" if misses else "-"
    print(
        f"{name:18} {len(lines):3} lines  error {100 * error:4.1f}%  score {judges.predicted_score(sounds[:24]):.2f}"
        f"  length {sum(map(len, sounds)) / judges.RATE:5.1f} s  {judges.loudness(sounds):5.1f} LUFS"
        f"  pitch {numpy.mean([numpy.median(judges.semitones(sound)) for sound in sounds]):.1f} st  starts {apart}",
        flush=True,
    )


def report_questions(name: str, voices: str, cast: list[str]) -> None:
    questions = [text for text in sentences("en") if text.endswith("?")]
    asked = perform(questions, voices, cast)
    stated = perform([text[:-1] + "." for text in questions], voices, cast)
    endings = [
        [numpy.median(judges.semitones(line.sound)[-12:]) for line in lines] for lines in (asked, stated)
    ]
    rises = numpy.array(endings[0]) - numpy.array(endings[1])
    print(
        f"{name:18} {sum(rises > 0)} of {len(rises)} questions end higher, by a median of {numpy.median(rises):.1f} st"
    )


def words() -> None:
    for voices in ("natural", "basic"):
        report(voices, perform(sentences("en"), voices, CAST))
        report_questions(voices, voices, CAST)


def emotions() -> None:
    """Each takes every other sentence. Those that are compared, anger, joy and sadness, take the same ones."""
    for i, emotion in enumerate(EMOTIONS):
        for voices in ("natural", "basic"):
            report(f"{voices} {emotion}", perform(sentences("en")[i % 2 :: 2], voices, CAST, emotion=emotion))


def alone() -> None:
    """One sentence at a time takes five times as long, but Whisper then skips none."""
    for (i, emotion), voices in itertools.product(enumerate(EMOTIONS), ("natural", "basic")):
        lines = perform(sentences("en")[i % 2 :: 2], voices, CAST, emotion=emotion)
        error, _ = judges.word_error(
            [line.text for line in lines], [line.sound for line in lines], "en", together=1
        )
        print(f"{voices} {emotion}, heard alone: error {100 * error:.1f}%", flush=True)


def languages() -> None:
    for language in ("es", "fr", "it"):
        for voices in ("natural", "basic"):
            report(f"{voices} {language}", perform(sentences(language), voices, CAST, language), language)


def piper() -> None:
    report("piper", perform(sentences("en"), "natural", PIPER_CAST))
    report("piper joy", perform(sentences("en")[::2], "natural", PIPER_CAST, emotion="joy"))
    report_questions("piper", "natural", PIPER_CAST)


def seconds_for(work: Callable[[], object]) -> float:
    begun = time.perf_counter()
    work()
    return time.perf_counter() - begun


def speed() -> None:
    """Both sides load their model and speak twenty sentences. Troupe also checks, mixes and writes them."""
    import kokoro_onnx
    import piper as piper_package

    texts = sentences("en")[:20]
    style = numpy.fromfile(MODELS / "kokoro/voices/af_heart.bin", "float32").reshape(-1, 1, 256)
    numpy.savez("styles.npz", af_heart=style)

    def with_kokoro() -> None:
        model = kokoro_onnx.Kokoro(str(MODELS / "kokoro/model.onnx"), "styles.npz")
        for text in texts:
            model.create(text, "af_heart")

    def with_piper() -> None:
        model = piper_package.PiperVoice.load(MODELS / "piper/en_US-ljspeech-medium.onnx")
        for text in texts:
            list(model.synthesize(text))

    for voice, peer in (("af_heart", with_kokoro), ("en_US-ljspeech-medium", with_piper), ("slt", None)):
        Path("a.scene").write_text(scene_of(texts, [f'voice="{voice}"']))
        with tempfile.TemporaryDirectory() as cache:

            def troupe(folder: str, *words: str) -> float:
                place = os.environ | {"TROUPE_CACHE_DIR": f"{cache}/{folder}"}
                return seconds_for(
                    lambda: subprocess.run(["troupe", *words, "a.scene"], env=place, check=True)
                )

            cold, warm = [troupe("render", "render", "-o", "a.wav") for _ in range(2)]
            timed = troupe("compile", "compile", "-o", "a.json")
        cues = json.loads(Path("a.json").read_text())["actors"][0]["cues"]
        spoken = sum(cue["end"] - cue["start"] for cue in cues if cue["kind"] == "speech")
        ratio = f"{cold / seconds_for(peer):.2f}" if peer else "-"
        print(
            f"{voice:22} cold {cold / spoken:.3f} of real time, {ratio} of its Python package;"
            f" compile {timed / cold:.2f} of cold; warm {warm:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    os.environ["TROUPE_CACHE_DIR"] = str(Path("cache").absolute())
    parts = {part.__name__: part for part in (words, emotions, alone, languages, piper, speed)}
    for name in sys.argv[2:] or parts:
        parts[name]()
