import { evaluate, type Param, type ParamValue, param } from "isoshade";
import { button, h } from "../dom.js";
import type { Params } from "../sketch.js";
import { controlFor, labelled } from "./controls.js";
import { keyOf, type Slot } from "./shelf.js";

/** A value as the param's numbers, unless it does not fit. */
function numbersFor({ type, initial }: Param, value: ParamValue): number[] | undefined {
  try {
    const probe = param("probe", type === "bool" ? false : type === "float" ? 0 : initial);
    return [evaluate(probe, { params: { probe: value } })].flat().map(Number);
  } catch {
    return undefined;
  }
}

/** A value counts only while the default is the one that it was set against. So a new default wins, and undo brings it back. */
interface Setting {
  readonly value: ParamValue;
  against?: ParamValue;
}

/** Values are handed out with their defaults beside them, so that a draft or a link remembers both. */
const DEFAULT_OF = "the default of ";

/** The values that have been given to params, and a control for each param and texture. */
export class Settings {
  readonly element = h("div", { className: "controls" });
  private settings = new Map<string, Setting>();
  private params: readonly Param[] = [];
  private key = "";

  constructor(
    private readonly onChange: () => void,
    private readonly onImage: (name: string, file?: File) => void,
  ) {}

  /** What `load` takes. It has the values of params that are gone for the moment, as while a name is being retyped. */
  get all(): Params {
    const beaten = new Set(this.params.filter((each) => !this.numbersOf(each)).map(({ name }) => name));
    const kept = [...this.settings].filter(([name]) => !beaten.has(name));
    return Object.fromEntries([
      ...kept.map(([name, { value }]) => [name, value]),
      ...kept.flatMap(([name, { against }]) => (against ? [[DEFAULT_OF + name, against]] : [])),
    ]);
  }

  valuesFor(params: readonly Param[]): Params {
    return Object.fromEntries(
      params.flatMap((each) =>
        this.numbersOf(each) ? [[each.name, (this.settings.get(each.name) as Setting).value]] : [],
      ),
    );
  }

  /** Starts on another document. */
  load(values: Params): void {
    const own = Object.entries(values).filter(([name]) => !name.startsWith(DEFAULT_OF));
    this.settings = new Map(own.map(([name, value]) => [name, { value, against: values[DEFAULT_OF + name] }]));
    [this.params, this.key] = [[], ""];
    this.element.inert = true;
  }

  /** Makes the controls, unless they are those already shown. */
  show(params: readonly Param[], slots: readonly Slot[]): void {
    const key = JSON.stringify([params, slots.map((slot) => [slot.name, slot.key, slot.file])]);
    if (key === this.key) return;
    [this.params, this.key] = [params, key];
    for (const { name, initial } of params) {
      const setting = this.settings.get(name);
      if (setting) setting.against ??= initial;
    }
    const list = h("div", { className: "params" }, ...this.paramControls());
    const reset = button(
      "Reset params",
      () => {
        this.settings.clear();
        list.replaceChildren(...this.paramControls());
        this.onChange();
      },
      "quiet",
    );
    this.element.replaceChildren(
      list,
      ...slots.map((slot) => this.slotControl(slot)),
      ...(params.length > 0 ? [reset] : []),
    );
    this.element.inert = false;
  }

  private numbersOf(each: Param): number[] | undefined {
    const { value, against = each.initial } = this.settings.get(each.name) ?? {};
    const counts = value !== undefined && JSON.stringify(against) === JSON.stringify(each.initial);
    return counts ? numbersFor(each, value) : undefined;
  }

  private paramControls(): HTMLElement[] {
    return this.params.map((each) =>
      controlFor(each, this.numbersOf(each) ?? each.initial, (value) => {
        this.settings.set(each.name, { value, against: each.initial });
        this.onChange();
      }),
    );
  }

  private slotControl(slot: Slot): HTMLElement {
    const [{ name, file }, key] = [slot, keyOf(slot)];
    const picker = h("input", { type: "file", accept: "image/*", hidden: true });
    picker.onchange = () => {
      if (picker.files?.[0]) this.onImage(key, picker.files[0]);
      // Or else the same file, once mended, could not be chosen again.
      picker.value = "";
    };
    const choose = Object.assign(
      button("Choose an image", () => picker.click()),
      { ariaLabel: `Image for ${name}` },
    );
    choose.hidden = name === file;
    const remove = file !== undefined && button("Remove", () => this.onImage(key), "quiet");
    return labelled(
      name,
      h("div", { className: "row" }, picker, choose, remove),
      ...(file === undefined || file === name ? [] : [h("span", { className: "muted" }, file)]),
    );
  }
}
