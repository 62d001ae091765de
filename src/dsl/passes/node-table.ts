import { areEqual } from "../../collections.js";
import type { Lowered, LoweredKind } from "../ir/lowered.js";
import type { Bounds, SharedData } from "../ir/parts.js";
import type { NodeType } from "../ir/types.js";

/** Stands for what a node holds beside its arguments. */
export type Key = number | readonly number[];

const FLOAT = /* @__PURE__ */ new Float32Array(1);
const BITS = /* @__PURE__ */ new Int32Array(FLOAT.buffer);

function stirred(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOf(kind: LoweredKind, args: readonly Lowered[], key: Key): number {
  let hash = stirred(kind.length, 0);
  for (let at = 0; at < args.length; at++) hash = stirred(hash, args[at].id);
  if (typeof key === "number") return stirred(hash, key);
  for (let at = 0; at < key.length; at++) {
    FLOAT[0] = key[at];
    hash = stirred(hash + 1, BITS[0]);
  }
  return hash;
}

const isSameKey = (a: Key, b: Key): boolean =>
  typeof a === "number" || typeof b === "number" ? a === b : areEqual(a, b);

/** The nodes of one program, by hash-consing: those with the same kind, type, arguments and key are one. */
export class NodeTable {
  private readonly nodes: Lowered[] = [];
  private readonly keys: Key[] = [];
  /** Open addressing, at most half full. A slot is two numbers: a node's id plus one, or 0 if it is free, and its hash. */
  private slots = new Int32Array(16);

  /** The node, if it has been made. */
  find(kind: LoweredKind, type: NodeType, args: readonly Lowered[], key: Key): Lowered | undefined {
    const entry = this.slots[this.slotOf(hashOf(kind, args, key), kind, type, args, key)];
    return entry > 0 ? this.nodes[entry - 1] : undefined;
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
    const { nodes, slots } = this;
    const hash = hashOf(kind, args, key);
    const slot = this.slotOf(hash, kind, type, args, key);
    if (slots[slot] > 0) return nodes[slots[slot] - 1];
    let depth = leastDepth;
    for (let at = 0; at < args.length; at++) depth = Math.max(depth, args[at].depth);
    const node = { id: nodes.length, kind, type, args, data, depth, bounds } as Lowered;
    this.keys.push(key);
    slots[slot] = nodes.push(node);
    slots[slot + 1] = hash;
    if (4 * nodes.length > slots.length) this.grow();
    return node;
  }

  /** The slot that holds a node, or else the free one that would. */
  private slotOf(hash: number, kind: LoweredKind, type: NodeType, args: readonly Lowered[], key: Key): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot] > 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const node = this.nodes[slots[slot] - 1];
      if (node.kind === kind && node.type === type && areEqual(node.args, args) && isSameKey(this.keys[node.id], key))
        break;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(4 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = old[from + 1] & mask;
      while (slots[slot] > 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
