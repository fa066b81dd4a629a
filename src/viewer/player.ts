import { make } from "./dom";

/** The slider, the play button and the keys. A slow machine skips frames rather than fall behind. */
export class Player {
  index = 0;
  readonly button = make("button", { id: "play", onclick: () => this.toggle() }, "Play");
  readonly slider: HTMLInputElement;
  private start: { index: number; time: number } | null = null;

  constructor(private readonly frames: number[], private readonly fps: number, private readonly onMove: () => void) {
    this.slider = make("input", { type: "range", ariaLabel: "Frame", max: String(frames.length - 1), value: "0" });
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber);
    document.addEventListener("keydown", (event) => {
      const step = event.shiftKey ? 10 : 1;
      const target = { ArrowLeft: this.index - step, ArrowRight: this.index + step, Home: 0, End: Infinity }[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || (target === undefined && event.key !== " ")) return;
      event.preventDefault();
      if (target === undefined) this.toggle();
      else this.goTo(target);
    });
  }

  goTo(index: number): void {
    if (this.start) this.toggle();
    this.move(index);
  }

  private move(index: number): void {
    this.slider.valueAsNumber = this.index = Math.max(0, Math.min(this.frames.length - 1, index));
    this.onMove();
  }

  private toggle(): void {
    const last = this.frames.length - 1;
    const start = this.start ? null : { index: this.index === last ? 0 : this.index, time: performance.now() };
    this.start = start;
    this.button.textContent = start ? "Pause" : "Play";
    const step = (this.frames[last] - this.frames[0]) / last || 1;
    const tick = () => {
      if (!start || this.start !== start) return;
      const index = start.index + Math.floor(((performance.now() - start.time) * this.fps) / step / 1000);
      if (index >= last) return this.goTo(last);
      if (index !== this.index) this.move(index);
      requestAnimationFrame(tick);
    };
    tick();
  }
}
