import { button, h } from "../dom.js";
import type { Orbit } from "./orbit.js";

const [LEAST_ZOOM, MOST_ZOOM] = [1 / 64, 4096];

const KEY_MOVES: Readonly<Record<string, readonly number[]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const KEY_ZOOMS: Readonly<Record<string, number>> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** A drag across the picture's short side is half a turn. */
const RADIANS_PER_UNIT = Math.PI / 2;

const LABELS = {
  flat: "The picture. Arrow keys pan, plus and minus zoom, and 0 resets.",
  solid: "The picture. Arrow keys orbit, or pan with Shift. Plus and minus zoom, and 0 resets.",
};

const midpoint = (a: readonly number[], b: readonly number[]): number[] => a.map((at, axis) => (at + b[axis]) / 2);

/** Pans, zooms and orbits by drag, wheel, pinch and keyboard. */
export class Camera {
  zoom = 1;
  centre = [0, 0];
  readonly resetButton = button("", () => this.reset(), "reset");
  /** The picture's label says as much to a screen reader. */
  readonly hint = h(
    "div",
    { className: "hint", "aria-hidden": "true" },
    "Drag to orbit · ",
    h("span", { className: "by-mouse" }, "Shift-drag to pan"),
    h("span", { className: "by-touch" }, "two fingers pan"),
  );

  constructor(
    private readonly surface: HTMLElement,
    private readonly orbit: Orbit,
    private readonly onChange: () => void,
  ) {
    const pointers = new Map<number, number[]>();
    // It lasts until the last finger lifts, so the end of a pinch turns nothing.
    let isPanning = false;
    surface.addEventListener("pointerdown", (event) => {
      isPanning = pointers.size > 0 || event.button !== 0;
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, this.pointOf(event));
    });
    // The other buttons pan, in place of the browser's menu and its scrolling.
    surface.addEventListener("contextmenu", (event) => orbit.hasCamera && event.preventDefault());
    surface.addEventListener("mousedown", (event) => orbit.hasCamera && event.button === 1 && event.preventDefault());
    surface.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
    surface.addEventListener("pointermove", (event) => {
      const [from, to] = [pointers.get(event.pointerId), this.pointOf(event)];
      if (!from) return;
      const other = [...pointers.values()].find((point) => point !== from);
      const reach = (point: number[]): number =>
        other ? Math.hypot(point[0] - other[0], point[1] - other[1]) + 1e-3 : 1;
      const factor = reach(to) / reach(from);
      if (!orbit.hasCamera) this.move(other ?? from, other ?? to, factor);
      else if (other) this.move(midpoint(from, other), midpoint(to, other), factor);
      else if (isPanning || event.shiftKey) this.move(from, to, 1);
      else this.turn(from, to);
      pointers.set(event.pointerId, to);
    });
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(
        this.pointOf(event),
        this.pointOf(event),
        2 ** (-event.deltaY / (event.deltaMode || event.ctrlKey ? 60 : 400)),
      );
    });
    surface.addEventListener("keydown", (event) => {
      const { key } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || !(key === "0" || key in KEY_MOVES || key in KEY_ZOOMS))
        return;
      event.preventDefault();
      const from = (KEY_MOVES[key] ?? [0, 0]).map((way) => way / 8);
      if (key === "0") this.reset();
      else if (orbit.hasCamera && key in KEY_MOVES && !event.shiftKey) this.turn(from, [0, 0]);
      else this.move(from, [0, 0], KEY_ZOOMS[key] ?? 1);
    });
    this.show();
  }

  get isMoved(): boolean {
    return this.zoom !== 1 || [...this.centre, ...this.orbit.turn, this.orbit.advance].some(Boolean);
  }

  reset(): void {
    this.orbit.reset();
    this.set(1, [0, 0]);
  }

  /** Brings its button, hint and label up to date. */
  show(): void {
    const { hasCamera } = this.orbit;
    Object.assign(this.resetButton, {
      hidden: !this.isMoved,
      textContent: `${Number(this.zoom.toPrecision(3))}× · Reset view`,
    });
    this.hint.hidden = !hasCamera || this.isMoved;
    this.surface.ariaLabel = LABELS[hasCamera ? "solid" : "flat"];
    this.surface.classList.toggle("orbits", hasCamera);
  }

  /** Where a pointer is, in the units of `position` at no zoom. */
  private pointOf({ clientX, clientY }: MouseEvent): number[] {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    const unit = Math.min(width, height) / 2;
    return [(clientX - left - width / 2) / unit, (top + height / 2 - clientY) / unit];
  }

  /** Zooms by a factor, and brings what was shown at one point to another. */
  private move(from: readonly number[], to: readonly number[], factor: number): void {
    const zoom = Math.min(Math.max(this.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
    this.set(
      zoom,
      this.centre.map((at, axis) => at + from[axis] / this.zoom - to[axis] / zoom),
    );
  }

  /** The near side of the scene follows the pointer, so the camera goes the other way, and more slowly when zoomed in. */
  private turn(from: readonly number[], to: readonly number[]): void {
    this.orbit.turnBy(from.map((at, axis) => ((at - to[axis]) * RADIANS_PER_UNIT) / Math.max(this.zoom, 1)));
    this.set(this.zoom, this.centre);
  }

  private set(zoom: number, centre: number[]): void {
    [this.zoom, this.centre] = [zoom, centre];
    this.show();
    this.onChange();
  }
}
