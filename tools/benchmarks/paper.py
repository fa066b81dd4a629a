"""Repeats the experiments of the k-fan paper: its figures 5 and 6 and its table 1."""

import argparse
import itertools
import math
import os
import random
import statistics
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure
from runs import REAL_DATA, ROOT, Run, detect_graphs, generate, print_header, print_row, run_fanpose

EPSILON = 1e-6
COLOURS = ["#e69f00", "#56b4e9", "#009e73", "#0072b2", "#d55e00", "#cc79a7"]


def subgradient(fan_size: int, decreasing_rho: bool = True) -> list[str]:
    options = ["--method=subgradient", f"--fan-size={fan_size}", "--max-iterations=1000000000"]
    return options if decreasing_rho else [*options, "--constant-rho"]


def draw(file: Path, title: str, runs: Mapping[str, Run], exact: Run, below: float, above: float) -> None:
    figure = Figure(figsize=(7.5, 4.4), layout="constrained")
    axes = figure.subplots()
    for (name, run), colour in zip(runs.items(), COLOURS, strict=False):
        seconds = [row["seconds"] for row in run.history]
        axes.step(
            seconds, [row["lower_bound"] for row in run.history], where="post", color=colour, label=name
        )
        axes.step(
            seconds, [row["energy"] for row in run.history], "--", where="post", color=colour, linewidth=1
        )
    axes.axhline(exact.energy, color="black", linewidth=0.6)
    axes.plot(exact.solve_seconds, exact.energy, "k*", markersize=11, label="default method ends")
    axes.set(
        xscale="log", xlabel="seconds", ylabel="energy", ylim=(exact.energy - below, exact.energy + above)
    )
    axes.set_xlim(left=min(1e-4, exact.solve_seconds))
    axes.set_title(f"{title}: lower bounds (solid) and best labellings (dashed)", fontsize=9)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=110)


def uniform_graph(file: Path, variables: int, labels: int) -> Path:
    """A complete graph with costs drawn uniformly from 0 to 1."""
    draws = random.Random(1)
    scopes = [*itertools.combinations(range(variables), 1), *itertools.combinations(range(variables), 2)]
    words: list[object] = ["MARKOV", variables, *[labels] * variables, len(scopes)]
    for scope in scopes:
        words += [len(scope), *scope]
    for scope in scopes:
        words += [labels ** len(scope), *(math.exp(-draws.random()) for _ in range(labels ** len(scope)))]
    file.write_text(" ".join(map(str, words)))
    return file


def figure5(graph: Path, seconds: float, plots: Path) -> None:
    runs = {
        f"{k}-fans": run_fanpose(graph, seconds, subgradient(k), with_history=True) for k in (1, 2, 3, 4, 6)
    }
    exact = run_fanpose(graph, 60)
    print_header("Figure 5", "Lower bound", "Best labelling", "Seconds")
    for name, run in {**runs, "default": exact}.items():
        print_row(name, f"{run.lower_bound:.3f}", f"{run.energy:.3f}", f"{run.solve_seconds:.2f}")
    draw(plots / "figure5.png", "Complete graph, uniform costs", runs, exact, below=8, above=3)


def figure6(graph: Path, seconds: float, plots: Path) -> None:
    runs = {f"{k}-fans": run_fanpose(graph, seconds, subgradient(k), with_history=True) for k in (1, 4, 5)}
    draw(plots / "figure6.png", "Four-view pose graph", runs, run_fanpose(graph, 60), below=4, above=2)


def table1(name: str, graphs: Sequence[Path], seconds: float) -> None:
    variants = {f"{k}-fan{'*' * falls}": subgradient(k, falls) for k in (1, 4, 5) for falls in (False, True)}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = {
            variant: list(pool.map(partial(run_fanpose, seconds=seconds, options=options), graphs))
            for variant, options in {**variants, "default": []}.items()
        }
    best_bounds = [
        max(runs[variant][index].lower_bound for variant in variants) for index in range(len(graphs))
    ]
    print_header(
        f"{len(graphs)} {name} graphs", "Gap closed", "Best bound", "Mean gap", "Mean bound", "Mean ms"
    )
    for variant, own in runs.items():
        # The default method stops at a relative gap, and the paper's at an absolute one.
        closed = [
            run.energy - run.lower_bound <= EPSILON if variant in variants else run.certified for run in own
        ]
        best = [
            done or run.lower_bound >= bound - EPSILON
            for done, run, bound in zip(closed, own, best_bounds, strict=True)
        ]
        print_row(
            variant,
            f"{statistics.fmean(closed):.0%}",
            f"{statistics.fmean(best):.0%}",
            f"{statistics.fmean(run.energy - run.lower_bound for run in own):.4f}",
            f"{statistics.fmean(run.lower_bound for run in own):.3f}",
            f"{1000 * statistics.fmean(run.solve_seconds for run in own):.1f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["figure5", "figure6", "table1"])
    parser.add_argument(
        "--seconds", type=float, default=0.5, help="for each run of table 1; a figure's get 6 times it"
    )
    parser.add_argument("--plots", type=Path, default=ROOT / "docs", help="the folder to draw into")
    parser.add_argument("--tiny", action="store_true", help="brief runs on the sample, to check this script")
    arguments = parser.parse_args()
    tiny, seconds = arguments.tiny, 0.02 if arguments.tiny else arguments.seconds
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sample = detect_graphs([ROOT / "data/sample"], folder / "sample", 6, "--frames=0:1") if tiny else []
        if arguments.only in (None, "figure5"):
            figure5(
                uniform_graph(folder / "uniform.uai", 12, 3 if tiny else 10), 6 * seconds, arguments.plots
            )
        if arguments.only in (None, "figure6"):
            figure6((sample or generate(folder, "hard", 16, 1, 1))[0], 6 * seconds, arguments.plots)
        if arguments.only in (None, "table1") and tiny:
            table1("sample", sample, seconds)
        elif arguments.only in (None, "table1"):
            recordings = [REAL_DATA / "pose2sim/multi", REAL_DATA / "pose2sim/single"]
            ambiguous = "graph: {score_floor: 1, mirrored_cost: 0, twisted_limb_cost: 0}"
            for kind, settings in (("real", ""), ("ambiguous real", ambiguous)):
                graphs = detect_graphs(recordings, folder / kind, 13, "--frames=0:51", settings=settings)
                table1(kind, graphs[:103], seconds)
            table1("generated", generate(folder, "hard", 16, 1, 103), seconds)


if __name__ == "__main__":
    main()
