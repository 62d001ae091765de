import { cached, numbering } from "../../collections.js";
import type { Lowered } from "../../dsl/ir/lowered.js";
import { type Column, endsOf, type Loop, type Routine, type Subroutine } from "../../dsl/ir/parts.js";
import { ownNodes } from "../../dsl/ir/walk.js";
import { isShared } from "../flatten.js";
import type { Census } from "./census.js";

/** A body less its numbers. Two with the same key do the same thing, given the same three lists. */
export interface Form {
  readonly key: string;
  readonly constants: readonly Lowered[];
  readonly columns: readonly Column[];
  /** Its loops that stop by themselves, but for those that refine. */
  readonly searches: readonly Loop<Lowered>[];
}

/** What a body refers to by number. */
interface Lists {
  readonly bodies: Routine<Lowered>[];
  readonly constants: Lowered[];
  readonly columns: Column[];
  readonly searches: Loop<Lowered>[];
}

const numberIn = <T>(list: T[], item: T): number => (list.includes(item) ? list.indexOf(item) : list.push(item) - 1);

/** Tells which bodies are alike, as those of two discs are that differ in place and size. */
export class Forms {
  private readonly id = numbering();
  private readonly shared = new Map<Routine<Lowered>, Form>();
  /** By a node's id, its place in the body that is being described. */
  private readonly places: number[] = [];

  constructor(private readonly census: Census) {}

  of(root: Routine<Lowered>): Form {
    if ("role" in root && isShared(root as Subroutine<Lowered>))
      return cached(this.shared, root, () => ({ key: `${this.id(root)}`, constants: [], columns: [], searches: [] }));
    const lists: Lists = { bodies: [root], constants: [], columns: [], searches: [] };
    const words: unknown[] = [];
    for (const body of lists.bodies) this.describe(body, words, lists);
    return { key: words.join(" "), ...lists };
  }

  /** Adds to `words` all that a body's values follow from, and to the lists what it refers to. */
  private describe(body: Routine<Lowered>, words: unknown[], { bodies, constants, columns, searches }: Lists): void {
    const { places } = this;
    const { index, count, isRefining, lipschitz } = body as Partial<Loop<Lowered> & Subroutine<Lowered>>;
    const isSearch = body.until && !isRefining;
    if (isSearch) searches.push(body as Loop<Lowered>);
    let place = 0;
    words.push("(", isSearch ? "" : count, isRefining, lipschitz && Object.values(lipschitz));
    for (const param of body.params) {
      places[param.id] = place++;
      words.push(param.type);
    }
    for (const node of this.census.get(body)?.nodes ?? ownNodes(body)) {
      places[node.id] = place++;
      words.push(node.kind === "primitive" ? node.data : node.kind, node.type);
      if (node.kind === "constant") words.push(numberIn(constants, node));
      else if (node.kind === "lookup") words.push(numberIn(columns, node.data));
      else if (node.kind === "call" && isShared(node.data)) words.push(`#${this.id(node.data)}`);
      else if (node.kind === "call" || node.kind === "loop") words.push(numberIn(bodies, node.data));
      else if (node.kind === "swizzle" || node.kind === "result") words.push(node.data);
      else if (node.kind !== "primitive" && node !== index) words.push(this.id(node.data));
      for (const arg of node.args) words.push(places[arg.id]);
    }
    words.push(body.until ? "until" : "gives");
    for (const end of endsOf(body)) words.push(places[end.id]);
  }
}
