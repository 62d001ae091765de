import { areEqual } from "../../collections.js";
import type { Lowered, LoweredKind } from "../ir/lowered.js";
import type { Bounds, SharedData } from "../ir/parts.js";
import type { NodeType } from "../ir/types.js";

/** Stands for what a node holds beside its arguments. */
export type Key = number | readonly number[];

/** Hashes of this many bits are small integers to every engine, which a `Map` holds without allocating. */
const HASH_MASK = 2 ** 30 - 1;

const FLOAT = /* @__PURE__ */ new Float32Array(1);
const BITS = /* @__PURE__ */ new Int32Array(FLOAT.buffer);

function stirred(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOf(kind: LoweredKind, args: readonly Lowered[], key: Key): number {
  let hash = stirred(kind.length, 0);
  for (let at = 0; at < args.length; at++) hash = stirred(hash, args[at].id);
  if (typeof key === "number") return stirred(hash, key) & HASH_MASK;
  for (let at = 0; at < key.length; at++) {
    FLOAT[0] = key[at];
    hash = stirred(hash + 1, BITS[0]);
  }
  return hash & HASH_MASK;
}

/** The nodes of one program, by hash-consing: those with the same kind, type, arguments and key are one. */
export class NodeTable {
  /** A node whose hash is taken has the next that is free. */
  private readonly slots = new Map<number, Lowered>();
  private readonly keys: Key[] = [];

  /** The node, if it has been made. */
  find(kind: LoweredKind, type: NodeType, args: readonly Lowered[], key: Key): Lowered | undefined {
    return this.slots.get(this.slotOf(kind, type, args, key));
  }

  /** The node, which is made if it is new. */
  intern<K extends LoweredKind>(
    kind: K,
    type: NodeType,
    args: readonly Lowered[],
    data: SharedData<Lowered>[K],
    key: Key,
    bounds: Bounds,
    leastDepth = 0,
  ): Lowered {
    const slot = this.slotOf(kind, type, args, key);
    const known = this.slots.get(slot);
    if (known) return known;
    let depth = leastDepth;
    for (let at = 0; at < args.length; at++) depth = Math.max(depth, args[at].depth);
    const node = { id: this.keys.push(key) - 1, kind, type, args, data, depth, bounds } as Lowered;
    this.slots.set(slot, node);
    return node;
  }

  private slotOf(kind: LoweredKind, type: NodeType, args: readonly Lowered[], key: Key): number {
    for (let slot = hashOf(kind, args, key); ; slot = (slot + 1) & HASH_MASK) {
      const node = this.slots.get(slot);
      if (!node) return slot;
      if (node.kind !== kind || node.type !== type || !areEqual(node.args, args)) continue;
      const own = this.keys[node.id];
      if (typeof key === "number" ? own === key : areEqual(own as readonly number[], key)) return slot;
    }
  }
}
