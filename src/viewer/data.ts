// What `fanpose visualize` writes beside the page. All of it comes as scripts, since a page that is opened from
// disk may load those but may not fetch.
import { decode } from "@msgpack/msgpack";

export type Pixel = [number, number];
export type Point = [number, number, number];
export type Pose = (Point | null)[];
export type Cell = string | number | null;

export interface Table { columns: string[]; rows: Cell[][] }
export interface Joint { name: string; parent: number }

export interface Camera {
  name: string;
  size: Pixel;
  /** Row by row, like `rotation`. */
  intrinsics: number[];
  rotation: number[];
  centre: Point;
  lens: number[];
  fisheye: boolean;
  /** Left, top, width and height within a frame's picture. */
  tile: [number, number, number, number];
}

/** One person from the frame at index `first` on. Each series is 32-bit floats in base 64. */
interface StoredTrack { id: number; first: number; series: Record<string, string> }

export interface Report {
  title: string;
  facts: string[];
  fps: number | null;
  frames: number[];
  chunkStarts: number[];
  hasPictures: boolean;
  up: Point;
  joints: Joint[];
  angles: string[];
  cameras: Camera[];
  people: StoredTrack[];
  truths: StoredTrack[];
  jointTable: Table;
  cameraTable: Table;
}

export interface Batch { title: string; table: Table; links: string[] }

export type Candidate = [x: number, y: number, score: number, mirrored: boolean, cost: number, borrowed?: boolean, limbCosts?: unknown, belief?: number];
export interface Part { candidates: Candidate[]; chosen: number | null }
export interface View { parts: Part[]; trust?: number }
export interface Person { id?: number; views: View[]; pose: Pose; status: string[]; uncertainty_mm?: (number | null)[]; confidence?: (number | null)[] }

declare global {
  interface Window { report?: Report; batch?: Batch; chunks: Record<number, string> }
}

function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export class Track {
  readonly id: number;
  private readonly decoded = new Map<string, Float32Array>();

  constructor(private readonly stored: StoredTrack, private readonly joints: Joint[]) {
    this.id = stored.id;
  }

  /** Null where the person or the value is missing. */
  value(name: string, index: number): number | null {
    let series = this.decoded.get(name);
    if (!series) this.decoded.set(name, (series = new Float32Array(bytesOf(this.stored.series[name] ?? "").buffer)));
    const value = series[index - this.stored.first];
    return Number.isFinite(value) ? value : null;
  }

  pose(index: number): Pose {
    return this.joints.map(({ name }) => {
      const point = ["x", "y", "z"].map((axis) => this.value(`${name}_${axis}`, index));
      return point[0] === null ? null : (point as Point);
    });
  }
}

/** The detection that a part chose; a borrowed point is none. */
export function choiceOf(part: Part): Candidate | null {
  const candidate = part.chosen === null ? null : part.candidates[part.chosen];
  return candidate && !candidate[5] ? candidate : null;
}

/** Loads each frame's candidates and picture when they are first needed, and keeps the latest. */
export class FrameStore {
  private readonly chunks = new Map<number, Promise<{ people: Person[] }[]>>();
  private readonly pictures = new Map<number, Promise<HTMLImageElement | null>>();

  constructor(private readonly report: Report) {
    window.chunks = {};
  }

  async people(index: number): Promise<Person[]> {
    const chunk = this.report.chunkStarts.findIndex((start) => start > index) - 1;
    return (await cached(this.chunks, chunk, 8, loadChunk))[index - this.report.chunkStarts[chunk]].people;
  }

  async picture(index: number): Promise<HTMLImageElement | null> {
    return this.report.hasPictures ? cached(this.pictures, this.report.frames[index], 32, loadPicture) : null;
  }
}

function cached<Value>(cache: Map<number, Value>, key: number, most: number, load: (key: number) => Value): Value {
  const value = cache.get(key) ?? load(key);
  cache.set(key, value);
  if (cache.size > most) cache.delete([...cache.keys()][0]);
  return value;
}

async function loadChunk(chunk: number): Promise<{ people: Person[] }[]> {
  const script = document.createElement("script");
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`report/${chunk}.js is missing; copy the whole folder`));
    script.src = `report/${chunk}.js`;
    document.head.append(script);
  });
  script.remove();
  const stored = decode(bytesOf(window.chunks[chunk])) as { frames: { people: Person[] }[] };
  delete window.chunks[chunk];
  return stored.frames;
}

function loadPicture(frame: number): Promise<HTMLImageElement | null> {
  const image = new Image();
  image.src = `report/${frame}.jpg`;
  return image.decode().then(() => image, () => null);
}
