import { button, h } from "../dom.js";

/** The scrubber shows the stretch of this many seconds that the time is in. */
const SPAN = 20;

/** The time, with its controls. */
export class Clock {
  time = 0;
  private held = false;
  /** What the button last asked for. Setting the time pauses too, but only until the next document. */
  private wantsToPlay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  private isPlaying = this.wantsToPlay;
  /** When it last moved, unless it has stood still since. */
  private lastTick?: number;
  private start = 0;
  private readonly toggle = button(
    "",
    () => {
      this.wantsToPlay = !this.isPlaying;
      this.play(this.wantsToPlay);
      this.onChange();
    },
    "play",
  );
  private readonly scrubber = h("input", {
    type: "range",
    min: "0",
    max: `${SPAN}`,
    step: "0.01",
    "aria-label": "Scrub time",
  });
  private readonly field = h("input", { type: "number", step: "any", "aria-label": "Time in seconds" });
  readonly element = h("div", { className: "clock" }, this.toggle, this.scrubber, this.field);

  constructor(private readonly onChange: () => void) {
    this.scrubber.oninput = () => this.seek(this.start + this.scrubber.valueAsNumber);
    this.field.oninput = () => Number.isFinite(this.field.valueAsNumber) && this.seek(this.field.valueAsNumber);
    this.field.onfocus = () => this.play(false);
    this.restart();
  }

  /** While this is set the time stands still, whatever the button says. */
  get isHeld(): boolean {
    return this.held;
  }

  set isHeld(isHeld: boolean) {
    this.held = isHeld;
    this.onChange();
  }

  /** Goes back to 0, as for another document. */
  restart(): void {
    this.time = this.start = 0;
    this.field.blur();
    this.play(this.wantsToPlay);
    this.show();
  }

  /** Moves on, if it is playing and the picture can tell. It says whether it did. */
  tick(isAnimated: boolean): boolean {
    const [now, moves] = [performance.now(), this.isPlaying && !this.isHeld && isAnimated];
    // A hidden tab gets no frames, and carries on where it was.
    if (moves) this.time += Math.min((now - (this.lastTick ?? now)) / 1000, 1);
    this.lastTick = moves ? now : undefined;
    this.element.classList.toggle("idle", !isAnimated);
    if (moves) this.show();
    return moves;
  }

  private play(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.toggle.textContent = isPlaying ? "Pause" : "Play";
  }

  private seek(time: number): void {
    this.time = time;
    this.play(false);
    this.show();
    this.onChange();
  }

  private show(): void {
    if (!(this.time >= this.start && this.time <= this.start + SPAN)) this.start = SPAN * Math.floor(this.time / SPAN);
    this.scrubber.value = `${this.time - this.start}`;
    if (document.activeElement !== this.field) this.field.value = this.time.toFixed(2);
  }
}
