/** The key of what an expression, a shape or a texture calls itself in an error. */
export const DESCRIPTION = Symbol.for("isoshade.description");

const isDescribed = (value: unknown): value is { [DESCRIPTION]: string } =>
  typeof value === "object" && value !== null && DESCRIPTION in value;

/** Describes any value briefly, for an error message. */
export function describe(value: unknown): string {
  if (isDescribed(value)) return value[DESCRIPTION];
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (ArrayBuffer.isView(value) && "length" in value) return `a ${value.constructor.name} of ${value.length}`;
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof Promise) return "a promise (await it)";
  if (isRecord(value) && "picture" in value && !("keep" in value)) return "a layer (put it in layers([...]))";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value ? "an object" : String(value);
}

/** Throws the error for an argument that is not what it must be. */
export function reject(subject: string, wanted: string, value: unknown): never {
  throw new TypeError(`${subject} must be ${wanted}, but got ${describe(value)}.`);
}

export function checkWhole(subject: string, value: unknown, least: number, most: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : reject(subject, `a whole number from ${least} to ${most}`, value);
}

export const checkFinite = (subject: string, value: unknown): number =>
  Number.isFinite(value) ? (value as number) : reject(subject, "a finite number", value);

export const checkName = (subject: string, value: unknown): string =>
  typeof value === "string" && value !== "" ? value : reject(subject, "a string that is not empty", value);

export const checkFunction = <F>(subject: string, value: F): F =>
  typeof value === "function" ? value : reject(subject, "a function", value);

export const checkChoice = <T extends string | number | boolean>(
  subject: string,
  value: unknown,
  choices: readonly T[],
): T =>
  choices.includes(value as T) ? (value as T) : reject(subject, `one of ${choices.map(describe).join(", ")}`, value);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(Symbol.iterator in value) && !isDescribed(value);

/** Refuses a misspelt option, which would otherwise be ignored without a word. */
export function checkOptions<T extends object>(caller: string, options: T, known: readonly (keyof T & string)[]): T {
  if (!isRecord(options)) reject(`${caller}: the options`, `an object with ${known.join(", ")}`, options);
  for (const key of Object.keys(options)) checkChoice(`${caller}: an option`, key, known);
  return options;
}
