import type { Float, Vec2 } from "../../language/index.js";

/** What a field reports while it is built. */
export interface Notes {
  /** The value may change faster or slower than distance does, so painting has to measure its slope. */
  warped: boolean;
}

/** Builds a shape's signed distance at a point. */
export type Field = (p: Vec2, notes: Notes) => Float;

/** Builds a distance from those of other fields. It yields each field with a point, and is given the distance there. */
type Recipe = (p: Vec2, notes: Notes) => Generator<readonly [Field, Vec2], Float, Float>;

const recipes = new WeakMap<Field, Recipe>();

/** The field of a recipe. It keeps a stack of its own, so a shape may be made by any number of steps. */
export function composed(recipe: Recipe): Field {
  function field(p: Vec2, notes: Notes): Float {
    const stack = [recipe(p, notes)];
    let distance!: Float;
    while (stack.length > 0) {
      const { done, value } = stack[stack.length - 1].next(distance);
      if (done) {
        distance = value;
        stack.pop();
        continue;
      }
      const [part, at] = value;
      const inner = recipes.get(part);
      if (inner) stack.push(inner(at, notes));
      else distance = part(at, notes);
    }
    return distance;
  }
  recipes.set(field, recipe);
  return field;
}
