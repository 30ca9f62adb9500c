// Things that float over a screen: notices, menus, dialogs, and files that are chosen or dropped.

import { div, fill, h } from "../preview/dom.js";
import { button, iconButton } from "../preview/icons.js";

const TOAST_MS = { note: 4000, fatal: 9000 };
const notice = h("div", { id: "toast", role: "alert", popover: "manual" });
let timer = 0;

/** @param {string} words @param {"note" | "fatal"} tone */
export function toast(words, tone = "note") {
  document.body.append(notice);
  notice.textContent = words;
  notice.className = tone;
  notice.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => notice.hidePopover(), TOAST_MS[tone]);
}

/** Show a dialog, which is gone once it closes. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const element = h("dialog", { className: "sheet", ariaLabel: title });
  const close = iconButton("close", "Close", () => element.close());
  fill(element, div("contents", ...children), h("header", {}, h("h2", {}, title), close));
  element.addEventListener("close", () => element.remove());
  element.onpointerdown = ({ target }) => target === element && element.close();
  document.body.append(element);
  element.showModal();
  return element;
}

/** Return what is typed, or "" if the dialog is closed.
 * @param {string} title @param {string} verb @returns {Promise<string>} */
export function askFor(title, verb, value = "", hint = "") {
  return new Promise((resolve) => {
    const input = h("input", { value, required: true, ariaLabel: title });
    const onsubmit = () => resolve(input.value);
    const submit = h("button", { className: "primary" }, verb);
    const form = h("form", { method: "dialog", className: "row", onsubmit }, input, submit);
    dialog(title, form, hint && h("p", { className: "hint" }, hint)).onclose = () => resolve("");
    input.select();
  });
}

/** @typedef {[label: string, action: () => unknown, icon?: IconName]} MenuItem */

/** Show a menu under the button that was pressed. @param {Event} event @param {MenuItem[]} items */
export function menu(event, items) {
  const element = h("div", { className: "menu", role: "menu", popover: "auto" });
  const buttons = items.map(([label, action, icon]) => {
    const choose = () => {
      element.hidePopover();
      action();
    };
    return Object.assign(button(label, choose, icon, "quiet"), { role: "menuitem" });
  });
  element.append(...buttons);
  element.ontoggle = () => element.matches(":popover-open") || element.remove();
  element.onkeydown = (press) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (!step) return;
    press.preventDefault();
    buttons.at((buttons.findIndex((b) => b.matches(":focus")) + step) % buttons.length)?.focus();
  };
  document.body.append(element);
  element.showPopover();
  const { left, bottom } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  element.style.left = `${Math.max(4, Math.min(left, innerWidth - element.offsetWidth - 4))}px`;
  element.style.top = `${Math.max(4, Math.min(bottom + 4, innerHeight - element.offsetHeight - 4))}px`;
  buttons[0]?.focus();
}

/** @param {string} accept @param {(file: File) => unknown} chosen */
export function chooseFile(accept, chosen) {
  const input = h("input", { type: "file", accept });
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  input.click();
}

/** @param {HTMLElement} element @param {(file: File, event: DragEvent) => unknown} dropped */
export function acceptDrops(element, dropped) {
  const hover = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    element.classList.add("dropping");
  };
  element.ondragenter = hover;
  element.ondragover = hover;
  element.ondragleave = ({ relatedTarget }) => {
    const within = relatedTarget instanceof Node && element.contains(relatedTarget);
    element.classList.toggle("dropping", within);
  };
  element.ondrop = (event) => {
    event.preventDefault();
    element.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file) dropped(file, event);
  };
}
