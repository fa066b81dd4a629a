import { Chart, type Line } from "./chart";
import type { Report, Track } from "./data";
import { colourOf, colours, make, section } from "./dom";

const measures = {
  reprojection: "Reprojection error, px",
  error: "Error against the truth, mm",
  uncertainty: "Uncertainty, mm",
  swapped: "Sides corrected",
  inferred: "Joints inferred",
  gap: "The solver's gap",
};

/** One person over the whole take: the timeline, the worst frames, and plots of a joint and of the angles. */
export class History {
  readonly timeline = section("timeline", "Timeline");
  readonly worst = make("div", { id: "worst" });
  readonly plots = section("plots", "Trajectory and angles");
  private charts: Chart[] = [];

  constructor(private readonly report: Report, private readonly truths: Track[], private readonly goTo: (index: number) => void) {
    this.plots.querySelector("h2")!.append(make("a", { href: "angles.csv" }, "angles.csv"));
    if (truths.length) this.plots.querySelector("h2")!.append(make("span", {}, "dashed lines are the truth"));
    this.timeline.hidden = this.plots.hidden = report.frames.length < 2;
  }

  show(person: Track, joint: number): void {
    for (const old of this.charts.splice(0)) old.element.remove();
    this.timeline.append(this.worst);
    const add = (parent: HTMLElement, title: string, lines: Line[]) => {
      const chart = new Chart(this.report.frames, this.goTo);
      this.charts.push(chart);
      parent.append(chart.element);
      chart.show(title, lines, parent === this.timeline);
    };
    const withTruth = (name: string, label: string, colour: string): Line[] => [
      { label, colour, at: (index) => person.value(name, index) },
      ...(this.truths.length ? [{ label: "true", colour, isTruth: true, at: (index: number) => this.truths.find(({ id }) => id === person.value("match", index))?.value(name, index) ?? null }] : []),
    ];
    for (const [name, title] of Object.entries(measures)) {
      if (name !== "error" || this.truths.length) add(this.timeline, title, [{ label: "", colour: colours.right, at: (index) => person.value(name, index) }]);
    }
    const { name } = this.report.joints[joint];
    for (const axis of "xyz") add(this.plots, `${name} ${axis}, mm`, withTruth(`${name}_${axis}`, "", colours.mark));
    add(this.plots, `${name} uncertainty, mm`, [{ label: "", colour: colours.mark, at: (index) => person.value(`${name}_uncertainty`, index) }]);
    for (const kind of ["knee", "hip", "elbow"]) {
      const lines = this.report.angles.filter((angle) => angle.endsWith(kind))
        .flatMap((angle) => withTruth(`${angle}_deg`, angle.startsWith("l_") ? "left" : "right", colourOf({ name: angle, parent: 0 })));
      if (lines.length) add(this.plots, `${kind} bend, degrees`, lines);
    }
    this.listWorst(person);
  }

  markFrame(index: number): void {
    for (const chart of this.charts) chart.markFrame(index);
  }

  /** No two are neighbours, which would show one fault twice. */
  private listWorst(person: Track): void {
    const { frames } = this.report;
    const [name, unit] = this.truths.length ? ["error", "mm"] : ["reprojection", "px"];
    const ranked = frames.map((_, index) => ({ index, value: person.value(name, index) ?? -1 })).sort((a, b) => b.value - a.value);
    const worst: typeof ranked = [];
    for (const entry of ranked) {
      if (worst.length === 10 || entry.value < 0) break;
      if (worst.every(({ index }) => Math.abs(index - entry.index) > Math.min(10, frames.length / 30))) worst.push(entry);
    }
    this.worst.replaceChildren("Worst frames", ...worst.map(({ index, value }) =>
      make("button", { onclick: () => this.goTo(index) }, `${frames[index]}: ${value.toFixed(0)} ${unit}`)));
  }
}
