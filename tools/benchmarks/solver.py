"""Times fanpose solve beside toulbar2, one thread each, and checks that they agree."""

import argparse
import csv
import lzma
import secrets
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from runs import (
    FANPOSE,
    REAL_DATA,
    ROOT,
    TOULBAR2_FLAGS,
    Run,
    call,
    detect_graphs,
    generate,
    print_header,
    print_row,
    run_fanpose,
    run_toulbar2,
)

MAX_SECONDS = 120
Pair = tuple[Run, Run]


def race(graph: Path) -> Pair:
    ours, theirs = run_fanpose(graph, MAX_SECONDS), run_toulbar2(graph, MAX_SECONDS)
    if ours.certified and theirs.certified and abs(ours.energy - theirs.energy) > 2e-3:
        sys.exit(f"{graph.name}: our optimum is {ours.energy} and toulbar2's {theirs.energy}")
    return ours, theirs


def print_race(name: str, pairs: Sequence[Pair]) -> None:
    def compare(seconds: Callable[[Run], float]) -> list[str]:
        ours, theirs = (statistics.geometric_mean(map(seconds, runs)) for runs in zip(*pairs, strict=True))
        return [f"{1000 * ours:.1f}", f"{1000 * theirs:.0f}", f"{theirs / ours:.1f}"]

    certified = f"{sum(ours.certified for ours, _ in pairs)}/{len(pairs)}"
    print_row(
        name, certified, *compare(lambda run: run.solve_seconds), *compare(lambda run: run.command_seconds)
    )


def print_race_header() -> None:
    print_header("Graphs", "Certified", "Solve, ms", "toulbar2", "Ratio", "Command, ms", "toulbar2", "Ratio")


def generated_models(folder: Path, first_seed: int, count: int) -> None:
    print(f"\nSeeds from {first_seed}; geometric means.")
    print_race_header()
    all_pairs: list[Pair] = []
    for labels in (16, 32, 64, 100):
        families = ("easy", "hard", "ambiguous")
        pairs = [
            race(graph)
            for family in families
            for graph in generate(folder, family, labels, first_seed, count)
        ]
        print_race(f"pose, {labels} labels", pairs)
        all_pairs += pairs
    print_race("all pose", all_pairs)
    print_race("12 x 10", [race(graph) for graph in generate(folder, "paper", 10, first_seed, 3 * count)])


def public_models(folder: Path) -> None:
    print_header("Model", "Result", "Energy less the best known", "Command, ms", "toulbar2's better, ms")
    for row in csv.DictReader((REAL_DATA / "mrf/optima.tsv").read_text().splitlines(), delimiter="\t"):
        if row["max_arity"] != "2":
            continue
        graph = folder / Path(row["file"]).stem
        graph.write_bytes(lzma.decompress((REAL_DATA / "mrf" / row["file"]).read_bytes()))
        ours = run_fanpose(graph, 10)
        theirs = "open"
        if row["status"] == "optimal":
            # The best of three for both, since many take only milliseconds.
            ours = min(
                ours, run_fanpose(graph, 10), run_fanpose(graph, 10), key=lambda run: run.command_seconds
            )
            runs = [run_toulbar2(graph, 10, flags) for flags in (TOULBAR2_FLAGS, ()) * 3]
            theirs = f"{1000 * min(run.command_seconds for run in runs):.0f}"
        excess = round(ours.energy - float(row["energy"]), 4) + 0
        print_row(
            graph.name,
            "certified" if ours.certified else "open",
            excess,
            f"{1000 * ours.command_seconds:.0f}",
            theirs,
        )


def many_views(folder: Path, seed: int) -> None:
    call(FANPOSE, "synth", "-o", folder / "ring", f"--seed={seed}", "--views=16", "--frames=9", "--fps=3")
    runs = [
        run_fanpose(graph, MAX_SECONDS) for graph in detect_graphs([folder / "ring"], folder / "views", 8)
    ]
    median_ms = 1000 * statistics.median(run.solve_seconds for run in runs)
    certified = sum(run.certified for run in runs)
    print(f"\n16 views, 8 peaks a part: {certified}/{len(runs)} certified, median {median_ms:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["generated", "public", "views"])
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--count", type=int, default=2, help="graphs of each family and size")
    parser.add_argument("--tiny", action="store_true", help="only race on two graphs of the sample")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.tiny:
            graphs = detect_graphs([ROOT / "data/sample"], folder / "sample", 6, "--frames=0:1")
            print_race_header()
            print_race("sample", [race(graph) for graph in graphs])
            return
        if arguments.only in (None, "generated"):
            generated_models(folder, arguments.seed, arguments.count)
        if arguments.only in (None, "public"):
            public_models(folder)
        if arguments.only in (None, "views"):
            many_views(folder, arguments.seed)


if __name__ == "__main__":
    main()
