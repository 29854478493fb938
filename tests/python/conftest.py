import os
from pathlib import Path

import pytest

from programs import PROGRAMS


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{PROGRAMS}:{os.environ['PATH']}")
    monkeypatch.setenv("TROUPE_VOICES", "basic")
    monkeypatch.setenv("TROUPE_CACHE_DIR", str(tmp_path.parent / "cache"))
    monkeypatch.delenv("TROUPE_SECRET", raising=False)
