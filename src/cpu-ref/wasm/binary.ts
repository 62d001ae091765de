// Just enough of WebAssembly's binary format for functions of i32 parameters with i32 and v128 locals.

const SCALAR = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  call: 0x10,
  select: 0x1b,
  get: 0x20,
  set: 0x21,
  tee: 0x22,
  load: 0x28,
  load8: 0x2d,
  store: 0x36,
  store8: 0x3a,
  const: 0x41,
  lessThan: 0x49,
  atLeast: 0x4f,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  and: 0x71,
  or: 0x72,
  shl: 0x74,
  shr: 0x76,
  toFloat: 0xb2,
} as const;

const VECTOR = {
  load: 0x00,
  loadSplat: 0x09,
  store: 0x0b,
  const: 0x0c,
  splatInt: 0x11,
  splat: 0x13,
  extractLane: 0x1b,
  eq: 0x41,
  lt: 0x43,
  gt: 0x44,
  le: 0x45,
  not: 0x4d,
  and: 0x4e,
  or: 0x50,
  xor: 0x51,
  select: 0x52,
  anyTrue: 0x53,
  loadLane: 0x56,
  storeLane: 0x5a,
  floor: 0x68,
  allTrue: 0xa3,
  bitmask: 0xa4,
  intShl: 0xab,
  intShr: 0xad,
  intAdd: 0xae,
  intSub: 0xb1,
  intMul: 0xb5,
  unsignedMin: 0xb7,
  abs: 0xe0,
  neg: 0xe1,
  sqrt: 0xe3,
  add: 0xe4,
  sub: 0xe5,
  mul: 0xe6,
  div: 0xe7,
  min: 0xe8,
  max: 0xe9,
  pmin: 0xea,
  pmax: 0xeb,
  toInt: 0xf8,
  toFloat: 0xfa,
} as const;

export type VectorInstruction = keyof typeof VECTOR;

const [I32, V128, NO_RESULT] = [0x7f, 0x7b, 0x40];

function pushUnsigned(bytes: number[], value: number): void {
  for (; value > 0x7f; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
}

function unsigned(value: number): number[] {
  const bytes: number[] = [];
  pushUnsigned(bytes, value);
  return bytes;
}

/** The body of one function. Its methods append an instruction and chain. */
export class Code {
  readonly bytes: number[] = [];
  private readonly localTypes: number[] = [];

  constructor(
    readonly parameters: number,
    /** The name that it is exported under. */
    readonly name: string,
  ) {}

  intLocal(): number {
    return this.parameters + this.localTypes.push(I32) - 1;
  }

  vectorLocal(): number {
    return this.parameters + this.localTypes.push(V128) - 1;
  }

  scalar(name: keyof typeof SCALAR, ...immediates: number[]): this {
    this.bytes.push(SCALAR[name]);
    if (name === "block" || name === "loop" || name === "if") this.bytes.push(NO_RESULT);
    for (const value of immediates) pushUnsigned(this.bytes, value);
    return this;
  }

  vector(name: VectorInstruction, ...immediates: number[]): this {
    this.bytes.push(0xfd);
    pushUnsigned(this.bytes, VECTOR[name]);
    for (const value of immediates) pushUnsigned(this.bytes, value);
    return this;
  }

  get(local: number): this {
    return this.scalar("get", local);
  }

  set(local: number): this {
    return this.scalar("set", local);
  }

  /** Pushes an i32 that is not negative. */
  int(value: number): this {
    this.bytes.push(SCALAR.const);
    for (; value > 0x3f; value >>>= 7) this.bytes.push((value & 0x7f) | 0x80);
    this.bytes.push(value);
    return this;
  }

  /** Adds a constant to an i32 local. */
  advance(local: number, by: number): this {
    return this.get(local).int(by).scalar("add").set(local);
  }

  /** Runs `body` for as long as one i32 local is below another, which must hold at first. */
  repeatWhile(counter: number, end: number, body: () => void): this {
    this.scalar("loop");
    body();
    return this.get(counter).get(end).scalar("lessThan").scalar("brIf", 0).scalar("end");
  }

  encoded(): number[] {
    return sized(list(this.localTypes.map((type) => [1, type])).concat(this.bytes, SCALAR.end));
  }
}

const sized = (bytes: readonly number[]): number[] => unsigned(bytes.length).concat(bytes);
const text = (name: string): number[] => sized([...name].map((letter) => letter.charCodeAt(0)));

function list(items: readonly (readonly number[])[]): number[] {
  let bytes = unsigned(items.length);
  // There may be a long item, or more items than a call takes.
  for (let at = 0; at < items.length; at += 1024) bytes = bytes.concat(...items.slice(at, at + 1024));
  return bytes;
}

/** A module that imports `host.memory`, and from `host` some functions, which are numbered before its own. */
export function encodeModule(
  functions: readonly Code[],
  imports: readonly Pick<Code, "name" | "parameters">[],
): Uint8Array<ArrayBuffer> {
  const section = (id: number, items: readonly (readonly number[])[]): number[] => [id].concat(sized(list(items)));
  return new Uint8Array(
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
      section(
        1,
        [...imports, ...functions].map(({ parameters }) => [0x60, ...sized(Array(parameters).fill(I32)), 0]),
      ),
      section(2, [
        [...text("host"), ...text("memory"), 2, 0, 1],
        ...imports.map(({ name }, at) => [...text("host"), ...text(name), 0, ...unsigned(at)]),
      ]),
      section(
        3,
        functions.map((_, at) => unsigned(imports.length + at)),
      ),
      section(
        7,
        functions.map(({ name }, at) => [...text(name), 0, ...unsigned(imports.length + at)]),
      ),
      section(
        10,
        functions.map((code) => code.encoded()),
      ),
    ),
  );
}
