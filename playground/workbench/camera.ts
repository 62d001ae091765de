import { button } from "../dom.js";

const [LEAST_ZOOM, MOST_ZOOM] = [1 / 64, 4096];

const KEY_MOVES: Readonly<Record<string, readonly number[]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const KEY_ZOOMS: Readonly<Record<string, number>> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** Pans and zooms by drag, wheel, pinch and keyboard. */
export class Camera {
  zoom = 1;
  centre = [0, 0];
  readonly resetButton = button("", () => this.reset(), "reset");

  constructor(
    private readonly surface: HTMLElement,
    private readonly onChange: () => void,
  ) {
    const pointers = new Map<number, number[]>();
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, this.pointOf(event));
    });
    surface.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
    surface.addEventListener("pointermove", (event) => {
      const [from, to] = [pointers.get(event.pointerId), this.pointOf(event)];
      if (!from) return;
      const other = [...pointers.values()].find((point) => point !== from);
      const reach = (point: number[]): number =>
        other ? Math.hypot(point[0] - other[0], point[1] - other[1]) + 1e-3 : 1;
      this.move(other ?? from, other ?? to, reach(to) / reach(from));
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
      if (key === "0") this.reset();
      else
        this.move(
          (KEY_MOVES[key] ?? [0, 0]).map((way) => way / 8),
          [0, 0],
          KEY_ZOOMS[key] ?? 1,
        );
    });
    this.resetButton.hidden = true;
  }

  get isMoved(): boolean {
    return this.zoom !== 1 || this.centre.some(Boolean);
  }

  reset(): void {
    this.set(1, [0, 0]);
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

  private set(zoom: number, centre: number[]): void {
    [this.zoom, this.centre] = [zoom, centre];
    Object.assign(this.resetButton, {
      hidden: !this.isMoved,
      textContent: `${Number(zoom.toPrecision(3))}× · Reset view`,
    });
    this.onChange();
  }
}
