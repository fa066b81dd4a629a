import { project, unproject } from "./camera";
import { choiceOf, type Person, type Pixel, type Point, type Report } from "./data";
import { colourOf, colours, make } from "./dom";
import type { Moment, Select } from "./moment";

/** One camera's picture, with the parts drawn on it. */
export class CameraView {
  readonly element: HTMLElement;
  private readonly canvas = make("canvas");
  private readonly pen = this.canvas.getContext("2d")!;
  private drawn: { person: number; joint: number; pixel: Pixel }[] = [];
  /** Pixels of the image for one of the page. */
  private unit = 1;

  constructor(private readonly report: Report, private readonly view: number, select: Select) {
    const { name, size } = report.cameras[view];
    this.element = make("figure", {}, this.canvas, make("figcaption", { title: "Enlarge or shrink this view" }, name));
    this.canvas.onclick = (event) => {
      const distance = ({ pixel }: { pixel: Pixel }) => Math.hypot(pixel[0] / this.unit - event.offsetX, pixel[1] / this.unit - event.offsetY);
      const nearest = this.drawn.sort((first, second) => distance(first) - distance(second))[0];
      if (nearest) select(nearest.person, distance(nearest) < 14 ? nearest.joint : null);
    };
    this.canvas.style.aspectRatio = `${size[0]} / ${size[1]}`;
  }

  draw(moment: Moment, heightPx: number): void {
    const camera = this.report.cameras[this.view];
    const [width, height] = camera.size;
    this.unit = height / heightPx;
    this.canvas.style.height = `${heightPx}px`;
    this.canvas.width = Math.round((devicePixelRatio * width) / this.unit);
    this.canvas.height = Math.round(devicePixelRatio * heightPx);
    this.pen.scale(this.canvas.width / width, this.canvas.height / height);
    if (moment.picture) this.pen.drawImage(moment.picture, ...camera.tile, 0, 0, width, height);
    this.pen.translate(0.5, 0.5); // pixel (0, 0) is the middle of the top left one
    for (const truth of moment.truths) this.drawBones(truth.map((point) => point && project(camera, point)), () => colours.truth, 1.5);
    this.drawn = [];
    if (moment.person && moment.joint !== null) this.drawEvidence(moment.person, moment.joint);
    for (const person of moment.people) this.drawPerson(person, moment);
  }

  private stroke(pixels: (Pixel | null)[], colour: string, width: number): void {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width * this.unit });
    this.pen.beginPath();
    pixels.forEach((pixel, step) => pixel && (pixels[step - 1] ? this.pen.lineTo(...pixel) : this.pen.moveTo(...pixel)));
    this.pen.stroke();
  }

  private circle(pixel: Pixel, radius: number, colour: string, isFilled: boolean): void {
    Object.assign(this.pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.5 * this.unit });
    this.pen.beginPath();
    this.pen.arc(...pixel, radius * this.unit, 0, 2 * Math.PI);
    this.pen[isFilled ? "fill" : "stroke"]();
  }

  private label(text: string, [x, y]: Pixel, colour: string): void {
    Object.assign(this.pen, { font: `bold ${12 * this.unit}px sans-serif`, fillStyle: colour, strokeStyle: "black", lineWidth: 2 * this.unit });
    for (const paint of ["strokeText", "fillText"] as const) this.pen[paint](text, x + 8 * this.unit, y - 6 * this.unit);
  }

  private drawBones(pixels: (Pixel | null)[], colour: (joint: number) => string, width: number): void {
    this.report.joints.forEach(({ parent }, joint) => this.stroke([pixels[parent], pixels[joint]], colour(joint), width));
  }

  private drawPerson(person: Person, moment: Moment): void {
    const { joints, cameras } = this.report;
    const choices = person.views[this.view].parts.map(choiceOf);
    const pixels = choices.map((choice, joint): Pixel | null => {
      const point = person.pose[joint];
      return choice ? [choice[0], choice[1]] : point && project(cameras[this.view], point);
    });
    const radius = Math.min(3.5, 1.5 + this.canvas.clientHeight / 200);
    this.drawBones(pixels, (joint) => colourOf(joints[joint]), radius / 2);
    pixels.forEach((pixel, joint) => {
      if (!pixel) return;
      this.circle(pixel, radius, colourOf(joints[joint]), choices[joint] !== null);
      if (person === moment.person && joint === moment.joint) this.circle(pixel, 8, colours.mark, false);
      this.drawn.push({ person: person.id ?? 0, joint, pixel });
    });
    const top = pixels.filter((pixel) => pixel !== null).sort((first, second) => first[1] - second[1])[0];
    if (top && this.report.people.length > 1) this.label(`person ${person.id}`, top, colours.centre);
  }

  /** The joint's candidates here, numbered as in the table, and its rays from the other views. */
  private drawEvidence(person: Person, joint: number): void {
    const { cameras } = this.report;
    cameras.forEach((other, view) => {
      const choice = choiceOf(person.views[view].parts[joint]);
      if (view === this.view || !choice) return;
      const baseline = Math.hypot(...other.centre.map((value, axis) => value - cameras[this.view].centre[axis]));
      const unit = unproject(other, [choice[0], choice[1]], 1);
      // A lens bends the line, so the ray is followed in steps, from its camera to far beyond.
      const points = Array.from({ length: 200 }, (_, step) =>
        other.centre.map((start, axis) => start + ((unit[axis] - start) * baseline * step) / (200 - step)) as Point);
      this.stroke(points.map((point) => project(cameras[this.view], point)), colours.rays, 1);
    });
    person.views[this.view].parts[joint].candidates.forEach(([x, y], rank) => {
      const arm = 5 * this.unit;
      this.stroke([[x - arm, y - arm], [x + arm, y + arm], null, [x - arm, y + arm], [x + arm, y - arm]], colours.mark, 2);
      this.label(String(rank + 1), [x, y], colours.mark);
    });
  }
}

/** The greatest height at which views of these shapes fit a box, in rows. */
export function fittingHeight(aspects: number[], width: number, height: number): number {
  const gap = 4;
  const widest = Math.max(...aspects);
  return Math.floor(Math.max(40, ...aspects.map((_, index) => {
    const rows = index + 1;
    return Math.min(height / rows - gap, (width / Math.ceil(aspects.length / rows) - gap) / widest);
  })));
}
