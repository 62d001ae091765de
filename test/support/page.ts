import * as iso from "isoshade";
import { createMaterial, createRenderer, trackCanvas } from "isoshade/regl";
import createREGL from "regl";
import { hostile } from "./hostile.js";

let renderer;
const contexts = {
  1: document.createElement("canvas").getContext("webgl", { antialias: false }),
  2: document.createElement("canvas").getContext("webgl2", { antialias: false }),
};

const revive = (text) => iso.deserialize(JSON.parse(text));

const reviveOptions = (text) =>
  JSON.parse(text, (key, value) => {
    if (key !== "data") return value;
    return value.floats
      ? Float32Array.from(value.floats)
      : Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0));
  });

/** Uploads an image bottom row first, with the filter and wrap that it asks for. */
function bindTexture(gl, unit, { width, height, data, filter = "NEAREST", wrap = "CLAMP_TO_EDGE" }) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.deleteTexture(gl.getParameter(gl.TEXTURE_BINDING_2D));
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  for (const [name, value] of Object.entries({ MIN_FILTER: filter, MAG_FILTER: filter, WRAP_S: wrap, WRAP_T: wrap })) {
    gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], gl[value]);
  }
}

function base64({ buffer }) {
  const bytes = new Uint8Array(buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

/** Draws through the library's renderer, in each of the `modes` "read" and "bake". */
function throughRenderer({ graph, settings, modes }) {
  renderer ??= createRenderer(document.createElement("canvas"));
  const [picture, frames] = [revive(graph), reviveOptions(settings)];
  try {
    return frames.map((options) => modes.map((mode) => base64(renderer[mode](picture, options).data)));
  } finally {
    renderer.release(picture);
  }
}

/** Draws a fragment shader with nothing but WebGL, as a user who pasted it would. */
function pasted({ fragment, width, height, uniforms }) {
  const isES3 = fragment.startsWith("#version 300");
  const gl = contexts[isES3 ? 2 : 1];
  Object.assign(gl.canvas, { width, height });
  const vertex = `${isES3 ? "#version 300 es\nin" : "attribute"} vec2 p; void main() { gl_Position = vec4(p, 0, 1); }`;
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(`${gl.getShaderInfoLog(shader)}\n${source.slice(0, 4000)}`);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  let units = 0;
  for (const [name, value] of Object.entries(uniforms)) {
    if (value.data) {
      gl.uniform1i(gl.getUniformLocation(program, name), units);
      bindTexture(gl, units++, value);
      continue;
    }
    const values = [value].flat().map(Number);
    gl[`uniform${values.length}fv`](gl.getUniformLocation(program, name), values);
  }
  const triangle = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, triangle);
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.viewport(0, 0, width, height);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const [upward, data] = [new Uint8Array(width * height * 4), new Uint8Array(width * height * 4)];
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upward);
  for (let row = 0; row < height; row++)
    data.set(upward.subarray(row * width * 4, (row + 1) * width * 4), (height - 1 - row) * width * 4);
  gl.deleteProgram(program);
  gl.deleteBuffer(triangle);
  return base64(data);
}

/** From now on, every WebGL2 shader in this page is rewritten on its way to the driver. */
function turnHostile() {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, hostile(source));
  };
}

Object.assign(window, {
  turnHostile,
  trackCanvas,
  iso,
  createRenderer,
  createREGL,
  revive,
  reviveOptions,
  createMaterial,
  throughRenderer,
  pasted,
});
