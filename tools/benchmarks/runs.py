"""Runs fanpose and toulbar2 on UAI files, for the benchmarks and the experiments."""

import csv
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FANPOSE = ROOT / "build/fanpose"
REAL_DATA = Path(os.environ.get("FANPOSE_REAL_DATA", ROOT.parent / "shared/data"))
GENERATOR = REAL_DATA.parent / "tools/make_mrf.py"
TOULBAR2_FLAGS = ("-trws=0.001", "-dee:", "-d:")


@dataclass(frozen=True)
class Run:
    energy: float
    certified: bool
    solve_seconds: float
    command_seconds: float
    lower_bound: float = -math.inf
    history: list[dict[str, float]] = field(default_factory=list)


def call(*arguments: str | Path) -> str:
    """The program's output. Ends the script with its message if it fails."""
    result = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{arguments[0]} failed: {result.stderr}")
    return result.stdout


def run_fanpose(graph: Path, seconds: float, options: Sequence[str] = (), with_history: bool = False) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        bounds = Path(folder, "bounds.csv")
        limits = ["--threads=1", f"--time-limit={seconds}", *([f"--bounds={bounds}"] if with_history else [])]
        start = time.perf_counter()
        output = call(FANPOSE, "solve", graph, "--json", *limits, *options)
        command_seconds = time.perf_counter() - start
        rows = csv.DictReader(bounds.read_text().splitlines() if with_history else [])
        history = [{key: float(value) for key, value in row.items()} for row in rows]
    result = json.loads(output)
    energy, bound = (math.inf if result[key] is None else result[key] for key in ("energy", "lower_bound"))
    return Run(energy, result["certified"], result["solve_seconds"], command_seconds, bound, history)


def run_toulbar2(graph: Path, seconds: float, flags: Sequence[str] = TOULBAR2_FLAGS) -> Run:
    """Its energy has three decimals. Loading is taken to last until its first line about preprocessing."""
    start = loaded = time.perf_counter()
    output = ""
    command = ["toulbar2", str(graph), f"-timer={math.ceil(seconds)}", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or []:
            output += line
            if line.startswith("Cost function decomposition"):
                loaded = time.perf_counter()
    end = time.perf_counter()
    energies = re.findall(r"^(?:New solution|Optimum): .*? energy: (\S+)", output, re.MULTILINE)
    return Run(float(energies[-1]) if energies else math.inf, "Optimum:" in output, end - loaded, end - start)


def detect_graphs(
    recordings: Sequence[Path], folder: Path, peaks: int, *options: str, settings: str = ""
) -> list[Path]:
    """The graphs of some recordings, with `peaks` of each part's own and two of the opposite side's."""
    folder.mkdir()
    config = folder / "settings.yaml"
    config.write_text(f"candidates: {{peaks: {peaks}, min_score: 1e-9}}\n{settings}")
    call(FANPOSE, "detect", *recordings, "-o", folder / "results", "--save-mrf", "--config", config, *options)
    return sorted(folder.rglob("*.uai"))


def generate(folder: Path, family: str, labels: int, first_seed: int, count: int) -> list[Path]:
    """Seeded graphs from the generator that comes with the real data."""
    output = folder / f"{family}_{labels}"
    call(sys.executable, "-B", GENERATOR, output, family, str(labels), str(first_seed), str(count))
    return sorted(output.glob("*.uai"))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|" + "---|" * len(names))
