import { artwork } from "./artwork.js";
import { js, scaling, simplex, thing } from "./cpu.js";
import { firstDraw } from "./first-draw.js";
import { glsl } from "./gpu.js";
import { depth, first, workers } from "./large.js";
import { growth, skia, unions } from "./real-size.js";
import { size } from "./size.js";
import { marchedCpu, marchedGlsl } from "./solids.js";
import { typing } from "./typing.js";

const SECTIONS = {
  skia,
  unions,
  growth,
  js,
  thing,
  first,
  simplex,
  scaling,
  artwork,
  workers,
  depth,
  glsl,
  marchedGlsl,
  marchedCpu,
  firstDraw,
  size,
  typing,
};

const wanted = process.argv.slice(2);
for (const [name, run] of Object.entries(SECTIONS)) if (wanted.length === 0 || wanted.includes(name)) await run();
