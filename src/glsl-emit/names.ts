/** GLSL's keywords, reserved words and built-in functions, in every version that a target uses. */
const RESERVED = new RegExp(
  `^(${[
    "attribute|const|uniform|varying|layout|centroid|flat|smooth|break|continue|do|for|while|switch|case|default|if|else",
    "in|out|inout|float|u?int|void|bool|true|false|invariant|discard|return|(low|medium|high|super)p|precision|struct",
    "coherent|volatile|restrict|readonly|writeonly|resource|atomic_uint|noperspective|patch|sample|subroutine|common",
    "partition|active|asm|class|union|enum|typedef|template|this|packed|goto|(no)?inline|public|static|extern|external",
    "interface|long|short|double|half|fixed|unsigned|input|output|filter|sizeof|cast|namespace|using|buffer|shared|precise",
    "[biudhf]?vec[234]|d?mat[234](x[234])?|main|defined",
    "radians|degrees|a?(sin|cos|tan)h?|pow|(exp|log)2?|(inverse)?sqrt|abs|sign|floor|trunc|round(Even)?|ceil|fract|modf?",
    "min|max|clamp|mix|(smooth)?step|isnan|isinf|floatBitsTo(Int|Uint)|u?intBitsToFloat|length|distance|dot|cross|normalize",
    "faceforward|reflect|refract|matrixCompMult|outerProduct|transpose|determinant|inverse|(less|greater)Than(Equal)?",
    "equal|notEqual|any|all|not|texture|dFd[xy]",
    "fwidth|fma|frexp|ldexp|noise[1-4]",
  ].join("|")})$`,
);

/** Beginnings that no suffix can mend: the browser's, this library's, and those of GLSL's large families of names. */
const RESERVED_PREFIX =
  /^(gl_|GL_|webgl_|iso_|\d|$|(un)?pack(.norm|Half|Double)|texelFetch|[iu]?(sampler|image|texture)([123]D|Cube|Buffer|External|Size|Proj|Lod|Offset|Grad(?!i)|Gather))/;

/** How users' names are kept apart from a host's. */
export interface Naming {
  /** The language's own words, if it is not GLSL. */
  readonly keywords?: RegExp;
  /** Names that the host uses, and beginnings that it keeps for itself. */
  readonly taken?: readonly string[];
  readonly reserved?: RegExp;
  /** Starts every global name. */
  readonly prefix?: string;
  /** Ends every name but a uniform's, for a host with more names of its own than can be listed. */
  readonly suffix?: string;
}

/** Hands out valid identifiers that differ from each other, and from those of the enclosing scope. */
export class Names {
  private readonly taken: Set<string>;
  private readonly constants = new Set<string>();
  private readonly tries = new Map<string, number>();

  constructor(
    private readonly naming: Naming = {},
    private readonly isOuter = (name: string): boolean => (naming.keywords ?? RESERVED).test(name),
  ) {
    this.taken = new Set(naming.taken);
  }

  /** The scope of a function or a loop. It may hide the constants that it does not `read`. */
  inner(read: ReadonlySet<string>): Names {
    return new Names(this.naming, (name) => this.has(name) && (read.has(name) || !this.constants.has(name)));
  }

  /** An identifier as near to `wish` as GLSL allows. Any text is safe to pass. */
  claim(wish: string, suffix = this.naming.suffix ?? ""): string {
    const stem = this.stemOf(wish);
    let attempt = this.tries.get(stem) ?? 1;
    let name = stem + suffix;
    while (this.has(name)) name = `${stem}${/\d$/.test(stem) ? "_" : ""}${++attempt}${suffix}`;
    this.tries.set(stem, attempt);
    this.taken.add(name);
    return name;
  }

  /** The first of some wishes that is free, or else the first with a number. */
  claimAny(wishes: readonly string[]): string {
    const isFree = (wish: string): boolean => !this.has(this.stemOf(wish) + (this.naming.suffix ?? ""));
    return this.claim(wishes.find(isFree) ?? wishes[0]);
  }

  /** A name outside any function. */
  global(...wishes: string[]): string {
    const { prefix = "" } = this.naming;
    // The helpers' names get the prefix too.
    return this.claimAny(wishes.map((wish) => prefix + (prefix && /^[\W_]*iso/.test(wish) ? `my_${wish}` : wish)));
  }

  constant(wish: string): string {
    const name = this.global(wish);
    this.constants.add(name);
    return name;
  }

  uniform(wish: string): string {
    return this.claim(`${this.naming.prefix ?? ""}u_${wish}`, "");
  }

  private has(name: string): boolean {
    return this.taken.has(name) || this.isOuter(name);
  }

  private stemOf(wish: string): string {
    const plain = wish
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .slice(0, 64)
      .replace(/[^a-z0-9]+/gi, "_")
      .replace(/^_|_$/g, "");
    return RESERVED_PREFIX.test(plain) || this.naming.reserved?.test(plain) ? `my_${plain || "name"}` : plain;
  }
}
