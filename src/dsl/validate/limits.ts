/** Mesa's llvmpipe silently stops looping once a pixel has run this many iterations. */
export const DRIVER_ITERATIONS = 65_535;

/** The largest jobs that isoshade takes on. Anything past one is refused before work starts. */
export const LIMITS = {
  /** The width or height of an image, in pixels. */
  side: 32_768,
  /** The pixels of an image that is held in memory whole. */
  pixels: 2 ** 28,
  /** The width or height of a texture. A driver may allow less. */
  textureSide: 16_384,
  /** The same for a texture of floats or 16-bit samples, whose pixels take up to 2×2 texels each. */
  floatTextureSide: 8192,
  /** The textures of one picture: every WebGL2 driver has a unit for each, and one for rows of data. */
  textures: 15,
  /** The operations of a program, with every call written out. */
  operations: 2_000_000,
  /** The loop iterations for one pixel. That leaves a little room for the loops of an export. */
  iterations: 65_000,
  /** The operations for one pixel, with every loop written out. */
  work: 50_000_000,
  /** The rows of data in a shader's own text, at four numbers a row. More go into a data texture. */
  exportedRows: 2048,
  /** The commands in the data of one path. */
  pathCommands: 200_000,
  /** The times that one path may cross or touch itself. */
  pathCrossings: 200_000,
  /** The arcs that the curves of one path, text or SVG become, counting one more for each contour. */
  pathArcs: 2 ** 18,
  /** The arcs of a path that is trimmed or dashed, or has flat caps or joins. */
  walkedArcs: 50_000,
  /** The bytes of an SVG file or a font. */
  fileBytes: 2 ** 26,
  /** The elements of an SVG file, with each `use` written out. */
  svgElements: 100_000,
  /** Elements and `use`s inside one another. */
  svgNesting: 200,
  /** The fills and strokes of an SVG's picture. In a long run, neighbours of one opaque colour count as one. */
  svgFills: 1000,
  /** The samples that `toSVG` takes near the edges of one fill, stroke or level. */
  tracedSamples: 6_000_000,
  /** The levels of one `toSVG`. */
  levels: 1000,
  /** The characters of one text. */
  characters: 20_000,
  /** Functions and loops inside one another. */
  nesting: 80,
  /** The operations of a value that holds gradients of gradients, and is differentiated again. */
  nestedGradient: 30_000,
} as const;
