import { mix, type Pixels, render, uv, vec3 } from "isoshade";
import type { Sketch } from "../sketch.js";

const cell = uv.mul(8).floor();

/** Stands in for a texture that has no image yet. */
const PLACEHOLDER = render(mix(vec3(uv, 0.7), 1, cell.x.add(cell.y).mod(2).mul(0.5)), { width: 64, height: 64 });

/** An image that came with no texture to go to waits under one of these names: image, image2 and so on. */
const waitingName = (count: number): string => (count === 1 ? "image" : `image${count}`);
const isWaiting = (name: string): boolean => /^image\d*$/.test(name);

const stemOf = ({ name }: File): string => name.replace(/\.\w+$/, "");

/** An image of the user's, and the file that it came from. */
export interface Given {
  readonly image: Pixels;
  readonly file: File;
}

/** A texture of a sketch, and what it shows. */
export interface Slot {
  readonly name: string;
  readonly pixels: Pixels;
  /** If that is an image of the user's: the name that it is kept under, and that of its file. */
  readonly key?: string;
  readonly file?: string;
}

/** The name under which an image for a slot is kept. */
export const keyOf = ({ name, key }: Slot): string => key ?? name;

/** The images that the user has given to one document, by name, and which texture shows which. */
export class Shelf extends Map<string, Given> {
  /**
   * A texture with no image from the user or the code borrows one that waits, as from a drop before the code ran: the
   * one named after it, if there is one.
   */
  slotsFor(names: readonly string[], own: Sketch["textures"]): Slot[] {
    const bare = names.filter((name) => !this.has(name) && !Object.hasOwn(own, name));
    const waiting = [...this].filter(([key]) => isWaiting(key) && !names.includes(key));
    const named = bare.map((name) => waiting.find(([, { file }]) => stemOf(file) === name));
    const others = waiting.filter((entry) => !named.includes(entry));
    const lent = new Map(bare.map((name, at) => [name, (named[at] ?? others.shift())?.[0]]));
    return names.map((name) => {
      const fromCode = Object.hasOwn(own, name) ? own[name] : undefined;
      const key = this.has(name) ? name : lent.get(name);
      return key === undefined ? { name, pixels: fromCode ?? PLACEHOLDER } : this.slot(name, key);
    });
  }

  /** The images that none of some slots shows: those that wait, and those of textures that the code has dropped. */
  unusedBeside(slots: readonly Slot[]): Slot[] {
    const unused = [...this.keys()].filter((key) => !slots.some((slot) => slot.key === key));
    return unused.map((key) => this.slot(key, key));
  }

  /**
   * A key for each of some files that were dropped together. One goes to the texture that it is named after, and the
   * rest to those with no image, then to the others, and then wait.
   */
  keysFor(files: readonly File[], slots: readonly Slot[]): string[] {
    const stems = files.map(stemOf);
    const named = stems.map((stem, at) => stems.indexOf(stem) === at && slots.find(({ name }) => name === stem));
    const isFilled = ({ pixels }: Slot): number => Number(pixels !== PLACEHOLDER);
    const others = slots.filter((slot) => !named.includes(slot)).sort((a, b) => isFilled(a) - isFilled(b));
    const spare = Array.from({ length: this.size + slots.length + files.length }, (_, at) => waitingName(at + 1));
    const unused = spare.filter((key) => !this.has(key) && !slots.some(({ name }) => name === key));
    const queue = [...others.map(keyOf), ...unused];
    return named.map((slot) => (slot ? keyOf(slot) : (queue.shift() as string)));
  }

  private slot(name: string, key: string): Slot {
    const { image, file } = this.get(key) as Given;
    return { name, pixels: image, key, file: file.name };
  }
}
