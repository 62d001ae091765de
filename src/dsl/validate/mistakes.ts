/** Gives a class some methods that users expect and it lacks. Each throws advice, in place of "not a function". */
export function adviseOn(prototype: object, names: readonly string[], advice: string): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      value(): never {
        throw new TypeError(`.${name}() ${advice}`);
      },
    });
  }
}

/** Has a method throw advice where it is used as a number, as `v.length * 2` would quietly give NaN. */
export function adviseOnMissingCall(method: object, name: string): void {
  Object.defineProperty(method, "valueOf", {
    value(): never {
      throw new TypeError(`.${name} is a method. Call it, as in v.${name}().mul(2).`);
    },
  });
}

const SHAPE_METHODS = ["translate", "rotate", "scale", "union", "subtract", "intersect", "stroke"];

export const adviseOnShapeMethods = (prototype: object): void =>
  adviseOn(
    prototype,
    SHAPE_METHODS,
    "is for shapes. Call it before .fill(), or place a finished picture with sprite(picture, { centre, size, angle }).",
  );
