import fc from "fast-check";
import { cube, discardIf, frontFacing, layers, render, sphere, texture, uv, vec3, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { differingPixels } from "../support/compare.js";
import { graphOf, onEachDriver, optionsOf } from "../support/gpu.js";
import { seeded } from "../support/seeded.js";
import { layerState, randomImage } from "../support/stacks.js";

// The oracle here is the driver's own fixed-function state, driven through plain regl and hand-written shaders.

const SIZE = { width: 16, height: 12 };

/** Runs in the page. Each layer has a colour image, and a second whose red is depth and whose green may discard. */
function drawPasses(text) {
  const { list, width, height, clearStencil } = reviveOptions(text);
  window.plain ??= createREGL({ canvas: document.createElement("canvas"), extensions: ["EXT_frag_depth"] });
  const regl = window.plain;
  const framebuffer = regl.framebuffer({ width, height, depthStencil: true });
  const factors = (src, dst, srcAlpha = "one", dstAlpha = "one minus src alpha") => ({
    enable: true,
    func: { srcRGB: src, dstRGB: dst, srcAlpha, dstAlpha },
  });
  const blends = {
    alpha: [factors("one", "one minus src alpha")],
    add: [factors("one", "one", "one", "one")],
    screen: [factors("one", "one minus src color")],
    // Over a translucent backdrop, multiply is the sum of two products of factors.
    multiply: [factors("dst color", "one minus src alpha", "zero", "one"), factors("one minus dst alpha", "one")],
    none: [{ enable: false }],
  };
  regl.clear({ framebuffer, color: [0, 0, 0, 0], depth: 0.5, stencil: clearStencil });
  for (const { state, colour, extra, hasDepth } of list) {
    const [image, more] = [colour, extra].map((each) => regl.texture({ ...each, flipY: true }));
    for (const [at, blend] of blends[state.blend].entries()) {
      const [isLast, { func, ref, readMask, writeMask, fail, depthFail, pass }] = [
        at === blends[state.blend].length - 1,
        state.stencil,
      ];
      regl({
        framebuffer,
        vert: "attribute vec2 p; varying vec2 uv; void main() { uv = p * 0.5 + 0.5; gl_Position = vec4(p, 0, 1); }",
        frag: `#extension GL_EXT_frag_depth : require
          precision highp float; varying vec2 uv; uniform sampler2D image, more;
          void main() {
            vec4 c = texture2D(image, uv), m = texture2D(more, uv);
            if (m.g < 0.2) discard;
            gl_FragDepthEXT = (floor(m.r * 255.0 + 0.5) - 128.0) / 256.0 + 0.5;
            gl_FragColor = vec4(c.rgb * c.a, c.a);
          }`,
        attributes: { p: [-1, -1, 3, -1, -1, 3] },
        count: 3,
        uniforms: { image, more },
        blend,
        colorMask: Array(4).fill(state.colourWrite),
        depth: { enable: hasDepth, func: state.depthTest, mask: state.depthWrite && isLast },
        stencil: {
          enable: true,
          mask: isLast ? writeMask : 0,
          func: { cmp: func, ref, mask: readMask },
          op: { fail, zfail: depthFail, zpass: pass },
        },
      })();
    }
  }
  return [...regl.read({ framebuffer })];
}

/** Runs in the page: a mesh under a perspective camera, with `createMaterial` or with a hand-written shader. */
function drawMesh({ graph, mesh, transform, cull, side }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const regl = createREGL({ gl: canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true }) });
  const state = {
    elements: mesh.elements,
    cull: { enable: cull !== "none", face: cull === "front" ? "front" : "back" },
  };
  const byHand = regl({
    ...state,
    vert: "attribute vec3 p; attribute vec2 t; uniform mat4 m; varying vec2 uv; void main() { uv = t; gl_Position = m * vec4(p, 1); }",
    frag: "precision highp float; varying vec2 uv; void main() { if (uv.y > 0.6) discard; gl_FragColor = vec4(uv, gl_FrontFacing, 1); }",
    attributes: { p: mesh.positions, t: mesh.uvs },
    uniforms: { m: transform },
  });
  const material = createMaterial(regl, revive(graph), { ...state, positions: mesh.positions, uvs: mesh.uvs });
  const images = [byHand, () => material.draw({ transform })].map((draw) => {
    regl.clear({ color: [0, 0, 0, 0], depth: 1 });
    draw();
    return [...regl.read()];
  });
  material.destroy();
  regl.destroy();
  return images;
}

const flipped = (bytes, { width, height }) =>
  Array.from({ length: height }, (_, row) =>
    bytes.slice((height - 1 - row) * width * 4, (height - row) * width * 4),
  ).flat();

function grid(columns, rows, place, first = 0) {
  const uvs = Array.from({ length: (columns + 1) * (rows + 1) }, (_, at) => [
    (at % (columns + 1)) / columns,
    Math.floor(at / (columns + 1)) / rows,
  ]);
  const elements = Array.from({ length: columns * rows }, (_, at) => first + at + Math.floor(at / columns)).flatMap(
    (a) => [
      [a, a + 1, a + columns + 2],
      [a, a + columns + 2, a + columns + 1],
    ],
  );
  return { uvs, positions: uvs.map(([u, v]) => place(u, v)), elements };
}

const globe = grid(96, 48, (u, v) => {
  const [east, north] = [(u - 0.5) * 2 * Math.PI, (v - 0.5) * Math.PI];
  return [Math.sin(east) * Math.cos(north), Math.sin(north), Math.cos(east) * Math.cos(north)];
});

const FACES = [
  (a, b) => [a, b, 1],
  (a, b) => [-a, b, -1],
  (a, b) => [1, b, -a],
  (a, b) => [-1, b, a],
  (a, b) => [a, 1, -b],
  (a, b) => [a, -1, b],
];
const faces = FACES.map((face, at) =>
  grid(1, 1, (u, v) => face(2 * u - 1, 2 * v - 1).map((value) => value * 0.6), at * 4),
);
const box = Object.fromEntries(
  ["uvs", "positions", "elements"].map((key) => [key, faces.flatMap((face) => face[key])]),
);

/** Turns about x, y and z, moves to the centre, and looks from (0, 0, 4) with a 45° view. */
function clipMatrix(rotation, centre) {
  const turn = (point) =>
    rotation.reduce((p, angle, axis) => {
      const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
      return p
        .with(a, p[a] * Math.cos(angle) - p[b] * Math.sin(angle))
        .with(b, p[a] * Math.sin(angle) + p[b] * Math.cos(angle));
    }, point);
  const project = ([x, y, z], w) => [x / Math.tan(Math.PI / 8), y / Math.tan(Math.PI / 8), -z - w, -z];
  return [
    ...[
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ].flatMap((axis) => project(turn(axis), 0)),
    ...project([centre[0], centre[1], centre[2] - 4], 1),
  ];
}

onEachDriver("the driver's own state", (gpu) => {
  it("blends, and tests depth and stencil, as layers do", async () => {
    const layer = fc.record({ state: layerState, seed: fc.nat(1e6), hasDepth: fc.boolean() });
    const matches = fc.asyncProperty(
      fc.array(layer, { minLength: 2, maxLength: 5 }),
      fc.nat(255),
      async (drawn, clearStencil) => {
        const list = drawn.map((each) => {
          const extra = randomImage(SIZE.width, SIZE.height, each.seed + 1);
          // Few depths, so that ties are common.
          extra.data = extra.data.map((value, at) => (at % 4 === 0 ? 96 + 32 * (value % 3) : value));
          return { ...each, colour: randomImage(SIZE.width, SIZE.height, each.seed), extra };
        });
        const read = (name) => texture(name).sample(uv, { filter: "nearest" });
        const { flattened } = layers(
          list.map(({ state: { depthTest, ...state }, hasDepth }, at) => ({
            ...state,
            picture: discardIf(read(`colour${at}`), read(`extra${at}`).g.lessThan(0.2)),
            ...(hasDepth && { depth: read(`extra${at}`).r.mul(255).round(), depthTest }),
          })),
          { clearDepth: 128, clearStencil },
        );
        const textures = Object.fromEntries(
          list.flatMap(({ colour, extra }, at) => [
            [`colour${at}`, colour],
            [`extra${at}`, extra],
          ]),
        );
        const ours = render(vec4(flattened.rgb.mul(flattened.a), flattened.a), { ...SIZE, textures }).data;
        const theirs = flipped(await gpu.page.evaluate(drawPasses, optionsOf({ list, ...SIZE, clearStencil })), SIZE);
        // The hardware rounds to 8 bits after every pass.
        expect(differingPixels(ours, theirs, list.length + 1)).toBe(0);
      },
    );
    await fc.assert(matches, { ...seeded(0), numRuns: 70 });
  });

  const SOLIDS = [
    ["sphere", sphere, globe, {}],
    ["cube", cube, box, { size: 1.2 }],
  ];
  it.each(SOLIDS.flatMap((solid) => ["none", "front", "back"].map((cull) => [solid[0], cull, ...solid.slice(1)])))(
    "draws a %s mesh with cull %s as the solid and createMaterial do",
    async (_, cull, solid, mesh, size) => {
      const [rotation, centre, side] = [[0.9, 0.5, -0.3], [0.3, -0.2, 0.4], 96];
      const picture = discardIf(vec3(uv, frontFacing.select(1, 0)), uv.y.greaterThan(0.6));
      const frame = { width: side, height: side };
      const [byHand, byMaterial] = await gpu.page.evaluate(drawMesh, {
        graph: graphOf(picture),
        mesh,
        transform: clipMatrix(rotation, centre),
        cull,
        side,
      });
      expect(differingPixels(byMaterial, byHand, 1)).toBe(0);

      const [ours, theirs] = [
        render(layers([solid(picture, { rotation, centre, cull, ...size })]), frame).data,
        flipped(byHand, frame),
      ];
      const apart = (a, at, b, other) =>
        [0, 1, 2, 3].some((channel) => Math.abs(a[at * 4 + channel] - b[other * 4 + channel]) > (a === b ? 16 : 2));
      const interior = Array.from({ length: side * side }, (_, at) => at).filter(
        (at) =>
          ![1, side - 1, side, side + 1].some((step) => [step, -step].some((way) => apart(ours, at, ours, at + way))),
      );
      expect(interior.filter((at) => ours[at * 4 + 3] > 0).length).toBeGreaterThan(400);
      expect(interior.filter((at) => apart(ours, at, theirs, at))).toEqual([]);
    },
  );

  it.each([
    ["clamp", "CLAMP_TO_EDGE"],
    ["repeat", "REPEAT"],
    ["mirror", "MIRRORED_REPEAT"],
  ])("samples an opaque image with wrap %s as we do", async (wrap, glWrap) => {
    const [image, frame] = [randomImage(7, 5, 3, true), { width: 67, height: 53 }];
    const fragment = `#version 300 es
      precision highp float; uniform highp sampler2D image; uniform vec2 u_resolution; out vec4 c;
      void main() { c = texture(image, gl_FragCoord.xy / u_resolution * 3.7 - 1.37); }`;
    for (const filter of ["linear", "nearest"]) {
      const theirs = await gpu.paste(fragment, frame, {
        image: { ...image, filter: filter.toUpperCase(), wrap: glWrap },
      });
      const ours = render(texture("image").sample(uv.mul(3.7).sub(1.37), { filter, wrap }), {
        ...frame,
        textures: { image },
      });
      expect(differingPixels(ours.data, theirs, filter === "linear" ? 2 : 0)).toBe(0);
    }
  });
});
