import { describeReport, type Report, type VerifyOptions, verify } from "isoshade/verify";
import { h, messageOf } from "./dom.js";
import { PICTURES } from "./gallery.js";

/** Checks this browser's GPU, with its progress and its result in an element. */
export function startVerifying({ apis, signal, onProgress }: VerifyOptions): {
  element: HTMLElement;
  report: Promise<Report>;
} {
  const [bar, result] = [h("progress", { "aria-label": "Cases checked" }), h("output", { className: "report" })];
  const report = verify({
    pictures: PICTURES,
    apis,
    signal,
    onProgress(done, total) {
      [bar.max, bar.value, result.value] = [total, done, `${done} of ${total} cases`];
      onProgress?.(done, total);
    },
  });
  report.then(describeReport, messageOf).then((text) => {
    result.value = text;
  });
  const lead = "Every operation on hard inputs, the gallery and random programs, on your GPU against the CPU.";
  return { element: h("div", { className: "verifier" }, h("p", {}, lead), bar, result), report };
}
