import { button, el } from "../dom.js";
import { count } from "../format.js";
import { prose } from "../library/terms.js";
import { fold, tag } from "../widgets.js";
import { quotations } from "./evidence.js";

/** @typedef {import("./view.js").Actions} Actions */

/** An input this small is an excerpt that someone chose, often for the very lines that do not matter. */
const [FEW_RECORDS, FEW_LINES] = [100, 12];

/** The time and the tags in brackets that start a daemon's line. */
const HEADER = /^\d[\d/:. T-]{8,} (?:\([^)]*\):? +)*/;

/**
 * Answers the alarming lines that do not matter, if the input holds only a few. Lines of one meaning stand together.
 * @param {Diagnosis} report
 * @param {Actions} actions
 */
export function harmlessAnswers({ findings, harmless, counts }, { jump }) {
  const lines = [...(findings[0]?.evidence.filter(({ role }) => role === "harmless") ?? []), ...harmless];
  if (lines.length === 0 || lines.length > FEW_LINES || counts.records > FEW_RECORDS) return;
  const meanings = new Set(lines.map(({ meaning }) => meaning));
  const groups = [...meanings].map((meaning) => lines.filter((line) => line.meaning === meaning));
  groups.sort((a, b) => b.length - a.length);
  /** @param {Line} line */
  const gist = ({ text }) => el("code", {}, text.replace(HEADER, ""));
  /** @param {Line} line */
  const quote = (line) => button(gist(line), () => jump(line), { class: "link", title: line.text });
  const linked = new Set();
  const items = groups.map((group) =>
    el("li", {}, group.map(quote), el("p", {}, prose(group[0].meaning ?? "", linked))),
  );
  const title = `Safe to ignore: ${count(lines.length, "alarming line")}`;
  return [
    // A small screen has the steps where the answers would be.
    findings.length > 0 &&
      el("a", { href: "#harmless", class: "to-harmless" }, tag("harmless"), " ", gist(groups[0][0])),
    el("div", { id: "harmless" }, el("h3", {}, title), el("ul", {}, items)),
  ];
}

/**
 * @param {Diagnosis} report
 * @param {Actions} actions
 */
export function harmlessFold({ harmless }, { jump }) {
  const label = `Safe to ignore: ${count(harmless.length, "alarming line")} that healthy pools write too`;
  return harmless.length > 0 && fold(label, () => quotations(harmless, jump));
}
