"""Times every command and Python call, and the peers beside them, on the cores that this process may use."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import repeated_videos, ring_of_keypoints
from runs import FANPOSE, REAL_DATA, ROOT, call, print_header, print_row

PYTHON = ROOT / "build/venv/bin/python"
PEERS_PYTHON = ROOT / "build/peers/bin/python"
VIDEOS = REAL_DATA / "pose2sim/single"
Word = str | Path


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float = 0
    output: str = ""


def measure(*command: Word) -> Cost:
    """GNU time reads the peak, since a child of this process would inherit ours."""
    start, before = time.perf_counter(), os.times()
    result = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{command} failed: {result.stderr}")
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.perf_counter() - start, cpu, int(result.stderr.split()[-1]) / 1024, result.stdout)


class Bench:
    """Each figure is the best of some runs, since other work only ever adds time."""

    def __init__(self, folder: Path, tiny: bool) -> None:
        self.folder, self.tiny, self.repeats = folder, tiny, 1 if tiny else 3
        self.results = folder / "results"
        seed, scale = random.randrange(10**6), 10 if tiny else 1
        print(f"Seed {seed}, {len(os.sched_getaffinity(0))} cores")
        self.short = ring_of_keypoints(folder / "short", 4, 1000 // scale, seed)
        self.long = ring_of_keypoints(folder / "long", 4, 10_000 // scale, seed)
        self.wide = ring_of_keypoints(folder / "wide", 16, 1000 // scale, seed)
        self.seed = str(seed)

    def afresh(self, *command: Word) -> Cost:
        shutil.rmtree(self.results, ignore_errors=True)
        return measure(*command)

    def detect_once(self, *arguments: Word) -> Cost:
        return self.afresh(FANPOSE, "detect", "-o", self.results, *arguments)

    def detect(self, *arguments: Word) -> Cost:
        return min(self.detect_once(*arguments) for _ in range(self.repeats))

    def beside(self, peer: str, *arguments: Word, repeats: int | None = None) -> tuple[Cost, Cost]:
        """Ours and the peer's in turns, so that both meet the same load."""
        ours, theirs = [], []
        for _ in range(repeats or self.repeats):
            ours.append(self.detect_once(*arguments))
            runs = sorted(file.parent for file in self.results.rglob("run.yaml"))
            one_thread = ["env", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"] if peer != "mediapipe" else []
            output = call(*one_thread, PEERS_PYTHON, ROOT / "tools/benchmarks/peers.py", peer, *runs)
            theirs.append(Cost(**json.loads(output.splitlines()[-1])))
        return min(ours), min(theirs)

    def python_once(self, code: str, *arguments: Word) -> Cost:
        path = f"PYTHONPATH={ROOT / 'build/python'}"
        return self.afresh("env", path, PYTHON, "-c", f"import fanpose, sys\n{code}", *arguments)

    def in_turns(self, *runs: Callable[[], Cost]) -> list[Cost]:
        """So that all meet the same load."""
        rounds = [[run() for run in runs] for _ in range(self.repeats)]
        return [min(costs) for costs in zip(*rounds, strict=True)]


def print_ratio(work: str, ours: float, other: float, unit: str = "s") -> None:
    print_row(work, f"{ours:.2f} {unit}", f"{other:.2f} {unit}", f"{other / ours:.2f}")


def race_the_peers(bench: Bench) -> None:
    print_header("Work", "fanpose", "Peer", "Ratio")
    bench.detect_once(VIDEOS, "--frames", "0:24")  # which compiles the networks
    ours, peer = bench.beside("mediapipe", VIDEOS)
    print_ratio("Four videos, against MediaPipe and aniposelib", ours.wall, peer.wall)
    if not bench.tiny:
        (bench.folder / "f32.yaml").write_text("bf16: false")
        print_ratio(
            "  with `bf16: false`",
            bench.detect(VIDEOS, "--config", bench.folder / "f32.yaml").wall,
            peer.wall,
        )
        print_ratio("  with `--config fast`", bench.detect(VIDEOS, "--config", "fast").wall, peer.wall)
        longer = repeated_videos(bench.folder / "longer", VIDEOS, 4)
        ours, peer = bench.beside("mediapipe", longer, repeats=1)
        print_ratio("  4 times as long", ours.wall, peer.wall)
    takes = sorted(REAL_DATA.glob("humaneva/cropped/*"))[: 1 if bench.tiny else None]
    for name, title in (("anipose", "aniposelib's optimiser"), ("pose2sim", "Pose2Sim")):
        ours, peer = bench.beside(name, *takes, repeats=1)
        print_ratio(f"HumanEva's keypoints, CPU time, against {title}", ours.cpu, peer.cpu)
    ours, peer = bench.beside("pose2sim", takes[0])
    print_ratio("  on one take of 4 seconds", ours.cpu, peer.cpu)
    ours, peer = bench.beside("pose2sim-people", REAL_DATA / "shelf", "--people", "all")
    print_ratio("Shelf, against Pose2Sim", ours.wall, peer.wall)
    print_ratio("  in CPU time", ours.cpu, peer.cpu)


def print_growth(work: str, small: Cost, large: Cost) -> None:
    print_ratio(f"{work}, 10 times the frames", small.wall, large.wall)
    print_ratio("  memory", small.megabytes, large.megabytes, "MB")


def vary_the_caller(bench: Bench, work: str, recording: Path) -> tuple[Cost, Cost]:
    """Returns the command's cost with two threads and with one."""
    two, python, one = bench.in_turns(
        lambda: bench.detect_once(recording, "--threads", "2"),
        lambda: bench.python_once("fanpose.detect(*sys.argv[1:], threads=2)", recording, bench.results),
        lambda: bench.detect_once(recording, "--threads", "1"),
    )
    print_ratio(f"{work}, from the command to Python", two.wall, python.wall)
    print_ratio(f"{work}, from 2 threads to 1", two.wall, one.wall)
    return two, one


def vary_the_size(bench: Bench) -> None:
    print_header("Change", "From", "To", "Ratio")
    short, (long, _) = (
        bench.detect(bench.short, "--threads", "2"),
        vary_the_caller(bench, "Keypoints", bench.long),
    )
    print_growth("Keypoints", short, long)
    wide = bench.detect(bench.wide, "--threads", "2")
    print_ratio("Keypoints, from 4 views to 16", short.wall, wide.wall)
    if bench.tiny:
        return
    videos, alone = vary_the_caller(bench, "Videos", VIDEOS)
    longer = bench.detect_once(repeated_videos(bench.folder / "videos", VIDEOS, 10), "--threads", "2")
    print_growth("Videos", videos, longer)
    # With one thread, the program's own account of its time is exact.
    twice = bench.detect_once(repeated_videos(bench.folder / "twice", VIDEOS, 2), "--threads", "1")
    rest_seconds = [float(re.findall(r"(\S+) s on the rest", cost.output)[0]) for cost in (alone, twice)]
    rest_ms = 1000 * (rest_seconds[1] - rest_seconds[0]) / 100
    print(f"\nEach further video frame: {rest_ms:.1f} ms of CPU outside decoding and the networks")


def time_the_start(bench: Bench) -> None:
    print_header("One instant", "Seconds")
    print_row("from four 1080p videos", f"{bench.detect(VIDEOS, '--frames', '0').wall:.2f}")
    print_row("from HumanEva's images", f"{bench.detect(REAL_DATA / 'humaneva/images/S1_Walking').wall:.2f}")
    print_row("from keypoints", f"{bench.detect(bench.short, '--frames', '0').wall:.2f}")


LIVE = """
poses = fanpose.load(sys.argv[1])
tracker = fanpose.Tracker(sys.argv[2], points=poses.joints, cameras=poses.cameras)
for views in poses.pixels: tracker.track_keypoints(views)
"""
CHAIN = """
import numpy
count = int(sys.argv[1])
tables = numpy.random.rand(count - 1, 8, 8)
fanpose.solve([8] * count, [((i, i + 1), costs) for i, costs in enumerate(tables)])
"""


def time_commands(bench: Bench, recording: Path, size: int) -> dict[str, Cost]:
    out, made = bench.folder / f"{recording.name}-out", bench.results
    model = REAL_DATA / ("mrf/sidechain/pdb1etl.uai.xz" if size == 1 else "mrf/sidechain/pdb1fmj.uai.xz")
    commands: dict[str, list[Word]] = {
        "inspect": ["inspect", recording],
        "detect --shard": ["detect", recording, "-o", out, "--shard", "1/1"],
        "merge": ["merge", out, "-o", out],
        "evaluate": ["evaluate", out],
        "visualize, with 10 overlays": ["visualize", out, "--frames", "0:9"],
        "export": ["export", out, "-o", made / "take.c3d", "--fps", "60"],
        "train": ["train", recording, "-o", made],
        "synth, of 2 or 20 frames": ["synth", "-o", made, "--seed", bench.seed, "--frames", str(2 * size)],
        "solve, of 9 or 614 variables": ["solve", model],
        "fit-layout, of the same clips": ["fit-layout", REAL_DATA / "cmu-mocap", "-o", made / "layout.yaml"],
        "fetch-models, from a folder": ["fetch-models", "--from", ROOT / "models/weights", "--to", made],
    }
    costs = {name: bench.afresh(FANPOSE, *arguments) for name, arguments in commands.items()}
    costs["Python's load"] = bench.python_once("fanpose.load(sys.argv[1]).points_mm", out)
    costs["Python's load and Tracker"] = bench.python_once(LIVE, out, recording)
    costs["Python's solve, of 1,000 or 10,000 variables"] = bench.python_once(CHAIN, str(1000 * size))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tiny", action="store_true", help="small inputs and single runs, to check that this runs"
    )
    parser.add_argument("--only", choices=["peers", "sizes", "start", "commands"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.tiny)
        for name, part in (("peers", race_the_peers), ("sizes", vary_the_size), ("start", time_the_start)):
            if options.only in (None, name):
                part(bench)
        if options.only in (None, "commands"):
            small, large = time_commands(bench, bench.short, 1), time_commands(bench, bench.long, 10)
            print_header("Seconds for", "the short keypoints", "10 times the frames")
            for name in small:
                print_row(name, f"{small[name].wall:.2f}", f"{large[name].wall:.2f}")


if __name__ == "__main__":
    main()
