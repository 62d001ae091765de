import { cached } from "../../collections.js";
import type { Bytes } from "../../runtime/image.js";
import type { CpuFrame } from "../interpreter.js";
import { GATHERED, type Layout, VECTOR } from "./layout.js";
import type { Host } from "./modules.js";

/** The memory, in three ways. They are empty once it has grown. */
export interface Views {
  readonly ints: Int32Array<ArrayBuffer>;
  readonly floats: Float32Array<ArrayBuffer>;
  readonly heap: Uint8Array<ArrayBuffer>;
}

/** The memory, while it holds one frame for some compiled code. */
export interface Occupied<Exports = object> extends Views {
  readonly exports: Exports;
  /** The bytes of each texture that was not copied, by the address of its header. */
  readonly images: ReadonlyMap<number, Bytes["data"]>;
  /** The start of the working space, which runs to the end. */
  readonly space: number;
}

/** A NaN that is not the pattern of true, so no key equals it. */
const NO_KEY = 0x7fc00000;

const PAGE = 65_536;

/** Past this, the memory is let go after a draw rather than kept for the next. */
const MOST_KEPT = 64 * 2 ** 20;

/** Textures of more bytes than this stay where they are. The memory could not hold four of the largest. */
const MOST_COPIED = 2 ** 28;

/** Drawing is synchronous, so all pictures can share one memory. Each would otherwise reserve gigabytes of addresses. */
const arena: { memory?: WebAssembly.Memory; current?: Occupied; instances: WeakMap<object, object> } = {
  instances: new WeakMap(),
};

/** Grows the memory to at least some size. */
export function viewsUpTo(bytes: number): Views {
  try {
    arena.memory ??= new WebAssembly.Memory({ initial: 1 });
    const shortfall = bytes - arena.memory.buffer.byteLength;
    if (shortfall > 0) arena.memory.grow(Math.ceil(shortfall / PAGE));
  } catch (cause) {
    const advice = "Free some, or under ulimit -v start Node with --disable-wasm-trap-handler.";
    throw new RangeError(`WebAssembly was refused ${Math.ceil(bytes / 2 ** 20)} MB of memory. ${advice}`, { cause });
  }
  const { buffer } = arena.memory;
  return { ints: new Int32Array(buffer), floats: new Float32Array(buffer), heap: new Uint8Array(buffer) };
}

function gather(header: number): void {
  const { images, heap, ints } = arena.current as Occupied;
  const data = images.get(header) as Bytes["data"];
  const views = heap.length > 0 ? { heap, ints } : viewsUpTo(0);
  for (let to = header + GATHERED; to < header + GATHERED + VECTOR; to += 4) {
    const from = views.ints[to >> 2];
    for (let byte = 0; byte < 4; byte++) views.heap[to + byte] = data[from + byte];
  }
}

const textureBytesOf = ({ textures }: CpuFrame): number =>
  [...textures.values()].reduce((sum, { data }) => sum + data.length, 0);

/** Whether code must gather a frame's texels from where they are. */
export const outgrowsMemory = (frame: CpuFrame): boolean => textureBytesOf(frame) > MOST_COPIED;

/** Puts one pattern of bits in the four lanes at an address. */
export const splat = ({ ints }: Views, address: number, bits: number): unknown =>
  ints.fill(bits, address / 4, address / 4 + 4);

/** Puts a layout's data and a frame's textures in the memory, with at least `spaceSize` bytes of working space after them. */
export function occupy<Exports extends object>(
  { layout, instantiate }: { readonly layout: Layout; instantiate(host: Host): Exports },
  frame: CpuFrame,
  gathers: boolean,
  spaceSize: number,
): Occupied<Exports> {
  const space = Math.ceil((layout.size + (gathers ? 0 : textureBytesOf(frame))) / VECTOR) * VECTOR;
  const views = viewsUpTo(space + spaceSize);
  for (const [bits, address] of layout.literals) splat(views, address, bits);
  for (const address of layout.memoKeys) splat(views, address, NO_KEY);
  for (const [column, address] of layout.columns) views.floats.set(column, address / 4);
  const images = new Map<number, Bytes["data"]>();
  let end = layout.size;
  for (const [name, header] of layout.textures) {
    const { width, height, data } = frame.textures.get(name) as Bytes;
    splat(views, header, (gathers ? 0 : end) + (height - 1) * width * 4);
    splat(views, header + VECTOR, -width * 4);
    if (gathers) images.set(header, data);
    else views.heap.set(data, end);
    end += data.length;
  }
  const memory = arena.memory as WebAssembly.Memory;
  const exports = cached(arena.instances, instantiate, () => instantiate({ memory, gather })) as Exports;
  const occupied = { ...views, exports, images, space };
  arena.current = occupied;
  return occupied;
}

/**
 * Puts back the start of the memory, if other code has been there since, with no allocation. It fails if the memory has
 * moved. Textures are not put back, so code that is to be resumed must gather its texels.
 */
export function resume(occupied: Occupied, start: Uint8Array): boolean {
  if (occupied === arena.current) return true;
  if (occupied.heap.buffer !== arena.memory?.buffer) return false;
  occupied.heap.set(start);
  arena.current = occupied;
  return true;
}

export function trimMemory(): void {
  if (arena.current?.images.size) arena.current = undefined;
  if (arena.memory && arena.memory.buffer.byteLength > MOST_KEPT)
    Object.assign(arena, { memory: undefined, current: undefined, instances: new WeakMap() });
}
