import * as iso from "isoshade";
import { createRenderer } from "isoshade/webgpu";

const { createShaderModule } = GPUDevice.prototype;
GPUDevice.prototype.createShaderModule = function ({ code }) {
  return createShaderModule.call(this, {
    code: code.replace("fn iso_shade", window.breaksShaders ? "mistake $&" : "$&"),
  });
};

Object.assign(window, {
  iso,
  createRenderer,
  newCanvas: () => document.createElement("canvas"),
  deviceOf: (canvas) => canvas.getContext("webgpu").getConfiguration().device,
  failureOf: (work) =>
    Promise.try(work).then(
      () => "none",
      ({ name, message }) => `${name}: ${message}`,
    ),

  /** The bytes that a canvas shows. */
  shownOn(canvas) {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(canvas, 0, 0);
    return [...copy.getImageData(0, 0, width, height).data];
  },

  async imageIn(innerHTML) {
    const image = Object.assign(document.createElement("div"), { innerHTML }).querySelector("img");
    await image.decode();
    return image;
  },
});
