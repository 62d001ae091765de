import { cached } from "../../collections.js";
import type { Column } from "../../dsl/ir/parts.js";
import { bind } from "../../dsl/ir/walk.js";
import { type Lifted, regrouped, type Slots } from "../flatten.js";
import type { Form } from "./forms.js";

/** The bodies of one form, which one kernel serves. Their columns lie end to end, and each has its own numbers. */
export class Family {
  private readonly tables: { readonly values: number[]; readonly starts: Map<Column, number> }[];
  private readonly mostTurns: number[];

  /** The kernel is written from the body of the `first`. */
  constructor(private readonly first: Form) {
    this.tables = first.columns.map(() => ({ values: [], starts: new Map() }));
    this.mostTurns = first.searches.map(({ count }) => count);
  }

  /** Adds a body, and gives the numbers that follow its constants: where its columns start, and its loops' counts. */
  join({ columns, searches }: Form): number[] {
    const starts = columns.map((column, at) => {
      const { values, starts } = this.tables[at];
      return cached(starts, column, () => {
        for (const value of column.values) values.push(value);
        return values.length - column.values.length;
      });
    });
    for (const [at, { count }] of searches.entries()) this.mostTurns[at] = Math.max(this.mostTurns[at], count);
    return [...starts, ...searches.map(({ count }) => count)];
  }

  /** What stands for the first body's own, given the slots of a body's constants and numbers. */
  lifted(slots: Slots): Lifted {
    const { constants, columns, searches } = this.first;
    const numbers = slots.slice(slots.length - columns.length - searches.length);
    return {
      constants: bind(constants, regrouped(slots, constants)),
      columns: bind(
        columns,
        this.tables.map(({ values }, at) => ({ values, start: numbers[at] })),
      ),
      counts: bind(
        searches,
        this.mostTurns.map((most, at) => ({ most, own: numbers[columns.length + at] })),
      ),
    };
  }
}
