"""Poses as NumPy arrays."""

import threading
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._process import Worker
from .diagnostics import UsageError
from .options import library_options
from .scripts import Program

FAP_COUNT = 68
BAP_COUNT = 186


@dataclass(frozen=True, eq=False, repr=False)
class Poses:
    """One actor at N times. Space is metres with Y up, and MPEG-4's parameter K is in column K - 1."""

    actor: str
    times: NDArray[np.float64]  # (N,), in seconds.
    positions: NDArray[np.float32]  # (N, joints, 3), in the world.
    rotations: NDArray[np.float32]  # (N, joints, 4), in the world and from the neutral pose: x, y, z, w.
    faps: NDArray[np.float32]  # (N, 68), each in the standard's unit.
    baps: NDArray[np.float32]  # (N, 186), in radians; metres for BAPs 181 to 183.
    arkit: NDArray[np.float32]  # (N, 52), from 0 to 1.
    joints: list[str]  # H-Anim's names.
    parents: list[int]  # Each joint's parent, or -1 for the root.
    shapes: list[str]  # Apple's names for the columns of `arkit`.

    def position(self, joint: str) -> NDArray[np.float32]:
        """One joint's path, as (N, 3)."""
        return self.positions[:, place_of("joint", joint, self.joints)]

    def weight(self, shape: str) -> NDArray[np.float32]:
        """One of ARKit's curves, as (N,)."""
        return self.arkit[:, place_of("shape", shape, self.shapes)]

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"<Poses of {self.actor!r} at {len(self)} times>"


def place_of(kind: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise UsageError(f"there is no {kind} '{name}'; there are {', '.join(names)}")
    return names.index(name)


class Performance:
    """A program with its directors' cues, as `render` plays it. A film needs a `scene`."""

    def __init__(
        self,
        program: Program,
        *,
        scene: str | int | None = None,
        idle: bool = True,
        in_place: bool = False,
        liveliness: float | None = None,
    ) -> None:
        if program.scenes and scene is None:
            raise UsageError(f"a film is performed one scene at a time: {', '.join(program.scenes)}")
        self._program = program
        self._options = library_options({"scene": scene})
        self._manner = {"idle": idle, "in_place": in_place, "liveliness": liveliness}
        self._lock = threading.Lock()
        self._start()

    def _start(self) -> None:
        self._worker = Worker(self._program._voices)
        try:
            self._program._load(self._worker, options=self._options)
            reply, _ = self._worker.call("perform", **self._manner)
        except BaseException:
            self._worker.close()
            raise
        self.duration: float = reply["program"]["duration"]
        self.actors: list[str] = reply["program"]["actors"]
        self._names = {name: reply[name] for name in ("joints", "parents", "shapes")}

    def poses(
        self, actor: str | None = None, times: ArrayLike | None = None, *, fps: float | None = None
    ) -> Poses:
        """An actor at each frame, or at any `times`. A lone actor needs no name."""
        if actor is None and len(self.actors) != 1:
            raise UsageError(f"name one of the actors: {', '.join(self.actors)}")
        actor = self.actors[0] if actor is None else actor
        wanted = None if times is None else np.atleast_1d(np.asarray(times, dtype=np.float64))
        if wanted is not None and (fps is not None or wanted.ndim != 1 or not np.isfinite(wanted).all()):
            raise UsageError("give either fps, or times as one row of finite numbers")
        with self._lock:
            if not self._worker.is_usable:
                self._start()
            listed = None if wanted is None else wanted.tolist()
            reply, data = self._worker.call("poses", actor=actor, times=listed, fps=fps)
        count, joints = len(reply["times"]), len(self._names["joints"])
        widths = [3 * joints, 4 * joints, FAP_COUNT, BAP_COUNT, len(self._names["shapes"])]
        rows = np.frombuffer(data, np.float32).reshape(count, sum(widths))
        positions, rotations, faps, baps, arkit = np.split(rows, np.cumsum(widths)[:-1], axis=1)
        return Poses(
            actor,
            np.array(reply["times"], dtype=np.float64),
            positions.reshape(count, joints, 3),
            rotations.reshape(count, joints, 4),
            faps,
            baps,
            arkit,
            **self._names,
        )

    def close(self) -> None:
        """Ends the process that holds the performance. A later call starts another."""
        self._worker.close()

    def __enter__(self) -> "Performance":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
