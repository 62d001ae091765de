import { h } from "../dom.js";

/** A row of choices, one of which is on: at the start, the first. */
export function segments<Choice extends string>(
  label: string,
  choices: readonly Choice[],
  onChange: (choice: Choice) => void,
): HTMLElement {
  const options = choices.map((choice) => {
    const state = { value: choice, checked: choice === choices[0] };
    const radio = h("input", { type: "radio", name: label, ...state, onchange: () => onChange(choice) });
    return h("label", {}, radio, choice);
  });
  return h("div", { className: "segments", role: "radiogroup", "aria-label": label }, ...options);
}
