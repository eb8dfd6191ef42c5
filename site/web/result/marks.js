import { button, el } from "../dom.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * @typedef {object} Point
 * @property {string} kind
 * @property {string} label
 * @property {number} x From 0 at the left to 1.
 * @property {number} [y] From 0 at the top to 1.
 * @property {() => void} describe Called when the mouse or the focus reaches it.
 * @property {() => void} open
 */

/**
 * The points of a chart, as buttons. Together they are one stop for Tab, and the arrow keys move among them.
 * @param {string} label
 * @param {Point[]} points
 */
export function chartMarks(label, points) {
  const marks = points.map(({ kind, label, x, y = 0.5, describe, open }, i) => {
    const mark = button("", open, { class: "mark", "data-kind": kind, "aria-label": label, tabindex: i ? -1 : 0 });
    mark.addEventListener("pointerenter", describe);
    mark.addEventListener("focus", () => {
      for (const other of marks) other.tabIndex = other === mark ? 0 : -1;
      describe();
    });
    mark.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      marks[Math.max(0, Math.min(marks.length - 1, i + step))].focus();
    });
    Object.assign(mark.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    return mark;
  });
  return el("div", { class: "marks", role: "toolbar", "aria-label": label }, marks);
}
