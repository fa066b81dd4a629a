import { Matrix3, Vector3 } from "three";
import type { Camera, Pixel, Point } from "./data";

/** OpenCV's lens models. */
function distort({ lens: k, fisheye }: Camera, x: number, y: number): Pixel {
  const square = x * x + y * y;
  if (fisheye) {
    const angle = Math.atan(Math.sqrt(square));
    const a = angle * angle;
    const scale = square > 0 ? (angle * (1 + a * (k[0] + a * (k[1] + a * (k[2] + a * k[3]))))) / Math.sqrt(square) : 1;
    return [x * scale, y * scale];
  }
  const radial = (1 + square * (k[0] + square * (k[1] + square * k[4]))) / (1 + square * (k[5] + square * (k[6] + square * k[7])));
  return [x * radial + 2 * k[2] * x * y + k[3] * (square + 2 * x * x), y * radial + k[2] * (square + 2 * y * y) + 2 * k[3] * x * y];
}

function worldFromCamera(camera: Camera): Matrix3 {
  return new Matrix3().fromArray(camera.rotation);
}

/** Null behind the camera, or so far aside that the lens model folds back. */
export function project(camera: Camera, point: Point): Pixel | null {
  const { x, y, z } = new Vector3(...point).sub(new Vector3(...camera.centre)).applyMatrix3(worldFromCamera(camera).transpose());
  const [u, v] = distort(camera, x / z, y / z);
  const folds = u * x + v * y < 0 || Math.hypot(...distort(camera, (1.001 * x) / z, (1.001 * y) / z)) < Math.hypot(u, v);
  const k = camera.intrinsics;
  return z > 0 && !folds ? [k[0] * u + k[1] * v + k[2], k[4] * v + k[5]] : null;
}

/** The point of a pixel's ray at that depth. */
export function unproject(camera: Camera, pixel: Pixel, depth: number): Point {
  const k = camera.intrinsics;
  const v = (pixel[1] - k[5]) / k[4];
  const u = (pixel[0] - k[2] - k[1] * v) / k[0];
  let [x, y] = [u, v];
  for (let step = 0; step < 50; step++) {
    const now = distort(camera, x, y);
    [x, y] = [x + u - now[0], y + v - now[1]];
  }
  return new Vector3(x, y, 1).multiplyScalar(depth).applyMatrix3(worldFromCamera(camera)).add(new Vector3(...camera.centre)).toArray();
}
