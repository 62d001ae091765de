import { button, h } from "./dom.js";

const area = h("div", { className: "notices", role: "status" });
document.body.append(area);

/** Shows a message until it is dismissed. The same one is not shown twice at once. */
export function notify(message: string, action?: readonly [label: string, act: () => void]): void {
  if ([...area.querySelectorAll("span")].some(({ textContent }) => textContent === message) && !action) return;
  const act =
    action &&
    button(action[0], () => {
      notice.remove();
      action[1]();
    });
  const notice: HTMLElement = h(
    "div",
    {},
    h("span", {}, message),
    act,
    button("Dismiss", () => notice.remove(), "quiet"),
  );
  area.append(notice);
}
