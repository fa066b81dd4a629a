from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Literal, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

type _Path = str | PathLike[str]
type _Settings = Mapping[str, str | float | bool | PathLike[str]]
type _Floats = NDArray[np.float64]

__version__: str

class InputError(ValueError): ...

@final
class Summary:
    frames: int
    frames_with_person: int
    certified: int

@final
class Poses:
    joints: list[str]
    cameras: list[str]
    fps: float | None
    frame: NDArray[np.int64]
    person: NDArray[np.int64]
    points_mm: _Floats
    pixels: _Floats
    seen: NDArray[np.bool_]
    confidence: _Floats
    uncertainty_mm: _Floats
    energy: _Floats
    lower_bound: _Floats
    certified: NDArray[np.bool_]
    def __len__(self) -> int: ...

@final
class Solution:
    labels: NDArray[np.int32] | None
    energy: float
    lower_bound: float
    certified: bool
    stopped: str
    iterations: int
    seconds: float

@final
class Tracker:
    cameras: list[str]
    def __init__(
        self,
        calibration: _Path,
        *,
        cameras: Sequence[str] = ...,
        points: Sequence[str] = ...,
        config: _Path | None = None,
        settings: _Settings = ...,
        threads: int | None = None,
    ) -> None: ...
    def track_images(self, images: Sequence[ArrayLike | None], *, order: Literal["rgb", "bgr"]) -> Poses: ...
    def track_keypoints(self, keypoints: Sequence[ArrayLike | None] | NDArray[np.floating]) -> Poses: ...

def detect(
    recordings: _Path | Sequence[_Path],
    output: _Path,
    *,
    calibration: _Path | None = None,
    cameras: Sequence[str] = ...,
    frames: str = ":",
    take: str = "",
    partition: str = "",
    config: _Path | None = None,
    settings: _Settings = ...,
    threads: int | None = None,
    force: bool = False,
) -> Summary: ...
def load(results: _Path) -> Poses: ...
def solve(
    label_counts: Sequence[int] | NDArray[np.integer],
    factors: Sequence[tuple[Sequence[int], ArrayLike]],
    *,
    method: Literal["fan", "subgradient", "newton", "quasi-newton", "fista"] = "fan",
    time_limit: float | None = None,
    gap: float = 0,
    threads: int | None = None,
) -> Solution: ...
