"""Opens fanpose's exports with other people's readers: OpenSim, ezc3d and the Khronos validator.

usage: check.py FANPOSE RESULTS NODE_MODULES, where RESULTS has Z up and frames from 0 on.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import ezc3d
import numpy as np
import opensim

VALIDATE = """
require(process.argv[1] + '/gltf-validator')
  .validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[2])))
  .then((report) => console.log(JSON.stringify(report)));
"""


def main(program, results, node_modules):
    with open(Path(results) / "poses.csv", newline="") as file:
        rows = [[float(cell or "nan") for cell in row] for row in list(csv.reader(file))[1:]]
    poses = np.full((int(rows[-1][0]) + 1, (len(rows[0]) - 2) // 3, 3), np.nan)
    for row in rows:
        poses[int(row[0])] = np.reshape(row[2:], (-1, 3))
    assert np.isnan(poses).any(), "the results need a gap"

    with tempfile.TemporaryDirectory() as folder:
        trc, c3d, glb = (f"{folder}/walk.{extension}" for extension in ("trc", "c3d", "glb"))
        for file in (trc, c3d, glb):
            subprocess.run([program, "export", results, "-o", file, "--fps", "10"], check=True)

        table = opensim.TimeSeriesTableVec3(trc)
        assert "RKnee" in table.getColumnLabels()
        np.testing.assert_allclose(table.getIndependentColumn(), np.arange(len(poses)) / 10)
        flat = table.flatten()  # its matrix does not keep it alive
        metres = flat.getMatrix().to_numpy().reshape(poses.shape)
        np.testing.assert_allclose(1000 * metres, poses[..., [1, 2, 0]], atol=0.02)

        markers = ezc3d.c3d(c3d)
        assert markers["header"]["points"]["frame_rate"] == 10
        assert markers["parameters"]["POINT"]["LABELS"]["value"] == list(table.getColumnLabels())
        np.testing.assert_allclose(markers["data"]["points"][:3].T, poses, atol=0.02)

        report = json.loads(
            subprocess.check_output(["node", "-e", VALIDATE, Path(node_modules).resolve(), glb])
        )
        assert report["issues"]["numErrors"] == report["issues"]["numWarnings"] == 0, report["issues"]
        assert report["info"]["animationCount"] == 1


if __name__ == "__main__":
    main(*sys.argv[1:])
