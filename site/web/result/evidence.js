import { button, el } from "../dom.js";
import { clock, count, number } from "../format.js";
import { prose } from "../library/terms.js";
import { printedBy } from "../origin.js";
import { fold, paged, tag } from "../widgets.js";

/** @typedef {((place: Place) => void) | undefined} Jump Absent where there is no log to jump to. */

/** The chain shows this many causes and this many links in all. The rest are folded. */
const [CAUSES, LINKS] = [2, 6];

/**
 * Names a line, and leads to it.
 * @param {Place} place
 * @param {Jump} jump
 */
function placeLink(place, jump) {
  const label = `${place.file}, line ${place.line}`;
  return jump && place.line > 0 && button(label, () => jump(place), { class: "link place" });
}

/**
 * @param {Line & {role?: string, time?: string}} line
 * @param {Jump} jump
 * @param {Set<string>} linked
 */
function quotation(line, jump, linked) {
  return el(
    "li",
    { "data-kind": line.role },
    (line.role || line.meaning) && el("p", {}, line.role && tag(line.role), " ", prose(line.meaning ?? "", linked)),
    el("pre", {}, line.text),
    printedBy(line.printed_by),
    el(
      "p",
      { class: "meta" },
      placeLink(line, jump),
      line.time && !line.text.includes(clock(line.time)) && el("span", {}, clock(line.time)),
      line.count > 1 && el("span", {}, `${number(line.count)} like this`),
    ),
  );
}

/**
 * Lines of a log, each with its meaning.
 * @param {Line[]} lines
 * @param {Jump} jump
 * @param {number} [first] How many to show at first.
 * @param {Set<string>} [linked] The glossary terms that are linked already.
 */
export function quotations(lines, jump, first = 20, linked = new Set()) {
  const list = el("ol", { class: "quotations" });
  return [list, paged(list, lines, (line) => quotation(line, jump, linked), first)];
}

/**
 * The chain from cause to consequences, then what is safe to ignore.
 * @param {Evidence[]} evidence
 * @param {Jump} jump
 * @param {Set<string>} [linked]
 */
export function story(evidence, jump, linked) {
  /** @param {string} role */
  const having = (role) => evidence.filter((line) => line.role === role);
  const causes = having("cause").filter((line, i, all) => all.findIndex((l) => l.meaning === line.meaning) === i);
  const chain = [...causes.slice(0, CAUSES), ...having("consequence")].slice(0, LINKS);
  const harmless = having("harmless");
  const rest = evidence.filter((line) => line.role !== "harmless" && !chain.includes(line));
  return [
    chain.length > 0 && el("h3", {}, "What happened"),
    chain.length > 0 && el("div", { class: "chain" }, quotations(chain, jump, LINKS, linked)),
    rest.length > 0 && fold(`More evidence: ${count(rest.length, "line")}`, () => quotations(rest, jump)),
    harmless.length > 0 &&
      fold(`Safe to ignore: ${count(harmless.length, "alarming line")}`, () => quotations(harmless, jump)),
  ];
}
