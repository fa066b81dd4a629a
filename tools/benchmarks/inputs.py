"""Makes recordings of any size for the speed benchmark."""

import csv
from pathlib import Path

import numpy as np
from runs import REAL_DATA, call

FOCAL_PX, WIDTH_PX, HEIGHT_PX = 1200, 1920, 1080


def ring_of_keypoints(folder: Path, views: int, frames: int, seed: int) -> Path:
    """A HumanEva subject walks to and fro in a ring of cameras, whose detector has noise and outliers."""
    with (REAL_DATA / "humaneva/cropped/S2_Walking/truth.csv").open() as file:
        header, *rows = csv.reader(file)
    joints = [column.removesuffix("_x") for column in header[2::3]]
    walk = np.array(rows, float)[:, 2:].reshape(len(rows), -1, 3)
    points = np.resize(np.concatenate([walk, walk[::-1]]), (frames, *walk.shape[1:]))
    random = np.random.default_rng(seed)
    folder.mkdir()
    truth = np.column_stack([np.arange(frames), np.zeros(frames), points.reshape(frames, -1)])
    np.savetxt(folder / "truth.csv", truth, "%.7g", ",", header=",".join(header), comments="")
    for view in range(views):
        angle = 2 * np.pi * (view + random.uniform(0, 0.5)) / views
        centre = np.array([5000 * np.cos(angle), 5000 * np.sin(angle), random.uniform(1000, 2500)])
        ahead = (np.array([0, 0, 900]) - centre) / np.linalg.norm(np.array([0, 0, 900]) - centre)
        right = np.array([-np.sin(angle), np.cos(angle), 0])
        rotation = np.array([right, np.cross(ahead, right), ahead])
        local = (points - centre) @ rotation.T
        pixels = FOCAL_PX * local[..., :2] / local[..., 2:] + [WIDTH_PX / 2, HEIGHT_PX / 2]
        pixels += random.normal(size=pixels.shape) * np.where(
            random.random((frames, len(joints), 1)) < 0.03, 80, 3
        )
        lens = [FOCAL_PX, FOCAL_PX, WIDTH_PX / 2, HEIGHT_PX / 2, 0, 0, 0, 0, 0, 0]
        np.savetxt(folder / f"C{view + 1}.cal", [*lens, *rotation.ravel(), *(-rotation @ centre)])
        names = [
            "scorer" + ",made" * 3 * len(joints),
            "bodyparts" + "".join(f",{joint}" * 3 for joint in joints),
        ]
        table = np.dstack([pixels, random.uniform(0.6, 1, pixels.shape[:2])]).reshape(frames, -1)
        np.savetxt(
            folder / f"C{view + 1}.csv",
            np.column_stack([np.arange(frames), table]),
            ["%d", *["%.2f"] * table.shape[1]],
            ",",
            header="\n".join([*names, "coords" + ",x,y,likelihood" * len(joints)]),
            comments="",
        )
    return folder


def repeated_videos(folder: Path, recording: Path, times: int) -> Path:
    """The same streams one after another, with no new encoding."""
    folder.mkdir()
    (folder / "calibration").symlink_to(recording / "calibration")
    for video in recording.glob("videos/*.mp4"):
        call(
            "ffmpeg",
            "-v",
            "error",
            "-stream_loop",
            str(times - 1),
            "-i",
            video,
            "-an",
            "-c",
            "copy",
            folder / video.name,
        )
    return folder
