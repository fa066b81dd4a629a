"""Prints the error of each method on the real data, and what each part of the model buys."""

import argparse
import json
import tempfile
from pathlib import Path

from runs import FANPOSE, REAL_DATA, ROOT, call, print_header, print_row

# Each set's recordings, and its number of people.
SETS = {
    "football/test": ("football/test/*", "1"),
    "humaneva/images": ("humaneva/images/*", "1"),
    "humaneva/cropped": ("humaneva/cropped/*", "1"),
    "humaneva/fullframe": ("humaneva/fullframe/*", "1"),
    "humaneva/deepcut": ("humaneva/deepcut/*", "1"),
    "shelf": ("shelf", "all"),
}
NO_LAYOUT = "bone_weight: 0, layout_weight: 0"
VARIANTS = {
    "`linear`": "method: linear",
    "`robust`": "method: robust",
    "**`fan`**": "method: fan",
    "no epipolar terms": "graph: {epipolar_weight: 0}",
    "no in-view terms": f"graph: {{{NO_LAYOUT}, twisted_limb_cost: 0, shared_peak_cost: 0}}",
    "no layout terms": f"graph: {{{NO_LAYOUT}}}",
    "with triplet terms": "graph: {triplet_weight: 1.5}",
    "triplet instead of witness terms": "graph: {triplet_weight: 1.5, witness_weight: 0}",
    "no witness terms": "graph: {witness_weight: 0}",
    "the `fast` preset": (ROOT / "configs/fast.yaml").read_text().replace("..", str(ROOT)),
    "`--no-refine`": "refinement: {enabled: false}",
    "no temporal terms in the second solve": "graph: {temporal_weight: 0, borrowed_cost: 20}",
}


def capped_mm(name: str, settings: str) -> str:
    pattern, people = SETS[name]
    with tempfile.TemporaryDirectory() as folder:
        config, results = Path(folder, "settings.yaml"), Path(folder, "results")
        config.write_text(settings)
        recordings = sorted(REAL_DATA.glob(pattern))
        call(FANPOSE, "detect", *recordings, "-o", results, "--config", config, "--people", people)
        scores = json.loads(call(FANPOSE, "evaluate", results, "--protocol", "limbs", "--json"))
    return f"{scores['capped_mm']:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true", help="one small set, to check that this runs")
    names = ["humaneva/deepcut"] if parser.parse_args().tiny else list(SETS)
    print_header("", *(f"`{name}`" for name in names))
    for variant, settings in VARIANTS.items():
        print_row(variant, *(capped_mm(name, settings) for name in names))


if __name__ == "__main__":
    main()
