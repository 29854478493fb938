"""Fetches ONNX Runtime and natural voices into a folder, for `troupe voices install`.

Usage: fetch_voices.py FOLDER [kokoro:SPEAKER,... | piper:NAME | file:PATH]...

A file takes its place only once it is whole and has its checksum, and one that has it already is left alone.
"""

import hashlib
import http.client
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.parse
import urllib.request
import zipfile
from pathlib import Path

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
KOKORO = f"{HUB}/onnx-community/Kokoro-82M-v1.0-ONNX/resolve/1939ad2a8e416c0acfeecc08a694d14ef25f2231"
PIPER = f"{HUB}/rhasspy/piper-voices/resolve/main"
RUNTIME_VERSION = "1.24.2"
RUNTIME_SUMS = {
    "x86_64": "7d5242d7bfbb8b0a2c6ae4d4883adac34c883129c8091f74f3e1bc9f740b1d62",
    "aarch64": "22a22a64e18aae2948e59b381c9d1b3a461bb706d8f02d561b4c39d8a737adc8",
}
KOKORO_SUMS = {
    "onnx/model.onnx": "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
    "tokenizer.json": "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
}
# Of all the speakers' files, one after another in the order of their names.
STYLES_SUM = "1251c39e04fd96867565dc175e112978ba38f63a7670b1e00080b82ec835e413"
STYLES_PACKAGE = "kokoro-js@1.2.1"
PATIENCE_SECONDS = 300


class Failure(Exception):
    """Its message is for the user."""

    status = 3


class BadName(Failure):
    status = 2


def checksum(files: list[Path], algorithm: str = "sha256") -> str:
    """Empty where a file is missing."""
    digest = hashlib.new(algorithm)
    for file in files:
        if not file.is_file():
            return ""
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def show_progress(name: str, done: int, total: int) -> None:
    if sys.stderr.isatty() and total > 1 << 20:
        bar = "#" * (30 * done // total)
        print(
            f"\r{name} [{bar:30}] {done >> 20} of {total >> 20} MiB",
            end="\n" * (done >= total),
            file=sys.stderr,
        )


def download(url: str, file: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE_SECONDS) as response, file.open("wb") as output:
            total = int(response.headers.get("Content-Length", 0))
            while block := response.read(1 << 20):
                output.write(block)
                show_progress(file.name, output.tell(), total)
    except (OSError, http.client.HTTPException) as error:
        raise Failure(f"cannot fetch {url}: {error}") from error


def run(command: list[str], folder: Path, purpose: str) -> None:
    try:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Failure(f"{purpose} needs {command[0]}, which cannot be run") from error
    if result.returncode != 0:
        raise Failure(f"{purpose} failed: {(result.stderr.strip().splitlines() or ['no reason given'])[-1]}")


def place(fetched: list[Path], files: list[Path], expected: str, algorithm: str = "sha256") -> None:
    if checksum(fetched, algorithm) != expected:
        raise Failure(f"{files[0].name} did not arrive whole: its checksum is wrong; try again")
    for source, file in zip(fetched, files):
        file.parent.mkdir(parents=True, exist_ok=True)
        source.replace(file)


def fetch(url: str, file: Path, scratch: Path, expected: str, algorithm: str = "sha256") -> None:
    if checksum([file], algorithm) != expected:
        download(url, scratch / file.name)
        place([scratch / file.name], [file], expected, algorithm)


def install_runtime(folder: Path, scratch: Path) -> None:
    """Microsoft's wheel holds the library, built for any Linux."""
    library = folder / "onnxruntime" / "libonnxruntime.so"
    machine = platform.machine()
    if machine not in RUNTIME_SUMS:
        raise Failure(f"ONNX Runtime is not published for {machine}")
    if checksum([library]) == RUNTIME_SUMS[machine]:
        return
    print(f"Fetching ONNX Runtime {RUNTIME_VERSION} (MIT)", file=sys.stderr)
    wheel = ["--only-binary=:all:", "--python-version=3.11", f"--platform=manylinux_2_28_{machine}"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", *wheel, f"onnxruntime=={RUNTIME_VERSION}"]
    run(pip, scratch, "fetching ONNX Runtime with pip")
    with zipfile.ZipFile(next(scratch.glob("onnxruntime-*.whl"))) as archive:
        member = archive.extract(f"onnxruntime/capi/libonnxruntime.so.{RUNTIME_VERSION}", scratch)
    place([Path(member)], [library], RUNTIME_SUMS[machine])


def fetch_styles(fetched: list[Path], scratch: Path) -> None:
    """From the hub or, where a mirror of it lacks them, from the makers' own package."""
    try:
        for file in fetched:
            download(f"{KOKORO}/voices/{file.name}", file)
    except Failure:
        pass
    if checksum(fetched) == STYLES_SUM:
        return
    run(["npm", "pack", "--ignore-scripts", STYLES_PACKAGE], scratch, "fetching Kokoro's speakers")
    with tarfile.open(next(scratch.glob("kokoro-js-*.tgz"))) as archive:
        for member in archive:
            file = scratch / Path(member.name).name
            if file in fetched and (stream := archive.extractfile(member)):
                file.write_bytes(stream.read())


def install_kokoro(speakers: str, folder: Path, scratch: Path) -> None:
    for path, expected in KOKORO_SUMS.items():
        fetch(f"{KOKORO}/{path}", folder / "kokoro" / Path(path).name, scratch, expected)
    styles = [folder / "kokoro" / "voices" / f"{speaker}.bin" for speaker in sorted(speakers.split(","))]
    if checksum(styles) != STYLES_SUM:
        fetched = [scratch / style.name for style in styles]
        fetch_styles(fetched, scratch)
        place(fetched, styles, STYLES_SUM)
    print(f"Kokoro is installed, with {len(styles)} speakers (Apache-2.0).")


def install_piper(name: str, folder: Path, scratch: Path) -> None:
    index = scratch / "voices.json"
    if not index.exists():
        download(f"{PIPER}/voices.json", index)
    voices = json.loads(index.read_bytes())
    key = next((key for key in voices if key.lower() == name.lower()), None)
    if key is None:
        others = ", ".join(key for key in voices if key.lower().startswith(name.lower().split("_")[0] + "_"))
        raise BadName(
            f"Piper has no voice '{name}'" + (f"; in that language it has {others}" if others else "")
        )
    # The model comes last, since a voice counts as installed once that is there.
    for ending, suffix in [("MODEL_CARD", ".card"), (".onnx.json", ".onnx.json"), (".onnx", ".onnx")]:
        for path, entry in voices[key]["files"].items():
            if path.endswith(ending):
                url = f"{PIPER}/{urllib.parse.quote(path)}"
                try:
                    fetch(url, folder / "piper" / (key + suffix), scratch, entry["md5_digest"], "md5")
                except Failure:
                    if suffix != ".card":
                        raise
                    print(f"The licence of {key} could not be fetched; it is in {url}", file=sys.stderr)
    print(f"{key} is installed; 'troupe list voices' shows its licence.")


def install_own(path: str, folder: Path, scratch: Path) -> None:
    files = [Path(path + ".json"), Path(path)]
    if not all(file.is_file() for file in files):
        raise BadName(f"a Piper voice is two files: '{files[1]}' and '{files[0]}'")
    placed = [folder / "piper" / file.name for file in files]
    if checksum(placed) not in ("", checksum(files)):
        raise BadName(f"'{placed[1]}' is another voice of that name; remove it, or rename the new one")
    place([Path(shutil.copyfile(file, scratch / file.name)) for file in files], placed, checksum(files))
    print(f"{files[1].stem} is installed.")


def main(folder: Path, wanted: list[str]) -> int:
    installers = {"kokoro": install_kokoro, "piper": install_piper, "file": install_own}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fetching-", dir=folder) as scratch:
            install_runtime(folder, Path(scratch))
            for kind, _, name in (item.partition(":") for item in wanted):
                installers[kind](name, folder, Path(scratch))
    except (Failure, OSError, ValueError, KeyError, zipfile.BadZipFile, tarfile.TarError) as error:
        print(f"troupe: error: {error}", file=sys.stderr)
        return error.status if isinstance(error, Failure) else Failure.status
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute(), sys.argv[2:]))
