"""Times a peer on a recording and prints its seconds as JSON. It runs in the peers' own environment.

Its imports, its compilation and its reading of keypoints are not timed, and it writes nothing.
usage: peers.py mediapipe|anipose|pose2sim|pose2sim-people RESULTS...   (folders that fanpose detect wrote)
"""

import functools
import json
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pandas as pd
import yaml
from numpy.typing import NDArray

Array = NDArray[Any]
Run = dict[str, Any]
Work = Callable[[], object]
WEIGHTS_DIRECTORY = Path(__file__).resolve().parents[2] / "models/weights"
JOINTS = 15  # as many as fanpose finds
BONES = [[0, 1], [1, 2], [3, 4], [4, 5]]  # the legs, in the keypoint tables


def lens_of(camera: Run) -> tuple[Array, Array]:
    return np.reshape(camera["matrix"], (3, 3)).astype(float), np.array(camera["distortions"][:5], float)


def place_of(camera: Run) -> tuple[Array, Array]:
    return np.reshape(camera["rotation"], (3, 3)).astype(float), np.array(camera["translation_mm"]) / 1000


def anipose_rig(run: Run) -> Any:
    from aniposelib.cameras import Camera, CameraGroup

    cameras = []
    for camera in run["cameras"]:
        rotation, translation = place_of(camera)
        cameras.append(
            Camera(*lens_of(camera), camera["size"], cv2.Rodrigues(rotation)[0], 1000 * translation)
        )
    return CameraGroup(cameras)


def read_tables(run: Run) -> Array:
    """By view, frame and joint: x, y and the score."""
    tables = [pd.read_csv(camera["footage"], header=[0, 1, 2], index_col=0) for camera in run["cameras"]]
    frames = pd.concat(tables, axis=1, join="inner").to_numpy()
    return np.array(frames.reshape(len(frames), len(tables), -1, 3).swapaxes(0, 1)[:, :, :JOINTS])


def track_video(file: str, bundle: bytes) -> Array:
    import mediapipe

    vision = mediapipe.tasks.vision
    model = mediapipe.tasks.BaseOptions(model_asset_buffer=bundle)
    video = cv2.VideoCapture(file)
    frames: list[Array] = []
    options = vision.PoseLandmarkerOptions(model, vision.RunningMode.VIDEO)
    with vision.PoseLandmarker.create_from_options(options) as landmarker:
        while (image := video.read()[1]) is not None:
            rgb = mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
            timestamp_ms = round(1000 * len(frames) / video.get(cv2.CAP_PROP_FPS))
            people = landmarker.detect_for_video(rgb, timestamp_ms).pose_landmarks
            points = [(point.x, point.y) for point in people[0]] if people else np.full((33, 2), np.nan)
            frames.append(np.multiply(points, image.shape[1::-1]))
    return np.array(frames)


def mediapipe_work(run: Run) -> Work:
    from mediapipe_bundle import build_pose_bundle

    track = functools.partial(track_video, bundle=build_pose_bundle(WEIGHTS_DIRECTORY))
    pool = multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0)))
    rig = anipose_rig(run)

    def work() -> None:
        views = pool.map(track, [camera["footage"] for camera in run["cameras"]], chunksize=1)
        frames = min(map(len, views))
        rig.triangulate(np.array([view[:frames] for view in views]).reshape(len(views), -1, 2))

    return work


def anipose_work(run: Run) -> Work:
    rig, points = anipose_rig(run), read_tables(run)[..., :2].copy()
    return lambda: rig.triangulate_optim(points, constraints=BONES)


def pose2sim_triangulator(run: Run) -> Callable[[Array], None]:
    """It takes one person's points by view and joint."""
    from Pose2Sim.triangulation import triangulation_from_best_cameras

    projections = [lens_of(camera)[0] @ np.column_stack(place_of(camera)) for camera in run["cameras"]]

    def triangulate(person: Array) -> None:
        for joint in np.where(person[..., 2:] < 0.3, np.nan, person).transpose(1, 2, 0):
            triangulation_from_best_cameras({}, joint, joint, projections, {})

    return triangulate


def pose2sim_work(run: Run) -> Work:
    triangulate, points = pose2sim_triangulator(run), read_tables(run)
    for view, camera in zip(points, run["cameras"], strict=True):
        matrix, distortions = lens_of(camera)
        flat = cv2.undistortPoints(view[..., :2].reshape(-1, 1, 2), matrix, distortions, P=matrix)
        view[..., :2] = flat.reshape(len(view), -1, 2)
    return lambda: [triangulate(person) for person in points.swapaxes(0, 1)]


def pose2sim_people_work(run: Run) -> Work:
    from Pose2Sim import personAssociation as association
    from Pose2Sim.common import retrieve_calib_params

    triangulate, calibration = pose2sim_triangulator(run), retrieve_calib_params(Path(run["calibration"]))
    files = [sorted(Path(camera["footage"]).glob("*.json")) for camera in run["cameras"]]
    frames = [[association.read_json(file) for file in frame] for frame in zip(*files, strict=True)]

    def work() -> None:
        for views in frames:
            starts = np.cumsum([0, *map(len, views)])
            allowed = association.circular_constraint(starts)
            affinity = association.compute_affinity(views, calibration, starts) * allowed
            affinity = association.matchSVT(affinity, starts, allowed)
            affinity[affinity < 0.2] = 0
            for picks in association.person_index_per_cam(affinity, starts, 2):
                person = np.zeros((len(views), JOINTS, 3))
                for view in np.flatnonzero(np.isfinite(picks)):
                    person[view] = np.reshape(views[view][int(picks[view])], (-1, 3))[:JOINTS]
                triangulate(person)

    return work


def main() -> None:
    prepare = {
        "mediapipe": mediapipe_work,
        "anipose": anipose_work,
        "pose2sim": pose2sim_work,
        "pose2sim-people": pose2sim_people_work,
    }[sys.argv[1]]
    works = [prepare(yaml.safe_load(Path(folder, "run.yaml").read_text())) for folder in sys.argv[2:]]
    works[0]()
    wall, cpu = time.perf_counter(), time.process_time()
    for work in works:
        work()
    print(json.dumps({"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}))


if __name__ == "__main__":
    main()
