import { button, el, fill } from "./dom.js";
import { capitalised, number } from "./format.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * A part of the result that the table of contents lists.
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function section(id, title, ...children) {
  return el("section", { id, "data-title": title }, el("h2", {}, title), ...children);
}

/**
 * A disclosure whose content is built when it is first opened, or printed.
 * @param {Child} summary
 * @param {() => Child} content
 */
export function fold(summary, content) {
  const body = el("div", { class: "fold-body" });
  const details = el("details", { class: "fold" }, el("summary", {}, summary), body);
  const build = () => body.hasChildNodes() || fill(body, content());
  details.addEventListener("toggle", build);
  details.addEventListener("click", build);
  details.addEventListener("print", build);
  return details;
}

/**
 * Opens every fold that is not marked data-optional, and those that it turns out to hold.
 * @param {Element} root
 */
export function unfoldAll(root) {
  for (const details of root.querySelectorAll("details:not([data-optional], [open])")) {
    details.dispatchEvent(new Event("print"));
    details.setAttribute("open", "");
    unfoldAll(details);
  }
}

/**
 * Fills parent with the first few items, and returns a button that adds more.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T, index: number) => Element} render
 * @param {number} first
 */
export function paged(parent, items, render, first) {
  const step = 50;
  let shown = 0;
  const more = button("", () => show(step), { class: "link more" });
  /** @param {number} count */
  function show(count) {
    parent.append(...items.slice(shown, shown + count).map((item, i) => render(item, shown + i)));
    shown += count;
    const left = items.length - shown;
    more.hidden = left <= 0;
    more.textContent = left > step ? `Show ${step} more of ${number(left)}` : `Show ${left} more`;
  }
  show(items.length <= first + 2 ? items.length : first);
  return more;
}

/**
 * @template T
 * @typedef {{title: string, cell: (item: T) => Child, numeric?: boolean}} Column
 */

/**
 * A table without the columns that would be empty.
 * @template T
 * @param {string} caption
 * @param {T[]} items
 * @param {Column<T>[]} offered
 */
export function table(caption, items, offered) {
  const columns = offered.filter(({ cell }) => items.some(cell));
  /** @param {{numeric?: boolean}} column */
  const align = (column) => ({ class: column.numeric && "numeric" });
  const head = el("tr", {}, ...columns.map((c) => el("th", { scope: "col", ...align(c) }, c.title)));
  const body = el("tbody");
  const more = paged(
    body,
    items,
    (item) => el("tr", {}, ...columns.map((c) => el("td", { "data-column": c.title, ...align(c) }, c.cell(item)))),
    8,
  );
  const whole = el("table", {}, el("caption", {}, caption), el("thead", {}, head), body);
  return el("div", {}, el("div", { class: "table", tabindex: 0, role: "group", "aria-label": caption }, whole), more);
}

/**
 * A word with a shape before it, so that colour is never the only signal.
 * @param {string} kind A role, tone, severity or outcome.
 * @param {string} [word]
 */
export function tag(kind, word = capitalised(kind)) {
  return el("span", { class: "tag", "data-kind": kind }, word);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function select(options, attributes = {}) {
  return el("select", attributes, ...options.map(([value, label]) => el("option", { value }, label)));
}
