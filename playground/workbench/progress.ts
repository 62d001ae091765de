import { h } from "../dom.js";

/** Work that is over sooner than this goes unmentioned. */
const QUIET_MILLISECONDS = 400;

/** Says that the page is at work, and for how long it has been. */
export class Progress {
  private readonly words = h("span", {});
  /** A screen reader would say each second. */
  private readonly seconds = h("span", { "aria-hidden": "true" });
  readonly element = h("div", { className: "progress", role: "status", hidden: true }, this.words, this.seconds);
  private timer?: ReturnType<typeof setTimeout>;
  private since?: number;

  /** Work that follows other work at once counts as more of the same. */
  start(words: string): void {
    if (this.words.textContent !== words) this.words.textContent = words;
    if (this.since !== undefined) return;
    this.since = performance.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tick(), QUIET_MILLISECONDS);
  }

  /** After slow work it lingers for a moment, so that it does not blink between the frames of a slow animation. */
  end(): void {
    if (this.since === undefined) return;
    const wasSlow = performance.now() - this.since > QUIET_MILLISECONDS;
    this.since = undefined;
    clearTimeout(this.timer);
    if (wasSlow) this.timer = setTimeout(() => Object.assign(this.element, { hidden: true }), 100);
    else this.element.hidden = true;
  }

  private tick(): void {
    const seconds = Math.floor((performance.now() - (this.since as number)) / 1000);
    this.seconds.textContent = seconds > 1 ? ` ${seconds} s` : "";
    this.element.hidden = false;
    this.timer = setTimeout(() => this.tick(), 250);
  }
}
