import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { make, textOf } from "./dom";

export interface Line { label: string; colour: string; isTruth?: boolean; at: (index: number) => number | null }

/** Values over the frames, with a mark at the current one. A click goes to a frame. */
export class Chart {
  readonly element = make("div", { className: "chart" });
  private readonly reading = make("span");
  private readonly mark = make("div", { className: "now" });
  private plot?: uPlot;
  private lines: Line[] = [];

  constructor(private readonly frames: number[], private readonly goTo: (index: number) => void) {}

  /** The element must be in the page. A `strip` is low, starts at 0 and has no frame numbers. */
  show(title: string, lines: Line[], strip = false): void {
    this.plot?.destroy();
    this.lines = lines;
    this.element.replaceChildren(make("h3", {}, title, this.reading));
    const axis = { stroke: "#aaaaaa", grid: { stroke: "#2c2c2c" }, ticks: { show: false } };
    const plot = new uPlot({
      width: this.element.clientWidth,
      height: strip ? 42 : 170,
      padding: [6, 16, strip ? 6 : 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      scales: { x: { time: false }, y: strip ? { range: (_, __, most) => [0, most || 1] } : {} },
      axes: [
        { ...axis, show: !strip, size: 26, incrs: [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]) },
        { ...axis, size: 52, ...(strip && { splits: (_: uPlot, __: number, ___: number, most: number) => [0, most], values: (_: uPlot, ends: number[]) => ends.map((end) => String(+end.toPrecision(2))) }) },
      ],
      series: [{}, ...lines.map(({ colour, isTruth }) => ({ stroke: colour, width: 1.5, dash: isTruth ? [4, 3] : [] }))],
    }, [this.frames, ...lines.map(({ at }) => this.frames.map((_, index) => at(index)))], this.element);
    plot.over.append(this.mark);
    plot.over.onclick = (event) => this.goTo(plot.posToIdx(event.offsetX));
    this.plot = plot;
  }

  markFrame(index: number): void {
    const [first, last] = [this.frames[0], this.frames[this.frames.length - 1]];
    this.mark.style.left = `${(100 * (this.frames[index] - first)) / (last - first)}%`;
    this.reading.replaceChildren(...this.lines.map(({ label, colour, at }) => {
      const value = make("span", {}, `${label} ${textOf(at(index))}`);
      value.style.color = colour;
      return value;
    }));
  }
}
