import { FrameStore, Track, type Report } from "./data";
import { colours, make, menu, section, tableOf } from "./dom";
import { History } from "./history";
import { explain } from "./inspector";
import type { Moment } from "./moment";
import { Player } from "./player";
import { Scene } from "./scene";
import { CameraView, fittingHeight } from "./view";

function legend(hasTruth: boolean): HTMLElement {
  const entries = [["● left", colours.left], ["● right", colours.right], ["○ not seen here", colours.centre],
    ...(hasTruth ? [["― truth", colours.truth]] : []), ["✕ candidate", colours.mark], ["― epipolar line", colours.rays], ["keys: ← → space", "#999999"]];
  return make("div", { id: "legend" }, ...entries.map(([text, colour]) => {
    const entry = make("span", {}, text);
    entry.style.color = colour;
    return entry;
  }));
}

/** One recording's report. */
export class Page {
  private readonly store: FrameStore;
  private readonly people: Track[];
  private readonly truths: Track[];
  private readonly player: Player;
  private readonly history: History;
  private readonly views: CameraView[];
  private readonly wall = make("div", { id: "views" });
  private readonly inspector = make("div", { id: "inspector" });
  private readonly counter = make("output", { id: "frame" });
  private readonly personMenu: HTMLSelectElement;
  private readonly jointMenu: HTMLSelectElement;
  private scene?: Scene;
  private joint: number | null = null;
  private enlarged: CameraView | null = null;
  private isDrawing = false;
  private isStale = false;

  constructor(private readonly report: Report) {
    const select = (id: number, joint: number | null) => this.select(id, joint);
    this.store = new FrameStore(report);
    [this.people, this.truths] = [report.people, report.truths].map((tracks) => tracks.map((track) => new Track(track, report.joints)));
    this.player = new Player(report.frames, report.fps ?? 30, () => this.redraw());
    this.history = new History(report, this.truths, (index) => this.player.goTo(index));
    this.views = report.cameras.map((_, view) => new CameraView(report, view, select));
    this.personMenu = menu("person", "Person", this.people.map(({ id }) => `person ${id}`), (index) => select(this.people[index].id, this.joint));
    this.personMenu.hidden = this.people.length < 2;
    this.jointMenu = menu("joint", "Joint", ["no joint", ...report.joints.map(({ name }) => name)], (index) => select(this.person?.id ?? 0, index ? index - 1 : null));
    for (const view of this.views) {
      this.wall.append(view.element);
      view.element.querySelector("figcaption")!.onclick = () => {
        this.enlarged = this.enlarged ? null : view;
        this.redraw();
      };
    }
    document.body.append(
      make("header", {}, make("h1", {}, report.title), make("p", {}, report.facts.join(" · "))),
      make("main", {}, this.wall, this.makeStage(select), this.inspector),
      make("nav", {}, this.player.button, this.player.slider, this.counter, this.personMenu, this.jointMenu, legend(this.truths.length > 0)),
      this.history.timeline, this.history.plots,
      make("div", { id: "tables" }, section("joints", "Joints", tableOf(report.jointTable)), section("cameras", "Cameras", tableOf(report.cameraTable))));
    addEventListener("resize", () => select(this.person?.id ?? 0, this.joint));
    select(this.person?.id ?? 0, null);
  }

  private get person(): Track | undefined {
    return this.people[this.personMenu.selectedIndex];
  }

  private makeStage(select: (id: number, joint: number | null) => void): HTMLElement {
    if (!make("canvas").getContext("webgl2")) return make("p", { className: "stage hint" }, "The 3D view needs WebGL, which this browser has switched off.");
    const moments = Array.from({ length: 40 }, (_, step) => Math.floor((step * this.report.frames.length) / 40));
    this.scene = new Scene(this.report, [...this.people, ...this.truths].flatMap((track) => moments.map((index) => track.pose(index))), select);
    return this.scene.element;
  }

  private select(id: number, joint: number | null): void {
    this.personMenu.selectedIndex = this.people.findIndex((track) => track.id === id);
    this.jointMenu.selectedIndex = (joint ?? -1) + 1;
    this.joint = joint;
    if (this.person) this.history.show(this.person, joint ?? 0);
    this.redraw();
  }

  /** Frames that are asked for while one loads give way to the last of them. */
  private async redraw(): Promise<void> {
    this.isStale = true;
    if (this.isDrawing) return;
    this.isDrawing = true;
    try {
      while (this.isStale) {
        this.isStale = false;
        const { index } = this.player;
        const [people, picture] = await Promise.all([this.store.people(index), this.store.picture(index)]);
        const person = people.find(({ id = 0 }) => id === this.person?.id);
        this.draw({ index, people, picture, person, joint: this.joint, truths: this.truths.map((track) => track.pose(index)) });
      }
    } catch (error) {
      this.inspector.replaceChildren(String(error));
    }
    this.isDrawing = false;
  }

  private draw(moment: Moment): void {
    const shown = this.enlarged ? [this.enlarged] : this.views;
    const aspects = shown.map((view) => this.report.cameras[this.views.indexOf(view)].size).map(([width, height]) => width / height);
    const height = fittingHeight(aspects, this.wall.clientWidth, this.wall.clientHeight);
    for (const view of this.views) view.element.hidden = !shown.includes(view);
    for (const view of shown) view.draw(moment, height);
    this.inspector.replaceChildren(...explain(moment, this.report));
    this.scene?.draw(moment); // into the room that the inspector leaves
    this.history.markFrame(moment.index);
    this.counter.value = `frame ${this.report.frames[moment.index]}`;
  }
}
