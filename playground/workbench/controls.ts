import { colord } from "colord";
import type { Param, ParamValue } from "isoshade";
import { h } from "../dom.js";

type Change = (values: number[]) => void;

const tidy = (value: number): string => `${Number(value.toPrecision(5))}`;

/** With no hints, a range that holds the default with room to spare. */
function rangeOf({ min, max, initial }: Param): [low: number, high: number] {
  const reach = Math.max(1, ...[...initial, min ?? 0, max ?? 0].map((value) => 2 * Math.abs(value)));
  const isSigned = initial.length > 1 || initial[0] < 0 || (max ?? 1) <= 0;
  return [min ?? (isSigned ? -reach : 0), max ?? reach];
}

function numberField(label: string, value: number, onInput: (value: number) => void): HTMLInputElement {
  const field = h("input", { type: "number", step: "any", value: tidy(value), "aria-label": label });
  field.oninput = () => Number.isFinite(field.valueAsNumber) && onInput(field.valueAsNumber);
  return field;
}

function slider(
  label: string,
  [low, high]: readonly number[],
  step: number | undefined,
  value: number,
  onInput: (value: number) => void,
  lane?: string,
): HTMLElement {
  const range = h("input", {
    type: "range",
    min: `${low}`,
    max: `${high}`,
    step: `${step ?? "any"}`,
    value: `${value}`,
    "aria-label": label,
  });
  const field = numberField(`${label}, as a number`, value, (typed) => {
    range.value = `${typed}`;
    onInput(typed);
  });
  range.oninput = () => {
    field.value = tidy(range.valueAsNumber);
    onInput(field.valueAsNumber);
  };
  return h("div", { className: "row" }, lane && h("span", { className: "muted" }, lane), range, field);
}

function colourPicker({ name }: Param, values: number[], change: Change): HTMLElement[] {
  const [r, g, b] = values.map((channel) => channel * 255);
  const picker = h("input", { type: "color", value: colord({ r, g, b }).toHex(), "aria-label": name });
  picker.oninput = () => {
    const picked = colord(picker.value).toRgb();
    change(Object.assign(values, [picked.r / 255, picked.g / 255, picked.b / 255]));
  };
  const opacity =
    values.length > 3 &&
    slider(`${name} opacity`, [0, 1], undefined, values[3], (alpha) => change(Object.assign(values, { 3: alpha })));
  return [h("div", { className: "row" }, picker, opacity)];
}

function pointPad(param: Param, values: number[], change: Change): HTMLElement[] {
  const [low, high] = rangeOf(param);
  const pad = h("div", { className: "pad", "aria-hidden": "true" });
  function set(point: Record<number, number>): void {
    Object.assign(values, point);
    for (const [axis, value] of values.entries())
      pad.style.setProperty(`--${"xy"[axis]}`, `${(100 * (value - low)) / (high - low)}%`);
  }
  const fields = values.map((value, axis) =>
    numberField(`${param.name} ${"xy"[axis]}`, value, (typed) => {
      set({ [axis]: typed });
      change(values);
    }),
  );
  pad.onpointerdown = pad.onpointermove = (event) => {
    if (event.type === "pointerdown") pad.setPointerCapture(event.pointerId);
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const shares = [event.offsetX / pad.clientWidth, 1 - event.offsetY / pad.clientHeight];
    const snap = (value: number): number => (param.step ? Math.round(value / param.step) * param.step : value);
    set(shares.map((share) => Number(tidy(snap(low + (high - low) * Math.min(Math.max(share, 0), 1))))));
    for (const [axis, field] of fields.entries()) field.value = tidy(values[axis]);
    change(values);
  };
  set({});
  return [h("div", { className: "row" }, pad, ...fields)];
}

function inputsFor(param: Param, values: number[], change: Change): HTMLElement[] {
  const { name, type, colour, step } = param;
  if (type === "bool") {
    const box = h("input", { type: "checkbox", checked: values[0] === 1, "aria-label": name });
    box.onchange = () => change([Number(box.checked)]);
    return [box];
  }
  if (colour && values.length > 2) return colourPicker(param, values, change);
  if (type === "vec2") return pointPad(param, values, change);
  return values.map((value, lane) =>
    slider(
      values.length > 1 ? `${name} ${"xyzw"[lane]}` : name,
      rangeOf(param),
      step,
      value,
      (moved) => change(Object.assign(values, { [lane]: moved })),
      values.length > 1 ? "xyzw"[lane] : undefined,
    ),
  );
}

export const labelled = (name: string, ...inputs: HTMLElement[]): HTMLElement =>
  h("div", { className: "control" }, h("span", { title: name }, name), h("div", {}, ...inputs));

/** A control that suits a param's type and hints. */
export function controlFor(
  param: Param,
  values: readonly number[],
  onChange: (value: ParamValue) => void,
): HTMLElement {
  const change: Change = (next) =>
    onChange(param.type === "bool" ? next[0] === 1 : next.length === 1 ? next[0] : [...next]);
  return labelled(param.name, ...inputsFor(param, [...values], change));
}
