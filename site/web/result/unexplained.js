import { button, el, fill } from "../dom.js";
import { pageAt } from "../library/library.js";
import { listing } from "../library/listing.js";
import { search } from "../library/search.js";
import { fold, section } from "../widgets.js";
import { quotations } from "./evidence.js";

/** @typedef {import("./view.js").Actions} Actions */

const NEAREST = 5;

/**
 * The articles that define these lines, then those whose words are most like them.
 * @param {Line[]} lines
 */
async function nearestArticles(lines) {
  const found = new Set(lines.flatMap(({ article }) => (article && pageAt(`e/${article}`)) || []));
  for (const { text } of lines.slice(0, NEAREST)) {
    if (found.size >= NEAREST) break;
    await new Promise((resolve) => setTimeout(resolve)); // each search reads the whole library
    const articles = search(text, { loosely: true }).filter(({ messages }) => messages);
    for (const page of articles.slice(0, Math.ceil(3 / lines.length))) found.add(page);
  }
  return [...found].slice(0, NEAREST);
}

/**
 * @param {Diagnosis} report
 * @param {Actions} actions
 */
export function unexplainedSection({ unexplained, status }, actions) {
  if (unexplained.length === 0) return;
  const open = status === "inconclusive";
  const help = () => {
    const nearest = el("div", { id: "nearest" });
    nearestArticles(unexplained).then((pages) => {
      fill(nearest, pages.length > 0 && [el("h3", {}, "The nearest articles"), ...listing(pages)]);
    });
    return [
      nearest,
      el("h3", {}, "Ask someone"),
      el("p", {}, "The htcondor-users mailing list can help. The question quotes these lines, with names replaced."),
      button("Copy a question…", () => actions.reply("question"), { id: "question" }),
    ];
  };
  return section(
    "unexplained",
    "Unexplained lines",
    !open && el("p", { class: "muted" }, "These look alarming, and no finding accounts for them. They may not matter."),
    quotations(unexplained, actions.jump, open ? 8 : 2),
    open ? help() : fold("The nearest articles, and a question to ask", help),
  );
}
