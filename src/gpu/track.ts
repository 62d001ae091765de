import { reject } from "../dsl/validate/check.js";

/** Follows a canvas on the page. */
export interface Tracker {
  /** Its size as shown, and the pointer from its bottom left, in device pixels: ready to spread into `draw`'s options. */
  frame(): { width: number; height: number; mouse: [number, number] };
  /** Stops listening. */
  destroy(): void;
}

/**
 * Keeps a canvas sharp at any pixel ratio and CSS size, and follows the pointer over it.
 *
 * @example
 * renderer.draw(picture, { ...tracker.frame(), time });
 */
export function trackCanvas(canvas: HTMLCanvasElement): Tracker {
  if (typeof canvas?.getBoundingClientRect !== "function")
    reject("trackCanvas: the argument", "a canvas on a page", canvas);
  // A canvas with no CSS size is as large as its pixels are many, and so would grow at every draw.
  Object.assign(canvas.style, { contain: "size", containIntrinsicSize: `${canvas.width}px ${canvas.height}px` });

  /** The content box, before any transform, and where it starts within the padding. */
  function box(): Record<"left" | "top" | "width" | "height", number> {
    const style = getComputedStyle(canvas);
    const pixels = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
    const length = (name: string, ...sides: string[]): number =>
      pixels(name) -
      (style.boxSizing === "border-box"
        ? sides.reduce((sum, side) => sum + pixels(`padding-${side}`) + pixels(`border-${side}-width`), 0)
        : 0);
    return {
      left: pixels("padding-left"),
      top: pixels("padding-top"),
      width: length("width", "left", "right"),
      height: length("height", "top", "bottom"),
    };
  }

  let share = [0, 0];
  function follow({ offsetX, offsetY }: PointerEvent): void {
    const { left, top, width, height } = box();
    share = [(offsetX - left) / width || 0, 1 - (offsetY - top) / height || 0];
  }
  const stopped = new AbortController();
  for (const name of ["pointermove", "pointerdown"] as const)
    canvas.addEventListener(name, follow, { signal: stopped.signal });

  return {
    frame() {
      const shown = canvas.getClientRects().length > 0 ? box() : { width: 0, height: 0 };
      const [width, height] = [shown.width, shown.height].map((length) => Math.round(length * devicePixelRatio));
      return { width, height, mouse: [share[0] * width, share[1] * height] };
    },
    destroy: () => stopped.abort(),
  };
}
