"""The Python module, against the program and against brute force."""

import csv
import itertools
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import fanpose

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "data/sample"
FOREST = {"model.folder": ROOT / "models/sample-forest"}
needs_networks = pytest.mark.skipif(
    not (ROOT / "models/weights/pose_detection.tflite").exists(), reason="no networks"
)


def table_of(file):
    rows = np.array(list(csv.reader(file.read_text().splitlines()))[1:], float)
    return rows[:, 2:].reshape(len(rows), -1, 3)


def error_mm(points, frame):
    return np.linalg.norm(points - table_of(SAMPLE / "truth.csv")[frame], axis=-1).mean()


def images_of(frame):
    """As RGB."""
    call = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    files = sorted(SAMPLE.glob(f"*/im{frame:04}.jpg"))
    raw = [subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, *call]) for file in files]
    return [np.frombuffer(pixels, np.uint8).reshape(480, 640, 3) for pixels in raw]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    summary = fanpose.detect(SAMPLE, folder, frames="0:3", settings=FOREST | {"refinement.enabled": False})
    assert (summary.frames, summary.frames_with_person, summary.certified) == (4, 4, 4)
    return folder


def test_detect_writes_what_the_program_does(results, tmp_path):
    call = [
        "detect",
        SAMPLE,
        "-o",
        tmp_path,
        "--frames",
        "0:3",
        "--no-refine",
        "--model",
        FOREST["model.folder"],
    ]
    subprocess.run([os.environ["FANPOSE"], *call], check=True)
    assert (results / "frames.jsonl").read_bytes() == (tmp_path / "frames.jsonl").read_bytes()


def test_load_gives_arrays_that_outlive_their_owner(results):
    points = fanpose.load(results).points_mm
    poses = fanpose.load(str(results))
    np.testing.assert_allclose(points, table_of(results / "poses.csv"), atol=0.006)
    assert poses.frame.tolist() == [0, 1, 2, 3]
    assert poses.pixels.shape == (4, len(poses.cameras), len(poses.joints), 2) == (4, 4, 15, 2)
    assert poses.certified.all() and poses.seen.dtype == bool
    assert ((poses.confidence > 0) & (poses.confidence <= 1)).all()


def test_a_tracker_follows_keypoints(results):
    poses = fanpose.load(results)
    tracker = fanpose.Tracker(SAMPLE, points=poses.joints, cameras=poses.cameras[::-1])
    assert tracker.track_keypoints([None] * 4).points_mm.shape == (0, 15, 3)
    for frame, views in enumerate(poses.pixels):
        found = tracker.track_keypoints(views[::-1])
        assert found.person.tolist() == [0] and found.certified[0]
        assert np.nanmedian(np.linalg.norm(found.points_mm[0] - poses.points_mm[frame], axis=-1)) < 10
        assert (found.uncertainty_mm > 20).all()
    with pytest.raises(ValueError, match="3 views, but there are 4"):
        tracker.track_keypoints([None] * 3)
    with pytest.raises(ValueError, match="14 keypoints, but 15"):
        tracker.track_keypoints(poses.pixels[0, :, :14])


@needs_networks
def test_a_tracker_follows_images_in_either_order_of_colours():
    rgb, bgr = fanpose.Tracker(SAMPLE), fanpose.Tracker(SAMPLE)
    for frame in range(3):
        images = images_of(frame)
        found = rgb.track_images(images, order="rgb")
        assert error_mm(found.points_mm[0], frame) < 60
        turned = bgr.track_images([image[..., ::-1] for image in images], order="bgr")
        np.testing.assert_array_equal(found.points_mm, turned.points_mm)
    assert rgb.track_images(
        [None, *(image[..., 1] for image in images[1:])], order="rgb"
    ).person.tolist() == [0]
    with pytest.raises(ValueError, match="another shape"):
        rgb.track_images([image[:100] for image in images], order="rgb")
    with pytest.raises(TypeError):
        rgb.track_images([image / 255 for image in images], order="rgb")


@pytest.mark.parametrize("method", ["fan", "subgradient", "newton", "quasi-newton", "fista"])
def test_solve_finds_the_optimum_of_a_tree(method):
    random, counts = np.random.default_rng(1), [2, 3, 4, 2]
    factors = [
        ((2, 0, 1), random.random((3, 2, 4)).T),
        ((3, 2), random.random((2, 4))),
        ([1], [0, np.inf, 0.5]),
    ]

    def energy(labels):
        return sum(np.asarray(costs)[tuple(labels[v] for v in members)] for members, costs in factors)

    best = min(itertools.product(*map(range, counts)), key=energy)
    solution = fanpose.solve(counts, factors, method=method)
    assert tuple(solution.labels) == best and solution.certified
    assert solution.energy == pytest.approx(energy(best))


def test_faults_are_ordinary_exceptions(tmp_path):
    with pytest.raises(fanpose.InputError, match="is not a directory"):
        fanpose.detect(tmp_path / "nothing", tmp_path / "out")
    with pytest.raises(ValueError, match="did you mean 'people'"):
        fanpose.detect(SAMPLE, tmp_path, settings={"peeple": 2})
    with pytest.raises(ValueError, match="shape"):
        fanpose.solve([2, 3], [((0, 1), np.zeros((3, 2)))])
    assert fanpose.solve([1], [([0], [np.inf])]).labels is None


def interrupt_when(is_ready):
    """From another thread, which runs only if the GIL is free."""

    def wait_and_interrupt():
        while not is_ready():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=wait_and_interrupt, daemon=True).start()


def test_ctrl_c_stops_a_solve_that_would_never_end():
    random = np.random.default_rng(2)
    factors = [(pair, random.random((12, 12))) for pair in itertools.combinations(range(60), 2)]
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        interrupt_when(lambda: time.process_time() > start + 0.3)
        fanpose.solve([12] * 60, factors)


def test_ctrl_c_stops_detect_before_it_has_results(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        interrupt_when((tmp_path / ".unfinished").exists)
        fanpose.detect(SAMPLE, tmp_path, settings=FOREST | {"stills": True}, threads=1)
    assert not (tmp_path / "poses.csv").exists()
