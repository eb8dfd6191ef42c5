import { button, el } from "../dom.js";
import { literally } from "../format.js";
import { pageLink } from "../library/links.js";
import { prose } from "../library/terms.js";
import { printedBy } from "../origin.js";
import { tag } from "../widgets.js";
import { wordsPattern } from "./words.js";

const MAX_SHOWN = 2000;

/**
 * One line in its original text, with its role, its meaning and its codes decoded.
 * @param {import("./text.js").AnnotatedLine} line
 * @param {import("./marks.js").Mark | undefined} mark
 * @param {string} words What the reader searched for.
 * @param {() => void} [open] Shows it among its neighbours, where those are filtered out.
 */
export function logRow({ number, text, record, starts, afterGap }, mark, words, open) {
  const kind = mark?.role ?? (record ? (record.tone ?? "unknown") : "prose");
  const first = mark ? mark.line === number : starts;
  const meaning = first && (mark?.meaning || record?.meaning);
  const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)} … (the rest of this line is not shown)` : text;
  const decoded = (record?.decoded ?? []).filter((d) => d.text && shown.includes(d.text)).slice(0, 8);
  const article = first && kind !== "routine" && record?.article;
  const origin = starts && printedBy(record?.printed_by);
  const opener = { class: "link", "aria-label": `Show line ${number} in its context` };
  return el(
    "div",
    { class: afterGap ? "row after-gap" : "row", role: "listitem", "data-kind": kind, "data-line": number },
    el("span", { class: "row-number" }, open ? button(String(number), open, opener) : String(number)),
    el("span", { class: "row-role" }, first && kind !== "unknown" && tag(kind)),
    el("code", { class: "row-text" }, highlight(shown, decoded, words)),
    (meaning || decoded.length > 0 || origin) &&
      el(
        "div",
        { class: "row-note" },
        meaning && el("p", {}, prose(meaning), " ", article && pageLink(`e/${article}`, "Article")),
        decoded.map(decoding),
        origin,
      ),
  );
}

/** @param {Decoding} decoded */
function decoding({ text, meaning, code }) {
  const quoted = el("code", {}, text.length > 48 ? `${text.slice(0, 47)}…` : text);
  return el("p", { class: "decoding" }, code ? pageLink(`c/${code}`, quoted) : quoted, " ", prose(meaning));
}

/**
 * Marks the searched words, or else underlines what has been decoded.
 * @param {string} text
 * @param {Decoding[]} decoded
 * @param {string} words
 */
function highlight(text, decoded, words) {
  const pieces = words ? [wordsPattern(words)] : decoded.map((d) => literally(d.text));
  if (pieces.length === 0) return text;
  const pattern = new RegExp(`(${pieces.join("|")})`, "i");
  return text.split(pattern).map((part, i) => (i % 2 ? el(words ? "mark" : "u", {}, part) : part));
}
