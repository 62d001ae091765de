/** The largest jobs that isoshade takes on. Anything past one is refused before work starts. */
export const LIMITS = {
  /** The width or height of an image, in pixels. */
  side: 32_768,
  /** The pixels of an image that is held in memory whole. */
  pixels: 2 ** 28,
  /** The width or height of a texture. A driver may allow less. */
  textureSide: 16_384,
  /** The textures of one picture: every WebGL2 driver has a unit for each, and one for rows of data. */
  textures: 15,
  /** The operations of a program, with every call written out. */
  operations: 2_000_000,
  /** The loop iterations for one pixel. Mesa's llvmpipe silently stops looping at 65,535. */
  iterations: 65_000,
  /** The operations for one pixel, with every loop written out. */
  work: 50_000_000,
  /** The rows of data in an exported shader, at four numbers a row. A renderer has no such limit. */
  exportedRows: 2048,
  /** Functions and loops inside one another. */
  nesting: 80,
  /** The operations of a value that holds gradients of gradients, and is differentiated again. */
  nestedGradient: 30_000,
} as const;
